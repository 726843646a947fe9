"""Explains a Conditional trigger, or an action with `after` or `when`, back to the steps that held it up."""

from runcue.actions.why.diagnosis import Diagnoser
from runcue.actions.why.repairs import retry_suggestion
from runcue.actions.why.requests import explain_chain, explain_skipped_trigger, explain_steps
from runcue.api.chain import (
    Chain,
    Firing,
    Plan,
    PlannedTrigger,
    StepProgress,
    TriggerProgress,
    defining_trigger,
)
from runcue.api.reasons import Reason
from runcue.queries.wording import inline_step_of
from runcue.rules.chains.conditions import is_met_by
from runcue.rules.chains.plan_index import PlanIndex
from runcue.text import count_of

_SHOWN_AT_EACH_END = 2


async def explain_conditions(diagnoser: Diagnoser, chain: Chain, name: str, depth: int) -> None:
    status = chain.status
    plan, firings = status.plan or Plan(), {trigger.name: trigger for trigger in status.triggers}
    own_steps = [step for step in status.steps if name in (step.trigger, defining_trigger(step.trigger))]
    delivered = own_steps and all(step.state == "SUCCEEDED" for step in own_steps)
    text = f"{firings[name].state} in chain {chain.name}: {firings[name].message}"
    diagnoser.note(
        depth, _subject(name), text, None if delivered else await retry_suggestion(diagnoser, chain)
    )
    if own_steps:
        await explain_steps(diagnoser, chain, own_steps, depth + 1)
        return
    path = _path_back(chain, plan, firings, name)
    for position, trigger in enumerate(path[1:], 1):
        if position < _SHOWN_AT_EACH_END or position >= len(path) - _SHOWN_AT_EACH_END:
            depth += 1
            firing = firings[trigger.name]
            diagnoser.note(depth, _subject(trigger.name), f"{firing.state}: {firing.message}")
        elif position == _SHOWN_AT_EACH_END:
            depth += 1
            between = count_of(len(path) - 2 * _SHOWN_AT_EACH_END, "step" if trigger.is_inline else "trigger")
            diagnoser.note(depth, between, "Each did not fire, because the one before it did not.")
    last = path[-1]
    if firings[last.name].reason == Reason.OFF:
        await explain_skipped_trigger(diagnoser, last.name, depth + 1)
    elif blocking := _blocking_steps(chain, last):
        await explain_steps(diagnoser, chain, blocking, depth + 1)
    if last.is_final or status.cut_short:
        await explain_chain(diagnoser, chain, depth + 1)


def _subject(planned_trigger: str) -> str:
    step = inline_step_of(planned_trigger)
    return f"step {step}" if step else f"trigger/{planned_trigger}"


def _path_back(
    chain: Chain, plan: Plan, firings: dict[str, TriggerProgress], name: str
) -> list[PlannedTrigger]:
    """From the named trigger through those that have not fired, to one that has a cause of its own."""
    index, path = PlanIndex(plan), [next(trigger for trigger in plan.triggers if trigger.name == name)]
    while firings[path[-1].name].reason != Reason.OFF and not _blocking_steps(chain, path[-1]):
        unfired = [t for t in index.watched_by(path[-1]) if firings[t.name].state != Firing.FIRED]
        if not unfired:
            break
        path.append(unfired[0])
    return path


def _blocking_steps(chain: Chain, trigger: PlannedTrigger) -> list[StepProgress]:
    """The steps that it watches and that have not ended as it needs."""
    conditions = trigger.when.conditions if trigger.when else ()
    return [
        step
        for step in chain.status.steps
        if any(c.subject in step.subjects and not is_met_by(c, step) for c in conditions)
    ]
