import random

import pytest

from runcue.api.chain import ChainStatus
from runcue.api.states import RunState
from runcue.rules.chains.evaluator import TriggerFacts, advance
from runcue.rules.chains.plan import make_plan
from runcue.rules.chains.plan_index import PlanIndex
from runcue.rules.triggers.trigger_graph import TriggerGraph
from tests.builders import conditional, on_demand


class PlayedChain:
    """A chain whose steps end when the test says."""

    def __init__(self, triggers, off=()):
        self.plan = make_plan(TriggerGraph(triggers), "go", {}, lambda name: None)
        self.status, self.off, self.cut_short, self.causes = ChainStatus(), off, "", {}
        self.advance()

    def advance(self):
        switch = lambda trigger: "off" if trigger in self.off else "on"  # noqa: E731
        advanced = advance(PlanIndex(self.plan, "uid"), self.status, self.cut_short, TriggerFacts(switch))
        self.status = advanced.status.replace(
            steps=tuple(s.replace(run_uid=s.run) for s in advanced.status.steps)
        )
        self.why, self.causes = advanced.why, advanced.causes | self.causes

    def end(self, name, state):
        step = next(step for step in self.going if name in (step.name, step.run))
        self.status = self.status.replace(
            steps=tuple(s.replace(state=RunState(state)) if s is step else s for s in self.status.steps)
        )
        self.advance()

    def play(self, script):
        for move in script.split():
            if move in ("StopRequested", "ChainTimeout"):
                self.cut_short = move
                self.advance()
            else:
                name, _, state = move.partition("=")
                self.end(name, state or "SUCCEEDED")
        return self

    @property
    def going(self):
        return [step for step in self.status.steps if not step.state.ended]

    def trigger(self, name):
        return next(trigger for trigger in self.status.triggers if trigger.name == name)


PIPELINE = {
    "go": on_demand("j1", "j2"),
    "t1": conditional("all", "j1 j2", "j3"),
    "t2": conditional("any", "j1=FAILED,TIMEOUT j2=FAILED", "j4"),
    "page": conditional("chain", "FAILED STOPPED", "alert"),
}


@pytest.mark.parametrize(
    ("script", "going", "state"),
    [
        ("", "j1 j2", "RUNNING"),
        ("j1", "j2", "RUNNING"),
        ("j1 j2", "j3", "RUNNING"),
        ("j1 j2 j3", "", "SUCCEEDED"),
        ("j1=FAILED", "j2 j4", "RUNNING"),
        ("j1=FAILED j2=FAILED", "j4", "RUNNING"),
        ("j1=TIMEOUT j4 j2", "alert", "RUNNING"),
        ("j1=FAILED j4 j2 alert", "", "FAILED"),
        ("j1 j2=TIMEOUT", "alert", "RUNNING"),
        ("j1=STOPPED j2 alert", "", "STOPPED"),
        ("j1=STOPPED j2 alert=FAILED", "", "FAILED"),
        ("j1 StopRequested j2=FAILED", "alert", "RUNNING"),
        ("j1 StopRequested j2 alert", "", "STOPPED"),
        ("ChainTimeout StopRequested j1=STOPPED j2=STOPPED alert", "", "FAILED"),
        ("StopRequested ChainTimeout j1=STOPPED j2=STOPPED alert", "", "STOPPED"),
        ("j1=STOPPED j2 ChainTimeout alert", "", "STOPPED"),
    ],
)
def test_what_runs_and_how_it_ends(script, going, state):
    chain = PlayedChain(PIPELINE).play(script)
    assert (" ".join(step.name for step in chain.going), chain.status.state) == (going, state)


