"""The order of a Databricks job's tasks, as the actions of one Trigger."""

from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import NamedTuple

from runcue.api.base import Json
from runcue.importers.databricks.control_flow import RESULT
from runcue.importers.draft import Draft
from runcue.importers.names import PendingName
from runcue.importers.values import Value
from runcue.manifests.gaps import gap

_SUCCEEDED, _FAILED = ["SUCCEEDED"], ["FAILED", "TIMEOUT"]
_RUN_IF = {
    "ALL_SUCCESS": ("all", _SUCCEEDED),
    "NONE_FAILED": ("all", _SUCCEEDED),
    "AT_LEAST_ONE_SUCCESS": ("any", _SUCCEEDED),
    "ALL_DONE": ("all", [*_SUCCEEDED, *_FAILED, "STOPPED"]),
    "AT_LEAST_ONE_FAILED": ("any", _FAILED),
    "ALL_FAILED": ("all", _FAILED),
}


class Dependency(NamedTuple):
    step: PendingName
    outcome: str = ""  # of an if/else task


_Branches = frozenset[Dependency]


@dataclass
class TaskStep:
    """A task as a step. The step has the name of the task's Job."""

    name: PendingName
    needs: list[Dependency]
    run_if: Value
    settings: Json = field(default_factory=dict)


def with_called_job(trigger: Draft, steps: list[TaskStep], call: TaskStep, called: list[TaskStep]) -> None:
    """Puts the steps of the job that a run-job task starts in the place of that task."""
    awaited = {need.step for step in called for need in step.needs}
    last = [step for step in called if step.name not in awaited]
    for step in called:
        if step.settings.keys() & call.settings.keys() and any(call.settings.values()):
            trigger.gaps.append(gap(f"parameters reach {step.name.original} through two jobs: write them"))
        step.settings = call.settings | step.settings
        if not step.needs:
            step.needs, step.run_if = list(call.needs), call.run_if
    steps[steps.index(call) : steps.index(call) + 1] = called
    for step in (step for step in steps if Dependency(call.name) in step.needs):
        run_if = step.run_if.text("ALL_SUCCESS")
        if len(called) > 1 and run_if not in ("ALL_SUCCESS", "NONE_FAILED", "AT_LEAST_ONE_FAILED"):
            trigger.gaps.append(
                gap(f"{step.name.original} waits for a whole job under {run_if}: write its when")
            )
        step.needs.remove(Dependency(call.name))
        step.needs += (
            Dependency(each.name) for each in (called if run_if == "AT_LEAST_ONE_FAILED" else last)
        )


def actions_of(trigger: Draft, steps: list[TaskStep]) -> list[Json]:
    by_name = {step.name: step for step in steps}
    try:
        order = list(
            TopologicalSorter({s.name: [need.step for need in s.needs] for s in steps}).static_order()
        )
    except CycleError:
        raise trigger.source.error("its tasks depend on each other in a loop") from None
    branches: dict[PendingName, _Branches] = {}  # the if/else outcomes without which a step does not run
    waits: dict[PendingName, Json] = {}
    for step in (by_name[name] for name in order):
        paths = [branches[need.step] | ({need} if need.outcome else set()) for need in step.needs]
        logic, states = _logic(trigger, step, paths)
        joined = frozenset.intersection if logic == "any" else frozenset.union
        branches[step.name] = joined(*paths) if paths else frozenset()
        waits[step.name] = _wait(step.needs, logic, states)
    return [{"job": step.name, **waits[step.name], **step.settings} for step in steps]


def _logic(trigger: Draft, step: TaskStep, paths: list[_Branches]) -> tuple[str, list[str]]:
    meaning, run_if = step.run_if.choice(_RUN_IF, "ALL_SUCCESS"), step.run_if.text("ALL_SUCCESS")
    logic, states = ("all", [meaning]) if isinstance(meaning, str) else meaning
    if len(paths) > 1 and all(_exclude_each_other(*pair) for pair in combinations(paths, 2)):
        return "any", states  # only one of them can run
    ordinary = {path for path, need in zip(paths, step.needs, strict=True) if not need.outcome}
    if logic == "all" and len(ordinary) > 1:
        trigger.gaps.append(
            gap(f"{step.name.original} would be skipped with a branch that it waits for: write its when")
        )
    if logic == "any" and len(paths) > 1:
        trigger.note(step.run_if, f"under {run_if} a step starts at the first such end, before the rest end")
    if paths and run_if not in ("ALL_SUCCESS", "AT_LEAST_ONE_SUCCESS"):
        trigger.note(step.run_if, f"under {run_if}, a task that never ran now meets no condition")
    return logic, states


def _exclude_each_other(one: _Branches, other: _Branches) -> bool:
    return any(a.step == b.step and a.outcome != b.outcome for a in one for b in other)


def _wait(needs: list[Dependency], logic: str, states: list[str]) -> Json:
    if not needs or ((logic, states) == ("all", _SUCCEEDED) and not any(need.outcome for need in needs)):
        return {"after": [need.step for need in needs]}
    conditions = [
        {"step": need.step, "outputs": {RESULT: need.outcome}, "otherwise": "Skip"}
        if need.outcome
        else {"step": need.step, "states": states}
        for need in needs
    ]
    return {"when": {logic: conditions}}
