"""A file gives the data that it means, or a question whose calls do. Never another reading."""

import io
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest
from suggestions import suggested

import tracemine as tm
from tracemine import InputError, read_events, read_log, read_sequences, read_transactions


@pytest.fixture
def file(tmp_path):
    def write(text, name="data.csv"):
        """A slash between spaces stands for a line break."""
        (tmp_path / name).write_text(text.replace(" / ", "\n") + "\n", "utf-8")
        return tmp_path / name

    return write


def sets(*baskets):
    return [set(basket.split()) for basket in baskets]


def wait(log):
    (gap,) = np.diff(log.times).tolist()
    return gap


# Times


@pytest.mark.parametrize("names", ["Order Date,Time", "Day,Time", "date,timestamp", "Datum,Time"])
def test_a_day_and_a_time_of_day_make_one_time(file, names):
    rows = f"{names} / 1,order,2024-01-01,15:00 / 1,pay,2024-01-02,09:00"
    log = read_log(file(f"case,activity,{rows}"))
    assert (list(log), wait(log)) == ([("order", "pay")], timedelta(hours=18))
    assert "timed by " + " and ".join(map(repr, names.split(","))) in log.summary
    assert list(read_sequences(file(f"id,item,{rows}"))) == [({"order"}, {"pay"})]
    events = read_events(file(f"n,event,{rows}"), tick="1h")
    assert [event for event, _ in events] == ["order", "pay"]
    assert events.end - events.start == 18


@pytest.mark.parametrize(
    ("first", "second", "gap"),
    [
        ("20240131", "20240201", timedelta(days=1)),
        ("20210311235900", "20210312000100", timedelta(minutes=2)),
    ],
)
def test_dates_run_together_are_dates(file, first, second, gap):
    path = file(f"case,activity,time / 1,a,{first} / 1,b,{second}")
    assert wait(read_log(path)) == wait(read_log(pd.read_csv(path))) == gap
    assert wait(read_log(path, time_format="number")) == int(second) - int(first)


@pytest.mark.parametrize(
    ("first", "second", "gaps"),
    [
        ("23:50:00", "00:10:00", [timedelta(minutes=20), timedelta(hours=23, minutes=40)]),
        ("31012024", "01022024", [timedelta(days=1), 29_990_000]),
        ("31012024", "1022024", [timedelta(days=1), 29_990_000]),
        ("45322.5", "45323.75", [timedelta(hours=30), 1.25]),
    ],
)
def test_a_time_that_may_mean_two_things_is_asked_about(file, first, second, gaps):
    logs = suggested(read_log, file(f"case,activity,time / 1,a,{first} / 1,b,{second}"), "line")
    assert list(map(wait, logs)) == gaps
    assert list(logs[0]) == [("a", "b")]


@pytest.mark.parametrize(
    "rows",
    [
        "date,time / 2024-01-01,1500 / 2024-01-02,900",
        "date,time / 2024-01-01,15.00 / 2024-01-02,09.00",
        "Date,Time / 240101,150000 / 240102,090000",
        "Day,Time / 1,15 / 2,9",
        "shipped,time / 2024-01-01,15:00 / 2024-01-02,09:00",
        "n,time / x,24/01/31 15:00 / x,24/02/01 09:00",
    ],
)
def test_the_first_call_for_an_unclear_day_keeps_it(file, rows):
    names, first, second = rows.split(" / ")
    path = file(f"case,activity,{names} / 1,order,{first} / 1,pay,{second}")
    log = suggested(read_log, path)[0]
    assert (list(log), wait(log)) == ([("order", "pay")], timedelta(hours=18))


def test_a_day_is_the_one_on_its_own_clock():
    days = pd.to_datetime(["2024-01-02"]).tz_localize("Europe/Paris")
    frame = pd.DataFrame({"case": 1, "activity": "a", "date": days, "time": "1900-01-01 10:00:00"})
    assert read_log(frame).times[0] == datetime(2024, 1, 2, 10)


@pytest.mark.parametrize(
    "times",
    [
        ["20240130", "20240131", "20240230"],
        ["2024-01-05T10:00:00+02:00"] * 2 + ["2024-01-05T09:00:00.12345"],
    ],
)
def test_one_time_that_is_unlike_the_rest_is_named(file, times):
    with pytest.raises(InputError, match="line 4"):
        read_log(file("case,activity,time / " + " / ".join(f"1,a,{time}" for time in times)))


def test_a_spreadsheets_days_join_their_times_of_day(file):
    path = file("case,activity,date,time / 1,a,45322,15:00 / 1,b,45323,09:00")
    assert suggested(read_log, path)[0].times[0] == datetime(2024, 1, 31, 15)


def test_a_time_format_is_followed_or_the_line_is_named(file):
    path = file("case,activity,time / 1,b,24.02.01 10h / 1,a,24.01.31 09h")
    assert read_log(path, time_format="%y.%m.%d %Hh").times[0] == datetime(2024, 1, 31, 9)
    with pytest.raises(InputError, match=r"line 2: '24.02.01 10h' is not written as"):
        read_log(path, time_format="%Y-%m-%d")
    path = file("case,activity,time / 1,a,1706691600")
    assert read_log(path, time_format="unix").times[0] == datetime(2024, 1, 31, 9)


