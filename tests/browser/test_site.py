import gzip
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from browser.conftest import DESKTOP, PHONE
from coursebuild.course import contents
from pages import PAGES

# The rules whose verdict can change with the colours or the width.
COLOURS = ["color-contrast", "link-in-text-block"]
SCROLLING = ["scrollable-region-focusable"]
LOOKS = COLOURS + SCROLLING
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
# The theme then makes whatever now scrolls reachable by keyboard, after a short delay.
UNFOLD = """async () => {
  const folds = document.querySelectorAll("article details:not([hidden])");
  folds.forEach((fold) => (fold.open = true));
  await document.fonts.ready;
  await new Promise((done) => setTimeout(done, 50));
  document.getAnimations().forEach((fade) => fade.finish());
}"""
# Judging colours is slow. Elements that are alike in tag, class and style, and in those
# of all their ancestors, are alike in colour, so one of each kind is enough, and a
# kind that has passed on one page need not be judged on the next.
KEEP_ONE_OF_EACH_KIND = """(passed) => {
  const seen = new Set(JSON.parse(passed));
  function isNew(node, path) {
    if (node.shadowRoot) return true;
    const looks = ["class", "style", "hidden"].map((name) => node.getAttribute(name));
    const hasWords = [...node.childNodes].some((x) => x.data?.trim());
    const kind = `${path} ${[node.tagName, ...looks, node.pathname, hasWords]}`;
    const old = [...node.children].filter((child) => !isNew(child, kind));
    if (old.length === node.children.length && seen.has(kind)) return false;
    const isTitle = (child) => child.matches("summary");
    old.filter((child) => !isTitle(child)).forEach((child) => child.remove());
    seen.add(kind);
    return true;
  }
  isNew(document.querySelector("article"), "");
  return JSON.stringify([...seen]);
}"""
PASSED = {"kinds": "[]"}
CODE_THAT_SCROLLS = """() => [...document.querySelectorAll(".cell_input pre")]
  .filter((code) => code.scrollWidth > code.clientWidth)
  .map((code) => code.textContent)"""


def violations(tab, rules=WCAG, but=()):
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    options["rules"] = {rule: {"enabled": False} for rule in but}
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(Axe().axe_script)
    run = "async (options) => (await axe.run(options)).violations"
    found = tab.evaluate(run, options)
    return [
        (rule["id"], node["html"][:120]) for rule in found for node in rule["nodes"]
    ]


@pytest.mark.parametrize("name", [*(path.stem for path in contents()), "../search"])
def test_a_page_is_offline_light_and_accessible(visit, site, name):
    tab = visit(name, viewport=PHONE)
    if name == "../search":
        tab.get_by_role("searchbox").fill("P(A|B)")
        expect(tab.locator("#search-results math").first).to_be_visible()
    # The desktop's menus are the same on every page, and one has all the rules.
    when_wide = WCAG if name == next(iter(contents())).stem else SCROLLING
    for size, rules in (PHONE, WCAG), (DESKTOP, when_wide):
        tab.set_viewport_size(size)
        tab.evaluate(UNFOLD)
        assert tab.evaluate("document.documentElement.scrollWidth") == size["width"]
        assert tab.evaluate(CODE_THAT_SCROLLS) == []
        assert violations(tab, rules, but=COLOURS) == []

    kinds = tab.evaluate(KEEP_ONE_OF_EACH_KIND, PASSED["kinds"])
    for scheme, size in ("dark", DESKTOP), ("light", PHONE):
        tab.set_viewport_size(size)
        tab.emulate_media(color_scheme=scheme)
        expect(tab.locator("html")).to_have_attribute("data-theme", scheme)
        tab.evaluate(UNFOLD)
        assert violations(tab, COLOURS) == []
    PASSED["kinds"] = kinds

    loaded = {url for url in tab.requests if not url.startswith("data:")}
    assert [url for url in loaded if not url.startswith(site.as_uri())] == []
    files = {Path(url2pathname(urlsplit(url).path)) for url in loaded}
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 300_000


