"""Runcue's own image takes events from a queue of moto's on this machine."""

import json
import random
import time
from contextlib import closing

import pytest

from e2e.harness.api import ApiError
from e2e.harness.host_server import host_address
from e2e.harness.manifests import core, job, resource
from e2e.harness.objects import has_ended, holds, label_of, name_of, state_of
from e2e.harness.recorder import Recorder
from e2e.harness.waiting import let_time_pass, wait_until
from e2e.harness.write_counter import WriteCounter
from runcue.watchers.sqs import LONG_POLL_SECONDS
from tests.servers import only_local_aws, s3_server

SHOW = 'cat "$RUNCUE_EVENTS"'


class Queue:
    def __init__(self, aws):
        self.aws, self.sqs = aws, aws.client("sqs")
        self.url = self.sqs.create_queue(QueueName="landing")["QueueUrl"]

    def attributes(self):
        return self.sqs.get_queue_attributes(QueueUrl=self.url, AttributeNames=["All"])["Attributes"]

    def size(self):
        found = self.attributes()
        return int(found["ApproximateNumberOfMessages"]) + int(found["ApproximateNumberOfMessagesNotVisible"])

    def send(self, bodies):
        for at in range(0, len(bodies), 10):
            entries = [{"Id": str(n), "MessageBody": body} for n, body in enumerate(bodies[at : at + 10])]
            assert not self.sqs.send_message_batch(QueueUrl=self.url, Entries=entries).get("Failed")

    def trigger(self, url=None, **spec):
        template = {"spec": {"containers": [{"envFrom": [{"secretRef": {"name": "aws"}}]}]}}
        source = {"sqs": {"queueUrl": url or self.url, "template": template}}
        spec = {"type": "Event", "startOnCreation": True, "actions": [{"job": "load"}], **spec}
        return resource("Trigger", "landing", source=source, **spec)


@pytest.fixture
def queue(namespace, image, local_cluster):
    with s3_server(host_address(namespace.api)) as aws:
        variables = aws.environment | only_local_aws(aws, "/tmp") | {"AWS_REGION": aws.region}
        namespace.apply(core("Secret", "aws", stringData=variables), job("load", SHOW, maxConcurrentRuns=3))
        yield Queue(aws)


def subjects_that_steps_saw(namespace):
    logs = [json.loads(namespace.log(name_of(run))) for run in namespace.list("Run", job="load")]
    return sorted(event["subject"] for events in logs for event in events)


def test_an_object_in_s3_reaches_a_step_past_a_message_that_cannot_be_stored(namespace, queue):
    arn = queue.attributes()["QueueArn"]
    with pytest.raises(ApiError, match="not its name or ARN"):
        namespace.create(queue.trigger(arn))
    namespace.apply(queue.trigger())
    queue.aws.fill("drop", {})
    s3, created = queue.aws.client(), {"QueueArn": arn, "Events": ["s3:ObjectCreated:*"]}
    s3.put_bucket_notification_configuration(
        Bucket="drop", NotificationConfiguration={"QueueConfigurations": [created]}
    )
    queue.send(["x" * 65_537])
    s3.put_object(Bucket="drop", Key="in/a b.csv", Body="1")

    (chain,) = namespace.wait_for_list("Chain")
    namespace.reaches("Chain", name_of(chain), "SUCCEEDED")
    assert subjects_that_steps_saw(namespace) == ["s3://drop/in/a b.csv"]
    wait_until(lambda: queue.size() == 1, "the stored messages to be deleted")
    namespace.wait("Trigger", "landing", lambda found: not holds(found, "Healthy"))
    why = namespace.cli("why", "trigger/landing").stdout
    assert "64 KiB" in " ".join(why.split())
    assert "kubectl delete rcevents -l runcue.dev/rejected-for=landing" in why
    queue.sqs.purge_queue(QueueUrl=queue.url)
    assert len(namespace.list("TriggerEvent", rejected_for="landing")) == 1

    def is_healthy_without_reports():  # the watcher may have received the message again before the purge
        namespace.api.send(
            "DELETE", namespace.path("TriggerEvent"), labelSelector="runcue.dev/rejected-for=landing"
        )
        return holds(namespace.get("Trigger", "landing"), "Healthy")

    wait_until(is_healthy_without_reports, "the trouble to end")


def message_about(key, form):
    """Each form has an id in its content, so the same text may be sent twice."""
    file = {"bucket": {"name": "drop"}, "object": {"key": key, "sequencer": "1"}}
    notification = json.dumps({"Records": [{"eventName": "ObjectCreated:Put", "s3": file}]})
    from_sns = {"Type": "Notification", "TopicArn": "topic", "MessageId": key, "Message": notification}
    from_eventbridge = {"id": key, "source": "aws.s3", "detail-type": "Object Created", "detail": file}
    return (notification, json.dumps(from_sns), json.dumps(from_eventbridge))[form]


@pytest.mark.long
@pytest.mark.timeout(1500)
@pytest.mark.xdist_group("heavy")
def test_each_of_1000_messages_reaches_a_step_once_while_the_watcher_and_the_operator_are_killed(
    namespace, queue
):
    def kill_the_watcher():
        for pod in namespace.list("Pod"):
            if label_of(pod, "continuous-job") and pod["status"]["phase"] == "Running":
                namespace.delete("Pod", name_of(pod), gracePeriodSeconds=0)
                killed.append(name_of(pod))

    def kill_the_operator():
        namespace.operator.kill()
        namespace.operator.start()

    dice, keys, killed = random.Random(1), [f"{number}.csv" for number in range(1000)], []
    bodies = [message_about(key, dice.randrange(3)) for key in keys]
    spec = {"batch": {"size": 100, "quiet": "5s"}, "history": {"succeeded": 1000}, "maxConcurrentChains": 3}
    namespace.apply(queue.trigger(**spec))
    with closing(Recorder(namespace.api, namespace.name, "TriggerEvent")) as events:
        for end in range(250, 1001, 250):
            queue.send(bodies[end - 250 : end] + dice.sample(bodies[:end], 25))
            # Both die while this round's messages are being stored.
            moment = f"/{end - dice.randrange(150, 250)}.csv"
            events.position(lambda event, moment=moment: event["spec"]["subject"].endswith(moment))
            for kill in (kill_the_watcher, kill_the_operator):
                time.sleep(dice.random() / 2)
                kill()
    wait_until(lambda: queue.size() == 0, "the queue to be empty", seconds=600)
    namespace.wait_for_list("TriggerEvent", lambda events: not events)
    chains = namespace.wait_for_list("Chain", lambda chains: all(map(has_ended, chains)))
    assert ({state_of(chain) for chain in chains}, len(set(killed))) == ({"SUCCEEDED"}, 4)
    assert len(namespace.pods.seen(job="load")) == len(chains)
    assert subjects_that_steps_saw(namespace) == sorted(f"s3://drop/{key}" for key in keys)

    (watcher,) = [pod for pod in namespace.list("Pod") if pod["status"]["phase"] == "Running"]
    with closing(WriteCounter(namespace, watcher["spec"]["serviceAccountName"])) as writes:
        let_time_pass(LONG_POLL_SECONDS + 5)
        assert writes.read()["other"] == 0
        queue.send(["{}"])
        wait_until(lambda: writes.read()["other"] == 1, "the counter to show the next message's write")
