"""A file as a store offers it, and what is learnt from it."""

import io
from dataclasses import dataclass, field
from typing import Any, Protocol

from runcue.api.table import Format
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import HiveType

MAX_BYTES_READ = 64 * 2**20


class DataFile(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def size(self) -> int: ...

    def read(self, start: int, length: int) -> bytes: ...


class UnreadableError(Exception):
    """Its text is the cause, to be shown after the file's name."""


class EmptyFileError(UnreadableError):
    def __init__(self) -> None:
        super().__init__("it is empty")


class SampleTooShort(Exception):
    """The sample ends before the first record does."""


@dataclass(frozen=True)
class FileSchema:
    format: Format
    columns: tuple[tuple[str, HiveType], ...]
    # Only what the file shows is set: one without fractions says nothing of the decimal mark.
    options: FileOptions = field(default_factory=FileOptions)


class RangeReader(io.RawIOBase):
    """A DataFile for libraries that seek and read. It stops them from reading much of it."""

    def __init__(self, file: DataFile, head: bytes) -> None:
        self._file = file
        self._head = head
        self._position = 0
        self._fetched = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._file.size)[whence])
        return self._position

    def read(self, size: int = -1) -> bytes:
        start = self._position
        end = self._file.size if size < 0 else min(start + size, self._file.size)
        data = self._head[start:end]
        if (missing := end - start - len(data)) > 0:
            self._fetched += missing
            if self._fetched > MAX_BYTES_READ:
                raise UnreadableError(
                    f"its schema is not within the limit of {MAX_BYTES_READ >> 20} MiB read"
                )
            data += self._file.read(end - missing, missing)
        self._position += len(data)
        return data

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
