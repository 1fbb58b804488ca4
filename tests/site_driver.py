"""Serves a site from this machine, under a path of its own as GitHub Pages does."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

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
    page.locator(".jp-NotebookPanel[data-opened]").wait_for()
