"""A master's Markdown as markup that needs no script and no other file."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import htpy as h
from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

from tracemine.errors import InputError

SPACED = set("=<>≤≥≠≈∈∉⊂⊆⊃⊇∪∩∧∨→⇒×·+")
FRACTION = "display:inline-block;vertical-align:middle;text-align:center"
OVER = "display:block;border-bottom:1px solid"


def prose(markdown: str, cell: Any, master: Path) -> Markup:
    """Some of a cell's text, with its images: pasted ones, and those in the master's folder."""
    pasted, folder = cell.get("attachments", {}), str(master.parent)
    renderer = _Renderer(escape=False, embed_images=True, path=folder, attachments=pasted)
    try:
        return Markup(MarkdownWithMath(renderer=renderer).render(markdown))
    except InvalidNotebook as error:
        raise InputError(f"{master}: {error}. Paste the image again.") from None


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        prices = body != body.strip() and body[0].isdigit()  # as in "$5 or $6"
        return str(h.fragment[f"${body}$"]) if prices else formula(body)

    def block_math(self, body: str) -> str:
        return f"<p>{formula(body)}</p>"


def formula(latex: str) -> str:
    r"""A formula in plain HTML, since plutoprint draws no MathML. Failing that, as it was typed.

    >>> print(formula(r"\sqrt{a + 1} \le b_2"), formula(r"\binom{n}{k}"))
    √(<i>a</i> + 1) ≤ <i>b</i><sub>2</sub> \(\binom{n}{k}\)
    """
    try:
        return str(h.fragment[_html(ElementTree.fromstring(convert(latex)))])
    except Exception:  # latex2mathml's errors have no base class of their own
        return str(h.fragment[rf"\({latex}\)"])


def _html(element: ElementTree.Element) -> h.Node:
    tag, text = element.tag.rpartition("}")[2], element.text or ""
    match tag, [_html(part) for part in element]:
        case "math" | "mrow" | "mstyle", parts:
            return parts
        case "mi", _ if len(text) == 1 and text.isalpha() and "mathvariant" not in element.attrib:
            return h.i[text]
        case "mi" | "mn" | "mo" | "mtext", _ if not text.startswith("\\"):
            return f" {text} " if text in SPACED else text
        case "mspace", _:
            return " "
        case "msub", [base, below]:
            return [base, h.sub[below]]
        case "msup", [base, above]:
            return [base, h.sup[above]]
        case "msubsup", [base, below, above]:
            return [base, h.sub[below], h.sup[above]]
        case "mfrac", [over, under] if "linethickness" not in element.attrib:
            return h.span(style=FRACTION)[h.span(style=OVER)[over], under]
        case "msqrt", parts:
            return ["√(", parts, ")"]
    raise ValueError(f"HTML cannot show <{tag}>.")
