"""Each element's style, from the stylesheet."""

import re
from functools import cache
from typing import Any, NamedTuple

import cssselect2
import lxml.html
import tinycss2
from matplotlib.colors import to_hex, to_rgba

INHERITED = ("--", "color", "fill", "stroke", "font", "text-a", "text-d", "white-space")
VARIABLE = re.compile(r"var\((--[\w-]+)(?:,\s*([^()]*))?\)")
MIX = re.compile(r"color-mix\(in srgb,\s*([^(),]+?) ([\d.]+)%,\s*([^(),]+)\)")
Style = dict[str, str]


class Element(NamedTuple):
    node: Any  # lxml's
    style: Style
    children: list["Element"]

    def number(self, name: str, default: float = 0) -> float:
        """A length in pixels, from the style or an attribute."""
        match = re.match(r"(-?[\d.]+)(px)?(\s|$)", self.style.get(name, ""))
        return float(match[1]) if match else default


def styled(markup: str, css: str) -> Element:
    root = cssselect2.ElementWrapper.from_html_root(lxml.html.fragment_fromstring(markup))
    return _cascade(root, _matcher(css), {})


def _declarations(content: Any) -> Style:
    parsed = tinycss2.parse_declaration_list(content)
    return {d.name: tinycss2.serialize(d.value).strip() for d in parsed if d.type == "declaration"}


@cache
def _matcher(css: str) -> Any:
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(css):
        if rule.type == "qualified-rule" and ":fullscreen" not in tinycss2.serialize(rule.prelude):
            for selector in cssselect2.compile_selector_list(rule.prelude):
                matcher.add_selector(selector, _declarations(rule.content))
    return matcher


def _cascade(wrapper: Any, matcher: Any, parent: Style) -> Element:
    node = wrapper.etree_element
    style = {name: value for name, value in parent.items() if name.startswith(INHERITED)}
    own = dict(node.attrib) | ({"font-weight": "700"} if node.tag in ("b", "strong") else {})
    for *_, declarations in matcher.match(wrapper):
        own |= declarations
    own |= _declarations(node.get("style", ""))
    for name, value in sorted(own.items(), key=lambda entry: not entry[0].startswith("--")):
        style[name] = parent.get(name, "") if value == "inherit" else _resolve(value, style)
        if name == "font":
            style["font-family"] = value
            style["font-size"] = next(iter(re.findall(r"[\d.]+px", value)), "13px")
    return Element(
        node, style, [_cascade(child, matcher, style) for child in wrapper.iter_children()]
    )


def _resolve(value: str, style: Style) -> str:
    """A value with its variables and colour mixes worked out."""
    for pattern, meaning in [(VARIABLE, lambda m: style.get(m[1], m[2] or "")), (MIX, _mix)]:
        while (simpler := pattern.sub(meaning, value)) != value:
            value = simpler
    return value


def _mix(match: re.Match[str]) -> str:
    a, b = (to_rgba(colour.replace("transparent", "white")) for colour in (match[1], match[3]))
    share = float(match[2]) / 100
    red, green, blue, _ = (x * share + y * (1 - share) for x, y in zip(a, b, strict=True))
    return to_hex((min(red, 1), min(green, 1), min(blue, 1)))
