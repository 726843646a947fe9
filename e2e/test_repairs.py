"""A repair never loads the wrong day, loads twice or hides a failure."""

from datetime import UTC, datetime, timedelta

import pytest

from e2e.harness.accounts import rule
from e2e.harness.manifests import AWAIT_SIGNAL, UNTIL_SIGTERM, held_job, job, on_demand, resource, scheduled
from e2e.harness.objects import has_ended, holds, message_of, name_of, state_of
from e2e.harness.receiver_process import event_trigger

IN_A_RETRY = 'test "$RUNCUE_CHAIN_CAUSE" = Retry'
EXTRACT = {
    "job": "extract",
    "after": ["list"],
    "forEach": {"step": "list", "output": "tables", "as": "table"},
}
ROWS = {"step": "extract", "output": "rows"}


def phase_of(pod):
    return pod["status"]["phase"]


def created_by(namespace, *command):
    result = namespace.cli(*command)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()[0].removeprefix("chain/"), " ".join(result.stderr.split())


def items_run_by(namespace, chain):
    annotations = (run["metadata"]["annotations"] for run in namespace.list("Run", chain=chain))
    return sorted(each["runcue.dev/item"] for each in annotations if "runcue.dev/item" in each)


def test_a_failed_slot_keeps_its_day_when_the_zone_is_changed(shared):
    day = {"day": {"scheduledTime": "%F"}}
    shared.apply(job("dated", f'echo "$ARG_DAY"; {IN_A_RETRY}', argumentsFrom=day))
    shared.apply(scheduled("daily", "0 2 1 1 *", "dated", active=False))
    shared.reaches("Chain", shared.fire("daily", scheduledTime="2025-01-01T02:00:00Z"), "FAILED")
    shared.wait("Trigger", "daily", lambda found: found["status"]["slots"].get("ranges"))
    shared.edit("Trigger", "daily", timeZone="America/New_York")
    shared.observed("Trigger", "daily")

    retry, said = created_by(shared, "retry", "daily")

    assert "for the slot 2025-01-01T02:00:00Z" in said
    shared.reaches("Chain", retry, "SUCCEEDED")
    assert shared.log(shared.step_run(retry, "dated")).strip() == "2025-01-01"
    preview = shared.cli("backfill", "daily", "--from", "2024-01-01", "--to", "2024-01-01", "--dry-run")
    assert preview.stdout.splitlines()[1].split()[:2] == ["2024-01-01T02:00:00Z", "day=2024-01-01"]


def test_a_retry_does_not_load_a_file_that_a_later_chain_has_loaded(shared):
    each = {"job": "load", "forEach": {"events": "subject", "as": "path"}}
    shared.apply(job("load", 'echo loading; ! grep -q corrupt "$RUNCUE_EVENTS"'), event_trigger("drop", each))
    chains = []
    for count, id, state in ((1, "corrupt", "FAILED"), (2, "mended", "SUCCEEDED")):
        event = {"id": id, "subject": "s3://drop/two\nlines.csv", "data": '{"size": 1}'}
        shared.create(resource("TriggerEvent", "drop-", trigger="drop", **event))
        found = shared.wait_for_list("Chain", lambda found, n=count: len(found) == n, trigger="drop")
        chains += {*map(name_of, found)} - {*chains}
        shared.reaches("Chain", chains[-1], state)

    retry, said = created_by(shared, "retry", "drop")

    assert f"keeps 1 item that chain {chains[1]} has done since" in said
    shared.reaches("Chain", retry, "SUCCEEDED")
    assert items_run_by(shared, retry) == []
    shared.wait("Trigger", "drop", lambda found: holds(found, "Healthy"))
    assert shared.cli("logs", chains[1]).stdout == "[load/s3://drop/two\\nlines.csv] loading\n"


@pytest.mark.long
def test_stopping_a_retry_leaves_its_trigger_in_trouble(namespace):
    namespace.apply(job("flaky", f"{IN_A_RETRY} || exit 1; {UNTIL_SIGTERM}"), on_demand("go", "flaky"))
    namespace.reaches("Chain", namespace.fire("go"), "FAILED")
    retry, _ = created_by(namespace, "retry", "go")
    namespace.started(namespace.step_run(retry, "flaky"))
    namespace.stop("Chain", retry)
    trigger = namespace.wait("Trigger", "go", lambda found: found["status"]["lastChainState"] == "STOPPED")
    assert not holds(trigger, "Healthy")
    assert f"runcue retry chain/{retry}" in namespace.cli("why", "go").stdout


@pytest.mark.long
def test_a_retry_of_a_long_list_outlives_its_chain_and_a_failed_item_gives_the_default(namespace):
    pad = "$(head -c 4000 /dev/zero | tr '\\0' x)"
    listed = f'p={pad}; echo "$RUNCUE_OUTPUTS_PREFIX" "{{\\"tables\\": [\\"a$p\\", \\"b$p\\", \\"c$p\\"]}}"'
    total = {
        "job": "total",
        "when": {"all": [{"step": "extract", "states": ["SUCCEEDED", "FAILED"]}]},
        "argumentsFrom": {"rows": ROWS | {"default": "none"}},
    }
    hold_the_first = f"case $ARG_TABLE in a*) {AWAIT_SIGNAL};; esac"
    namespace.apply(
        job("list", listed, outputs="Log"),
        job("extract", f"""echo '{{"rows": 7}}' >/dev/termination-log; {IN_A_RETRY} && {hold_the_first}"""),
        job("total", 'echo "$ARG_ROWS"'),
        on_demand("go", "list", EXTRACT, total),
    )
    first, said = created_by(namespace, "fire", "go", "--arg", "table=a")
    assert said.startswith("warning: Step extract ignores the given table")
    namespace.reaches("Chain", first, "FAILED")
    assert namespace.log(namespace.step_run(first, "total")).strip() == '["none","none","none"]'

    retry, _ = created_by(namespace, "retry", first)
    (pod,) = namespace.wait_for_list("Pod", lambda pods: "Running" in map(phase_of, pods), chain=retry)
    namespace.operator.stop()
    namespace.delete("Chain", first)
    namespace.wait_for_list("Run", lambda runs: not runs, chain=first)
    namespace.operator.start()
    namespace.signal(name_of(pod))

    namespace.reaches("Chain", retry, "SUCCEEDED")
    assert namespace.log(namespace.step_run(retry, "total")).strip() == "[7,7,7]"


