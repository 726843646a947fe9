"""What the operator relies on in the API, asked alike of the real server and of the model in tests/model/."""

import asyncio
import secrets
from datetime import UTC, datetime

import pytest

from e2e.harness.manifests import core, held_job, job, resource
from e2e.harness.objects import name_of
from e2e.harness.waiting import PATIENCE
from runcue.api.builtin import BatchJob, Lease
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.kube.client import Client
from runcue.kube.errors import ApiError
from tests.model.server import Server

pytestmark = pytest.mark.xdist_group("contract")


class Within:
    """An Api in one namespace, where objects are named by themselves."""

    def __init__(self, api, namespace):
        self.api, self.namespace = api, namespace

    async def create(self, kind, body, **options):
        return await self.api.create(kind, self.namespace, body, **options)

    async def job(self, name="j-", **metadata):
        body = job(name)
        return await self.create(Job, body | {"metadata": body["metadata"] | metadata})

    async def get(self, kind, found):
        return await self.api.get(kind, self.namespace, name_of(found))

    async def list(self, kind, **options):
        return [found async for found in self.api.list(kind, self.namespace, **options)]

    async def patch(self, kind, found, patch):
        return await self.api.patch(kind, self.namespace, name_of(found), patch)

    async def set_status(self, kind, found, **status):
        return await self.api.replace_status(kind, self.namespace, name_of(found), found | {"status": status})

    async def delete(self, kind, found, propagation="Background"):
        await self.api.delete(kind, self.namespace, name_of(found), found["metadata"]["uid"], propagation)

    async def gone(self, kind, found):
        async with asyncio.timeout(PATIENCE):
            while await self.get(kind, found):  # noqa: ASYNC110
                await asyncio.sleep(0.2)


@pytest.fixture(scope="module")
def empty_namespace(api, crds):
    name = name_of(api.create(core("Namespace", f"e2e-contract-{secrets.token_hex(3)}")))
    yield name
    api.send("DELETE", f"/api/v1/namespaces/{name}")


@pytest.fixture(params=["model", "real"])
def place(request):
    """The kubeconfig and the namespace. The model needs no cluster."""
    if request.param == "model":
        return None, "data"
    return request.getfixturevalue("kubeconfig"), request.getfixturevalue("empty_namespace")


@pytest.fixture
async def server(place):
    kubeconfig, namespace = place
    if kubeconfig is None:
        yield Within(Server(lambda: datetime.now(UTC)), namespace)
    else:
        async with Client.connect(str(kubeconfig)) as client:
            yield Within(client, namespace)


async def refusal(call):
    with pytest.raises(ApiError) as refused:
        await call
    return refused.value.status, refused.value.reason


def version(found):
    return int(found["metadata"]["resourceVersion"])


def owned_by(owner):
    reference = {"apiVersion": "runcue.dev/v1", "kind": "Job", "name": name_of(owner), "controller": True}
    return {"ownerReferences": [reference | {"uid": owner["metadata"]["uid"]}]}


async def test_a_name_is_taken_once_and_a_namesake_has_another_uid(server):
    first = await server.job("taken")
    assert await refusal(server.job("taken")) == (409, "AlreadyExists")
    await server.delete(Job, first)
    assert await server.get(Job, first) is None

    second = await server.job("taken")
    await server.delete(Job, first)

    assert second["metadata"]["uid"] != first["metadata"]["uid"]
    assert version(second) > version(first)
    assert await server.get(Job, first) == second


@pytest.mark.parametrize(("prefix", "length"), [("short-", 11), ("g" * 62 + "-", 63)], ids=["short", "long"])
async def test_generated_names_differ_and_fit(server, prefix, length):
    names = {name_of(await server.job(prefix)) for _ in range(2)}
    assert [(name[:-5], len(name)) for name in names] == [(prefix[: length - 5], length)] * 2


