"""A trigger's definition as the triggers of a plan.

An action with `after` or `when` becomes a planned trigger of its own, named `trigger/step`.
"""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from runcue.api.chain import PlannedTrigger
from runcue.api.trigger import Action, Subject, TriggerSpec
from runcue.rules.chains.plan_index import PlanError
from runcue.rules.runs.arguments import Given, given_by, layered


def planned_triggers(name: str, spec: TriggerSpec) -> list[PlannedTrigger]:
    def step(action: Action) -> Action:
        if action.waits_for:
            action = action.replace(after=None, when=None)
        if not action.job:
            return action
        return with_arguments(action, layered(given_by(spec), given_by(action))).replace(
            timeout=action.timeout or spec.timeout,
            notify_after=action.notify_after or spec.notify_after,
            security_configuration=action.security_configuration or spec.security_configuration,
        )

    at_once = tuple(step(action) for action in spec.actions if not action.waits_for)
    later = (
        PlannedTrigger.model_construct(name=f"{name}/{action.step}", when=when, steps=(step(action),))
        for action in spec.actions
        if (when := action.waits_for)
    )
    return [PlannedTrigger.model_construct(name=name, when=spec.when, steps=at_once), *later]


def with_arguments(step: Action, given: Given) -> Action:
    return step.replace(
        arguments={key: value for key, value in given.items() if isinstance(value, str)},
        arguments_from={key: value for key, value in given.items() if not isinstance(value, str)},
    )


def in_order(triggers: Sequence[PlannedTrigger]) -> list[PlannedTrigger]:
    """Each after those whose steps it watches, and final triggers last. Raises PlanError for a loop."""
    by_name: Mapping[str, PlannedTrigger] = {t.name: t for t in triggers if not t.is_final}
    # Subjects are nodes too, so that many triggers which start and watch one job make few edges.
    order = TopologicalSorter[str | Subject](dict.fromkeys(by_name, ()))
    for trigger in by_name.values():
        order.add(trigger.name, *(condition.subject for condition in trigger.conditions))
        if trigger.is_inline:
            order.add(trigger.name, trigger.defined_by)
        for subject in (subject for step in trigger.steps for subject in step.subjects):
            order.add(subject, trigger.name)
    try:
        names = [node for node in order.static_order() if isinstance(node, str)]
    except CycleError as error:
        loop = [node for node in error.args[1][:-1] if isinstance(node, str)]
        raise PlanError(describe_steps_in_loop([name.rpartition("/")[2] for name in loop])) from None
    return [*(by_name[name] for name in names), *(trigger for trigger in triggers if trigger.is_final)]


def describe_steps_in_loop(loop: list[str]) -> str:
    shown = " -> ".join([*loop[:8], *(["…"] if len(loop) > 8 else []), loop[0]])
    return f"These steps wait for each other in a loop: {shown}. Remove one of the waits."
