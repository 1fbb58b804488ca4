"""QTI 1.2 as Canvas imports it: a quiz with a group for each question, which holds its variants."""

import hashlib
from argparse import Namespace
from collections.abc import Iterator
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import htpy as h
from lxml import etree
from lxml.builder import ElementMaker

from tracemine.course.exam.variants import Exam

from .controls import Box, Figure, Inexpressible, Menu, Option, Ticks
from .items import Bank, Item, bank
from .plain import legal

Q, PACKAGE, CANVAS = (
    ElementMaker(namespace=uri, nsmap={None: uri})
    for uri in (
        "http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
        "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
        "http://canvas.instructure.com/xsd/cccv1p0",
    )
)
IMAGES = "%24IMS-CC-FILEBASE%24/images/"
LONGEST = 16_000  # characters in a question's text; Canvas throws away more than 16 KB
SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def write(exam: Exam, out: Path, options: Namespace) -> dict[str, str]:
    groups, left_out = bank(exam, even=True, check=_fits)
    texts = (text for items in groups.values() for one in items for text in (one.text, one.key))
    images = {f"images/{name}": data for text in texts for name, data in text.files.items()}
    title, ident = legal(exam.title), _ident(exam.title, groups)
    documents = {
        "imsmanifest.xml": _manifest(ident, list(images)),
        f"{ident}/{ident}.xml": _assessment(ident, title, groups),
        f"{ident}/assessment_meta.xml": _settings(ident, title, groups),
    }
    with ZipFile(out / "canvas.zip", "w") as package:
        for name, root in documents.items():
            xml = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
            package.writestr(ZipInfo(name), xml, ZIP_DEFLATED)  # undated, so always the same
        for name, data in images.items():
            package.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return left_out


def _fits(item: Item) -> None:
    if len(_text(item)) > LONGEST:
        raise Inexpressible("its data is longer than Canvas allows")


def _ident(*content: Any) -> str:
    """Canvas overwrites what it has imported under the same one, so it depends on the content."""
    return "g" + hashlib.sha256(ascii(content).encode()).hexdigest()[:32]


def _manifest(ident: str, images: list[str]) -> Any:
    def resource(name: str, kind: str, path: str, *more: Any, **attributes: str) -> Any:
        file = PACKAGE.file(href=path)
        return PACKAGE.resource(file, *more, identifier=name, type=kind, **attributes)

    meta, needs = f"{ident}/assessment_meta.xml", PACKAGE.dependency(identifierref=f"{ident}m")
    resources = PACKAGE.resources(
        resource(ident, "imsqti_xmlv1p2", f"{ident}/{ident}.xml", needs),
        resource(f"{ident}m", SETTINGS, meta, href=meta),
        *(resource(_ident(path), "webcontent", path, href=path) for path in images),
    )
    about = PACKAGE.metadata(PACKAGE.schema("IMS Content"), PACKAGE.schemaversion("1.1.3"))
    return PACKAGE.manifest(about, PACKAGE.organizations(), resources, identifier=f"{ident}p")


def _settings(ident: str, title: str, groups: Bank) -> Any:
    """Unpublished, with one attempt, and with the keys hidden until the teacher shows them."""
    settings = {
        "title": title,
        "quiz_type": "assignment",
        "points_possible": f"{sum(items[0].points for items in groups.values()):g}",
        "shuffle_answers": "false",
        "hide_results": "always",
        "allowed_attempts": "1",
        "available": "false",
    }
    return CANVAS.quiz(*(CANVAS(tag, text) for tag, text in settings.items()), identifier=ident)


def _assessment(ident: str, title: str, groups: Bank) -> Any:
    root = Q.section(ident="root_section")
    for name, items in groups.items():
        points = Q.selection_extension(Q.points_per_item(f"{items[0].points:g}"))
        pick = Q.selection_ordering(Q.selection(Q.selection_number("1"), points))
        root.append(Q.section(pick, *map(_item, items), ident=_ident(items), title=legal(name)))
    attempts = _metadata(cc_maxattempts="1")
    return Q.questestinterop(Q.assessment(attempts, root, ident=ident, title=title))


def _metadata(**fields: str) -> Any:
    return Q.qtimetadata(
        *(Q.qtimetadatafield(Q.fieldlabel(name), Q.fieldentry(x)) for name, x in fields.items())
    )


def _blanks(item: Item) -> dict[str, Box | Menu]:
    """The boxes or menus in its text, by names that the text does not have in brackets already."""
    parts = item.controls.parts if item.controls else []
    if isinstance(parts, Ticks) or not (parts and parts[0].label):
        return {}
    taken = item.text.html + "".join(part.label for part in parts)
    names = (f"box{n}" for n in count(1) if f"[box{n}]" not in taken)
    return dict(zip(names, parts, strict=False))


def _text(item: Item) -> str:
    rows = [h.tr[h.td[part.label], h.td[f"[{name}]"]] for name, part in _blanks(item).items()]
    return f"{item.text.at(IMAGES)}{h.table(cellpadding='4')[rows] if rows else ''}"