@pytest.mark.parametrize("name", ["n" * 64, "Capital", "under_score"], ids=["long", "capital", "underscore"])
async def test_a_bad_name_is_refused(server, name):
    assert await refusal(server.job(name)) == (422, "Invalid")


async def test_a_dry_run_stores_nothing(server):
    assert await server.get(Job, await server.create(Job, job("dry"), dry_run=True)) is None


async def test_a_new_object_has_the_default_status_whatever_was_sent(server):
    made = await server.create(Job, job("j-") | {"status": {"observedGeneration": 7}})
    assert (made["status"], made["metadata"]["generation"]) == ({"observedGeneration": -1}, 1)
    assert datetime.fromisoformat(made["metadata"]["creationTimestamp"]).microsecond == 0


async def test_a_table_has_no_default_status(server):
    table = resource("Table", "t-", database="d", location="/t", format="csv", columns=[])
    table["spec"]["name"] = "t"
    assert "status" not in await server.create(Table, table)


async def test_status_and_the_rest_are_written_apart(server):
    made = await server.job()
    labelled = {**made["metadata"], "labels": {"sent": "with-status"}}
    sent = made | {"metadata": labelled, "spec": made["spec"] | {"maxRetries": 3}}

    written = await server.set_status(Job, sent, observedGeneration=1, reason="Valid")
    assert (written["spec"], written["metadata"].get("labels")) == (made["spec"], None)

    patched = await server.patch(Job, made, {"status": {"reason": "Other"}})
    assert patched["status"] == {"observedGeneration": 1, "reason": "Valid"}
    assert (await server.set_status(Job, patched, observedGeneration=1))["status"] == {
        "observedGeneration": 1
    }


async def test_only_the_spec_counts_as_a_generation(server):
    made = await server.job()
    versions = [
        await server.set_status(Job, made, observedGeneration=1),
        await server.patch(Job, made, {"metadata": {"annotations": {"a": "b"}}}),
        await server.patch(Job, made, {"spec": {"maxRetries": 1}}),
    ]
    assert [found["metadata"]["generation"] for found in versions] == [1, 1, 2]
    assert version(made) < version(versions[0]) < version(versions[1]) < version(versions[2])


async def test_a_write_over_an_old_version_is_refused(server):
    old = await server.job()
    await server.patch(Job, old, {"spec": {"maxRetries": 1}})
    patch = {"metadata": {"resourceVersion": str(version(old))}, "spec": {"maxRetries": 2}}

    assert await refusal(server.set_status(Job, old, observedGeneration=1)) == (409, "Conflict")
    assert await refusal(server.patch(Job, old, patch)) == (409, "Conflict")


@pytest.fixture
def for_a_deleted_object(request, place):
    """Kubernetes 1.31 checks the UID first and reports a conflict. The operator treats both answers alike."""
    is_older = place[0] and int(request.getfixturevalue("api").get("/version")["minor"].rstrip("+")) < 34
    return {(404, "NotFound"), (409, "Conflict")} if is_older else {(404, "NotFound")}


async def test_a_status_for_a_namesake_or_for_nothing_is_refused(server, for_a_deleted_object):
    made = await server.job()
    namesake = made | {"metadata": made["metadata"] | {"uid": "another"}}
    assert await refusal(server.set_status(Job, namesake, observedGeneration=1)) == (409, "Conflict")

    await server.delete(Job, made)
    assert await refusal(server.set_status(Job, made, observedGeneration=1)) in for_a_deleted_object
    assert await refusal(server.patch(Job, made, {"spec": {"maxRetries": 1}})) == (404, "NotFound")


async def test_a_write_that_changes_nothing_makes_no_version(server):
    made = await server.set_status(Job, await server.job(), observedGeneration=1)
    assert version(await server.set_status(Job, made, observedGeneration=1)) == version(made)
    assert version(await server.patch(Job, made, {"spec": made["spec"]})) == version(made)


