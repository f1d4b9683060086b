"""The Practice page, the links to it, and a script of problems for each chapter."""

import hashlib
import json
import shutil
from contextlib import suppress
from dataclasses import replace
from html import escape
from pathlib import Path

from sphinx.application import Sphinx

from coursebuild.course import BUILD, PACKAGE, ROOT
from coursebuild.folders.folder import write_whole
from coursebuild.outputs.site.placeholders import filled, placeholder_in
from coursebuild.outputs.site.problems import ProblemWriter
from coursebuild.outputs.site.prose import docname
from coursebuild.running.saved import UTILS, digest_of, installed
from coursebuild.source import Box, Node, Page, Target, Text

FOLDER = "_practice"
SAVED = BUILD / ".practice.json"
PICKER = """\
<div class="picker pst-js-only">
<label for="practice-chapter">Chapter</label>
<select id="practice-chapter">{options}</select>
<a href="{first}">Read this chapter</a>
</div>
<div id="practice-problems"></div>
<noscript><p>The problems need JavaScript, which this browser has off.</p></noscript>
"""


class Practice:
    """A course with no page that has a {practice} directive gets none of this."""

    def __init__(self, pages: list[Page], app: Sphinx) -> None:
        self.app, self.pages = app, pages
        is_html = app.builder.format == "html"
        homes = (page for page in pages if placeholder_in(page, "practice"))
        self.home = next(homes, None) if is_html else None
        self.scripts = _scripts([x.name for x in pages], app) if self.home else {}

    def added_to(self, page: Page) -> Page:
        """The page as the site has it. The other outputs keep the original."""
        parts = list(page.parts)
        if self.home and page.name in self.scripts:
            exercises = [x for x in page.tasks if x.kind == "exercise"]
            after = parts.index(exercises[-1]) + 1 if exercises else len(parts)
            parts.insert(after, _link(Target(self.home.name, page.name)))
        if page is self.home and (place := placeholder_in(page, "practice")):
            parts = filled(parts, place, self._picker(page))
        return replace(page, parts=parts)

    def write(self, site: Path) -> None:
        shutil.rmtree(site / FOLDER, ignore_errors=True)
        for chapter, script in self.scripts.items():
            (site / FOLDER).mkdir(exist_ok=True)
            (site / FOLDER / f"{chapter}.js").write_bytes(script.encode())

    def _picker(self, home: Page) -> str:
        def address(page: Page) -> str:
            link = self.app.builder.get_relative_uri(docname(home), docname(page))
            return escape(link)

        chapters = [page for page in self.pages if page.name in self.scripts]
        if not chapters:
            return "<p>None of this course’s chapters has any yet.</p>"
        options = ""
        top = "../" * self.app.builder.get_target_uri(docname(home)).count("/")
        for page in chapters:
            # A new address for a new script, or browsers would go on showing the old.
            version = hashlib.sha256(self.scripts[page.name].encode()).hexdigest()[:8]
            number = f"{page.entry.number}. " if page.entry.number else ""
            options += (
                f'<option id="{page.name}" value="{page.name}" '
                f'data-script="{top}{FOLDER}/{page.name}.js?v={version}" '
                f'data-chapter="{address(page)}">{number}{escape(page.title)}</option>'
            )
        return PICKER.format(options=options, first=address(chapters[0]))


def _scripts(names: list[str], app: Sphinx) -> dict[str, str]:
    """Kept from build to build, until anything that a problem could use changes."""
    code = [*UTILS.rglob("*.py"), *PACKAGE.rglob("*.py")]
    files = [*code, *(ROOT / "data").rglob("*"), ROOT / "_config.yml"]
    key = [names, digest_of(files), installed()]
    with suppress(FileNotFoundError, ValueError):
        saved = json.loads(SAVED.read_bytes())
        if saved["key"] == key:
            return dict(saved["scripts"])
    writer = ProblemWriter(app)
    # A page that is opened from disk may load a script, and no other kind of file.
    scripts = {
        name: f"document.currentScript.problems = {json.dumps(html)};"
        for name in names
        if (html := writer.chapter(name))
    }
    write_whole(SAVED, json.dumps({"key": key, "scripts": scripts}).encode())
    return scripts


def _link(target: Target) -> Text:
    def text(words: str) -> Node:
        return Node("text", 0, text=words)

    link = Node("link", 0, [text("this chapter’s practice problems")], target=target)
    end = text(", which have new numbers at a click.")
    sentence: list[Node | Box] = [text("For more, try "), link, end]
    return Text("", 0, [Node("paragraph", 0, sentence)])
