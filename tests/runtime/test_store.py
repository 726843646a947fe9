import itertools

from runcue.api.job import Job
from runcue.runtime.store import Store
from tests.builders import NOON, at, job


def version(number, uid="first"):
    made = job()
    return made.replace(metadata=made.metadata.replace(resource_version=str(number), uid=uid))


def new_store(now=lambda: NOON):
    return Store(lambda resource: [resource.uid], now)


def test_news_in_any_order_leaves_the_newest_and_resurrects_nothing():
    news = [
        ("put", version(8)),
        ("put", version(9)),
        ("remove", version(10)),
        ("put", version(11, "second")),
        ("put", version(12, "second")),
    ]
    for order in itertools.permutations(news):
        store = new_store()
        for verb, resource in order:
            getattr(store, verb)(resource)
        assert store.all(Job) == store.by_index(Job, "data", "second") == [version(12, "second")]
        assert store.by_index(Job, "data", "first") == []


def test_a_namesake_is_announced_as_a_deletion_and_a_creation():
    store, heard = new_store(), []
    store.listeners.append(lambda old, new: heard.append((old and old.uid, new and new.uid)))
    for resource in (version(1), version(1), version(2, "second")):
        store.put(resource)
    assert heard == [(None, "first"), ("first", None), (None, "second")]


def test_only_a_live_read_can_take_the_store_back():
    store, held = new_store(), version(9)
    store.put(held)
    store.put(version(5), supersedes=version(7))  # the store moved on while it was being read
    assert store.all(Job) == [held]
    store.put(version(5), supersedes=held)
    assert store.all(Job) == [version(5)]


def test_the_deleted_are_remembered_for_a_while_only():
    clock = [NOON]
    store = new_store(lambda: clock[0])
    store.remove(version(1))
    assert (store.get(Job, "data", "load"), store.last_seen(Job, "data", "load")) == (None, version(1))
    clock[0] = at(301)
    store.remove(job("another"))
    assert store.last_seen(Job, "data", "load") is None
