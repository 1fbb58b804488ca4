"""Frequent itemsets. `fset` and `TidLists` are here to be read, with `source`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"conditional.search": ["fset"], "eclat.vertical": ["TidLists"]}
)
