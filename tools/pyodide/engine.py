"""pytest under Pyodide. A test is skipped at the moment it needs something that a browser lacks."""

import re
import sys
from importlib.machinery import ModuleSpec

import absent
import pytest

# Test files that import one of these are about grading, downloads or exams, and not the engine.
ELSEWHERE = re.compile(
    r"^(from|import) (submitting|jupyter_client|nbclient|playwright|pooch|pypdf|[\w.]+\.exam)\b",
    re.MULTILINE,
)


class StandIn:
    """An absent module, or anything from it. A file may import it; a test that uses it skips."""

    __path__ = ()
    testing = False

    def __init__(self, name):
        self.name = name

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self()

    def __call__(self, *args, **kwargs):
        return pytest.skip(f"needs {self.name}") if StandIn.testing else self


class Plugin:
    """Imports a `StandIn` for each absent module, until the tests have been collected."""

    def find_spec(self, name, *_):
        return ModuleSpec(name, self) if absent.is_absent(name) else None

    def create_module(self, spec):
        return StandIn(spec.name.partition(".")[0])

    def exec_module(self, module):
        pass

    def pytest_ignore_collect(self, collection_path):
        if collection_path.suffix == ".py" and ELSEWHERE.search(collection_path.read_text("utf-8")):
            return True
        return None

    def pytest_collection_finish(self):
        absent.forbid()
        StandIn.testing = True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        for value in item.funcargs.values():
            if isinstance(value, StandIn):
                value()
        try:
            return (yield)
        except (Exception, pytest.fail.Exception) as error:
            if lack := absent.lack(error):
                pytest.skip(f"needs {lack}")
            raise


sys.meta_path.insert(0, plugin := Plugin())
options = """
-q --tb=short --capture=sys --import-mode=importlib -o addopts= -o testpaths=tests
--disable-plugin-autoload -p no:cacheprovider -p no:faulthandler
"""
sys.exit(pytest.main([*options.split(), *sys.argv[1:]], [plugin]))
