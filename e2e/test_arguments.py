"""What reaches the program: arguments, Runcue's own variables, and the chosen identity."""

import json

import pytest
import yaml

from e2e.harness.inputs import REPORT_INPUTS, inputs_of
from e2e.harness.manifests import (
    BUSYBOX,
    all_of,
    conditional,
    container,
    core,
    held_job,
    job,
    on_demand,
    scheduled,
    template,
)
from e2e.harness.objects import instant, message_of, outcome_of, state_of
from e2e.harness.scenarios import scenario

AWKWARD = {
    "reference": "$(SECRET) $(ARG_PLAIN) $(RUNCUE_RUN)",
    "dollars": "$ $$ $$$ $$(SECRET) ${SECRET} $(",
    "quotes": 'it\'s "quoted" `id` \\n \\',
    "lines": "one\ntwo\r\n\tthree\n",
    "unicode": "Zürich 東京 🚀 \u2028",
    "spaces": "  a  b  ",
    "dashes": "--plain",
    "empty": "",
    "plain": "007",
}


@scenario
def awkward(shared):
    main = container(REPORT_INPUTS, env=[{"name": "SECRET", "value": "hunter2"}], args=["own", "$(SECRET)"])
    shared.apply(job("echo", template=template(main, container(REPORT_INPUTS, "second"))))
    return shared.run("echo", arguments=AWKWARD)


def pairs(flags):
    return list(zip(flags[::2], flags[1::2], strict=True))


def test_values_reach_the_program_byte_for_byte(shared, awkward):
    inputs = inputs_of(shared, awkward)

    assert inputs.arguments == {key.upper(): value for key, value in AWKWARD.items()}
    assert sorted(pairs(inputs.flags[2:])) == sorted((f"--{key}", value) for key, value in AWKWARD.items())
    assert shared.get("Run", awkward)["status"]["arguments"] == AWKWARD


def test_the_templates_own_args_come_first_and_still_expand(shared, awkward):
    assert inputs_of(shared, awkward).flags[:2] == ["own", "hunter2"]


def test_other_containers_get_runcues_variables_but_no_arguments(shared, awkward):
    inputs = inputs_of(shared, awkward, container="second")

    assert (inputs.flags, inputs.arguments) == ([], {})
    assert [inputs.env[f"RUNCUE_{name}"] for name in ("RUN", "JOB", "ATTEMPT")] == [awkward, "echo", "1"]
    assert not {"RUNCUE_CHAIN", "RUNCUE_TRIGGER"} & set(inputs.env)


@scenario
def layered(shared):
    def set_by(layer, *keys):
        return dict.fromkeys(keys, layer)

    action = {"job": "layers", "arguments": set_by("action", "c", "d", "from-action")}
    shared.apply(
        job(
            "layers",
            REPORT_INPUTS,
            defaultArguments=set_by("job", "a", "b", "c", "d", "--my-key"),
            nonOverridableArguments={"bucket": "prod"},
        ),
        job("later", REPORT_INPUTS, defaultArguments={"d": "job"}, passArgumentsAs="Env"),
        on_demand("layering", action, arguments=set_by("trigger", "b", "c", "d", "MY_KEY", "from-trigger")),
        conditional("then", all_of("layers"), "later"),
    )
    return shared.fire("layering", arguments=set_by("request", "d", "from-request", "BUCKET"))


def test_arguments_are_overridden_added_or_ignored(shared, layered):
    run = shared.step_run(layered, "layers")

    flags = pairs(inputs_of(shared, run).flags)

    assert sorted(flags[:-1]) == [
        ("--a", "job"),
        ("--b", "trigger"),
        ("--c", "action"),
        ("--d", "request"),
        ("--from-action", "action"),
        ("--from-request", "request"),
        ("--from-trigger", "trigger"),
        ("--my-key", "trigger"),
    ]
    assert flags[-1] == ("--bucket", "prod")
    assert inputs_of(shared, run).arguments["BUCKET"] == "prod"
    assert shared.get("Run", run)["status"]["ignoredArguments"] == ["BUCKET"]


def test_a_later_job_gets_only_those_of_the_requests_arguments_that_it_has(shared, layered):
    inputs = inputs_of(shared, shared.step_run(layered, "later"))

    assert inputs.arguments == {"D": "request"}
    assert inputs.flags == []


def test_a_requests_own_time_stands_in_for_a_slot(shared, layered):
    env = inputs_of(shared, shared.step_run(layered, "later")).env

    created = shared.get("Chain", layered)["metadata"]["creationTimestamp"]
    assert instant(env["RUNCUE_SCHEDULED_TIME"]) == instant(created)


@scenario
def without_command(shared):
    shared.apply(job("image-cmd", template=template({"name": "main", "image": BUSYBOX})))
    return shared.run("image-cmd", arguments={"table": "orders"})


