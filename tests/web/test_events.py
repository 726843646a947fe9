from runcue.api.trigger_event import TriggerEvent
from tests.web import showcase


async def test_waiting_events_and_a_failed_batch_are_shown_and_the_batch_is_waived(cluster, dashboard):
    cluster.trigger("files", "Event", "load", active=False)
    cluster.report(
        "triggers", "files", events={"uid": "files", "waiting": 2, "rememberedSince": showcase.ago(9)}
    )
    for name, trigger in (("b", "files"), ("other", "elsewhere"), ("a", "files")):
        cluster.put(TriggerEvent.plural, name, {"trigger": trigger, "subject": f"{name}.csv"})
    batch = [{"id": "1", "subject": "bad.csv", "data": "x" * 1000}]
    labels = {"runcue.dev/trigger": "files"}
    cluster.put(
        "chains", "files-1", {"trigger": "files", "events": batch}, {"state": "FAILED"}, labels=labels
    )
    await dashboard.caught_up(cluster)

    trigger = (await dashboard.get("detail/trigger/files"))["view"]
    assert trigger["note"] == "Waiting with 2 events, until it is switched on."
    assert [row["name"] for row in trigger["events"]["failed"]] == ["files-1"]
    assert [event["subject"] for event in await dashboard.get("events/trigger/files")] == ["b.csv", "a.csv"]
    assert len((await dashboard.get("list?kind=chain&q=bad.csv"))["view"]["rows"]) == 1

    chain = (await dashboard.get("detail/chain/files-1"))["view"]
    assert [(event["subject"], len(event["data"])) for event in chain["batch"]] == [("bad.csv", 300)]
    assert [each["verb"] for each in chain["buttons"]] == ["retry", "waive"]
    assert (await dashboard.post("preview/waive/chain/files-1"))["summary"] == "1 event: bad.csv."
    await dashboard.post("waive/chain/files-1")
    assert cluster.writes == [("chains", "", {"trigger": "files", "waiveChain": "files-1"})]