# Lifecycles

STAGES = [("cut", "start"), ("cut", "complete"), ("fold", "START"), ("fold", "COMPLETE")]


def xes(events, inside="trace"):
    string = '<string key="{}" value="{}"/>'.format
    parts = (string("concept:name", a) + string("lifecycle:transition", b) for a, b in events)
    return f"<log><{inside}>{''.join(f'<event>{part}</event>' for part in parts)}</{inside}></log>"


def test_of_start_and_complete_events_the_complete_ones_are_read(file):
    rows = " / ".join(f"1,{name},{t},{stage}" for t, (name, stage) in enumerate(STAGES))
    table = file(f"case,activity,timestamp,lifecycle:transition / {rows}")
    for source in table, pd.read_csv(table), file(xes(STAGES), "a.xes"):
        assert list(read_log(source)) == [("cut", "fold")]
        assert "only the complete events" in read_log(source).summary
        assert list(read_log(source, lifecycle="all")) == [("cut", "cut", "fold", "fold")]
    assert read_log(table, lifecycle="start").times.tolist() == [0, 2]
    dated = pd.read_csv(table).assign(timestamp=pd.date_range("2024-01-01", periods=4))
    assert [time.day for time in read_log(dated).times.tolist()] == [2, 4]


def test_a_case_that_has_only_started_is_left_out_of_a_table_and_of_xes(file):
    table = "case,activity,lifecycle / 1,cut,start / 2,cut,start / 2,cut,complete"
    traces = xes(STAGES[:1]).removesuffix("</log>") + xes(STAGES[:2]).removeprefix("<log>")
    for path in file(table), file(traces, "a.xes"):
        log = read_log(path)
        assert (list(log), [*map(str, log.ids)]) == ([("cut",)], ["2"])
        assert "without 1 case" in log.summary


def test_what_is_no_log_of_cases_is_refused(file):
    stray = xes(STAGES).replace("<trace>", "").replace("</trace>", "")
    for text in stray, xes(STAGES).replace("<log>", "<log><event/>"):
        with pytest.raises(InputError, match="outside any <trace>"):
            read_log(file(text, "a.xes"))
    with pytest.raises(InputError, match="is PNML"):
        read_log(file("<pnml><net/></pnml>", "a.pnml"))


# Baskets

READ = {
    "Item(s),Item 1,Item 2,Item 3 / 2,tea,jam, / 3,tea,egg,ham / 1,egg,,": sets(
        "tea jam", "tea egg ham", "egg"
    ),
    "tea,jam / x, / , / x,x / , / ,x": sets("tea", "", "tea jam", "", "jam"),
    "tea,jam,egg / t,?,? / t,?,t": sets("tea", "tea egg"),
    "tea,jam / 1,0 / 0,1 / Total,1": sets("tea", "jam"),
    "id,tea,jam / a,1,0 / b,0,1 / Total,1,1": sets("tea", "jam"),
    "tea,jam / tea / (2 rows affected)": sets("tea jam", "tea"),
    "milk,bread / eggs,jam / eggs,tea / jam,tea": sets(
        "milk bread", "eggs jam", "eggs tea", "jam tea"
    ),
    "Column1,Column2 / tea,jam / tea, / egg,": sets("tea jam", "tea", "egg"),
    "id,Item 1,Item 2 / 7,tea,jam / 8,tea, / 9,egg,jam": sets("tea jam", "tea", "egg jam"),
}


@pytest.mark.parametrize("text", READ)
def test_what_can_be_one_thing_is_read_and_the_summary_says_how(file, tmp_path, text):
    book = openpyxl.Workbook()
    for row in text.split(" / "):
        book.active.append([cell or None for cell in row.split(",")])
    book.save(tmp_path / "a.xlsx")
    for path in file(text), tmp_path / "a.xlsx":
        db = read_transactions(path)
        assert list(db) == READ[text]
        assert "read as a " in db.summary


@pytest.mark.parametrize("text", list(READ)[:3])
def test_a_dataframe_is_read_as_its_file_is(file, text):
    assert list(tm.Transactions(pd.read_csv(file(text)))) == READ[text]


