"""Moodle and Canvas in miniature: each reads a bank as its importer does, and scores as it does.

They follow Moodle's question/format/xml and question/type/{multianswer,multichoice,numerical}, and
Canvas's gems/plugins/qti_exporter and app/models/quizzes. They use nothing of tracemine's.
"""

import base64
import html
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from urllib.parse import unquote

import lxml.html
from lxml import etree


def seen(markup):
    """The text that a browser shows."""
    return lxml.html.fromstring(f"<div>{markup}</div>").text_content().strip()


@dataclass
class Imported:
    """`parts` has each input by its label: answers as (text or test, fraction, feedback)."""

    name: str
    kind: str  # "one", "several", "boxes", "menus" or "essay"
    points: float
    text: str
    general: str
    parts: dict = field(default_factory=dict)
    if_wrong: str = ""
    files: dict = field(default_factory=dict)

    def options(self, label=""):
        return [text for text, _, _ in self.parts[label]]

    def score(self, response):
        """The share and the feedback for a set of ticks, or for what is entered by each label."""
        if self.kind in ("one", "several"):
            assert set(response) <= set(self.options())
            chosen = [answer for answer in self.parts[""] if answer[0] in response]
            share = min(1, max(0, sum(fraction for _, fraction, _ in chosen)))
        else:
            found = (
                next((a for a in answers if matches(a[0], response.get(label, ""))), None)
                for label, answers in self.parts.items()
            )
            chosen = [answer for answer in found if answer]
            share = sum(fraction for _, fraction, _ in chosen) / len(self.parts)
        share = 1 if share > 0.999999 else 0 if share < 0.000001 else share
        told = " ".join(feedback for _, _, feedback in chosen)
        return share, told, seen(self.if_wrong) if share < 1 else ""


def matches(answer, entered):
    return answer(entered) if callable(answer) else answer == entered


def within(value, margin):
    return lambda entered: (
        bool(entered) and abs(Decimal(entered) - Decimal(value)) <= Decimal(margin)
    )


# Moodle refuses a whole file if an answer of a multichoice has any other grade.
GRADES = [p / q for q in (1, 2, 3, 4, 5, 6, 10) for p in range(q + 1)] + [1 / 7, 1 / 8, 1 / 9, 0.05]
ALTERNATIVE = r"(=|%-?[0-9]+%)?(.+?(?<!\\)(?<!&)(?<!&amp;)(?=[~#}]|$))(?:#(.*?(?<!\\)(?=[~}]|$)))?"
GAP = re.compile(rf"(?s)\{{[0-9]*:([A-Z_]+):((?:{ALTERNATIVE})(?:~{ALTERNATIVE})*)\}}")
NUMBER = r"-?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"


def moodle(folder):
    """Each category's questions."""
    categories = {}
    for node in etree.parse(folder / "moodle.xml").getroot():
        if node.get("type") == "category":
            questions = categories[node.findtext("category/text")] = []
        else:
            questions.append(_moodle_question(node))
    return categories


def _moodle_question(node):
    name, kind = node.findtext("name/text"), node.get("type")
    text, general = (node.findtext(f"{tag}/text") for tag in ("questiontext", "generalfeedback"))
    question = Imported(name, kind, float(node.findtext("defaultgrade")), text, general)
    for part in node.xpath("*[text]"):  # a file belongs to the one field that it is in
        files = {file.get("name"): base64.b64decode(file.text) for file in part.findall("file")}
        assert set(re.findall('src="@@PLUGINFILE@@/([^"]*)', part.findtext("text"))) == set(files)
        question.files |= files
    answers = [
        (a.findtext("text"), float(a.get("fraction")) / 100, seen(a.findtext("feedback/text")))
        for a in node.findall("answer")
    ]
    if kind == "multichoice":
        fractions = [fraction for _, fraction, _ in answers]
        assert len(answers) > 1
        assert all(any(abs(abs(x) - grade) < 0.00001 for grade in GRADES) for x in fractions)
        assert round(sum(x for x in fractions if x > 0), 2) == 1
        question.kind = "one" if node.findtext("single") == "true" else "several"
        question.parts[""] = [(seen(text), *rest) for text, *rest in answers]
        question.if_wrong = node.findtext("incorrectfeedback/text")
        assert question.if_wrong == node.findtext("partiallycorrectfeedback/text")
    elif kind == "numerical":
        assert "_____" not in text  # where Moodle would put the box
        margins = node.xpath("answer/tolerance/text()")
        question.kind = "boxes"
        question.parts[""] = [
            (within(value, margin), *rest)
            for (value, *rest), margin in zip(answers, margins, strict=True)
        ]
    elif kind == "cloze":
        _read_gaps(question)
    return question


