"""Crawling one SQL database."""

from collections.abc import Callable, Sequence

from runcue.crawl.formats.file import UnreadableDataError
from runcue.crawl.result import CrawlProblem, CrawlResult, FoundTable, refuse_too_many
from runcue.crawl.stores.database import open_database
from runcue.crawl.stores.sql_url import SqlUrl


def crawl_database(
    url: SqlUrl,
    include: Sequence[str],
    exclude: Sequence[str],
    index: int,
    progress: Callable[[int, int], None],
) -> CrawlResult:
    """Raises TargetFailed."""
    tables, unreadable = [], []
    with open_database(url) as database:
        names = database.tables(include, exclude)
        refuse_too_many(len(names))
        for done, (schema, name) in enumerate(names, start=1):
            try:
                tables.append(FoundTable(database.describe(schema, name), index))
            except UnreadableDataError as error:
                unreadable.append(CrawlProblem(database.location(schema, name), str(error)))
            progress(done, len(names))
    doubtful = frozenset(problem.location for problem in unreadable)
    return CrawlResult(tuple(tables), tuple(unreadable), doubtful=doubtful)
