"""Work that has started, though its status does not say so yet.

The operator starts a step or an attempt first, and writes the status a moment later. These functions fill
that gap from the objects that it has created. Their results are only for showing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from runcue.api.builtin import Pod
from runcue.api.chain import Chain, Firing, StepProgress, TriggerProgress
from runcue.api.fan_out import ItemState
from runcue.api.names import Label
from runcue.api.reasons import Reason
from runcue.api.run import Attempt, Run
from runcue.api.states import RunState
from runcue.rules.attempts.batch_job import first_batch_job_name, next_attempt
from runcue.rules.attempts.pods import main_start_time
from runcue.rules.chains.plan_annotation import unverified_plan
from runcue.rules.chains.plan_index import PlanIndex
from runcue.rules.chains.start import started_as_annotated


def may_have_unrecorded_attempt(run: Run) -> bool:
    return run.status.state in (None, RunState.WAITING)


def with_started_attempt(run: Run, pods: Iterable[Pod]) -> Run:
    for pod in pods if may_have_unrecorded_attempt(run) else ():
        if attempt := _unrecorded_attempt(run, pod):
            status = run.status.replace(
                observed_generation=run.metadata.generation,
                state=attempt.state,
                reason=attempt.reason,
                message=attempt.message,
                start_time=run.status.start_time or attempt.start_time,
                attempts=(*run.status.attempts, attempt),
            )
            return run.replace(status=status)
    return run


def _unrecorded_attempt(run: Run, pod: Pod) -> Attempt | None:
    labels, created = pod.metadata.labels, pod.metadata.creation_timestamp
    if not created:
        return None
    if run.status.definition:
        expected = next_attempt(run, run.status.definition, labels.get(Label.TASK, ""), created)
    else:
        name = first_batch_job_name(run)
        expected = Attempt(number=1, batch_job=name, state=RunState.STARTING, start_time=created)
    # The name depends on the run's UID, so the pod of an earlier run of the same name does not match.
    if labels.get(Label.BATCH_JOB) != expected.batch_job:
        return None
    running_since = main_start_time(pod)
    return expected.replace(
        pod=pod.name,
        node=pod.spec.node_name,
        running_since=running_since,
        state=RunState.RUNNING if running_since else RunState.STARTING,
        reason=Reason.RUNNING if running_since else Reason.STARTING,
        message=f"Attempt {expected.number} has started as pod {pod.name}. Its status is not written yet.",
    )


def started_items(chain: Chain, run_named: Callable[[str], Run | None]) -> Iterator[Run]:
    """The Runs of the items whose start only the chain has recorded, for a reader that sees no pods."""
    for items in filter(None, (step.items for step in chain.status.steps)):
        for item in items.unfinished:
            run = run_named(item.run) if items.states[item.position] == ItemState.RUNNING else None
            if run and run.uid == item.uid and not run.status.state:
                status = run.status.replace(
                    observed_generation=run.metadata.generation,
                    state=RunState.RUNNING,
                    reason=Reason.RUNNING,
                    message="It has started. Its status is not written yet.",
                )
                yield run.replace(status=status)


def with_started_steps(chain: Chain, runs: Iterable[Run]) -> Chain:
    status = chain.status
    recorded = {step.run for step in status.steps}
    unrecorded = [run for run in runs if run.name not in recorded and run.is_owned_by(chain)]
    started = unrecorded[0].metadata.creation_timestamp if unrecorded else None
    if started and (plan := unverified_plan(chain)):
        pending = tuple(TriggerProgress(name=each.name, state=Firing.PENDING) for each in plan.triggers)
        status = started_as_annotated(chain, plan, started).replace(triggers=pending)
    if chain.ended or not status.plan or not unrecorded:
        return chain
    planned = PlanIndex(status.plan, chain.uid).steps_by_run_name
    steps = [
        StepProgress(
            name=step.action.step,
            trigger=step.trigger.name,
            job=step.action.job,
            crawler=step.action.crawler,
            run=run.name,
            run_uid=run.uid,
            state=run.status.state or RunState.WAITING,
        )
        for run in unrecorded
        if (step := planned.get(run.name))
    ]
    fired = {step.trigger for step in steps}
    triggers = tuple(
        trigger.replace(state=Firing.FIRED, message="It has just fired.")
        if trigger.name in fired and trigger.state == Firing.PENDING
        else trigger
        for trigger in status.triggers
    )
    return chain.replace(status=status.replace(steps=(*status.steps, *steps), triggers=triggers))


def with_first_steps(chains: Iterable[Chain], runs: Iterable[Run]) -> list[Chain]:
    """For a list of chains, where it matters only whether each has started."""
    by_chain = defaultdict(list)
    for run in runs:
        by_chain[run.metadata.labels.get(Label.CHAIN)].append(run)
    return [c if c.status.state else with_started_steps(c, by_chain[c.name]) for c in chains]