ASKED = {
    "p,x,s,n,t,p / e,x,s,y,t,a / e,b,s,w,t,l / p,x,y,w,t,p": sets(
        "1=p 2=x 3=s 4=n 5=t 6=p",
        "1=e 2=x 3=s 4=y 5=t 6=a",
        "1=e 2=b 3=s 4=w 5=t 6=l",
        "1=p 2=x 3=y 4=w 5=t 6=p",
    ),
    "1 10 3 881250949 / 1 11 4 881250990 / 2 10 3 891717742": sets("10 11", "10"),
    "1\t10\t3\t881250949 / 1\t11\t4\t881250990 / 2\t10\t3\t891717742": sets("10 11", "10"),
    "0\t1\t2 / 1\t0\t0 / 2\t2\t0 / 0\t0\t1": sets("2 3", "1", "1 2", "3"),
    "userId,movieId,rating,timestamp / 1,3,2.5,1260759144 / 1,4,3,1260759179 / 2,3,4,835355493": (
        sets("3 4", "3")
    ),
    'movieId,title,genres / 1,"Heat, The",Comedy|Drama / 2,Up,Drama / 3,It,Horror|Drama': sets(
        "Comedy Drama", "Drama", "Horror Drama"
    ),
    "Groceries / tea,jam / tea / jam,egg": sets("tea jam", "tea", "jam egg"),
    "1,tea,jam / 2,tea, / 3,egg,jam": sets("tea jam", "tea", "egg jam"),
    "Note,tea,jam,egg / late,1,0,0 / late,1,1,0 / early,0,0,1": sets("tea", "tea jam", "egg"),
    "TID,Items / 100,A C D / 200,B C / 300,B": sets("A C D", "B C", "B"),
    "Product A,Product B / tea,jam / tea, / egg,tea": sets("tea jam", "tea", "egg tea"),
    "1::93::5::978300760 / 1::61::3::978302109 / 2::14::3::978301968": sets("93 61", "14"),
    "196 242 3 881250949 / 186 302 3 891717742 / 22 377 1 878887116": sets("242", "302", "377"),
    "{a,b,c} / {a,c} / {} / {b}": sets("a b c", "a c", "", "b"),
    "['a', 'b'] / ['a', 'c', 'd'] / ['b']": sets("a b", "a c d", "b"),
    '"","items" / "1","{tea,jam}" / "2","{egg}"': sets("tea jam", "egg"),
    "V1,V2,V3 / tea,jam,NA / tea,egg,ham / egg,NA,NA": sets("tea jam", "tea egg ham", "egg"),
    "T100,I1,I2,I5 / T200,I2,I4 / T300,I2": sets("I1 I2 I5", "I2 I4", "I2"),
    "Bon,Ware / 1,tea / 1,jam / 2,tea": sets("tea jam", "tea"),
}


@pytest.mark.parametrize("text", ASKED)
def test_what_may_be_two_things_is_asked_about_and_the_first_call_is_right(file, text):
    assert list(suggested(read_transactions, file(text))[0]) == ASKED[text]


def test_subtotals_and_footers_are_no_receipts(file):
    text = "id,item,n / 1,tea,1 / 1,jam,1 / 1 Total,,2 / 2,tea,1 / Total,,3 / (3 rows affected)"
    db = read_transactions(file(text), basket="id", item="item")
    assert (db.tids, list(db)) == (("1", "2"), sets("tea jam", "tea"))
    assert "without 3 rows" in db.summary
    summed = file("day,id,item / Mon,1,tea / Tue,2,jam / Total,3,")
    assert list(read_transactions(summed, basket="id", item="item")) == sets("tea", "jam")


@pytest.mark.parametrize(
    "ids", [("1", "1.0"), ("007", "7"), ("C1", "c1"), ("1.23457E+11",), ("nan",), ("#N/A",)]
)
def test_ids_that_may_be_spoilt_are_named(file, ids):
    rows = " / ".join(f"{one},tea,{t}" for t, one in enumerate([*ids, "9"]))
    path = file(f"id,item,time / {rows}")
    for reader, options in [
        (read_transactions, {"basket": "id", "item": "item"}),
        (read_sequences, {}),
        (read_log, {"case": "id", "activity": "item"}),
    ]:
        cause = ".*".join(repr(one).replace("+", r"\+") for one in ids)
        *without, written = map(len, suggested(reader, path, cause, **options))
        assert written == len(ids) + 1 and without == [1] * (ids[0] in ("nan", "#N/A"))


def test_no_real_row_is_lost(file):
    log = read_log(file("note,activity,case,time / ,scan,1,1 / ,Compute total,1,2 / ,pay,1,3"))
    assert list(log) == [("scan", "Compute total", "pay")]
    columns = {"basket": "id", "item": "item"}
    till = file(
        'item,id,qty / Colgate Total,1, / tea,1,"1,000" / tea,1,-2 / Subtotal,1,9 / jam,1,-.5'
    )
    assert list(read_transactions(till, **columns)) == [{"Colgate Total", "tea"}]
    with pytest.raises(InputError, match="line 3: 5 cells"):
        read_transactions(file("id,item / 1,tea / 1,jam,,2,egg"), **columns)
    with pytest.raises(InputError, match="holds 'ham'"):
        read_transactions(file("Item(s),Item 1,Item 2 / " + "1,tea, / " * 1200 + "ham,tea,"))
    assert len(read_sequences(file("home / home->cart / home->pay"))) == 3
    categories = file("user,product / 1,Food > Tea / 1,Food > Jam")
    assert list(read_sequences(categories, time=False)) == [({"Food > Tea"}, {"Food > Jam"})]


def test_sequences_with_unusual_column_names_get_a_call(file):
    path = file("Member_number,Date,itemDescription / 1,31-01-2024,tea / 1,01-02-2024,jam")
    assert list(suggested(read_sequences, path)[0]) == [({"tea"}, {"jam"})]


def test_one_hot_files_may_be_joined_with_their_headers(file):
    db = read_transactions(file("tea,jam / 1,0 / 1,1 / tea,jam / 0,1"))
    assert list(db) == [{"tea"}, {"tea", "jam"}, {"jam"}]


