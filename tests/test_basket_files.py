"""Transactions from files and DataFrames, in every layout."""

import csv
import re
from itertools import zip_longest

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import sparse

import tracemine as tm
from tracemine import InputError, Transactions, read_transactions

BASKETS = [{"007", "NA", "tea, green"}, {"None"}, {"NA", "None"}, {"007", "tea, green"}]
ITEMS = sorted(set().union(*BASKETS))
RAGGED = [sorted(basket) for basket in BASKETS]
PADDED = [row + [""] * (3 - len(row)) for row in RAGGED]
FLAGS = [[item in basket for item in ITEMS] for basket in BASKETS]
LINES = [["2024-01-31", f"T{t}", item] for t, row in enumerate(RAGGED) for item in row]
LAYOUTS = {
    "ragged": (RAGGED, {}),
    "padded": (PADDED, {}),
    "numbered header": ([["Sales"], ["Item 1", "Item 2", "Item 3"], *PADDED], {}),
    "saved by pandas": ([["", 0, 1, 2], *([t, *row] for t, row in enumerate(PADDED))], {}),
    "ids, then items": ([["TID", "Items"], *([t, *row] for t, row in enumerate(RAGGED))], {}),
    "one-hot": ([ITEMS, *np.array(FLAGS, int).tolist()], {}),
    "one-hot with ids": ([[*ITEMS, "TID"], *([*row, t] for t, row in enumerate(FLAGS))], {}),
    "ticks": ([["Sales"], ITEMS, *np.where(FLAGS, "x", "").tolist()], {}),
    "receipts": ([["Date", "No", "What"], *LINES], {"basket": "no", "item": "WHAT"}),
    "units": (
        [["Date", "No", "What"], ["d/m/y", "-", ""], *LINES],
        {"basket": "no", "item": "what"},
    ),
    "one-hot with units": ([ITEMS, ["-"] * 4, *np.array(FLAGS, int).tolist()], {}),
    "no header": (LINES, {"basket": [1, 2], "item": 3, "header": False}),
    "lists": ([["n", "all"], *enumerate(map("|".join, RAGGED))], {"item": "all", "split": "|"}),
}


def padded(rows):
    return pd.DataFrame(zip_longest(*rows)).T


def save(path, rows, separator=","):
    if path.suffix == ".xlsx":
        padded(rows).to_excel(path, header=False, index=False)
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
    return path


