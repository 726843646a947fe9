"""A rehearsal and the reconcilers agree, on seeded random pipelines."""

import random

import pytest

from runcue.api.chain import Chain
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.api.times import format_instant
from runcue.rules.chains.plan import make_plan
from runcue.rules.chains.simulation import simulate_chain
from runcue.rules.triggers.trigger_graph import TriggerGraph
from tests.builders import NOON, conditional, on_demand
from tests.model.node import FOR_EVER, Program
from tests.model.world import modelled

STATES = ("SUCCEEDED", "SUCCEEDED", "SUCCEEDED", "FAILED,TIMEOUT", "FAILED", "SUCCEEDED,FAILED")
SETTINGS = (
    {},
    {},
    {"arguments": {"mode": "full", "bucket": "ignored"}},
    {"argumentsFrom": {"day": {"scheduledTime": "%F %H", "offset": "-1d"}}},
    {"arguments": {"region": "eu"}},
    {"securityConfiguration": "absent"},
)
PROGRAMS = {RunState.FAILED: Program(exit_code=1), RunState.TIMEOUT: Program(FOR_EVER), None: Program()}


def pipeline(dice):
    jobs = []

    def actions():
        new = [f"j{len(jobs) + number}" for number in range(dice.randint(1, 2))]
        jobs.extend(new)
        return [{"job": job, **dice.choice(SETTINGS)} for job in new]

    triggers = {"go": on_demand(*actions())}
    for number in range(dice.randint(2, 5)):
        watched = " ".join(
            f"{job}={dice.choice(STATES)}" for job in dice.sample(jobs, min(len(jobs), dice.randint(1, 2)))
        )
        how = dice.choice(["all", "any", "any"])
        triggers[f"t{number}"] = conditional(how, watched, *actions(), active=dice.random() > 0.1)
    triggers["last"] = conditional("chain", dice.choice(["FAILED", "SUCCEEDED STOPPED"]), *actions())
    return jobs, triggers


@pytest.mark.parametrize("seed", range(20))
@modelled
async def test_the_same_steps_run_with_the_same_arguments_and_the_chain_ends_alike(world, seed):
    dice, request = random.Random(seed), {"region": "us"}
    jobs, triggers = pipeline(dice)
    ends = {job: dice.choice([RunState.FAILED, RunState.TIMEOUT]) for job in jobs if dice.random() < 0.2}
    world.job(*jobs, timeout="5s", defaultArguments={"mode": "add"}, nonOverridableArguments={"bucket": "b"})
    world.triggers(triggers)
    world.node.program_for = lambda process: PROGRAMS[ends.get(process.label("job"))]
    real = await world.ended(Chain, world.fire("go", arguments=request, scheduledTime=format_instant(NOON)))

    specs = {job.name: job.spec for job in world.all(Job)}
    plan = make_plan(TriggerGraph(triggers), "go", request, specs.get)
    rehearsal = simulate_chain(plan, NOON, specs.get, lambda name: triggers[name].switched_on, ends)

    def outcome(status):
        return status.state, {trigger.name: (trigger.state, trigger.reason) for trigger in status.triggers}

    assert outcome(rehearsal.status) == outcome(real.status)
    assert {run.spec.job: (run.status.state, run.status.arguments) for run in world.all(Run)} == {
        step.progress.job: (step.progress.state, step.arguments) for step in rehearsal.steps
    }
