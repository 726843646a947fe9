"""Definitions that the API server takes but that can't work. Each says what to change, and harms no other."""

import pytest

from e2e.harness.api import ApiError
from e2e.harness.manifests import (
    all_of,
    any_of,
    conditional,
    container,
    crawler,
    job,
    on_demand,
    resource,
    scheduled,
    template,
)
from e2e.harness.objects import holds, is_observed, message_of, name_of, outcome_of, reason_of, state_of
from e2e.harness.scenarios import scenario

# (manifest, reason, what the message names)
STALLED = [
    (job("typo", template=template(container(comand=["true"]))), "InvalidTemplate", "comand"),
    (job("no-image", template=template({"name": "main"})), "InvalidTemplate", "image"),
    (job("no-containers", template={"spec": {}}), "InvalidTemplate", "containers"),
    (job("wrong-shape", template={"spec": {"containers": "busybox"}}), "InvalidTemplate", "list"),
    (
        job("no-volume", template=template(container(volumeMounts=[{"name": "data", "mountPath": "/d"}]))),
        "InvalidTemplate",
        "data",
    ),
    (
        job("bad-quantity", template=template(container(resources={"limits": {"memory": "2 GB"}}))),
        "InvalidTemplate",
        "quantit",
    ),
    (
        job("number-in-env", template=template(container(env=[{"name": "PORT", "value": 80}]))),
        "InvalidTemplate",
        "value",
    ),
    (job("same-key", defaultArguments={"my-key": "1", "MY_KEY": "2"}), "InvalidSpec", "MY_KEY"),
    (job("bad-format", argumentsFrom={"day": {"scheduledTime": "%Q"}}), "InvalidSpec", "%Q"),
    (crawler("crawler-typo", template=template(container(), volumez=[])), "InvalidTemplate", "volumez"),
    (scheduled("minute-61", "61 * * * *", "good"), "InvalidSchedule", "61"),
    (scheduled("six-fields", "0 12 * * ? *", "good"), "InvalidSchedule", "cron("),
    (scheduled("february-30", "0 0 30 2 *", "good"), "InvalidSchedule", "never"),
    (
        scheduled("no-zone", "@daily", "good", timeZone="Europe/Atlantis"),
        "InvalidSchedule",
        "Europe/Atlantis",
    ),
    (on_demand("same-step", "good", "good"), "InvalidSpec", "name"),
    (conditional("hen", any_of("egg"), "chick"), "Loop", "rooster"),
    (conditional("rooster", any_of("chick"), "egg"), "Loop", "hen"),
]
UNREACHABLE = [
    conditional("two-roots", all_of("left", "right"), "joined"),
    conditional("no-root", all_of("orphan"), "joined"),
    conditional("other-workflow", all_of("left"), "joined", workflow="elsewhere"),
]


@scenario
def definitions(shared):
    shared.apply(
        *(job(name) for name in ("good", "egg", "chick", "left", "right", "orphan", "joined")),
        on_demand("start-left", "left"),
        on_demand("start-right", "right"),
        *(manifest for manifest, _, _ in STALLED),
        *UNREACHABLE,
    )


@pytest.mark.parametrize(("manifest", "reason", "fact"), STALLED, ids=[name_of(case[0]) for case in STALLED])
def test_a_definition_that_cannot_work_is_stalled(shared, manifest, reason, fact):
    found = shared.wait(manifest["kind"], name_of(manifest), lambda found: holds(found, "Stalled"))

    assert (reason_of(found), holds(found, "Ready"), is_observed(found)) == (reason, False, True)
    assert fact in message_of(found)


@pytest.mark.parametrize("name", [name_of(manifest) for manifest in UNREACHABLE])
def test_a_trigger_that_no_chain_can_satisfy_is_not_ready(shared, name):
    trigger = shared.explains("Trigger", name, "Unreachable")

    assert (holds(trigger, "Ready"), holds(trigger, "Stalled")) == (False, False)


def test_an_unreachable_trigger_heals_when_something_starts_what_it_watches(shared):
    shared.apply(job("awaited"), conditional("hopeful", all_of("awaited"), "joined"))
    assert "awaited" in message_of(shared.explains("Trigger", "hopeful", "Unreachable"))

    shared.apply(on_demand("start-awaited", "awaited"))

    assert state_of(shared.wait("Trigger", "hopeful", lambda found: holds(found, "Ready"))) == "ACTIVATED"


def test_a_corrected_definition_is_ready(shared):
    shared.apply(job("corrected", template=template(container(imagePullPolicy="Sometimes"))))
    assert holds(shared.observed("Job", "corrected"), "Stalled")

    shared.apply(job("corrected"))

    found = shared.observed("Job", "corrected")
    assert (holds(found, "Ready"), holds(found, "Stalled")) == (True, False)


@pytest.mark.parametrize(("name", "fact"), [("typo", "comand"), ("wrong-shape", "containers")])
def test_a_run_of_a_stalled_job_fails_with_the_cause(shared, name, fact):
    run = shared.ended("Run", shared.run(name))

    assert outcome_of(run) == ("FAILED", "InvalidTemplate")
    assert fact in message_of(run)
    assert shared.batch_jobs.seen(job=name) == []


@pytest.mark.parametrize(
    ("manifest", "fact"),
    [
        (resource("Run", "twin-keys", job="good", arguments={"a-b": "1", "a_b": "2"}), "a_b"),
        (resource("Run", "nul", job="good", arguments={"text": "a\0b"}), "NUL"),
        (resource("Chain", "of-stalled", trigger="same-step"), "good"),
    ],
    ids=lambda value: name_of(value) if isinstance(value, dict) else "",
)
def test_a_request_that_cannot_work_is_refused_or_stalled(shared, manifest, fact):
    try:
        shared.create(manifest)
    except ApiError as refusal:
        message = refusal.message
    else:
        message = message_of(
            shared.wait(manifest["kind"], name_of(manifest), lambda found: holds(found, "Stalled"))
        )

    assert fact in message


def test_good_work_runs_among_all_these_even_after_a_restart(shared):
    shared.operator.restart()
    shared.apply(on_demand("start-good", "good"))

    assert state_of(shared.ended("Chain", shared.fire("start-good"))) == "SUCCEEDED"
    assert len(shared.pods.seen()) == 1


def test_a_request_that_the_operator_cannot_read_says_which_field(shared):
    shared.create(resource("Chain", "year-1", trigger="start-left", scheduledTime="0001-01-01T00:00:00Z"))
    chain = shared.wait(
        "Chain", "year-1", lambda found: found.get("status", {}).get("reason") == "Unreadable"
    )
    assert "scheduledTime" in message_of(chain) and not holds(chain, "Ready")
