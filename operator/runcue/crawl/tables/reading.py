"""A table's spec, from a sample of its files."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field

from runcue.crawl.formats.describe import describe
from runcue.crawl.formats.file import EmptyFileError, FileSchema, UnreadableError
from runcue.crawl.formats.merge import TableSchema, merge
from runcue.crawl.stores.store import FileStore
from runcue.crawl.tables.members import Members
from runcue.crawl.tables.sampling import SAMPLE_SIZE, WIDE_SAMPLE_SIZE, sample


@dataclass(frozen=True)
class _StoredFile:
    store: FileStore
    name: str
    size: int

    def read(self, start: int, length: int) -> bytes:
        length = min(length, self.size - start)
        return self.store.read(self.name, start, length) if length > 0 else b""


@dataclass
class Reading:
    """What has been learnt of one table's files. Paths are below `folder`."""

    store: FileStore
    folder: str
    members: Members
    readers: Executor
    schemas: dict[str, FileSchema] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)
    empty: set[str] = field(default_factory=set)

    def read(self, paths: Iterable[str]) -> None:
        new = [path for path in paths if path not in self.schemas and path not in self.unreadable]
        for path, found in zip(new, self.readers.map(self._describe, new), strict=True):
            if isinstance(found, FileSchema):
                self.schemas[path] = found
            elif isinstance(found, EmptyFileError):
                self.empty.add(path)
            else:
                self.unreadable[path] = str(found)

    def merged(self) -> TableSchema | None:
        """None if no file could be read. Raises UnreadableError if the table passes a limit."""
        self.read(sample(self.members.sizes, SAMPLE_SIZE))
        merged = self._merge()
        # Where the sample has one file unlike the rest, there are likely more.
        if merged is None or merged.odd_files or merged.misfits or self.unreadable:
            self.read(sample(self.members.sizes, WIDE_SAMPLE_SIZE))
            return self._merge()
        return merged

    def _merge(self) -> TableSchema | None:
        return (
            merge(dict(sorted(self.schemas.items())), self.members.partition_keys()) if self.schemas else None
        )

    def _describe(self, path: str) -> FileSchema | UnreadableError:
        try:
            return describe(_StoredFile(self.store, self.folder + path, self.members.sizes[path]))
        except UnreadableError as error:
            # A new one, because the traceback would keep the file's sample alive.
            return EmptyFileError() if isinstance(error, EmptyFileError) else UnreadableError(str(error))
