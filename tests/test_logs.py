"""Event logs from files and DataFrames."""

import gzip
import io

import pandas as pd
import pytest

import tracemine as tm

CLEAN = """Case ID,Activity,Timestamp
NA,"pay, now",2024-01-13 10:00
007,order,2024-01-13 09:00
NA,order,2024-01-02 09:00
007,None,2024-01-13 09:00
"""
CASES = {"NA": ("order", "pay, now"), "007": ("order", "None")}


def xes(*traces, head=""):
    def event(name, day):
        time = f'<date key="time:timestamp" value="2024-01-{day}T09:00:00+01:00"/>' if day else ""
        nested = '<list key="x"><string key="concept:name" value="no"/></list>'
        return f'<event><string key="concept:name" value="{name}"/>{nested}{time}</event>'

    def trace(case, events):
        inside = "".join(event(*one) for one in events)
        return f'<trace><string key="concept:name" value="{case}"/>{inside}</trace>'

    body = "".join(trace(*one) for one in traces)
    return f'{head}<log xmlns="http://www.xes-standard.org/">{body}</log>'


def read(folder, text, name="log.csv", **options):
    content = text.encode()
    (folder / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    return cases(tm.read_log(folder / name, **options))


def cases(log):
    return dict(zip(log.ids, log, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        "Orders, exported today\n\n" + CLEAN.replace("Case ID", "case_id"),
        CLEAN.replace(",", " ; ").replace("pay ; ", "pay,"),
        CLEAN.replace("2024-01-13", "13/01/2024").replace("2024-01-02", "02/01/2024"),
        CLEAN.replace(
            "Case ID,Activity,Timestamp", "case:concept:name,concept:name,time:timestamp"
        ),
    ],
)
def test_tables_as_saved(tmp_path, text):
    assert read(tmp_path, text) == read(tmp_path, text, "log.csv.gz") == CASES


def test_frames(tmp_path):
    frame = pd.read_csv(io.StringIO(CLEAN), dtype=str, keep_default_na=False)
    dated = frame.assign(Timestamp=pd.to_datetime(frame["Timestamp"]).dt.tz_localize("Asia/Tokyo"))
    frame.to_excel(tmp_path / "log.xlsx", index=False)
    for source in [
        frame,
        dated,
        dated.set_index("Case ID"),
        frame.astype("category"),
        tmp_path / "log.xlsx",
    ]:
        assert cases(tm.read_log(source)) == CASES
    assert cases(tm.Log(frame.set_axis([0, 1, 2], axis=1), case=0, activity=1, time=2)) == CASES
    assert cases(tm.Log(tm.Log(frame).to_frame())) == CASES
    assert tm.Log(frame, time=False)[0] == ("pay, now", "order")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("Case ID", "Order"), "case="),
        (CLEAN.replace("Timestamp", "When"), "time=False"),
        (CLEAN.replace("2024-01-13", "03/01/2024").replace("2024-01-02", "02/01/2024"), "dayfirst"),
        (CLEAN.replace("007,None", "007,"), "line 5"),
        (CLEAN.replace("2024-01-02 09:00", ""), "line 4"),
    ],
)
def test_ambiguous_tables(tmp_path, text, message):
    with pytest.raises(tm.InputError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize("name", ["log.xes", "Log.XES.gz"])
def test_xes(tmp_path, name):
    text = xes(("NA", [("pay, now", 13), ("order", 10)]), ("007", [("order", 13), ("None", 13)]))
    assert read(tmp_path, text, name) == CASES
    assert read(tmp_path, text, name, time=False)["NA"] == ("pay, now", "order")
    untimed = xes((1, [("b", 0), ("a &amp; c", 0)]), (2, []))
    assert read(tmp_path, untimed, name) == {"1": ("b", "a & c"), "2": ()}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (xes((1, [("&e;", 10)]), head='<!DOCTYPE log [<!ENTITY e "x">]>'), "DOCTYPE"),
        (xes((1, [("a", 10), ("b", 0)])), "time=False"),
        (xes((1, [("", 10)])), "activity="),
        (xes((1, [("a", 10)]))[:-9], "as XES"),
        ("<html/>", "not XES"),
        ("", "as XES"),
    ],
)
def test_bad_xes(tmp_path, text, message):
    with pytest.raises(tm.InputError, match=message):
        read(tmp_path, text, "log.xes")


@pytest.mark.parametrize(
    ("source", "advice"),
    [(["order", "pay"], "strings, not cases"), ([{"a"}], "in order"), ("log.csv", "read_log")],
)
def test_what_is_no_log(source, advice):
    with pytest.raises(tm.InputError, match=advice):
        tm.alpha(source)


def test_activities_that_differ_in_case_stay_apart(tmp_path):
    with pytest.warns(UserWarning, match="'ORDER' / 'order'"):
        assert read(tmp_path, CLEAN.replace("None", "ORDER"))["007"] == ("order", "ORDER")


def test_plain_cases():
    log = tm.Log(iter(case) for case in [["a", None, 1], [], ["a", float("nan"), 1]])
    assert list(log) == [("a", 1), (), ("a", 1)] and log.variants[0].cases == (0, 2)


def test_text_reads_back():
    for log in [tm.examples.orders_log, tm.Log([["a b"], [], ["c, d", "e"]])]:
        assert tm.Log.from_text(log.to_text()).to_frame().equals(log.to_frame())


def test_xes_has_a_size_limit_once_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr("tracemine.readers.xes.MAX_XES_BYTES", 5000)
    with pytest.raises(tm.InputError, match="more than 5,000 bytes"):
        read(tmp_path, xes((1, [("a", 10)] * 100)), "log.xes.gz")


@pytest.mark.parametrize("time", [None, ["Date", "Time"]])
def test_a_date_and_a_time_of_day_are_read_as_one(tmp_path, time):
    text = "Case,Task,Date,Time\n1,ship,2024-01-02,08:00\n1,order,2024-01-01,17:00\n"
    assert read(tmp_path, text, "log.csv", time=time) == {"1": ("order", "ship")}