@pytest.fixture
def read(tmp_path):
    def read(text, name="data.csv", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return read_transactions(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("a.xlsx", "")]
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_baskets(tmp_path, layout, name, separator):
    rows, options = LAYOUTS[layout]
    assert list(read_transactions(save(tmp_path / name, rows, separator), **options)) == BASKETS


@settings(max_examples=150)
@given(
    st.lists(
        st.lists(
            st.sampled_from([*ITEMS, "1", "0", "x", "no", "I2", "é"]), min_size=1, unique=True
        ),
        min_size=1,
    ),
    st.booleans(),
)
def test_baskets_are_read_as_written_or_not_at_all(tmp_path_factory, baskets, even):
    width = max(map(len, baskets)) * even
    rows = [basket + [""] * (width - len(basket)) for basket in baskets]
    path = save(tmp_path_factory.getbasetemp() / "random.csv", rows)
    assume(baskets[0][:2] != ["0", "1"])  # which pandas writes as a header
    expected = list(map(set, baskets))
    assert list(read_transactions(path, layout="baskets")) == expected
    try:
        found = list(read_transactions(path))
    except InputError as error:
        assert "layout=" in str(error)
    else:
        flags = len(baskets) > 1 and set(baskets[-1]) <= {"1", "0", "x", "no"}
        assert found == expected or flags  # which is a one-hot file as well


def test_fimi_and_spmf(read):
    assert list(read("1 2 007 \n\n2\t3\n", "a.txt")) == [{"1", "2", "007"}, {"2", "3"}]
    assert list(read("tea jam\ntea\n", "a.dat")) == [{"tea", "jam"}, {"tea"}]
    spmf = "@CONVERTED_FROM_TEXT\n@ITEM=1=tea, green\n@ITEM=2=a=b\n# note\n1 2\n% note\n2 3\n"
    assert list(read(spmf, "a.txt")) == [{"tea, green", "a=b"}, {"a=b", "3"}]


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("# note\n1 -1 2 -1 -2\n", "a.txt", "line 2: .*read_sequences"),
        ("1 2|1\n2|3\n", "a.spmf", "line 1: .*read_events"),
        ("tea jam\ntea\n", "a.txt", "line 1: .*split=' '"),
        ('"tea,jam"\ntea\n', "a.csv", "line 1: .*split=','"),
        ("Spring sales\n\ntea,jam\ntea\n", "a.csv", "line 1: .*title"),
        ("Spring sales\ntea,jam\ntea\n", "a.csv", "line 1: .*title"),
        ("Corner shop, May\n" + "tea,jam,egg\ntea\n" * 6, "a.csv", "line 1: .*title"),
        ("Corner shop\n" + "1 2\n2\n" * 6, "a.dat", "line 1: .*title.*skip=1"),
        ("tea,jam\n1,0\n0,3\n1,1\n", "a.csv", "line 3, column 'jam': '3'"),
        ("tea,tea\n1,0\n0,1\n", "a.csv", "Several columns are called 'tea'"),
        ("0,1,2\n5,7,\n7,8,9\n", "a.csv", "line 1: .*header=True"),
        ("T1,I1,I2\nT2,I2\nT3,I2\nT4,I1\nT5,I3\n", "a.csv", "an id and then a basket"),
        ("", "a.csv", "empty"),
    ],
)
def test_an_ambiguous_file_is_an_error(read, text, name, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        read(text, name)


def receipts(names, shuffled, receipts=30):
    db = tm.datasets.synthetic_baskets(receipts, items=["tea", "jam", "egg", "ham"], size=3)
    rows = [(t, item, "2024-01-31") for t, basket in enumerate(db, 1) for item in sorted(basket)]
    frame = pd.DataFrame([row[: len(names)] for row in rows], columns=names)
    return db, frame.sample(frac=1, random_state=1) if shuffled else frame


@pytest.mark.parametrize("size", [3, 30])
@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize(
    "names", [["Order ID", "Product"], ["Bon", "Ware"], ["a", "b", "c"], [0, 1]]
)
def test_a_receipt_table_is_never_mined_as_something_else(tmp_path, names, shuffled, size):
    db, frame = receipts(names, shuffled, size)
    frame.to_csv(tmp_path / "a.csv", index=False)
    frame.to_csv(tmp_path / "b.csv", index=False, header=False)
    indexed = frame.set_index(names[0]).rename_axis("n").assign(shop="north")
    for source in frame, indexed, tmp_path / "a.csv", tmp_path / "b.csv":
        with pytest.raises(InputError, match=r"basket=.*item="):
            read_transactions(source)
    found = read_transactions(frame, basket=names[0], item=names[1])
    assert dict(zip(found.tids, found, strict=True)) == dict(enumerate(db, 1))


@pytest.mark.parametrize("header", [True, False])
def test_the_call_that_the_error_offers_works(tmp_path, monkeypatch, header):
    monkeypatch.chdir(tmp_path)
    db, frame = receipts(["Transaction", "Item", "Date"], shuffled=False)
    frame.iloc[:, [2, 0, 1]].to_csv("a.csv", index=False, header=header)
    with pytest.raises(InputError, match=r"a\.csv, line 1") as error:
        read_transactions("a.csv")
    assert list(eval(re.search(r"read_transactions\(.*", str(error.value))[0])) == list(db)


def test_receipts_keep_their_order_and_need_an_id(read):
    db = read("id,item\n9,tea\n10,\n2,jam\n9,tea\n9,jam\n", basket="id", item="item")
    assert (db.tids, list(db)) == (("9", "10", "2"), [{"tea", "jam"}, set(), {"jam"}])
    with pytest.raises(InputError, match="line 3: 'id' is blank"):
        read("id,item\n9,tea\n,jam\n", basket="id", item="item")
    with pytest.raises(InputError, match=r"(?s)line 2: .*split=','"):
        read('id,item\n1,"tea,jam"\n2,tea\n', basket="id", item="item")
    with pytest.raises(InputError, match="Every 'item' is blank"):
        read("id,item\n1,\n2,\n", basket="id", item="item")
    with pytest.raises(InputError, match="set item="):
        read("id,item\n9,tea\n9,jam\n", basket="id")
    with pytest.raises(InputError, match="Give basket="):
        read("id,item\n9,tea\n9,jam\n", item="item")


def test_items_that_differ_in_case_stay_apart_with_one_message(read):
    with pytest.warns(UserWarning, match="'JAM' / 'jam' and 'Tea' / 'tea'") as caught:
        db = read("tea,jam\nTea,JAM,tea\njam\n")
    assert (len(caught), len(db.items)) == (1, 4)


ONE_HOT = pd.DataFrame(FLAGS, columns=ITEMS)
SPARSE = pd.DataFrame.sparse.from_spmatrix(sparse.csr_array(np.array(FLAGS, int)), columns=ITEMS)
FRAMES = {
    "bool": ONE_HOT,
    "nullable": ONE_HOT.astype("boolean").where(ONE_HOT),
    "floats with gaps": ONE_HOT.astype(float).where(ONE_HOT),
    "text": ONE_HOT.astype(str),
    "sparse": SPARSE,
    "sparse, mostly true": ONE_HOT.astype(pd.SparseDtype(bool, True)),
    "with ids": ONE_HOT.reset_index(names="tid"),
    "padded": padded(RAGGED),
    "padded, with names": padded([row[::-1] for row in RAGGED]).set_axis(list("abc"), axis=1),
}


@pytest.mark.parametrize("kind", FRAMES)
def test_every_kind_of_dataframe_gives_the_same_baskets(kind):
    assert list(Transactions(FRAMES[kind])) == BASKETS


def test_a_dataframe_keeps_its_labels_and_empty_rows():
    db = Transactions(pd.DataFrame({5: [1, 0], 7: [1, 0]}, index=["a", "b"]))
    assert (db.tids, list(db)) == (("a", "b"), [{5, 7}, set()])
    assert list(Transactions(pd.DataFrame([[10, 20], [30, None]]))) == [{10, 20}, {30}]
    assert len(Transactions(pd.DataFrame())) == 0


def test_gaps_in_a_padded_dataframe_are_no_items():
    frame = pd.DataFrame([["tea", np.nan], ["jam", None], ["tea", "jam"]])
    result = tm.apriori(frame, min_count=1).result
    assert result == {frozenset(["tea"]): 2, frozenset(["jam"]): 2, frozenset(["tea", "jam"]): 1}


@pytest.mark.parametrize("dtype", [int, float, object, pd.SparseDtype(int, 0)])
@pytest.mark.parametrize("jam", [[0, 3, 1], [0, 3, 0], [1, 3, 3]])
def test_a_one_hot_cell_that_holds_3_is_named(dtype, jam):
    frame = pd.DataFrame({"tea": [1, 0, 1], "jam": jam}, index=list("abc")).astype(dtype)
    with pytest.raises(InputError, match="row b, column 'jam': '3'"):
        Transactions(frame)


def test_named_categories_become_predicates(read):
    frame = pd.DataFrame({"smoker": ["yes", "no", "no"], "runner": ["no", "yes", "no"]})
    for db in Transactions(frame), read(frame.to_csv(index=False)):
        assert db.items == ("runner=no", "runner=yes", "smoker=no", "smoker=yes")
    frame = pd.DataFrame({"id": [7, 8, 9], "sex": ["f", "m", None], "class": [1, 3, 1]})
    for db in Transactions(frame), read(frame.to_csv(index=False), layout="table"):
        assert list(db) == [{"sex=f", "class=1"}, {"sex=m", "class=3"}, {"class=1"}]


def test_a_first_basket_taken_for_a_header_is_noticed(tmp_path):
    frame = pd.read_csv(save(tmp_path / "a.csv", [["tea", "jam"], ["jam"], ["tea", "jam"]]))
    with pytest.raises(InputError, match="first row was taken"):
        Transactions(frame)


@pytest.mark.filterwarnings("ignore:These items differ")
@pytest.mark.parametrize(
    ("name", "columns", "baskets", "count", "found", "total"),
    [
        ("groceries.csv", (), 9835, 10, 13_492, 339_547),
        ("retail.dat", (), 88_162, 89, 7589, 1_859_296),
        ("BreadBasket_DMS.csv", ("Transaction", "Item"), 9531, 10, 537, 38_581),
        ("online_retail.csv.gz", ("InvoiceNo", "StockCode"), 25_900, 259, 1087, 465_482),
    ],
)
def test_real_files(real_data, name, columns, baskets, count, found, total):
    options = dict(zip(["basket", "item"], columns, strict=False))
    db = read_transactions(real_data / name, quantity=False, **options)
    result = tm.apriori(db, min_count=count).result
    assert (len(db), len(result), result.counts.sum()) == (baskets, found, total)


@pytest.mark.parametrize("name", ["BreadBasket_DMS.csv", "titanic.csv", "sepsis.csv"])
def test_real_tables_are_not_taken_for_baskets(real_data, name):
    for source in real_data / name, pd.read_csv(real_data / name, sep=None, engine="python"):
        with pytest.raises(InputError, match="looks like a table with the columns"):
            read_transactions(source)