async def test_a_patch_merges_maps_replaces_lists_and_removes_nulls(server):
    made = await server.create(Job, job("j-", defaultArguments={"kept": "1", "dropped": "2"}))
    containers = [{"name": "other", "image": "other"}]
    patch = {
        "defaultArguments": {"dropped": None, "added": "3"},
        "template": {"spec": {"containers": containers}},
    }

    spec = (await server.patch(Job, made, {"spec": patch}))["spec"]

    assert spec["defaultArguments"] == {"kept": "1", "added": "3"}
    assert spec["template"]["spec"] == made["spec"]["template"]["spec"] | {"containers": containers}


async def test_lists_are_selected_and_sorted_by_name(server):
    for name, labels in [("s3", {"set": "b"}), ("s1", {"set": "a", "more": "x"}), ("s2", {"set": "a"})]:
        await server.job(name, labels=labels)
    await server.job("s4")

    async def names(**selectors):
        return [name_of(found) for found in await server.list(Job, **selectors)]

    assert await names(labels="set") == ["s1", "s2", "s3"]
    assert await names(labels="set=a") == ["s1", "s2"]
    assert await names(labels="set=a,more") == ["s1"]
    assert await names(fields="metadata.name=s4") == ["s4"]
    assert await names(labels="set", fields="metadata.name!=s2") == ["s1", "s3"]


async def test_a_list_of_metadata_has_all_of_that_and_no_more(server):
    made = await server.job()
    (listed,) = await server.list(Job, fields=f"metadata.name={name_of(made)}", metadata_only=True)
    assert listed["metadata"] == made["metadata"]
    assert not {"spec", "status"} & set(listed)


@pytest.mark.parametrize("propagation", ["Background", "Foreground"])
async def test_deleting_an_owner_deletes_all_below_it(server, propagation):
    owner, bystander = await server.job(), await server.job()
    child = await server.job(**owned_by(owner))
    grandchild = await server.job(**owned_by(child))
    spared = await server.job(**owned_by(bystander))

    await server.delete(Job, owner, propagation)

    left = await server.get(Job, owner)
    assert left is None or (propagation == "Foreground" and left["metadata"]["deletionTimestamp"])
    for found in (grandchild, child, owner):
        await server.gone(Job, found)
    assert await server.get(Job, spared)


async def test_a_child_of_an_owner_that_is_gone_is_made_and_then_collected(server):
    owner = await server.job("reborn-" + secrets.token_hex(2))
    await server.delete(Job, owner)
    namesake = await server.job(name_of(owner))

    await server.gone(Job, await server.job(**owned_by(owner)))

    assert await server.get(Job, namesake)


async def test_a_field_that_the_crd_does_not_list_cannot_be_selected_on(server):
    assert (await refusal(server.list(Run, fields="spec.timeout=1h")))[0] == 400


async def test_the_name_of_a_batch_job_is_a_lock_too(server):
    template = held_job("unused")["spec"]["template"]
    template["spec"]["restartPolicy"] = "Never"
    body = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "attempt"}}
    body["spec"] = {"suspend": True, "template": template}
    await server.create(BatchJob, body)
    assert await refusal(server.create(BatchJob, body)) == (409, "AlreadyExists")


async def test_of_two_claims_to_a_lease_one_wins_and_it_can_be_given_up(server):
    body = {"apiVersion": Lease.api_version, "kind": "Lease", "metadata": {"name": "lease"}}
    lease = await server.create(Lease, body | {"spec": {"holderIdentity": "first"}})
    assert await refusal(server.create(Lease, body | {"spec": {}})) == (409, "AlreadyExists")

    def claim(holder):
        patch = {"metadata": {"resourceVersion": str(version(lease))}, "spec": {"holderIdentity": holder}}
        return server.patch(Lease, lease, patch)

    claims = await asyncio.gather(claim("second"), claim("third"), return_exceptions=True)

    (lost,), (lease,) = ([each for each in claims if isinstance(each, kind)] for kind in (ApiError, dict))
    assert lost.status == 409
    assert (await claim(None))["spec"] == {}
