"""Association rules, correlation, and multilevel and quantitative rules."""
