"""Tables typed as textbooks print them, and files with no header."""

import re

import pandas as pd
import pytest
from suggestions import suggested

import tracemine as tm
from tracemine import InputError, read_events, read_log, read_sequences, read_transactions


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "data.txt").write_text(text.replace(" / ", "\n") + "\n", "utf-8")
        return tmp_path / "data.txt"

    return write


BASKETS = [set("ab"), set("acd"), set("bc")]


@pytest.mark.parametrize("header", ["", "TID,Bought / "])
@pytest.mark.parametrize("mark", [",", ", ", " ", ";"])
@pytest.mark.parametrize("form", ["{}: {}", "{} {{{}}}", "{},{{{}}}", "{}\t{{{}}}", "{}: {{{}}}"])
def test_an_id_and_its_braces_are_no_part_of_an_item(file, form, mark, header):
    lines = (form.format(f"T{n}", mark.join(sorted(x))) for n, x in enumerate(BASKETS))
    db = read_transactions(file(header + " / ".join(lines)))
    assert list(db) == BASKETS and db.tids == ("T0", "T1", "T2")
    assert ("under a header" in db.summary) == bool(header)


@pytest.mark.parametrize(
    "form", ["{}. {}", "{})\xa0{}", "T{} - {}", "T{} = {{{}}}", "Transaction {}: {}", "T{}00 {}"]
)
def test_the_label_of_a_line_is_no_part_of_its_first_item(file, form):
    lines = (form.format(n, ", ".join(sorted(x))) for n, x in enumerate(BASKETS, 1))
    assert list(read_transactions(file(" / ".join(lines)))) == BASKETS


def test_a_header_says_that_numbers_are_ids(file):
    db = read_transactions(file("TID Items / 100 1 3 / 200 2"))
    assert list(db) == [{"1", "3"}, {"2"}] and db.tids == ("100", "200")


@pytest.mark.parametrize("first", [("7 Up", "8 Ball", "9 Lives"), ("1 May", "2 May", "3 May")])
def test_an_item_may_start_with_a_number(file, first):
    path = file("{},tea / {},jam,tea / {},jam".format(*first))
    assert read_transactions(path, layout="baskets", header=False)[0] == {first[0], "tea"}


@pytest.mark.parametrize("line", [1, 30])
def test_a_line_in_another_form_is_named(file, line):
    lines = [f"T{n}{':' * (n != line)} a, b" for n in range(1, 40)]
    with pytest.raises(InputError, match=f"line {line}: expected an id"):
        read_transactions(file(" / ".join(lines)))


def test_a_colon_may_be_part_of_an_item(file):
    assert read_transactions(file("q1: yes,tea / q1: no / q1: no,tea"))[1] == {"q1: no"}


@pytest.mark.parametrize(
    "text",
    [
        "TID,List of items / T1,a,b / T2,a,c,d / T3,b,c",
        "sale,what / T1,a,b / T2,a,c,d / T3,b,c",
        "T1 a b / T2 a c d / T3 b c",
        "12,a b / 31,a c d / 42,b c",
    ],
)
def test_ids_and_their_header_are_no_items(file, text):
    assert list(suggested(read_transactions, file(text))[0]) == BASKETS


def test_round_numbers_that_start_the_lines_may_be_ids(file):
    db = suggested(read_transactions, file("100 1 3 4 / 200 2 3 / 300 1 2 3 4"))[0]
    assert list(db) == [set("134"), set("23"), set("1234")]


def test_letters_over_full_rows_may_be_a_header(file):
    path = file("x,y,z / b,a,e / b,d,c / a,b,d")
    assert [len(db) for db in suggested(read_transactions, path)] == [3, 4]


def test_letters_run_together_are_not_one_item(file):
    letters, whole = suggested(read_transactions, file("TID,Items / 1,ABD / 2,BC"))
    assert letters[0] == set("ABD") and whole[0] == {"ABD"}


def test_a_header_may_leave_its_last_name_blank(file):
    path = file("sex,port, / m,Cork,yes / f,Hull,no / m,Hull,no / f,Cork,yes")
    meant = list(tm.Transactions(pd.read_csv(path)))
    assert len(meant) == 4 and list(read_transactions(path, layout="table")) == meant
    assert meant in map(list, suggested(read_transactions, path))


@pytest.mark.parametrize(
    "text",
    [
        "milk,jam,tea / tea,egg,jam / milk,ham,egg / jam,tea,milk",
        "p,x,p / e,x,a / e,b,l / p,x,p",
        '"tea,jam" / "tea,egg" / "jam,egg,ham"',
        "{a,b} / {a,c} / {b,c}",
    ],
)
def test_a_first_row_that_pandas_took_for_a_header_is_not_lost(file, text):
    with pytest.raises(InputError, match="first row was taken for a header"):
        read_transactions(pd.read_csv(file(text)))


