"""The one table-reading path: files as people save them, and times as they write them."""

import gzip
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from suggestions import suggested

from tracemine import InputError, read_log
from tracemine.readers import files
from tracemine.readers.tables import read_table
from tracemine.readers.times import Times, parse_times

CLEAN = 'Case,Item,Price\n007,"tea, green",1.5\nNA,None,2\n'
CONTENT = {"case": ["007", "NA"], "item": ["tea, green", "None"]}
SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": "Case;Item;Price\n007;tea, green;1,5\nNA;None;2,0\n",
    "tabs": "Case\tItem\tPrice\n007\ttea, green\t1.5\nNA\tNone\t2\n",
    "Excel's sep line": "sep=;\nCase;Item;Price\n007;tea, green;1,5\nNA;None;2\n",
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "a wide blank row": CLEAN.replace("\n", "\n,,,,,,,,\n", 1),
    "spaces": ' Case , Item , Price\n 007 , "tea, green" , 1.5\nNA ,  None,2 \n',
    "units": CLEAN.replace("\n", "\n-,[text]\n", 1),
    "title": "Sales, spring,\nBy the till,,\n\n" + CLEAN,
    "capitals": CLEAN.replace("Case,Item", "CASE,item"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "header twice": CLEAN.replace("NA,", "Case,Item,Price\nNA,"),
    "two files joined": "\ufeff" + CLEAN.replace("NA,", "\ufeffCase,Item,Price\nNA,"),
    "header twice, from column B": ","
    + CLEAN.replace("NA,", "Case,Item,Price\nNA,").replace("\n", "\n,"),
    "totals": CLEAN + "Total,,3.5\n",
    "end-of-file mark": CLEAN + "\x1a",
    "stray zero byte": CLEAN.replace("NA", "\0NA"),
    "Markdown fence": f"```csv\n{CLEAN}```\n",
}


def texts(table, name):
    return table.load().column(table.pick("column", name)).map(str, object).tolist()


def content(table):
    return {name: texts(table, name) for name in CONTENT}


@pytest.fixture
def file(tmp_path):
    def write(content, name="data.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def workbook(path, **sheets):
    book = openpyxl.Workbook()  # its first sheet stays empty
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("expect", [(), ["item", None]])
@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_reads_as_the_clean_file(file, way, expect):
    assert content(read_table(file(SAVED[way]), expect=expect)) == CONTENT


def test_gzip_xlsx_and_dataframes_read_as_the_clean_file(file, tmp_path):
    rows = [
        ["Sales"],
        [],
        ["Case", "Item", "Price"],
        ["007", "tea, green ", 1.5],
        ["NA", "None", 2],
    ]
    frame = pd.DataFrame(rows[3:], columns=rows[2])
    packed = file(gzip.compress(CLEAN.encode()), "data.csv.GZ")
    for source in packed, workbook(tmp_path / "a.xlsx", Data=rows), frame, frame.set_index("Case"):
        assert content(read_table(source)) == CONTENT


def test_a_workbook_keeps_numbers_and_dates_and_asks_which_sheet(tmp_path):
    data = [["id", "at"], [12.0, datetime(2024, 2, 1, 9, 30)]]
    path = workbook(tmp_path / "a.xlsx", Notes=[["Read me"]], Data=data)
    with pytest.raises(InputError, match=r"'Notes' and 'Data'.*sheet="):
        read_table(path)
    log = read_log(path, sheet="data", case="id", activity="id", time="at")
    assert (list(log), log.times.tolist()) == ([("12",)], [data[1][1]])


def test_a_dataframes_gaps_are_blank_and_its_whole_numbers_whole():
    table = read_table(pd.DataFrame({"id": [17850, None], "name": [pd.NA, "a"]}, index=[5, 9]))
    assert texts(table, "id") == ["17850", ""]
    assert table.encode("id", "item")[0] == (17850,)
    with pytest.raises(InputError, match="the DataFrame, row 5: 'name' is blank"):
        table.column("name", required=True)


def test_a_column_of_lists_matters_only_if_it_is_asked_for():
    frame = pd.DataFrame({"id": [1], "tags": [["a"]]})
    assert read_table(frame).load("id").column("id").map(str, object).tolist() == ["1"]
    with pytest.raises(InputError, match="explode"):
        read_table(frame).load("tags").column("tags")


def test_errors_count_the_lines_of_the_file(file):
    table = read_table(file('Title\n\nid,note\n1,"two\nlines"\n\n2,\n')).load()
    assert [table.where(row) for row in range(2)] == ["data.csv, line 4", "data.csv, line 7"]


def test_errors_count_the_rows_of_a_sheet(tmp_path):
    rows = [["A title\nin two lines"], ["id", "note"], [1, "two\nlines"], [], [2, "x"]]
    for skip in 0, 1:
        table = read_table(workbook(tmp_path / "a.xlsx", Data=rows), skip=skip).load()
        assert [table.where(row) for row in range(2)] == ["a.xlsx, row 3", "a.xlsx, row 5"]
        assert texts(table, "note") == ["two\nlines", "x"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\ncafé,3\n".encode("cp1252"), r"line 3: .*not UTF-8.*encoding='cp1252'"),
        ("a,b\n1,2\n".encode("utf-16"), r"line 1: .*encoding='utf-16'"),
        ("a,b\n1,2\n".encode("utf-16-le"), r"line 1: .*encoding='utf-16'"),
        ('a,b\n1,"open\n2,3\n', "line 2: a quotation mark"),
        ("a,b\n1,2\n3,4\n5,tea, green\n", "line 4: 3 cells under 2 column names"),
        ("a,b\n1,2\n3,4,,,,,,x\n5,6\n", "line 3: 8 cells under 2 column names"),
        ("a,b\n1\n3,4,5\n", "line 3: 3 cells under 2 column names"),
        ('a,b\n1,"x\ny",5\n', "line 2: 3 cells under 2 column names"),
        pytest.param("a,b\n" + "1,2\n" * 1100 + "3,,,,,x\n", "line 1102: 6 cells", id="late"),
        ("\n\n", "is empty"),
    ],
)
def test_a_broken_file_names_the_line_and_the_remedy(file, text, message):
    with pytest.raises(InputError, match=message):
        read_table(file(text)).load()


