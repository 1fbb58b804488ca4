"""Event logs from tables, with a row per event, and from XES."""

import re
from collections.abc import Hashable
from itertools import compress
from typing import Any, Unpack

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.log import Log
from tracemine.data.sequence_notation import PATH
from tracemine.errors import InputError
from tracemine.words import plural

from .doubts import Doubt, Way, asks
from .evidence import BASKET_NAME, list_mark, named
from .files import as_path, suffix
from .frequencies import variant_cases
from .grids import Grid, Reading, is_frame, read_grid
from .headerless import check_headed, whole_rows
from .notation import written_cases
from .receipts import keep_identified, owners, split_cells
from .spellings import AS_WRITTEN, check_items
from .tables import Table, read_table
from .timing import Timing
from .wide import unfolded
from .xes import LIFECYCLE, NAME, TIMESTAMP, read_xes

CASES = [f"case:{NAME}", "case id", "case"]
ACTIVITIES = [NAME, "activity", "activity name", "task"]
WHOLE_NAME = re.compile("trace|variant|activities")
ACTIVITY_NAME = re.compile(rf"(activity|event|action|step)(name|type)?|{WHOLE_NAME.pattern}")
STAGE_NAME, STAGES = re.compile(".*(lifecycle|transition|status|type).*"), {"start", "complete"}
OTHER_STAGES = {"schedule", "assign", "reassign", "suspend", "resume", "withdraw", "unknown"}
OTHER_STAGES |= {"ate_abort", "pi_abort", "autoskip", "manualskip"}


@asks
def read_log(
    source: Any,
    *,
    case: Hashable = None,
    activity: Hashable = None,
    time: Any = None,
    split: str | None = None,
    header: bool = True,
    lifecycle: str | None = None,
    dayfirst: bool | None = None,
    time_format: str | None = None,
    missing: str | None = None,
    exact: bool = False,
    **options: Unpack[Reading],
) -> Log:
    """The log in a CSV, TSV, xlsx or XES file, perhaps gzipped, or in a DataFrame.

    `case`, `activity` and `time` name columns, or XES attributes; the standard names need not be
    given. Each case is sorted by time, which a list of columns may hold, such as a date and a time
    of day. With `time=False` its events stay in the order of the file. Of start and complete
    events only the complete ones are read, unless `lifecycle` is "all" or names another kind.
    `split` separates several activities in a cell. With `header=False`, columns are called 1, 2,
    3, ...; if none is named, each row is a case.
    """
    timing, ids = Timing(time, dayfirst, time_format), None
    if is_frame(source) or suffix(source) not in (".xes", ".xml", ".pnml"):
        grid = None if is_frame(source) else read_grid(source, **options)
        told = case or activity or time
        if grid and not (told or split) and (written := written_cases(grid, missing)):
            return _from_lines(grid, written, exact, "a textbook's cases")
        table = read_table(grid or source, expect=[case, activity, *timing.named], header=header)
        table.missing = missing
        if not (activity or time) and (long := _long_form(table, case, exact)) is not None:
            table, (case, activity), timing = long, long.names, Timing(False, None, None)
        if table.grid and not (told or table.find(*CASES, *ACTIVITIES)):
            if not header:
                rows = whole_rows(table.grid, missing, split)
                return _from_lines(table.grid, rows, exact, "a case a row, with no header")
            check_headed(table, "case", "activity")
        case = table.pick("case", case, CASES, BASKET_NAME)
        activity = table.pick("activity", activity, ACTIVITIES, ACTIVITY_NAME)
        origin = f"{activity!r} for each {case!r}"
    else:
        key = TIMESTAMP if time is None else time
        table, ids = read_xes(as_path(source), case or NAME, activity or NAME, key)
        table.missing, origin = missing, "XES"
        case, activity, timing = "case", "activity", timing._replace(time=table.find(key) or False)
    stage = table.find(LIFECYCLE, "lifecycle") or _stage_column(table, [case, activity])
    columns = timing.columns(table, [case, activity, stage], optional=True)
    table.load(case, activity, *columns, also=[stage])
    if ids is None:
        keep_identified(table, case)
        ids, cases = owners(table, [case], exact)
    else:  # XES may have cases with no event, and several of one name
        cases = table.column(case).map(lambda place: place or 0, np.intp)
    if (kept := _of_stage(table, stage, lifecycle)) is not None:
        table.keep(kept)
        ids, cases = _without_emptied(table, ids, cases, kept)
    activities, codes = table.encode(activity, "activity", required=True)
    times = timing.read(table, columns, cases) if columns else None
    if split is not None:
        activities, at, codes = split_cells(activities, codes, split)
        at, codes = at[codes >= 0], codes[codes >= 0]
        cases, times = cases[at], None if times is None else times[at]
    elif not exact and len(ids) == len(table):
        _check_single(table, activity, activities)
    check_items(table.source, activities, exact)
    log = Log.from_codes(ids, cases, activities, codes, times)
    log.origin = table.described(origin)
    return log


