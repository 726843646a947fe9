"""Look-ups into a chain's plan. A plan never changes, so the operator indexes it once for each chain."""

import itertools
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from runcue.api.chain import Plan, PlannedTrigger, defining_trigger
from runcue.api.names import step_run_name
from runcue.api.trigger import Action, Condition, Subject
from runcue.api.trigger_event import EventContent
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
    def __init__(self, plan: Plan, chain_uid: str = "", events: Sequence[EventContent] = ()) -> None:
        self.plan, self.chain_uid, self.events = plan, chain_uid, events or plan.events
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
    def output_conditions(self) -> dict[StepKey, dict[str, list[Condition]]]:
        """For each step, the conditions that test each of its outputs."""
        found: dict[StepKey, dict[str, list[Condition]]] = {}
        for condition in (c for trigger in self.plan.triggers for c in trigger.conditions if c.outputs):
            for step, output in itertools.product(self.matching(condition.subject), condition.outputs):
                found.setdefault(step.key, {}).setdefault(output, []).append(condition)
        return found

    @cached_property
    def gathered(self) -> dict[StepKey, list[str]]:
        found: dict[StepKey, list[str]] = {}
        for each in self.plan.gathered:
            found.setdefault((each.trigger, each.name), []).append(each.output)
        return found

    @cached_property
    def fan_outs(self) -> dict[str, list[PlannedStep]]:
        """The steps with forEach, by name."""
        found: dict[str, list[PlannedStep]] = {}
        for step in (step for step in self.steps.values() if step.action.for_each):
            found.setdefault(step.action.step, []).append(step)
        return found

    @cached_property
    def run_names(self) -> dict[StepKey, str]:
        return {key: step_run_name(self.chain_uid, *key) for key in self.steps}

    @cached_property
    def steps_by_run_name(self) -> dict[str, PlannedStep]:
        return {name: self.steps[key] for key, name in self.run_names.items()}

    def matching(self, subject: Subject) -> list[PlannedStep]:
        """The steps that a condition on `subject` watches. Nothing can watch a final trigger's steps."""
        return self._matching.get(subject, [])

    def gate_of(self, trigger: PlannedTrigger) -> PlannedTrigger | None:
        """An action of a Conditional trigger can start only after that trigger has fired."""
        owner = self.triggers.get(trigger.defined_by) if trigger.is_inline else None
        return owner if owner and owner.when else None

    def watched_steps(self, trigger: PlannedTrigger) -> list[PlannedStep]:
        gate = self.gate_of(trigger)
        conditions = (*trigger.conditions, *(gate.conditions if gate else ()))
        return [step for condition in conditions for step in self.matching(condition.subject)]

    def watched_by(self, trigger: PlannedTrigger) -> list[PlannedTrigger]:
        return [step.trigger for step in self.watched_steps(trigger)]

    def comes_before(self, earlier: PlannedTrigger, later: PlannedTrigger, step: str | None = None) -> bool:
        """Whether `later` waits, directly or not, for a step of `earlier`, or for the step of that name."""
        if later.is_final:
            return not earlier.is_final
        seen, left = set[str](), [later]
        while left:
            for trigger, action in self.watched_steps(left.pop()):
                if trigger.name == earlier.name and step in (None, action.step):
                    return True
                if trigger.name not in seen:
                    seen.add(trigger.name)
                    left.append(trigger)
        return False

    def trigger_of(self, step: str, reader: PlannedTrigger) -> str | None:
        """The trigger whose step of this name gives `reader` its outputs, or None if no such step is earlier.

        Raises PlanError if the answer would depend on timing.
        """
        candidates = [found.trigger for found in self.matching(Subject("step", step))]
        # A Conditional trigger may read any step of a trigger that it waits for. Other readers are stricter.
        exact = step if reader.is_inline or any(action.for_each for action in reader.steps) else None
        earlier = [trigger.name for trigger in candidates if self.comes_before(trigger, reader, exact)]
        subject = f"Step {reader.steps[0].step}" if reader.is_inline else f"Trigger {reader.name}"
        if len(earlier) > 1:
            triggers = listing(map(defining_trigger, earlier))
            raise PlanError(
                f"{subject} takes an output of step {step}, but triggers {triggers} each have a step of that"
                " name. Give the steps different names."
            )
        if not earlier and any(not self.comes_before(reader, trigger) for trigger in candidates):
            raise PlanError(
                f"{subject} takes an output of step {step}, but does not wait for it, so the value would"
                f" depend on timing. Give the step that needs it after: [{step}]."
            )
        return earlier[0] if earlier else None
