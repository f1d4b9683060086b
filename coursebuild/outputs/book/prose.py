"""A page's text, cells and boxes, as calls to the design."""

import base64
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

from coursebuild.outputs.book.index import Mark
from coursebuild.outputs.book.maths import rejoined, spoken
from coursebuild.outputs.book.results import result
from coursebuild.outputs.book.syntax import Typst, call, content, origin, text
from coursebuild.running.shown import Shown
from coursebuild.source import Box, Code, Node, Page, Part, Text, cells_of, walk
from coursebuild.source.glossary import GLOSSARY_PAGE

WRAPPERS = {"emphasis": "emph", "strong": "strong", "quote": "quotation"}
WRAPPERS |= {"subscript": "sub", "superscript": "super", "bibliography": "works"}
SUFFIXES = {"image/svg+xml": ".svg", "image/png": ".png", "image/jpeg": ".jpg"}
SAYS_WHERE = re.compile(
    r"[Cc]hapter \d|(first|previous|last|next|final) chapter|Part [IVXL\d]+\b"
)
LINE_LENGTH, SHORT_BOX_LINES = 85, 13
LEAD_IN_LINES = {"equation": inf, "listing": 1, "list": 3, "table": 3, "figure": 3}


@dataclass
class Shared:
    """What the writers of all the pages draw on, or add to."""

    maths: dict[str, str]
    marks: dict[int, list[Mark]]
    terms: dict[str, str]
    chapters: dict[str, int | None] = field(default_factory=dict)
    """Each page's number, if it has one."""
    files: dict[str, bytes] = field(default_factory=dict)


