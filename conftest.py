"""Settings for every kind of test: unit tests and doctests."""

import os

import matplotlib.font_manager  # noqa: F401  (builds its cache now, or a lesson would print that)
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

os.environ["TQDM_DISABLE"] = "1"  # whether a run is slow enough for a bar depends on the machine

collect_ignore = ["tracemine/course/lite/startup.py"]  # it runs only in a browser


def pytest_addoption(parser):
    parser.addoption("--rewrite", action="store_true", help="write tests/transcripts afresh")
