"""Every kind of work, while leaders are killed and frozen and the control plane restarts.

It is judged by what the pods themselves record.
"""

import itertools
import json
import random
import subprocess
import time
from collections import Counter
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from e2e.harness.journal import Journal
from e2e.harness.lasting_recorder import LastingRecorder
from e2e.harness.manifests import all_of, conditional, continuous, job, on_demand, resource, scheduled
from e2e.harness.objects import has_ended, name_of, state_of
from e2e.harness.replicas import Replicas
from e2e.harness.waiting import wait_until

ITEMS, POOL_SIZE, SLOT_SECONDS = ("a", "b", "c"), 2, 20
# The job and item of each pod of a chain, by its trigger.
PODS = {
    "import": [("extract", ""), ("load", "")],
    "tables": [("list", ""), *(("copy", item) for item in ITEMS)],
}
TURNS = ("tables", "drop", "import", "drop")
POOLED = ("extract", "copy")


def definitions(journal):
    def noting(name, script="true"):
        pool = {"pool": "source"} if name in POOLED else {}
        return job(name, template=journal.template(name, script), maxConcurrentRuns=5, **pool)

    room = {"maxConcurrentChains": 6, "history": {"succeeded": 1000, "failed": 1000}}
    copy = {"job": "copy", "after": ["list"], "forEach": {"step": "list", "output": "tables", "as": "item"}}
    take = {"job": "take", "argumentsFrom": {"item": {"events": "subject"}}}
    return [
        resource("Pool", "source", size=POOL_SIZE),
        *map(noting, ("load", "take", "sweep")),
        *(noting(name, "sleep 1") for name in POOLED),
        noting("list", f"echo '{json.dumps({'tables': ITEMS})}' >/dev/termination-log"),
        on_demand("import", "extract", **room),
        conditional("extracted", all_of("extract"), "load"),
        on_demand("tables", "list", copy, **room),
        resource("Trigger", "drop", type="Event", active=True, batch={"size": 1}, actions=[take], **room),
        scheduled("timed", f"@every {SLOT_SECONDS}s", "sweep", missedSlots="All", **room),
        continuous("ingest", {"name": "read", "template": journal.template("read", "sleep 5")}),
    ]


class Soak:
    def __init__(self, namespace, replicas, journal, batch_jobs, chains_per_fault):
        self.namespace, self.replicas, self.journal, self.batch_jobs = (
            namespace,
            replicas,
            journal,
            batch_jobs,
        )
        self.requests, self.events = {}, []
        self._turns = itertools.cycle(TURNS)
        self._chains_per_fault = chains_per_fault
        self._dice = random.Random(1)

    def get_busy(self):
        """Returns just after the leader has started a step, with more to start."""
        before = self.batch_jobs.count("chain")
        for trigger in itertools.islice(self._turns, self._chains_per_fault):
            if trigger == "drop":
                self._send_a_new_event_and_a_repeat()
            else:
                self.requests[self.namespace.fire(trigger)] = trigger
        wait_until(lambda: self.batch_jobs.count("chain") > before, "another step to start")
        time.sleep(self._dice.uniform(0, 0.3))

    def _send_a_new_event_and_a_repeat(self):
        self.events.append(f"event-{len(self.events)}")
        for event in (self.events[-1], self._dice.choice(self.events)):
            self.namespace.create(resource("TriggerEvent", "drop-", trigger="drop", id=event, subject=event))

    def finish(self):
        """Every chain ends, and the continuous job starts another run after the last fault."""
        runs = len(self.journal.starts("read"))
        for chain in self.requests:
            self.namespace.ended("Chain", chain)
        self.namespace.wait_for_list("TriggerEvent", lambda events: not events)
        self.namespace.edit("Trigger", "timed", active=False)
        self.namespace.observed("Trigger", "timed")
        self.namespace.wait_for_list("Chain", lambda chains: all(map(has_ended, chains)))
        wait_until(lambda: len(self.journal.starts("read")) > runs, "the continuous job to go on")


def kill_and_restart(soak):
    leader = soak.replicas.leader()
    leader.kill()
    leader.start()


