from itertools import combinations

from runcue.web.log_stream import MAX_LINES
from tests.builders import conditional
from tests.web import showcase


def steps_of(view):
    return {node["name"]: node for node in view["graph"]["nodes"] if node["shape"] == "step"}


async def test_a_chain_of_25_steps_is_laid_out_in_order_without_overlap(cluster, dashboard):
    triggers = showcase.sales_triggers()
    showcase.add_pipeline(cluster, triggers)
    showcase.add_chain(cluster, "nightly-x7k2p", triggers, failing=["clean-payments"])
    await dashboard.caught_up(cluster)
    view = (await dashboard.get("detail/chain/nightly-x7k2p"))["view"]
    steps = steps_of(view)
    assert len(steps) == 25
    states = [steps[name]["state"] for name in ("clean-payments", "quarantine", "build-ledger")]
    assert states == ["FAILED", "SUCCEEDED", "SKIPPED"]
    assert view["log"] == steps["clean-payments"]["run"]
    for a, b in combinations(view["graph"]["nodes"], 2):
        assert abs(a["x"] - b["x"]) > (a["width"] + b["width"]) / 2 or abs(a["y"] - b["y"]) > 44
    for edge in view["graph"]["edges"]:
        assert edge["points"] == sorted(edge["points"], key=lambda point: point[0])
    for trigger in ("nightly", "then-finance", "on-failure"):
        assert steps_of((await dashboard.get(f"detail/trigger/{trigger}"))["view"]).keys() == steps.keys()


async def test_a_loop_and_a_trigger_that_nothing_leads_to_can_be_drawn(cluster, dashboard):
    triggers = {
        "first": showcase.scheduled("a"),
        "there": conditional("any", "a", "b"),
        "back": conditional("any", "b", "a"),
        "stray": conditional("all", "nothing", "c"),
    }
    showcase.add_pipeline(cluster, triggers)
    await dashboard.caught_up(cluster)
    assert len((await dashboard.get("detail/trigger/back"))["view"]["graph"]["edges"]) == 6
    assert list(steps_of((await dashboard.get("detail/trigger/stray"))["view"])) == ["c"]


async def test_tables_are_found_by_a_column_and_come_with_sql(cluster, dashboard):
    showcase.add_table(cluster, "orders", amount="double")
    showcase.add_table(cluster, "people", email="string")
    await dashboard.caught_up(cluster)
    (row,) = (await dashboard.get("list?kind=table&q=EMAIL"))["view"]["rows"]
    view = (await dashboard.get(f"detail/table/{row['name']}"))["view"]
    assert [column["name"] for column in view["schema"]] == ["email", "day"]
    assert "s3://landing/people/" in view["ddl"]["duckdb"]


async def test_a_flood_of_lines_keeps_its_end_and_a_refused_log_says_why(cluster, dashboard):
    flood = "".join(f"{number}\n" for number in range(3 * MAX_LINES)).encode()
    showcase.add_chain(cluster, "chain-abcde", {"first": showcase.scheduled("load")}, log=flood)
    batches = await dashboard.log("load-abcde")
    lines = [line["text"] for batch in batches for line in batch["lines"]]
    assert lines[-1] == str(3 * MAX_LINES - 1)
    assert len(lines) + sum(batch["dropped"] for batch in batches) == 3 * MAX_LINES
    assert max(len(batch["lines"]) for batch in batches) <= MAX_LINES

    cluster.refuse = lambda verb, plural: 403 if plural == "pods" else None
    assert "Not allowed" in (await dashboard.log("load-abcde"))[-1]["problem"]