@pytest.mark.parametrize(
    ("script", "trigger", "state", "message"),
    [
        ("j1", "t1", "PENDING", "waits for j2 SUCCEEDED"),
        ("j2=FAILED", "t1", "SKIPPED", "needs j2 SUCCEEDED; it FAILED"),
        ("j1 j2", "t1", "FIRED", "j1 SUCCEEDED and j2 SUCCEEDED"),
        ("j1 j2", "t2", "SKIPPED", "needs j1 FAILED or TIMEOUT or j2 FAILED; none ended so"),
        ("j1 j2 j3", "page", "SKIPPED", "needs the chain FAILED or STOPPED; it SUCCEEDED"),
        ("StopRequested", "t1", "SKIPPED", "The chain was stopped."),
    ],
)
def test_every_trigger_says_why(script, trigger, state, message):
    progress = PlayedChain(PIPELINE).play(script).trigger(trigger)
    assert (progress.state, progress.message) == (state, message)


def test_a_trigger_that_is_off_stops_the_chain_only_if_it_was_due():
    assert PlayedChain(PIPELINE, off={"t2", "page"}).play("j1 j2 j3").status.state == "SUCCEEDED"
    chain = PlayedChain(PIPELINE, off={"t1"}).play("j1 j2 alert")
    assert (chain.status.state, chain.why.reason) == ("STOPPED", "SwitchedOff")


def test_all_waits_for_every_matching_step_that_can_still_start():
    triggers = {
        "go": on_demand("check", {"name": "orders", "job": "load"}),
        "maybe": conditional("all", "check", {"name": "users", "job": "load"}),
        "t": conditional("all", "load", "report"),
    }
    scripts = (
        "orders",
        "orders check",
        "orders check users",
        "orders check=FAILED",
        "orders check users=FAILED",
    )
    assert [PlayedChain(triggers).play(script).trigger("t").state for script in scripts] == [
        "PENDING",
        "PENDING",
        "FIRED",
        "FIRED",
        "SKIPPED",
    ]


def test_a_run_that_was_created_before_a_crash_counts_as_fired_whatever_came_since():
    chain = PlayedChain(PIPELINE).play("j1")
    status = chain.status.replace(
        steps=tuple(step.replace(state=RunState.SUCCEEDED) for step in chain.status.steps)
    )
    advanced = advance(
        PlanIndex(chain.plan, "uid"),
        status,
        "StopRequested",
        TriggerFacts(lambda trigger: "off", lambda trigger: trigger.name == "t1"),
    )
    assert [step.name for step in advanced.status.steps] == ["j1", "j2", "j3"]


def test_a_failed_plan_fires_its_final_triggers_with_the_cause():
    chain = PlayedChain({**PIPELINE, "loop": conditional("any", "j1", "j1")})
    assert "loop -> loop" in chain.causes["page"].why.message
    assert (chain.play("alert").status.state, chain.why.reason) == ("FAILED", "InvalidPlan")


def random_pipeline(dice):
    triggers, jobs = {"go": on_demand("j0", "j1")}, ["j0", "j1"]
    for number in range(2, dice.randint(3, 10)):
        watched = [
            job + dice.choice(["", "", "=FAILED", "=SUCCEEDED,FAILED"])
            for job in dice.sample(jobs, dice.randint(1, 2))
        ]
        triggers[f"t{number}"] = conditional(dice.choice(["all", "any"]), " ".join(watched), f"j{number}")
        jobs.append(f"j{number}")
    return triggers, {job: dice.choice(["SUCCEEDED", "SUCCEEDED", "FAILED"]) for job in jobs}


@pytest.mark.parametrize("seed", range(150))
def test_the_same_steps_run_once_each_in_whatever_order_they_end(seed):
    dice = random.Random(seed)
    triggers, fates = random_pipeline(dice)
    expected = ["j0", "j1"]
    for spec in list(triggers.values())[1:]:
        met = [c.job in expected and fates[c.job] in c.states for c in spec.conditions]
        if (all if spec.when.all else any)(met):
            expected.append(spec.actions[0].job)

    chain = PlayedChain(triggers)
    while chain.going:
        step = dice.choice(chain.going)
        chain.end(step.run, fates[step.name])
    assert sorted(step.name for step in chain.status.steps) == sorted(expected)
    assert chain.status.state == ("FAILED" if "FAILED" in map(fates.get, expected) else "SUCCEEDED")
    assert all(trigger.state == "FIRED" or trigger.message for trigger in chain.status.triggers)
