"""Following a kind from a list, through watches that end."""

import pytest

from runcue.api.job import Job
from runcue.kube.client import Client
from runcue.kube.errors import ApiError
from tests.actions.stub_cluster import StubCluster
from tests.model.http import failure


@pytest.fixture
async def followed(tmp_path, monkeypatch):
    """The cluster and its changes, of which the first has been read."""
    monkeypatch.setattr("runcue.kube.client._BETWEEN_WATCHES_SECONDS", 0)
    async with (
        StubCluster(tmp_path / "kubeconfig").serving() as cluster,
        Client.connect(str(cluster.kubeconfig)) as client,
    ):
        cluster.job("listed")
        (page,) = [page async for page in client.pages(Job, "data")]
        cluster.job("first")
        changes = client.changes(Job, "data", since=page["metadata"]["resourceVersion"])
        assert await next_name(changes) == "first"
        yield cluster, changes
        await changes.aclose()


async def next_name(changes):
    _, body = await anext(changes)
    return body["metadata"]["name"]


async def test_a_watch_that_ends_loses_and_repeats_nothing(followed):
    cluster, changes = followed
    cluster.http.end_watch(Job)
    cluster.job("meanwhile")
    assert await next_name(changes) == "meanwhile"


async def test_a_bookmark_is_no_change(followed):
    cluster, changes = followed
    cluster.http.send_bookmark(Job)
    cluster.job("second")
    assert await next_name(changes) == "second"


async def test_the_changes_end_when_the_server_has_forgotten_them(followed):
    cluster, changes = followed
    cluster.http.end_watch(Job, failure(410, "Expired"))
    assert [change async for change in changes] == []


async def test_any_other_error_is_raised(followed):
    cluster, changes = followed
    cluster.http.end_watch(Job, failure(500, "InternalError"))
    with pytest.raises(ApiError, match="InternalError"):
        await anext(changes)
