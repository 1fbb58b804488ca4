"""Run notebooks in place, so that their committed outputs are today's.

python tools/refresh.py lessons/*.ipynb solutions/*.ipynb
"""

import sys

import nbformat
from nbclient import NotebookClient

from tracemine.course.lab import keep_stills


def refresh(path: str) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute()
    for key in ("language_info", "widgets"):
        notebook.metadata.pop(key, None)
    keep_stills(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        refresh(path)
