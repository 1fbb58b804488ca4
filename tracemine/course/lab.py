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
    """Copy the lessons and sheets; return the files left alone because they were changed."""
    record = folder / RECORD
    copied = json.loads(record.read_text(encoding="utf-8")) if record.exists() else {}

    def changed(name: str, content: bytes = b"") -> bool:
        own = (folder / name).exists() and _digest((folder / name).read_bytes())
        return bool(own) and own not in (copied.get(name), _digest(content))

    files, links, kept = {}, {}, []
    for path in sorted([*course.glob("lessons/*.ipynb"), *course.glob("exercises/*.ipynb")]):
        name = path.relative_to(course).as_posix()
        before = name.replace("-sheet.ipynb", ".ipynb")  # a sheet once had its lesson's name
        if before != name and changed(before):
            links[name] = before  # the student has begun it, so that is the one to lead to
            kept.append(folder / before)
            continue
        if before != name:
            links[before] = name
            (folder / before).unlink(missing_ok=True)
        files[name] = path.read_bytes()
    for name, content in files.items():
        copy, content = folder / name, _relinked(content, links)
        if changed(name, content):
            kept.append(copy)
            content = _relinked(copy.read_bytes(), links)
        else:
            copied[name] = _digest(content)
        if not copy.exists() or copy.read_bytes() != content:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
    record.write_text(json.dumps(copied, indent=1), encoding="utf-8")
    return kept


def _relinked(notebook: bytes, links: dict[str, str]) -> bytes:
    for old, new in links.items():
        notebook = notebook.replace(f"](../{old})".encode(), f"](../{new})".encode())
    return notebook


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
        f"--ContentsManager.pre_save_hook={__name__}.save_stills",
        "--ip=localhost",  # in a container JupyterLab may otherwise listen on every interface
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ]
    given = set(map(_option, arguments))  # JupyterLab refuses an option that comes twice
    defaults = [default for default in defaults if _option(default) not in given]
    plugin = f"--LabApp.extra_labextensions_path={Path(__file__).parent / 'labextensions'}"
    server = LabApp.initialize_server([plugin, *defaults, *arguments])
    run_on_opening(server, lessons)
    server.start()


def _option(argument: str) -> str:
    """The option that an argument sets: "ip" for both --ip=x and --ServerApp.ip=x."""
    return re.sub(r"^-+(\w+\.)?|=.*", "", argument).replace("-", "_")
