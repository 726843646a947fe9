"""What a step's Run takes from its chain: its inputs, and any reason to stop."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from runcue.api.chain import Chain, Firing, Plan, PlannedTrigger
from runcue.api.names import Annotation, Label
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.trigger import Action
from runcue.rules.chains.plan_index import PlanError, PlanIndex
from runcue.rules.chains.scheduled_time import scheduled_time_of
from runcue.rules.chains.stops import is_cut_off, why_cut_short
from runcue.rules.origin import RESTORED
from runcue.rules.runs.definition import RunInputs
from runcue.rules.schedules.schedule import parse_zone
from runcue.rules.status_conditions import CannotRunError, Why


@dataclass(frozen=True)
class ChainStep:
    """The step of a chain that a Run carries out."""

    chain: Chain
    index: PlanIndex
    trigger: PlannedTrigger
    action: Action
    run_named: Callable[[str], Run | None]
    """Finds another Run of the namespace, even one that was deleted a moment ago."""

    @property
    def plan(self) -> Plan:
        return self.index.plan


def step_of(
    chain: Chain, index: PlanIndex, run: Run, run_named: Callable[[str], Run | None]
) -> ChainStep | None:
    """The Run's name follows from the chain's UID and the step, which is the proof that it is that step."""
    step = index.steps_by_run_name.get(run.name)
    return ChainStep(chain, index, step.trigger, step.action, run_named) if step else None


def why_chain_stops_run(step: ChainStep, run: Run) -> Why | None:
    status = step.chain.status
    recorded = next((progress for progress in status.steps if progress.run == run.name), None)
    if recorded and recorded.run_uid not in ("", run.uid):
        return RESTORED
    if status.reason == Reason.WRITE_REJECTED:
        return Why(Reason.STOP_REQUESTED, "Its chain has failed.")
    if is_cut_off(status, step.trigger):
        return why_cut_short(status.cut_short, step.plan)
    skipped = any(t.name == step.trigger.name and t.state == Firing.SKIPPED for t in status.triggers)
    if skipped or (recorded and recorded.state.ended):  # the request that created the Run landed late
        return Why(Reason.STOP_REQUESTED, "Its chain has gone on without it.")
    return None


def inputs_of(run: Run, step: ChainStep | None, now: datetime) -> RunInputs:
    if step is None:
        return RunInputs(run.metadata.creation_timestamp or now)
    chain, annotations = step.chain, run.metadata.annotations
    environment = {
        "RUNCUE_TRIGGER": step.trigger.name,
        "RUNCUE_CHAIN": chain.name,
        "RUNCUE_WORKFLOW": step.plan.workflow,
        "RUNCUE_CAUSE": annotations.get(Annotation.CAUSE),
        "RUNCUE_CAUSE_MESSAGE": annotations.get(Annotation.CAUSE_MESSAGE),
    }
    return RunInputs(
        scheduled_time=scheduled_time_of(chain) or now,
        zone=parse_zone(step.plan.time_zone),
        sources=step.action.arguments_from,
        outputs_of=lambda name: _outputs_of(step, name),
        labels={Label.TRIGGER: step.trigger.name, Label.CHAIN: chain.name},
        environment={name: value for name, value in environment.items() if value is not None},
    )


def _outputs_of(reader: ChainStep, name: str) -> Mapping[str, str]:
    try:
        trigger = reader.index.trigger_of(name, reader.trigger)
    except PlanError as error:  # the job was edited after the chain was planned
        raise CannotRunError(Reason.INVALID_ARGUMENTS, str(error)) from None
    if trigger is None:
        return {}
    run_name = reader.index.run_names[trigger, name]
    recorded = next((step.run_uid for step in reader.chain.status.steps if step.run == run_name), "")
    source, kept = reader.run_named(run_name), reader.index.kept.get((trigger, name))
    if kept and source is None and not recorded:
        if not (problem := kept.outputs_problem):
            return kept.outputs
    elif recorded and (source is None or source.uid != recorded):
        problem = "its Run was deleted"
    elif source is None or not source.ended:
        return {}
    elif not (problem := source.status.outputs_problem):
        return source.status.outputs
    # The argument's default does not apply, because the step may well have given a value.
    raise CannotRunError(Reason.MISSING_OUTPUT, f"It needs an output of step {name}, but {problem}.")
