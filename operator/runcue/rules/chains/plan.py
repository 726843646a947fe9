"""The plan that a chain records when it starts: its triggers, in order, and each step's settings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from runcue.api.chain import Plan, PlannedTrigger
from runcue.api.fields import MAX_ARGUMENTS, ArgumentSource
from runcue.api.job import JobSpec
from runcue.api.trigger import Action, MissedSlots, TriggerSpec
from runcue.rules.chains.plan_index import PlanError, PlanIndex
from runcue.rules.runs.arguments import Given, given_by, layered, merged_with_job, variable
from runcue.rules.triggers.trigger_graph import TriggerGraph, describe_loop
from runcue.rules.validation import trigger_problems
from runcue.text import listing

MAX_STEPS = 1000
MAX_STATUS_BYTES = 1_000_000
# What a step and a trigger add to the status as the chain runs, at most, beside their names.
_STEP_BYTES, _TRIGGER_BYTES = 340, 260

JobLookup = Callable[[str], JobSpec | None]


def make_plan(
    graph: TriggerGraph,
    first: str,
    request: Mapping[str, str],
    job_named: JobLookup,
    finish: Callable[[Plan], Plan] = lambda plan: plan,
) -> Plan:
    """A plan that can't work has its `problem`, and keeps the final triggers so that someone is told."""
    spec = graph.triggers[first]
    plan = Plan(
        workflow=spec.workflow, time_zone=spec.time_zone, timeout=spec.chain_timeout, priority=spec.priority
    )
    # A final trigger joins many pipelines, so a broken one is left out rather than failing them all.
    finals = [name for name in graph.finals(spec.workflow) if not trigger_problems(graph.triggers[name])]
    try:
        names = [*_in_order(graph, first), *finals]
        _check_triggers(graph, names)
        as_defined = [_planned(name, graph.triggers[name]) for name in names]
        triggers = [_with_request(t, request, t.name == first, job_named) for t in as_defined]
        _check_steps_stay_distinct(as_defined, triggers, request, job_named)
        plan = finish(plan.replace(triggers=tuple(triggers)))
        _check_outputs(plan, job_named)
        _check_size(plan)
    except PlanError as error:
        plan = plan.replace(problem=str(error), triggers=(), kept=())
        for name in finals:
            plan = _with_if_it_fits(plan, _planned(name, graph.triggers[name]))
    return plan


def _in_order(graph: TriggerGraph, first: str) -> list[str]:
    names = graph.followers(first)
    members, order = set(names), TopologicalSorter[str]({first: ()})
    for name in names:
        for watcher in graph.watchers(name):
            if watcher in members:
                order.add(watcher, name)
    try:
        return list(order.static_order())
    except CycleError as error:
        raise PlanError(describe_loop(error.args[1][:-1])) from None


def _check_triggers(graph: TriggerGraph, names: list[str]) -> None:
    if (steps := sum(len(graph.triggers[name].actions) for name in names)) > MAX_STEPS:
        raise PlanError(f"The plan has {steps:,} steps, and the limit is {MAX_STEPS:,}. Split the pipeline.")
    for name in names:
        # A request does not need the schedule, but its times are read in the zone.
        if problems := [p for p in trigger_problems(graph.triggers[name]) if p.path != ("spec", "schedule")]:
            raise PlanError(f"Trigger {name} can't work: {problems[0].why.message}")


def _planned(name: str, spec: TriggerSpec) -> PlannedTrigger:
    def step(action: Action) -> Action:
        if not action.job:
            return action
        return _with_arguments(action, layered(given_by(spec), given_by(action))).replace(
            timeout=action.timeout or spec.timeout,
            notify_after=action.notify_after or spec.notify_after,
            security_configuration=action.security_configuration or spec.security_configuration,
        )

    return PlannedTrigger.model_construct(name=name, when=spec.when, steps=tuple(map(step, spec.actions)))


def _with_arguments(step: Action, given: Given) -> Action:
    return step.replace(
        arguments={key: value for key, value in given.items() if isinstance(value, str)},
        arguments_from={key: value for key, value in given.items() if not isinstance(value, str)},
    )


def _all_arguments(step: Action, job_named: JobLookup) -> Given:
    job = job_named(step.job) if step.job else None
    return merged_with_job(job, given_by(step)).given if job else given_by(step)


