"""Branches and fan-outs in one trigger, as the pods show them."""

import json
import time
from contextlib import closing

import pytest

from e2e.harness.manifests import UNTIL_SIGTERM, held_job, job, on_demand, resource, scheduled
from e2e.harness.objects import has_ended, label_of, message_of, name_of, outcome_of, state_of, step_states
from e2e.harness.pod_counts import most_pods_alive
from e2e.harness.replicas import Replicas
from e2e.harness.scenarios import scenario
from e2e.harness.write_counter import WriteCounter

FROM_THE_LIST = {"step": "list", "output": "tables", "as": "table"}


def each_of(job_name, values):
    return {"job": job_name, "forEach": {"values": values, "as": "table"}}


def items_in(pods):
    variables = (variable for pod in pods for variable in pod["spec"]["containers"][0]["env"])
    return [variable["value"] for variable in variables if variable["name"] == "ARG_TABLE"]


def step_of(chain, name):
    return next(step for step in chain["status"]["steps"] if step["name"] == name)


# What the job prints after its prefix, and words of the chain's message.
LISTS = {
    "empty": ('{"tables": []}', None),
    "malformed": ('{"tables": "a,b"}', "is not a JSON list, but 'a,b'"),
    "long": (json.dumps({"tables": list(range(1001))}), "has 1,001 items, and the limit is 1,000"),
    "cut-off": ('{"tables": ["a", "b', "line of outputs is cut off"),
}


@scenario
def lists(shared):
    shared.apply(
        job(
            "list",
            'echo "$RUNCUE_OUTPUTS_PREFIX $ARG_JSON"',
            outputs="Log",
            defaultArguments={"json": ""},
            maxConcurrentRuns=4,
        ),
        job("extract"),
        on_demand(
            "lists",
            "list",
            {"job": "extract", "after": ["list"], "forEach": FROM_THE_LIST},
            maxConcurrentChains=4,
        ),
    )
    return {case: shared.fire("lists", arguments={"json": text}) for case, (text, _) in LISTS.items()}


@pytest.mark.parametrize("case", LISTS)
def test_an_empty_list_succeeds_and_a_bad_one_says_what_is_wrong(shared, lists, case):
    chain, (_, words) = shared.ended("Chain", lists[case]), LISTS[case]
    assert state_of(chain) == ("FAILED" if words else "SUCCEEDED")
    assert (words or "Its list is empty") in (
        message_of(chain) if words else step_of(chain, "extract")["message"]
    )
    assert not shared.list("Run", job="extract")


def test_a_verdict_that_no_condition_lists_takes_no_branch_and_fails_the_chain(shared):
    publish = {"job": "publish", "when": {"all": [{"step": "check", "outputs": {"verdict": "ok"}}]}}
    checker = job("check", """echo '{"verdict": "OK"}' >/dev/termination-log""")
    shared.apply(checker, job("publish"), on_demand("branches", "check", publish))

    chain = shared.ended("Chain", shared.fire("branches"))

    assert (outcome_of(chain), step_states(chain)) == (("FAILED", "UnexpectedOutput"), {"check": "SUCCEEDED"})


def test_stopping_a_chain_stops_its_items_and_starts_no_more(shared):
    shared.apply(
        held_job("endless", maxConcurrentRuns=2), on_demand("endless", each_of("endless", list("abcdefgh")))
    )
    name = shared.fire("endless")
    shared.wait_for_list("Pod", lambda pods: len(pods) == 2, job="endless")

    shared.stop("Chain", name)

    chain = shared.ended("Chain", name)
    assert (state_of(chain), step_of(chain, "endless")["items"]["states"]) == ("STOPPED", "X" * 8)
    assert len(shared.pods.seen(job="endless")) == 2
    assert {state_of(run) for run in shared.list("Run", job="endless")} == {"STOPPED"}


def test_items_run_once_within_their_pool_through_a_kill_a_deleted_run_and_a_new_leader(namespace):
    def is_first(run):
        return run["spec"]["arguments"]["table"] == "a"

    tables = list("abcdefg")
    slow_if_a = '[ "$ARG_TABLE" != a ] || { trap "sleep 2; exit" TERM; echo started; sleep 3600 & wait; }'
    extract = job("extract", slow_if_a, pool="db", maxConcurrentRuns=9)
    namespace.apply(resource("Pool", "db", size=2), extract, on_demand("go", each_of("extract", tables)))
    name = namespace.fire("go")
    namespace.wait_for_list("batch/Job")
    namespace.operator.kill()
    namespace.operator.start()

    with Replicas(namespace) as replicas:
        (first,) = filter(is_first, namespace.wait_for_list("Run", lambda runs: any(map(is_first, runs))))
        namespace.started(name_of(first))
        namespace.wait("Chain", name, lambda chain: first["metadata"]["uid"] in json.dumps(chain["status"]))
        namespace.wait_for_list("Pod", lambda pods: len(pods) >= 2)
        namespace.delete("Run", name_of(first))
        former = replicas.leader()
        former.stop()
        replicas.wait_for_successor(former)
        former.start()
        chain = namespace.ended("Chain", name)

    assert step_of(chain, "extract")["items"]["states"] == "X" + "S" * 6
    assert sorted(items_in(namespace.pods.seen())) == tables
    assert most_pods_alive(namespace) == 2


