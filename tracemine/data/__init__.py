"""The containers of each kind of data, and the lectures' examples."""

import lazy_loader

__getattr__, _, _ = lazy_loader.attach(__name__, submodules=["examples"])
