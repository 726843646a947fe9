"""Crawling one path: list it, group its files, and read a sample of each table."""

from collections.abc import Callable, Container, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import combinations

from runcue.api.crawler import Target
from runcue.api.table import TableSpec
from runcue.crawl.formats.file import UnreadableError
from runcue.crawl.result import CrawlProblem, CrawlResult, FoundTable, refuse_too_many
from runcue.crawl.stores.exclusions import Exclusions
from runcue.crawl.stores.opening import open_store
from runcue.crawl.table_formats import tables_within_reach, take_out_tables
from runcue.crawl.tables.grouping import Group, Grouping, are_numbered, data_in, group_files
from runcue.crawl.tables.members import Members, members_of, without_ending
from runcue.crawl.tables.partitions import is_partition
from runcue.crawl.tables.reading import Reading

_THREADS = 4
_MOST_UNRELATED_FILES = 200


@contextmanager
def _threads() -> Iterator[Executor]:
    pool = ThreadPoolExecutor(_THREADS)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


class FileTarget:
    def __init__(self, target: Target, index: int) -> None:
        """Lists it. Raises TargetFailed."""
        path = target.path or ""
        self._index, self._depth = index, target.table_depth
        self._store = open_store(path, target.s3)
        self._exclusions = Exclusions(target.exclude)
        self._listing = self._store.list(self._exclusions)
        self._with_metadata = take_out_tables(self._store, self._listing, self._exclusions, index)
        # Such as 3d_models/, which another table's pattern for dates would match.
        self._lookalikes = sorted(
            folder
            for folder in self._listing.folders
            if any(name[:1].isdigit() and not is_partition(name) for name in folder.split("/"))
        )

    def crawl(self, known_locations: Container[str], progress: Callable[[int, int], None]) -> CrawlResult:
        root = self._listing.root
        with _threads() as tables, _threads() as readers:
            grouping = self._grouping(known_locations, readers)
            refuse_too_many(len(grouping.groups))
            left_out = {
                root + path: why for path, why in (self._listing.unreadable | grouping.strays).items()
            }
            # A link that can't be followed may have been a folder.
            doubtful = {*left_out, *(f"{location.rstrip('/')}/" for location in left_out)}
            results = [CrawlResult(unreadable=_problems(left_out), doubtful=frozenset(doubtful))]
            for result in tables.map(lambda group: self._table(group, readers), grouping.groups):
                progress(len(results), len(grouping.groups))
                results.append(result)
        return CrawlResult.joined([self._with_metadata, *results])

    def _grouping(self, known_locations: Container[str], readers: Executor) -> Grouping:
        grouping = group_files(self._listing, self._depth, known_locations)
        is_only_files = [(group.path, *group.folders) for group in grouping.groups] == [("", "")]
        is_open = self._depth is None and self._listing.root not in known_locations
        if is_only_files and is_open and self._are_unrelated(grouping.groups[0].folders[""], readers):
            return group_files(self._listing, 1)
        return grouping

    def _are_unrelated(self, files: dict[str, int], readers: Executor) -> bool:
        """Whether no two files are numbered alike or share most columns, as in a folder of exports."""
        names = list(data_in(files))
        if not 1 < len(names) <= _MOST_UNRELATED_FILES or are_numbered(names):
            return False
        reading = Reading(self._store, "", Members(files), readers)
        reading.read(names)
        columns = [{name.lower() for name, _ in schema.columns} for schema in reading.schemas.values()]
        return len(columns) > 1 and all(
            2 * len(a & b) <= min(len(a), len(b)) for a, b in combinations(columns, 2)
        )

    def _table(self, group: Group, readers: Executor) -> CrawlResult:
        location = self._listing.root + group.path
        if group.is_one_file:
            name = group.path.rpartition("/")[2]
            folder = group.path.removesuffix(name)
            members = Members({name: self._listing.folders[folder][name]})
        else:
            folder, members = group.path, members_of(group)
        reading = Reading(self._store, folder, members, readers)
        refusal = {}
        try:
            merged = reading.merged()
        except UnreadableError as error:
            merged, refusal = None, {location: str(error)}
        left_out = dict(members.strays) | reading.unreadable | (merged.misfits if merged else {})
        problems = _problems({self._listing.root + folder + p: why for p, why in left_out.items()} | refusal)
        if merged is None:
            return CrawlResult(unreadable=problems, doubtful=frozenset([location] if problems else []))
        gone = (left_out.keys() | reading.empty) & members.sizes.keys()
        kept = members.sizes.keys() - gone
        spec = TableSpec(
            database="",
            name=self._title(group),
            location=location,
            format=merged.format,
            options=merged.options,
            columns=merged.columns,
            partition_keys=merged.partition_keys,
            odd_files=merged.odd_files,
            include=members.include,
            exclude=() if group.is_one_file else self._exclude(group, members, gone),
        )
        table = FoundTable(
            spec,
            self._index,
            files=len(kept),
            bytes=sum(members.sizes[path] for path in kept),
            partitions=len(members.partitions(kept)) if merged.partition_keys else 0,
            is_partial=bool(reading.unreadable)
            or any(p.startswith(group.path) for p in self._listing.unreadable),
        )
        return CrawlResult((table,), problems)

    def _exclude(self, group: Group, members: Members, gone: set[str]) -> tuple[str, ...]:
        below = [
            folder.removeprefix(group.path) for folder in self._lookalikes if folder.startswith(group.path)
        ]
        foreign = [folder for folder in below if folder not in group.folders]
        tables = tables_within_reach(self._listing, group.path, members.include)
        return (*self._exclusions.below(group.path), *tables, *members.exclude(gone, foreign))

    def _title(self, group: Group) -> str:
        above = [name for name in self._listing.root.split("/") if name]
        *outer, own = group.title or [name for name in above if not is_partition(name)][-1:] or [""]
        return "/".join((*outer, without_ending(own)))


def _problems(reasons: dict[str, str]) -> tuple[CrawlProblem, ...]:
    return tuple(CrawlProblem(location, reason) for location, reason in sorted(reasons.items()))
