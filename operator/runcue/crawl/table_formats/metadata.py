"""What the readers of Delta and Iceberg share: a table's folder, and what they learn from it."""

import io
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from runcue.catalog.hive_types import HiveType
from runcue.crawl.stores.store import FileInfo, FileStore

_REQUEST_BYTES = 4 * 2**20


@dataclass(frozen=True)
class TableVersion:
    columns: tuple[tuple[str, HiveType], ...]
    """With the partition keys."""
    partition_keys: tuple[str, ...]
    files: int | None
    bytes: int | None
    partitions: int | None = None
    options: dict[str, str] = field(default_factory=dict)
    metadata_location: str | None = None


class TableFolder(NamedTuple):
    store: FileStore
    root: str
    path: str
    """Below the root of the store's listing."""

    @property
    def location(self) -> str:
        return self.root + self.path

    def files_in(self, folder: str) -> dict[str, FileInfo]:
        return self.store.files_in(self.location + folder)

    def open(self, path: str, size: int) -> io.BufferedReader:
        return io.BufferedReader(_RemoteFile(self.store, self.path + path, size), _REQUEST_BYTES)


class _RemoteFile(io.RawIOBase):
    def __init__(self, store: FileStore, path: str, size: int) -> None:
        self._store, self._path, self._size = store, path, size
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        data = self._next(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        return self._next(self._size)

    def _next(self, most: int) -> bytes:
        length = min(most, self._size - self._position)
        data = self._store.read(self._path, self._position, length) if length > 0 else b""
        self._position += len(data)
        return data
