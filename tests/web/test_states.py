"""The page must never look healthier than the cluster is."""

import pytest

from tests.actions.stub_cluster import TEMPLATE, attempt
from tests.web import showcase
from tests.web.showcase import ago, condition


async def view_of(cluster, dashboard, path):
    await dashboard.caught_up(cluster)
    return (await dashboard.get(path))["view"]


@pytest.mark.parametrize(
    ("state", "reason", "unhealthy", "shown"),
    [
        ("RUNNING", "Running", None, ["RUNNING", "HEALTHY"]),
        ("RUNNING", "Retrying", "Retrying", ["RETRYING", "UNHEALTHY"]),
        ("RUNNING", "ImagePullFailed", "ImagePullFailed", ["CANNOT_START", "UNHEALTHY"]),
        ("WAITING", "MinInterval", None, ["BETWEEN_RUNS", "HEALTHY"]),
    ],
)
async def test_a_continuous_job_says_how_it_is(cluster, dashboard, state, reason, unhealthy, shown):
    status = {"state": state, "reason": reason, "nextTryTime": ago(-20), "currentRun": "ingest-1"}
    status["conditions"] = [condition("Ready"), condition("Healthy", not unhealthy, "Why.", unhealthy)]
    cluster.put("continuousjobs", "ingest", {"tasks": [{"name": "a", "template": TEMPLATE}]}, status)
    only = attempt(3, "FAILED" if reason == "Retrying" else "RUNNING", task="a", failuresBefore=2)
    cluster.put("runs", "ingest-1", {"continuousJob": "ingest"}, {"state": "RUNNING", "attempts": [only]})
    view = await view_of(cluster, dashboard, "detail/continuousjob/ingest")
    assert [view["state"], *view["health"]] == shown
    assert (view["backoff"] and view["backoff"]["tasks"]) == ({"a": 3} if reason == "Retrying" else None)


@pytest.mark.parametrize(
    ("status", "state", "note", "has_sql"),
    [
        ({}, "CURRENT", "", True),
        ({"changes": [{"time": ago(60), "message": "added column a"}]}, "CHANGED", "added column a", True),
        ({"changes": [{"time": ago(60), "message": "not applied: added column a"}]}, "CURRENT", "", True),
        ({"notApplied": "added column a"}, "OUT_OF_DATE", "Not applied", True),
        ({"notApplied": "no longer found"}, "MISSING", "no longer finds it", False),
        ({"deprecated": True}, "DEPRECATED", "no longer finds it", False),
    ],
)
async def test_a_table_says_whether_it_describes_its_data(cluster, dashboard, status, state, note, has_sql):
    showcase.add_table(cluster, "orders", id="bigint")
    cluster.report("tables", "lake.orders", **status)
    view = await view_of(cluster, dashboard, "detail/table/lake.orders")
    assert (view["state"], bool(view["ddl"])) == (state, has_sql)
    assert note in view["note"] if note else not view["note"]


async def test_a_crawlers_page_has_its_targets_its_tables_and_its_last_result(cluster, dashboard):
    paths = ["s3://landing/a/", "s3://landing/b/"]
    showcase.define(
        cluster, "crawlers", "lake", {"database": "lake", "targets": [{"path": p} for p in paths]}
    )
    showcase.add_table(cluster, "other", id="bigint")
    spec, labels = cluster.objects["tables", "lake.other"]["spec"], {"runcue.dev/crawler": "lake"}
    cluster.put("tables", "lake.a", spec | {"name": "a"}, {}, labels=labels, creationTimestamp=ago(60))
    counts = {
        "created": "1",
        "changed": "0",
        "deprecated": "0",
        "deleted": "0",
        "logged": "2",
        "unchanged": "0",
    }
    cluster.put("runs", "lake-1", {"crawler": "lake"}, {"state": "SUCCEEDED", "outputs": counts})
    view = await view_of(cluster, dashboard, "detail/crawler/lake")
    assert dict(view["facts"])["Targets"] == paths
    assert [(table["title"], table["state"]) for table in view["tables"]] == [("lake.a", "ADDED")]
    assert view["lastCrawl"]["tables"] == "1 created, 2 not applied"


async def test_lists_show_what_is_off_stopping_or_stuck_and_find_what_they_show(cluster, dashboard):
    showcase.add_pipeline(cluster, {"off": showcase.scheduled("load", active=False, timeZone="Asia/Tokyo")})
    showcase.add_record(cluster, "off", "F")
    cluster.put("chains", "ending", {"trigger": "gone", "stop": True}, {"state": "RUNNING"})
    stuck = {"state": "STARTING", "reason": "ContainerConfigError", "message": 'secret "db" not found'}
    cluster.put("runs", "slow", {"job": "other"}, {"state": "TIMEOUT"})
    cluster.put("runs", "stuck", {"job": "load"}, stuck)
    showcase.add_table(cluster, "people", id="bigint", homes="array<struct<address:struct<zip:string>>>")

    async def row(query):
        (only,) = (await view_of(cluster, dashboard, f"list?{query}"))["rows"]
        return only

    assert await row("group=off") == await row("group=trouble")
    assert "T02:00:00+09:00 has failed" in (await row("group=off"))["note"]
    assert (await row("kind=chain"))["state"] == "STOPPING"
    assert (await row("kind=job"))["note"] == stuck["message"]
    assert (await row("kind=run&q=timed+out"))["name"] == "slow"
    assert (await row("kind=table&q=zip"))["match"] == "Column homes.address.zip"


async def test_dependencies_are_followed_both_ways_and_say_nothing_of_another_namespace(cluster, dashboard):
    showcase.add_pipeline(cluster, {"nightly": showcase.scheduled("load")})
    slot = showcase.add_record(cluster, "nightly", "F")[0]
    showcase.add_waiting_trigger(cluster, "books", "nightly", "treasury/rates", blocked_slot=slot)
    showcase.add_waiting_trigger(cluster, "board", "books", "board")
    showcase.add_waiting_trigger(cluster, "apart", "gone")
    graph = (await view_of(cluster, dashboard, "detail/trigger/books"))["dependencies"]
    assert {node["name"]: node["state"] for node in graph["nodes"]} == {
        "nightly": "IN_TROUBLE",
        "treasury/rates": "OTHER_NAMESPACE",
        "books": "WAITING",
        "board": "ACTIVATED",
    }
    assert sorted(edge["classes"] for edge in graph["edges"]) == [["blocked"], ["taken"], ["taken"]]
    assert len((await view_of(cluster, dashboard, "dependencies"))["graph"]["nodes"]) == 6
