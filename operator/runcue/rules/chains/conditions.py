"""Whether a conditional trigger's conditions are met by the steps of one chain."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from runcue.api.chain import StepProgress
from runcue.api.trigger import Condition, Subject
from runcue.text import listing, printable, shorten


class Matches(NamedTuple):
    """The steps of the plan that a condition names."""

    ended: Sequence[StepProgress] = ()
    more_to_come: bool = False
    planned: bool = False


class Evaluation(NamedTuple):
    answer: Literal["met", "not yet", "never"]
    message: str = ""
    causes: tuple[StepProgress, ...] = ()


Matcher = Callable[[Subject], Matches]


def is_met_by(condition: Condition, step: StepProgress) -> bool:
    return step.state in condition.states and condition.outputs.items() <= step.outputs.items()


def _pairs(outputs: Mapping[str, str]) -> str:
    return printable(", ".join(f"{key}={shorten(value, 40)}" for key, value in outputs.items()))


def _needs(condition: Condition) -> str:
    return f"{condition.subject.name} {_pairs(condition.outputs) or listing(condition.states, 'or')}"


def _met(causes: list[StepProgress]) -> Evaluation:
    distinct = tuple({(step.trigger, step.name): step for step in causes}.values())
    return Evaluation("met", listing(f"{step.name} {step.state}" for step in distinct), distinct)


def _what_happened(condition: Condition, matches: Matches) -> str:
    for step in matches.ended:
        subject = "it" if step.name == condition.subject.name else f"step {step.name}"
        if step.state not in condition.states:
            return f"{subject} {step.state}"
        if not is_met_by(condition, step):
            given = {key: value for key, value in step.outputs.items() if key in condition.outputs}
            return f"{subject} gave {_pairs(given) or 'no such output'}"
    return "it did not run" if matches.planned else "this chain does not run it"


def all_of(conditions: Sequence[Condition], matching: Matcher) -> Evaluation:
    """For each condition, every step is over, at least one ran, and all that ran ended in a listed state."""
    awaited, causes = [], list[StepProgress]()
    for condition in conditions:
        matches = matching(condition.subject)
        ended_otherwise = not all(is_met_by(condition, step) for step in matches.ended)
        if ended_otherwise or not (matches.ended or matches.more_to_come):
            return Evaluation("never", f"needs {_needs(condition)}; {_what_happened(condition, matches)}")
        if matches.more_to_come:
            awaited.append(_needs(condition))
        causes += matches.ended
    return Evaluation("not yet", f"waits for {listing(awaited, most=3)}") if awaited else _met(causes)


def any_of(conditions: Sequence[Condition], matching: Matcher) -> Evaluation:
    """Some watched step has ended in a listed state."""
    matched = [(condition, matching(condition.subject)) for condition in conditions]
    if causes := [step for c, matches in matched for step in matches.ended if is_met_by(c, step)]:
        return _met(causes)
    if awaited := [_needs(condition) for condition, matches in matched if matches.more_to_come]:
        return Evaluation("not yet", f"waits for {listing(awaited, 'or', most=3)}")
    happened = _what_happened(*matched[0]) if len(matched) == 1 else "none ended so"
    return Evaluation("never", f"needs {listing(map(_needs, conditions), 'or', most=3)}; {happened}")
