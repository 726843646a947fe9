import base64
import json
import random

import pytest

from runcue.api.file_index import FileIndex
from runcue.api.names import Label
from runcue.crawl import file_index
from runcue.crawl.file_index import PART_SIZE, StoredFileIndex, file_hasher
from runcue.kube.errors import ApiError
from tests.builders import NOON
from tests.model.link import Link
from tests.model.server import Server

hash_of = file_hasher("s3://drop/")


def files(numbers, note=""):
    return {hash_of(f"part-{n}.csv", "v1"): note for n in numbers}


class Cluster:
    def __init__(self):
        self.server, self.writes = Server(lambda: NOON), []

    async def opened(self, name="raw"):
        link = Link(self.server, self.writes)
        link.latency = lambda: 0
        index = StoredFileIndex(link, "ns", Label.CRAWLER, name)
        self.writes.clear()
        return index, await index.load()

    async def save(self, entries, name="raw"):
        index, _ = await self.opened(name)
        return await index.save(entries)

    async def entries(self, name="raw"):
        return (await self.opened(name))[1]

    def sizes(self):
        return [len(json.dumps(body["spec"])) for body in self.server.all(FileIndex)]


@pytest.fixture
def cluster():
    return Cluster()


async def test_many_files_are_split_into_small_objects_and_additions_rewrite_few(cluster):
    entries = files(range(100_000), "one schema")
    assert await cluster.save(entries) == 0
    assert len(cluster.sizes()) == 5 and max(cluster.sizes()) <= PART_SIZE + 100
    await cluster.save(entries)
    assert cluster.writes == []
    await cluster.save(entries := entries | files(range(100_000, 101_000), "another"))
    assert len(cluster.writes) == 2
    assert await cluster.entries() == entries


async def test_it_holds_just_what_was_saved_last_and_objects_do_not_pile_up(cluster, monkeypatch):
    monkeypatch.setattr(file_index, "PART_SIZE", 1000)
    chance, entries = random.Random(1), {}
    for day in range(60):
        entries |= files(range(day * 9, day * 9 + chance.randrange(12)), chance.choice(["", "a", "é" * 40]))
        entries = {hash: note for hash, note in entries.items() if chance.random() > 0.002}
        await cluster.save(entries)
        assert await cluster.entries() == entries
        assert sum(size < 400 for size in cluster.sizes()) <= 2


async def test_a_save_that_is_cut_short_loses_nothing(cluster, monkeypatch):
    await cluster.save(files(range(5)))

    async def refuse(*_):
        raise ApiError(403, "no")

    with monkeypatch.context() as patch, pytest.raises(ApiError):
        patch.setattr(Link, "delete", refuse)
        await cluster.save(files(range(1, 9)))
    assert await cluster.entries() == files(range(9))
    await cluster.save(files(range(1, 9)))
    assert (await cluster.entries(), len(cluster.sizes())) == (files(range(1, 9)), 1)


async def test_a_damaged_object_is_replaced_and_another_owners_are_left_alone(cluster):
    await cluster.save(files(range(5)), "other")
    await cluster.save(files(range(5)))
    (name,) = (
        body["metadata"]["name"]
        for body in cluster.server.all(FileIndex)
        if "raw" in body["metadata"]["name"]
    )
    damage = {"spec": {"groups": [{"hashes": base64.b64encode(b"x").decode()[:-1]}]}}
    await Link(cluster.server, []).patch(FileIndex, "ns", name, damage)
    assert await cluster.entries() == {}
    await cluster.save(files(range(5)))
    assert await cluster.entries() == await cluster.entries("other") == files(range(5))


async def test_past_its_limit_it_keeps_the_notes_that_many_files_share(cluster, monkeypatch):
    monkeypatch.setattr(file_index, "MAX_INDEX_SIZE", 2000)
    shared, single = files(range(100), "shared"), {hash_of(str(n), ""): f"{n}" * 400 for n in range(9)}
    assert await cluster.save(single | shared) == 7
    assert shared.items() < (await cluster.entries()).items()