def test_a_record_with_only_ignored_cells_counts_and_a_total_does_not(file):
    rows = file("id,sex,age / 007,f,30 / 8,,41 / 9, f ,5 / Total,,76")
    db = read_transactions(rows, layout="table", basket="id", ignore="age")
    assert dict(zip(db.tids, db, strict=True)) == {"007": {"sex=f"}, "8": set(), "9": {"sex=f"}}


def test_the_text_nan_is_no_item(file):
    frame = pd.read_csv(io.StringIO("tea,jam\ntea,"), header=None)
    with pytest.raises(InputError, match="'nan'"):
        tm.apriori([[str(cell) for cell in row] for row in frame.to_numpy()], min_count=1)
    gap, word = suggested(read_transactions, file("tea,jam,egg / tea,nan / jam"), "'nan'")
    assert "nan" not in gap.items and "nan" in word.items


def test_a_refund_is_no_purchase(file):
    rows = "1,tea,2 / 1,jam,1 / 1,jam,-1 / 2,tea,(2) / 3,egg,1"
    columns = {"basket": "id", "item": "item"}
    db = read_transactions(file(f"id,item,Quantity / {rows}"), **columns)
    assert (list(db), "without 3 lines" in db.summary) == (sets("tea", "egg"), True)
    assert list(read_transactions(file(f"id,item,n / {rows}"), quantity="n", **columns)) == list(db)
    stock = file(f"id,item,Qty on hand / {rows}")
    bought, every = suggested(read_transactions, stock, "line 4", **columns)
    assert (list(bought), list(every)) == (list(db), sets("tea jam", "tea", "egg"))


def test_hashtags_are_no_comments(file):
    text = "# tweets / #ai #ml / #ai python data / #ml"
    assert list(read_transactions(file(text, "a.dat"))) == sets("#ai #ml", "#ai python data", "#ml")


# Sequences

CLICKS = [({"home"}, {"cart"}, {"pay"}), ({"home"}, {"pay"})]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["1 2 -1 3 -1 -2"], [({"1", "2"}, {"3"})]),
        (["<1> a\tb -1 -2", ["c"]], [({"a", "b"},), ({"c"},)]),
        (["home->cart->pay", "home -> pay"], CLICKS),
        (["1 0", "0 -1"], [({"1"}, {"0"}), ({"0"}, {"-1"})]),
        ([["{a,b}", "c"], ["a"]], [({"a", "b"}, {"c"}), ({"a"},)]),
        ([[(1, 2), (3,)], [(1,), (3, 4)]], [({1, 2}, {3}), ({1}, {3, 4})]),
    ],
)
def test_sequences_are_read_as_meant(written, meant):
    assert list(tm.Sequences(written)) == meant


def test_a_tuple_item_never_prints_like_an_element():
    pairs, elements = tm.Sequences([[(1, 2), (3, 4)]]), tm.Sequences([[{1, 2}, {3, 4}]])
    assert pairs.name(pairs[0]) != elements.name(elements[0])
    assert pairs.pattern(pairs.name(pairs[0])) == pairs[0]


@pytest.mark.parametrize(
    ("text", "name", "options"),
    [
        ("home->cart->pay / home->pay", "a.txt", {}),
        ("user,path / ann,home->cart->pay / bo,home->pay", "a.csv", {}),
        ("home -1 cart -1 pay -1 -2 / home -1 pay -1 -2", "a.txt", {}),
        ("<0> home -1 <4> cart -1 <10> pay -1 -2 / <3> home -1 <9> pay -1 -2", "a.txt", {}),
        ("1 10 1 home / 1 15 1 cart / 1 20 1 pay / 2 5 1 home / 2 9 1 pay", "a.txt", {}),
        ("id,page / 1,home / 1,cart / 2,home / 1,pay / 2,pay", "a.csv", {"time": False}),
    ],
)
def test_every_way_of_saving_sequences_gives_the_same(file, text, name, options):
    assert list(read_sequences(file(text, name), **options)) == CLICKS


def test_a_cell_may_hold_an_element(file):
    meant = [({"a", "b"}, {"c"})]
    assert list(read_sequences(file('id,time,items / 1,1,"{a,b}" / 1,2,"{c}"'))) == meant
    assert list(read_sequences(file("id,time,items / 1,1,a b / 1,2,c"), split=" ")) == meant
    assert list(read_sequences(file("1 10 2 a b / 1 20 1 c", "a.txt"))) == meant


def test_a_list_is_no_time():
    with pytest.raises(InputError, match=r"pair \(event, time\)"):
        tm.winepi([(1, ["a", "b"]), (2, ["b"])], window=2, min_count=1)


# Formats that courses hand out

