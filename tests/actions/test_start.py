from datetime import datetime, timedelta

import pytest

from runcue.actions.start import fire, run
from runcue.errors import UserError
from tests.actions.stub_cluster import TEMPLATE

WALL_TIME = datetime.fromisoformat("2027-07-01T02:00")


@pytest.fixture(autouse=True)
def pipeline(cluster):
    cluster.job("load", nonOverridableArguments={"bucket": "lake"}, securityConfigurations={"restricted": {}})
    cluster.put("crawlers", "raw", {"template": TEMPLATE})
    cluster.trigger("nightly", "Scheduled", "extract", schedule="@daily", timeZone="Europe/Berlin")
    cluster.trigger("other", "OnDemand", "extract", workflow="other")
    cluster.trigger("then-load", "Conditional", "load", when={"all": [{"job": "extract"}]})
    cluster.trigger("alert", "Conditional", "page", when={"chain": ["FAILED"]}, workflow="*")
    cluster.trigger("stranded", "Conditional", "page", when={"all": [{"job": "ghost"}]})


async def test_a_time_without_an_offset_is_in_the_triggers_zone(cluster, namespace):
    await fire(namespace, "nightly", {"a": "1"}, WALL_TIME)
    spec = {"trigger": "nightly", "arguments": {"a": "1"}, "scheduledTime": "2027-07-01T00:00:00Z"}
    assert cluster.writes == [("chains", "", spec)]


@pytest.mark.parametrize(
    ("trigger", "advice"),
    [
        ("then-load", "Fire nightly instead"),
        ("alert", "Fire nightly or other instead"),
        ("stranded", "no trigger starts job ghost"),
    ],
)
async def test_a_conditional_trigger_says_which_to_fire(cluster, namespace, trigger, advice):
    with pytest.raises(UserError, match=advice):
        await fire(namespace, trigger, {})
    assert cluster.writes == []


async def test_the_right_to_create_is_enough(cluster, namespace):
    cluster.refuse = lambda verb, plural: verb != "create" and 403
    await fire(namespace, "nightly", {})
    await run(namespace, "load", {})
    await run(namespace, "crawler/raw", {})
    with pytest.raises(UserError, match="end the time in Z"):
        await fire(namespace, "nightly", {}, WALL_TIME)
    assert [spec for *_, spec in cluster.writes] == [
        {"trigger": "nightly"},
        {"job": "load"},
        {"crawler": "raw"},
    ]


async def test_a_run_carries_its_settings_and_warns_of_ignored_arguments(cluster, namespace):
    _, warnings = await run(namespace, "load", {"BUCKET": "x"}, timedelta(seconds=90), "restricted")
    settings = {"arguments": {"BUCKET": "x"}, "timeout": "1m30s", "securityConfiguration": "restricted"}
    assert cluster.writes == [("runs", "", {"job": "load", **settings})]
    assert warnings == ["load ignores the given BUCKET: see its nonOverridableArguments."]


@pytest.mark.parametrize(
    ("name", "settings", "complaint"),
    [
        ("raw", {"arguments": {"a": "1"}}, "raw is a crawler"),
        ("load", {"arguments": {"a b": "1"}}, "argument a b: a key is"),
        ("load", {"arguments": {"a": "x" * 40_000}}, "argument a: .* at most"),
        ("load", {"arguments": {"a": "\udcff"}}, "argument a: "),
        ("load", {"timeout": timedelta()}, "longer than zero"),
        ("load", {"security_configuration": "restrcted"}, "Did you mean restricted"),
    ],
)
async def test_a_run_that_cannot_work_is_not_created(cluster, namespace, name, settings, complaint):
    with pytest.raises(UserError, match=complaint):
        await run(namespace, name, **{"arguments": {}, **settings})
    assert cluster.writes == []


async def test_a_create_without_an_answer_warns_against_firing_twice(cluster, namespace):
    cluster.refuse = lambda verb, plural: verb == "create" and 504
    with pytest.raises(UserError, match="may have been created"):
        await fire(namespace, "nightly", {})


async def test_a_misspelt_argument_gets_a_warning(namespace):
    for start, name in ((fire, "nightly"), (run, "load")):
        _, warnings = await start(namespace, name, {"bukcet": "x"})
        assert "No job has the argument bukcet. Did you mean bucket?" in warnings
