"""A plugin that saves nbval's run of each page, so that the site's build needs none."""

import pytest

from coursebuild.running.execution import LIST_MODULES, PRELUDE, fault_in
from coursebuild.running.saved import SavedRun, state_of_world
from kernels import Kernel
from pages import PAGES

NAMED = {page.name: page for page in PAGES}
RUN = pytest.StashKey()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    page = item.path.suffix == ".ipynb" and NAMED.get(item.path.stem)
    if not page:
        return (yield)
    if RUN not in item.parent.stash:
        item.parent.stash[RUN] = SavedRun(page, state_of_world()), []
    saved, passed = item.parent.stash[RUN]
    yield
    passed.append(item)
    if [x.cell.source for x in passed] == [PRELUDE, *(x.source for x in page.code)]:
        outputs = [x.test_outputs for x in passed[1:]]
        if not any(map(fault_in, page.code, outputs)):
            saved.save(outputs, modules_in(item.parent.kernel.kc))


def modules_in(client):
    return Kernel(client).run(LIST_MODULES)[0].text.split()