WEATHER = sets("outlook=sunny play=no", "play=yes")
ARFF = "% a / @relation w / @attribute outlook {sunny, rainy} / @attribute play {no, yes} / @data"
FORMATS = {
    "dense.arff": (f"{ARFF} / sunny,no / ?,yes", WEATHER),
    "sparse.arff": (f"{ARFF} / {{}} / {{0 ?, 1 yes}}", WEATHER),
    "market.arff": (
        "@RELATION m / @attribute tea {t} / @attribute 'jam jar' {t} / @data / t,? / t,t",
        [{"tea=t"}, {"tea=t", "jam jar=t"}],
    ),
    "flags.arff": (
        "@relation m / @attribute tea numeric / @attribute jam numeric / @data / {0 1} / {0 1,1 1}",
        sets("tea", "tea jam"),
    ),
    "a.tab": (
        "name\toutlook\tplay / string\td\tno yes / meta\t\tclass / a\tsunny\tno / b\t?\tyes",
        WEATHER,
    ),
    "noted.arff": (
        '@relation r / @attribute d date "yyyy" / @attribute n { low, high} % a / @data / ?,low',
        sets("n=low"),
    ),
    "plain.tab": (
        "a b\tc d / a b\te f /  / c d\tg",
        [{"a b", "c d"}, {"a b", "e f"}, {"c d", "g"}],
    ),
    "r.csv": ('"tea","jam" / "1",TRUE,FALSE / "2",TRUE,TRUE', sets("tea", "tea jam")),
    "a.basket": ("tea, jam=2 / tea=1.0, egg=0 / jam", sets("tea jam", "tea", "jam")),
}


@pytest.mark.parametrize("name", FORMATS)
def test_wekas_and_oranges_files_need_no_options(file, name):
    text, meant = FORMATS[name]
    assert list(read_transactions(file(text, name))) == meant


@pytest.mark.parametrize(
    "header",
    [
        "sex\tsize /  / d\td / \tclass",
        "sex\tsize / d\td /  / \tclass",
        "sex\tsize /  / d\td /  / \tc / ",
        " / sex\tsize / d\td / ",
        "sex\tsize /  / d\td /  /  / ",
        "sex\tsize /  / \tclass",
        "sex\tsize  / d\td  / \tclass ",
    ],
)
def test_oranges_header_may_have_blank_lines(file, header):
    db = read_transactions(file(f"{header} / m\tm / f\tl", "a.tab"), layout="table")
    assert list(db) == sets("sex=m size=m", "sex=f size=l")


@pytest.mark.parametrize("text", ["3 5 1:14:1 3 10", "1[1] 2[4] -1 3[10] -1 -2 SUtility:15"])
@pytest.mark.parametrize("reader", [read_transactions, read_sequences, read_events])
def test_spmfs_utility_files_are_refused_by_name(file, text, reader):
    with pytest.raises(InputError, match="SPMF's utility format"):
        reader(file(text, "a.txt"))


def test_gbolts_results_are_graphs(file):
    (graph,) = tm.read_graphs(file("t # 0 * 2 / parent : -1 / v 0 3 / v 1 4 / e 0 1 0 / x: 0 1"))
    assert list(graph.edges(data="label")) == [(0, 1, 0)]


# What lies below the rows that a reader judges by

FULL = "tea,jam,egg / jam,ham,tea / egg,tea,ham / " * 500
LATE = {
    "a.csv": ("tea / jam / " * 700 + "tea;jam", [{"tea", "jam"}]),
    "lists.txt": ("tea / jam / " * 700 + "tea jam", "may hold several items"),
    "padded.csv": (f"{FULL}tea,NA,NA", "'NA' only ever ends a row"),
    "semicolons.csv": (f"{FULL}tea;jam", "'tea;jam' looks like several items"),
    "commas.dat": ("1 2 3 / 2 / " * 30_000 + "1,3", "'1,3' looks like several items"),
    "sequences.dat": ("1 2 3 / 2 / " * 700 + "1 -1 -2", "line 1401: '-1' is as in SPMF's"),
    "flags.csv": ("tea,jam / " + "1,0 / 0,1 / " * 700 + "2,0", "line 1402, column 'tea': '2'"),
    "stray.csv": ("tea,jam / " + "1,0 / 0,1 / " * 700 + "1,0,,,,,,1", "line 1402: 8 cells"),
}


@pytest.mark.parametrize("name", LATE)
def test_a_late_row_of_baskets_is_read_as_meant_or_refused(file, name):
    text, meant = LATE[name]
    if isinstance(meant, list):
        assert list(read_transactions(file(text, name)))[-1:] == meant
    else:
        with pytest.raises(InputError, match=meant):
            read_transactions(file(text, name))


def test_late_rows_have_a_say_in_how_times_are_read(file):
    busy = "".join(f"1,a,24/01/31 10:{n // 60:02}:{n % 60:02} / " for n in range(1500))
    path = file(f"case,activity,time / {busy}1,b,24/02/01 09:00:00")
    assert suggested(read_log, path, "may start with the year")[0].times[-1].item().year == 2024
    untimed = "1,a,2024-01-01, / " * 1500
    path = file(f"case,activity,date,hour / {untimed}2,b,2024-01-02,15:00 / 2,a,2024-01-02,09:00")
    with pytest.raises(InputError, match="only part of a time"):
        read_log(path)


def test_an_id_that_recurs_late_is_not_two_sequences(file):
    rows = "".join(f"u{n},home->pay / " for n in range(1500))
    (db,) = suggested(
        read_sequences, file(f"user,path / {rows}u0,home->cart"), "no column of times"
    )
    assert len(db) == 1500


