"""Trails through Chains and Runs."""

from collections.abc import Sequence

from runcue.actions.history import chains_of, latest_retry, runs_of
from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import reference
from runcue.actions.operator_liveness import unnoticed_exit
from runcue.actions.pipelines import definitions_in
from runcue.actions.remedies import (
    Remedy,
    for_operator,
    for_run,
    to_activate,
    to_fire,
    to_retry,
    to_run_again,
)
from runcue.actions.why.diagnosis import MOST_BRANCHES, Tracker
from runcue.api.chain import Chain, StepProgress
from runcue.api.kinds import kind_of
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.text import listing

# The chain's own message then only repeats that of a step, which comes next on the trail.
_TOLD_BY_ITS_STEPS = (Reason.STEP_FAILED, Reason.STEP_STOPPED, Reason.RUNNING)


def is_by_hand(run: Run) -> bool:
    return not run.owner(Chain) and not run.spec.continuous_job


async def follow_named_run(tracker: Tracker, run: Run) -> None:
    """A trail that starts at a step has not come through its chain, which is what gets repaired."""
    await follow_run(tracker, run, 0)
    owner = run.owner(Chain)
    if owner and (chain := await tracker.namespace.get(Chain, owner.name)):
        text = f"It is a step of {reference(chain)} ({chain.status.state})."
        tracker.note(0, run, text, await repair_of(tracker, chain))


async def follow_run(tracker: Tracker, found: Run | None, depth: int) -> None:
    if not (run := await tracker.visit(found, depth)):
        return
    with if_permitted():
        if neglect := await unnoticed_exit(tracker.namespace, run, tracker.now):
            tracker.note(depth, run, neglect, for_operator())
            return
    tracker.note(depth, run, f"{run.status.state}: {run.status.message}", for_run(run))
    if run.ended and is_by_hand(run):
        remedy = await _to_run_its_pipeline(tracker, run) if run.status.state == "SUCCEEDED" else None
        tracker.note(
            depth, run, "It was started by hand, so it fires no triggers.", remedy or to_run_again(run)
        )
    if run.status.reason == Reason.QUEUED and (
        target := await tracker.namespace.get(kind_of(run.spec.target), run.spec.target.name)
    ):
        await follow_holders(tracker, await runs_of(tracker.namespace, target), depth + 1)


async def _to_run_its_pipeline(tracker: Tracker, run: Run) -> Remedy | None:
    with if_permitted():
        firsts = (await definitions_in(tracker.namespace)).firsts_leading_to(run.spec.target)
        return to_fire(firsts[0]) if firsts else None
    return None


async def follow_holders(tracker: Tracker, requests: Sequence[Chain | Run], depth: int) -> None:
    """Those that have the places for which another waits."""
    for holder in [r for r in reversed(requests) if r.status.start_time and not r.ended][:MOST_BRANCHES]:
        if isinstance(holder, Chain):
            await follow_chain(tracker, holder, depth)
        else:
            await follow_run(tracker, holder, depth)
        stop = Remedy("To make way, if it should not go on", ("runcue", "stop", reference(holder)))
        tracker.note(depth, holder, "It holds the place.", stop)


async def _retry_of(tracker: Tracker, chain: Chain) -> Chain | None:
    with if_permitted():
        return await latest_retry(tracker.namespace, chain) if to_retry(chain) else None
    return None


async def repair_of(tracker: Tracker, chain: Chain) -> Remedy | None:
    return to_retry(await _retry_of(tracker, chain) or chain)


async def follow_chain(tracker: Tracker, found: Chain | None, depth: int) -> None:
    if not (chain := await tracker.visit(found, depth)):
        return
    status = chain.status
    troubled = [step for step in status.steps if step.state != "SUCCEEDED"]
    if status.reason in _TOLD_BY_ITS_STEPS and troubled:
        text = f"{status.state} at {listing(step.name for step in troubled)}."
    else:
        text = f"{status.state}: {status.message}"
    if retry := await _retry_of(tracker, chain):
        text += f" It has been retried: {reference(retry)} ({retry.status.state or 'NEW'})."
    tracker.note(depth, chain, text, to_retry(retry or chain))
    if status.reason == Reason.QUEUED and (
        trigger := await tracker.namespace.get(Trigger, chain.spec.trigger)
    ):
        await follow_holders(tracker, await chains_of(tracker.namespace, trigger), depth + 1)
    for progress in [t for t in status.triggers if t.reason == Reason.OFF][:MOST_BRANCHES]:
        await note_switch(tracker, progress.name, depth + 1)
    await follow_steps(tracker, troubled, depth + 1)


async def follow_steps(tracker: Tracker, steps: Sequence[StepProgress], depth: int) -> None:
    """Failures first, then what runs, since what waits often waits for that."""
    ranked = sorted(steps, key=lambda s: (not s.state.failed, s.state == "SUCCEEDED", s.state == "WAITING"))
    for step in ranked[:MOST_BRANCHES]:
        if not step.kept and (run := await tracker.namespace.get(Run, step.run)):
            await follow_run(tracker, run, depth)
        else:
            tracker.note(depth, f"step {step.name}", f"{step.state}: {step.message or 'Its Run is gone.'}")
    if others := ranked[MOST_BRANCHES:]:
        tracker.note(depth, "other steps", listing(f"{step.name} {step.state}" for step in others))


async def note_switch(tracker: Tracker, name: str, depth: int) -> None:
    """Of a trigger that a chain skipped for being off."""
    trigger = await tracker.namespace.get(Trigger, name)
    if trigger is None:
        tracker.note(depth, f"trigger/{name}", "It has been deleted.")
    elif trigger.spec.switched_on:
        tracker.note(depth, trigger, "It was off when its turn came. It is on now.")
    else:
        tracker.note(depth, trigger, "It is switched off, so it does not fire.", to_activate(name))
