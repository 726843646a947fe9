"""Which files of a table's folder belong to it, and the patterns that say so to a query engine."""

import glob
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from runcue.api.table import Format, TableColumn
from runcue.crawl.formats.endings import (
    COMPRESSION_ENDINGS,
    format_by_name,
    has_data_ending,
    may_be_data,
    refusal_by_name,
)
from runcue.crawl.formats.file import UnreadableDataError
from runcue.crawl.formats.values import partition_type
from runcue.crawl.stores.exclusions import matcher
from runcue.crawl.tables.grouping import Group
from runcue.crawl.tables.partitions import ANY_NAME, Level, layouts_of

MAX_EXCLUDED = 2000

_Layout = tuple[Level, ...]
_ENDING = re.compile(rf"(\.[a-z_][a-z0-9_]*|\.7z)?(\.({'|'.join(COMPRESSION_ENDINGS)}))?$", re.IGNORECASE)
_COMMON_ENDINGS = {".parquet", ".orc", ".avro", ".csv", ".json", ".jsonl"}


@dataclass(frozen=True)
class Members:
    sizes: dict[str, int]
    """The files that belong, by path. Every path here is below the table's location."""
    levels: _Layout = ()
    include: tuple[str, ...] = ()
    endings: frozenset[str] = frozenset()
    strays: tuple[tuple[str, str], ...] = ()
    """Data files that don't belong, and why."""
    others: tuple[str, ...] = ()
    """Files that are empty or not data."""

    def partitions(self, paths: Iterable[str]) -> set[tuple[str, ...]]:
        folders = {path.rpartition("/")[0] for path in paths}
        return {
            tuple(level.value(name) for level, name in zip(self.levels, folder.split("/"), strict=False))
            for folder in folders
        }

    def partition_keys(
        self, partitions: set[tuple[str, ...]], column_types: Mapping[str, str]
    ) -> list[TableColumn]:
        """Raises UnreadableDataError if a folder does not fit the type that is chosen for its key."""
        return [
            TableColumn(
                name=level.key,
                type=partition_type(
                    {values[index] for values in partitions}, column_types.get(level.key.lower())
                ),
                depth=index + 1 if level.is_bare else None,
            )
            for index, level in enumerate(self.levels)
            if level.key
        ]

    def exclude(
        self, left_out: Iterable[str], empty: Iterable[str], foreign_folders: Iterable[str]
    ) -> list[str]:
        """Patterns for what `include` matches in error. Raises UnreadableDataError past the limit."""
        is_included = matcher(self.include)
        is_reached = matcher({pattern.rpartition("/")[0] for pattern in self.include})

        def patterns(*paths: str) -> dict[str, None]:
            return dict.fromkeys(map(self._pattern_for, filter(is_included, paths)))

        folders = [f"{glob.escape(folder)}*" for folder in foreign_folders if is_reached(folder.rstrip("/"))]
        needed = dict.fromkeys(folders) | patterns(*sorted(left_out), *(path for path, _ in self.strays))
        if len(needed) > MAX_EXCLUDED:
            raise UnreadableDataError(
                f"{len(needed):,} of its files are left out, and a Table can list {MAX_EXCLUDED:,}. "
                "Repair or move them, or match them with a pattern in exclude"
            )
        # These hold no rows, so the limit may cut them off.
        return list(needed | patterns(*sorted(empty), *self.others))[:MAX_EXCLUDED]

    def unrelated(self, rejected: Collection[str]) -> set[str]:
        """The rejected files that were read only because their names tell no format, such as job.log.

        A damaged file is not among them, because its name ends like those of files that were accepted.
        """
        unnamed = [path for path in rejected if format_by_name(path) is None]
        endings = {_ending(path) for path in self.sizes if path not in rejected} if unnamed else set()
        return {path for path in unnamed if _ending(path) not in endings}

    def _pattern_for(self, path: str) -> str:
        """A pattern for all files with this ending, unless that would match some of the table's own."""
        ending = _ending(path)
        return glob.escape(path) if any(own.endswith(ending) for own in self.endings) else f"**/*{ending}"


def _ending(name: str) -> str:
    found = _ENDING.search(name, max(0, name.rfind(".", 0, max(0, name.rfind(".")))))
    return found[0] if found else ""


