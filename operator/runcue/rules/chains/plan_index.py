"""Look-ups into a chain's plan. A plan never changes, so the operator indexes it once for each chain."""

from functools import cached_property
from typing import NamedTuple

from runcue.api.chain import Plan, PlannedTrigger
from runcue.api.names import step_run_name
from runcue.api.trigger import Action, Subject
from runcue.text import listing

StepKey = tuple[str, str]
"""The name of a step's trigger, and the step's own name."""


class PlanError(Exception):
    """The chain fails before its first step, with this message."""


class PlannedStep(NamedTuple):
    trigger: PlannedTrigger
    action: Action

    @property
    def key(self) -> StepKey:
        return self.trigger.name, self.action.step


class PlanIndex:
    def __init__(self, plan: Plan, chain_uid: str = "") -> None:
        self.plan, self.chain_uid = plan, chain_uid
        self.triggers = {trigger.name: trigger for trigger in plan.triggers}
        self.final_triggers = [trigger for trigger in plan.triggers if trigger.is_final]
        self.other_triggers = [trigger for trigger in plan.triggers if not trigger.is_final]
        steps = [PlannedStep(trigger, action) for trigger in plan.triggers for action in trigger.steps]
        self.steps = {step.key: step for step in steps}
        self.kept = {(step.trigger, step.name): step for step in plan.kept}
        self._matching: dict[Subject, list[PlannedStep]] = {}
        for step in steps:
            for subject in () if step.trigger.is_final else step.action.subjects:
                self._matching.setdefault(subject, []).append(step)

    @cached_property
    def run_names(self) -> dict[StepKey, str]:
        return {key: step_run_name(self.chain_uid, *key) for key in self.steps}

    @cached_property
    def steps_by_run_name(self) -> dict[str, PlannedStep]:
        return {name: self.steps[key] for key, name in self.run_names.items()}

    def matching(self, subject: Subject) -> list[PlannedStep]:
        """The steps that a condition on `subject` watches. Nothing can watch a final trigger's steps."""
        return self._matching.get(subject, [])

    def watched_by(self, trigger: PlannedTrigger) -> list[PlannedTrigger]:
        conditions = trigger.when.conditions if trigger.when else ()
        return [step.trigger for condition in conditions for step in self.matching(condition.subject)]

    def comes_before(self, earlier: PlannedTrigger, later: PlannedTrigger) -> bool:
        if later.is_final:
            return not earlier.is_final
        seen, left = set[str](), [later]
        while left and earlier.name not in seen:
            found = {t.name: t for t in self.watched_by(left.pop()) if t.name not in seen}
            seen.update(found)
            left += found.values()
        return earlier.name in seen

    def trigger_of(self, step: str, reader: PlannedTrigger) -> str | None:
        """The trigger whose step of this name gives `reader` its outputs, or None if no such step is earlier.

        Raises PlanError if the answer would depend on timing.
        """
        candidates = [found.trigger for found in self.matching(Subject("step", step))]
        earlier = [trigger.name for trigger in candidates if self.comes_before(trigger, reader)]
        if len(earlier) > 1:
            raise PlanError(
                f"Trigger {reader.name} takes an output of step {step}, but triggers {listing(earlier)} each"
                " have a step of that name. Give the steps different names."
            )
        if not earlier and any(not self.comes_before(reader, trigger) for trigger in candidates):
            raise PlanError(
                f"Trigger {reader.name} takes an output of step {step}, but does not wait for it, so the"
                " value would depend on timing. Start the step that needs it from a trigger that watches it."
            )
        return earlier[0] if earlier else None
