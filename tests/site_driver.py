"""Serves a site from this machine, under a path of its own as GitHub Pages does."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat

LIVE = ".tm[data-at]"  # a player that has drawn a frame; a still is an image


class Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, target):
        super().copyfile(source, target)
        self.server.sent.append((self.path, source.tell()))

    def send_error(self, *arguments):
        super().send_error(*arguments)
        self.server.sent.append((self.path, 0))

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """The site's address, and a growing list of each file sent with its size."""
    handler = partial(Handler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.sent = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/", server.sent
        finally:
            server.shutdown()


def wait_until_opened(page):
    """Until the kernel is up, and whatever runs on opening has run."""
    page.locator(".jp-NotebookPanel[data-opened]").wait_for(timeout=180_000)


def write_notebook(path, *cells):
    """A notebook of these cells. One that starts with "# " is Markdown."""
    v4 = nbformat.v4
    made = [(v4.new_markdown_cell if c.startswith("# ") else v4.new_code_cell)(c) for c in cells]
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(v4.new_notebook(cells=made, metadata={"kernelspec": kernel}), path)
