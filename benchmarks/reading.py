"""The site on a slow phone, beside a stock Jupyter Book of the same text."""

import gzip
import random
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

from benchmarks.phone import chromium, phone, served
from benchmarks.timing import heading, row, show
from coursebuild.source import Node, read_pages, walk
from coursebuild.source.glossary import entries_of

QUERIES = 4  # of each kind
PHRASE = re.compile(r"\b[a-z]{5,} [a-z]{5,}\b")


@dataclass
class Visit:
    paint: float
    ready: float
    """Until an answer box or a deck responds, or a search shows a result."""
    bytes: float


def visit(tab: Page, address: str) -> Visit:
    tab.goto(address, wait_until="commit")
    return Visit(**tab.evaluate("stopwatch.visit()"))


def by_weight(site: Path) -> list[str]:
    """The chapters that have a deck, lightest first, by their text and figures."""

    def weight(name: str) -> int:
        page = (site / "chapters" / name).read_bytes()
        images = {x.decode() for x in re.findall(rb'src="\.\./(_images/[^"]+)', page)}
        files = [page, *((site / image).read_bytes() for image in images)]
        return sum(len(gzip.compress(content)) for content in files)

    return sorted(sorted(x.name for x in site.glob("slides/*.html")), key=weight)


def drawn_queries() -> dict[str, list[str]]:
    pages, rng = read_pages(), random.Random(0)
    nodes = (x for page in pages for x in walk(page.parts) if isinstance(x, Node))
    phrases = {y for x in nodes if x.kind == "text" for y in PHRASE.findall(x.text)}
    return {
        "a term of the glossary": rng.sample(
            [x.title for x in entries_of(pages)], QUERIES
        ),
        "two words of the text": rng.sample(sorted(phrases), QUERIES),
    }


def chapter_visits(
    browser: Browser, site: str, chapters: dict[str, str], taps: dict[str, list[float]]
) -> dict[str, Visit]:
    """Each chapter is a first page once, and the second page after another.

    There, each stopwatch that `taps` names is run, and its times are added.
    """
    first, second, sizes = {}, {}, list(chapters)
    for size, then in zip(sizes, sizes[1:] + sizes[:1], strict=True):
        with phone(browser) as tab:
            first[size] = visit(tab, f"{site}/chapters/{chapters[size]}")
            second[then] = visit(tab, f"{site}/chapters/{chapters[then]}")
            for kind, times in taps.items():
                times += tab.evaluate(f"stopwatch.{kind}()")
    return {
        f"The {size} chapter, as a {turn} page": visits[size]
        for turn, visits in [("first", first), ("second", second)]
        for size in sizes
    }


def searches(
    browser: Browser, site: str, queries: dict[str, list[str]], is_typed: bool
) -> dict[str, Visit]:
    """A stock book loads its search page again for each query."""

    def opened(tab: Page, query: str) -> Visit:
        return visit(tab, f"{site}/search.html?{urlencode({'q': query})}")

    def typed(tab: Page, query: str) -> Visit:
        return Visit(**tab.evaluate("x => stopwatch.type(x)", query))

    visits, further = {}, []
    for kind, (query, *others) in queries.items():
        with phone(browser) as tab:
            visits[f"Search for {kind}, as a first page"] = opened(tab, query)
            further += [(typed if is_typed else opened)(tab, x) for x in others]
    ready, sizes = mean(x.ready for x in further), mean(x.bytes for x in further)
    return visits | {
        f"A further query, the mean of {len(further)}": Visit(0, ready, sizes)
    }


def cells(visit: Visit | None, has_use: bool = True) -> list[str]:
    if not visit:
        return [""] * 3
    times = visit.paint, visit.ready * has_use
    return [*(show(x) if x else "" for x in times), f"{visit.bytes / 1000:,.0f}"]


def measure(ours: Path, stock: Path) -> None:
    """Prints the tables for two built folders of HTML."""
    names, queries = by_weight(ours), drawn_queries()
    chapters = {
        "lightest": names[0],
        "median": names[len(names) // 2],
        "heaviest": names[-1],
    }
    taps: dict[str, list[float]] = {"verdicts": [], "interactives": []}
    with chromium() as browser, served(ours) as site, served(stock) as rival:
        us = chapter_visits(browser, site, chapters, taps)
        them = chapter_visits(browser, rival, chapters, {})
        for job, page in [
            ("The median chapter's deck", f"slides/{chapters['median']}"),
            ("Practice", "chapters/practice.html"),
        ]:
            with phone(browser) as tab:
                us[f"{job}, as a first page"] = visit(tab, f"{site}/{page}")
        us |= searches(browser, site, queries, is_typed=True)
        found = searches(browser, rival, queries, is_typed=False)

    heading(
        "On a slow phone",
        *("First paint", "Usable", "KB"),
        *("Stock's first paint", "Stock's first result", "Stock's KB"),
    )
    for job, seen in us.items():
        row(job, *cells(seen), *cells((them | found).get(job), job in found))
    print()
    heading("From a tap, in those three chapters", "Tried", "Median", "Slowest")
    jobs = "An answer's verdict", "An interactive's response"
    for job, times in zip(jobs, taps.values(), strict=True):
        row(job, len(times), show(median(times)), show(max(times)))