def test_a_column_may_mark_its_item_by_name():
    frame = pd.DataFrame({"tea": ["tea", None, "tea"], "jam": ["jam", "jam", None]})
    assert list(map(len, tm.Transactions(frame))) == [2, 1, 1]
    frame = pd.DataFrame({"size": ["size S", "size L"], "group": ["group A", "group B"]})
    assert len(tm.Transactions(frame).items) == 4


SEQUENCES = list(tm.Sequences(["a(bc)d", "(ad)c"]))


@pytest.mark.parametrize(
    "text",
    [
        "a(bc)d / (ad)c",
        "<a(bc)d> / <(ad)c>",
        "<{a}{b, c}{d}> / <{a, d}{c}>",
        "Sequence / a(bc)d / (ad)c",
        'path / "a->(b,c)->d" / "(a,d)->c"',
        "SID,Sequence / 10,a(bc)d / 20,<(ad)c>",
        "S1: <a(bc)d> / S2: <(ad)c>",
        "1 ⟨a(bc)d⟩ / 2 ⟨(ad)c⟩",
        "1: a -> (b, c) -> d / 2: (a, d) -> c",
    ],
)
def test_sequences_in_the_textbooks_notation(file, text):
    assert list(read_sequences(file(text))) == SEQUENCES


def test_a_first_sequence_that_pandas_took_for_a_header_is_not_lost(file):
    with pytest.raises(InputError, match="taken for a header"):
        read_sequences(pd.read_csv(file("a(bc)d / (ad)c")))


@pytest.mark.parametrize(
    "text",
    [
        'Object,Timestamp,Events / A,1,a / A,2,"b, c" / A,3,d / B,1,"a, d" / B,4,c',
        "Customer,Time,Items Bought / 1,1,a / 1,2,b c / 1,3,d / 2,1,a d / 2,4,c",
        "1  1  a / 1  2  b / 1  2  c / 1  3  d / 2  1  a / 2  1  d / 2  2  c",
    ],
)
def test_tables_of_elements(file, text):
    assert list(suggested(read_sequences, file(text))[0]) == SEQUENCES


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c / a,c / b,a,a",
        "a,b,c / a,c, / b,a,a",
        "a b c / a c / b a a",
        "1,a / 2,a / 1,b / 3,b / 1,c / 2,c / 3,a / 3,a",
        '{},{} / 1,"a,b,c" / 2,"a,c" / 3,"b,a,a"',
    ],
)
def test_cases_and_sequences_with_no_header_or_in_one_cell(file, text):
    meant = ["abc", "ac", "baa"]
    assert list(suggested(read_log, file(text.format("case", "trace")))[0]) == [*map(tuple, meant)]
    db = suggested(read_sequences, file(text.format("id", "sequence")))[0]
    assert list(db) == list(tm.Sequences(meant))


@pytest.mark.parametrize("text", ["31 E / 32 D / 35 E", "E,31 / D,32 / E,35"])
def test_events_with_no_header(file, text):
    assert list(suggested(read_events, file(text))[0]) == [("E", 31), ("D", 32), ("E", 35)]


def test_a_wide_log_with_no_header(file):
    text = "1,77,2024-01-31 10:00,pay,Al / 1,78,2024-01-31 09:00,order,Al"
    assert [log[0] for log in suggested(read_log, file(text))] == [("order", "pay")]


def test_a_gap_in_a_whole_case_is_no_activity(file):
    assert suggested(read_log, file("a,b,c / a,c,NULL"))[0][1] == ("a", "c")


def test_a_header_with_unknown_names_is_still_a_header(file):
    with pytest.raises(InputError, match="Set case= to one of its columns: 'Fall' and 'Schritt'"):
        read_log(file("Fall,Schritt / 1,a / 1,b"))


@pytest.mark.parametrize("line", range(4))
def test_a_row_of_flags_is_not_taken_for_pandas_header(file, line):
    rows, meant = ["1,1,0", "1,1,", "1,1,0"], [{"tea", "jam"}] * 3
    rows.insert(line, ",0,1")
    meant.insert(line, {"egg"})
    assert list(read_transactions(file(" / ".join(["tea,jam,egg", *rows])))) == meant


@pytest.mark.parametrize("options", [{}, {"layout": "table"}])
def test_merged_cells_above_the_header_are_asked_about(file, options):
    path = file("Person,,Result / sex,class,lived / m,first,no / f,third,yes / m,third,no")
    with pytest.raises(InputError, match=r"(?s)no name for some column.*skip=1"):
        read_transactions(path, **options)
    db = read_transactions(path, layout="table", skip=1)
    assert len(db) == 3 and db[0] == {"sex=m", "class=first", "lived=no"}