@pytest.mark.parametrize("extra", [",", ",,,,,,", ", , ", ',"",""', "\n,,,,,,"])
def test_blank_cells_past_the_last_column_do_no_harm_however_late(file, extra):
    table = read_table(file("a,b\n" + "1,2\n" * 1100 + f"3,4{extra}\n5,6\n"))
    assert texts(table, "b") == ["2"] * 1100 + ["4", "6"]


def test_the_widest_row_may_be_the_last_and_hold_a_line_break(file):
    table = read_table(file("a,b,c\n" + '1,12" pie,2\n' * 1100 + '3,4,"x\ny",,,'))
    assert texts(table, "c")[-2:] == ["2", "x\ny"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_remedy_for_an_encoding_works(file, encoding):
    path = file("a,b\n1,café\n".encode(encoding))
    assert texts(read_table(path, encoding=encoding), "b") == ["café"]


def test_what_is_no_table_is_refused(file, tmp_path):
    for source in tmp_path / "absent.csv", tmp_path, file("a", "a.xlsx"), file("a", "a.gz"), [1]:
        with pytest.raises(InputError):
            read_table(source)


def test_the_size_limit_applies_once_unpacked(file, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 20_000)
    book = workbook(tmp_path / "a.xlsx", Data=[["a", "b"]] * 500)
    for path in file(gzip.compress(b"a,b\n" * 9000), "a.csv.gz"), book:
        assert path.stat().st_size < 20_000
        with pytest.raises(InputError, match="more than 20,000 bytes"):
            read_table(path)


def test_columns_are_found_by_name(file):
    table = read_table(file("Case_ID,time,Time\n1,2,3\n"))
    assert (table.pick("case", usual=["case id"]), table.pick("time", "Time")) == (
        "Case_ID",
        "Time",
    )
    with pytest.raises(InputError, match="several columns called 'TIME'"):
        table.pick("time", "TIME")
    with pytest.raises(InputError, match=r"no column 'task'.*activity=.*'Case_ID'"):
        table.pick("activity", "task")


def test_lines_keep_their_numbers(file):
    assert files.read_text(file("\ufeffa b \r\n\rc\x0bd\r")) == "a b \n\nc\x0bd\n"


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-01-31T15:04:00",
        "2024/01/31 15:04:00.000",
        "2024-01-31 17:04+02:00",
        "2024-01-31T15:04:00Z",
        "20240131T150400",
        "20240131T160400+0100",
        "20240131 15:04",
        "2024-01-31 17:04:00+02",
        "2024-01-31 15:04:00,000",
        "31/01/2024 15:04",
        "31.1.2024, 15:04:00",
        "1/31/24 3:04 PM",
        "31-Jan-2024 15:04",
        "31-Jan-24 15:04",
        "2024-01-31 16:04 GMT+1",
        "Wed Jan 31 2024 16:04:00 GMT+0100",
        "1/31/2024 3:04 p.m.",
        "January 31, 2024 3:04 pm",
        "Wed, 31 Jan 2024 15:04:00 GMT",
        "31/Jan/2024:16:04:00 +0100",
        pd.Timestamp("2024-01-31 10:04", tz="America/New_York"),
        np.datetime64("2024-01-31T15:04"),
    ],
)
def test_every_spelling_of_a_date_gives_the_same_moment(spelling):
    assert parse_times([spelling]).tolist() == [datetime(2024, 1, 31, 15, 4)]


