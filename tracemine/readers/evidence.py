"""What the names and cells of a table's first rows look like."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, filterfalse, groupby, islice, zip_longest

from .grids import trimmed
from .noise import plain

Rows = Sequence[Sequence[str]]

PRESENT = {"1", "1.0", "true", "t", "x", "yes", "y", "✓", "wahr", "vrai", "verdadero"}
ABSENT = {"0", "0.0", "false", "f", "?", "no", "n", "", "falsch", "faux", "falso"}
FLAGS = PRESENT | ABSENT

GAPS = {"nan": "Python", "NULL": "SQL", "\\N": "SQL", "#N/A": "Excel"}  # and who writes them
NO_IDS = {*GAPS, "NaN", "null", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?"}
MAYBE_GAPS = {*NO_IDS, "NA", "N/A", "n/a", "<NA>", "None"}  # or names: sepsis has a case NA

ID = r"s?(id|no\.?|nr|num|number|#)?"
RECEIPT_NAME = re.compile(
    rf"t?id|(trans(action)?|basket|order|invoice|receipt|bill|ticket|cart){ID}"
)
OWNER_NAME = re.compile(rf"(session|visit|customer|member|user|case){ID}")
BASKET_NAME = re.compile(f"{RECEIPT_NAME.pattern}|{OWNER_NAME.pattern}")
ITEM_NAME = re.compile(
    r"((line)?item|product|article|sku|stock|movie|book|song|track|activity)s?"
    r"(id|no|code|name|description)?"
)
SLOT_NAME = re.compile(r"(item|product|article|unnamed:|col(?:umn)?|field|var|[vx])?(\d+)")
NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
SERIAL = re.compile(r"[A-Za-z#]{0,8}[-_ ]?\d+")  # 17, T100, INV-0042
CODE = re.compile(r"[A-Za-z]?\d+|\w")  # as textbooks name their items
TID = re.compile(r"[A-Za-z#]{1,8}[-_]?\d+|\d+0")  # T1, or 100, 200, 300
MOMENT = re.compile(r"\d{1,4}[-/.]\w{1,3}[-/.]\d{2,4}\b.*|\d\d?:\d\d.*|1\d{9}|[6-9]\d{8}")

MOST = 0.9  # of the rows: a table may have a few that are broken
FEW = 20  # rows, among which a regularity may be chance
MANY = 50  # a column with more distinct texts than this holds no categories


def share(truths: Iterable[object]) -> float:
    truths = list(map(bool, truths))
    return truths.count(True) / max(1, len(truths))


def mostly(shape: re.Pattern[str], cells: Iterable[str]) -> bool:
    filled = [*filter(None, cells)]
    misfits = islice(filterfalse(shape.fullmatch, filled), len(filled) // 10, None)
    return bool(filled) and next(misfits, None) is None  # it stops at a tenth that do not fit


def named(pattern: re.Pattern[str], names: Sequence[str]) -> list[str]:
    return [name for name in names if pattern.fullmatch(plain(name))]


def name_receipts(names: Sequence[str]) -> bool:
    return bool(named(BASKET_NAME, names) and named(ITEM_NAME, names))


def columns_of(rows: Rows) -> list[tuple[str, ...]]:
    return list(zip_longest(*rows, fillvalue=""))


def repeats(cells: Sequence[str]) -> bool:
    return len(set(cells)) < len(cells)


def names_recur(names: Sequence[str], rows: Rows) -> bool:
    """Whether most of the words in the names are in the cells too, as a first row's would be."""
    written = " ".join(re.sub(r"\.\d+$|^Unnamed: .*", "", name) for name in names)  # by pandas
    words = set(re.findall(r"\w+", " ".join(set(chain(*rows)))))
    return share(word in words for word in re.findall(r"\w+", written)) > 0.5


def are_flags(rows: Rows) -> bool:
    """Whether the cells mostly say present or absent, and no column has more words than marks."""
    counts = Counter(chain.from_iterable(rows))
    del counts[""]
    others = {cell for cell in counts if cell.lower() not in FLAGS}
    if 2 * sum(counts[cell] for cell in others) >= counts.total():
        return False
    words = {cell for cell in others if not NUMBER.fullmatch(cell)}
    return not words or all(
        sum(cell in words for cell in column) <= sum(cell.lower() in PRESENT for cell in column)
        for column in columns_of(rows)
    )


def list_mark(cells: Iterable[object], marks: str = "|;,", *, many: bool = False) -> str:
    """What parts items in some of the distinct cells; or in `many`, if they are codes or recur.

    >>> [list_mark(["tea, green", "jam, red"], many=many) for many in (False, True)]
    [',', '']
    """
    texts = list(map(str, cells))
    for mark in filter("".join(texts).__contains__, marks):
        parts = {part.strip() for text in texts for part in text.split(mark)}
        listed = all(map(CODE.fullmatch, parts)) or (mark != " " and len(parts) <= len(texts) + 1)
        if not many or (listed and share(mark in text for text in texts) >= 0.3):
            return mark
    return ""


