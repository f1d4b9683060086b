"""LaTeX as Typst's maths, by one call to Pandoc, and as words for a screen reader."""

import json
import re

from coursebuild.source import Node, Page, walk

DIVIDER = "NEXTFORMULA"
# Where Pandoc's spacing is not TeX's.
RESPELLED = {
    r"\{,\}": r"\\text{,}",
    r"(?<!\\)\\[;:]": r"\\,\\,",
    "&&": r"&&\\quad ",
    r"\\cdots\b": r"\\,\\cdots\\,",
    r"(?s)&(?=((?!\\begin).)*\\end\{cases\})": r"&\\quad ",
}
MENDED = {
    # Typst would print the spaces around words, which are not the author's. Those
    # around a fraction's bar stay, because two slashes would start a comment.
    r'(upright\("(?:[^"\\]|\\.)*"\)) (?!/)|(?<!\\)(?<! /) (?=upright\(")': r"\1/**/",
    # A sign that starts a line of a formula goes on from the line above.
    r"(\\ +& +(?:quad |wide |thin )*)([-+]) ": r'\1class("normal", zws) \2 ',
}
# A row of `aligned` that goes on from the one above.
SEQUEL = re.compile(
    r"\s*&\s*(?:\\q?quad\s*)?((?:(?P<relation>=|\\approx|\\propto)|[-+])[^&]*)"
)
SPOKEN = {
    r"\\(begin|end)\{\w+\}|\\(left|right|q?quad)\b|\\\\|\\[,;:! ]|&": " ",
    r"\\(?:text|math|operatorname)[a-z]*\{([^{}]*)\}": r" \1 ",
    r"\{(,?)\}": r"\1",
    r"([_^])\{([^{}]*)\}": r"\1(\2)",
    r"\\[td]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}": r" (\1) over (\2) ",
    r"\\binom\{([^{}]*)\}\{([^{}]*)\}": r" (\1 choose \2) ",
    r"\\mid\b": " given ",
    r"\\approx\b": " is about ",
    r"\\propto\b": " is proportional to ",
    r"\\sim\b": " is distributed as ",
    r"\\leq?\b": " is at most ",
    r"\\geq?\b": " is at least ",
    r"\\infty\b": " infinity ",
    r"\^": " to the power ",
    "_": " sub ",
}


def convert_maths(pages: list[Page]) -> dict[str, str]:
    """Every formula of the course, by its LaTeX."""
    import pypandoc  # type: ignore[import-untyped]

    formulas: dict[str, tuple[Page, int]] = {}
    for page in pages:
        for node in walk(page.parts):
            if isinstance(node, Node) and node.kind in ("maths", "equation"):
                for latex in node.text, rejoined(node.text):
                    formulas.setdefault(latex, (page, node.line))
    blocks = [
        {"t": "Para", "c": [inline]}
        for latex in formulas
        for inline in (
            {"t": "Math", "c": [{"t": "InlineMath"}, _replace(RESPELLED, latex)]},
            {"t": "Str", "c": DIVIDER},
        )
    ]
    document = {"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks}
    written = pypandoc.convert_text(
        json.dumps(document), "typst", "json", ["--quiet"], verify_format=False
    )
    converted = {}
    for latex, result in zip(formulas, written.split(DIVIDER)[:-1], strict=True):
        # What Pandoc cannot read, it passes on as text.
        if not (maths := re.fullmatch(r"\$(.*)\$", " ".join(result.split()))):
            page, line = formulas[latex]
            raise page.error(line, f"the PDF cannot set this LaTeX: {latex}")
        converted[latex] = _replace(MENDED, maths[1])
    return converted


def rejoined(latex: str) -> str:
    """Without the breaks made for a phone: after a left side, and inside a sum."""
    aligned = re.fullmatch(r"(?s)\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*", latex)
    if not aligned:
        return latex
    first, *rows = aligned[1].split(r"\\")
    joined = first.strip().removeprefix("&")
    for row in rows:
        if not (sequel := SEQUEL.fullmatch(row)):
            return latex
        if sequel["relation"]:
            joined += r" \\ &" if "&" in joined else " &"
        joined += f" {sequel[1]}"
    return rf"\begin{{aligned}}{joined}\end{{aligned}}"


def spoken(latex: str) -> str:
    while (simpler := _replace(SPOKEN, latex)) != latex:
        latex = simpler
    return " ".join(re.sub(r"[\\{}]", " ", latex).split()) or "a space"


def _replace(patterns: dict[str, str], latex: str) -> str:
    for pattern, replacement in patterns.items():
        latex = re.sub(pattern, replacement, latex)
    return latex
