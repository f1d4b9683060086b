"""Chromium as a slow phone, and a server that sends a site as a static host would."""

import gzip
import mimetypes
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

CPU_SLOWDOWN = 4
# Lighthouse's slow 4G, in milliseconds and bytes a second.
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}
# Playwright could block other hosts too, but would switch off the cache to do it.
HEADERS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:",
    "Cache-Control": "max-age=600",
    "Content-Encoding": "gzip",
}
NO_OTHER_HOST = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
SERVED = {".html", ".css", ".js", ".svg", ".png", ".jpg", ".woff2"}


@contextmanager
def served(site: Path) -> Iterator[str]:
    """Gives the site's address. Files are zipped first, so no visit waits on it."""
    files = {
        f"/{path.relative_to(site).as_posix()}": gzip.compress(path.read_bytes(), 6)
        for path in site.rglob("*")
        if path.suffix in SERVED
    }

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            name = unquote(urlsplit(self.path).path)
            if name not in files:
                self.send_error(404)
                return
            self.send_response(200)
            kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
            own = {"Content-Type": kind, "Content-Length": str(len(files[name]))}
            for header in (HEADERS | own).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(files[name])

        def handle(self) -> None:
            with suppress(ConnectionError):  # A page was left while it was loading.
                super().handle()

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def chromium() -> Iterator[Browser]:
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        raise SystemExit("This needs Chromium on PATH, or its path in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=NO_OTHER_HOST)


@contextmanager
def phone(browser: Browser) -> Iterator[Page]:
    """A tab with nothing in its cache, whose every page has `stopwatch.js`."""
    with browser.new_page(
        viewport={"width": 375, "height": 700}, is_mobile=True, has_touch=True
    ) as tab:
        tab.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        devtools = tab.context.new_cdp_session(tab)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        yield tab
