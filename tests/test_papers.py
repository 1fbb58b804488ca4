"""Exam papers and keys, read back from their PDFs."""

import io
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader

import tracemine as tm
from tracemine.asking import Form, MapOf
from tracemine.cli import main
from tracemine.course.exam import rooms
from tracemine.course.exam.printing import Booklet
from tracemine.course.exam.tasks import picked
from tracemine.course.exam.variants import Exam
from tracemine.course.hand import HandProblem, solve
from tracemine.course.master import Master
from tracemine.course.problem import worth

pytest.importorskip("plutoprint")

MASTERS = sorted((Path(__file__).parents[1] / "solutions").glob("*.ipynb"))
APRIORI = str(next(path for path in MASTERS if path.stem == "03-apriori"))


def squeezed(text):
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))  # which parts ligatures


def pages(pdf):
    file = io.BytesIO(pdf) if isinstance(pdf, bytes) else pdf
    return [squeezed(page.extract_text()) for page in PdfReader(file).pages]


def booklet(path):
    tasks = Exam(picked([Master(path)], []), 1, "seed").variant(1).tasks
    tasks = [task for task in tasks if task.problem.kind != "code"]
    return Booklet("Exam", "001-ABC", {str(n): task for n, task in enumerate(tasks, 1)}, {})


@pytest.mark.parametrize("path", MASTERS, ids=lambda path: path.stem[:2])
def test_every_sheet_prints(path):
    some = booklet(path)
    paper, key = "".join(pages(some.pdf("letter", key=False))), pages(some.pdf("letter", key=True))
    assert not re.search(r"[a-z]_[a-z]+=|`|tm\.|True\b(?!or)|\['", paper)
    for number, task in some.tasks.items():
        problem = task.problem
        assert f"{number}." in paper
        assert problem.setting.student_id not in paper + "".join(key)
        if isinstance(problem, HandProblem) and problem.trace is not None:
            guide = f"{number}.{squeezed(worth(problem.points))}"
            label = rf"Question{number}(\D|$|\d+\.\d)"  # the next question's number may follow
            page = next(page for page in key if re.search(label, page))
            assert guide in page  # on the page of its worked solution
            assert squeezed(solve(problem)) in page
            if isinstance(problem.question.form, MapOf):
                assert len(problem.question.key) <= rooms.ACROSS * rooms.DOWN


def test_a_paper_is_the_same_whatever_the_keys_are():
    some = booklet(Path(APRIORI))
    before = pages(some.pdf("a4", key=False))
    for task in some.tasks.values():
        if isinstance(problem := task.problem, HandProblem):
            problem.question = replace(problem.question, key=None, among=(), mistakes={}, why="")
        else:
            problem.rubric = {}
    assert pages(some.pdf("a4", key=False)) == before


def test_the_command_writes_papers_and_keys_apart(tmp_path, capsys):
    title = 'Resit "<b>" \\ }'
    options = ["--variants=2", "--seed=hush-hush", "--paper=letter", f"--title={title}"]
    main(["exam", APRIORI, *options, "--questions", "2-4,10", "--jobs=1", f"--out={tmp_path}"])
    assert "Left out 03-apriori:10: code" in capsys.readouterr().out
    first, second = sorted((tmp_path / "papers").iterdir())
    assert pages(first)[0].count(squeezed(title)) == 2  # at the head and at the foot
    assert f"Variant{first.stem}" in pages(first)[0]
    assert "hush" not in "".join(pages(first)) + str(PdfReader(first).metadata)
    assert pages(first)[0].replace(first.stem, "") != pages(second)[0].replace(second.stem, "")
    assert [round(x) for x in PdfReader(first).pages[0].mediabox[2:]] == [612, 792]
    [key] = pages(tmp_path / "keys" / f"{first.stem}-key.pdf")
    assert "Acceptwhatfollowsfromtheiranswerto1." in key


def test_a_key_gives_each_mistake_its_answer_and_points(tmp_path):
    run = tm.apriori([["A", "B"]] * 3 + [["A", "C"]] * 2, min_count=2)
    question = tm.Sheet().ask(run, "frequent 2", points=3)
    [key] = pages(tm.export(question, tmp_path / "key.pdf", detail="summary"))
    assert "1.5foreachofthe2." in key
    assert "iskept.{A,B}1.5" in key


def printed(name, pick, key):
    master = Master(next(path for path in MASTERS if name in path.stem))
    [task] = Exam(picked([master], [pick]), 1, "seed").variant(1).tasks
    return "".join(pages(Booklet("Exam", "", {"1": task}, {}).pdf("a4", key=key)))


def test_one_confidence_gets_one_box():
    paper, key = (printed("episode-rules", "4", key) for key in (False, True))
    assert "answer" in paper and "Oneentry" not in paper
    assert "twosignificantdigits" in key and "extra" not in key


def test_a_key_shares_out_the_points_for_cells_as_the_grader_does():
    key = printed("multidimensional", "6", key=True)
    assert "foreachofthe" in key and "Allornothing" not in key


def test_a_key_words_a_prompt_as_its_paper_does():
    assert "amaximumgapof0" in printed("gsp", "11", key=True)


def test_a_new_form_gets_room():
    class Weights(MapOf):
        pass

    assert str(rooms.room_for(Weights(Form()))[1]).count("<tr>") == rooms.ACROSS * rooms.DOWN


def test_a_sheet_exports_as_a_paper(tmp_path):
    notebook = {"tm": tm}
    exec(
        "sheet = tm.Sheet('ada')\n"
        "q1 = sheet.ask(sheet.draw('fp_growth'), 'tree')\n"
        "q2 = sheet.choice('Is <b> text?', right={True: ''}, wrong={False: ''})",
        notebook,
    )
    [paper] = pages(tm.export(notebook["sheet"], tmp_path / "a.pdf"))
    assert "Drawthetree" in paper
    assert squeezed(solve(notebook["q1"])) not in paper
    assert "Is &lt;b&gt; text?" in tm.export(notebook["sheet"], tmp_path / "a.html").read_text(
        "utf-8"
    )


def test_what_cannot_be_printed_is_refused(tmp_path):
    run, nameless = tm.apriori(tm.examples.abcd, min_count=2), tm.Sheet()
    long = tm.apriori([["a", "b"]] * 400, min_count=2)
    for thing, options, message in [
        (nameless.ask(nameless.draw("apriori"), "join"), {}, "drawn from your id"),
        (tm.Sheet(checks="form").ask(run, "join 2"), {"detail": "summary"}, "no key"),
        (nameless.ask(long, "frequent 1"), {}, "does not fit on a page"),
        (run, {"detail": "summary", "paper": "a5"}, "a4"),
        (run, {"detail": "summary", "steps": range(2)}, "has none"),
    ]:
        with pytest.raises(tm.InputError, match=message):
            tm.export(thing, tmp_path / "a.pdf", **options)
    assert not list(tmp_path.iterdir())


def test_a_summary_is_one_page(tmp_path):
    run = tm.apriori(tm.examples.abcd, min_count=2)
    [page] = pages(tm.export(run, tmp_path / "a.pdf", detail="summary"))
    assert all(f"CandidatesC{k}" in page for k in (1, 2, 3))
    assert "Candidates C3" in tm.export(run, tmp_path / "a.html", detail="summary").read_text(
        "utf-8"
    )
