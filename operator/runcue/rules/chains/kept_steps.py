"""Which steps and items of a finished chain a retry keeps."""

from collections.abc import Iterator

from runcue.api.chain import (
    Chain,
    KeptStep,
    OutputsReference,
    Plan,
    PlannedTrigger,
    Retry,
    StepProgress,
    defining_trigger,
)
from runcue.api.fan_out import Items, ItemState
from runcue.api.fields import MAX_ARGUMENT_LENGTH
from runcue.api.names import item_run_name
from runcue.api.states import RunState
from runcue.api.trigger import Subject
from runcue.rules.chains.branches import why_unexpected
from runcue.rules.chains.conditions import is_met_by
from runcue.rules.chains.plan_index import PlanIndex, PlannedStep, StepKey
from runcue.rules.chains.step_outputs import RUN_DELETED, RunLookup
from runcue.rules.runs.outputs import MAX_SMALL_OUTPUT_BYTES, output_as_json


def _identity(step: StepProgress) -> StepKey:
    """A step stays the same when its action gains or loses `after`."""
    return defining_trigger(step.trigger), step.name


def kept_steps(plan: Plan, old: Chain, retry: Retry, run_named: RunLookup) -> Iterator[KeptStep]:
    index, candidates = PlanIndex(plan), _candidates(old, retry)
    for planned in index.steps.values():
        trigger, action = planned
        was = candidates.get((trigger.defined_by, action.step))
        succeeded = was if was and was.items is None and was.state == RunState.SUCCEEDED else None
        if action.step in retry.skip or (
            succeeded and not succeeded.run and not trigger.is_final and _same_work(succeeded, planned)
        ):
            # Without a run it is skipped, whatever fires its trigger.
            skipped = KeptStep(trigger=trigger.name, name=action.step)
            yield _with_outputs(succeeded, planned, old, run_named).replace(run="") if succeeded else skipped
        elif was is None or trigger.is_final or not _same_work(was, planned):
            continue
        elif action.for_each and was.items is not None:
            items = _kept_items(was, was.items, index.gathered.get(planned.key, []), old, run_named)
            yield KeptStep(trigger=trigger.name, name=action.step, items=items)
        elif succeeded and not action.for_each:
            kept = _with_outputs(succeeded, planned, old, run_named)
            if not _takes_no_branch(kept, succeeded, index, run_named):
                yield kept


def _same_work(was: StepProgress, planned: PlannedStep) -> bool:
    return (was.job, was.crawler) == (planned.action.job, planned.action.crawler)


def _candidates(old: Chain, retry: Retry) -> dict[StepKey, StepProgress]:
    """The steps that `from` does not name, and whose triggers were fired by steps that are kept."""
    by_trigger: dict[str, list[StepProgress]] = {}
    for step in old.status.steps:
        by_trigger.setdefault(step.trigger, []).append(step)
    candidates: dict[StepKey, StepProgress] = {}
    named: dict[Subject, list[StepProgress]] = {}

    def is_kept(step: StepProgress) -> bool:
        return step.name in retry.skip or (step.state == RunState.SUCCEEDED and _identity(step) in candidates)

    def stands(trigger: PlannedTrigger) -> bool:
        return all(
            is_kept(s) for c in trigger.conditions for s in named.get(c.subject, ()) if is_met_by(c, s)
        )

    for trigger in old.status.plan.triggers if old.status.plan else ():
        keeps = stands(trigger)
        for step in by_trigger.get(trigger.name, ()):
            if keeps and step.name not in retry.from_:
                candidates[_identity(step)] = step
            for subject in step.subjects:
                named.setdefault(subject, []).append(step)
    return candidates


def _with_outputs(step: StepProgress, planned: PlannedStep, old: Chain, run_named: RunLookup) -> KeptStep:
    if step.kept and old.status.plan and (earlier := old.status.plan.kept_step(step.trigger, step.name)):
        return earlier.replace(trigger=planned.trigger.name)  # a retry of a retry
    kept, run = KeptStep(trigger=planned.trigger.name, name=step.name, run=step.run), run_named(step.run)
    if run is None or run.uid != step.run_uid:
        return kept.replace(outputs_problem=RUN_DELETED)
    outputs = run.status.outputs
    if sum(map(len, (*outputs, *outputs.values()))) > MAX_SMALL_OUTPUT_BYTES:
        return kept.replace(outputs_in=OutputsReference(chain=old.name, run=run.name, uid=run.uid))
    return kept.replace(outputs=outputs, outputs_problem=run.status.outputs_problem)


def _takes_no_branch(kept: KeptStep, was: StepProgress, index: PlanIndex, run_named: RunLookup) -> bool:
    """Keeping such a success would only fail the retry in the same way."""
    run = run_named(kept.outputs_in.run) if kept.outputs_in else None
    outputs = run.status.outputs if run else kept.outputs
    return bool(why_unexpected(was.replace(trigger=kept.trigger, outputs=outputs), index))


def _kept_items(
    step: StepProgress, items: Items, needed: list[str], old: Chain, run_named: RunLookup
) -> Items:
    """An item is kept if it succeeded, and the outputs that later steps take from it can still be had."""

    def value(output: str, position: int) -> str | None:
        if output in items.outputs:
            return items.outputs[output][position]
        run = run_named(item_run_name(old.uid, step.trigger, step.name, position))
        is_readable = run and run.status.state == RunState.SUCCEEDED and not run.status.outputs_problem
        return output_as_json(run.status, output) if run and is_readable else None

    done = [at for at, state in enumerate(items.states) if state in (ItemState.SUCCEEDED, ItemState.KEPT)]
    values = {output: {at: value(output, at) for at in done} for output in needed}
    kept = {at for at in done if all(of_items[at] is not None for of_items in values.values())}
    if any(
        sum(len(of_items[at] or "") + 1 for at in kept) >= MAX_ARGUMENT_LENGTH for of_items in values.values()
    ):
        kept = set()  # their outputs would pass the limit again
    positions = range(len(items.states))
    return Items(
        states="".join(ItemState.KEPT if at in kept else ItemState.NOT_STARTED for at in positions),
        digests=items.digests,
        outputs={o: tuple(values[o][at] or "" if at in kept else "" for at in positions) for o in needed},
    )