def _long_form(table: Table, case: Hashable, exact: bool) -> Table | None:
    """A column of cases and one of activities, from a table with a case or a variant a row."""
    if table.find(*ACTIVITIES):
        return None
    steps = unfolded(table, case, exact)
    return variant_cases(table) if steps is None and case is None else steps


def _check_single(table: Table, activity: str, cells: Any) -> None:
    """Where no case has a second row, a cell may be a whole case: a, b, c or abc."""
    path = PATH.search(" ".join(map(str, cells)))
    if (mark := path[0] if path else list_mark(cells)) or named(WHOLE_NAME, [activity]):
        cause = f"In {table.source}, no case has a second row, so {activity!r} may hold lists."
        mark = mark or list_mark(cells, " ")
        raise Doubt(cause, [Way("a whole case in each cell", {"split": mark}), *AS_WRITTEN])


def _from_lines(grid: Grid, cases: Any, exact: bool, origin: str) -> Log:
    log = Log(cases)
    check_items(grid.name, log.activities, exact)
    log.origin = origin
    return log


def _stage_column(table: Table, taken: list[Any]) -> str | None:
    """A column with another name for the lifecycle: of start, complete, and XES's other stages."""
    for name in named(STAGE_NAME, table.names):
        stages = {*map(str.lower, table.glimpse(name))}
        if name not in taken and STAGES <= stages <= STAGES | OTHER_STAGES:
            return name
    return None


def _of_stage(table: Table, column: str | None, wanted: str | None) -> Array | None:
    """Which events are of a stage of the lifecycle, if not all. One with no stage is complete."""
    if wanted == "all" or (column is None and wanted in (None, "complete")):
        return None
    values, codes = table.column(column) if column else ([""], np.zeros(0, np.intp))
    stages = ["complete" if x in ("", table.missing) else str(x).lower() for x in values]
    if wanted is None and not set(stages[:-1]) >= STAGES:
        return None
    if (wanted := str(wanted or "complete").lower()) not in stages:
        raise InputError(f"No event in {table.source} has the lifecycle {wanted!r}. Try 'all'.")
    kept = (np.array(stages) == wanted)[codes]
    table.remarks.append(f"only the {wanted} events of {len(kept):,} (lifecycle='all' reads all)")
    return kept


def _without_emptied(table: Table, ids: Any, cases: Array, kept: Array) -> tuple[Any, Array]:
    """A case none of whose events is kept is left out, or it would pass for one with no steps."""
    stays = np.ones(len(ids), bool)
    stays[cases] = False
    stays[cases[kept]] = True
    if not stays.all():
        table.remarks.append(f"without {plural(int((~stays).sum()), 'case')} with no such event")
    return tuple(compress(ids, stays)), (np.cumsum(stays) - 1)[cases[kept]]
