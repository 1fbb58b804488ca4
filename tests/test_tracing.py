import gc
import weakref
from functools import partialmethod
from itertools import count, islice

import numpy as np
import pandas as pd
import pytest
import tqdm
from walk import every_frame

import tracemine as tm
from tracemine.data.arrays import batches
from tracemine.player.frames import Frames
from tracemine.tracing import progress
from tracemine.tracing.trace import WINDOW


class Tick(tm.Step):
    n: int

    @property
    def note(self):
        return f"Tick {self.n}."

    def substeps(self):
        yield from (Tick(-i) for i in range(self.n % 3))


@tm.algorithm
def ticks(stop=None, *, trouble=None):
    for n in islice(count(), stop):
        if trouble:
            trouble(n)
        yield Tick(n)
    return stop


def test_a_trace_replays_and_seeks():
    trace = ticks(1000)
    assert [step.n for step in trace] == [step.n for step in trace] == list(range(1000))
    assert [trace[i].n for i in (999, 3, -1, 500, 0)] == [999, 3, 999, 500, 0]
    assert [step.n for step in trace[2:4]] == [2, 3]
    assert (len(trace), trace.result) == (1000, 1000)
    with pytest.raises(IndexError, match="1000 steps"):
        trace[1000]


def test_two_iterators_do_not_disturb_each_other():
    trace = ticks(3 * WINDOW)
    pairs = zip(trace, islice(trace, 2 * WINDOW, None), strict=False)
    assert [b.n - a.n for a, b in pairs] == [2 * WINDOW] * WINDOW


def test_old_steps_are_let_go():
    trace = ticks()
    first = weakref.ref(trace[0])
    trace[WINDOW]
    gc.collect()
    assert first() is None


def test_steps_are_immutable():
    with pytest.raises(AttributeError):
        ticks(1)[0].n = 5


def test_arguments_are_checked_at_the_call():
    with pytest.raises(tm.InputError):
        tm.apriori([["a"]])
    with pytest.raises(TypeError, match="give options by name"):
        tm.apriori([["a"]], 2)


def test_an_interrupted_run_starts_afresh():
    once = [KeyboardInterrupt]

    def interrupt(n):
        if n == 5 and once:
            raise once.pop()

    trace = ticks(9, trouble=interrupt)
    with pytest.raises(KeyboardInterrupt):
        len(trace)
    assert (trace.result, [step.n for step in trace]) == (9, list(range(9)))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", -1)
    loud = partialmethod(tqdm.tqdm.__init__, disable=False, mininterval=0)
    monkeypatch.setattr(tqdm.tqdm, "__init__", loud)


def test_a_long_run_shows_a_bar_and_loses_no_step(impatient, capsys):
    assert len(ticks(5)) == 5
    assert "ticks: 1 steps" in capsys.readouterr().err


def test_the_bar_moves_within_one_step(impatient, capsys):
    @tm.algorithm
    def slow():
        yield "Begun."
        for _ in batches(np.ones(3), 1):
            list(batches(np.ones(7), 1))
            seen.append(capsys.readouterr().err.split("\r")[-1])
        yield "Done."

    seen = []
    assert len(slow()) == 2
    assert [f"part {n} of 3" in text for n, text in enumerate(seen, 1)] == [True] * 3


@tm.algorithm
def doubling(frame):
    for turn in range(2):
        frame["x"] *= 2
        yield f"Turn {turn}.", frame, {"Totals": frame.sum()}


def test_a_students_generator_needs_no_view_and_may_change_its_input():
    frame = pd.DataFrame({"x": [21]}, index=["<b>"])
    trace = doubling(frame)
    frame["x"] = 0
    assert [step.values[0]["x"].item() for step in trace] == [42, 84]
    html = every_frame(trace)[1]["html"]
    assert ">84<" in html and "Totals" in html and "&lt;b&gt;" in html
    assert '<div class="lit">        yield' in html


def test_the_player_copes_with_an_endless_trace_and_shows_an_error():
    assert not Frames(ticks()).opening()["done"]
    opening = Frames(ticks(9, trouble=lambda n: 1 / (n - 4))).opening()
    assert (opening["ends"], opening["done"]) == ([0, 2, 5, 6], True)
    assert opening["error"].startswith("ZeroDivisionError")


def test_a_trace_has_a_stable_repr():
    trace = tm.apriori(tm.examples.abcd, min_support=0.4)
    assert repr(trace) == "apriori(<5 transactions, 4 items>, min_support=0.4)"


def test_the_bar_appears_while_a_step_makes_many_small_things(impatient, capsys):
    @tm.algorithm
    def slow():
        yield "Begun."
        capsys.readouterr()
        made = list(progress.watched(range(3)))
        assert "slow: " in capsys.readouterr().err
        yield "Made."
        return made

    assert slow().result == [0, 1, 2]