def kill_until_taken_over(soak):
    leader = soak.replicas.leader()
    leader.kill()
    soak.replicas.wait_for_successor(leader)
    leader.start()


def stop_cleanly(soak):
    leader = soak.replicas.leader()
    leader.stop()
    assert soak.replicas.holder() != leader.identity
    leader.start()


def freeze_past_the_lease(soak):
    leader = soak.replicas.leader()
    logged = len(leader.log())
    with leader.frozen():
        soak.replicas.wait_for_successor(leader)
        soak.get_busy()
    wait_until(lambda: "No longer leading" in leader.log()[logged:], "the thawed leader to stand down")
    assert soak.replicas.leader() is not leader


def restarting(cluster, program):
    def restart(_):
        subprocess.run([Path(__file__).parent / "cluster/cluster", "restart", cluster, program], check=True)

    restart.__name__ = f"restart_{program}"
    return restart


def assert_promises_kept(soak, faults):
    journal, chains = soak.journal, soak.namespace.list("Chain")
    due = Counter((chain, *pod) for chain, trigger in soak.requests.items() for pod in PODS[trigger])
    ran = Counter((line.chain, line.program, line.item) for line in journal.starts("list", "load", *POOLED))
    taken = Counter(event for line in journal.starts("take") for event in json.loads(line.item))
    sweeps = journal.starts("sweep")
    slots = sorted(datetime.fromisoformat(line.scheduled_time).timestamp() for line in sweeps)
    states = Counter(map(state_of, chains))
    print(
        f"\nFaults: {dict(Counter(fault.__name__ for fault in faults))}\nChains: {dict(states)}\n"
        f"Steps and items: {due.total()} due, {(due - ran).total()} lost, {(ran - due).total()} doubled\n"
        f"Events: {len(soak.events)} sent, with as many repeats; {taken.total()} taken\nSlots: {len(slots)}\n"
        f"Most at once in a pool of {POOL_SIZE}: {journal.most_at_once(*POOLED)}\n"
        f"Continuous job: {len(journal.starts('read'))} runs, at most {journal.most_at_once('read')} at once"
    )
    assert ran == due
    assert taken == Counter(soak.events)
    assert {line.chain for line in sweeps} == {name_of(c) for c in chains if c["spec"]["trigger"] == "timed"}
    assert slots == [slots[0] + SLOT_SECONDS * number for number in range(len(slots))]
    assert states == {"SUCCEEDED": len(soak.requests) + len(soak.events) + len(slots)}
    assert journal.most_at_once(*POOLED) <= POOL_SIZE
    assert journal.most_at_once("read") == 1


def run_soak(namespace, local_cluster, faults, chains_per_fault):
    namespace.pods.close()  # these two would not outlast a restart
    namespace.batch_jobs.close()
    journal = Journal(namespace, local_cluster)
    with (
        closing(LastingRecorder(namespace.api, namespace.name, "batch/Job")) as batch_jobs,
        Replicas(namespace) as replicas,
    ):
        namespace.apply(*definitions(journal))
        soak = Soak(namespace, replicas, journal, batch_jobs, chains_per_fault)
        for fault in faults:
            soak.get_busy()
            print(f"{time.strftime('%X')} {fault.__name__}, after {batch_jobs.count('chain')} steps")
            fault(soak)
        soak.finish()
        assert_promises_kept(soak, faults)


def test_a_few_chains_through_a_kill_a_freeze_and_a_handover(namespace, local_cluster):
    run_soak(
        namespace, local_cluster, [kill_and_restart, freeze_past_the_lease, stop_cleanly], chains_per_fault=2
    )


@pytest.mark.long
@pytest.mark.alone
@pytest.mark.timeout(2400)
def test_two_hundred_chains_through_thirty_kills_and_restarts_of_the_control_plane(namespace, local_cluster):
    ten_kills = [*[kill_and_restart] * 4, kill_until_taken_over] * 2
    faults = [
        *ten_kills,
        restarting(local_cluster, "kube-apiserver"),
        freeze_past_the_lease,
        *ten_kills,
        restarting(local_cluster, "etcd"),
        stop_cleanly,
        *ten_kills,
    ]
    run_soak(namespace, local_cluster, faults, chains_per_fault=6)
