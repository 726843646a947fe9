"""Writing Tables, against the model of the API server."""

import asyncio
import itertools

import pytest

from runcue.api.crawler import CrawlerSpec
from runcue.api.table import Table, TableColumn, TableSpec
from runcue.catalog.table_object import table_manifest
from runcue.crawl.catalogue import WRITES_IN_FLIGHT, CatalogueUpdate
from runcue.crawl.result import CrawlProblem, CrawlResult, FoundTable
from runcue.crawl.stored_tables import StoredTables
from runcue.kube.errors import ApiError
from tests.builders import NOON
from tests.model.clock import run_on_virtual_time
from tests.model.link import Link
from tests.model.server import Server, merged


def table(name, names="id", files=1, **fields):
    columns = tuple(TableColumn(name=each, type="int") for each in names.split())
    fields = {"database": "lake", "location": f"/{name}/", "format": "csv", **fields}
    return FoundTable(TableSpec(name=name, columns=columns, **fields), 0, files=files)


class Cluster:
    def __init__(self):
        self.server, self.writes = Server(lambda: NOON), []
        self.link = Link(self.server, self.writes)

    async def update(self, *tables, crawler="raw", on_missing="Deprecate", **result):
        spec = CrawlerSpec(database="lake", targets=[{"path": "/"}], on_missing=on_missing)
        update = CatalogueUpdate(
            StoredTables(self.link, "ns", crawler), spec, CrawlResult(tables, **result), NOON
        )
        await update.run()
        return {change.spec.name: change.outcome for change in update.changes}, update.failures

    def crawl(self, *tables, **options):
        self.writes.clear()
        return run_on_virtual_time(self.update(*tables, **options))

    def tables(self):
        return {body["spec"]["name"]: Table.from_wire(body) for body in self.server.all(Table)}

    def hand_over(self, name, crawler):
        body = self.server.objects[Table, "ns", f"lake.{name}"]
        self.server.store(Table, merged(body, {"metadata": {"labels": {"runcue.dev/crawler": crawler}}}))


@pytest.fixture
def cluster():
    return Cluster()


def test_an_unchanged_store_writes_nothing_and_a_new_file_only_the_status(cluster):
    assert cluster.crawl(table("a"), table("b")) == ({"a": "created", "b": "created"}, [])
    assert cluster.crawl(table("a")) == ({"a": "unchanged", "b": "deprecated"}, [])
    assert (cluster.crawl(table("a")), cluster.writes) == (({"a": "unchanged"}, []), [])
    cluster.crawl(table("a", files=2))
    assert cluster.writes == [("status", Table, "lake.a")]
    assert not cluster.tables()["a"].metadata.owner_references


def test_what_a_spec_loses_is_removed(cluster):
    cluster.crawl(table("a", options={"delimiter": ";", "header": "true"}, exclude=("x",)))
    now = table("a", options={"header": "true"})
    cluster.crawl(now)
    assert cluster.tables()["a"].spec == now.spec


@pytest.mark.parametrize("on_missing", ["Deprecate", "Delete", "Log"])
@pytest.mark.parametrize(
    "doubt", [{"failures": (CrawlProblem("/", "empty"),)}, {"doubtful": frozenset({"/a/"})}]
)
def test_a_table_in_doubt_is_left_alone(cluster, on_missing, doubt):
    cluster.crawl(table("a"))
    for found in ([], [table("a", location="/namesake/")]):
        assert (cluster.crawl(*found, on_missing=on_missing, **doubt), cluster.writes) == (({}, []), [])


def test_another_crawlers_table_is_an_error_until_it_is_handed_over(cluster):
    cluster.crawl(table("a"), table("theirs"), crawler="old")
    cluster.crawl(table("gone"))
    before = cluster.tables()

    outcomes, (failure,) = cluster.crawl(table("a", "id new"), table("b"), on_missing="Delete")

    assert outcomes == {"b": "created"}
    assert failure.endswith("kubectl label rctable lake.a -n ns --overwrite runcue.dev/crawler=raw")
    assert cluster.tables().items() >= before.items()
    cluster.hand_over("a", "raw")
    assert cluster.crawl(table("a", "id new"), table("b"), on_missing="Delete") == (
        {"a": "changed", "b": "unchanged", "gone": "deleted"},
        [],
    )
    assert cluster.tables().keys() == {"a", "b", "theirs"}


def test_a_table_that_someone_wrote_is_not_overwritten(cluster):
    cluster.server.add(Table, "ns", table_manifest(table("a", "mine").spec))
    _, (failure,) = cluster.crawl(table("a"))
    assert "no crawler keeps it" in failure
    assert cluster.tables()["a"].spec.columns[0].name == "mine"


def test_of_two_crawlers_that_race_one_wins(cluster):
    async def race():
        return await asyncio.gather(*(cluster.update(table("a", name), crawler=name) for name in ("x", "y")))

    (won, _), (lost, (failure,)) = run_on_virtual_time(race())
    assert (won, lost) == ({"a": "created"}, {})
    assert "kept by crawler x" in failure
    assert cluster.tables()["a"].spec.columns[0].name == "x"


@pytest.mark.parametrize("on_missing", ["Deprecate", "Delete"])
def test_a_table_that_is_handed_over_during_a_crawl_is_left_to_its_new_crawler(cluster, on_missing):
    cluster.crawl(table("a"))
    requests = itertools.count()
    cluster.link.after = lambda write: next(requests) == 0 and cluster.hand_over("a", "new")
    assert cluster.crawl(on_missing=on_missing) == ({}, [])
    assert not cluster.tables()["a"].status.deprecated


@pytest.mark.parametrize("on_missing", ["Deprecate", "Delete"])
@pytest.mark.parametrize("request_number", range(6))
@pytest.mark.parametrize(
    ("when", "status"), [("before", 429), ("before", 409), ("before", 503), ("after", 0)]
)
def test_an_error_that_passes_changes_neither_the_tables_nor_the_counts(
    when, status, request_number, on_missing
):
    def outcome(faulty):
        cluster, requests = Cluster(), itertools.count()
        cluster.crawl(table("changes"), table("goes"))

        def strike(write):
            if next(requests) == faulty:
                raise ApiError(status, "not now")

        setattr(cluster.link, when, strike)
        result = cluster.crawl(table("changes", "id more"), table("new"), on_missing=on_missing)
        assert next(requests) > request_number
        return result, {name: (each.spec, each.status) for name, each in cluster.tables().items()}

    assert outcome(request_number) == outcome(None)


@pytest.mark.parametrize("status", [403, 503])
def test_a_refusal_that_lasts_ends_the_writing(cluster, status):
    cluster.crawl(table("old"))

    def refuse(kind, body):
        raise ApiError(status, "no more")

    cluster.server.admit = refuse
    outcomes, (failure,) = cluster.crawl(*(table(f"t{n}") for n in range(100)))
    assert outcomes == {}
    assert failure.endswith("could not be written: no more")
    assert len({write.name for write in cluster.writes}) == WRITES_IN_FLIGHT


def test_a_table_that_is_too_large_holds_up_no_other(cluster):
    def refuse(kind, body):
        if body["spec"]["name"] == "t0":
            raise ApiError(413, "too large")

    cluster.server.admit = refuse
    outcomes, failures = cluster.crawl(*(table(f"t{n}") for n in range(20)))
    assert (len(outcomes), failures) == (19, ["rctable/lake.t0 could not be written: too large"])