@pytest.mark.parametrize("gap", ["", " / "])
@pytest.mark.parametrize(
    ("reader", "text", "options"),
    [
        (read_transactions, "tea,jam / 1,0 / 1,1 / 0,1", {}),
        (read_transactions, "sex,class / m,a / f,b / m,a", {"layout": "table"}),
        (read_log, "case,activity,time / 1,a,1 / 1,b,2 / 2,a,3", {}),
        (read_events, "event,time / a,1 / b,2 / a,3", {}),
        (read_sequences, "id,time,item / 1,1,a / 1,2,b / 2,3,a", {}),
    ],
)
def test_a_title_with_more_commas_than_its_table_is_not_the_header(
    file, reader, text, options, gap
):
    titled = file(f"Exported on Monday, January 1, 2024, by the till / {gap}{text}", "titled.csv")
    (read,) = suggested(reader, titled, "line 1: this may be a title", **options)
    assert repr(read) == repr(reader(file(text), **options))


def test_a_header_may_name_a_column_that_no_row_reaches(file):
    db = read_transactions(file("sex,class,note / m,a / f,b / m,b"), layout="table")
    assert (len(db), db.count("sex=m")) == (3, 2)


def listed(db):
    return [set(basket) for basket in db]


@pytest.mark.parametrize("gap", ["", "NA", "NULL", "\\N"])
def test_sales_to_no_known_customer_are_not_one_customers(file, gap):
    others = " / ".join(f"{n},tea,5" for n in range(18, 48))
    path = file(f"customer,item,time / 17,tea,1 / {gap},egg,2 / 17,jam,3 / {gap},ham,4 / {others}")
    for reader, options in [
        (read_transactions, {"basket": "customer", "item": "item"}),
        (read_sequences, {}),
        (read_log, {"case": "customer", "activity": "item"}),
    ]:
        known, *_ = suggested(reader, path, "'customer'", **options)
        assert list(map(len, known)) == [2] + [1] * 30
        assert "without 2 rows with no 'customer'" in known.summary


@pytest.mark.parametrize("name", ["data.csv", "data.xlsx"])
def test_an_id_on_a_receipts_first_line_only_is_filled_down_and_no_gap(tmp_path, name):
    lines = {"Receipt": [17, 17, 18, 18, 18], "Item": ["tea", "jam", "tea", "egg", "ham"]}
    frame, path = pd.DataFrame(lines), tmp_path / name
    if name.endswith("xlsx"):
        frame.assign(Price=2).set_index(["Receipt", "Item"]).to_excel(path)  # which merges cells
    else:
        path.write_text("Receipt,Item\n17,tea\n,jam\n18,tea\n,egg\n,ham\n")
    (db,) = suggested(read_transactions, path)
    assert (list(db), db.tids) == (sets("tea jam", "tea egg ham"), ("17", "18"))
    assert "'Receipt' filled down" in db.summary
    with pytest.raises(InputError, match="ffill"):
        read_transactions(frame.mask(frame.eq(frame.shift())), basket="Receipt", item="Item")


def test_filling_down_keeps_to_the_groups_and_drops_their_subtotals(file):
    days = "2024-01-01,1,tea / ,,jam / ,2,egg / ,,ham / 2024-01-02,1,milk / ,,jam"
    db = suggested(read_transactions, file(f"Date,Order,Item / {days}"))[0]
    assert list(db) == sets("tea jam", "egg ham", "milk jam")
    path = file("Order,Item,Qty / 1,tea,1 / ,jam, / 1 Ergebnis,,1 / 2,egg,-1 / ,ham, / All,,0")
    db = read_transactions(path, basket="Order", item="Item", fill_down=True)
    assert list(db) == sets("tea jam", "ham")
    path = file("Customer,Item / ann,tea / NA,egg / bob,tea / ,jam")
    db = read_transactions(path, basket="Customer", item="Item", fill_down=True, missing="NA")
    assert list(db) == sets("tea", "tea jam")
    path = file("Customer,Date,Item / ann,2024-01-01,tea / ,,jam / bob,,ham")
    with pytest.raises(InputError, match="line 4: 'Date' is blank"):
        read_transactions(path, basket=["Customer", "Date"], item="Item", fill_down=True)


def test_every_reader_of_ids_fills_them_down(file):
    path = file("case,activity,time / 1,a,1 / ,b,2 / 2,a,3 / ,c,4")
    (log,) = suggested(read_log, path)
    assert list(log) == [("a", "b"), ("a", "c")]
    (sequences,) = suggested(read_sequences, file("id,item,time / 1,a,1 / ,b,2 / 2,a,3 / ,c,4"))
    assert list(sequences) == [({"a"}, {"b"}), ({"a"}, {"c"})]
    with pytest.raises(InputError, match="line 2: 'case' is blank"):
        read_log(file("case,activity,time / ,a,1 / 1,b,2 / ,c,3"), fill_down=True)


