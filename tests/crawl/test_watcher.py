"""A file watcher, on a volume and a bucket, with the model for an API server."""

import os

import pytest

from runcue.api.file_index import FileIndex
from runcue.api.file_source import FileSource
from runcue.api.trigger import Trigger
from runcue.api.trigger_event import TriggerEvent
from runcue.crawl import watcher
from runcue.crawl.watcher import FileWatcher
from runcue.errors import UserError
from tests.builders import NOON
from tests.crawl.crawling import write
from tests.model.link import Link
from tests.model.server import Server
from tests.servers import s3_server


class Killed(Exception):
    pass


class Drop:
    def __init__(self, folder):
        self.folder, self.server, self.writes = folder, Server(lambda: NOON), []
        self.link = Link(self.server, self.writes)
        self.link.latency = lambda: 0
        spec = {"type": "Event", "actions": [{"job": "load"}]}
        self.server.add(Trigger, "ns", {"metadata": {"name": "drop"}, "spec": spec})
        self._taken = set()

    async def start(self, **source):
        self.source = FileSource.from_wire({"path": str(self.folder), **source})
        self.watcher = FileWatcher(self.link, "ns", "drop", self.source)
        await self.watcher.start()

    async def look(self, times=1):
        """The paths of the events that are new since the last call."""
        for _ in range(times):
            await self.watcher.look()
        events = {body["metadata"]["name"]: body["spec"]["subject"] for body in self.server.all(TriggerEvent)}
        new, self._taken = [s for name, s in events.items() if name not in self._taken], set(events)
        return sorted(subject.removeprefix(self.source.path).lstrip("/") for subject in new)

    async def set_waiting(self, count):
        body = await self.server.get(Trigger, "ns", "drop")
        events = {"uid": "u", "rememberedSince": "2027-01-01T00:00:00Z", "waiting": count}
        await self.server.replace_status(Trigger, "ns", "drop", body | {"status": {"events": events}})


@pytest.fixture
def drop(tmp_path):
    return Drop(write(tmp_path, "old.csv"))


@pytest.mark.parametrize(("existing", "first"), [("Ignore", []), ("Fire", ["old.csv"])])
async def test_each_new_or_overwritten_file_is_one_event_and_an_idle_watcher_writes_nothing(
    drop, existing, first
):
    await drop.start(existing=existing)
    assert await drop.look(2) == first
    write(drop.folder, {"a/new.csv": "1", "old.csv": "longer than it was before", "_tmp": "", ".part": ""})
    os.utime(drop.folder / "a/new.csv", (0, 1))  # It finished uploading long after it began.
    assert await drop.look(2) == ["a/new.csv", "old.csv"]
    (drop.folder / "old.csv").chmod(0o600)
    drop.writes.clear()
    assert (await drop.look(3), drop.writes) == ([], [])


async def test_a_file_counts_once_it_has_stopped_growing(drop):
    await drop.start()
    for length in (0, 1, 2, 3):
        assert await drop.look() == []
        write(drop.folder, {"slow.csv": "x" * length})
    assert await drop.look(2) == ["slow.csv"]


async def test_files_that_arrive_while_it_is_down_are_seen_even_if_the_folder_was_empty(drop):
    (drop.folder / "old.csv").unlink()
    await drop.start()
    await drop.look()
    write(drop.folder, "a.csv")
    await drop.start()
    assert await drop.look(2) == ["a.csv"]
    await drop.start()
    drop.writes.clear()
    assert (await drop.look(2), drop.writes) == ([], [])


@pytest.mark.parametrize("existing", ["Ignore", "Fire"])
@pytest.mark.parametrize("writes", range(1, 10))
async def test_killed_after_any_write_it_gives_each_file_one_event(drop, monkeypatch, existing, writes):
    monkeypatch.setattr(watcher, "_EVENTS_PER_SAVE", 2)

    def kill(write):
        if write and len(drop.writes) == writes:
            raise Killed

    drop.link.after, sent = kill, []
    for files in ("", "a.csv b.csv c.csv", ""):
        write(drop.folder, files)
        await drop.start(existing=existing)
        try:
            sent += await drop.look(2)
        except Killed:
            await drop.start(existing=existing)
            sent += await drop.look(2)
    assert sorted(sent) == ["a.csv", "b.csv", "c.csv", *["old.csv"] * (existing == "Fire")]


async def test_it_holds_files_back_while_the_trigger_is_full(drop):
    await drop.start(existing="Fire")
    await drop.set_waiting(1000)
    assert await drop.look(3) == []
    await drop.set_waiting(999)
    assert await drop.look() == ["old.csv"]


async def test_deleted_files_are_forgotten(drop):
    await drop.start()
    await drop.look()
    (drop.folder / "old.csv").unlink()
    await drop.look()
    assert [part["spec"]["files"] for part in drop.server.all(FileIndex)] == [
        1
    ]  # the mark of the first listing


async def test_a_missing_path_and_too_many_files_end_it(drop, monkeypatch):
    await drop.start(path=f"{drop.folder}/gone")
    with pytest.raises(UserError, match="gone: it can't be listed: No such file"):
        await drop.look()
    monkeypatch.setattr(watcher, "MAX_FILES", 1)
    write(drop.folder, "a.csv a.png")
    await drop.start(include=["old.*"])
    await drop.look()
    await drop.start(include=["*.csv"])
    with pytest.raises(UserError, match="has 2 files, and a trigger can watch 1"):
        await drop.look()


async def test_a_folder_that_cannot_be_listed_ends_it_but_is_not_forgotten(drop, monkeypatch):
    write(drop.folder, "shut/a.csv")
    await drop.start()
    await drop.look()
    write(drop.folder, "new.csv")
    scandir = os.scandir

    def refusing(path):
        if "shut" in path:
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    await drop.start()
    with monkeypatch.context() as patch, pytest.raises(UserError, match="shut/: it can't be listed"):
        patch.setattr(os, "scandir", refusing)
        await drop.look(2)
    await drop.start()
    assert await drop.look(2) == ["new.csv"]


async def test_a_bucket(drop, monkeypatch):
    with s3_server() as s3:
        for name, value in s3.environment.items():
            monkeypatch.setenv(name, value)
        s3.fill("drop", {"in/old.csv": "1"})
        access = {"endpoint": s3.endpoint, "region": s3.region}
        await drop.start(path="s3://drop/in/", s3=access, include=["**.csv", "**/_SUCCESS"], exclude=["tmp"])
        client = s3.client()
        upload = {"Bucket": "drop", "Key": "in/a-slow.csv"}
        upload["UploadId"] = client.create_multipart_upload(**upload)["UploadId"]
        part = {"ETag": client.upload_part(**upload, PartNumber=1, Body=b"1")["ETag"], "PartNumber": 1}
        assert await drop.look() == []
        for key in ("z.csv", "old.csv", "day=1/_SUCCESS", "tmp/a.csv", "tmp/_SUCCESS", "a.png", "_z.csv"):
            client.put_object(Bucket="drop", Key=f"in/{key}", Body=b"" if "SUCCESS" in key else b"2")
        assert await drop.look() == ["day=1/_SUCCESS", "old.csv", "z.csv"]
        client.complete_multipart_upload(**upload, MultipartUpload={"Parts": [part]})
        assert await drop.look(2) == ["a-slow.csv"]
