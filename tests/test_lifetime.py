"""Running a cell again frees what it showed, and nothing that is still on show."""

import pytest
from jupyter_client.manager import start_new_kernel

SETUP = """
import weakref, ipywidgets, tracemine as tm
from ipywidgets.widgets.widget import _instances as widgets
made = weakref.WeakValueDictionary()
def data():
    db = made[len(In)] = tm.Transactions([["a", "b"], ["a"], ["a", "b"]])
    return db
def mined():
    return tm.apriori(data(), min_count=2)
"""


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel(extra_arguments=["--HistoryManager.hist_file=:memory:"])
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel):
    def run(code, cell=None):
        """Run code as JupyterLab runs a cell."""
        request = kernel.session.msg(
            "execute_request", {"code": code, "silent": False}, metadata={"cellId": cell}
        )
        kernel.shell_channel.send(request)
        while (reply := kernel.get_shell_msg(timeout=120))["msg_type"] != "execute_reply":
            pass
        assert reply["content"]["status"] == "ok", reply["content"]["traceback"]

    run(SETUP)
    return run


@pytest.mark.parametrize(
    "code",
    [
        "mined()",
        "tm.fp_growth(data(), min_count=2)",  # its pictures are cached
        "trace = mined()\ntrace",
        "display(mined(), mined())",
        "mined().why('a')",
        "tm.quiz(mined())",
        "tm.explore(tm.apriori, data())",
        "tm.explore_rules(tm.association_rules(mined(), min_confidence=0.5))",
    ],
)
def test_only_the_last_run_of_a_cell_is_kept(run, code):
    run(code, "a")
    run("first = len(widgets)")
    for _ in range(3):
        run(code, "a")
    run("assert (len(made), len(widgets)) == (1, first), (len(made), len(widgets), first)")
    run("trace = None", "a")
    run("assert not made")


def test_what_another_cell_shows_stays_live(run):
    run("quiz = tm.quiz(mined())\nquiz", "b")
    run("quiz", "c")
    run("kept = len(In) - 2")
    run("1", "b")
    run("assert quiz.model_id in widgets and Out[kept] is quiz")


@pytest.mark.parametrize("code", ["tm.quiz(mined())", "tm.explore(tm.apriori, data())"])
def test_a_freed_widget_that_has_a_name_can_be_shown_again(run, code):
    run(f"named = {code}\nnamed", "d")
    run("1", "d")
    run("assert named.comm is None")
    run("named", "d")
    run("assert named.model_id in widgets and named.layout.model_id in widgets")


def test_the_last_value_is_there_for_the_next_run(run):
    run("mined()", "e")
    run("assert _.result", "e")