def without_ending(name: str) -> str:
    """orders.csv.gz is orders, as is a folder orders.parquet; but shop.orders stays."""
    ending = _ending(name)
    return name.removesuffix(ending) if has_data_ending(f"name{ending}") else name


def members_of(group: Group, not_data: Container[str] = ()) -> Members:
    """`not_data` has the paths of files that have been read, and turned out not to belong."""
    kinds: dict[tuple[_Layout, str], dict[str, int]] = defaultdict(dict)
    others: list[str] = []
    strays: dict[str, str] = {}
    layouts = layouts_of(group.folders, names_are_values=group.names_are_values)
    for folder, files in group.folders.items():
        by_ending: dict[str | None, dict[str, int]] = defaultdict(dict)
        for name, size in files.items():
            path = folder + name
            by_ending[_data_ending(name) if size and path not in not_data else None][path] = size
        for ending, sizes in by_ending.items():
            if ending is None:
                others += sizes
            elif refusal := refusal_by_name(f"name{ending}"):
                strays |= dict.fromkeys(sizes, refusal)
            else:
                kinds[layouts[folder], ending] |= sizes
    if not kinds:
        return Members({}, strays=tuple(sorted(strays.items())))

    format = _usual_format([(ending, sizes) for (_, ending), sizes in kinds.items()])
    alike = {kind: sizes for kind, sizes in kinds.items() if _may_be(format, kind[1])}
    levels = _usual_levels([(layout, len(sizes)) for (layout, _), sizes in alike.items()])
    own = [(layout, ending) for layout, ending in alike if layout[: len(levels)] == levels]
    misplaced = f"it is not in a partition of the table, which are {'/'.join(lv.pattern for lv in levels)}/"
    for kind in kinds.keys() - own:
        strays |= dict.fromkeys(
            kinds[kind], misplaced if kind in alike else f"the table's other files are {format}"
        )
    patterns = {(layout, _lasting_part(ending)) for layout, ending in own}
    # An engine reads a file twice if two patterns match it, as * and *.txt would.
    include = {
        "/".join((*(level.pattern for level in layout), f"*{ending}"))
        for layout, ending in patterns
        if not any(layout == other and ending != end and ending.endswith(end) for other, end in patterns)
    }
    own_sizes: dict[str, int] = {}
    for kind in own:
        own_sizes |= kinds[kind]
    return Members(
        own_sizes,
        levels,
        tuple(sorted(include)),
        frozenset(ending for _, ending in own),
        tuple(sorted(strays.items())),
        tuple(sorted(others)),
    )


def _data_ending(name: str) -> str | None:
    """None for a file that is not data."""
    last = name[name.rfind(".") :]
    if last in _COMMON_ENDINGS and name[0].isalnum():  # The same answer, ten times as fast.
        return last
    return _ending(name) if may_be_data(name) else None


def _lasting_part(ending: str) -> str:
    """The part of an ending that later files will share. Spark counts up the .c000 of its files."""
    if has_data_ending(f"name{ending}"):
        return ending
    last = ending.rpartition(".")[2]
    return f".{last}" if last.lower() in COMPRESSION_ENDINGS else ""


def _format(ending: str) -> Format | None:
    return format_by_name(f"name{ending}")


def _may_be(format: Format | None, ending: str) -> bool:
    """If a name does not tell the format, the content will. But a .txt file beside others is a note."""
    return _format(ending) == format or (_format(ending) is None and ending.lower() != ".txt")


def _usual_format(kinds: Sequence[tuple[str, dict[str, int]]]) -> Format | None:
    """Of the formats that the names tell: that of most files, and then of most bytes."""
    files, bytes = Counter[Format](), Counter[Format]()
    for ending, sizes in kinds:
        if format := _format(ending):
            files[format] += len(sizes)
            bytes[format] += sum(sizes.values())
    return max(files, key=lambda format: (files[format], bytes[format], format), default=None)


def _usual_levels(layouts: Sequence[tuple[_Layout, int]]) -> _Layout:
    """Those of most files; of two that tie, the deeper."""
    files = Counter[_Layout]()
    for layout, count in layouts:
        files[layout] += count
    levels = max(files, key=lambda layout: (files[layout], len(layout), repr(layout)))
    # A key that is only a folder's name is not worth leaving files out for.
    while (
        levels and levels[-1].pattern == ANY_NAME and any(other[: len(levels)] != levels for other in files)
    ):
        levels = levels[:-1]
    return levels
