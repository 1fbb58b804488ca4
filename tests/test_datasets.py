"""Fetching public files, from a server on loopback, and making up baskets."""

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pooch
import pytest

import tracemine as tm
from tracemine import InputError, datasets

PUBLIC = dict(datasets.FILES)
CONTENT = b"tea,jam\ntea\n"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """What a local server will answer, in turn, in place of the public host."""
    answers = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            wanted = self.path == "/" + datasets.FILES["groceries.csv"].address
            self.send_response(200 if wanted and answers else 404)
            self.end_headers()
            self.wfile.write(answers.pop(0) if wanted and answers else b"")

    entry = datasets.FILES["groceries.csv"]._replace(sha256=hashlib.sha256(CONTENT).hexdigest())
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(datasets, "HOST", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setitem(datasets.FILES, "groceries.csv", entry)
        monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / "cache")
        monkeypatch.delenv("TRACEMINE_DATA", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield answers
        server.shutdown()


def test_a_file_is_downloaded_once_with_its_credit(served, monkeypatch):
    said = []
    monkeypatch.setattr(pooch.get_logger(), "info", lambda text, *args: said.append(text % args))
    served.append(CONTENT)
    assert list(datasets.groceries()) == list(datasets.groceries()) == [{"tea", "jam"}, {"tea"}]
    assert sum("Hahsler" in line for line in said) == 1


def test_a_wrong_download_is_not_kept_and_a_damaged_cache_is_mended(served, tmp_path):
    served += [b"<html>Sign in</html>", CONTENT, CONTENT]
    with pytest.raises(InputError, match="checksum differs"):
        datasets.groceries()
    assert not any((tmp_path / "cache").iterdir())
    datasets.fetch("groceries.csv").write_bytes(b"tea")
    assert datasets.fetch("groceries.csv").read_bytes() == CONTENT


def test_being_offline_says_what_to_do(served, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # ours, and not listening
        monkeypatch.setattr(datasets, "HOST", f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        with pytest.raises(InputError, match=r"offline\? Save http.*TRACEMINE_DATA"):
            datasets.groceries()


def test_the_data_folder_comes_first_and_is_never_written(served, tmp_path, monkeypatch):
    monkeypatch.setenv("TRACEMINE_DATA", str(tmp_path))
    served.append(CONTENT)
    assert datasets.fetch("groceries.csv").parent == tmp_path / "cache"
    (tmp_path / "groceries.csv").write_bytes(CONTENT)
    assert datasets.fetch("groceries.csv") == tmp_path / "groceries.csv"
    (tmp_path / "groceries.csv").write_bytes(b"mine")
    with pytest.raises(InputError, match="not the public"):
        datasets.fetch("groceries.csv")
    assert (tmp_path / "groceries.csv").read_bytes() == b"mine"


def test_an_unknown_name_lists_the_files():
    with pytest.raises(InputError, match=r"'titanic\.csv'"):
        datasets.credit("iris")


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("groceries", 9835),
        ("titanic", 891),
        ("chemical", 340),
        ("receipt_log", 1434),
        ("openssh", 2000),
    ],
)
def test_the_public_files(real_data, served, monkeypatch, name, size):
    monkeypatch.setenv("TRACEMINE_DATA", str(real_data))
    monkeypatch.setattr(datasets, "FILES", PUBLIC)
    assert len(getattr(datasets, name)()) == size


def test_made_up_baskets_are_the_same_everywhere():
    db = datasets.synthetic_baskets(2000, planted={frozenset(["p9", "tea"]): 0.1}, seed=3)
    assert hashlib.sha256(db.to_text().encode()).hexdigest()[:16] == "f14a7de7b0974493"
    assert list(datasets.synthetic_baskets(50, seed=1)) != list(datasets.synthetic_baskets(50))


@pytest.mark.parametrize("count", [0, 1, 100, 50_000])
def test_planted_itemsets_are_found_at_any_size(count):
    db = datasets.synthetic_baskets(count, planted={("a", "b", "c"): 1, ("p50", "p60"): 0.07})
    assert len(db) == db.count({"a", "b", "c"}) == count
    assert round(0.07 * count) <= db.count({"p50", "p60"}) <= 0.075 * count


def test_what_is_not_planted_is_independent():
    db = datasets.synthetic_baskets(50_000, size=8)
    lift = db.support({"p1", "p2"}) / db.support("p1") / db.support("p2")
    assert lift == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    "options",
    [{"planted": {"tea": 0.1}}, {"planted": {("a",): 5}}, {"items": []}, {"size": 0}, {"seed": -1},
     {"items": "tea"}, {"items": ["tea", None]}],
)  # fmt: skip
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        datasets.synthetic_baskets(10, **options)


def test_messy_receipts_clean_up_to_the_planted_habits(tmp_path):
    path = datasets.messy_receipts(tmp_path / "till.csv", 1000)
    with pytest.warns(UserWarning, match="'COFFEE' / 'coffee'"):
        raw = tm.read_transactions(path, basket="Receipt", item="Item", quantity=False)
    sales = {tid: basket for tid, basket in zip(raw.tids, raw, strict=True) if tid[0] != "R"}
    db = tm.clean(sales, drop=["NONE", "service charge"]).result
    assert (len(raw) > 1000, len(db), len(db.items)) == (True, 1000, 24)
    assert db.support({"tea", "scone", "jam"}) >= 0.05
