"""What a file watcher's pod does: list a path again and again, and send an event for each new file.

It sends an event before it saves the file's hash. A watcher that dies in between sends the event again, and
the trigger drops the repeat by its id.
"""

import asyncio
import hashlib
import json
from datetime import UTC, datetime
from typing import NamedTuple, NoReturn

from runcue.api.file_source import SOURCE_VARIABLE, TRIGGER_VARIABLE, ExistingFiles, FileSource
from runcue.api.names import Label
from runcue.api.trigger import Trigger
from runcue.api.trigger_event import EventContent
from runcue.crawl.file_index import StoredFileIndex, file_hasher
from runcue.crawl.pod_process import log, settings_of_pod
from runcue.crawl.result import TargetFailed
from runcue.crawl.retries import with_retries
from runcue.crawl.stores.exclusions import Exclusions, matcher, plain_patterns
from runcue.crawl.stores.opening import open_store, without_keys
from runcue.crawl.stores.store import Listing
from runcue.errors import UserError
from runcue.kube.api import Api
from runcue.kube.client import Client
from runcue.rules.events.sending import why_full
from runcue.runtime.event_sending import send_event
from runcue.text import count_of

MAX_FILES = 100_000
EVENT_TYPE = "dev.runcue.file"
# Far fewer than a trigger remembers, so that it knows every event that is sent again after a crash.
_EVENTS_PER_SAVE = 100


def main() -> None:
    trigger, source = settings_of_pod(
        TRIGGER_VARIABLE, SOURCE_VARIABLE, "This is for a file watcher's pod. Give a trigger source.files."
    )

    async def connected() -> None:
        async with Client.connect() as client:
            await FileWatcher(client, client.namespace, trigger, FileSource.from_wire(source)).run()

    asyncio.run(connected())


class _WatchedFile(NamedTuple):
    modified: float
    location: str
    size: int
    version: str


class _Selection(Exclusions):
    """A source's patterns. An `include` that ends in a hidden name, such as _SUCCESS, finds such files."""

    def __init__(self, source: FileSource) -> None:
        super().__init__(source.exclude)
        patterns = plain_patterns(source.include)
        self._is_included = matcher(patterns or ["**"])
        self._is_asked_for = matcher(p for p in patterns if p.rpartition("/")[2].startswith(("_", ".")))

    def covers_file(self, folder: str, name: str) -> bool:
        return (
            self.matches(folder + name)
            if self._is_asked_for(folder + name)
            else super().covers_file(folder, name)
        )

    def includes(self, path: str) -> bool:
        return self._is_included(path)


