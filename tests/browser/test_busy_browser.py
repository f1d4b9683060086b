"""Chromium may lose a page's storage if the page asks too soon. See layout.html."""

import contextlib
import os
import random
import signal
import threading
import time

import pytest


@contextlib.contextmanager
def stalling(browser):
    """Holds up the browser's main process, as a busy machine does, not its pages."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    (main,) = [x["id"] for x in processes if x["type"] == "browser"]
    done, chance = threading.Event(), random.Random(0)

    def stall():
        while not done.wait(chance.uniform(0, 0.01)):
            os.kill(main, signal.SIGSTOP)
            time.sleep(0.03)
            os.kill(main, signal.SIGCONT)

    thread = threading.Thread(target=stall)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@pytest.mark.needs("welcome")
def test_every_page_from_a_disk_gets_the_readers_storage(browser, tab, site, tmp_path):
    # The first script settles it, and the rest of the page would only slow the test.
    page = (site / "chapters" / "welcome.html").read_text("utf-8")
    start = tmp_path / "start.html"
    start.write_text("".join(page.partition("</script>")[:2]), "utf-8")
    tab.goto(start.as_uri())
    tab.evaluate("localStorage.mode = 'dark'")
    modes = []
    with stalling(browser):
        for _ in range(20):
            tab.goto(start.as_uri())
            modes.append(tab.evaluate("document.documentElement.dataset.mode"))
    assert set(modes) == {"dark"}
