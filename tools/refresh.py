"""Run notebooks in place, so that their committed outputs are today's.

python tools/refresh.py lessons/*.ipynb solutions/*.ipynb
"""

import sys

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: str) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute()
    for key in ("language_info", "widgets"):
        notebook.metadata.pop(key, None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # without a kernel, show the still instead
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        refresh(path)