def test_bins_name_a_column_in_any_case(file):
    db = read_transactions(file("SEX,AGE / m,3 / f,40"), layout="table", bins={"age": [0, 18, 99]})
    assert db[0] == {"SEX=m", "AGE=0-17"}


@pytest.mark.parametrize("opened", [str, pd.read_csv])
def test_the_mark_of_a_missing_id_leaves_a_refund_alone(file, opened):
    path = file("Receipt,Item,Quantity / 1,tea,1 / 1,tea,-1 / 1,jam,1 / -1,egg,1 / 2,egg,1")
    db = read_transactions(opened(path), basket="Receipt", item="Item", missing="-1")
    assert list(db) == [{"jam"}, {"egg"}]


def test_a_whole_sequence_with_no_id_can_be_left_out(file):
    db = read_sequences(file("id,path / 1,a->b / NA,b->c / 3,a->c"), missing="NA")
    assert list(db) == list(tm.Sequences(["ab", "ac"]))


@pytest.mark.parametrize("text", ["a,b / c,d / class,c / b,a", "exam,lab / lab,talk / class"])
def test_rows_with_no_header_are_never_oranges(file, text):
    db = read_transactions(file(text), header=False, layout="baskets")
    assert list(db) == [set(row.split(",")) for row in text.split(" / ")]


def test_a_name_with_brackets_is_no_sequence(file):
    path = file("user,event / u1,open(file) / u2,read(buf)")
    assert [set(db.items) for db in suggested(read_sequences, path)] == [
        {"open(file)", "read(buf)"}
    ]
    db = read_sequences(file("user,event / u1,f(x) / u2,g(x)"), time=False, exact=True)
    assert set(db.items) == {"f(x)", "g(x)"}


def test_a_grand_total_is_no_item_when_another_column_is_ignored(file):
    path = file("id,tea,jam,egg,Grand Total / 1,2,,1,3 / 2,,1,1,2")
    db = read_transactions(path, layout="one-hot", quantity=True, ignore="egg")
    assert list(db) == [{"tea"}, {"jam"}]


def test_split_is_never_passed_over(file):
    path = file("a+b+c / a + c")
    assert list(read_log(path, header=False, split="+")) == [("a", "b", "c"), ("a", "c")]
    with pytest.raises(InputError, match="Set item="):
        read_sequences(path, header=False, split="+")


def test_naming_the_layout_reads_a_textbooks_baskets_alike(file):
    path = file("T1 {a, b} / T2 {a, c, d} / T3 {b, c}")
    assert list(read_transactions(path, layout="baskets")) == BASKETS


@pytest.mark.parametrize(
    "text",
    [
        "<a,b,c>^2 / <a,c>",
        "L = [⟨a, b, c⟩2, ⟨a, c⟩]",
        "Case 1: a -> b -> c / Case 2: a -> b -> c / Case 3: a -> c",
        "1. a, b, c / 2. a, b, c / 3. a, c",
    ],
)
def test_cases_as_a_textbook_writes_them(file, text):
    assert list(read_log(file(text))) == [tuple("abc"), tuple("abc"), tuple("ac")]


@pytest.mark.parametrize("mark", ["", " ", "->"])
def test_a_whole_trace_is_no_activity(file, mark):
    path = file(f"Case,Trace / 1,{mark.join('ABC')} / 2,{mark.join('AC')}")
    assert list(suggested(read_log, path)[0]) == [tuple("ABC"), tuple("AC")]


def test_van_der_aalsts_times(file):
    log = read_log(file("case,activity,time / 1,b,30-12-2010:11.02 / 1,a,05-12-2010:09.15"))
    assert list(log.times.astype("M8[m]").astype(str)) == ["2010-12-05T09:15", "2010-12-30T11:02"]


def test_the_count_beside_a_sequence_is_not_passed_over(file):
    path = file("Sequence,Count / A->B,40 / A->C,2")
    assert [len(db) for db in suggested(read_sequences, path)] == [2]
    with pytest.raises(InputError) as refusal:
        read_sequences(path)
    recipe = re.search(r"use (.*)\. To read", str(refusal.value))[1]
    db = eval(recipe, {"tm": tm, "frame": pd.read_csv(path)})
    assert tm.prefixspan(db, min_count=1).result["A B"] == 40


def test_a_page_called_product_is_no_header(file):
    path = file("home,search,product / home,product / search,product,pay")
    assert len(suggested(read_sequences, path)[0]) == 3


def test_sequences_are_not_read_as_baskets(file):
    with pytest.raises(InputError, match="Use read_sequences"):
        read_transactions(file("S1: <a(bc)d> / S2: <(ad)c>"))


