"""What a crawl needs of a place that holds files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from runcue.crawl.stores.exclusions import Exclusions

METADATA_FOLDERS = ("_delta_log", "metadata", ".hoodie")
"""The folders in which Delta, Iceberg and Hudi tables keep their state."""


class StoreUnavailableError(Exception):
    """The store did not hand over a file that may well be sound. The text says why.

    It is no OSError, so that nothing mistakes it for a fault of the file.
    """


class FileInfo(NamedTuple):
    size: int
    modified: float


@dataclass
class Listing:
    root: str
    """The location that paths are below. It ends in /."""
    folders: dict[str, dict[str, int]] = field(default_factory=dict)
    """The size of each file, by folder and name. A folder ends in /, and the root is the empty string."""
    is_one_file: bool = False
    unreadable: dict[str, str] = field(default_factory=dict)
    """Why a path could not be listed."""
    versions: dict[str, str] = field(default_factory=dict)
    """By path: text that changes whenever the file is overwritten."""
    modified: dict[str, float] = field(default_factory=dict)
    """By path: when the file was written, in seconds since 1970."""
    metadata_folders: set[str] = field(default_factory=set)
    """The folders named as in METADATA_FOLDERS, even hidden or excluded ones, of folders that are listed."""
    table_folders: list[str] = field(default_factory=list)
    """The folders of Delta, Iceberg and Hudi tables, once their files have been taken out of the listing."""

    def add(self, folder: str, name: str, size: int, version: str = "", modified: float = 0) -> None:
        self.folders.setdefault(folder, {})[name] = size
        path = folder + name
        self.versions[path] = version
        self.modified[path] = modified


def folders_above(path: str) -> Iterator[str]:
    """For a/b/c.csv, or a/b/: the root, a/ and a/b/."""
    yield ""
    yield from (path[: slash.end()] for slash in re.finditer("/", path))


class FileStore(Protocol):
    def list(self, exclusions: Exclusions) -> Listing:
        """Call this first. Raises TargetFailed."""

    def read(self, path: str, start: int, length: int) -> bytes:
        """Part of a file below the listing's root. Raises OSError or StoreUnavailableError."""

    def files_in(self, location: str) -> dict[str, FileInfo]:
        """The files directly in a folder, hidden ones too, by name. Raises as `read` does.

        `location` is whole, like the listing's root, and may lie outside the root. A missing folder is empty.
        """
