"""A page and its outputs, as a Sphinx document."""

import base64
import hashlib
from collections.abc import Callable

from docutils import nodes
from sphinx import addnodes

from coursebuild.course import BUILD
from coursebuild.outputs.site.answer_box import GUESS_BOXES, answer_box, without_options
from coursebuild.outputs.site.elements import box, box_title
from coursebuild.outputs.site.interactives import share_one_script
from coursebuild.outputs.site.prose import Prose, image, listing
from coursebuild.running.shown import Shown
from coursebuild.source import Box, Code, Page, Part
from utils.checking import Answer, find_answer


class Document:
    def __init__(
        self,
        page: Page,
        shown: dict[int, list[Shown]],
        is_released: bool,
        answer_to: Callable[[str], Answer | None] = find_answer,
    ) -> None:
        self.page, self.shown, self.is_released = page, shown, is_released
        self.answer_to = answer_to
        self.prose = Prose(page, self._box)

    def fill(self, document: nodes.document) -> None:
        sections: list[nodes.Element] = [document]
        for part in self.page.parts:
            if isinstance(part, Box | Code):
                sections[-1] += self._parts([part])
                continue
            for node in part.nodes:
                if node.kind == "heading":
                    title = nodes.title("", "", *self.prose.write(node.children))
                    section = nodes.section("", title, ids=[node.anchor])
                    sections[node.level - 1] += section
                    sections[node.level :] = [section]
                else:
                    sections[-1] += self.prose.write([node])
                sections[-1] += self.prose.footnotes()
        share_one_script(document)

    def part(self, part: Part) -> list[nodes.Node]:
        return self._parts([part])

    def task(self, task: Box) -> list[nodes.Node]:
        """All of a task but its title: the question, the answer box and the folds."""
        answer = self.answer_to(task.name)
        return [
            *self._parts(without_options(task, answer)),
            *answer_box(task, answer, self.prose),
            *self._parts([*task.folds(self.is_released)]),
        ]

    def _parts(self, parts: list[Part]) -> list[nodes.Node]:
        written: list[nodes.Node] = []
        for part in parts:
            if isinstance(part, Code):
                written += self._cell(part)
            elif isinstance(part, Box):
                written.append(self._box(part))
            else:
                written += self.prose.write(part.nodes)
            written += self.prose.footnotes()
        return written

    def _box(self, part: Box) -> nodes.Element:
        title = self.prose.write(part.heading)
        inside = self.task(part) if part.is_task else self._parts(part.parts)
        if html := GUESS_BOXES.get(part.kind):
            field = nodes.raw("", html, format="html")
            inside.insert(len(inside) if part.kind == "guess" else 0, field)
        classes = (
            [part.kind] if part.kind in ("hint", "solution") else ["box", part.kind]
        )
        if part.kind == "note":
            classes.append(f"is-{part.name}")
        element = _titled(title, inside, classes, part.is_folded)
        element["ids"] = [part.anchor] if part.anchor else []
        return element

    def _cell(self, cell: Code) -> list[nodes.Node]:
        shown = self.shown[cell.line]
        code = nodes.container(
            "", listing(cell.source, "ipython3"), classes=["cell_input"]
        )
        results = nodes.container(classes=["cell_output"])
        results += [x for each in shown for x in self._output(each, cell)]
        sides: list[nodes.Node] = []
        for side, element, name in (
            (cell.treats("input"), code, "Show the code"),
            (cell.treats("output"), results, "Show the result"),
        ):
            if side == "hide" and element.children:
                sides.append(_titled([nodes.Text(name)], [element], ["folded"], True))
            elif side == "show" and element.children:
                sides.append(element)
        # Sentences may wrap on a phone. Columns, which line up with spaces, may not.
        tags = (
            cell.tags if any("  " in x.plain for x in shown) else [*cell.tags, "wraps"]
        )
        classes = ["cell", *(f"tag_{tag}" for tag in tags)]
        return [nodes.container("", *sides, classes=classes)] if sides else []

    def _output(self, shown: Shown, cell: Code) -> list[nodes.Node]:
        if shown.is_image:
            picture = _saved(shown, cell.alt)
            if not cell.figure:
                return [picture]
            caption = nodes.caption("", "", *self.prose.caption(cell.figure))
            anchors = [cell.figure.anchor] if cell.figure.anchor else []
            return [nodes.figure("", picture, caption, ids=anchors)]
        text = listing(shown.plain)
        text["classes"] = ["output", "text_plain"]
        if shown.form == "text/plain":
            return [text]
        html = f'<div class="output text_html">{shown.content}</div>'
        return [
            nodes.raw("", html, format="html"),
            addnodes.only("", text, expr="not html"),
        ]


def _titled(
    title: list[nodes.Node],
    inside: list[nodes.Node],
    classes: list[str],
    is_folded: bool,
) -> box:
    heading = box_title("", "", *title, classes=[] if is_folded else ["box-title"])
    return box("", heading, *inside, classes=classes, is_folded=is_folded)


def _saved(shown: Shown, alt: str) -> nodes.image:
    kind = shown.form.removeprefix("image/").removesuffix("+xml")
    content = (
        shown.content.encode() if kind == "svg" else base64.b64decode(shown.content)
    )
    file = BUILD / ".figures" / f"{hashlib.sha256(content).hexdigest()}.{kind}"
    file.parent.mkdir(parents=True, exist_ok=True)
    # A deck asks for it again. If it were newer than its page, Sphinx would redo that.
    if not file.exists() or file.read_bytes() != content:
        file.write_bytes(content)
    return image(file, alt)