def in_runs(cells: Sequence[str]) -> bool:
    """Whether ids repeat a few times and then never again, as receipt numbers do."""
    runs = sum(1 for _ in groupby(cells))
    ids = mostly(SERIAL, cells) and set(cells) != {"0", "1"}
    return ids and 1 < runs < len(cells) <= runs * MANY and len(set(cells)) >= MOST * runs


def are_lines(owners: Sequence[str], items: Sequence[str]) -> bool:
    """Whether several owners have a run of rows each, in which an item is hardly ever repeated."""
    runs, pairs = sum(1 for _ in groupby(owners)), set(zip(owners, items, strict=False))
    return 3 < runs == len(set(owners)) < len(owners) and len(pairs) >= MOST * len(owners)


def slots_from(names: Sequence[str]) -> int | None:
    """The place from which the names are like Item 1, Item 2, and say nothing of their cells."""
    numbers = [slot and int(slot[2]) for slot in map(SLOT_NAME.fullmatch, map(plain, names))]
    if plain(names[0]) == "unnamed:0" and numbers[1:2] != [1]:
        numbers[0] = None  # pandas' name for the index that it saved
    at = next((at for at, number in enumerate(numbers) if number is not None), len(names))
    if at < len(names) and numbers[at:] in ([*range(n, n + len(names) - at)] for n in (0, 1)):
        return at
    alone = len(names) == 1 or (len(names) == 2 and (not names[0] or named(BASKET_NAME, names[:1])))
    return len(names) - 1 if alone and named(ITEM_NAME, names[-1:]) else None


def leading(rows: Rows) -> int:
    """How many columns come before the items: ids, dates, or up to one that counts the items."""
    firsts, rest = [row[0] for row in rows if row], [*chain(*(row[1:] for row in rows))]
    if len(rows) < 2 or not rest:
        return 0
    for at in range(3):
        if all(row[at : at + 1] == [str(len(row) - at - 1)] for row in rows):
            return at + 1
    if len(rows) > 4 and firsts == [str(n + 1) for n in range(len(rows))]:
        return 1
    some = rest[:1000]
    unlike = (mostly(x, firsts) and share(map(x.fullmatch, some)) < 0.5 for x in (SERIAL, MOMENT))
    enough = len(rows) > 4 or (len(rows) > 2 and mostly(TID, firsts))
    own = enough and not repeats(firsts) and set(firsts).isdisjoint(rest) and repeats(rest)
    return int(own or (len(set(firsts)) > 1 and any(unlike)))


def padded_columns(rows: Rows, width: int) -> range:
    """The columns that are filled from the left, once a row, with items that move between them."""
    lead = leading(rows)
    columns = [set(column) - {""} for column in columns_of(rows)[lead:width]]
    homes = Counter(chain(*columns))
    sharing = [lead + at for at, own in enumerate(columns) if any(homes[x] > 1 for x in own)]
    if not sharing:
        return range(0)
    start, stop = sharing[0] if len(rows) > 4 else lead, sharing[-1] + 1
    while stop < width and all(row[stop - 1] for row in rows if any(row[stop : stop + 1])):
        stop += 1  # the longest baskets may end in rare items
    parts = [trimmed(row[start:stop]) for row in rows]
    full = share(len(part) == stop - start for part in parts)
    unlike = share("" in part or repeats(part) for part in parts)
    return range(start, stop) if full < MOST and unlike <= 1 - MOST else range(0)


def why_not_baskets(rows: Rows) -> str:
    """Why rows may be records, in which a cell's place gives its meaning; "" if nothing says so."""
    if len(set(map(tuple, rows))) < 2 or max(map(len, rows)) < 2:
        return ""
    if leading(rows):
        return "the rows start with an id, a date or a count"
    if share("" in row for row in rows) > 1 - MOST:
        return "the rows have gaps between their cells"
    ((width, alike),) = Counter(map(len, rows)).most_common(1)
    if alike < MOST * len(rows):
        return ""  # of many lengths, as baskets are
    columns = columns_of(rows)[:width]
    if 0 < sum(mostly(MOMENT, column[:FEW]) for column in columns) < width:
        return "a column holds times"
    if share(map(repeats, rows)) > 1 - MOST:
        return "the rows are of one length, and repeat their values"
    if mostly(NUMBER, chain(*rows[:FEW])):
        if width > 2 and all(row == sorted(sorted({*row}), key=len) for row in rows):
            return ""  # in rising order, as FIMI's are
        if width > 3 or len(rows) >= FEW:
            return "numbers stand in fixed columns"
    return "" if _span_columns(columns) else "the columns keep to their own values"


def _span_columns(columns: Rows) -> bool:
    """Whether values turn up in several columns: most cells, or in a short file most columns."""
    homes = Counter(chain.from_iterable({*column} - MAYBE_GAPS for column in columns))
    if len(columns[0]) < FEW:
        return share(any(homes[cell] > 1 for cell in column) for column in columns) >= 0.5
    return share(homes[cell] > 1 for cell in chain(*columns)) >= 0.5