def _read_gaps(question):
    def decoded(text):
        return seen(html.unescape(text).replace("\\}", "}").replace("\\#", "#"))

    gaps = []
    while gap := GAP.search(question.text):
        answers = []
        for sign, text, feedback in re.findall(f"(?s)~?{ALTERNATIVE}", gap[2]):
            number = gap[1] == "NUMERICAL" and re.fullmatch(f"({NUMBER}):({NUMBER})", text)
            assert number or gap[1] == "MULTICHOICE"
            answer = within(*number.groups()) if number else decoded(text)
            answers.append((answer, int(sign == "="), decoded(feedback)))
        assert any(fraction == 1 for _, fraction, _ in answers)
        question.kind = "boxes" if gap[1] == "NUMERICAL" else "menus"
        gaps.append(answers)
        question.text = question.text.replace(gap[0], f"{{#{len(gaps)}}}", 1)
    assert gaps and len(re.findall(r"\{#\d+\}", question.text)) == len(gaps)
    for place, answers in enumerate(gaps, 1):
        question.parts[_label(question.text, f"{{#{place}}}")] = answers


def _label(text, placeholder):
    """What stands beside the first of these, which is the one that becomes an input."""
    marked = lxml.html.fromstring(f"<div>{text.replace(placeholder, '<input>', 1)}</div>")
    return marked.find(".//input").getparent().getprevious().text_content()


def canvas(folder):
    """Each group's questions."""
    with zipfile.ZipFile(folder / "canvas.zip") as package:
        manifest = etree.fromstring(package.read("imsmanifest.xml"))
        listed = {x.get("href"): package.read(x.get("href")) for x in manifest.iter("{*}file")}
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    root, groups = etree.fromstring(listed[quiz]), {}
    idents = [node.get("ident") for node in root.iter("{*}item", "{*}section")]
    assert len(set(idents)) == len(idents)
    for group in root.iterfind(".//{*}section/{*}section"):
        assert group.findtext(".//{*}selection_number") == "1"
        points = float(group.findtext(".//{*}points_per_item"))
        items = group.iterfind("{*}item")
        groups[group.get("title")] = [_canvas_question(item, points, listed) for item in items]
    return groups


def _canvas_question(item, points, listed):
    def words(node):
        text = node.find(".//{*}mattext")
        return text.text if text.get("texttype") == "text/plain" else seen(text.text)

    kind, text = item.findtext(".//{*}fieldentry"), item.findtext("{*}presentation//{*}mattext")
    assert len(text) <= 16 * 1024
    feedback = {node.get("ident"): node for node in item.iterfind("{*}itemfeedback")}
    assert {node.get("linkrefid") for node in item.iter("{*}displayfeedback")} == set(feedback)
    markup = {name: node.findtext(".//{*}mattext") for name, node in feedback.items()}
    question = Imported(item.get("title"), "essay", points, text, markup["general_fb"])
    question.if_wrong = markup.get("general_incorrect_fb", "")
    for source in re.findall('src="([^"]*)', text + question.general):
        question.files[source] = listed[unquote(source).removeprefix("$IMS-CC-FILEBASE$/")]
    scoring = [rule for rule in item.iter("{*}respcondition") if rule.find("{*}setvar") is not None]
    tests = [test for rule in scoring for test in rule.iter("{*}varequal")]
    right = {test.text for test in tests if not test.getparent().tag.endswith("}not")}
    if kind == "numerical_question":  # every number that is listed earns full marks
        question.kind, question.parts[""] = "boxes", []
        for rule in item.iterfind(".//{*}or"):
            exact, upper = (Decimal(rule.findtext(f".//{{*}}{x}")) for x in ("varequal", "varlte"))
            question.parts[""].append((within(exact, upper - exact), 1, ""))
    for response in item.iter("{*}response_lid"):
        answers = []
        for node in response.iter("{*}response_label"):
            ident = node.get("ident")
            told = words(feedback[f"{ident}_fb"]) if f"{ident}_fb" in feedback else ""
            if kind == "multiple_answers_question":  # a wrong tick costs what a right one earns
                share = (1 if ident in right else -1) / len(right)
            else:  # so does every spelling that is listed for a blank
                share = int(ident in right or kind == "fill_in_multiple_blanks_question")
            answers.append((words(node), share, told))
        blank = response.get("ident").removeprefix("response_")
        question.parts["" if blank == "response1" else _label(text, f"[{blank}]")] = answers
        question.kind = {
            "multiple_choice_question": "one",
            "multiple_answers_question": "several",
            "multiple_dropdowns_question": "menus",
            "fill_in_multiple_blanks_question": "boxes",
        }[kind]
    return question