def test_flags_do_not_replace_an_images_own_command(shared, without_command):
    assert state_of(shared.ended("Run", without_command)) == "SUCCEEDED"

    (main,) = shared.pods.seen(run=without_command)[0]["spec"]["containers"]
    assert "args" not in main
    assert {"name": "ARG_TABLE", "value": "orders"} in main["env"]


@scenario
def dated(shared):
    sources = {
        "day-before": {"scheduledTime": "%Y-%m-%d %H:%M", "offset": "-1d"},
        "hours-before": {"scheduledTime": "%Y-%m-%d %H:%M", "offset": "-24h"},
    }
    shared.apply(
        job("dated", REPORT_INPUTS, argumentsFrom=sources),
        scheduled("berlin", "0 12 * * *", "dated", timeZone="Europe/Berlin", startOnCreation=False),
    )
    return shared.fire("berlin", scheduledTime="2025-03-30T10:00:00Z")  # the clocks went forward that night


def test_the_scheduled_time_is_read_in_the_triggers_zone_and_a_day_is_a_calendar_day(shared, dated):
    inputs = inputs_of(shared, shared.step_run(dated, "dated"))

    assert inputs.arguments == {"DAY_BEFORE": "2025-03-29 12:00", "HOURS_BEFORE": "2025-03-29 11:00"}


def test_a_request_that_would_make_two_steps_alike_fails_the_chain(shared):
    actions = [{"name": table, "job": "load", "arguments": {"table": table}} for table in ("orders", "items")]
    shared.apply(held_job("load"), on_demand("tables", *actions))

    chain = shared.ended("Chain", shared.fire("tables", arguments={"table": "orders"}))

    assert state_of(chain) == "FAILED"
    assert "table" in message_of(chain)
    assert shared.list("Run", job="load") == []


@scenario
def identities(shared):
    roles = ("reader", "writer", "admin")
    for role in roles:
        shared.apply(
            core("ServiceAccount", role), core("Secret", role, stringData={role.upper(): f"{role}-key"})
        )
    shared.apply(
        job(
            "secured",
            REPORT_INPUTS,
            securityConfigurations={role: {"serviceAccountName": role, "secrets": [role]} for role in roles},
            securityConfiguration="reader",
            maxConcurrentRuns=3,
        ),
        on_demand(
            "securing",
            {"name": "by-trigger", "job": "secured"},
            {"name": "by-action", "job": "secured", "securityConfiguration": "admin", "timeout": "2h"},
            securityConfiguration="writer",
            timeout="1h",
        ),
    )
    return {"chain": shared.fire("securing"), "by-job": shared.run("secured")}


@pytest.mark.parametrize(
    ("chosen", "role", "hours"),
    [("by-job", "reader", 48), ("by-trigger", "writer", 1), ("by-action", "admin", 2)],
)
def test_identity_and_timeout_come_from_the_action_the_trigger_or_the_job(
    shared, identities, chosen, role, hours
):
    run = identities.get(chosen) or shared.step_run(identities["chain"], chosen)

    env = inputs_of(shared, run).env

    assert {key: env[key] for key in ("READER", "WRITER", "ADMIN") if key in env} == {
        role.upper(): f"{role}-key"
    }
    (pod,) = shared.pods.seen(run=run)
    assert pod["spec"]["serviceAccountName"] == role
    assert pod["spec"]["activeDeadlineSeconds"] == hours * 3600


def test_an_identity_that_the_job_does_not_list_fails_the_run(shared, identities):
    name = shared.run("secured", securityConfiguration="default")

    run = shared.ended("Run", name)

    assert outcome_of(run) == ("FAILED", "UnknownSecurityConfiguration")
    assert "reader" in message_of(run)
    assert shared.batch_jobs.seen(run=name) == []


def test_a_run_of_a_given_time_gets_the_container_that_render_prints(shared, tmp_path):
    dated = job("one-day", REPORT_INPUTS, argumentsFrom={"day": {"scheduledTime": "%F", "offset": "-1d"}})
    shared.apply(dated)
    (tmp_path / "job.json").write_text(json.dumps(dated))
    options = ("job/one-day", "--scheduled-time", "2024-03-01", "--arg", "note=$(HOME)")

    ran = shared.cli("run", *options, "--wait")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    rendered = yaml.safe_load(shared.cli("render", str(tmp_path), *options).stdout)["spec"]["containers"][0]

    (pod,) = (
        pod for pod in shared.list("Pod") if pod["metadata"]["labels"].get("runcue.dev/job") == "one-day"
    )
    real = pod["spec"]["containers"][0]
    assert real["args"][-4:] == ["--day", "2024-02-29", "--note", "$$(HOME)"]
    assert real["args"] == rendered["args"]
    assert [each["name"] for each in real["env"] if each not in rendered["env"]] == ["RUNCUE_RUN"]
