"""Wrong answers that would be right with another student's numbers."""

from collections import defaultdict
from typing import Any

import numpy as np

from coursebuild.classroom.assignment import Assignment
from coursebuild.classroom.grading.marking import judged
from coursebuild.classroom.grading.owners import COPIED, MOST_LISTED
from coursebuild.classroom.grading.records import fits
from coursebuild.classroom.grading.results import Finding, Result, questions, who
from utils.problems.question import Question

FEWEST = 2  # In a large class, one wrong number is often right for somebody.


def note_matches(results: list[Result], assignment: Assignment) -> None:
    copies = [assignment.copies[student.id] for student in assignment.students]
    sizes = np.array([[_size(x and x.right) for x in copy] for copy in copies])
    slack = np.array([[_slack(x) for x in copy] for copy in copies])
    # Judging is slow, and nothing is right that is this far off.
    reach = 0.06 * sizes + slack
    for result in results:
        odd = [x.given if x.is_unexplained else None for x in result.marks]
        is_near = abs(sizes - [_size(x) for x in odd]) <= reach
        others = defaultdict(list)
        for other in np.flatnonzero(is_near.sum(axis=1) >= FEWEST):
            near = np.flatnonzero(is_near[other]).tolist()
            numbers = [at + 1 for at in near if _suits(odd[at], copies[other][at])]
            if len(numbers) >= FEWEST:
                others[tuple(numbers)].append(who(assignment.students[other]))
        _note(result, others)


def _note(result: Result, others: dict[tuple[int, ...], list[str]]) -> None:
    most = max(map(len, others), default=0)
    for matched in [x for x in others if len(x) == most][:MOST_LISTED]:
        note = (
            f"The answers to {questions(list(matched))} are wrong for this student, "
            f"and are right for {' or '.join(others[matched][:MOST_LISTED])}. "
            "That can happen by chance."
        )
        result.findings.append(Finding(COPIED, note))


def _size(answer: Any) -> float:
    """The largest number in an answer. A letter or a blank is near to nothing."""
    if isinstance(answer, dict | list):
        return max(map(_size, answer.values() if isinstance(answer, dict) else answer))
    return abs(answer) if isinstance(answer, int | float) else np.nan


def _slack(question: Question | None) -> float:
    return (question and question.settings.get("tolerance")) or 1e-3


def _suits(value: Any, question: Question | None) -> bool:
    if not question or not fits(value, question):
        return False
    return judged(question, value)[0] == "right"
