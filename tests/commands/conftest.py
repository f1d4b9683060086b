import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from coursebuild.course import ROOT

TOC = """\
format: jb-book
root: chapters/first
parts:
  - caption: More
    numbered: 1
    chapters:
      - file: chapters/second
"""
FIRST = """\
# First

```{code-cell} ipython3
from utils import load_data, wording

print("rows", len(load_data("tiny")), "shown", wording.show_number(0.6))
```

There are 3 rows, and $p = 0.6$. See [the part on beds](second.md#beds).
"""
ANSWERS = """\
from utils.checking import Number

ANSWERS = {"first-check": Number(0.25, (3, "That is a count of beds."))}
"""
FIGURE = """
```{code-cell} ipython3
:alt: A rising line.
from matplotlib import pyplot

pyplot.plot(load_data("tiny")["x"]);
```
"""


class Book:
    """A two-page course with its own copy of the code, in which to plant faults."""

    def __init__(self, root):
        self.root = root
        # Bytecode saves time, but another worker may be halfway through writing some.
        ignore = shutil.ignore_patterns("*.pyc.*")
        for folder in "coursebuild", "utils":
            shutil.copytree(ROOT / folder, root / folder, ignore=ignore)
        for answers in root.glob("utils/answers/[a-z]*.py"):
            answers.unlink()
        self.write("utils/answers/own.py", ANSWERS)
        shared = [path.relative_to(ROOT) for path in ROOT.glob("tests/*.py")]
        for name in [*shared, "LICENSE", "README.md", "requirements.txt"]:
            self.write(name, (ROOT / name).read_text("utf-8"))
        for name in ["_config.yml", "_extension.py", "pyproject.toml"]:
            shutil.copy(ROOT / name, root)
        config = re.sub(r"(?m)^  url: .*", '  url: ""', self.read("_config.yml"))
        self.write("_config.yml", config)
        self.release("true")
        self.write("_toc.yml", TOC)
        self.write("chapters/first.md", FIRST)
        self.write("chapters/second.md", "# Second, café\n\n## Beds\n")
        self.write("data/tiny.csv", "x\n1\n2\n3\n")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def drop_code(self):
        """A build that starts no kernel takes half as long."""
        self.write("chapters/first.md", re.sub(r"(?s)```.*```\n\n", "", FIRST))

    def add_figure(self):
        self.write("chapters/first.md", self.read("chapters/first.md") + FIGURE)

    def add_sampler(self):
        """A second chapter, with every kind of markup in it."""
        sampler = Path(__file__).with_name("sampler")
        shutil.copytree(sampler, self.root / "chapters", dirs_exist_ok=True)
        shutil.copy(ROOT / "chapters/references.bib", self.root / "chapters")
        self.write(
            "_toc.yml", self.read("_toc.yml") + "      - file: chapters/sampler\n"
        )

    def release(self, chapters):
        setting = f"    show_solutions: {chapters}"
        config = re.sub(
            r"(?m)^    show_solutions:.*", setting, self.read("_config.yml")
        )
        self.write("_config.yml", config)

    def insert_chapter(self, name, before):
        self.write(f"chapters/{name}.md", f"# {name}\n")
        line = "      - file: chapters/{}\n".format
        self.edit("_toc.yml", line(before), line(name) + line(before))

    def files(self, folder):
        top = self.root / folder
        paths = filter(Path.is_file, top.rglob("*"))
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}

    def save_notebook(self, name, typed=""):
        """As JupyterLab does after Shift+Enter on every cell. Returns the bytes."""
        notebook = json.loads(self.read(name))
        notebook["metadata"]["language_info"]["version"] = "3.12.1"
        notebook["cells"].append({"cell_type": "code", "metadata": {}, "source": typed})
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                shown = {"output_type": "stream", "name": "stdout", "text": "shown"}
                cell.update(execution_count=1, outputs=[shown])
        self.write(name, json.dumps(notebook, sort_keys=True))
        return (self.root / name).read_bytes()

    def run(self, program, *arguments, cwd=None, **settings):
        """The exit code and all output of a program installed beside this Python."""
        inherited = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        command = [shutil.which(program, path=Path(sys.executable).parent)]
        done = subprocess.run(
            [*command, *map(str, arguments)],
            cwd=cwd or self.root,
            env=inherited | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        return done.returncode, done.stdout.decode(errors="replace")

    def succeeds(self, *command, **settings):
        code, output = self.run(*command, **settings)
        assert code == 0, output
        return output

    def lab(self, folder):
        """`given-that lab`, up to where JupyterLab would start."""
        self.write("jupyterlab.py", "")
        return self.succeeds("given-that", "lab", folder)

    def fails(self, *command, **settings):
        code, output = self.run(*command, **settings)
        assert code != 0, output
        return output


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "cours d'été")
