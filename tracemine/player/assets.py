"""The script and the styles that the widget and exported pages share."""

from pathlib import Path

from tracemine.views.frame import stylesheet

HERE = Path(__file__).parent


def _joined(*names: str) -> str:
    return "\n".join((HERE / name).read_text(encoding="utf-8") for name in names)


# One module, as a widget can load no other file.
SCRIPT = _joined(
    "patch.js",
    "stage.js",
    "cell.js",
    "picks.js",
    "answer.js",
    "quiz.js",
    "practice.js",
    "player.js",
)
STYLE = stylesheet() + _joined("player.css", "stage.css", "quiz.css", "worked.css")
