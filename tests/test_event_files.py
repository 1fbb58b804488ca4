"""Reading events and sequences as people save them."""

import gzip

import pandas as pd
import pytest

import tracemine as tm

CLEAN = """user,time,event
007,2024-03-13 10:00:02,NA
007,2024-03-13 10:00:00,a
8,2024-03-13 10:00:00,"b, c"
007,2024-03-13 10:00:02,007
"""
FILES = {
    "clean.csv": CLEAN,
    "windows.csv": "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
    "title.csv": "Export of March\n\n" + CLEAN.replace("user,time,event", " User , TIME , Event "),
    "semicolons.csv": CLEAN.replace(",", ";")
    .replace("b; c", "b, c")
    .replace("2024-03-13", "13.03.2024"),
    "tabs.tsv": CLEAN.replace(",", "\t").replace("b\t c", "b, c"),
    "two-columns.csv": CLEAN.replace("time", "date,time").replace("-13 ", "-13,"),
}


def write(tmp_path, name, text):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return tmp_path / name


def check(source):
    events, db = tm.read_events(source), tm.read_sequences(source)
    assert [(kind, tick - events.start) for kind, tick in events] == [
        ("a", 0),
        ("b, c", 0),
        ("NA", 2),
        ("007", 2),
    ]
    assert "2024-03-13T10:00:00" in events.summary
    assert dict(zip(db.ids, db, strict=True)) == {"007": ({"a"}, {"NA", "007"}), "8": ({"b, c"},)}


@pytest.mark.parametrize("name", FILES)
def test_text_files(tmp_path, name):
    check(write(tmp_path, name, FILES[name]))


def test_gzip_workbooks_and_frames(tmp_path):
    check(write(tmp_path, "log.csv.gz", gzip.compress(CLEAN.encode())))
    frame = pd.read_csv(tmp_path / "log.csv.gz", dtype=str, keep_default_na=False)
    frame["time"] = pd.to_datetime(frame["time"])
    frame.to_excel(tmp_path / "log.xlsx", index=False)
    check(frame)
    check(tmp_path / "log.xlsx")


def test_spmf(tmp_path):
    names = "@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n@ITEM=-1=|\n# a comment\n"
    events = tm.read_events(write(tmp_path, "events.txt", names + "2|7\n\n1 3|2\n"))
    assert list(events) == [("tea", 2), ("3", 2), ("2", 7)]
    db = tm.read_sequences(write(tmp_path, "db.txt", names + "1 3 -1 2 -1 -2\n-2\n2 -1 2 -1 -2\n"))
    assert list(db) == [({"tea", "3"}, {"2"}), (), ({"2"}, {"2"})]


@pytest.mark.parametrize(
    ("read", "text", "advice"),
    [
        (tm.read_events, "1|2\n3\n", "line 2: expected events and their time"),
        (tm.read_events, "event,time\na,1/2/2024\n", "(?s)line 2.*dayfirst"),
        (tm.read_events, "event,time\na,1\nb,\n", "line 3.*missing"),
        (tm.read_events, "what,time\na,1\n", "Set event="),
        (tm.read_events, b"event,time\ncaf\xe9,1\n", "line 2.*encoding="),
        (tm.read_sequences, "1 -1 -2\n1 2\n", "line 2: expected items"),
        (tm.read_sequences, "id,time,item\n,1,a\n", "line 2.*blank"),
    ],
)
def test_errors_name_the_line_and_the_remedy(tmp_path, read, text, advice):
    with pytest.raises(tm.InputError, match=advice):
        read(write(tmp_path, "data.csv", text))


@pytest.mark.parametrize("read", [tm.read_events, tm.read_sequences])
def test_names_that_differ_in_case_stay_apart(tmp_path, read):
    with pytest.warns(UserWarning, match="'Tea'.*'tea'"):
        data = read(write(tmp_path, "log.csv", "id,time,event\n1,1,tea\n1,2,Tea\n"))
    assert " 2 " in data.summary


def test_a_server_log_reads_the_same_in_both_formats(real_data):
    table = tm.read_events(
        real_data / "OpenSSH_2k.log_structured.csv", event="EventId", time="Time"
    )
    lines = tm.read_events(real_data / "OpenSSH_2k.spmf")
    assert {(kind[1:], tick - table.start + 1) for kind, tick in table} == set(lines)


@pytest.mark.parametrize(
    ("read", "column"), [(tm.read_events, "event"), (tm.read_sequences, "item")]
)
def test_a_wholly_blank_column_is_an_error(tmp_path, read, column):
    path = tmp_path / "log.csv"
    path.write_text(f"id,{column},time\n1,,1\n1,,2\n")
    with pytest.raises(tm.InputError, match=f"Every '{column}' is blank"):
        read(path)
    path.write_text(f"id,{column},time\n1,,1\n1,a,2\n")
    assert read(path).items == ("a",)