class FileWatcher:
    def __init__(self, api: Api, namespace: str, trigger: str, source: FileSource) -> None:
        self._api, self._namespace, self._trigger, self._source = api, namespace, trigger, source
        # It has no owner, so it outlives the trigger and is found again by the next one of that name.
        self._index = StoredFileIndex(api, namespace, Label.TRIGGER, trigger)
        self._hash = file_hasher("")
        self._first_listing = self._hash(source.path.rstrip("/"), "has been listed")
        """Is in the index once the files that were there at first have been dealt with."""
        self._store = open_store(source.path, source.s3)
        self._seen: dict[bytes, str] = {}
        self._listed_before: set[bytes] | None = None
        self._said: set[str] = set()

    async def run(self) -> NoReturn:
        """Raises UserError or ApiError. The pod then ends, and its error becomes the trigger's trouble."""
        await self.start()
        while True:
            await self.look()
            await asyncio.sleep(self._source.every.total_seconds())

    async def start(self) -> None:
        self._seen = await self._index.load()
        log(f"Watching {without_keys(self._source.path)} for trigger {self._trigger}.")

    async def look(self) -> None:
        files, unreadable = await asyncio.to_thread(self._list)
        if self._first_listing not in self._seen:
            await self._begin_with(files)
        # An object appears in a bucket only once it is whole. A file on a volume may still be growing.
        is_volume = self._source.path.startswith("/")
        before, self._listed_before = self._listed_before, set(files)
        new = [h for h in files if h not in self._seen and (not is_volume or h in (before or ()))]
        new.sort(key=files.__getitem__)
        for start in range(0, len(new), _EVENTS_PER_SAVE):
            if not await self._send({hash: files[hash] for hash in new[start : start + _EVENTS_PER_SAVE]}):
                break
        for location, why in unreadable.items():
            self._say_once(f"warning: {location}: {why}")
        if folder := min((location for location in unreadable if location.endswith("/")), default=None):
            # Its files are not gone, so they stay in the index. It takes two listings to send the others.
            if before is None:
                return
            raise UserError(f"{folder}: {unreadable[folder]}.")
        if gone := self._seen.keys() - files.keys() - {self._first_listing}:
            await self._save({hash: "" for hash in self._seen if hash not in gone})

    def _list(self) -> tuple[dict[bytes, _WatchedFile], dict[str, str]]:
        """The watched files by their hash, and why some paths could not be listed."""
        shown = without_keys(self._source.path)
        try:
            selection = _Selection(self._source)
            listing = self._store.list(selection)
        except TargetFailed as failure:
            raise UserError(f"{shown}: {failure}") from None
        paths = [
            (folder + name, size)
            for folder, sizes in listing.folders.items()
            for name, size in sizes.items()
            if selection.includes(folder + name)
        ]
        if len(paths) > MAX_FILES:
            raise UserError(
                f"{shown} has {len(paths):,} files, and a trigger can watch {MAX_FILES:,}. "
                "Move old files away, or exclude them."
            )
        files = (self._watched(listing, path, size) for path, size in paths)
        unreadable = {listing.root + path: why for path, why in listing.unreadable.items()}
        return {self._hash(file.location, file.version): file for file in files}, unreadable

    def _watched(self, listing: Listing, path: str, size: int) -> _WatchedFile:
        # A volume's own version also changes with a file's owner, which Kubernetes may set at each mount.
        # A bucket's ETag stays the same when the same content is uploaded again.
        etag = "" if self._source.path.startswith("/") else listing.versions[path]
        modified = listing.modified[path]
        return _WatchedFile(modified, listing.root + path, size, f"{etag}:{size}:{modified}")

    async def _begin_with(self, files: dict[bytes, _WatchedFile]) -> None:
        if self._source.existing == ExistingFiles.IGNORE:
            # A save of its own: a save may take several objects, and the mark must not come before any.
            await self._save(dict.fromkeys(files, ""))
            log(f"Ignoring the {count_of(len(files), 'file')} found at first.")
        await self._save(self._seen | {self._first_listing: ""})

    async def _send(self, files: dict[bytes, _WatchedFile]) -> bool:
        """False if the trigger has no room. The files then stay new."""
        body = await with_retries(lambda _: self._api.get(Trigger, self._namespace, self._trigger))
        if body is None:
            raise UserError(f"Trigger {self._trigger} does not exist.")
        trigger = Trigger.from_wire(body)
        if why_full(trigger):
            self._say_once("The trigger has too many events waiting, so new files are held back.")
            return False
        for file in files.values():
            await self._send_one(trigger, file)
        await self._save(self._seen | dict.fromkeys(files, ""))
        return True

    async def _send_one(self, trigger: Trigger, file: _WatchedFile) -> None:
        event = EventContent(
            id=hashlib.sha256(f"{file.location}\0{file.version}".encode()).hexdigest()[:32],
            source="runcue/files",
            type=EVENT_TYPE,
            subject=file.location,
            time=datetime.fromtimestamp(int(file.modified), UTC),
            data=json.dumps({"size": file.size}),
        )
        await with_retries(lambda _: send_event(self._api, trigger, event))
        log(f"Sent {file.location}")

    async def _save(self, seen: dict[bytes, str]) -> None:
        await self._index.save(seen)
        self._seen = seen

    def _say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            log(line)
