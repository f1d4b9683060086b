"""A chapter's slides as one page of HTML."""

from html import escape
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from coursebuild.course import PACKAGE, setting
from coursebuild.outputs.site.document import Document
from coursebuild.outputs.site.fragments import Fragments
from coursebuild.outputs.site.prose import docname
from coursebuild.outputs.site.slides.outline import Outline
from coursebuild.outputs.site.slides.pieces import Piece
from coursebuild.running.saved import digest_of
from coursebuild.source import Box, Node

LEFT_OUT = nodes.footnote, nodes.footnote_reference, addnodes.only


class Deck:
    def __init__(self, chapter: Document, app: Sphinx) -> None:
        self.app, self.page = app, chapter.page
        self.document = Document(chapter.page, chapter.shown, chapter.is_released)
        self.fragments = Fragments(app)

    def html(self) -> str:
        slides = [
            {
                "name": slide.name,
                "kind": slide.kind,
                "heading": self._line(slide.heading),
                "pieces": "\n".join(map(self._piece, slide.pieces)),
                "notes": self._html(self.document.prose.write(slide.notes)),
            }
            for slide in Outline(self.page, self.document.shown).slides
        ]
        static = PACKAGE / "outputs/site/static"
        context = {
            "course": setting("title"),
            "title": self._line([Node("text", 1, text=self.page.title)]),
            "plain_title": self.page.title,
            "entry": self.page.entry,
            "chapter": f"../{self.app.builder.get_target_uri(docname(self.page))}",
            "has_exercises": any(x.kind == "exercise" for x in self.page.tasks),
            "slides": slides,
            "logo": (static / "logo.svg").read_text("utf-8"),
            "version": digest_of([static / "identity.css", *static.glob("slides/*")])[
                :8
            ],
        }
        builder: Any = self.app.builder
        return str(builder.templates.render("slides.html", context))

    def _piece(self, piece: Piece) -> str:
        classes = f"{piece.kind} {piece.role}".strip()
        spare = f' data-spare="{piece.spare}"' if piece.spare else ""
        glued = " data-runs-on" if piece.is_unfinished else ""
        html = self._html(self.document.part(piece.part))
        return f'<div class="{escape(classes)}"{spare}{glued}>{html}</div>'

    def _line(self, words: list[Node | Box]) -> str:
        line = nodes.paragraph("", "", *self.document.prose.write(words))
        return self._html([line]).strip().removeprefix("<p>").removesuffix("</p>")

    def _html(self, elements: list[nodes.Node]) -> str:
        """Without links, which a stray tap would follow, or anything to link to."""
        self.document.prose.footnotes()
        holder = nodes.container("", *elements)
        for element in list(holder.findall(nodes.Element)):
            element["ids"] = []
            if isinstance(element, LEFT_OUT):
                element.parent.remove(element)
            elif isinstance(element, addnodes.pending_xref | nodes.reference):
                element.parent.replace(element, list(element.children))
            elif isinstance(element, nodes.image):
                # The chapter's own page has put the file there.
                _, name = self.app.env.images[element["uri"].lstrip("/")]
                element["uri"] = f"../_images/{name}"
                element.attributes.pop("width", None)
        return self.fragments.html(holder.children)