def _with_request(
    trigger: PlannedTrigger, request: Mapping[str, str], is_first: bool, job_named: JobLookup
) -> PlannedTrigger:
    """A request's arguments go to the first trigger's jobs, and to later jobs that already have the key."""

    def step(planned: Action) -> Action:
        if not planned.job:
            return planned
        has = {variable(key) for key in _all_arguments(planned, job_named)}
        taken = {key: value for key, value in request.items() if is_first or variable(key) in has}
        return _with_arguments(planned, layered(given_by(planned), taken))

    return trigger.replace(steps=tuple(map(step, trigger.steps))) if request else trigger


def _check_steps_stay_distinct(
    before: list[PlannedTrigger],
    after: list[PlannedTrigger],
    request: Mapping[str, str],
    job_named: JobLookup,
) -> None:
    """`--arg table=x` on twelve steps that differ only by table would load one table twelve times."""

    def work(step: Action) -> frozenset[tuple[str, object]]:
        arguments = {(variable(key), value) for key, value in _all_arguments(step, job_named).items()}
        return frozenset({*arguments, ("target", step.target), ("as", step.security_configuration)})

    if not request:
        return
    seen: dict[object, Action] = {}
    for was, becomes in zip(_steps(before), _steps(after), strict=True):
        twin = seen.setdefault(work(becomes), was)
        if differing := {name for name, _ in work(twin) ^ work(was)}:
            keys = listing(key for key in request if variable(key) in differing)
            raise PlanError(
                f"The argument {keys} would make steps {twin.step} and {was.step} do the same work. Leave it"
                f" out, or run job {was.job} by itself with runcue run."
            )


def _steps(triggers: Iterable[PlannedTrigger]) -> Iterator[Action]:
    return (step for trigger in triggers for step in trigger.steps)


def _sources(step: Action, job_named: JobLookup) -> list[ArgumentSource]:
    return [value for value in _all_arguments(step, job_named).values() if not isinstance(value, str)]


def _check_outputs(plan: Plan, job_named: JobLookup) -> None:
    index = PlanIndex(plan)
    for trigger in plan.triggers:
        for needed in {source.step for step in trigger.steps for source in _sources(step, job_named)}:
            if needed:
                index.trigger_of(needed, trigger)


def status_bytes(plan: Plan) -> int:
    """The largest size that the status of a chain with this plan can reach."""
    size = len(plan.model_dump_json(by_alias=True, exclude_defaults=True).encode())
    for trigger in plan.triggers:
        size += _TRIGGER_BYTES + len(trigger.name)
        size += sum(_STEP_BYTES + len(trigger.name + 2 * s.step + s.target.name) for s in trigger.steps)
    return size


def _check_size(plan: Plan) -> None:
    for step in _steps(plan.triggers):
        if len(step.arguments) + len(step.arguments_from) > MAX_ARGUMENTS:
            raise PlanError(f"Step {step.step} is passed over {MAX_ARGUMENTS} arguments. Pass it fewer.")
    if (size := status_bytes(plan)) > MAX_STATUS_BYTES:
        raise PlanError(
            f"The chain's status would take {size / 1e6:.1f} MB, and the limit is 1 MB. Move long arguments"
            " into the jobs' defaults, or split the pipeline."
        )


def _with_if_it_fits(plan: Plan, trigger: PlannedTrigger) -> Plan:
    longer = plan.replace(triggers=(*plan.triggers, trigger))
    try:
        _check_size(longer)
    except PlanError:
        return plan
    return longer


def effective_missed_slots(
    graph: TriggerGraph, name: str, job_named: JobLookup, is_awaited: bool
) -> MissedSlots:
    if chosen := graph.triggers[name].missed_slots:
        return chosen
    every_slot_matters = is_awaited or uses_scheduled_time(graph, name, job_named)
    return MissedSlots.ALL if every_slot_matters else MissedSlots.LATEST


def uses_scheduled_time(graph: TriggerGraph, first: str, job_named: JobLookup) -> bool:
    """Whether a skipped slot would leave a hole in the data. Alerts and clean-up load no data."""
    names = graph.followers(first)
    steps = _steps(_planned(name, graph.triggers[name]) for name in names)
    return any(source.scheduled_time for step in steps for source in _sources(step, job_named))
