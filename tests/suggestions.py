"""Runs the calls that a reader's error suggests, as a user would paste them."""

import re

import pytest

import tracemine as tm


def suggested(reader, source, cause=None, **options):
    """What each suggested call gives, in order. The reader itself must refuse, naming the cause."""
    with pytest.raises(tm.InputError, match=cause) as error:
        reader(source, **options)
    calls = re.findall(r"(?m)^ +(tm\.read_.*)", str(error.value))
    assert 1 <= len(calls) <= 2, str(error.value)
    return [eval(call, {"tm": tm, "frame": source}) for call in calls]
