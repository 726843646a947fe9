"""Which passes a change calls for. This is the one place where the kinds wake each other."""

from collections.abc import Iterator

from runcue.api.base import Resource
from runcue.api.builtin import BatchJob, Pod
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import KINDS, kind_of, subject_of
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.api.states import ChainState
from runcue.api.trigger import Trigger
from runcue.controllers import indexes
from runcue.controllers.chains.start import waiting_requests
from runcue.controllers.context import Context
from runcue.controllers.runs.start import line_for
from runcue.kube.api import Kind
from runcue.runtime.queue import Work

# Each that starts wakes the next, so waking the head of a long line is enough.
_HEAD_OF_LINE = 8

Woken = Iterator[tuple[str, str]]


def history_of(kind: Kind) -> str:
    return f"{kind.kind} history"


def every_pass(context: Context) -> Iterator[Work]:
    """What a new leader begins with."""
    for kind in KINDS:
        for resource in context.store.all(kind):
            yield Work(kind.kind, resource.namespace, resource.name)
            if isinstance(resource, Chain | Run) and (history := _history_holding(resource)):
                yield Work(history[0], resource.namespace, history[1])


def _history_holding(request: Chain | Run) -> tuple[str, str] | None:
    if isinstance(request, Chain):
        return (history_of(Trigger), request.spec.trigger) if request.ended else None
    is_listed = request.ended and not request.owner(Chain)
    return (history_of(kind_of(request.spec.target)), request.spec.target.name) if is_listed else None


def woken_by(context: Context, old: Resource | None, new: Resource | None) -> Woken:
    """The lane and name of each pass, all in the object's namespace."""
    changed = new or old
    spec_changed = not (old and new) or _version(old) != _version(new)
    match changed:
        case Pod() | BatchJob():
            yield from _by_attempt(context, changed, gone=new is None)
        case Run():
            yield from _by_run(context, changed, old if new and isinstance(old, Run) else None)
        case Chain():
            yield from _by_chain(context, changed, old if new and isinstance(old, Chain) else None)
        case Trigger():
            yield from _by_trigger(context, changed, spec_changed, gone=new is None)
        case Job() | Crawler():
            yield changed.kind, changed.name
            if spec_changed:
                yield from _by_template(context, changed)
        case ContinuousJob():
            yield history_of(ContinuousJob), changed.name
            yield from _continuous(context, changed.namespace, changed.name)


def _version(resource: Resource) -> tuple[int, bool]:
    return resource.metadata.generation, resource.being_deleted


def _by_attempt(context: Context, part: Pod | BatchJob, gone: bool) -> Woken:
    run = part.metadata.labels.get(Label.RUN, "")
    if gone and not context.store.get(Run, part.namespace, run):
        context.forget_exit(part.namespace, part.metadata.labels.get(Label.BATCH_JOB, part.name))
    yield Run.kind, run
    if name := part.metadata.labels.get(Label.CONTINUOUS_JOB):  # the next run may be waiting for this to end
        job = context.store.get(ContinuousJob, part.namespace, name)
        yield Run.kind, job.status.current_run if job else ""


def _continuous(context: Context, namespace: str, name: str) -> Woken:
    """The job and its unfinished runs, of which there are two at most for any length of time."""
    yield ContinuousJob.kind, name
    subject = subject_of(ContinuousJob, name)
    for group in (indexes.holding(subject), indexes.waiting(subject)):
        yield from ((Run.kind, run.name) for run in context.store.by_index(Run, namespace, group))


def _by_run(context: Context, run: Run, before: Run | None) -> Woken:
    """`before` is None for a run that has just come or gone."""
    if chain := run.owner(Chain):
        yield Chain.kind, chain.name
    if history := _history_holding(run):
        yield history
    yield Run.kind, run.name
    if run.spec.continuous_job:
        yield from _continuous(context, run.namespace, run.spec.continuous_job)
    is_gone = context.store.get(Run, run.namespace, run.name) is None
    if is_gone:
        context.claims.discard(run.uid)
        for attempt in run.status.attempts:
            context.forget_exit(run.namespace, attempt.batch_job)
    if (is_gone and not run.ended) or (before and _place(before) != _place(run)):
        for waiting in line_for(context, run)[:_HEAD_OF_LINE]:
            yield Run.kind, waiting.name


def _place(run: Run) -> tuple[bool, ...]:
    return run.ended, run.being_deleted, run.status.definition is None


def _by_chain(context: Context, chain: Chain, before: Chain | None) -> Woken:
    yield Chain.kind, chain.name
    if history := _history_holding(chain):
        yield history
    if before is None or (before.status.state, before.being_deleted) != (
        chain.status.state,
        chain.being_deleted,
    ):
        yield Trigger.kind, chain.spec.trigger
        is_gone = context.store.get(Chain, chain.namespace, chain.name) is None
        if is_gone or chain.being_deleted or chain.status.state not in (None, ChainState.WAITING):
            yield from _head_of_line(context, chain.namespace, chain.spec.trigger)
    if before and before.status.cut_short != chain.status.cut_short:
        yield from ((Run.kind, step.run) for step in chain.status.steps if not step.state.ended)


def _head_of_line(context: Context, namespace: str, trigger: str) -> Woken:
    return (
        (Chain.kind, chain.name) for chain in waiting_requests(context, namespace, trigger)[:_HEAD_OF_LINE]
    )


def _by_trigger(context: Context, trigger: Trigger, spec_changed: bool, gone: bool) -> Woken:
    yield Trigger.kind, trigger.name
    yield history_of(Trigger), trigger.name
    if not spec_changed:
        yield from _head_of_line(context, trigger.namespace, trigger.name)
        return
    graph = context.graph(trigger.namespace)
    affected = graph.affected_by(trigger.name)
    if gone:
        graph.remove(trigger.name)
    else:
        graph.put(trigger.name, trigger.spec)
    yield from ((Trigger.kind, name) for name in [*affected, *graph.affected_by(trigger.name)])
    for group in (indexes.waiting(trigger.name), indexes.holding(trigger.name)):
        yield from (
            (Chain.kind, chain.name) for chain in context.store.by_index(Chain, trigger.namespace, group)
        )


def _by_template(context: Context, definition: Job | Crawler) -> Woken:
    subject = subject_of(type(definition), definition.name)
    yield history_of(type(definition)), definition.name
    yield from ((Trigger.kind, name) for name in context.graph(definition.namespace).naming(subject))
    waiting = context.store.by_index(Run, definition.namespace, indexes.waiting(subject))
    yield from ((Run.kind, run.name) for run in waiting)
