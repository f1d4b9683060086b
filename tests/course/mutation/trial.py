"""Runs inside a chapter's kernel, and hands `check` variations on each solution."""

import ast
import contextlib
import io
import json
import random
import signal
import time
import warnings

import numpy as np
import restyling
from mutants import mutants

from utils.checking import Function, Number, Table, find_answer

# Every mutant of a function is tried. Other solutions run whole, so they get a sample.
SAMPLE, SAMPLE_IF_SIMULATED = 16, 2

_namespaces = {}


class _Endless(BaseException):
    """Not an Exception, which `check` would catch."""


def remember(name, namespace):
    _namespaces[name] = dict(namespace)


def report(name, source, namespace):
    """Prints the wrong versions that `check` accepts, and the right ones it refuses."""
    definition, source = find_answer(name), _up_to_check(source, name)

    def attempt(code, seconds):
        for added in {*namespace} - {*_namespaces[name]}:
            del namespace[added]
        namespace.update(_namespaces[name])
        with _quietly_for(seconds):
            exec(code, namespace)
            return namespace.pop("handed_in"), None
        return None, "It failed to run."

    start = time.process_time()
    right, failure = attempt(source, 120)
    assert not failure and definition.judge(right).outcome == "right", name
    patience = 1 + 5 * (time.process_time() - start)
    refused = {
        style: str(verdict)
        for style, answer in _restyled(right, definition).items()
        if (verdict := definition.judge(answer)).outcome != "right"
    }
    accepted, caught = [], 0
    for change, code in _chosen(mutants(source), name, definition):
        answer, failure = attempt(code, patience)
        if not failure and _should_fail(answer, right, definition):
            with _quietly_for(patience):
                if definition.judge(answer).outcome == "right":
                    accepted.append(change)
                else:
                    caught += 1
    print(json.dumps({"accepted": accepted, "refused": refused, "caught": caught}))


def _up_to_check(source, name):
    """The solution as far as its `check`, whose answer is kept and not judged."""
    statements = ast.parse(source).body
    for at, statement in enumerate(statements):
        match statement:
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(found), answer])):
                if found == name:
                    before = "\n".join(map(ast.unparse, statements[:at]))
                    return f"{before}\nhanded_in = {ast.unparse(answer)}"
    raise ValueError(
        f"The solution of {name} does not call check on a line of its own."
    )


def _chosen(found, name, definition):
    found = [(change, code) for change, code in found.items() if "handed_in" in code]
    if isinstance(definition, Function):
        return found
    size = min(len(found), SAMPLE_IF_SIMULATED if _tolerance(definition) else SAMPLE)
    return random.Random(name).sample(found, size)


def _tolerance(definition):
    if isinstance(definition, Table):
        return definition.margin.absolute
    return getattr(definition, "tolerance", None)


def _restyled(right, definition):
    if isinstance(definition, Function):
        return restyling.of_function(right)
    is_number = isinstance(definition, Number)
    return restyling.of_number(right) if is_number else restyling.of_table(right)


def _should_fail(answer, right, definition):
    """By the margins that the manual states, and without the checker's own code."""
    if isinstance(definition, Function):
        return True
    ours = _numbers(right)
    try:
        theirs = _numbers(answer)
    except (TypeError, ValueError, OverflowError):
        return True
    if ours.shape != theirs.shape:
        return ours.all() and theirs.all()  # Cells that are 0 may come and go.
    if tolerance := _tolerance(definition):
        return not np.allclose(theirs, ours, rtol=0, atol=2 * tolerance)
    rounded = np.vectorize(lambda x: float(f"{x:.2g}"))(ours)
    is_near = np.isclose(theirs, ours, rtol=0.006, atol=1e-6, equal_nan=True)
    return not (is_near | np.isclose(theirs, rounded)).all()


def _numbers(answer):
    """In order of size, so that a table's layout does not matter."""
    is_table = hasattr(answer, "to_pandas") or isinstance(answer, dict)
    table = restyling.as_pandas(answer) if is_table else answer
    return np.sort(np.asarray(table, dtype=float), axis=None)


@contextlib.contextmanager
def _quietly_for(seconds):
    """Gives up on code that raises an error, or takes this much processor time."""

    def stop(*_):
        raise _Endless

    signal.signal(signal.SIGVTALRM, stop)
    with (
        contextlib.suppress(Exception, _Endless),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        # Again and again, since a library's bare `except` may swallow the first.
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.2)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