@pytest.mark.parametrize(
    "text",
    [
        "TID,a,b,c,d,Total / 1,1,1,0,0,2 / 2,1,0,1,1,3 / 3,0,1,1,0,2",
        "a;b;c;d / WAHR;WAHR;FALSCH;FALSCH / WAHR;FALSCH;WAHR;WAHR / FALSCH;WAHR;WAHR;FALSCH",
    ],
)
def test_flags_as_a_spreadsheet_has_them(file, text):
    assert list(read_transactions(file(text))) == BASKETS


def test_a_receipts_number_is_no_quantity():
    lines = pd.DataFrame({"Transaction": [1, 2, 2], "Item": ["tea", "jam", "tea"]})
    db = suggested(read_transactions, pd.get_dummies(lines, dtype=int))[0]
    assert set(db.items) == {"Item_tea", "Item_jam"}


@pytest.mark.parametrize("way_in", [str, pd.read_csv])
@pytest.mark.parametrize("label", ["Support", "Count", "Σ", ""])
def test_a_last_row_of_supports_is_no_basket(file, label, way_in):
    rows = "TID,a,b,c,d / T1,1,1,0,0 / T2,1,0,1,1 / T3,0,1,1,0"
    db = read_transactions(way_in(file(f"{rows} / {label},2,2,2,1")))
    assert list(db) == BASKETS and "without 1 row of totals" in db.summary
    with pytest.raises(InputError):
        read_transactions(way_in(file(f"{rows} / {label},2,2,3,1")))


def test_a_last_basket_that_happens_to_be_the_sum_stays(file):
    assert len(read_transactions(file("a,b,c / 1,0,0 / 0,1,0 / 1,1,0"))) == 3


PATHS = [["home", "cart", "pay"], ["home", "search"], ["cart", "cart"]]
STEPS = "home,cart,pay / home,search,{0} / cart,cart,{0}"


@pytest.mark.parametrize("way_in", [str, pd.read_csv])
@pytest.mark.parametrize("names", ["step1,step2,step3", "Page 0,Page 1,Page 2"])
@pytest.mark.parametrize("key", [None, "user", "Student"])
def test_a_sequence_or_a_case_in_numbered_columns(file, key, names, way_in):
    lines = [names, *STEPS.format("").split(" / ")]
    ids = [f"{x}," if key else "" for x in (key, "u1", "u2", "u3")]
    source = way_in(file(" / ".join(map(str.__add__, ids, lines))))
    assert list(read_sequences(source)) == list(tm.Sequences(PATHS))
    log = read_log(source, case=key)
    assert [*map(list, log)] == PATHS
    assert list(log.ids) == (["u1", "u2", "u3"] if key else [1, 2, 3])


def test_steps_go_by_their_numbers_among_other_columns(file):
    log = read_log(file("Remarks,step2,user,step1 / late,b,u1,a / late,,u2,c"))
    assert list(log) == [("a", "b"), ("c",)] and list(log.ids) == ["u1", "u2"]


@pytest.mark.parametrize("word", ["NA", "NaN", "null", "None"])
def test_steps_that_a_program_has_filled_up_are_asked_about(file, word):
    path = file("step1,step2,step3 / " + STEPS.format(word))
    assert [*map(list, suggested(read_log, path, repr(word))[0])] == PATHS


def test_a_row_with_no_step_is_not_lost(file):
    path = file("user,step1,step2 / 1,a,b / 2,, / 3,b,")
    assert len(read_sequences(path)) == 3
    with pytest.raises(InputError, match="line 3"):
        read_log(path)


def test_an_id_with_several_rows_of_steps_is_refused(file):
    with pytest.raises(InputError):
        read_sequences(file("id,user,page1,page2 / 1,u,a,b / 2,u,c, / 3,v,b,"))


def test_numbered_columns_beside_the_activity_are_no_steps(file):
    path = file("row,case:concept:name,concept:name,action1,action2 / 1,c,a,x,y / 2,c,b,x,z")
    assert list(read_log(path, time=False)) == [("a", "b")]


@pytest.mark.parametrize("way_in", [str, pd.read_csv])
@pytest.mark.parametrize(
    "text",
    [
        'Trace,Frequency / "a,b,c",3 / "a,c",2',
        "count,variant / 3.0,a->b->c / 2.0,a->c",
        "Variant,Cases,Trace / 1,3,abc / 2,2,ac",
    ],
)
def test_a_variant_counts_as_often_as_its_frequency(file, text, way_in):
    log = suggested(read_log, way_in(file(text)))[0]
    assert list(log) == [tuple("abc")] * 3 + [tuple("ac")] * 2


@pytest.mark.parametrize(
    ("count", "cause"), [("0.4", "line 3"), ("1.000", "line 3"), ("9" * 30, "over 1,000,000")]
)
def test_a_frequency_is_a_whole_number_within_the_limit(file, count, cause):
    with pytest.raises(InputError, match=cause):
        read_log(file(f"Trace,Frequency / abc,3 / ac,{count}"), split="")
