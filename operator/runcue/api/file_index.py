from typing import ClassVar

from runcue.api.base import AGE_COLUMN, Column, Resource, Spec


class FileGroup(Spec):
    note: str = ""
    """What is known of each of these files. A crawler keeps the files' schema here."""
    hashes: str
    """A hash of 8 bytes for each file's path and version. The hashes are joined, and encoded in Base64."""


class FileIndexSpec(Spec):
    files: int
    """How many files this part of the index has."""
    groups: tuple[FileGroup, ...] = ()
    """The files, grouped by their note."""


class FileIndex(Resource):
    """One part of Runcue's record of the files that it has seen. Runcue writes it. If a crawler's parts are
    deleted, its next crawl reads every file again."""

    kind: ClassVar = "FileIndex"
    plural: ClassVar = "fileindexes"
    short_name: ClassVar = "rcfileindex"
    columns: ClassVar = (Column("Files", ".spec.files", "integer"), AGE_COLUMN)

    spec: FileIndexSpec
    """The files in this part."""
