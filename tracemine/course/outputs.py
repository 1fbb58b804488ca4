"""Running a notebook under nbval, which compares its outputs with the saved ones."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

OPTIONS = f"""-p nbval.plugin -p {__name__} -p no:cacheprovider --noconftest -c {os.devnull}
    --rootdir=. --nbval --nbval-current-env --nbval-cell-timeout=600 --color=no"""
ENVIRONMENT = {
    "PYTEST_ADDOPTS": "",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "PYTHONHASHSEED": "0",  # as under `tracemine lab`, where the outputs were saved
    "TQDM_DISABLE": "1",  # whether a run is slow enough for a bar depends on the machine
}
# A traceback's colours, blank lines, and nbval's words that say nothing here.
NOISE = re.compile(r"(?m)#x1B\[[\d;]*m|^ *(Notebook cell exec.*|assert reference_output.*)?\n")


def pytest_collectstart(collector: Any) -> None:
    """Compare each output's text, which every view has, and not its markup."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "text/markdown")


def failures(notebook: Path) -> list[str]:
    """nbval's report on each cell that fails."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        command = [sys.executable, "-P", "-m", "pytest", *OPTIONS.split(), f"--junitxml={report}"]
        run = subprocess.run(
            [*command, f"./{notebook.name}"],
            cwd=notebook.parent,
            env=os.environ | ENVIRONMENT,
            capture_output=True,
        )
        cases = ElementTree.parse(report).findall(".//testcase/*") if report.exists() else []
    found = [case.text or "" for case in cases if case.tag in ("failure", "error")]
    if not found and run.returncode not in (0, 5):  # 5: it has no code
        found = [(run.stdout + run.stderr).decode(errors="replace")]
    return [NOISE.sub("", text) for text in found]
