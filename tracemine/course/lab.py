"""A student's own copy of the course, opened in JupyterLab."""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
COURSE = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent
RECORD = ".tracemine-copied.json"  # what we last copied, which tells an update from an edit


def copy_course(folder: Path, course: Path = COURSE) -> list[Path]:
    """Copy the lessons and exercises; return the files left alone because they were changed."""
    record = folder / RECORD
    copied = json.loads(record.read_text(encoding="utf-8")) if record.exists() else {}
    kept = []
    for original in sorted([*course.glob("lessons/*.ipynb"), *course.glob("exercises/*.ipynb")]):
        name, content = original.relative_to(course).as_posix(), original.read_bytes()
        copy = folder / name
        if copy.exists() and _digest(copy.read_bytes()) not in (copied.get(name), _digest(content)):
            kept.append(copy)
            continue
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        copied[name] = _digest(content)
    record.write_text(json.dumps(copied, indent=1), encoding="utf-8")
    return kept


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def keep_stills(notebook: Any) -> None:
    """Drop each live widget that has a still: without its kernel it would show only an error."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop("application/vnd.jupyter.widget-view+json", None)


def save_stills(model: Any, **_: Any) -> None:
    if model["type"] == "notebook":
        keep_stills(model["content"])


def open_lab(folder: Path, arguments: list[str]) -> None:
    """Serve the folder until interrupted."""
    from jupyterlab.labapp import LabApp

    from .opening import run_on_opening

    os.environ.setdefault("PYTHONHASHSEED", "0")  # kernels then order sets as the grader does
    lessons = sorted((COURSE / "lessons").glob("*.ipynb"))
    defaults = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/lessons/{lessons[0].name}",
        f"--LabApp.extra_labextensions_path={Path(__file__).parent / 'labextensions'}",
        f"--ContentsManager.pre_save_hook={__name__}.save_stills",
        "--ip=localhost",  # in a container JupyterLab may otherwise listen on every interface
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ]
    given = set(map(_option, arguments))  # JupyterLab refuses an option that comes twice
    server = LabApp.initialize_server([d for d in defaults if _option(d) not in given] + arguments)
    run_on_opening(server, lessons)
    server.start()


def _option(argument: str) -> str:
    """The option that an argument sets: "ip" for both --ip=x and --ServerApp.ip=x."""
    return re.sub(r"^-+(\w+\.)?|=.*", "", argument).replace("-", "_")