def test_a_bare_hour_is_never_taken_for_a_year():
    assert (
        parse_times(["2024-01-31T15", "1/31/24 3 PM"]).tolist() == [datetime(2024, 1, 31, 15)] * 2
    )
    assert parse_times(["2024-01-31T16+01:00"]).tolist() == [datetime(2024, 1, 31, 15)]
    with pytest.raises(InputError, match="not a full date"):
        parse_times(["31/01/2024 15"])


def test_midnight_may_be_hour_0_or_12_of_the_morning():
    times = parse_times(["1/31/24 12:04 AM", "1/31/24 0:04 AM", "1/31/24 00:04:00 am"])
    assert times.tolist() == [datetime(2024, 1, 31, 0, 4)] * 3


def test_one_column_may_mix_spellings_and_offsets():
    assert len(set(parse_times(["2024-01-31", "31 Jan 2024", "31/1/2024", "Jan 31, 2024"]))) == 1
    summer, winter = parse_times(["2011-10-30 02:30+02:00", "2011-10-30 02:10+01:00"])
    assert winter - summer == np.timedelta64(40, "m")


@pytest.mark.parametrize(
    "spelling",
    [
        "%a %d/%m/%Y %H:%M",
        "%I:%M %p %d.%m.%Y",
        "%b %d, %Y %I:%M %p",
        "%m/%d/%y %I:%M%p",
        "%d %B %Y %H:%M",
    ],
)
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_a_column_is_read_in_any_letter_case(spelling, case):
    moments = pd.date_range("2024-04-29 01:00", periods=30, freq="5h")
    assert (parse_times(map(case, moments.strftime(spelling))) == moments).all()


def test_numbers_stay_exact():
    assert parse_times(["1700000000000000001", "-2"]).tolist() == [1700000000000000001, -2]
    assert parse_times(["1.0", 2]).dtype == np.int64
    assert parse_times(["1,5", "2.25"]).tolist() == [1.5, 2.25]


def test_day_or_month_first_is_never_guessed(file):
    path = file("case,activity,time\n1,a,01/01/2024\n1,b,01/02/2024\n")
    logs = suggested(read_log, path, "line 3: '01/02/2024' may have the day or the month first")
    assert [log.times[1] for log in logs] == [datetime(2024, 2, 1), datetime(2024, 1, 2)]
    assert parse_times(["01/02/2024", "13/02/2024"])[0] == np.datetime64("2024-02-01")
    with pytest.raises(InputError, match="may start with the year"):
        parse_times(["24-01-31"])
    assert Times(["2024-01-02"], str, dayfirst=True).read()[0] == np.datetime64("2024-01-02")


@pytest.mark.parametrize(
    "wrong",
    ["", None, "now", "soon enough", "9:30", "17", "2024-02-30", "01/13/2024", "2024-01-01 09:00Z",
     "March 5", "Monday", "2024-13-01"],
)  # fmt: skip
def test_a_time_that_does_not_fit_is_named(wrong):
    with pytest.raises(InputError, match="Time 3: "):
        parse_times(["13/01/2024", "14/01/2024", wrong])
