"""A row that stands for several transactions counts that many times."""

from collections import Counter

import pandas as pd
import pytest
from suggestions import suggested

from tracemine import InputError, read_log, read_transactions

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
