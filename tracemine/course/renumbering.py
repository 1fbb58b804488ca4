"""Our notebooks' prose as it reads in a course that has only some of the lessons."""

import re
from pathlib import Path
from typing import NamedTuple

import nbformat

MENTION = re.compile(
    r"""
      (?P<onward>(?:\s*·\s*)?\*\*(?:Next|Back\ to):\*\*\s\[[^\]]*\]\([^)]*\))
    | \[(?P<label>[^\]]*)\]
      \((?P<folder>(?:\.\./\w+/)?)(?P<target>\d\d)(?P<rest>-[\w-]+\.ipynb[^)]*)\)
    | (?P<heading>\A\#\ (?:Sheet\ |Exercise\ )?)\d+(?=\.\ )
    | \b[Ll]esson\s(?P<number>\d+)\b
    | \b[Tt]he\s(?P<neighbour>next|last|previous)\slesson\b
    """,
    re.VERBOSE,
)
LESSONS_COLUMN = re.compile(r"\| Lessons \|\n(?:\|.*\n?)+")  # a table whose last column this is
LAST_CELL = re.compile(r"(?<=\| )(\d+)(?:–(\d+))?(?= \|$)", re.M)


class Lesson(NamedTuple):
    path: Path
    title: str


def read_lessons(folder: Path) -> dict[int, Lesson]:
    """The lessons by number, each titled by its first line: `# 3. Apriori`."""
    lessons = {}
    for path in sorted(folder.glob("[0-9][0-9]-*.ipynb")):
        heading = nbformat.read(path, 4).cells[0].source.partition("\n")[0]
        lessons[int(path.name[:2])] = Lesson(path, heading.partition(". ")[2])
    return lessons


class Renumbering:
    """The chosen lessons are numbered from 1, in the order of the choice."""

    def __init__(self, lessons: dict[int, Lesson], chosen: list[int]) -> None:
        self.lessons, self.chosen = lessons, chosen
        self.new = {old: new for new, old in enumerate(chosen, 1)}

    def name(self, old: int) -> str:
        """The file of a lesson, and of its master."""
        return f"{self.new[old]:02}{self.lessons[old].path.name[2:]}"

    def mended(self, text: str, own: int) -> str:
        """A Markdown cell of the lesson or master that had the number `own`."""
        text = LESSONS_COLUMN.sub(lambda table: LAST_CELL.sub(self._span, table[0]), text)
        return MENTION.sub(lambda found: self._mention(found, own), text)

    def _mention(self, found: re.Match[str], own: int) -> str:
        if found["onward"]:
            return self._onward(found[0].partition("**")[0], own)
        if found["heading"]:
            return f"{found['heading']}{self.new[own]}"
        if found["target"]:
            return self._link(found, own)
        step = 1 if found["neighbour"] == "next" else -1
        old = int(found["number"] or own + step)
        if old not in self.lessons or (
            found["neighbour"] and self.new.get(old) == self.new[own] + step
        ):
            return found[0]
        words = f"lesson {self.new[old]}" if old in self.new else self._absent(old)
        return words[0].upper() + words[1:] if found[0][0].isupper() else words

    def _absent(self, old: int) -> str:
        return f"the omitted lesson “{self.lessons[old].title}”"

    def _link(self, found: re.Match[str], own: int) -> str:
        old, label = int(found["target"]), self.mended(found["label"], own)
        if old not in self.new:
            return label.removeprefix(f"{old}. ")
        label = re.sub(rf"^{old}\. ", f"{self.new[old]}. ", label)
        return f"[{label}]({found['folder']}{self.new[old]:02}{found['rest']})"

    def _onward(self, separator: str, own: int) -> str:
        """A lesson leads to the next, and the last one back to the first."""
        place = self.new[own] % len(self.chosen)
        if (old := self.chosen[place]) == own:
            return ""
        word, title = "Next" if place else "Back to", self.lessons[old].title
        return f"{separator}**{word}:** [{place + 1}. {title}]({self.name(old)})"

    def _span(self, found: re.Match[str]) -> str:
        span = range(int(found[1]), int(found[2] or found[1]) + 1)
        kept = sorted(self.new[old] for old in span if old in self.new)
        if len(kept) > 1 and kept[-1] - kept[0] == len(kept) - 1:
            return f"{kept[0]}–{kept[-1]}"
        return ", ".join(map(str, kept)) or "none"
