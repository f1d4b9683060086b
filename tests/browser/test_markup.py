"""The page with every kind of markup, where its readers meet it."""

import pytest
from playwright.sync_api import expect

from browser.conftest import PHONE
from browser.test_site import UNFOLD, violations
from commands.conftest import Book

# Long enough for a link's target to be out of sight, and not yet drawn.
TERMS = "# Second\n\n## Beds\n\n" + "".join(
    f"## Term {n}'s name\n\n(end-{n})=\nAbout thing {n}.\n\n" for n in range(60)
)
LINKS = "\n[A term](second.md#term-40s-name), [a paragraph](#end-20), [it](#end).\n"
TERMS += "(end)=\n## Why café?\n\nAbout coffee.\n"
IS_DRAWN = """() => jupyterapp.shell.currentWidget.content.widgets.every(
  (cell) => !cell.isPlaceholder()
    && !cell.node.querySelector(".jp-RenderedMarkdown:empty")
)"""
OPEN_ALONE = """async (path) => {
  [...jupyterapp.shell.widgets("main")].forEach((widget) => widget.dispose());
  await jupyterapp.commands.execute("docmanager:open", { path });
}"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("markup") / "course")
    book.drop_code()
    book.add_sampler()
    book.write("chapters/second.md", TERMS)
    book.write("chapters/first.md", book.read("chapters/first.md") + LINKS)
    book.succeeds("given-that", "build")
    return book


def test_it_is_accessible_on_a_phone_and_prints_its_solutions(built, tab):
    tab.set_viewport_size(PHONE)
    tab.goto((built.root / "_build/html/chapters/sampler.html").as_uri())
    solution = tab.get_by_text("Because of the pangolins")
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert solution.is_visible()
    tab.evaluate("dispatchEvent(new Event('afterprint'))")
    assert not solution.is_visible()
    tab.evaluate(UNFOLD)
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert violations(tab) == []


def follow(lab, words, there):
    # JupyterLab draws cells when it has a spare moment, and each one moves the rest.
    lab.locator(".jp-Cell .jp-RenderedMarkdown:visible").first.wait_for()
    lab.get_by_text("| Idle").wait_for()
    lab.wait_for_function(IS_DRAWN)
    lab.get_by_role("link", name=words, exact=True).click()
    target = lab.get_by_role("paragraph").filter(has_text=there)
    expect(target).to_be_in_viewport(timeout=20_000)


def test_jupyterlab_shows_it_and_follows_its_links(built, open_in_lab, tmp_path):
    built.lab(tmp_path)
    lab = open_in_lab("02-sampler.ipynb")
    for alt, width in ("A blue square.", 120), ("An orange circle.", 60):
        expect(lab.get_by_alt_text(alt)).to_have_js_property(
            "naturalWidth", width, timeout=60_000
        )
    expect(lab.locator("mjx-container[display]")).to_have_count(4, timeout=30_000)
    assert lab.locator("mjx-merror").count() == 0
    follow(lab, "Exercise 1. Free cots", "Why are cots")
    lab.get_by_text("Solution", exact=True).click()
    expect(
        lab.get_by_role("paragraph").filter(has_text="the pangolins")
    ).to_be_visible()

    places = {"A term": "thing 40.", "a paragraph": "thing 20.", "it": "About coffee."}
    for words, there in places.items():
        lab.evaluate(OPEN_ALONE, "00-first.ipynb")
        follow(lab, words, there)
