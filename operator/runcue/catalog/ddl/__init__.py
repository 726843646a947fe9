"""SQL that makes a Table known to a query engine. Each engine has a module, and `syntax` quotes names."""

from enum import StrEnum

from runcue.api.table import TableSpec
from runcue.catalog.ddl import duckdb, spark, trino
from runcue.catalog.ddl.syntax import Unsupported, comment


class Dialect(StrEnum):
    DUCKDB = "duckdb"
    TRINO = "trino"
    SPARK = "spark"


_ENGINES = {
    Dialect.DUCKDB: ("DuckDB", duckdb.statements),
    Dialect.TRINO: ("Trino", trino.statements),
    Dialect.SPARK: ("Spark", spark.statements),
}


def ddl(spec: TableSpec, dialect: Dialect) -> str:
    """If the engine would misread the table, the result is only a comment that says why."""
    engine, statements = _ENGINES[dialect]
    try:
        return "\n".join(statements(spec))
    except Unsupported as obstacle:
        return comment(f"{engine} can't read {spec.database}.{spec.name}: {obstacle}")
    except ValueError as error:
        return comment(f"The Table for {spec.database}.{spec.name} is not valid; crawl it again: {error}")
