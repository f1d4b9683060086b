"""Brings a folder of notebooks up to date, chapter by chapter."""

import re
from pathlib import Path

from .fingerprints import cells_of, fingerprint, lacks_corrections, released
from .folder import Folder, FolderError, listing

RECORD = ".given-that.json"
BLANK, SOLVED = "without solutions", "with solutions"
UNKNOWN = ""  # The fingerprint of an original that we cannot name.
NUMBERED = re.compile(r"\d\d+-([^/]+\.ipynb)")
TASK = ("markdown: ### Exercise ", "markdown: **Quick question**")
SOLUTION = "markdown: **Solution**"


def kind_of(folder: Folder) -> str | None:
    """With no record, a folder is solved if most of its tasks are."""
    if folder.kind:
        return folder.kind
    names = filter(NUMBERED.fullmatch, _notebooks_in(folder))
    cells = [cell for n in names for cell in cells_of(n, folder.read(n) or b"")]
    tasks, solutions = (sum(c.startswith(s) for c in cells) for s in (TASK, SOLUTION))
    if not tasks:
        return None
    return SOLVED if solutions > tasks / 2 else BLANK


def has_own_utils(path: Path) -> bool:
    """Whether the folder came from the zip. A clone has utils too, as its source."""
    is_source = (path / "utils").is_symlink() or (path / "_toc.yml").exists()
    return (path / "utils" / "answers").is_dir() and not is_source


def update(folder: Folder, files: dict[str, bytes], kind: str) -> None:
    if (found := kind_of(folder)) not in (None, kind):
        raise FolderError(
            f"{folder.path} holds notebooks {found}, so nothing was changed. "
            f"Name another folder for the notebooks {kind}."
        )
    if not folder.kind:
        folder.written = _without_a_record(folder, files, kind)
    for name in files:
        _follow_chapter(folder, name)
    written = folder.put(files, kind)
    print(f"New or corrected files in {folder.path}: {len(written)}.")
    if "requirements.txt" in written:
        print("The libraries have changed. Run the line with pip in README.txt again.")
    _report(folder, files)


def _chapter(name: str) -> str:
    numbered = NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def _notebooks_in(folder: Folder) -> list[str]:
    return sorted(path.name for path in folder.path.glob("*.ipynb"))


def _without_a_record(
    folder: Folder, files: dict[str, bytes], kind: str
) -> dict[str, str]:
    """What we must have written, going by the release's table and today's files."""
    release: dict[str, str] = released(kind) | released("data")
    if has_own_utils(folder.path):
        release |= released("zip")
    today = {name: fingerprint(name, content) for name, content in files.items()}
    was, now = ({_chapter(n): f for n, f in d.items()} for d in (release, today))
    written = {}
    for name in [*release, *filter(NUMBERED.fullmatch, _notebooks_in(folder))]:
        if found := folder.fingerprint(name):
            old, new = (d.get(_chapter(name), UNKNOWN) for d in (was, now))
            # Under another number, only its cells show that a notebook was once ours.
            if name in release or {*found.split()} & {*old.split(), *new.split()}:
                written[name] = new if found == new else old
    return written


def _follow_chapter(folder: Folder, name: str) -> None:
    """Give a chapter's notebook its new number. Of two, an edited one goes first."""
    earlier = [n for n in folder.written if n != name and _chapter(n) == _chapter(name)]
    for old in sorted(earlier, key=folder.is_free):
        is_edited = not folder.is_free(old)
        if not folder.has(old):
            # The student has moved it, or an update that was cut short has.
            folder.written.setdefault(name, folder.written.pop(old))
        elif not folder.has(name) or (is_edited and folder.is_free(name)):
            folder.move(old, name)
            print(f"{old} is now {name}.")


def _report(folder: Folder, files: dict[str, bytes]) -> None:
    corrected: list[str] = []
    unknown: list[str] = []
    for name in folder.in_the_way(files):
        original = folder.written.get(name, UNKNOWN)
        theirs, latest = folder.fingerprint(name) or "", fingerprint(name, files[name])
        if lacks_corrections(theirs, original, latest):
            (unknown if original == UNKNOWN else corrected).append(name)
    retired = [name for name in folder.written if name not in files]
    for heading, names in {
        "You have edited these, and the course has changed them since:": corrected,
        "These differ from the course's, and no record says who changed them:": unknown,
    }.items():
        if names:
            print(listing(heading, names))
    if behind := corrected + unknown:
        print(
            "They were left as they are. To get the new text of one, rename yours "
            f"(say, to my-{Path(min(behind)).name}) and run this again. Then copy your "
            "work into the new one."
        )
    if retired:
        heading = "The course no longer has these names. They stay, as you edited them:"
        print(listing(heading, retired))
