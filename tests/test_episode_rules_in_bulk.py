"""The kernels of `episode_rules` do what its plain functions do."""

import random

import pytest

import tracemine as tm
from tracemine.episodes.rules import confidence
from tracemine.episodes.rules.algorithm import proper_parts


@pytest.mark.parametrize("seed", range(18))
def test_parts_and_counts(seed, monkeypatch):
    monkeypatch.setattr(confidence, "FEW", 0)
    dice = random.Random(seed)
    events = [(dice.choice("aabc"), dice.randrange(130)) for _ in range(dice.choice([64, 150]))]
    options = {"prefixes_only": seed % 3 == 1}
    if seed < 12:
        episodes = tm.minepi(events, window=7, min_count=3, max_size=dice.choice([4, None]))
        options["part_window"] = dice.randint(1, 7)
    else:
        episodes = tm.winepi(events, window=5, min_count=3, parallel=seed % 3 == 0)
    in_bulk = 0
    for step in tm.episode_rules(episodes, min_confidence=0.5, **options)[2:-1:2]:
        run, trial = step.run, step.trial
        assert trial.parts == list(proper_parts(trial.whole, options["prefixes_only"]))
        counts = zip(trial.parts, trial.both, trial.alone, strict=True)
        assert run.by_hand(trial) == {part: (both, alone) for part, both, alone in counts if alone}
        if run.search.minimal:
            assert trial.alone == [len(run.measure.starts(part)) for part in trial.parts]
        in_bulk += run.measure.listed(trial.whole) is not None
    assert in_bulk > 5
