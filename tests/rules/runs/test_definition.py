import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runcue.rules.attempts.batch_job import batch_job_of, next_attempt
from runcue.rules.runs.definition import RunInputs, with_definition
from runcue.rules.runs.sizes import MAX_ARGUMENT_BYTES
from runcue.rules.status_conditions import CannotRunError
from tests.builders import NOON, job, run, template


def batch_job(definition, **request):
    asked = run(job="load", **request)
    status = with_definition(asked, definition, RunInputs(NOON))
    return batch_job_of(asked, status, next_attempt(asked, status.definition, "", NOON).replace(number=2))


def pod(definition, **request):
    return batch_job(definition, **request)["spec"]["template"]["spec"]


def environment(container):
    return {entry["name"]: entry.get("value") for entry in container["env"]}


@pytest.mark.parametrize(
    ("how", "container", "args"),
    [
        ("Auto", {}, None),
        ("Auto", {"command": ["load"]}, ["--table", "orders"]),
        ("Auto", {"args": ["-v"]}, ["-v", "--table", "orders"]),
        ("Flags", {}, ["--table", "orders"]),
        ("Env", {"args": ["-v"]}, ["-v"]),
    ],
)
def test_flags_and_variables(how, container, args):
    main = pod(job(template=template(**container), passArgumentsAs=how), arguments={"--table": "orders"})[
        "containers"
    ][0]
    assert main.get("args") == args
    assert environment(main)["ARG_TABLE"] == "orders"


def as_the_kubelet_expands(text):
    return re.sub(r"\$\$|\$\(TOKEN\)", lambda found: "$" if found[0] == "$$" else "a secret", text)


@given(st.lists(st.sampled_from(["$", "$(TOKEN)", "(TOKEN)", "é", "\n", "'", " "])).map("".join))
def test_a_value_reaches_the_program_as_it_is(value):
    main = pod(job(passArgumentsAs="Flags"), arguments={"x": value})["containers"][0]
    assert (
        as_the_kubelet_expands(main["args"][1]) == as_the_kubelet_expands(environment(main)["ARG_X"]) == value
    )


def test_the_batch_job_runs_one_pod_once_and_keeps_it():
    written = template(
        env=[{"name": "RUNCUE_RUN", "value": "mine"}, {"name": "KEPT", "value": "$(RUNCUE_RUN)"}]
    )
    written["spec"] |= {
        "restartPolicy": "OnFailure",
        "initContainers": [{"name": "setup", "image": "busybox"}],
    }
    written["metadata"] = {"labels": {"team": "data", "runcue.dev/run": "another"}}
    definition = job(template=written, timeout="1h", batchJob={"labels": {"queue": "night"}})
    made = batch_job(definition, timeout="90s")
    spec = made["spec"]["template"]["spec"]

    assert made["metadata"]["labels"] == {
        "queue": "night",
        "velero.io/exclude-from-backup": "true",
        "runcue.dev/job": "load",
        "runcue.dev/run": "load-1",
    }
    assert made["spec"]["template"]["metadata"]["labels"]["team"] == "data"
    assert (made["spec"]["backoffLimit"], spec["restartPolicy"], spec["activeDeadlineSeconds"]) == (
        0,
        "Never",
        90,
    )
    assert "activeDeadlineSeconds" not in made["spec"]
    ours = {
        "RUNCUE_ATTEMPT": "2",
        "RUNCUE_RUN": "load-1",
        "RUNCUE_JOB": "load",
        "RUNCUE_SCHEDULED_TIME": "2027-01-04T12:00:00Z",
    }
    assert environment(spec["initContainers"][0]) == ours
    assert [entry["name"] for entry in spec["containers"][0]["env"]] == [*ours, "KEPT"]
    assert definition.spec.template["spec"]["restartPolicy"] == "OnFailure", "the stored Job was changed"


def test_a_shorter_deadline_in_the_template_stands():
    written = template()
    written["spec"]["activeDeadlineSeconds"] = 60
    assert pod(job(template=written))["activeDeadlineSeconds"] == 60


IDENTITIES = {
    "reader": {"serviceAccountName": "reader"},
    "writer": {"serviceAccountName": "writer", "secrets": ["login"]},
}


def test_a_chosen_identity_replaces_the_default_one():
    definition = job(securityConfigurations=IDENTITIES, securityConfiguration="reader")
    default, chosen = pod(definition), pod(definition, securityConfiguration="writer")
    assert (default["serviceAccountName"], default["containers"][0].get("envFrom")) == ("reader", None)
    assert chosen["serviceAccountName"] == "writer"
    assert chosen["containers"][0]["envFrom"] == [{"secretRef": {"name": "login"}}]


@pytest.mark.parametrize(
    ("definition", "asked", "says"),
    [
        (
            job(securityConfigurations=IDENTITIES),
            {"securityConfiguration": "root"},
            "It has reader and writer",
        ),
        (job(), {"arguments": {"a-b": "1", "A_B": "2"}}, "same argument as arguments.a-b"),
        (job(template={}), {}, "spec.template.spec: this is missing"),
        (job(template={"spec": {"containers": []}}), {}, "add a container"),
        (job(template={"spec": {"containers": "busybox"}}), {}, "must be a list"),
        (job(template=template(args=[1])), {}, r"containers\[0\].args\[0\]: this must be text"),
    ],
)
def test_what_cannot_run_says_why(definition, asked, says):
    with pytest.raises(CannotRunError, match=says):
        pod(definition, **asked)


@pytest.mark.parametrize("value", ["--", "--bucket=mine", "-bucket", "--BUCKET"])
def test_no_value_can_pass_for_the_end_of_flags_or_for_a_fixed_one(value):
    fixed = {"nonOverridableArguments": {"bucket": "prod"}}
    with pytest.raises(CannotRunError, match="argument x could be read as a flag"):
        pod(job(passArgumentsAs="Flags", **fixed), arguments={"x": value})
    for harmless in (job(passArgumentsAs="Env", **fixed), job(passArgumentsAs="Flags")):
        assert environment(pod(harmless, arguments={"x": value})["containers"][0])["ARG_X"] == value


def test_a_pod_is_not_backed_up_or_evicted_unless_its_template_says_so():
    written = template() | {"metadata": {"annotations": {"karpenter.sh/do-not-disrupt": "false"}}}
    metadata = batch_job(job(template=written))["spec"]["template"]["metadata"]
    assert metadata["labels"]["velero.io/exclude-from-backup"] == "true"
    assert metadata["annotations"]["karpenter.sh/do-not-disrupt"] == "false"
    assert metadata["annotations"]["cluster-autoscaler.kubernetes.io/safe-to-evict"] == "false"


def test_the_status_holds_each_argument_once():
    asked = run(job="load", arguments={"x": "needle"})
    status = with_definition(asked, job(passArgumentsAs="Flags"), RunInputs(NOON))
    assert json.dumps(status.to_wire()).count("needle") == 1


@pytest.mark.parametrize(
    ("character", "size"), [("x", 1), ("é", 2), ("$", 2), ('"', 2), ("<", 6), ("\x01", 6)]
)
def test_the_limit_on_all_arguments_counts_the_bytes_that_are_stored(character, size):
    full = {f"k{number:02}": character * (30_000 // size) for number in range(13)}
    room = MAX_ARGUMENT_BYTES - 13 * 30_000 - 14 * len('"k00":"",') - 1
    assert pod(job(defaultArguments=full), arguments={"k99": "x" * room})
    with pytest.raises(CannotRunError, match="take 393,217 bytes in all"):
        pod(job(defaultArguments=full), arguments={"k99": "x" * (room + 1)})
