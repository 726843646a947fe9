"""Event triggers: from a sender to a step's pod."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from e2e.harness.accounts import rule
from e2e.harness.api import ApiError
from e2e.harness.host_server import host_address
from e2e.harness.manifests import held_job, job, resource
from e2e.harness.objects import has_ended, holds, label_of, name_of, reason_of, state_of
from e2e.harness.receiver_process import BATCH, ReceiverProcess, cloud_event, event_trigger, status_of
from e2e.harness.recorder import Recorder
from e2e.harness.waiting import wait_until
from tests.servers import s3_server

SHOW = 'cat "$RUNCUE_EVENTS"'
RECEIVER_RIGHTS = [
    rule("runcue.dev", ["triggers"], ["get", "list", "watch"]),
    rule("runcue.dev", ["triggerevents"], ["create"]),
]


def send(namespace, trigger, **spec):
    return name_of(namespace.create(resource("TriggerEvent", f"{trigger}-", trigger=trigger, **spec)))


def waiting(trigger):
    return trigger["status"].get("events", {}).get("waiting", 0)


def test_a_batch_reaches_its_step_and_its_retry_whole(shared):
    script = f'{SHOW}; echo "$ARG_PATHS"; test "$RUNCUE_CHAIN_CAUSE" = Retry'
    action = {"job": "load", "argumentsFrom": {"paths": {"events": "subject"}}}
    shared.apply(job("load", script), event_trigger("drop", action, batch={"size": 2}))
    text, large = '$(HOME) `id` "é" <b>', "<" * 30_000
    for _ in range(2):
        sent = shared.cli("send", "drop", "--id", "1", "--subject", text, "--data", '{"n": 1}')
        assert sent.returncode == 0, sent.stderr
    shared.wait("Trigger", "drop", lambda found: (reason_of(found), waiting(found)) == ("Batching", 1))
    send(shared, "drop", id="2", subject="b", data=large)
    (first,) = shared.wait_for_list("Chain", lambda chains: any(map(has_ended, chains)), trigger="drop")
    shared.wait("Trigger", "drop", lambda found: found["status"]["events"].get("failedChains") == 1)

    retry = shared.reaches("Chain", shared.fire("drop", retry={"of": name_of(first)}), "SUCCEEDED")
    for chain in (first, retry):
        events, paths = map(json.loads, shared.log(shared.step_run(name_of(chain), "load")).splitlines())
        assert [(event["id"], event["data"]) for event in events] == [("1", {"n": 1}), ("2", large)]
        assert paths == [text, "b"]
    shared.wait("Trigger", "drop", lambda found: holds(found, "Healthy"))


def test_events_wait_while_the_trigger_is_off_and_a_restore_fires_nothing(shared):
    shared.apply(held_job("held"), event_trigger("off", {"job": "held"}, active=False))
    name = send(shared, "off", data="<" * 65_536)
    event = shared.wait("TriggerEvent", name, lambda found: found["metadata"].get("annotations"))
    shared.wait("Trigger", "off", lambda found: waiting(found) == 1)
    assert shared.list("Chain", trigger="off") == []
    shared.edit("Trigger", "off", active=True)
    (chain,) = shared.wait_for_list("Chain", trigger="off")
    shared.step_run(name_of(chain), "held")
    shared.gone("TriggerEvent", name)

    backup = [shared.get("Trigger", "off"), shared.get("Chain", name_of(chain)), event]
    shared.delete("Trigger", "off")
    shared.gone("Chain", name_of(chain))
    for found in backup:
        metadata = {k: v for k, v in found["metadata"].items() if k in ("name", "labels", "annotations")}
        shared.create({key: found[key] for key in ("apiVersion", "kind", "spec")} | {"metadata": metadata})
    shared.wait("TriggerEvent", name, lambda found: reason_of(found) == "Restored")
    shared.explains("Chain", name_of(chain), "Restored")
    assert (waiting(shared.observed("Trigger", "off")), len(shared.list("Chain", trigger="off"))) == (0, 1)


def test_a_batch_holds_100_events(shared):
    shared.apply(held_job("many"), event_trigger("many", {"job": "many"}, batch={"window": "1h"}))
    with ReceiverProcess(shared.name, shared.account("receiver", RECEIVER_RIGHTS)) as receiver:
        events = [cloud_event(number, data="x" * 2400) for number in range(101)]
        assert status_of("POST", receiver.url("many"), headers=BATCH, json=events) == 202
    (chain,) = shared.wait_for_list("Chain", trigger="many")
    shared.step_run(name_of(chain), "many")
    assert len(chain["spec"]["events"]) == 100
    shared.wait("Trigger", "many", lambda found: waiting(found) == 1)


def test_the_api_server_takes_each_limit_and_refuses_what_is_past_it(shared):
    def event(**spec):
        return resource("TriggerEvent", "it-", trigger="it", **spec)

    def trigger(**spec):
        return event_trigger("it", {"job": "load"}, **spec)

    def chain(**spec):
        return resource("Chain", "it-", trigger="it", **spec)

    for accepted, refused, words in [
        (event(data="é" * 32_768), event(data="é" * 32_768 + "x"), "64 KiB"),
        (event(subject="x" * 4096), event(subject="x" * 4097), "subject"),
        (event(id="x" * 1024), event(id="x" * 1025), "spec.id"),
        (trigger(batch={"size": 100}), trigger(batch={"size": 101}), "100"),
        (trigger(), trigger(type="Scheduled", schedule="@daily"), "it needs type Event"),
        (trigger(), trigger(source={"http": {"tokenSha256": ["the-token-itself"]}}), "tokenSha256"),
        (chain(events=[{}] * 100), chain(events=[{}] * 101), "100"),
        (chain(waiveChain="a"), chain(waiveChain="a", events=[{}]), "a waiver starts nothing"),
        (chain(retry={"of": "a"}), chain(retry={"of": "a"}, events=[{}]), "a retry keeps"),
    ]:
        shared.create(accepted, dryRun="All")
        with pytest.raises(ApiError, match=words):
            shared.create(refused, dryRun="All")
    with pytest.raises(ApiError, match="id can't change"):
        shared.edit("TriggerEvent", send(shared, "absent", id="1"), id="2")


def kill_as_events_arrive(process, dice, progress):
    """It goes by the sender's progress, so that a slow machine gets no more kills than a fast one."""
    for count in sorted(dice.sample(range(1, len(progress) - 1), 3)):
        progress[count].wait()
        time.sleep(dice.random() / 2)
        process.kill()
        process.start()