@pytest.mark.parametrize("word", ["NA", "N/A", "NULL", "nan"])
def test_a_word_for_a_gap_in_a_table_is_no_value(file, word):
    path = file(f"class,sex / a,m / {word},f / b,f / a,{word} / a,m")
    with pytest.raises(InputError, match="looks like a table"):
        read_transactions(path)
    gaps, written = suggested(read_transactions, path, layout="table")
    assert (gaps[1], written[1]) == ({"sex=f"}, {f"class={word}", "sex=f"})


def test_an_accent_is_one_letter_however_it_was_saved(file):
    db = read_transactions(file("caf\u00e9,tea / cafe\u0301,jam,tea / tea"))
    assert db.count({"caf\u00e9"}) == 2


@pytest.mark.parametrize(
    "text, options, expected",
    [
        ("id,item / 1,tea / 1,NONE / 2,NONE", {"basket": "id", "item": "item"}, [{"tea"}, set()]),
        ("sex,deck / f,NONE / NONE,C", {"layout": "table"}, [{"sex=f"}, {"deck=C"}]),
        ("tea,jam / 1,NONE / 0,1", {"layout": "one-hot"}, [{"tea"}, {"jam"}]),
    ],
)
def test_missing_marks_a_gap_in_every_layout(file, text, options, expected):
    for source in file(text), pd.read_csv(file(text)):
        assert listed(read_transactions(source, missing="NONE", **options)) == expected


def test_a_databases_null_is_asked_about(file):
    options = {"basket": "id", "item": "item"}
    gap, word = suggested(read_transactions, file("id,item / 1,tea / 2,NULL"), "SQL", **options)
    assert (listed(gap), listed(word)) == ([{"tea"}, set()], [{"tea"}, {"NULL"}])
    two_words = file("id,item / 1,tea / 2,NULL / 3,\\N")  # each answer would undo the other
    assert suggested(read_transactions, two_words, "SQL", **options)


@pytest.mark.parametrize(
    "scope, one, other",
    [
        ("Store", "North", "South"),
        ("Date", "2024-01-13", "2024-01-14"),
        ("Timestamp", "2024-01-13 09:00", "2024-01-14 09:05"),
    ],
)
def test_receipt_numbers_that_start_afresh(file, scope, one, other):
    lines = f"{one},1,tea / {one},1,jam / {one},2,egg / {other},1,ham"
    afresh, merged = suggested(read_transactions, file(f"{scope},Receipt,Item / {lines}"))
    assert listed(afresh) == [{"tea", "jam"}, {"egg"}, {"ham"}]
    assert listed(merged) == [{"tea", "jam", "ham"}, {"egg"}]


def test_a_time_for_each_line_does_not_part_a_receipt(file):
    lines = "Timestamp,Receipt,Item / 2024-01-13 09:00,1,tea / 2024-01-13 09:01,1,jam"
    options = {"basket": "Receipt", "item": "Item"}
    assert len(read_transactions(file(lines), **options)) == 1
    reused = file(f"{lines} / 2024-01-14 09:00,1,ham")
    assert [len(db) for db in suggested(read_transactions, reused, "used again", **options)] == [1]


def test_a_members_basket_is_first_offered_by_the_day(file):
    days = "7,21-07-2015,tea / 8,21-07-2015,tea / 7,22-07-2015,egg / 7,21-07-2015,jam"
    daily, ever = suggested(read_transactions, file(f"Member_number,Date,itemDescription / {days}"))
    assert listed(daily) == [{"tea", "jam"}, {"tea"}, {"egg"}] and len(ever) == 2


def test_a_receipt_is_not_offered_as_a_sequence(file):
    with pytest.raises(tm.InputError, match=r"'Item'\.$"):
        read_sequences(file("Date,Transaction,Item / 2024-01-13,1,tea / 2024-01-13,1,jam"))


def test_suggested_bins_keep_those_given(file):
    path = file("age,fare / 1.5,7.25 / 30,71.5")
    (db,) = suggested(read_transactions, path, layout="table", bins={"age": [0, 18, 99]})
    assert db.support({"age=[0, 18)"}) == 0.5


@pytest.mark.parametrize(
    "text",
    [
        " id | item / ----+------ /   1 | tea /   1 | jam /   2 | tea / (3 rows)",  # psql
        '"id" "item" / "1" 1 "tea" / "2" 1 "jam" / "3" 2 "tea"',  # R's write.table
        '"id" "item" / 1 "tea" / 1 "jam" / 2 "tea"',
    ],
)
def test_receipt_lines_as_programs_print_them(file, text):
    assert listed(read_transactions(file(text), basket="id", item="item")) == [
        {"tea", "jam"},
        {"tea"},
    ]


def test_a_pivot_tables_totals_are_no_item(file):
    text = "Row Labels,tea,jam,Grand Total / 17,1,1,2 / 18,1,,1 / Grand Total,2,1,3"
    db = read_transactions(file(text))
    assert listed(db) == [{"tea", "jam"}, {"tea"}] and db.tids == ("17", "18")


def test_oranges_types_and_roles_in_a_csv_file(file):
    db = read_transactions(
        file("name,sex,fate / string,female male,no yes / meta,,class / Al,male,no")
    )
    assert listed(db) == [{"sex=male", "fate=no"}]


def test_a_result_is_not_taken_for_a_frame():
    with pytest.raises(tm.InputError, match="not the result"):
        tm.hash_tree(tm.apriori([[1, 2]], min_count=1).result, [1])


