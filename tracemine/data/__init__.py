"""Containers, thresholds, file readers and the lectures' examples."""

import lazy_loader

__getattr__, _, _ = lazy_loader.attach(__name__, submodules=["datasets", "examples"])