def _item(item: Item) -> Any:
    parts, written = item.controls and item.controls.parts, _Responses()
    if parts is None:
        kind = written.essay()
    elif isinstance(parts, Ticks):
        kind = written.ticks(parts)
    elif blanks := _blanks(item):
        kind = written.blanks(blanks)
    else:
        assert isinstance(parts[0], Box)
        kind = written.number(parts[0].key)
    written.rules.insert(0, _rule(Q.other(), _shows("general_fb")))
    written.feedback["general_fb"] = _material(item.key.at(IMAGES), "html")
    if item.slips:  # Canvas has no feedback for a wrong number, so this is where it is named
        written.rules.append(_rule(Q.other(), _shows("general_incorrect_fb")))
        written.feedback["general_incorrect_fb"] = _material(item.slips, "html")
    score = Q.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return Q.item(
        Q.itemmetadata(_metadata(question_type=kind, points_possible=f"{item.points:g}")),
        Q.presentation(_material(_text(item), "html"), *written.inputs),
        Q.resprocessing(Q.outcomes(score), *written.rules),
        *(Q.itemfeedback(Q.flow_mat(x), ident=name) for name, x in written.feedback.items()),
        ident=_ident(item),
        title=legal(item.name),
    )


class _Responses:
    """An item's inputs, scoring rules and feedback. A method adds one type, and gives its name."""

    def __init__(self) -> None:
        self.inputs: list[Any] = []
        self.rules: list[Any] = []
        self.feedback: dict[str, Any] = {}
        self._idents = map(str, count(1001))  # Canvas finds a menu's feedback only by number

    def essay(self) -> str:
        self._field()
        self.rules.append(_rule(Q.other(), last=True))
        return "essay_question"

    def number(self, key: Figure) -> str:
        """Canvas gives full marks for every number that is listed, so the slips are not."""
        self._field(fibtype="Decimal")
        value, margin = Decimal(f"{key.value:.12g}"), Decimal(str(key.tolerance))
        within = Q(
            "and", _test(f"{value - margin:f}", "vargte"), _test(f"{value + margin:f}", "varlte")
        )
        self.rules.append(_rule(Q("or", _test(f"{value:f}"), within), _score(), last=True))
        return "numerical_question"

    def ticks(self, ticks: Ticks) -> str:
        listed = self._list("response1", ticks.options, ticks.several)
        if not ticks.several:
            (right,) = (ident for ident, option in listed.items() if option.right)
            self.rules.append(_rule(_test(right), _score(), last=True))
            return "multiple_choice_question"
        tests = (_test(x) if option.right else Q("not", _test(x)) for x, option in listed.items())
        self.rules.append(_rule(Q("and", *tests), _score(), last=True))
        return "multiple_answers_question"

    def blanks(self, blanks: dict[str, Box | Menu]) -> str:
        for name, part in blanks.items():
            menu, response = isinstance(part, Menu), f"response_{name}"
            options = part.options if isinstance(part, Menu) else list(spellings(part.key))
            listed = self._list(response, options, False, _material(name))
            right = next(ident for ident, option in listed.items() if option.right)
            share = Q.setvar(f"{100 / len(blanks):.2f}", varname="SCORE", action="Add")
            self.rules.append(Q.respcondition(Q.conditionvar(_test(right, of=response)), share))
        return "multiple_dropdowns_question" if menu else "fill_in_multiple_blanks_question"

    def _field(self, **kind: str) -> None:
        field = Q.render_fib(Q.response_label(ident="answer1"), **kind)
        self.inputs.append(Q.response_str(field, ident="response1", rcardinality="Single"))

    def _list(
        self, name: str, options: list[Option], several: bool, *label: Any
    ) -> dict[str, Option]:
        listed = {next(self._idents): option for option in options}
        labels = (Q.response_label(_material(x.text), ident=ident) for ident, x in listed.items())
        many = "Multiple" if several else "Single"
        choices = Q.render_choice(*labels)
        self.inputs.append(Q.response_lid(*label, choices, ident=name, rcardinality=many))
        for ident, option in listed.items():
            if option.feedback:
                self.rules.append(_rule(_test(ident, of=name), _shows(f"{ident}_fb")))
                self.feedback[f"{ident}_fb"] = _material(option.feedback)
        return listed


def spellings(key: Figure) -> Iterator[Option]:
    """The ways to write a number, since Canvas compares several blanks as text.

    >>> [option.text for option in spellings(Figure(0.25, 0.001))]
    ['0.25', '.25', '0.250', '.250', '0.2500', '.2500']
    """
    value, found = Decimal(f"{key.value:.12g}"), []
    for places in range(4 - min(0, value.adjusted() + 1) + 1):
        for rounding in ROUND_HALF_UP, ROUND_DOWN:
            near = value.quantize(Decimal(10) ** -places, rounding)
            if abs(near - value) <= key.tolerance and (key.tolerance or places < 3):
                found += [text := f"{near:f}", text[1:] if text.startswith("0.") else text]
    return (Option(text, True) for text in dict.fromkeys(found))


def _material(text: str, kind: str = "plain") -> Any:
    return Q.material(Q.mattext(legal(text), texttype=f"text/{kind}"))


def _test(value: str, tag: str = "varequal", of: str = "response1") -> Any:
    return Q(tag, value, respident=of)


def _rule(test: Any, *effects: Any, last: bool = False) -> Any:
    return Q.respcondition({"continue": "No" if last else "Yes"}, Q.conditionvar(test), *effects)


def _score() -> Any:
    return Q.setvar("100", action="Set", varname="SCORE")


def _shows(feedback: str) -> Any:
    return Q.displayfeedback(feedbacktype="Response", linkrefid=feedback)
