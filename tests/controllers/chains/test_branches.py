"""Actions with `after` and `when`, and conditions on outputs, with the real reconcilers on the model."""

import asyncio

import pytest

from runcue.api.chain import Chain
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from tests.builders import conditional, on_demand
from tests.model.node import Program
from tests.model.world import modelled


def branch(job, verdict, **condition):
    return {"job": job, "when": {"all": [{"step": "check", "outputs": {"verdict": verdict}, **condition}]}}


def pipeline(world, **condition):
    world.job("load", "check", "publish", "quarantine", "tell", "alert")
    actions = (
        {"job": "tell", "when": {"any": [{"step": "publish"}, {"step": "quarantine"}]}},
        {"job": "alert", "when": {"chain": ["FAILED"]}},
        branch("publish", "ok", **condition),
        branch("quarantine", "bad", **condition),
        {"job": "check", "after": ["load"]},
        "load",
    )
    world.triggers({"go": on_demand(*actions)})


def checker_writes(world, outputs, exit_code=0):
    world.node.processes.clear()
    world.node.program_for = lambda process: (
        Program(outputs=outputs, exit_code=exit_code) if process.label("job") == "check" else Program()
    )


@pytest.mark.parametrize(
    ("outputs", "exit_code", "condition", "later", "reason", "words"),
    [
        ('{"verdict": "ok"}', 0, {}, ["publish", "tell"], "Succeeded", ""),
        ('{"verdict": "bad"}', 0, {}, ["quarantine", "tell"], "Succeeded", ""),
        (
            '{"verdict": "OK"}',
            0,
            {},
            ["alert"],
            "UnexpectedOutput",
            "the value 'OK', but the conditions list only",
        ),
        ('{"verdict": "OK"}', 0, {"otherwise": "Skip"}, [], "Succeeded", ""),
        ("", 0, {"otherwise": "Skip"}, ["alert"], "UnexpectedOutput", "but it gave none"),
        ("ok", 0, {}, ["alert"], "UnexpectedOutput", "not a JSON object"),
        ('{"verdict": "bad"}', 1, {}, ["alert"], "StepFailed", ""),
    ],
)
@modelled
async def test_an_output_chooses_the_branch(world, outputs, exit_code, condition, later, reason, words):
    pipeline(world, **condition)
    checker_writes(world, outputs, exit_code)
    status = (await world.ended(Chain, world.fire("go"))).status
    assert (world.ran(), status.reason) == (["load", "check", *later], reason)
    assert words in status.message
    assert set(world.ran("trigger")) == {"go"}


@modelled
async def test_a_retry_runs_a_checker_again_whose_output_took_no_branch(world):
    pipeline(world)
    checker_writes(world, '{"verdict": "OK"}')
    first = await world.ended(Chain, world.fire("go"))
    checker_writes(world, '{"verdict": "ok"}', exit_code=1)
    second = await world.ended(Chain, world.fire("go", retry={"of": first.name}))
    checker_writes(world, '{"verdict": "ok"}')
    third = await world.ended(Chain, world.fire("go", retry={"of": second.name}))
    assert (world.ran(), third.status.state) == (["check", "publish", "tell"], "SUCCEEDED")
    environment = world.node.processes[0].environment
    told = [environment[f"RUNCUE_{name}"] for name in ("ORIGINAL_CHAIN", "FIRST_TRIGGER", "CHAIN_CAUSE")]
    assert told == [first.name, "go", "Retry"]


@modelled
async def test_a_branch_is_taken_though_the_checkers_run_was_deleted_meanwhile(world):
    world.job("check", "slow", "publish")
    both = [{"step": "check", "outputs": {"verdict": "ok"}}, {"step": "slow"}]
    world.triggers({"go": on_demand("check", "slow", {"job": "publish", "when": {"all": both}})})
    world.node.program_for = lambda p: Program(
        30 if p.label("job") == "slow" else 1, outputs='{"verdict": "ok"}'
    )
    chain = world.fire("go")
    await asyncio.sleep(15)
    await world.delete(Run, next(run.name for run in world.all(Run) if run.spec.job == "check"))
    world.operator.restart()
    assert (await world.ended(Chain, chain)).status.state == "SUCCEEDED"
    assert world.ran()[-1] == "publish"


@pytest.mark.parametrize(("exit_code", "expected"), [(0, "a b c d"), (1, "a")])
@modelled
async def test_the_two_forms_mix(world, exit_code, expected):
    world.job("a", "b", "c", "d", "other")
    world.triggers(
        {
            "go": on_demand("a", {"job": "d", "after": ["c"]}),
            "then": conditional(
                "all",
                "a",
                "b",
                {"job": "c", "when": {"any": [{"step": "b"}, {"job": "a", "states": ["FAILED"]}]}},
            ),
            "unrelated": on_demand("other", {"name": "x", "job": "d", "after": ["other"]}),
        }
    )
    world.node.program_for = lambda process: Program(exit_code=exit_code)
    await world.ended(Chain, world.fire("go"))
    assert world.ran() == expected.split()


@modelled
async def test_a_requests_arguments_reach_a_later_action_only_if_it_has_the_key(world):
    world.job("a", "c")
    world.job("b", defaultArguments={"region": "eu"})
    world.triggers(
        {
            "go": on_demand(
                "a", {"job": "b", "after": ["a"]}, {"job": "c", "after": ["b"]}, arguments={"team": "x"}
            )
        }
    )
    await world.ended(Chain, world.fire("go", arguments={"region": "us"}))
    seen = [(p.environment.get("ARG_REGION"), p.environment["ARG_TEAM"]) for p in world.node.processes]
    assert seen == [("us", "x"), ("us", "x"), (None, "x")]


@pytest.mark.parametrize(
    ("actions", "not_ready", "words"),
    [
        ([{"job": "b", "after": ["extarct"]}], "Unreachable", "which this pipeline does not run"),
        ([{"job": "b", "after": ["c"]}, {"job": "c", "after": ["b"]}], "Loop", "in a loop"),
        (
            [{"job": "b", "after": ["c"], "argumentsFrom": {"n": {"step": "extract", "output": "n"}}}, "c"],
            None,
            "does not wait for it",
        ),
        (
            [{"job": "b", "after": ["extract"], "forEach": {"step": "nobody", "output": "n"}}],
            None,
            "no such step runs before it",
        ),
        (
            [
                {"job": "b", "forEach": {"values": ["x"], "as": "x"}},
                {"job": "c", "when": {"all": [{"step": "b", "outputs": {"v": "1"}}]}},
            ],
            None,
            "for each of its items",
        ),
    ],
)
@modelled
async def test_a_pipeline_that_cannot_work_fails_before_its_first_step(world, actions, not_ready, words):
    world.job("extract", "b", "c")
    world.triggers({"go": on_demand("extract", *actions)})
    status = (await world.ended(Chain, world.fire("go"))).status
    assert (status.reason, words in status.message, world.ran()) == ("InvalidPlan", True, [])
    ready = world.get(Trigger, "go").status.condition("Ready")
    assert (ready.reason if ready.status == "False" else None) == not_ready
