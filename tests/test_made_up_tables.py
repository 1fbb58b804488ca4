"""Tables made up from known baskets are read as those, or refused with a call that gives them."""

import random
import re

import pandas as pd
import pytest
from suggestions import suggested

import tracemine as tm

FOODS = ["tea", "jam", "egg", "ham", "rice", "milk", "soap"]
SLOTS = ["first,second,third", "Item 1,Item 2,Item 3", "0,1,2", "V1,V2,V3", "A,B,C"]
BESIDE = {
    "Date": lambda n: f"2024-{1 + n // 28:02}-{1 + n % 28:02}",
    "No": lambda n: str(n + 1),
    "store": lambda n: ["north", "south"][n % 2],
    "Name": lambda n: "".join(random.Random(n).choices("bdklmnaeiou", k=7)),
    "total": lambda n: f"{3 + n * 7 % 11}.50",
}


def baskets(count):
    draw = random.Random(count)
    return [draw.sample(FOODS, 1 + (n + 1) % 3) for n in range(count)]


@pytest.fixture(params=["file", "frame"])
def gives(request, tmp_path):
    """Whether a table is read as meant, or else the call that it is first or second offered is."""

    def check(rows, meant, offers=1):
        source = tmp_path / "table.csv"
        pd.DataFrame(rows[1:], columns=rows[0]).to_csv(source, index=False)
        source = pd.read_csv(source) if request.param == "frame" else source
        try:
            readings = [tm.read_transactions(source)]
        except tm.InputError:
            readings = suggested(tm.read_transactions, source)[:offers]
        found = [[set(map(str, basket)) for basket in db] for db in readings]
        assert list(map(set, meant)) in found

    return check


@pytest.mark.parametrize("count", [8, 60])
@pytest.mark.parametrize("slots", SLOTS)
@pytest.mark.parametrize("before", [True, False])
@pytest.mark.parametrize("name", BESIDE)
def test_a_column_beside_padded_baskets_holds_no_items(gives, name, before, slots, count):
    rows = [slots.split(","), *([*basket, "", ""][:3] for basket in baskets(count))]
    cells = [name, *map(BESIDE[name], range(count))]
    gives(
        [[x, *row] if before else [*row, x] for x, row in zip(cells, rows, strict=True)],
        baskets(count),
    )


@pytest.mark.parametrize("count", [8, 60])
@pytest.mark.parametrize("slots", SLOTS)
def test_a_header_over_padded_baskets_is_no_basket(gives, slots, count):
    gives([slots.split(","), *([*x, "", ""][:3] for x in baskets(count))], baskets(count))


@pytest.mark.parametrize("count", [8, 60])
def test_baskets_that_all_start_alike_keep_their_first_item(gives, count):
    meant = [["bread", *basket] for basket in baskets(count)]
    gives([list("abcd"), *([*x, "", ""][:4] for x in meant)], meant, offers=2)


def test_the_longest_basket_may_come_late():
    meant = [*baskets(1500), FOODS]
    frame = pd.DataFrame(dict(zip("abcdefg", basket, strict=False)) for basket in meant)
    assert list(tm.Transactions(frame)) == list(map(set, meant))


def test_a_first_basket_like_no_other_can_be_kept(tmp_path):
    (path := tmp_path / "a.csv").write_text("beer,nuts,gin\ntea,jam,\njam,tea,\ntea,,\n")
    assert [len(db) for db in suggested(tm.read_transactions, path)] == [3, 4]


@pytest.mark.parametrize("count", [8, 60])
@pytest.mark.parametrize("mark", [",", ";", "|", ", "])
@pytest.mark.parametrize("column", ["items", "basket", "bought"])
@pytest.mark.parametrize("name", BESIDE)
def test_a_cell_that_lists_items_is_no_category(gives, name, column, mark, count):
    rows = ([BESIDE[name](n), mark.join(basket)] for n, basket in enumerate(baskets(count)))
    gives([[name, column], *rows], baskets(count))


@pytest.mark.parametrize("count", [8, 40])
@pytest.mark.parametrize("names", ["Name,Food", "Kunde,Artikel", "who,item"])
def test_receipt_lines_under_names_are_no_records(gives, names, count):
    rows = ([BESIDE["Name"](n), x] for n, basket in enumerate(baskets(count)) for x in basket)
    gives([names.split(","), *rows], baskets(count))


@pytest.mark.parametrize("count", [8, 60])
@pytest.mark.parametrize("gaps", [0, 1, 2])
@pytest.mark.parametrize(
    "columns",
    [
        "sex=f,m smoker=never,daily pet=cat,dog",
        "sex=f,m q1=low,mid,high q2=low,mid,high",
        "home=Rome,Oslo work=Rome,Oslo,Bern gym=Rome,Oslo",
    ],
)
def test_records_with_gaps_are_no_baskets(gives, columns, gaps, count):
    draw, values = random.Random(count), dict(re.findall(r"(\w+)=(\S+)", columns))
    rows = [[draw.choice(own.split(",")) for own in values.values()] for _ in range(count)]
    for row in rows[::3] if gaps else ():
        row[gaps] = ""
    meant = [[f"{name}={x}" for name, x in zip(values, row, strict=True) if x] for row in rows]
    gives([list(values), *rows], meant, offers=2)