class Writer:
    def __init__(self, page: Page, shown: dict[int, list[Shown]], shared: Shared):
        self.page, self.shown, self.shared = page, shown, shared
        self._before = " "
        """The last character written, which says whether a quotation mark opens."""
        self._within: list[str] = []
        self._lead_ins = {id(thing) for thing in _lead_ins(page)}

    def label(self, anchor: str = "") -> str:
        return f"{self.page.name}/{anchor}"

    def write(self, things: Iterable[Part | Node]) -> Typst:
        self._before = " "
        return content(self._all(things))

    def _all(self, things: Iterable[Part | Node]) -> str:
        return "".join(map(self._one, things))

    def _one(self, thing: Part | Node) -> str:
        if isinstance(thing, Text):
            return self._all(thing.nodes)
        start = origin(self.page.name, thing.line)
        if isinstance(thing, Code):
            cell = self._cell(thing)
            is_held = cell and id(thing) in self._lead_ins
            return start + (call("with-next", content(cell)) if is_held else cell)
        if isinstance(thing, Box):
            title, body = self.write(thing.heading), self.write(thing.parts)
            at = self._anchor(thing)
            look = thing.name or thing.kind
            return start + call(
                "panel", look, title, body, at=at, whole=self.is_short(thing.parts)
            )
        self._within.append(thing.kind)
        written = self._node(thing)
        self._within.pop()
        return start + written

    def _node(self, node: Node) -> str:
        match node.kind:
            case "text":
                return self._words(node)
            case "html":
                problem = "the book cannot print HTML. Write this in Markdown"
                raise self.page.error(node.line, problem)
            case "group":
                return self._all(node.children)
            case "heading":
                return call(
                    "section", node.level, self.title(node.children), self.at(node)
                )
            case "paragraph" if _is_alphabet(node):
                return ""
            case "paragraph":
                return self._paragraph(node)
            case "code":
                self._before = "x"
                return call("code", node.text) + self._marks(node)
            case "maths":
                self._before = "x"
                return call(
                    "maths",
                    self._formula(node.text),
                    spoken(node.text),
                    self.page.place(node.line),
                )
            case "break":
                self._before = " "
                return call("linebreak")
            case "link":
                return self._link(node) + self._marks(node)
            case "footnote" if "title" in self._within:
                return ""
            case "footnote":
                before, body = self._before, self.write(node.children)
                self._before = before
                return call("note", body)
            case "image":
                assert node.file
                image = self._image(
                    node.file.suffix.lower(), node.file.read_bytes(), node.text
                )
                width = node.style.replace("px", "*0.75pt") or "auto"
                return call("picture", image, width=Typst(width))
            case "emphasis" | "strong" | "subscript" | "superscript":
                body = content(self._all(node.children))
                return call(WRAPPERS[node.kind], body) + self._marks(node)
        return call("anchor", self._anchor(node)) * bool(node.anchor) + self._block(
            node
        )

    def _paragraph(self, node: Node) -> str:
        kinds = [x.kind for x in node.children]
        body = call("anchor", self._anchor(node)) * bool(node.anchor)
        body += f"#{self.write(node.children)}{call('parbreak')}"
        if kinds == ["image"]:
            return call("align", Typst("center"), content(body))
        introduces = node.words.endswith(":") or id(node) in self._lead_ins
        if kinds == ["code"]:
            return call("signature", content(body))
        return call("with-next", content(body)) if introduces else body

    def _block(self, node: Node) -> str:
        place = self.page.place(node.line)
        match node.kind:
            case "rule":
                return call("rule")
            case "listing":
                return call("listing", node.text.expandtabs(4), node.style)
            case "equation":
                forms = [*map(self._formula, (rejoined(node.text), node.text))]
                return call("equation", *forms, spoken(node.text), node.number, place)
            case "list":
                items = [self.write(item.children) for item in _inner(node)]
                if node.number:
                    return call("enum", *items, start=int(node.number))
                options = (re.match(r"\([a-z]\) ", x.words) for x in node.children)
                return call("options" if all(options) else "list", *items)
            case "table":
                rows = [
                    [self.write(x.children) for x in _inner(r)] for r in _inner(node)
                ]
                sides = [Typst(x.style or "left") for x in _inner(_inner(node)[0])]
                return call("text-table", rows, sides, place)
            case "figure":
                return self._captioned(node, self._all(node.children[:-1]))
        return call(WRAPPERS[node.kind], self.write(node.children))

    def title(self, words: list[Node | Box]) -> Typst:
        """Words that may be repeated elsewhere: no links, footnotes or marks."""
        marks, self.shared.marks = self.shared.marks, {}
        self._within.append("title")
        title = self.write(words)
        self._within.pop()
        self.shared.marks = marks
        return title

    def at(self, heading: Node) -> Typst:
        """All that belongs at a heading, and only there."""
        notes = self._all(x for x in walk([heading]) if x.kind == "footnote")
        marks = "".join(self._marks(node) for node in walk([heading]))
        return content(call("anchor", self.label(heading.anchor)) + marks + notes)

    def is_short(self, parts: list[Part]) -> bool:
        """Whether a box of these is better moved to the next page than broken."""
        nodes = [x for x in walk(parts) if isinstance(x, Node)]
        cells = [x for x in _printed(parts) if isinstance(x, Code)]
        if any(self.shown[x.line] for x in cells) or any(x.file for x in nodes):
            return False
        listings = [x.text for x in nodes if x.kind == "listing"]
        lines = sum(x.count("\n") + 1 for x in [*listings, *(x.source for x in cells)])
        lines += sum(x.kind in ("paragraph", "row", "equation") for x in nodes)
        return lines + sum(len(x.text) for x in nodes) / LINE_LENGTH <= SHORT_BOX_LINES

    def _anchor(self, thing: Node | Box) -> str | None:
        return self.label(thing.anchor) if thing.anchor else None

    def _words(self, node: Node) -> str:
        words = ""
        for letter in node.text.replace("\n", " ").replace(" °", "\xa0°"):
            opens = self._before.isspace() or self._before in "([{—–“‘"
            self._before = {"'": "’‘"[opens], '"': "”“"[opens]}.get(letter, letter)
            words += self._before
        written, start = "", 0
        for mark in self.shared.marks.get(id(node), []):
            written += _breakable(words[start : mark.offset]) + _mark(mark)
            start = mark.offset
        return written + _breakable(words[start:])

    def _marks(self, node: Node | Box) -> str:
        return "".join(map(_mark, self.shared.marks.get(id(node), [])))

    def _formula(self, latex: str) -> Typst:
        return Typst(f"${self.shared.maths[latex]} $.body")

    def _link(self, node: Node) -> str:
        words, target = content(self._all(node.children)), node.target
        if "title" in self._within:
            return f"#{words}"
        if not target:
            is_aside = {"footnote", "bibliography", "table", "list"} & {*self._within}
            is_bare = node.text.removeprefix("mailto:") == node.words
            where = None if is_bare else "beside" if is_aside else "below"
            return call("web-link", node.text, words, address=where)
        label = f"{target.page}/{target.anchor}"
        if target.page == GLOSSARY_PAGE and target.anchor in self.shared.terms:
            return call("term-link", label, words)
        chapter = None if target.anchor else self.shared.chapters.get(target.page)
        if chapter and not SAYS_WHERE.search(" ".join(node.words.split())):
            return call("cross-link", label, words, chapter=chapter)
        # These are found by their own number, or by their author.
        is_numbered = re.fullmatch(r"(Figure |Table |\()[\d.]+\)?", node.words)
        is_near = is_numbered and target.page == self.page.name
        is_quiet = bool(is_near or target.anchor.startswith("cite-"))
        return call("cross-link", label, words, paged=not is_quiet)

    def _cell(self, cell: Code) -> str:
        outputs = ""
        for shown in self.shown[cell.line] * (cell.treats("output") != "remove"):
            outputs = outputs and call("with-next", content(outputs))
            if not shown.is_image:
                outputs += result(shown, self.page.place(cell.line))
                continue
            is_svg = shown.form == "image/svg+xml"
            data = shown.content.encode() if is_svg else base64.b64decode(shown.content)
            outputs += call("plot", self._image(SUFFIXES[shown.form], data, cell.alt))
        if cell.figure:
            outputs = self._captioned(cell.figure, outputs) if outputs else ""
        written = outputs
        if cell.figure and cell.figure.anchor:
            written = call("anchor", self._anchor(cell.figure)) + outputs
        if cell.treats("input") == "remove" or not cell.source:
            return written
        source = cell.source.expandtabs(4)
        # A plot is tall, and would leave a large gap if it took its code along.
        is_plot = all(shown.is_image for shown in self.shown[cell.line])
        leads_on = bool(outputs) and not (is_plot and source.count("\n") > 1)
        return call("listing", source, "python", leads_on=leads_on) + written

    def _captioned(self, figure: Node, body: str) -> str:
        caption = self.write(_inner(figure)[-1].children)
        return call("captioned", figure.number, caption, content(body))

    def _image(self, suffix: str, data: bytes, alt: str) -> Typst:
        name = f"picture-{len(self.shared.files)}{suffix}"
        self.shared.files[name] = data
        return content(call("image", name, alt=alt))