@pytest.mark.parametrize("first", [0, 1])
def test_a_table_saved_with_its_index_by_pandas_or_r(file, first):
    rows = (f"{first + n},{'fm'[n % 2]},{'CSQ'[n % 3]}" for n in range(12))
    (db,) = suggested(read_transactions, file(" / ".join([",sex,port", *rows])))
    assert len(db) == 12 and set(db[0]) == {"sex=f", "port=C"}


def test_tabs_between_cells_that_are_all_quoted(file):
    assert listed(read_transactions(file('"tea"\t"jam" / "tea"'))) == sets("tea jam", "tea")


def test_decimal_commas_are_binned_unless_they_may_part_thousands(file):
    options = {"layout": "table", "bins": {"fare": [0, 2, 9]}}
    db = read_transactions(file("sex;fare / f;7,25 / m;1,250"), **options)
    assert listed(db) == [{"sex=f", "fare=[2, 9]"}, {"sex=m", "fare=[0, 2)"}]
    with pytest.raises(InputError, match="'7,250' is not a number"):
        read_transactions(file("sex;fare / f;7,250 / m;1,250"), **options)


@pytest.mark.parametrize("name", ["Lifecycle Transition", "lifecycle_id", "status"])
def test_other_names_for_the_lifecycle(file, name):
    header = f"case,activity,time,{name}"
    assert read_log(file(f"{header} / 1,cut,1,START / 1,cut,2,COMPLETE"))[0] == ("cut",)
    assert read_log(file(f"{header} / 1,cut,1,open / 1,fold,2,complete"))[0] == ("cut", "fold")


@pytest.mark.parametrize("name", ["quoted.csv", "quoted.tab"])
def test_oranges_header_may_be_in_quotation_marks(file, name):
    text = '"sex","fate" / "discrete","discrete" / "","class" / "m","lost" / "f","saved"'
    db = read_transactions(file(text.replace(",", "\t") if "tab" in name else text, name))
    assert [set(map(str, row)) for row in db] == sets("sex=m fate=lost", "sex=f fate=saved")


def test_a_status_with_words_of_its_own_is_no_lifecycle(file):
    text = "case,activity,time,status / 1,order,1,start / 1,pack,2,pending / 1,ship,3,complete"
    assert list(read_log(file(text))) == list(read_log(file(text), lifecycle="all"))
    assert len(read_log(file(text.replace("pending", "suspend"))).activities) == 1


@pytest.mark.parametrize("name", ["a.tab", "a.csv"])
@pytest.mark.parametrize("mark", ["\t", ",", ";"])
@pytest.mark.parametrize("title", ["", "Passengers /  / ", "# From: a list / # Year: 1912 / "])
@pytest.mark.parametrize("kinds", ["d,d / ,class", "discrete,discrete / ,"])
def test_oranges_header_under_a_title_and_with_any_separator(file, name, mark, title, kinds):
    text = title + f"sex,fate / {kinds} / m,lost / f,saved / f,lost".replace(",", mark)
    meant = sets("sex=m fate=lost", "sex=f fate=saved", "sex=f fate=lost")
    assert listed(read_transactions(file(text, name))) == meant


@pytest.mark.parametrize("options", [{}, {"layout": "table"}])
def test_oranges_header_is_never_read_as_records(file, options):
    text = "sex,fate,note / discrete,discrete,seen / ,class,seen / m,lost,seen / f,saved,seen"
    with pytest.raises(InputError, match="line 1: Orange's types and roles"):
        read_transactions(file(text), **options)


def test_a_tables_values_in_two_spellings_are_pointed_out(file):
    path = file("sex,fate / male,lost / Male,saved")
    for read in (
        lambda: read_transactions(path, layout="table"),
        lambda: tm.Transactions.from_table(path),
    ):
        with pytest.warns(UserWarning, match="'sex=Male' / 'sex=male'") as warned:
            assert len(read().items) == 4
        assert len(warned) == 1


@pytest.mark.parametrize(
    "order", [[0, 1, 2, 3, 4], [3, 2, 1, 0, 4], [4, 1, 2, 3, 0], [0, 4, 1, 2, 3]]
)
def test_numbered_item_columns_among_others(file, order):
    rows = [
        "TID,Item 1,Item 2,Item 3,Paid",
        "7,tea,jam,,cash",
        "8,jam,,,card",
        "9,egg,tea,ham,cash",
    ]
    path = file(" / ".join(",".join(row.split(",")[at] for at in order) for row in rows))
    for source in (path, pd.read_csv(path)):
        db = suggested(read_transactions, source)[0]
        assert list(db) == sets("tea jam", "jam", "egg tea ham")
        assert list(map(str, db.tids)) == ["7", "8", "9"]


def test_a_surveys_numbered_questions_stay_a_table():
    answers = {"Item 1": list("aab"), "Item 2": list("abb"), "Item 3": list("bab")}
    db = read_transactions(pd.DataFrame(answers | {"sex": list("fmf")}))
    assert listed(db)[0] == {"Item 1=a", "Item 2=a", "Item 3=b", "sex=f"}
