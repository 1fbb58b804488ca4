"""Markup that survives an LMS, which strips style sheets, classes and inline SVG."""

import base64
import hashlib
import re
from typing import NamedTuple

import htpy as h
from lxml import html

from tracemine.views.frame import with_images
from tracemine.views.images import NOT_IN_XML

KEPT = {"src", "alt", "href", "colspan", "rowspan", "scope", "style"}
# By tag or class. The hosts keep a style attribute.
STYLES = {
    "table": "border-collapse:collapse;margin:4px 0",
    "pre": "margin:4px 0",
    "header": "font-weight:bold",
    "tm-panel": "display:inline-block;vertical-align:top;margin:0 16px 8px 0;max-width:100%",
    "tm-card": "display:inline-block;vertical-align:top;margin-right:16px",
    "tm-badge": "margin-right:10px",
    "tm-block": "border-top:1px solid #bbb;padding-top:6px",
    "tm-solved": "border-left:3px solid #1f77e0;padding-left:8px",
    "tm-chip": "border:1px solid #999;padding:0 4px;white-space:nowrap",
}
EMBEDDED = re.compile(r"data:image/(\w+)[\w+]*;base64,(.*)")
FILES = "tracemine-file:"  # starts an image's address, until a host's own prefix replaces it


class Text(NamedTuple):
    html: str
    files: dict[str, bytes]  # its images, by name

    def at(self, folder: str) -> str:
        """The markup, for images that are kept at this address."""
        return self.html.replace(f'src="{FILES}', f'src="{folder}')


def legal(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", str(text))


def plain(*content: h.Node) -> Text:
    markup = legal(with_images(str(h.div[content])))
    root, files = html.fragment_fromstring(markup), {}
    for element in root.iter("*"):
        if image := EMBEDDED.fullmatch(element.get("src", "")):
            data = base64.b64decode(image[2])
            files[name := f"{hashlib.sha256(data).hexdigest()[:16]}.{image[1]}"] = data
            element.set("src", FILES + name)
        _restyle(element)
    return Text(html.tostring(root, encoding="unicode"), files)


def _restyle(element: html.HtmlElement) -> None:
    styles = [STYLES.get(name) for name in (element.tag, *element.classes)]
    if element.tag == "span" and "tm-chip" in element.classes and "dropped" in element.classes:
        styles.append("text-decoration:line-through")
    if style := ";".join(filter(None, [*styles, element.get("style")])):
        element.set("style", style)
    if element.tag == "span":  # a style sheet kept these apart
        element.tail = element.tail or " "
    for name in set(element.attrib) - KEPT:
        del element.attrib[name]
    if element.tag == "table":
        element.attrib.update({"border": "1", "cellpadding": "4"})
    if element.tag in ("section", "header", "figure", "figcaption"):
        element.tag = "div"
