"""Copies of the course at other sizes, and the commands that are timed in them."""

import random
import shutil
import sys
from pathlib import Path

import yaml

from benchmarks.timing import command_seconds
from coursebuild.course import ROOT
from coursebuild.source import Text, read_pages


class Course:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "_build"))
        self._toc = yaml.safe_load((ROOT / "_toc.yml").read_bytes())
        self._parts = [part for part in self._toc["parts"] if part.get("numbered")]

    @property
    def chapters(self) -> list[str]:
        return [x["file"] for part in self._parts for x in part["chapters"]]

    def seconds(self, *words: str | Path) -> float:
        """Of one whole `given-that` command."""
        command = sys.executable, "-m", "coursebuild"
        return command_seconds(*command, *words, cwd=self.folder)

    def keep_at_random(self, count: int) -> None:
        kept = random.Random(0).sample(self.chapters, count)
        for part in self._parts:
            part["chapters"] = [x for x in part["chapters"] if x["file"] in kept]
        self._save_contents()

    def repeat_the_text(self, times: int) -> None:
        """The added chapters have the prose and maths, but neither cells nor tasks."""
        pages = [page for page in read_pages() if page.entry.number]
        for copy in range(2, times + 1):
            for page in pages:
                text = "\n\n".join(x.source for x in page.parts if isinstance(x, Text))
                text = text.replace("](#", f"]({page.name}.md#")
                name = f"chapters/{page.name}-{copy}"
                (self.folder / f"{name}.md").write_text(text, "utf-8")
                self._parts[-1]["chapters"].append({"file": name})
        self._save_contents()

    def add_a_sentence(self) -> None:
        with (self.folder / f"{self.chapters[0]}.md").open("a") as chapter:
            chapter.write("\nOne more sentence.\n")

    def forget_all_but_the_runs(self) -> None:
        build = self.folder / "_build"
        runs = (build / ".runs").rename(self.folder / ".runs")
        shutil.rmtree(build)
        build.mkdir()
        runs.rename(build / ".runs")

    def _save_contents(self) -> None:
        self._toc["parts"] = [part for part in self._toc["parts"] if part["chapters"]]
        (self.folder / "_toc.yml").write_text(yaml.safe_dump(self._toc), "utf-8")
