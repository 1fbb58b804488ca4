"""A row that stands for several transactions counts that many times."""

from collections import Counter

import pandas as pd
import pytest
from suggestions import suggested

from tracemine import InputError, read_log, read_sequences, read_transactions

BASKETS = {"jam tea": 5, "egg jam tea": 3, "egg": 2, "egg jam": 4, "tea": 7}
RECORDS = {"ok=y sex=m": 2, "ok=n sex=m": 3, "ok=y sex=f": 4}
FILES = {
    '"","sex","ok","Freq"\n"1","m","y",2\n"2","m","n",3\n"3","f","y",4\n"4","f","n",0': RECORDS,
    "sex,ok,n\nm,y,2\nm,n,3\nf,y,4\nf,n,0": RECORDS,
    "tea,jam,egg,count\n1,1,0,5\n1,1,1,3\n0,0,1,2\n0,1,1,4\n1,0,0,7": BASKETS,
    "Count,tea,jam,egg\n5,1,1,0\n3,1,1,1\n2,0,0,1\n4,0,1,1\n7,1,0,0": BASKETS,
    'Items,Frequency\n"tea,jam",5\n"tea,jam,egg",3\negg,2\n"jam,egg",4\ntea,6\ntea,1': BASKETS,
    "Item 1,Item 2,Item 3,n\ntea,jam,,5\njam,egg,tea,3\negg,,,2\negg,jam,,4\ntea,,,7": BASKETS,
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data.csv"


@pytest.mark.parametrize("text", FILES)
@pytest.mark.parametrize("through", [lambda path: path, pd.read_csv])
def test_the_first_call_counts_each_row_as_often_as_it_says(path, text, through):
    path.write_text(text)
    weighted, once = suggested(read_transactions, through(path))
    assert Counter(" ".join(sorted(basket)) for basket in weighted) == FILES[text]
    assert list(weighted.tids) == list(range(1, len(weighted) + 1))
    assert set(weighted.items) == set().union(*weighted)
    assert len(once) == text.count("\n")


def test_a_column_that_numbers_the_rows_or_holds_flags_is_no_frequency(path):
    path.write_text("n,tea,jam\n1,1,0\n2,1,1\n3,0,1\n4,1,0\n5,1,1")
    assert read_transactions(path).tids == ("1", "2", "3", "4", "5")
    path.write_text("m,n\n1,0\n1,1")
    assert list(read_transactions(path)) == [{"m"}, {"m", "n"}]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("-2", "line 3: 'n' is '-2'"), ("", "line 3: 'n' is ''"), ("999999", "over 1,000,000")],
)
def test_a_frequency_is_a_whole_number_within_the_limit(path, cell, cause):
    path.write_text(f"sex,ok,n\nm,y,2\nm,n,{cell}")
    with pytest.raises(InputError, match=cause):
        read_transactions(path, layout="table", frequency="n")


def test_a_textbook_log_is_held_to_the_same_limit(path):
    path.write_text("<a,b>^99999\n" * 11)
    with pytest.raises(InputError, match="over 1,000,000"):
        read_log(path)


@pytest.fixture
def people():
    rows = {"aux": 3, "avx": 3, "avy": 2, "bux": 4, "buy": 2, "bvy": 1, "cux": 2}
    return pd.DataFrame(map(list, Counter(rows).elements()), columns=["hair", "eye", "sex"])


@pytest.mark.parametrize(
    "count",
    [
        lambda frame: frame.value_counts().reset_index(),
        lambda frame: frame.value_counts().reset_index(name="n"),
        lambda frame: frame.groupby([*frame]).size().reset_index(),
        lambda frame: frame.groupby([*frame], as_index=False).size(),
    ],
)
def test_the_counts_that_pandas_makes_give_the_rows_back(path, people, count):
    counted, everyone = count(people), Counter(read_transactions(people, layout="table"))
    counted.to_csv(path, index=False)
    assert Counter(suggested(read_transactions, counted)[0]) == everyone
    last = counted.columns[-1]
    assert Counter(read_transactions(path, layout="table", frequency=last)) == everyone


def test_merged_groups_are_asked_about_and_filled_down(tmp_path, people):
    people.value_counts().sort_index().to_excel(path := tmp_path / "counts.xlsx")
    everyone = read_transactions(people, layout="table")
    assert Counter(suggested(read_transactions, path)[0]) == Counter(everyone)


@pytest.mark.parametrize(
    "rows",
    [
        "x,u,5\nx,v,3\ny,v,2\n,,10",
        "x,u,5\n,v,3\ny,v,2\n,,10",
        "x,u,5\nx,v,3\ny,v,2\nAll,,10",
        "x,u,5\nx,v,3\nx,Sum,8\ny,v,2\ny,Sum,2\nSum,u,5\nSum,v,5\nSum,Sum,10",
    ],
)
def test_rows_that_add_up_the_others_are_no_transactions(path, rows):
    path.write_text(f"a,b,Freq\n{rows}")
    db = suggested(read_transactions, path, layout="table")[0]
    assert (len(db), db.count({"a=x"}), db.count({"b=v"})) == (10, 8, 5)


def test_a_group_called_all_is_kept_if_it_adds_nothing_up(path):
    path.write_text("a,b,Freq\nx,u,5\ny,v,2\nAll,v,4")
    assert len(read_transactions(path, layout="table", frequency="Freq")) == 11


def test_a_last_row_like_the_one_above_is_no_total(path):
    path.write_text("a,b,Freq\nx,u,1\ny,v,2\ny,v,3")
    assert len(read_transactions(path, layout="table", frequency="Freq")) == 6


def test_bins_for_other_columns_do_not_hide_a_frequency(path):
    path.write_text("sex,age,Freq\nm,20.5,2\nf,61,3\nf,33,4")
    for bins in (2, {"age": 2}):
        assert len(suggested(read_transactions, path, layout="table", bins=bins)[0]) == 9
    assert len(read_transactions(path, layout="table", bins={"age": 2, "freq": 2})) == 3


def test_the_question_names_a_count_that_cannot_be_used(path):
    path.write_text("a,b,Freq\nx,u,1e+05\ny,v,\ny,u,4")
    with pytest.raises(InputError, match="line 3: 'Freq' is ''"):
        read_transactions(path, layout="table")


@pytest.mark.parametrize("reader", [read_log, read_sequences])
def test_steps_beside_a_count_stand_for_that_many_unless_it_counts_them(path, reader):
    path.write_text("Step 1,Step 2,Count\na,b,50\na,c,30\nb,c,20")
    assert len(reader(path)) == 100
    path.write_text("Step 1,Step 2,Count\na,b,2\na,,1")
    assert len(reader(path)) == 2


def test_row_numbers_are_no_frequencies_of_variants(path):
    path.write_text('n,trace\n1,"a,b"\n2,"a,c"\n3,"b,c"')
    assert len(read_log(path, case="n", activity="trace", split=",")) == 3
    with pytest.raises(InputError):
        read_log(path, split=",")
