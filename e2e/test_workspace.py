"""Steps that pass files to each other on a claim of their chain's own."""

import secrets
import subprocess

import pytest

from e2e.harness.api import path_of
from e2e.harness.manifests import UNTIL_SIGTERM, container, core, job, on_demand, template
from e2e.harness.objects import message_of, name_of, outcome_of, step_states
from e2e.harness.tools import CHECKOUT
from e2e.harness.volumes import add_volumes
from e2e.harness.waiting import let_time_pass

CLAIM = "PersistentVolumeClaim"
WORKSPACE = {"size": "1Gi"}


def as_user(user, name, script, **spec):
    pod = template(container(script), securityContext={"runAsUser": user, "runAsGroup": user})
    return job(name, template=pod, **spec)


def run_of(namespace, chain, step):
    return namespace.ended("Run", namespace.step_run(chain, step))


def test_files_reach_later_steps_and_retries_of_the_same_chain_only(shared, api):
    add_volumes(api, 2)
    items = {"job": "write", "forEach": {"values": ["a", "b"], "as": "part"}}
    shared.apply(
        as_user(1001, "write", 'echo "$ARG_PART" >"$RUNCUE_WORKSPACE/$ARG_PART"', maxConcurrentRuns=2),
        as_user(
            1002,
            "read",
            'cd "$RUNCUE_WORKSPACE"; grep -r . . | sort; exit "$ARG_CODE"',
            defaultArguments={"code": "1"},
        ),
        on_demand("files", items, {"job": "read", "after": ["write"]}, workspace=WORKSPACE),
    )
    first = shared.fire("files")
    claim = shared.reaches("Chain", first, "FAILED")["status"]["workspace"]["name"]
    retry = shared.fire("files", retry={"of": first}, arguments={"code": "0"})
    shared.reaches("Chain", retry, "SUCCEEDED")
    assert shared.log(shared.step_run(retry, "read")) == "./a:a\n./b:b\n"
    assert len(shared.list("Run", job="write")) == 2

    shared.edit("Trigger", "files", actions=[{"job": "read"}])
    other = shared.fire("files")
    assert shared.log(name_of(run_of(shared, other, "read"))) == ""

    shared.delete("Chain", first)
    kept = shared.wait(CLAIM, claim, lambda found: len(found["metadata"]["ownerReferences"]) == 1)
    assert "deletionTimestamp" not in kept["metadata"]
    shared.delete("Chain", retry)
    shared.gone(CLAIM, claim)


@pytest.mark.long
def test_history_prunes_the_claim_with_its_chain(shared, api):
    add_volumes(api, 1)
    shared.apply(job("pruned"), on_demand("pruned", "pruned", workspace=WORKSPACE, history={"succeeded": 0}))
    chain = shared.reaches("Chain", shared.fire("pruned"), "SUCCEEDED")
    let_time_pass(60)  # a chain is kept for two minutes
    shared.gone(CLAIM, chain["status"]["workspace"]["name"])


@pytest.mark.long
def test_a_claim_that_never_binds_fails_the_step_and_the_alert_runs(shared):
    alert = {"job": "alert", "when": {"chain": ["FAILED"]}}
    shared.apply(
        job("unbound", startTimeout="90s"),
        job("alert"),
        on_demand("unbound", "unbound", alert, workspace=WORKSPACE | {"storageClassName": "absent"}),
    )
    chain = shared.fire("unbound")
    waiting = shared.explains("Run", shared.step_run(chain, "unbound"), "WorkspaceUnavailable")
    claim = shared.get("Chain", chain)["status"]["workspace"]["name"]
    assert claim in message_of(waiting)
    assert '"absent" not found' in " ".join(shared.cli("why", f"chain/{chain}").stdout.split())

    assert outcome_of(run_of(shared, chain, "unbound")) == ("FAILED", "WorkspaceUnavailable")
    assert step_states(shared.ended("Chain", chain)) == {"unbound": "FAILED", "alert": "SUCCEEDED"}


@pytest.mark.long
def test_a_volume_that_is_full_or_can_not_be_mounted_is_named(shared, api, local_cluster):
    small, missing = (f"{kind}-{secrets.token_hex(3)}" for kind in ("small", "missing"))
    (folder,) = add_volumes(api, 1, small)
    add_volumes(api, 1, missing)[0].rmdir()
    on_the_node = [CHECKOUT / "e2e/cluster/cluster", "exec", local_cluster]
    subprocess.run([*on_the_node, "mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", folder], check=True)
    try:
        shared.apply(
            job("fill", 'dd if=/dev/zero of="$RUNCUE_WORKSPACE/a" bs=1M count=2'),
            job("unmounted", startTimeout="90s"),
            on_demand("fill", "fill", workspace=WORKSPACE | {"storageClassName": small}),
            on_demand("unmounted", "unmounted", workspace=WORKSPACE | {"storageClassName": missing}),
        )
        full, unmounted = shared.fire("fill"), shared.fire("unmounted")
        assert "No space left on device" in message_of(run_of(shared, full, "fill"))
    finally:
        subprocess.run([*on_the_node, "umount", "--lazy", folder], check=True)
    ended = run_of(shared, unmounted, "unmounted")
    assert outcome_of(ended) == ("FAILED", "WorkspaceUnavailable")
    assert "does not exist" in message_of(ended)
    shared.gone("Pod", ended["status"]["attempts"][0]["pod"])  # a deadline would wait for the kubelet


@pytest.fixture
def second_node(api, local_cluster):
    """It has no kubelet, and its taint keeps other pods away."""
    node = core("Node", "second", spec={"taints": [{"key": "example.com/unreal", "effect": "NoSchedule"}]})
    node["metadata"]["labels"] = {"kubernetes.io/hostname": "second", "kubernetes.io/os": "linux"}
    node["status"] = {"capacity": {"cpu": "8", "memory": "32Gi", "pods": "10"}}
    api.create(node)
    yield "second"
    api.send("DELETE", path_of("Node", name="second"))


@pytest.mark.long
@pytest.mark.alone
def test_pods_share_a_node_only_if_the_volume_needs_that(shared, api, second_node):
    add_volumes(api, 2)
    there = {
        "matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": [second_node]}]
    }
    liking = {
        "nodeAffinity": {
            "preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 100, "preference": there}]
        }
    }
    drawn_away = template(
        container(),
        affinity=liking,
        tolerations=[{"operator": "Exists"}],
        schedulingGates=[{"name": "example.com/held"}],
    )
    shared.apply(
        job("stays", UNTIL_SIGTERM, maxConcurrentRuns=2),
        job("drawn-away", template=drawn_away, maxConcurrentRuns=2),
    )
    nodes = {}
    for mode in ("ReadWriteOnce", "ReadWriteMany"):
        shared.apply(
            on_demand(mode.lower(), "stays", "drawn-away", workspace=WORKSPACE | {"accessMode": mode})
        )
        chain = shared.fire(mode.lower())
        shared.started(shared.step_run(chain, "stays"))
        pod = shared.release(shared.step_run(chain, "drawn-away"))
        nodes[mode] = shared.wait("Pod", pod, lambda found: found["spec"].get("nodeName"))["spec"]["nodeName"]
        shared.delete("Pod", pod, gracePeriodSeconds=0)
    assert nodes == {"ReadWriteOnce": "node", "ReadWriteMany": second_node}