def test_every_internal_link_leads_somewhere(site):
    pages = {
        path: BeautifulSoup(path.read_bytes(), "html.parser")
        for path in [*site.glob("*.html"), *site.glob("chapters/*.html")]
    }
    anchors = {
        path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()
    }
    for path, page in pages.items():
        for tag in page.select("a[href], link[href]"):
            link = urlsplit(tag["href"])
            if not link.scheme:
                target = (
                    (path.parent / unquote(link.path)).resolve() if link.path else path
                )
                assert target.is_file(), f"{path.name} links to {tag['href']}"
                assert not link.fragment or link.fragment in anchors[target], tag
        for tag in page.select("article :is(code, pre, math, script, style)"):
            tag.clear()
        prose = "".join(article.get_text() for article in page.select("article"))
        raw = re.findall(r"\\.*|\$(?!\d).*", prose)  # A price is none.
        assert not raw, f"{path.name} shows raw LaTeX"


@pytest.mark.parametrize("is_served", [False, True])
@pytest.mark.needs("fingerprints")
def test_search_works_from_disk_and_under_a_sub_path(visit, sub_path, is_served):
    tab = visit("welcome", base=sub_path if is_served else None)
    tab.get_by_role("searchbox").fill("prosecutor")
    tab.keyboard.press("Enter")
    tab.locator("#search-results li", has_text="Fingerprints").locator(
        "a"
    ).first.click()
    expect(tab.locator(":target")).to_contain_text("prosecutor’s fallacy")
    assert tab.locator("mark, .highlighted").count() == 0


@pytest.mark.needs("monty-hall")
def test_the_menu_opens_by_keyboard_on_a_phone(visit):
    tab = visit("welcome", viewport=PHONE)
    tab.locator(".primary-toggle").press("Enter")
    tab.locator("dialog[open] a", has_text="Monty Hall").press("Enter")
    tab.wait_for_url("**/monty-hall.html")
    assert tab.evaluate(
        "document.fonts.ready.then(() => document.fonts.check('1em Course Maths'))"
    )
    assert tab.locator("math").count() > 10


@pytest.mark.needs("monty-hall")
def test_a_drawer_closes_after_a_tap_and_gives_back_the_focus(visit):
    tab = visit("monty-hall", viewport=PHONE)
    drawer = tab.locator("dialog[open]")
    for button in map(tab.locator, [".primary-toggle", ".secondary-toggle"]):
        button.press("Enter")
        drawer.locator("a").first.press("Escape")
        expect(button).to_be_focused()

    tab.locator(".primary-toggle").click()
    drawer.locator("a.current").click()
    expect(drawer).to_have_count(0)
    expect(tab.locator(".primary-toggle")).to_be_focused()

    tab.locator(".secondary-toggle").click()
    drawer.get_by_role("link", name="Exercises").click()
    expect(drawer).to_have_count(0)
    expect(tab.locator("#exercises > h2")).to_be_in_viewport()
    tab.keyboard.press("Tab")
    expect(tab.locator("#exercises :focus")).to_have_count(1)


# For each cell: its text when selected, and any line that wraps left of where it began.
WRAPPED = """() => [...document.querySelectorAll(".cell_input pre")].map((code) => {
  getSelection().selectAllChildren(code);
  const outdented = [...code.querySelectorAll(".code-line")].filter((line) => {
    const tokens = [...line.children].filter((x) => /^\\S/.test(x.textContent));
    const [first, ...rest] = tokens.flatMap((x) => [...x.getClientRects()]);
    const isShallow = line.textContent.search(/\\S/) <= 12;
    return isShallow && rest.some((x) => x.top > first.top + 5 && x.left <= first.left);
  });
  return [String(getSelection()).trimEnd(), outdented.map((x) => x.textContent)];
})"""


@pytest.mark.needs("monty-hall")
def test_wrapped_code_hangs_from_its_indent_and_is_copied_exactly(visit):
    tab = visit("monty-hall", viewport={"width": 320, "height": 600})
    tab.evaluate(UNFOLD)
    assert tab.evaluate(CODE_THAT_SCROLLS) == []
    copied, outdented = zip(*tab.evaluate(WRAPPED), strict=True)
    (page,) = (page for page in PAGES if page.name == "monty-hall")
    assert len(copied) > 10 and set(copied) <= {cell.source for cell in page.code}
    assert not any(outdented)
