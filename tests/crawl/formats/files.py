"""Files to describe, and the way from files to the rows that DuckDB reads with the printed DDL."""

import io
from dataclasses import dataclass

import duckdb
import fastavro
import pyarrow as pa
from pyarrow import orc, parquet

from runcue.api.csv_settings import CsvSettings
from runcue.api.table import TableSpec
from runcue.catalog.ddl import Dialect, ddl
from runcue.crawl.formats.describe import describe
from runcue.crawl.formats.file import ReadSettings
from runcue.crawl.formats.merge import merge

_DUCKDB = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})


@dataclass
class MemoryFile:
    name: str
    content: bytes
    bytes_read: int = 0

    @property
    def size(self):
        return len(self.content)

    def read(self, start, length):
        self.bytes_read += length
        return self.content[start : start + length]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def described(name, content, csv=None, types=None):
    return describe(
        MemoryFile(name, as_bytes(content)), ReadSettings(CsvSettings.from_wire(csv or {}), types or {})
    )


def merged(files, keys=(), csv=None, types=None):
    return merge({name: described(name, body, csv, types) for name, body in files.items()}, keys, types or {})


def types_of(table):
    return {column.name: column.type for column in table.columns}


def table_of(folder, files, keys=(), later=None, csv=None, types=None, **fields):
    """Writes the files, and gives the Table that a crawl of them makes."""
    for name, content in (files | (later or {})).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    found = vars(merged(files, keys, csv, types)).copy()
    del found["misfits"]
    place = {"database": "lake", "name": "t", "location": f"{folder}/", "include": ("**/*",)}
    return TableSpec(**place | found | fields)


def rows_of(spec, query="FROM lake.t ORDER BY ALL"):
    with _DUCKDB.cursor() as connection:
        connection.execute("DROP SCHEMA IF EXISTS lake CASCADE; SET TimeZone = 'America/New_York'")
        connection.execute(ddl(spec, Dialect.DUCKDB))
        return connection.sql(query).fetchall()


def parquet_file(columns):
    parquet.write_table(pa.table(columns), out := io.BytesIO())
    return out.getvalue()


def orc_file(columns):
    orc.write_table(pa.table(columns), out := io.BytesIO())
    return out.getvalue()


def avro_file(fields, records=(), **options):
    fields = [{"name": name, "type": type} for name, type in fields.items()]
    fastavro.writer(
        out := io.BytesIO(), {"type": "record", "name": "Row", "fields": fields}, records, **options
    )
    return out.getvalue()
