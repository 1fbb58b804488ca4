"""Pictures as images, since an untrusted notebook and a git host drop styles and inline SVG."""

import base64
import re

import htpy as h

# An image cannot see the page's theme, but it is told whether the page is dark.
THEME = (
    ":root{background:var(--jp-layout-color0,#fff)}"
    "@media(prefers-color-scheme:dark){:root{--jp-content-font-color1:#eee;--jp-layout-color0:#111}}"
)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Tooltips, picks and hover trails, since no pointer reaches into an image.
UNSEEN = re.compile(
    r'(?s)<title>.*?</title>| data-[a-z]+="[^"]*"|<path class="edge trail".*?</path>'
)


def image(svg: str, css: str, alt: str) -> h.VoidElement:
    """An `<svg>` element as an `<img>` that carries its own styles, light and dark."""
    svg = NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", UNSEEN.sub("", svg))
    svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
    style = f"<style><![CDATA[{rules_for(svg, css)}{THEME}]]></style>"
    data = base64.b64encode(svg.replace(">", f">{style}", 1).encode()).decode()
    return h.img(src=f"data:image/svg+xml;base64,{data}", alt=alt, style="max-width: 100%")


def rules_for(markup: str, css: str) -> str:
    """Those of some style rules that may apply to the markup, so that a notebook stays small.

    >>> rules_for('<p class="a b">', ".a, .c { color: red; } .a .d { top: 0 } p { top: 0 }")
    '.a{color:red}p{top:0}'
    """
    used = {name for names in re.findall(r'class="([^"]*)"', markup) for name in names.split()}

    def may_apply(selector: str) -> bool:
        return used.issuperset(re.findall(r"\.([\w-]+)", re.sub(r"\(.*?\)", "", selector)))

    plain = re.sub(r"(?s)/\*.*?\*/|@[^{]*{(?:[^{}]*{[^{}]*})*\s*}", "", css)  # no at-rules
    rules = []
    for selectors, declarations in re.findall(r"\s*([^{}]+?)\s*{\s*([^{}]*?)[;\s]*}", plain):
        if kept := [one for one in re.split(r",\s*(?![^(]*\))", selectors) if may_apply(one)]:
            rules.append(",".join(kept) + "{" + re.sub(r"([:;,])\s+", r"\1", declarations) + "}")
    return "".join(rules)