def test_the_places_that_a_retry_leaves_and_that_an_edit_adds_are_used(shared):
    script = '[ "$ARG_TABLE" != a ] || exit 1; ' + UNTIL_SIGTERM
    retried = job("retried", script, pool="one", maxConcurrentRuns=9, maxRetries=1, retryDelay="30m")
    shared.apply(
        resource("Pool", "one", size=1), retried, on_demand("places", each_of("retried", list("abcdefg")))
    )
    name = shared.fire("places")

    def reaches(states):
        def holds(chain):  # items start only roughly in the order of the list
            steps = chain["status"].get("steps")
            return steps and sorted(step_of(chain, "retried")["items"]["states"]) == sorted(states)

        shared.wait("Chain", name, holds)

    reaches("wrw....")
    shared.edit("Pool", "one", size=3)
    reaches("wrrrwww")
    shared.stop("Chain", name)
    assert state_of(shared.ended("Chain", name)) == "STOPPED"


def test_a_pool_takes_live_work_by_priority_and_then_a_backfill_from_its_oldest_slot(namespace):
    namespace.apply(
        resource("Pool", "db", size=0),
        *(job(name, pool="db", maxConcurrentRuns=9) for name in ("refill", "report", "extract")),
        scheduled("past", "0 0 1 1 *", "refill", priority=99, maxConcurrentChains=3, active=False),
        on_demand("routine", "report"),
        on_demand("urgent", each_of("extract", list("abc")), priority=10),
    )
    for year in (2021, 2020):
        chain = resource("Chain", f"past-{year}", trigger="past", scheduledTime=f"{year}-01-01T00:00:00Z")
        chain["metadata"]["labels"] = {"runcue.dev/backfill": "years"}
        namespace.create(chain)
    namespace.wait("Pool", "db", lambda pool: pool["status"].get("waiting") == 2)
    for trigger, job_name in (("routine", "report"), ("urgent", "extract")):
        namespace.fire(trigger)
        namespace.wait_for_list("Run", job=job_name)

    namespace.edit("Pool", "db", size=1)

    chains = namespace.wait_for_list("Chain", lambda chains: all(map(has_ended, chains)))
    pods, slots = namespace.pods.seen(), {name_of(c): c["spec"].get("scheduledTime", "") for c in chains}
    assert [(label_of(pod, "job"), slots[label_of(pod, "chain")][:4]) for pod in pods] == [
        *[("extract", "")] * 3,
        ("report", ""),
        ("refill", "2020"),
        ("refill", "2021"),
    ]


@pytest.mark.long
@pytest.mark.timeout(3600)
@pytest.mark.xdist_group("heavy")
def test_a_thousand_items_run_once_each_with_a_small_status_and_bounded_writes(namespace):
    tables = [f"sales.table_{number:04}" for number in range(1000)]
    namespace.apply(
        job(
            "list",
            'echo "$RUNCUE_OUTPUTS_PREFIX $ARG_JSON"',
            outputs="Log",
            defaultArguments={"json": json.dumps({"tables": tables}, separators=(",", ":"))},
        ),
        job("extract", maxConcurrentRuns=10),
        on_demand("go", "list", {"job": "extract", "after": ["list"], "forEach": FROM_THE_LIST}),
    )
    with closing(WriteCounter(namespace, "operator")) as writes:
        name, largest = namespace.fire("go"), 0
        while not has_ended(chain := namespace.get("Chain", name)):
            namespace.operator.check_alive()
            largest = max(largest, len(json.dumps(chain["status"])))
            # Hundreds of finished pods would slow the one kubelet to a crawl.
            finished = {"labelSelector": "runcue.dev/job=extract", "fieldSelector": "status.phase=Succeeded"}
            namespace.api.send("DELETE", namespace.path("Pod"), **finished)
            time.sleep(10)
        written = writes.read()["other"]

    print(f"The largest status had {largest:,} bytes, and the operator made {written:,} writes.")
    assert state_of(chain) == "SUCCEEDED"
    assert sorted(items_in(namespace.pods.seen(job="extract"))) == tables
    assert largest < 100_000
    # An item has a Run, a batch Job and up to five statuses, and its chain reports some of those.
    assert written < 10 * len(tables)
