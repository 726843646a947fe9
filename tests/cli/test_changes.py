import pytest

from tests.actions.stub_cluster import EPOCH

OF_NIGHTLY = {"runcue.dev/trigger": "nightly"}


@pytest.mark.parametrize(
    ("command", "start_on_creation", "active"),
    [
        ("activate", True, None),
        ("activate", False, True),
        ("deactivate", True, False),
        ("deactivate", False, False),
    ],
)
async def test_the_override_is_set_only_where_git_is_not_enough(
    cluster, runcue, command, start_on_creation, active
):
    cluster.trigger("nightly", "Scheduled", "load", schedule="@daily", startOnCreation=start_on_creation)
    cluster.on_write = cluster.report
    assert (await runcue(command, "nightly")).code == 0
    assert cluster.writes == [("triggers", "nightly", {"active": active})]


async def test_a_switch_that_no_operator_has_seen_does_not_show_the_old_state(cluster, runcue, impatient):
    cluster.trigger("nightly", "Scheduled", "load", schedule="@daily", startOnCreation=True)
    cluster.report("triggers", "nightly", state="ACTIVATED")
    result = await runcue("deactivate", "nightly")
    assert result.out == "trigger/nightly switched off\n"
    assert "No operator has picked up the change to trigger/nightly" in result.err


async def test_an_on_demand_trigger_is_fired_by_activate_and_has_no_off(cluster, runcue):
    cluster.trigger("manual", "OnDemand", "load")
    assert (await runcue("activate", "manual")).out == "chain/manual-abcde created\n"
    assert "has no switch" in (await runcue("deactivate", "manual")).err
    assert cluster.writes == [("chains", "", {"trigger": "manual"})]


async def test_stopping_one_of_several_takes_a_choice(cluster, runcue):
    cluster.trigger("nightly", "Scheduled", "load", schedule="@daily", startOnCreation=True)
    for name, state in {"done": "FAILED", "queued": "WAITING", "busy": "RUNNING"}.items():
        cluster.put("chains", name, {"trigger": "nightly"}, {"state": state}, labels=OF_NIGHTLY)

    refused = await runcue("stop", "nightly")
    assert (refused.code, cluster.writes) == (1, [])
    assert [line.split()[0] for line in refused.out.splitlines()] == ["CHAIN", "busy", "queued"]
    assert (await runcue("stop", "done")).out == "chain/done has already ended: FAILED\n"

    stopped = await runcue("stop", "nightly", "--all")
    assert cluster.writes == [("chains", "queued", {"stop": True}), ("chains", "busy", {"stop": True})]
    assert "runcue deactivate nightly" in stopped.err


async def test_stopping_a_conditional_trigger_stops_its_run_and_not_the_chain(cluster, runcue):
    cluster.trigger("then", "Conditional", "load", when={"any": [{"job": "extract"}]})
    steps = [
        {"name": job, "trigger": trigger, "run": f"{job}-1", "state": "RUNNING"}
        for trigger, job in {"nightly": "extract", "then": "load"}.items()
    ]
    running = {"state": "RUNNING", "startTime": EPOCH.isoformat()}
    cluster.put("chains", "nightly-1", {"trigger": "nightly"}, {**running, "steps": steps})
    for step in steps:
        cluster.put(
            "runs", step["run"], {"job": step["name"]}, running, labels={"runcue.dev/chain": "nightly-1"}
        )
    result = await runcue("stop", "then")
    assert cluster.writes == [("runs", "load-1", {"stop": True})]
    assert "runcue stop chain/nightly-1" in result.err
