"""The two errors that tracemine raises on purpose."""


class InputError(ValueError):
    """The data or an option cannot be used; the message says why and what to do."""


class TooManyPatterns(RuntimeError):
    """A run would pass `max_patterns`, or a frame `max_frame_gb`."""