def _lead_ins(page: Page) -> Iterator[Node | Code]:
    """What should not end a page.

    That is the words before a formula or an interactive, a line before code, or a few
    lines before a table, a list or a figure. An interactive keeps its closing words.
    """
    tries = (x for x in walk(page.parts) if isinstance(x, Box) and x.kind == "try")
    for box in tries:
        yield from box.parts[0].nodes if isinstance(box.parts[0], Text) else []
        for part, closing in pairwise(_printed(box.parts)):
            if isinstance(part, Code) and isinstance(closing, Text):
                yield part
    cells = _printed(page.parts)
    blocks = (
        x for cell in cells for x in (cell.nodes if isinstance(cell, Text) else [cell])
    )
    for block, after in pairwise(blocks):
        if isinstance(block, Node):
            kind = after.kind if isinstance(after, Node) else "listing"
            if isinstance(after, Code) and after.treats("input") == "remove":
                kind = "figure"
            if len(block.words) <= LEAD_IN_LINES.get(kind, 0) * LINE_LENGTH:
                yield block


def _printed(parts: list[Part]) -> list[Text | Code]:
    cells = cells_of(parts)
    return [x for x in cells if isinstance(x, Text) or "remove-cell" not in x.tags]


def _inner(node: Node) -> list[Node]:
    return [x for x in node.children if isinstance(x, Node)]


def _mark(mark: Mark) -> str:
    return call("mark", mark.entry, mark.is_code, mark.is_definition)


def _breakable(words: str) -> str:
    """A word too long for a line is given places at which to break."""
    pieces = enumerate(re.split(r"(\S{36,})", words))
    return "".join(call("anywhere", x) if n % 2 else text(x) for n, x in pieces)


def _is_alphabet(paragraph: Node) -> bool:
    """A row of letters to click on, which paper has no use for."""
    letters = [x.words for x in paragraph.children if x.kind == "link"]
    is_bare = not re.search(r"\w\w", paragraph.words)
    return len(letters) > 2 and is_bare and not paragraph.anchor
