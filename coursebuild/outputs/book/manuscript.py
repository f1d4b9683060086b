"""The book from cover to index: what comes in which order."""

import re
from itertools import chain, groupby

from coursebuild.course import ROOT, released_solutions, repository, setting
from coursebuild.outputs.book.index import find_marks, glossary_terms
from coursebuild.outputs.book.maths import convert_maths
from coursebuild.outputs.book.prose import Shared, Writer
from coursebuild.outputs.book.syntax import Typst, call, content, origin, text
from coursebuild.running.shown import Shown
from coursebuild.source import Box, Node, Page, Part, Text, walk
from coursebuild.source.glossary import GLOSSARY_PAGE, TERM_LEVEL, is_term


class Manuscript:
    def __init__(self, pages: list[Page], shown: dict[str, dict[int, list[Shown]]]):
        chapters = {page.name: page.entry.number for page in pages}
        shared = Shared(
            convert_maths(pages), find_marks(pages), glossary_terms(pages), chapters
        )
        self.files = shared.files
        self._writers = [Writer(page, shown[page.name], shared) for page in pages]
        self._released = released_solutions()

    def write(self) -> str:
        by_part = groupby(self._writers, lambda writer: writer.page.entry.part)
        parts = [(title, list(writers)) for title, writers in by_part]
        written = [self._part(title, writers) for title, writers in parts]
        # Hints and solutions go before the pages for looking things up.
        last = max(
            (
                number
                for number, (_, writers) in enumerate(parts)
                if any(x.page.tasks or x.page.entry.number for x in writers)
            ),
            default=0,
        )
        written.insert(last + 1, self._folds("hint") + self._folds("solution"))
        licence = ROOT / "LICENSE"
        terms = licence.read_text("utf-8-sig") if licence.is_file() else ""
        book = call(
            "book",
            content("".join(written) + call("index")),
            title=setting("title"),
            author=setting("author"),
            copyright=setting("copyright"),
            licence=[" ".join(x.split()) for x in re.split(r"\n\s*\n", terms)],
            repository=repository()[0],
        )
        return f'#import "book.typ": *\n{book}'

    def _part(self, title: str, writers: list[Writer]) -> str:
        chapters = content("".join(map(self._chapter, writers)))
        if not title:
            return f"#{chapters}"
        numbered = re.fullmatch(r"([IVXL]+|\d+)\. (.+)", title)
        number, name = numbered.groups() if numbered else (None, title)
        has_page = any(writer.page.entry.number for writer in writers)
        return call("part", number, name, chapters, has_page=has_page)

    def _chapter(self, writer: Writer) -> str:
        page = writer.page
        things = [x for p in page.parts for x in (p.nodes if type(p) is Text else [p])]
        title = _title(page)
        things = [thing for thing in things if thing is not title]
        at = content(f"{call('anchor', writer.label())}#{writer.at(title)}")
        body = content(self._body(writer, things))
        chapter = call(
            "chapter", page.entry.number, writer.title(title.children), at, body
        )
        return origin(page.name, title.line) + chapter

    def _body(self, writer: Writer, things: list[Part | Node]) -> str:
        """Section by section, since a run of the glossary's terms is set apart."""
        sections: list[list[Part | Node]] = []
        for thing in things:
            is_heading = isinstance(thing, Node) and 0 < thing.level <= TERM_LEVEL
            sections += [[]] if is_heading or not sections else []
            sections[-1].append(thing)
        written = ""
        for are_terms, run in groupby(sections, lambda x: is_term(writer.page, x[0])):
            if are_terms:
                entries = [
                    (writer.title(term.children), writer.at(term), writer.write(rest))
                    for term, *rest in run
                    if isinstance(term, Node)
                ]
                written += call("glossary", entries)
                continue
            for thing in chain(*run):
                if writer.page.name == GLOSSARY_PAGE and isinstance(thing, Node):
                    # A heading cannot hold on to the columns under it.
                    written += call("need-room") * bool(thing.level)
                if isinstance(thing, Box) and thing.is_task:
                    written += self._task(writer, thing)
                else:
                    written += f"#{writer.write([thing])}"
        return written

    def _task(self, writer: Writer, task: Box) -> str:
        page = writer.page
        folds = task.folds(page.name in self._released)
        return origin(page.name, task.line) + call(
            "task",
            task.kind,
            _numbered(page, task) or writer.write(task.heading),
            writer.write(task.statement),
            at=writer.label(task.anchor),
            folds=[(x.kind, writer.label(f"{task.anchor}/{x.kind}")) for x in folds],
            whole=writer.is_short(task.statement),
        )

    def _folds(self, kind: str) -> str:
        """All the hints or all the solutions, apart so that a hint spoils nothing."""
        written = ""
        for writer in self._writers:
            page, entries = writer.page, ""
            for task in page.tasks:
                for fold in task.folds(page.name in self._released):
                    if fold.kind != kind:
                        continue
                    own = [writer.label(fold.anchor)] * bool(fold.anchor)
                    entries += call(
                        "answer",
                        _numbered(page, task) or writer.title(task.heading),
                        writer.write(fold.parts),
                        at=[writer.label(f"{task.anchor}/{kind}"), *own],
                        task=writer.label(task.anchor),
                    )
            withheld = kind == "solution" and any(
                task.folds(True) != task.folds(page.name in self._released)
                for task in page.tasks
            )
            if entries or withheld:
                title = writer.title(_title(page).children)
                number, body = page.entry.number, content(entries)
                written += call("answers-to", number, title, body, withheld=withheld)
        return call("answers", kind, content(written)) * bool(written)


def _title(page: Page) -> Node:
    return next(x for x in walk(page.parts) if type(x) is Node and x.kind == "heading")


def _numbered(page: Page, task: Box) -> Typst | None:
    """A question with no title needs a number, as its solution is not beside it."""
    if task.kind == "exercise" or task.title:
        return None
    questions = [id(x) for x in page.tasks if x.kind == task.kind and not x.title]
    return content(text(f"{task.words} {questions.index(id(task)) + 1}"))
