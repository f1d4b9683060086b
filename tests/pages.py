"""The course, parsed once for all the tests. A test that changes it needs a copy."""

import re

from coursebuild.source import read_pages

PAGES = read_pages()
SEED_LINE = re.compile(r"(?m)^seed = 0$")
