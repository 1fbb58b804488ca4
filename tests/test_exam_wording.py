"""What an exam prints of a master's Markdown and settings, and what a slip keeps to itself."""

import base64
import io
import re

import nbformat
import pytest
from PIL import Image
from pypdf import PdfReader
from submitting import ANSWER, QUESTION, hand_in, notebook_of

import tracemine as tm
from tracemine.cli import main
from tracemine.course.exam.prose import formula, prose


def png(size):
    Image.new("RGB", (size, size), "grey").save(file := io.BytesIO(), "png")
    return file.getvalue()


def exam_of(folder, text, form, pasted=True):
    notebook = notebook_of(QUESTION, ANSWER, "q.check(a)")
    cells = [nbformat.v4.new_markdown_cell(x) for x in ("# Mine", text)]
    if pasted:
        cells[1].attachments = {"a.png": {"image/png": base64.b64encode(png(20)).decode()}}
    notebook.cells[:0] = cells
    hand_in(folder / "solutions/mine.ipynb", notebook)
    (folder / "solutions/b.png").write_bytes(png(30))
    options = ["--variants", "1", "--format", form, "--out", str(folder / "out")]
    main(["exam", str(folder / "solutions"), *options])
    return folder / "out"


TEXT = r"See ![](attachment:a.png) and ![](b.png), where $\sigma \le \frac{1}{2}$."


def test_a_paper_has_the_masters_images_and_formulas(tmp_path):
    pytest.importorskip("plutoprint")
    (paper,) = exam_of(tmp_path, TEXT, "pdf").glob("papers/*.pdf")
    (page,) = PdfReader(paper).pages
    assert sorted(image.image.width for image in page.images) == [20, 30]
    assert "σ ≤" in page.extract_text() and "\\" not in page.extract_text()


def test_a_bank_has_them_too(tmp_path):
    bank = (exam_of(tmp_path, TEXT, "moodle") / "moodle.xml").read_text(encoding="utf-8")
    assert all(base64.b64encode(png(size)).decode() in bank for size in (20, 30))
    assert "σ" in bank and "sigma" not in bank


def test_a_lost_image_is_named(tmp_path):
    with pytest.raises(SystemExit, match=r"mine\.ipynb: missing attachment: a\.png"):
        exam_of(tmp_path, TEXT, "moodle", pasted=False)


@pytest.mark.parametrize("latex", [r"\frac{", r"\unknown", r"\begin{matrix}a\end{matrix}", "x^"])
def test_a_formula_that_cannot_be_set_stays_whole(latex):
    assert formula(latex) == rf"\({latex}\)"


def test_two_prices_are_no_formula(tmp_path):
    assert "$5 or $6" in prose("It costs $5 or $6.", {}, tmp_path)


def test_a_formula_stays_text():
    assert "<b>" not in formula(r"\text{<b>}") + formula(r"\unknown <b>")


@pytest.mark.parametrize(
    ("topic", "telling"), [("multilevel", r"\(\d+\)"), ("association_rules", "→")]
)
def test_no_question_in_a_slips_working_states_an_earlier_answer(topic, telling):
    for student in "abc":
        rows = tm.Sheet(student).slip(topic).data["working"].rows
        assert not [prompt for _, prompt, _ in rows if re.search(telling, prompt)]
