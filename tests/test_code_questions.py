"""Wrong solutions of every code question: the sheet finds them out, and grading agrees with it."""

import signal
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import pytest
from mutants import mutants
from submitting import ROOT

from tracemine.course.code import FITTED, CodeProblem
from tracemine.course.master import Master

SHEETS = sorted(path.stem for path in (ROOT / "solutions").glob("*.ipynb"))


@cache
def solved(name):
    """Each code question of a sheet, with its function's name and source and their scope."""
    master, scope, found = Master(ROOT / "solutions" / f"{name}.ipynb"), {}, {}
    for question, function, _ in master.checks.values():
        if isinstance(problem := master.anonymous[question], CodeProblem):
            source = next(c.source for c in master.cells if c.source.startswith(f"def {function}("))
            exec(source, scope)
            found[function] = problem, source, scope
    return found


def marks(problem, function):
    """The mark on the sheet, and the mark with unseen inputs as well."""
    with patch.object(problem, "seed", None):
        on_sheet = problem.mark(function)
    return on_sheet, problem.mark(function)


@contextmanager
def patience(seconds):
    """Some slips loop for ever."""
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    except KeyboardInterrupt:
        pass
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
@pytest.mark.parametrize("name", SHEETS)
def test_wrong_solutions_get_the_same_mark_on_the_sheet_and_in_grading(name):
    for function, (problem, source, scope) in solved(name).items():
        assert [mark.share for mark in marks(problem, scope[function])] == [1, 1]
        tried = []
        for wrong in list(mutants(source))[:8]:
            exec(wrong, own := dict(scope))
            with patience(1):
                tried.append(marks(problem, own[function]))
        assert all(seen == graded for seen, graded in tried), function
        assert sum(seen.share <= 0.5 for seen, _ in tried) >= 2, function


@pytest.mark.parametrize("name", SHEETS)
def test_a_table_of_the_practice_answers_is_caught(name):
    for function, (problem, _, scope) in solved(name).items():
        known = [case.arguments for case in problem.source.practice]

        def table(*arguments, right=scope[function], known=known):
            return right(*known[known.index(arguments)])

        seen, graded = marks(problem, table)
        assert (seen.share, graded.share, graded.mistake) == (1, 0, FITTED), function


def test_a_prune_that_looks_at_one_subset_is_found_out_on_the_sheet():
    problem, _, _ = solved("03-apriori")["pruned"]
    seen, graded = marks(problem, lambda cs, known: {c for c in cs if c - {min(c)} not in known})
    assert seen == graded and seen.status == "partly right"


@pytest.mark.parametrize(
    ("sheet", "function", "right", "wrong", "hint"),
    [
        ("04-improving-apriori", "fill", "% size", "% min(size, 7)", ""),
        ("04-improving-apriori", "reduce", "itemset <= basket and ", "", "length alone"),
        ("20-subgraphs", "count", "image[j]))) == b", "image[j])))", ""),  # not "embeddings"
    ],
)
def test_a_rare_slip_is_found_and_not_taken_for_another(sheet, function, right, wrong, hint):
    problem, source, _ = solved(sheet)[function]
    exec(source.replace(right, wrong), scope := {})
    mark, _ = marks(problem, scope[function])
    assert mark.share <= 0.5
    assert hint in mark.mistake and bool(hint) == bool(mark.mistake)


def by_share(part, whole, other, total):
    difference = part * total - other * whole
    return "positive" if difference > 0 else "negative" if difference < 0 else "independent"


@pytest.mark.parametrize(
    ("sheet", "name", "function", "hint"),
    [
        ("03", "pruned", lambda cs, f: {c for c in cs if all(c - {x} in f for x in c)}, "stay"),
        (
            "03",
            "levels",
            lambda db, n: {frozenset([x]) for t in db for x in t if sum(x in u for u in db) >= n},
            "yield",
        ),
        ("10", "verdict", lambda a, b, c, d: by_share(a, a + b, 1, 2), "confidence alone"),
        ("10", "verdict", lambda a, b, c, d: by_share(a, a + b, a + b, a + b + c + d), ""),
    ],
)
def test_the_hint_is_about_what_a_function_does_throughout(sheet, name, function, hint):
    problem, _, _ = solved({"03": "03-apriori", "10": "10-correlation"}[sheet])[name]
    mark, _ = marks(problem, function)
    assert hint in mark.mistake and bool(hint) == bool(mark.mistake)
