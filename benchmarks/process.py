"""Discovery, token replay and the XES reader against pm4py, which also has to open our PNML.

python benchmarks/process.py
"""

import logging
import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pm4py
from harness import data, race, report

import tracemine as tm

LOGS = {  # places, transitions, arcs; produced, consumed, missing, remaining
    "receipt.csv": ((39, 27, 137), (30_674, 21_280, 9_845, 19_239)),
    "sepsis.csv": ((6, 16, 34), (18_448, 15_221, 10_786, 14_013)),
    "bpic2012.xes.gz": ((10, 24, 35), (276_867, 115_917, 24_625, 185_575)),
}
NOISE = 0.2


def events(name: str) -> pd.DataFrame:
    """The DataFrame that both sides start from, with XES's column names."""
    frame = tm.read_log(data(name), lifecycle="all").to_frame()
    frame["time"] = frame["time"].dt.tz_localize("UTC")
    return frame.set_axis(["case:concept:name", "concept:name", "time:timestamp"], axis=1)


def size(net: Any) -> tuple[int, int, int]:
    return len(net.places), len(net.transitions), len(net.arcs)


def alpha(frame: pd.DataFrame, expected: tuple[int, ...]) -> None:
    assert size(tm.alpha(frame).result) == expected


def replay(frame: pd.DataFrame, net: tm.PetriNet, expected: tuple[int, ...]) -> None:
    assert tm.token_replay(frame, net).result.tally == expected


def through_pnml(net: tm.PetriNet) -> Any:
    """Our net with its two markings, as pm4py reads it."""
    with tempfile.TemporaryDirectory() as folder:
        net.to_pnml(path := Path(folder, "net.pnml"))
        theirs, initial, final = pm4py.read_pnml(str(path))
    assert (size(theirs), len(initial), len(final)) == (size(net), 1, 1)
    assert {t.label for t in theirs.transitions} - {None} == set(net.activities)
    return theirs, initial, final


def alpha_times(name: str, frame: pd.DataFrame) -> dict[str, float]:
    theirs = partial(pm4py.discover_petri_net_alpha, frame)
    return race({"alpha": partial(alpha, frame, LOGS[name][0]), "pm4py": theirs})


def replay_times(name: str, frame: pd.DataFrame) -> dict[str, float]:
    net = tm.alpha(frame).result
    theirs = partial(pm4py.conformance_diagnostics_token_based_replay, frame, *through_pnml(net))
    return race({"token_replay": partial(replay, frame, net, LOGS[name][1]), "pm4py": theirs})


def inductive_times(_name: str, frame: pd.DataFrame) -> dict[str, float]:
    theirs = partial(pm4py.discover_petri_net_inductive, frame, noise_threshold=NOISE)
    return race({"inductive": lambda: tm.inductive(frame, NOISE).result, "pm4py": theirs})


def silent_times(_name: str, frame: pd.DataFrame) -> dict[str, float]:
    net = tm.inductive(frame, NOISE).result
    theirs = partial(pm4py.conformance_diagnostics_token_based_replay, frame, *through_pnml(net))
    return race({"token_replay": lambda: tm.token_replay(frame, net).result, "pm4py": theirs})


def quality(frame: pd.DataFrame) -> list[str]:
    """The fitness and precision of our net, and then of pm4py's, both as we measure them."""
    with tempfile.TemporaryDirectory() as folder:
        theirs = pm4py.discover_petri_net_inductive(frame, noise_threshold=NOISE)
        pm4py.write_pnml(*theirs, path := f"{folder}/net.pnml")
        nets = tm.inductive(frame, NOISE).result, tm.read_net(path)
    fitness = (tm.token_replay(frame, net).result.fitness for net in nets)
    precision = (tm.precision(frame, net).result.value for net in nets)
    return [f"{x:.3f}" for pair in zip(fitness, precision, strict=True) for x in pair]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable()
    pm4py.util.constants.SHOW_PROGRESS_BAR = False
    frames = {name: events(name) for name in LOGS}
    for ours, times in [
        ("alpha", alpha_times),
        ("token_replay", replay_times),
        ("inductive", inductive_times),
        ("token_replay", silent_times),
    ]:
        report(((name, times(name, frame)) for name, frame in frames.items()), [ours])
        print()
    for name, frame in frames.items():
        print("|", " | ".join([name, *quality(frame)]), "|")
    path = data("bpic2012.xes.gz")
    readers = {
        "read_log": partial(tm.read_log, path, lifecycle="all"),
        "pm4py": partial(pm4py.read_xes, str(path)),
    }
    report([(path.name, race(readers))], ["read_log"])
