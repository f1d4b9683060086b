"""Decides which pages Sphinx must make again, and whether the build has succeeded."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.parsers import Parser
from sphinx.util.nodes import make_refnode

from coursebuild.course import PACKAGE, ROOT, CourseError, released_solutions
from coursebuild.folders.folder import FolderError
from coursebuild.outputs.site.answer_box import answer_key
from coursebuild.outputs.site.document import Document
from coursebuild.outputs.site.downloads import add_links, write_downloads
from coursebuild.outputs.site.practice import Practice
from coursebuild.outputs.site.progress import Progress
from coursebuild.outputs.site.prose import docname
from coursebuild.outputs.site.publish import open_site, publish, workshop
from coursebuild.outputs.site.search import write_search
from coursebuild.outputs.site.slides import deck_of, write_decks
from coursebuild.running.saved import digest_of
from coursebuild.running.shown import shown_on
from coursebuild.source import Node, Page, read_pages, walk
from utils.checking import find_answer


class CourseFailure(SphinxError):
    category = "The course cannot be built"


class Build:
    """Keeps a stamp for each page, but only while the last build was a clean one.

    So after a warning, an error or an interruption, every page is made again.
    Sphinx works in a folder of our own, and only a clean build is copied out of it.
    """

    def __init__(self, app: Sphinx) -> None:
        self.site = Path(app.outdir)
        self.workshop = workshop(self.site)
        app.outdir = type(app.outdir)(self.workshop)

    def start(
        self,
        app: Sphinx,
        env: BuildEnvironment,
        added: set[str],
        changed: set[str],
        removed: set[str],
    ) -> list[str]:
        self.stamp_file = Path(app.doctreedir) / f"stamps-{app.builder.name}.json"
        old = self.stamp_file.read_text("utf-8") if self.stamp_file.exists() else ""
        self.stamp_file.unlink(missing_ok=True)
        self.offers_book = bool(app.config.offers_book)
        with _as_failure():
            self._stamp(app)
        if removed or digest_of(self.workshop.rglob("*")) not in old:
            # Sphinx would neither miss a lost file nor clear up after a dropped page.
            old = ""
        stale = [name for name, stamp in self.stamps.items() if stamp not in old]
        if len(stale) == len(self.stamps):
            # Or else hidden solutions would leave their figures and words behind.
            shutil.rmtree(self.workshop, ignore_errors=True)
            self.workshop.mkdir(exist_ok=True)
        self.stale = [self.documents[name] for name in stale]
        return stale

    def _stamp(self, app: Sphinx) -> None:
        self.pages = read_pages()
        self.practice = Practice(self.pages, app)
        self.progress = Progress(self.pages, app)
        pages = [self.progress.added_to(self.practice.added_to(x)) for x in self.pages]
        shown, released = shown_on(self.pages), released_solutions()
        self.documents = {
            docname(page): Document(page, shown[page.name], page.name in released)
            for page in pages
        }
        # Each page shows the contents and the theme.
        shared = digest_of([*PACKAGE.glob("outputs/site/**/*"), *ROOT.glob("_*.yml")])
        shared += repr([self.offers_book, *(page.title for page in self.pages)])
        shared += repr(self.progress.stamps)
        self.stamps = {
            docname(page): _digest(shared, page, shown[page.name]) for page in pages
        }

    def parser(self) -> type[Parser]:
        """Hands Sphinx the pages that have been read already."""
        build = self

        class AlreadyRead(Parser):
            supported = ("course",)

            def parse(self, source: str, document: nodes.document) -> None:
                with _as_failure():
                    build.documents[document.settings.env.docname].fill(document)

        return AlreadyRead

    def follow(
        self,
        app: Sphinx,
        env: BuildEnvironment,
        link: nodes.Element,
        words: nodes.Element,
    ) -> nodes.reference | None:
        if link["reftype"] != "course":
            return None
        names = {page.name: docname(page) for page in self.pages}
        here, there = link["refdoc"], names[link["reftarget"]]
        return make_refnode(app.builder, here, there, link["anchor"] or None, words)

    def add_links(
        self,
        app: Sphinx,
        name: str,
        template: str,
        context: dict[str, Any],
        tree: nodes.document | None,
    ) -> None:
        if app.builder.name == "html" and name in self.documents:
            context["slides"] = deck_of(self.documents[name].page)
        add_links(self.pages, name, context, self.offers_book)
        self.progress.add_to_context(name, context, tree)
        if name == "search":
            write_search(self.pages, app, context)

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error or app._warncount:
            app.statuscode = 1
            return
        with _as_failure():
            self.practice.write(self.workshop)
            if app.builder.name == "html":
                write_downloads(self.pages, self.workshop, self.offers_book)
                write_decks(self.stale, app)
            stamps = [self.stamps, digest_of(self.workshop.rglob("*"))]
            self.stamp_file.write_text(json.dumps(stamps), "utf-8")
            publish(self.workshop, open_site(self.site), is_default=True)


@contextmanager
def _as_failure() -> Iterator[None]:
    """Sphinx shows its own errors as a sentence, and any other as a traceback."""
    try:
        yield
    except (CourseError, FolderError) as problem:
        raise CourseFailure(str(problem)) from None


def _digest(shared: str, page: Page, shown: object) -> str:
    """Of all that a page is made from: its tree, outputs, images and answers."""
    images = (x.file for x in walk(page.parts) if isinstance(x, Node) and x.file)
    keys = [answer_key(task, find_answer(task.name)) for task in page.tasks]
    whole = repr([shared, page, shown, digest_of(images), keys])
    return hashlib.sha256(whole.encode()).hexdigest()
