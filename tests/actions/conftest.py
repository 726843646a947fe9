from datetime import timedelta

import pytest

from runcue.actions.namespace import Namespace
from runcue.kube.client import Client
from tests.actions.stub_cluster import StubCluster


@pytest.fixture
async def cluster(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("runcue.actions.follow.TICK_SECONDS", 0.01)
    monkeypatch.setattr("runcue.actions.pod_log.TICK_SECONDS", 0.01)
    async with StubCluster(tmp_path / "kubeconfig").serving() as stub:
        yield stub


@pytest.fixture
async def namespace(cluster):
    async with Client.connect(str(cluster.kubeconfig)) as client:
        yield Namespace.of(client, None)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("runcue.actions.operator_liveness.CONFIRM_SECONDS", 0)
    monkeypatch.setattr("runcue.queries.operator_liveness.PICKUP_TIMEOUT", timedelta())
    for module in ("follow", "operator_liveness"):
        monkeypatch.setattr(f"runcue.actions.{module}.PICKUP_TIMEOUT", timedelta())
