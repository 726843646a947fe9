"""A chain played through without a cluster, by the rules that the operator runs it with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from runcue.api.chain import ChainStatus, KeptStep, Plan, PlannedTrigger, StepProgress
from runcue.api.reasons import Reason
from runcue.api.states import RunState
from runcue.api.trigger import Action
from runcue.rules.chains.evaluator import Switch, TriggerFacts, advance
from runcue.rules.chains.plan import JobLookup
from runcue.rules.chains.plan_index import PlanIndex
from runcue.rules.runs.arguments import given_by, merged_with_job, resolved
from runcue.rules.runs.security import security_configuration_of
from runcue.rules.schedules.schedule import parse_zone
from runcue.rules.status_conditions import CannotRunError, Why


@dataclass(frozen=True)
class SimulatedStep:
    progress: StepProgress
    wave: int
    """Steps of one wave start together, if every step takes as long as any other."""
    arguments: Mapping[str, str]
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True)
class Simulation:
    plan: Plan
    status: ChainStatus
    why: Why
    steps: list[SimulatedStep]


class _UnknownOutputs(dict[str, str]):
    """What a step will write can't be known, so each output stands for itself."""

    def __init__(self, step: str) -> None:
        self._step = step

    def get(self, key: str, default: object = None) -> str:
        return f"<{key} of {self._step}>"


def _outputs_of(kept: KeptStep) -> Mapping[str, str]:
    if kept.outputs_problem:
        message = f"It needs an output of step {kept.name}, but {kept.outputs_problem}."
        raise CannotRunError(Reason.MISSING_OUTPUT, message)
    return kept.outputs


def simulate_chain(
    plan: Plan,
    scheduled_time: datetime,
    job_named: JobLookup,
    is_on: Callable[[str], bool],
    ends: Mapping[str, RunState],
) -> Simulation:
    """Each step succeeds, unless `ends` names it or its arguments can't be worked out."""
    plan_index, zone = PlanIndex(plan, "simulation"), parse_zone(plan.time_zone)
    planned = {(t.name, action.step): (t, action) for t in plan.triggers for action in t.steps}
    played: dict[tuple[str, str], SimulatedStep] = {}

    def switch(trigger: str) -> Switch:
        return "on" if is_on(trigger) else "off"

    def outputs_for(reader: PlannedTrigger, name: str, wave: int) -> Mapping[str, str]:
        source = played.get((plan_index.trigger_of(name, reader) or "", name))
        if source and source.progress.kept and (kept := plan.kept_step(source.progress.trigger, name)):
            return _outputs_of(kept)
        has_succeeded = source and source.wave < wave and source.progress.state == RunState.SUCCEEDED
        return _UnknownOutputs(name) if has_succeeded else {}

    def play(step: StepProgress, trigger: PlannedTrigger, action: Action, wave: int) -> SimulatedStep:
        if step.kept:
            return SimulatedStep(step, wave, {})
        state = ends.get(step.name, RunState.SUCCEEDED)
        step = step.replace(state=state.for_crawler() if step.crawler else state, run_uid=step.run)
        job = job_named(step.job) if step.job else None
        if job is None:
            missing = step.replace(state=RunState.FAILED, message=f"Job {step.job} does not exist.")
            return SimulatedStep(missing if step.job else step, wave, {})
        merged = merged_with_job(job, given_by(action))
        try:
            security_configuration_of(action.target.name, job, action.security_configuration)
            arguments = resolved(
                merged.given, scheduled_time, zone, lambda name: outputs_for(trigger, name, wave)
            )
        except CannotRunError as error:
            return SimulatedStep(step.replace(state=RunState.FAILED, message=error.why.message), wave, {})
        return SimulatedStep(step, wave, arguments, merged.ignored)

    status, wave = ChainStatus(), 0
    while True:
        advanced, wave = advance(plan_index, status, "", TriggerFacts(switch)), wave + 1
        for step in advanced.status.steps:
            if (key := (step.trigger, step.name)) not in played:
                played[key] = play(step, *planned[key], wave)
        status = advanced.status.replace(steps=tuple(step.progress for step in played.values()))
        if status.state and status.state.ended:
            return Simulation(plan, status, advanced.why, list(played.values()))
