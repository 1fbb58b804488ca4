"""The player: a widget that steps through a trace."""
