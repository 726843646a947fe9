import pytest

from runcue.api.job import Job
from runcue.api.kinds import ALL_KINDS


def names(view):
    return [row["name"] for row in view["rows"]]


async def test_what_changed_during_an_outage_is_caught_up_on(cluster, dashboard):
    cluster.job("old")
    await dashboard.caught_up(cluster)
    cluster.refuse = lambda verb, plural: 503
    cluster.break_watches()
    _, view = await dashboard.once("list", lambda frame, _: frame["lost"])
    assert names(view) == ["old"]

    del cluster.objects["jobs", "old"]
    cluster.job("new")
    cluster.refuse = lambda verb, plural: None
    _, view = await dashboard.once("list", lambda frame, _: not frame["lost"])
    assert names(view) == ["new"]


@pytest.mark.parametrize(("code", "words"), [(503, "cannot"), (401, "Log in to it again")])
async def test_a_loss_is_noticed_while_the_watches_stay_quiet(cluster, dashboard, code, words):
    await dashboard.caught_up(cluster)
    cluster.refuse = lambda verb, plural: code
    frame, _ = await dashboard.once("list", lambda frame, _: frame["lost"])
    assert words in frame["lost"]


async def test_a_kind_that_may_not_be_listed_is_named_until_it_may(cluster, dashboard):
    cluster.job("load")
    cluster.trigger("go", "OnDemand", "load")
    await dashboard.caught_up(cluster)
    cluster.refuse = lambda verb, plural: 403 if plural == "triggers" else None
    cluster.break_watches()
    frame, view = await dashboard.once("list", lambda frame, _: frame["notices"] and not frame["lost"])
    assert "You may not list rctriggers" in frame["notices"][0]
    assert names(view) == ["load"]

    cluster.refuse = lambda verb, plural: 403 if verb == "watch" else None
    _, view = await dashboard.once("list", lambda frame, _: not frame["notices"])
    assert names(view) == ["go", "load"]
    del cluster.objects["triggers", "go"]
    await dashboard.once("list", lambda _, view: names(view) == ["load"])


async def test_an_unreadable_object_and_an_absent_operator_are_reported(cluster, dashboard):
    cluster.put("triggers", "odd", {"type": "Weekly"}, {})
    cluster.put("chains", "unseen", {"trigger": "go"})
    cluster.break_watches()
    frame, _ = await dashboard.once("list", lambda frame, _: frame["notices"] and frame["operator"])
    assert "trigger/odd can't be read" in frame["notices"][0]
    assert "No operator has picked up chain/unseen" in frame["operator"]


async def test_another_namespace_is_watched_only_while_it_is_looked_at(cluster, dashboard, monkeypatch):
    cluster.job("load")
    body = cluster.objects["jobs", "load"]
    cluster.server.store(
        Job, body | {"metadata": body["metadata"] | {"namespace": "other", "name": "theirs"}}
    )
    _, view = await dashboard.once("list?namespace=other", lambda *_: True)
    assert names(view) == ["theirs"]
    assert await dashboard.get("namespace-names") == ["data", "other"]
    await dashboard.once("list", lambda *_: cluster.http.open_watches == 2 * len(ALL_KINDS))
    monkeypatch.setattr("runcue.web.local._IDLE_SECONDS", 0)
    await dashboard.once("list", lambda *_: cluster.http.open_watches == len(ALL_KINDS))