@pytest.mark.long
def test_outputs_that_are_too_long_together_do_not_make_a_retry_run_the_items_again(namespace):
    rows = """echo "{\\"rows\\": \\"$(head -c 3900 /dev/zero | tr '\\0' x)\\"}" >/dev/termination-log"""
    each = {"job": "extract", "forEach": {"values": list("abcdefghi"), "as": "table"}}
    total = {"job": "total", "after": ["extract"], "argumentsFrom": {"rows": ROWS}}
    namespace.apply(job("extract", rows, maxConcurrentRuns=5), job("total"), on_demand("go", each, total))
    first = namespace.reaches("Chain", namespace.fire("go"), "FAILED")
    assert "retry with --from extract" in namespace.cli("why", name_of(first)).stdout.replace("\n", " ")
    assert "Step total will fail" in namespace.cli("retry", "go", "--dry-run").stderr
    retry, _ = created_by(namespace, "retry", "go", "--skip", "total")
    namespace.reaches("Chain", retry, "SUCCEEDED")
    assert items_run_by(namespace, retry) == []


@pytest.mark.long
def test_a_full_record_keeps_the_waiver_of_an_older_slot(namespace):
    def day(number):
        return (datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=number)).strftime("%FT%TZ")

    waits = {"waitFor": [{"trigger": "daily"}], "startOnCreation": False}
    namespace.apply(job("idle"), scheduled("daily", "@daily", "idle", startOnCreation=False))
    namespace.apply(scheduled("report", "@daily", "idle", **waits))
    namespace.observed("Trigger", "daily")
    namespace.operator.stop()
    ranges = [{"from": day(n), "to": day(n), "outcome": ("Waived", "Succeeded")[n % 2]} for n in range(500)]
    namespace.edit_status("Trigger", "daily", slots={"ranges": ranges})
    namespace.operator.start()
    waiter = namespace.fire("report", scheduledTime=day(-5))
    namespace.explains("Chain", waiter, "WaitingForUpstream")

    assert namespace.cli("waive", "daily", "--from", day(-5), "--yes").returncode == 0

    namespace.reaches("Chain", waiter, "SUCCEEDED")
    kept = namespace.get("Trigger", "daily")["status"]["slots"]["ranges"]
    assert (len(kept), kept[0]["from"], kept[0]["changedAfter"]) == (500, day(-5), day(499))


@pytest.mark.long
def test_an_outage_costs_each_alert_one_chain(namespace):
    source = {"runcue": {"types": ["ChainFailed"]}}
    alerts = [event_trigger(name, {"job": "down"}, source=source) for name in ("chat", "pager", "mail")]
    namespace.apply(job("down", "false", maxConcurrentRuns=3), on_demand("go", "down"), *alerts)
    for alert in alerts:
        namespace.observed("Trigger", name_of(alert))
    for count in (4, 8):  # a chain too many for the first failure would come before those for the second
        namespace.fire("go")
        chains = namespace.wait_for_list("Chain", lambda found, n=count: sum(map(has_ended, found)) >= n)
    assert [state_of(chain) for chain in chains] == ["FAILED"] * 8
    assert {event["subject"] for chain in chains for event in chain["spec"].get("events", ())} == {"go"}


@pytest.mark.long
@pytest.mark.parametrize(
    ("node", "options", "is_protected"),
    [("gke-a", [], True), ("gk3-a", [], False), ("gk3-a", ["--prevent-eviction"], True)],
)
def test_pods_ask_not_to_be_evicted_except_on_autopilot(namespace, monkeypatch, node, options, is_protected):
    monkeypatch.setenv("NODE_NAME", node)
    namespace.operator.options += options
    namespace.operator.restart()
    namespace.apply(held_job("held"))
    (pod,) = namespace.wait_for_list("Pod", run=namespace.run("held"))
    assert (
        "cluster-autoscaler.kubernetes.io/safe-to-evict" in pod["metadata"]["annotations"]
    ) == is_protected


@pytest.mark.long
def test_a_diagnosis_names_only_what_it_knows(namespace):
    namespace.apply(resource("Pool", "closed", size=0), job("load", pool="closed"))
    run = namespace.explains("Run", namespace.run("load"), "Queued")
    assert message_of(run) == "Waiting for its turn: pool closed has 0 places."
    viewer = namespace.account("viewer", [rule("runcue.dev", ["*"], ["get", "list"])])
    for command, doubt in (("status", "an operator is running"), ("history", "there is an archive")):
        said = " ".join(namespace.cli(command, "load", kubeconfig=viewer).stderr.split())
        assert f"can't tell whether {doubt}. That takes the right to get Lease" in said
