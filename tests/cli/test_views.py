import json
from datetime import UTC, datetime, timedelta

import pytest

from runcue.actions.follow import Progress
from runcue.api.chain import Chain
from runcue.cli.views.times import roughly
from runcue.cli.views.waiting import frame
from tests.actions.stub_cluster import EPOCH, attempt, exited

HOSTILE = "\x1b]0;title\x07[/bold]:smile:"
AS_TEXT = r"\x1b]0;title\x07[/bold]:smile:"


@pytest.fixture
def failed_chain(cluster):
    step = {"name": "load", "trigger": "nightly", "run": "load-1", "runUid": "load-1", "state": "FAILED"}
    cluster.put("chains", "nightly-1", {"trigger": "nightly"}, {"state": "FAILED", "steps": [step]})
    status = {
        "state": "FAILED",
        "message": f"Exit code 3 {HOSTILE}\nthe last line {HOSTILE}",
        "arguments": {"day": HOSTILE},
        "attempts": [attempt(1, "FAILED", "pod", exitCode=3)],
    }
    cluster.put("runs", "load-1", {"job": "load"}, status, labels={"runcue.dev/chain": "nightly-1"})
    cluster.pod("pod", exited(3))
    cluster.logs["pod", "main"] = [[HOSTILE.encode()]]


@pytest.mark.parametrize(
    "command",
    ["status load-1", "status nightly-1", "status nightly-1 --wait", "logs nightly-1", "why nightly-1"],
)
async def test_users_text_stays_text(runcue, failed_chain, command):
    result = await runcue(*command.split())
    assert AS_TEXT in result.out
    assert "\x1b" not in result.out + result.err


async def test_a_wait_ends_with_the_cause_and_a_command_that_can_be_pasted(runcue, failed_chain):
    result = await runcue("-n", "data", "status", "nightly-1", "--wait", "--context", "stub")
    assert result.code == 1
    assert "the last line" in result.out
    assert result.err.splitlines() == [
        "To read the log: runcue logs run/load-1 -n data --context stub",
        "To see why: runcue why chain/nightly-1 -n data --context stub",
        "To run what is left: runcue retry chain/nightly-1 -n data --context stub",
    ]


async def test_the_overview_shows_only_chains_that_need_a_look(cluster, runcue):
    history = [("healed", "FAILED"), ("healed", "SUCCEEDED"), ("broken", "FAILED"), ("busy", "RUNNING")]
    for number, (trigger, state) in enumerate(history):
        cluster.put("chains", f"{trigger}-{number}", {"trigger": trigger}, {"state": state})
    result = await runcue("status")
    assert [line.split()[0] for line in result.out.splitlines()] == ["CHAIN", "busy-3", "broken-2"]
    assert "runcue why chain/broken-2" in result.err


async def test_a_slow_list_does_not_make_new_work_overdue(cluster, runcue, impatient):
    def create_meanwhile(verb, plural):
        if plural == "runs":
            cluster.put("runs", "new", {"job": "load"}, creationTimestamp=datetime.now(UTC).isoformat())

    cluster.refuse = create_meanwhile
    assert "picked up" not in (await runcue("status")).err
    cluster.refuse = lambda verb, plural: None
    assert "picked up run/new" in (await runcue("status")).err


async def test_the_overview_says_what_it_leaves_out(cluster, runcue):
    cluster.job("load")
    cluster.job("odd", timeout="0h0m")
    cluster.refuse = lambda verb, plural: plural == "crawlers" and 403
    summary = json.loads((await runcue("status", "-o", "json")).out)
    assert [job["name"] for job in summary["jobs"]] == ["load"]
    assert summary["leftOut"] == [
        "job/odd can't be read: spec.timeout: write a duration longer than zero",
        "You may not list rccrawlers.",
    ]


@pytest.mark.parametrize(("last_chain", "warned"), [("SUCCEEDED", True), ("RUNNING", False)])
async def test_an_overdue_slot_points_at_the_operator(cluster, runcue, last_chain, warned):
    cluster.trigger("nightly", "Scheduled", "load", schedule="@daily")
    cluster.report("triggers", "nightly", nextSlot="2020-01-01T00:00:00Z", lastChainState=last_chain)
    assert ("is overdue" in (await runcue("status")).err) == warned


@pytest.mark.parametrize("height", [8, 24, 60])
def test_a_long_chain_fits_the_terminal_and_keeps_what_matters(height):
    states = ["SUCCEEDED"] * 98 + ["RUNNING", "FAILED"]
    steps = [{"name": f"s{n}", "trigger": "t", "run": f"r{n}", "state": s} for n, s in enumerate(states)]
    status = {"state": "RUNNING", "steps": steps}
    chain = Chain.from_wire({"metadata": {"name": "c"}, "spec": {"trigger": "t"}, "status": status})
    lines = [line.plain for line in frame(Progress(chain), EPOCH, height)]
    assert len(lines) < height
    assert [line.split()[1] for line in lines[1:3]] == ["FAILED", "RUNNING"]
    assert lines[-3] == f"and {100 - (len(lines) - 4)} more steps"


@pytest.mark.parametrize(("seconds", "shown"), [(-5, "0s"), (45, "45s"), (200, "3m20s"), (187_265, "2d4h")])
def test_durations_are_shown_in_two_units(seconds, shown):
    assert roughly(timedelta(seconds=seconds)) == shown
