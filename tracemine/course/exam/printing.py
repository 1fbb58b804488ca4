"""`--format pdf`: a paper and a key for each variant, with no question split across pages."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from tracemine.errors import InputError
from tracemine.player.export import pages_of
from tracemine.views.worked import Length

from . import keys, papers
from .tasks import Task
from .variants import Exam, Variant

if TYPE_CHECKING:  # it needs plutoprint, which not every machine has
    from tracemine.player.pages import Pages

STYLE = Path(__file__).with_name("papers.css").read_text(encoding="utf-8")
LENGTHS: list[Length] = ["short", "shortest"]
CODE = "code is marked by running it"


class Booklet(NamedTuple):
    """Questions to print, by their numbers."""

    title: str
    mark: str
    tasks: Mapping[str, Task]
    topics: Mapping[str, str]  # the heading that each task stands under, by its name

    def paper(self, pages: "Pages | None") -> Iterator[h.Node]:
        """A run stays on the page of its data if it can. With no pages, this is for a screen."""
        yield papers.front(self.title, self.mark, self.tasks)
        for at, blocks in enumerate(papers.questions(self.tasks, self.topics)):
            whole = [self._whole(number, block, pages) for number, block in blocks.items()]
            yield h.div(class_={"together": at > 0})[whole]

    def _whole(self, number: str, block: h.Node, pages: "Pages | None") -> h.Node:
        if fitted := pages.fitted(block, (1, 0.9, 0.8, 0.7)) if pages else block:
            return fitted
        name = self.tasks[number].name
        raise InputError(f"Question {name} does not fit on a page. Give it less data, or omit it.")

    def key(self, pages: "Pages | None") -> Iterator[h.Node]:
        title = papers.heading(f"Key: {self.title}", self.mark, self.tasks)
        for at, run in enumerate(papers.runs(self.tasks)):
            yield from self._key_to(run, at == 0 and title, pages)

    def _key_to(self, run: papers.Run, title: h.Node, pages: "Pages | None") -> Iterator[h.Node]:
        """On one page: with fewer figures if need be, and failing that, half of it at a time."""
        guides = keys.guides(run, self.tasks)
        for length in LENGTHS:
            whole = h.div(".key")[title, guides, keys.solution(run, length)]
            if fitted := pages.fitted(whole) if pages else whole:
                yield fitted
                return
        if len(run) == 1:
            yield whole  # and let it run on
            return
        numbered, half = list(run.items()), len(run) // 2
        yield from self._key_to(dict(numbered[:half]), title, pages)
        yield from self._key_to(dict(numbered[half:]), None, pages)

    def pdf(self, size: str, key: bool) -> bytes:
        pages, title = pages_of(size, STYLE), f"{'Key: ' * key}{self.title}"
        body = list(self.key(pages) if key else self.paper(pages))
        return pages.pdf(title, body, f"{title} · Variant {self.mark}" if self.mark else title)


def write(exam: Exam, out: Path, options: Namespace) -> dict[str, str]:
    pages_of(options.paper)  # with no plutoprint, fail before any work
    (out / "papers").mkdir()
    topics = {source.name: papers.topic_of(source.master.cells) for source in exam.sources}
    return exam.each(partial(_print, exam.title, topics, options.paper, out))[0]


def _print(
    title: str, topics: Mapping[str, str], size: str, out: Path, variant: Variant
) -> dict[str, str]:
    left_out = {task.name: CODE for task in variant.tasks if task.problem.kind == "code"}
    tasks = [task for task in variant.tasks if task.name not in left_out]
    booklet = Booklet(title, variant.mark, {str(n): x for n, x in enumerate(tasks, 1)}, topics)
    (out / "papers" / f"{variant.mark}.pdf").write_bytes(booklet.pdf(size, key=False))
    (out / "keys" / f"{variant.mark}-key.pdf").write_bytes(booklet.pdf(size, key=True))
    return left_out