def kill_the_watcher_as_it_sends(namespace):
    with closing(Recorder(namespace.api, namespace.name, "TriggerEvent")) as events:
        events.position(lambda event: event["spec"]["trigger"] == "files")
    (pod,) = [pod for pod in namespace.list("Pod") if label_of(pod, "continuous-job")]
    namespace.delete("Pod", name_of(pod), gracePeriodSeconds=0)


@pytest.mark.long
@pytest.mark.timeout(900)
@pytest.mark.xdist_group("heavy")
def test_each_of_1000_events_reaches_a_step_once_while_everything_is_killed(namespace, image, local_cluster):
    spec = {"batch": {"size": 100, "quiet": "5s"}, "history": {"succeeded": 1000}, "maxConcurrentChains": 3}
    posted, files = (
        [f"{stem}{number}.csv" for number in range(n)] for stem, n in (("post-", 800), ("file-", 200))
    )
    dice = random.Random(1)

    def post(subjects):
        events = [cloud_event(subject, subject=subject) for subject in subjects]
        wait_until(
            lambda: status_of("POST", receiver.url("drop"), headers=BATCH, json=events) == 202, "a 202"
        )

    def has_all(chains):
        return sum(len(chain["spec"]["events"]) for chain in chains) >= 1000

    with (
        s3_server(host_address(namespace.api)) as s3,
        ReceiverProcess(namespace.name, namespace.account("receiver", RECEIVER_RIGHTS)) as receiver,
        ThreadPoolExecutor() as threads,
    ):
        s3.fill("drop", dict.fromkeys(files[:150], "1"))
        keys = {
            "spec": {"containers": [{"env": [{"name": k, "value": v} for k, v in s3.environment.items()]}]}
        }
        access = {"s3": {"endpoint": s3.endpoint, "region": s3.region}, "template": keys}
        source = {"files": {"path": "s3://drop/", "every": "1s", "existing": "Fire", **access}}
        namespace.apply(
            job("load", SHOW, maxConcurrentRuns=3),
            event_trigger("drop", {"job": "load"}, **spec),
            event_trigger("files", {"job": "load"}, source=source, **spec),
        )
        progress = [threading.Event() for _ in range(0, len(posted), 50)]
        killers = [threads.submit(kill_the_watcher_as_it_sends, namespace)]
        for seed, victim in enumerate((namespace.operator, receiver)):
            killers.append(threads.submit(kill_as_events_arrive, victim, random.Random(seed), progress))
        try:
            for number, reached in enumerate(progress, 1):
                reached.set()
                post(posted[50 * number - 50 : 50 * number] + dice.sample(posted[: 50 * number], 5))
        finally:
            for reached in progress:
                reached.set()
        for killer in killers:
            killer.result()
        bucket = s3.client()
        for name in files[150:]:
            bucket.put_object(Bucket="drop", Key=name, Body="1")
        namespace.wait_for_list("Chain", has_all)
        namespace.wait_for_list("TriggerEvent", lambda events: not events)
    chains = namespace.wait_for_list("Chain", lambda chains: all(map(has_ended, chains)))
    assert {state_of(chain) for chain in chains} == {"SUCCEEDED"}
    assert len(namespace.pods.seen(job="load")) == len(chains)
    logs = [json.loads(namespace.log(name_of(run))) for run in namespace.list("Run", job="load")]
    seen = [event["subject"].removeprefix("s3://drop/") for events in logs for event in events]
    assert sorted(seen) == sorted(posted + files)
