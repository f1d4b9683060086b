"""Where the course is, which pages it has, and what its settings say."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
import yaml

PACKAGE = Path(__file__).resolve().parent
# An installed package carries the book inside it. A checkout keeps it next door.
IS_CHECKOUT = not (PACKAGE / "book").is_dir()
ROOT = PACKAGE.parent if IS_CHECKOUT else PACKAGE / "book"
BUILD = (ROOT if IS_CHECKOUT else platformdirs.user_cache_path("given-that")) / "_build"


class CourseError(Exception):
    """A fault that the user can mend. Its message says where and how."""


@dataclass(frozen=True)
class Entry:
    """A page's place in the contents."""

    number: int | None = None
    part: str = ""


def contents() -> dict[Path, Entry]:
    """Every page, in reading order."""
    toc = _read("_toc.yml")
    entries, count = {toc["root"]: Entry()}, 0
    for part in toc["parts"]:
        for chapter in part["chapters"] or []:
            count += bool(part.get("numbered"))
            number = count if part.get("numbered") else None
            entries[chapter["file"]] = Entry(number, part.get("caption", ""))
    pages = {(ROOT / name).with_suffix(".md"): x for name, x in entries.items()}
    for path in pages:
        if not path.is_file():
            raise CourseError(f"_toc.yml lists {path.name}, which does not exist.")
    return pages


def table_of_contents() -> bytes:
    """_toc.yml for Jupyter Book, which refuses a part whose chapters were dropped."""
    toc = _read("_toc.yml")
    toc["parts"] = [part for part in toc["parts"] if part["chapters"]]
    return yaml.safe_dump(toc).encode()


def setting(name: str) -> str:
    """The course's `title`, `author` or `copyright`."""
    return str(_read("_config.yml").get(name) or "")


def repository() -> tuple[str, str]:
    """The address of the course's repository, which may be empty, and its branch."""
    settings = _read("_config.yml").get("repository") or {}
    url = (settings.get("url") or "").rstrip("/").removesuffix(".git")
    return url, settings.get("branch") or "main"


def released_solutions() -> set[str]:
    """The names of the pages whose exercises' solutions students may see."""
    chosen = _read("_config.yml")["sphinx"]["config"].get("show_solutions", True)
    names: dict[object, str] = {path.stem: path.stem for path in contents()}
    if isinstance(chosen, bool):
        return set(names.values() if chosen else [])
    if not isinstance(chosen, list):
        raise CourseError(
            "In _config.yml, show_solutions is true, false or a list of chapters, "
            f"such as [1, 2, monty-hall]. It cannot be {chosen!r}."
        )
    names |= {x.number: path.stem for path, x in contents().items() if x.number}
    for chapter in chosen:
        if type(chapter) not in (str, int) or chapter not in names:
            raise CourseError(
                f"In _config.yml, show_solutions lists {chapter!r}, which is not a "
                "chapter. Give its number, or its file's name without .md."
            )
    return {names[chapter] for chapter in chosen}


_parse = cache(yaml.safe_load)  # Every page asks for the contents and the settings.


def _read(name: str) -> dict[str, Any]:
    try:
        return dict(_parse((ROOT / name).read_bytes()))
    except yaml.YAMLError as problem:
        raise CourseError(f"{name} is not valid YAML: {problem}") from None
