// Run a Python script under Pyodide: node python.mjs BUILD BORROWED SCRIPT [ARGUMENTS]
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [build, borrowed, ...argv] = process.argv.slice(2);
const { loadPyodide } = createRequire(resolve(build) + "/")("pyodide");
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", process.cwd());
pyodide.mountNodeFS("/packages", resolve(build, "packages"));
pyodide.mountNodeFS("/borrowed", borrowed);
pyodide.globals.set("argv", pyodide.toPy(argv));
process.exitCode = pyodide.runPython(`
import os, runpy, sys
os.chdir("/project")
sys.argv = argv
sys.path += [os.path.abspath(os.path.dirname(argv[0])), "/project", "/packages", "/borrowed"]
sys.pycache_prefix = "/project/${build}/cache"
status = 0
try:
    runpy.run_path(argv[0], run_name="__main__")
except SystemExit as exit:
    status = int(exit.code or 0)
sys.stdout.flush()
status
`);
