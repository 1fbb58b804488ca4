// JupyterLite's kernel takes this for Pyodide. It starts the real one, with our packages added.

const here = (path) => new URL(path, import.meta.url).href;
const fresh = (url) => fetch(url, { cache: "no-cache" }); // a new release shows at once

// A classroom's plain server compresses nothing, and the interpreter is a third of all that is sent.
function unpackWasm(address, packed) {
  const plain = fetch;
  globalThis.fetch = async (url, options) => {
    if (String(url) !== address) return plain(url, options);
    const stream = (await plain(packed)).body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
  };
}

export async function loadPyodide(options) {
  const setup = await (await fresh(here("setup.json"))).json();
  const base = here(setup.pyodide);
  if (setup.packedWasm) unpackWasm(`${base}pyodide.asm.wasm`, here(setup.packedWasm));
  const [real, lock, startup] = await Promise.all([
    import(`${base}pyodide.mjs`),
    fetch(`${base}pyodide-lock.json`).then((reply) => reply.json()),
    fresh(here("startup.py")).then((reply) => reply.text()),
  ]);
  const locate = (entry, folder) => { entry.file_name = new URL(entry.file_name, folder).href; };
  for (const entry of Object.values(lock.packages)) locate(entry, base);
  for (const entry of Object.values(setup.packages)) locate(entry, here("."));
  Object.assign(lock.packages, setup.packages);
  for (const entry of Object.values(setup.packages)) {
    entry.depends = entry.depends.filter((name) => name in lock.packages); // a copy may be partial
  }

  const pyodide = await real.loadPyodide({
    ...options,
    indexURL: base,
    packageBaseUrl: base,
    lockFileContents: lock,
    packages: setup.atStart,
    env: { PYTHONHASHSEED: "0" }, // so that a student's code does the same on every run
  });
  const globals = pyodide.toPy({});
  pyodide.runPython(startup, { globals, filename: "startup.py" });
  globals.get("start")(JSON.stringify(lock.packages), pyodide.toPy(setup.onImport));
  return pyodide;
}
