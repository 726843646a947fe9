"""The folders that a metastore's readers must be sent to. They read all that is in a folder, at any depth."""

import os
from collections import defaultdict
from urllib.parse import unquote

from runcue.api.table import TableColumn, TableSpec
from runcue.catalog.ddl.syntax import Unsupported
from runcue.catalog.value_patterns import NULL_PARTITION
from runcue.crawl.stores.exclusions import matcher
from runcue.crawl.stores.store import Listing, folders_above

PartitionValues = tuple[str, ...]


def partition_folders(spec: TableSpec, listing: Listing) -> dict[PartitionValues, str]:
    """`listing` is of the table's location, without exclusions. Raises Unsupported."""
    is_included, is_excluded = matcher(spec.include), matcher(spec.exclude)
    values_of: dict[str, PartitionValues] = {}
    foreign = []
    for folder, files in listing.folders.items():
        for path in (folder + name for name, size in files.items() if size):
            if not is_included(path) or is_excluded(path):
                foreign.append(path)
            elif folder not in values_of:
                values_of[folder] = tuple(_value(key, folder.split("/")) for key in spec.partition_keys)
    members = defaultdict(list)
    for folder, values in values_of.items():
        members[values].append(folder)
    partitions = {values: _common_folder(folders) if values else "" for values, folders in members.items()}
    read = {folder: values for values, folder in partitions.items()}
    for path in sorted(foreign):
        if not read.keys().isdisjoint(folders_above(path)):
            raise Unsupported(f"it would also read {path}, which is no part of the table. Move that file")
    for folder, values in values_of.items():
        if sum(above in read for above in folders_above(folder)) > 1 or read[partitions[values]] != values:
            raise Unsupported(f"it takes one folder for each partition, and would read {folder} twice")
    return partitions if spec.partition_keys else {}


def _value(key: TableColumn, names: list[str]) -> str:
    if key.depth:
        return names[key.depth - 1]
    pairs = (name.partition("=") for name in names)
    value = next((value for name, _, value in pairs if name.lower() == key.source_name.lower()), "")
    return unquote(value) or NULL_PARTITION


def _common_folder(folders: list[str]) -> str:
    common = os.path.commonpath(folders)
    return common and f"{common}/"
