from datetime import timedelta

import pytest

from runcue.api.chain import Plan
from runcue.rules.chains.plan import make_plan, uses_scheduled_time
from runcue.rules.chains.plan_index import PlanIndex
from runcue.rules.triggers.trigger_graph import TriggerGraph
from tests.builders import conditional, job, on_demand

ALERT = conditional("chain", "FAILED", "alert", workflow="*")


def plan(triggers, request=None, jobs=()):
    made = make_plan(TriggerGraph(triggers), "go", request or {}, {j.name: j.spec for j in jobs}.get)
    assert Plan.from_wire(made.to_wire()) == made, "it would not be read back as it was written"
    return made


def steps(made):
    return {step.step: step for trigger in made.triggers for step in trigger.steps}


def test_it_holds_what_can_be_reached_in_its_workflow_in_order():
    made = plan(
        {
            "alert": ALERT,
            "a-join": conditional("all", "a b", "c", workflow="sales"),
            "second": conditional("all", "a", "b", workflow="sales"),
            "go": on_demand("a", workflow="sales"),
            "no-workflow": conditional("all", "a", "x"),
            "elsewhere": conditional("all", "y", "z", workflow="sales"),
            "other-final": conditional("chain", "FAILED", "x", workflow="stock"),
        }
    )
    assert [trigger.name for trigger in made.triggers] == ["go", "second", "a-join", "alert"]


def test_a_triggers_settings_go_to_every_job_unless_the_action_has_its_own():
    own = {
        "job": "b",
        "arguments": {"REGION": "us", "day": "fixed"},
        "timeout": "5m",
        "securityConfiguration": "own",
    }
    shared = {"arguments": {"region": "eu"}, "argumentsFrom": {"day": {"scheduledTime": "%F"}}}
    a, b, raw = steps(
        plan(
            {
                "go": on_demand(
                    "a", own, {"crawler": "raw"}, timeout="2h", securityConfiguration="all", **shared
                )
            }
        )
    ).values()
    assert (a.arguments, list(a.arguments_from), a.timeout, a.security_configuration) == (
        {"region": "eu"},
        ["day"],
        timedelta(hours=2),
        "all",
    )
    assert (b.arguments, b.arguments_from, b.timeout, b.security_configuration) == (
        {"region": "us", "day": "fixed"},
        {},
        timedelta(minutes=5),
        "own",
    )
    assert raw.to_wire() == {"crawler": "raw"}


def test_a_request_reaches_first_jobs_and_later_ones_that_have_the_key():
    triggers = {
        "go": on_demand("first"),
        "t": conditional("all", "first", "default", "lacks", {"job": "action", "arguments": {"day": "old"}}),
    }
    made = plan(
        triggers,
        {"DAY": "new"},
        [job("default", argumentsFrom={"day": {"scheduledTime": "%F"}}), job("lacks")],
    )
    got = {name: list(step.arguments.values()) for name, step in steps(made).items()}
    assert got == {"first": ["new"], "default": ["new"], "lacks": [], "action": ["new"]}


def loads(*tables):
    return [{"name": table, "job": "load", "arguments": {"table": table}} for table in tables]


def reads(step):
    return {"job": "report", "argumentsFrom": {"rows": {"step": step, "output": "rows"}}}


def line_of(length, **spec):
    later = {f"t{n}": conditional("all", f"j{n - 1}", f"j{n}", **spec) for n in range(1, length)}
    return {"go": on_demand("j0"), **later}


PROBLEMS = {
    "a loop": (
        {"go": on_demand("a"), "t": conditional("any", "a c", "b"), "u": conditional("all", "b", "c")},
        {},
        "t -> u -> t",
    ),
    "steps made alike": (
        {"go": on_demand(*loads("orders", "users"))},
        {"table": "x", "day": "1"},
        "argument table would make steps orders and users",
    ),
    "two steps of one name": ({"go": on_demand("a", "a")}, {}, "two steps are called a"),
    "an ambiguous output": (
        {
            "go": on_demand("a"),
            "t": conditional("all", "a", "x"),
            "u": conditional("all", "a", "x"),
            "v": conditional("all", "x", reads("x")),
        },
        {},
        "triggers t and u each have a step",
    ),
    "an output that is a race": ({"go": on_demand("a", reads("a"))}, {}, "does not wait for it"),
    "too many steps": (line_of(1000), {}, "1,001 steps"),
    "too large": (line_of(40, arguments={"sql": "x" * 30_000}), {}, "the limit is 1 MB"),
}


@pytest.mark.parametrize(("triggers", "request_", "says"), PROBLEMS.values(), ids=PROBLEMS)
def test_a_plan_that_cannot_work_keeps_only_its_final_triggers(triggers, request_, says):
    made = plan({**triggers, "alert": ALERT}, request_)
    assert says in made.problem
    assert [trigger.name for trigger in made.triggers] == ["alert"]


def test_what_is_just_within_the_rules_is_planned():
    assert plan(line_of(1000)).problem == ""
    assert plan({"go": on_demand(*loads("orders", "users"))}, {"day": "1"}).problem == ""
    twins = on_demand({"name": "one", "job": "a"}, {"name": "two", "job": "a"})
    assert plan({"go": twins}, {"day": "1"}).problem == ""


def test_an_output_comes_from_the_earlier_of_two_namesakes():
    made = plan(
        {
            "go": on_demand("a", "b"),
            "t": conditional("all", "a", "x"),
            "u": conditional("all", "b", {"name": "x", "job": "y"}),
            "v": conditional("all", "y", reads("x")),
        }
    )
    assert PlanIndex(made).trigger_of("x", made.triggers[-1]) == "u"
    assert PlanIndex(made).trigger_of("absent", made.triggers[-1]) is None


@pytest.mark.parametrize(
    ("action", "expected"),
    [("dated", True), ({"job": "dated", "arguments": {"day": "x"}}, False), ("plain", False)],
)
def test_whether_a_skipped_slot_leaves_a_hole(action, expected):
    jobs = {"dated": job(argumentsFrom={"day": {"scheduledTime": "%F"}}).spec, "plain": job().spec}
    graph = TriggerGraph({"go": on_demand("a"), "t": conditional("all", "a", action)})
    assert uses_scheduled_time(graph, "go", jobs.get) is expected
