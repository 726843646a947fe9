from datetime import timedelta
from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field, StrictBool, StrictInt

from runcue.api.base import (
    AGE_COLUMN,
    MESSAGE_COLUMN,
    READY_COLUMN,
    Column,
    Resource,
    Rule,
    Spec,
    Status,
    exactly_one,
    only_if,
)
from runcue.api.csv_settings import CsvSettings
from runcue.api.fields import DEFAULT_START_TIMEOUT, History, LongName, Name, PodTemplate
from runcue.api.times import Delay, Duration

# How the operator tells a crawler's pod what to do.
SPEC_VARIABLE = "RUNCUE_CRAWLER_SPEC"
NAME_VARIABLE = "RUNCUE_CRAWLER"
UID_VARIABLE = "RUNCUE_CRAWLER_UID"
TIMEOUT_VARIABLE = "RUNCUE_CRAWLER_TIMEOUT_SECONDS"

BUCKET_SCHEMES = ("s3://", "gs://", "az://", "abfss://")
BUCKET_URL = r"(?a)((s3|gs|az)://[\w.-]+|abfss://[\w-]+@\w+\.dfs\.core\.windows\.net)(/|$)"
BUCKET_URL_FORMS = (
    "s3://bucket/folder/, gs://bucket/folder/, az://container/folder/ "
    "or abfss://container@account.dfs.core.windows.net/folder/"
)
_PATH_STARTS = (*BUCKET_SCHEMES, "/")


def sql_url_variable(target_index: int) -> str:
    return f"RUNCUE_SQL_URL_{target_index}"


_Patterns = Annotated[tuple[Annotated[str, Field(min_length=1, max_length=1024)], ...], Field(max_length=100)]
_CHOSEN_TYPES = "string|boolean|tinyint|smallint|int|bigint|double|date|timestamp"
_DECIMAL = r"decimal\(([1-9]|[12][0-9]|3[0-8]),([12]?[0-9]|3[0-8])\)"
_ChosenType = Annotated[str, Field(max_length=16, pattern=f"^({_CHOSEN_TYPES}|{_DECIMAL})$")]


class OnChange(StrEnum):
    UPDATE = "Update"
    ADD_COLUMNS = "AddColumns"
    LOG = "Log"


class OnMissing(StrEnum):
    DEPRECATE = "Deprecate"
    DELETE = "Delete"
    LOG = "Log"


class S3Access(Spec):
    region: Annotated[str, Field(min_length=1, max_length=64)] | None = None
    """The bucket's region. Default: the pod's AWS_REGION."""
    endpoint: Annotated[str, Field(max_length=1024, pattern="^https?://[^@]+$")] | None = None
    """The URL of a store other than Amazon's, such as https://minio.example:9000."""
    anonymous: StrictBool = False
    """Read a public bucket without credentials. Otherwise the pod's keys or web identity are used."""


class SecretKey(Spec):
    name: LongName
    """A Secret in the crawler's namespace."""
    key: Annotated[str, Field(min_length=1, max_length=253, pattern="^[-._a-zA-Z0-9]+$")]
    """One of its keys."""


class SqlSource(Spec):
    url_from_secret: SecretKey
    """Holds the database's URL, such as postgresql://user:password@host/shop."""
    include: _Patterns = ()
    """Patterns for schema.table, such as public.*. Default: every table and view but the system's."""


class Target(Spec):
    rules: ClassVar = (
        exactly_one("path", "sql"),
        *only_if(
            "has(self.path)",
            lambda target: bool(target.path),
            "it goes with path",
            *("s3", "table_depth", "sample", "csv", "column_types"),
        ),
        Rule(
            "write a path as s3://bucket/folder/, likewise with gs://, az:// or abfss://, "
            "or as /folder for a mounted volume",
            "!has(self.path) || " + " || ".join(f"self.path.startsWith('{start}')" for start in _PATH_STARTS),
            lambda target: target.path is None or target.path.startswith(_PATH_STARTS),
            "path",
        ),
    )

    path: Annotated[str, Field(min_length=1, max_length=1024)] | None = None
    """A folder or one file. Write s3://bucket/folder/, gs://bucket/folder/, az://container/folder/,
    abfss://container@account.dfs.core.windows.net/folder/, or /folder for a volume that the template
    mounts."""
    s3: S3Access | None = None
    """How to reach an s3:// path."""
    table_depth: Annotated[StrictInt, Field(ge=0, le=20)] | None = None
    """Each folder this far below the path is one table; 0 makes the path itself one."""
    sample: Annotated[StrictInt, Field(ge=1, le=1_000_000)] | None = None
    """Read only this many files of each table. The crawl then misses a column or a wider type that is only in
    other files. Default: read every file."""
    csv: CsvSettings | None = None
    """How the CSV files are written. The crawl works out whatever is not set here."""
    column_types: Annotated[dict[str, _ChosenType], Field(max_length=200)] = {}
    """Types for columns and partition keys of every table in the target, such as {zip: string}. A type is
    string, boolean, tinyint, smallint, int, bigint, double, decimal(P,S), date or timestamp. A file with a
    value that the type can't hold is left out, and reported."""
    sql: SqlSource | None = None
    """A PostgreSQL, MySQL or SQLite database."""
    exclude: _Patterns = ()
    """Patterns for what to leave out: paths below the path, such as **/tmp/**, or schema.table."""


class GlueCatalog(Spec):
    region: Annotated[str, Field(min_length=1, max_length=64)] | None = None
    """The catalog's AWS region. Default: the pod's AWS_REGION."""
    catalog_id: Annotated[str, Field(min_length=1, max_length=255)] | None = None
    """The ID of the AWS account that owns the catalog, in quotes. Default: the pod's own account."""
    endpoint: Annotated[str, Field(max_length=1024, pattern="^https?://[^@]+$")] | None = None
    """A URL to use in place of the region's, such as that of a VPC endpoint."""


class Publishing(Spec):
    glue: GlueCatalog
    """Keeps the database, tables and partitions in the AWS Glue Data Catalog, with the pod's credentials.
    A table that Runcue did not create there is never changed."""


class CrawlerSpec(Spec):
    rules: ClassVar = (
        Rule(
            "add targets to crawl, or a template that names an image of your own",
            "has(self.targets) || has(self.template)",
            lambda spec: bool(spec.targets) or "template" in spec.model_fields_set,
        ),
        Rule(
            "add database: the catalogue's name for the tables that the targets hold",
            "!has(self.targets) || has(self.database)",
            lambda spec: not spec.targets or spec.database is not None,
        ),
        *only_if("has(self.targets)", lambda spec: bool(spec.targets), "it goes with targets", "publish"),
    )

    database: Annotated[str, Field(max_length=63, pattern="^[a-z_][a-z0-9_]*$")] | None = None
    """The catalogue's name for this group of tables: lower-case letters, digits and _."""
    table_prefix: Annotated[str, Field(max_length=63, pattern="^[a-z0-9_]*$")] = ""
    """Goes before each table's name."""
    targets: Annotated[tuple[Target, ...], Field(min_length=1, max_length=100)] = ()
    """What to crawl. Without targets, the template's image is run instead."""
    on_change: OnChange = OnChange.UPDATE
    """When a table's schema has changed: Update it, the default; only AddColumns; or only Log it."""
    on_missing: OnMissing = OnMissing.DEPRECATE
    """When a table is no longer found: Deprecate it, the default; Delete it; or only Log it."""
    publish: Publishing | None = None
    """Another catalogue to which each crawl copies the crawler's Tables."""
    template: PodTemplate = {}
    """A pod template. With targets it is optional, and adds volumes, env, resources or a service account;
    its first container needs no image or command."""
    timeout: Duration = timedelta(hours=24)
    """How long a run may take once its pod has a node, and how long it waits for one. Default: 24h."""
    start_timeout: Duration = DEFAULT_START_TIMEOUT
    """How long a pod that has a node may take to start its containers. Default: 15m."""
    max_retries: Annotated[StrictInt, Field(ge=0, le=10)] = 0
    """How many times a run is tried again after a FAILED attempt. An attempt that timed out or was stopped is
    not retried. Default: 0."""
    retry_delay: Delay = timedelta(seconds=10)
    """How long a run waits before its first retry. The wait doubles with each further retry. Default: 10s."""
    pool: Name | None = None
    """The name of a Pool in this namespace. Each attempt waits for a place in it. If the Pool does not exist,
    runs wait for it."""
    history: History = History()
    """How many finished runs to keep, of those outside chains."""


class Crawler(Resource):
    """Data stores to catalogue. It has one run at a time; another waits. Applying it runs nothing."""

    kind: ClassVar = "Crawler"
    plural: ClassVar = "crawlers"
    short_name: ClassVar = "rccrawler"
    columns: ClassVar = (READY_COLUMN, Column("Database", ".spec.database"), AGE_COLUMN, MESSAGE_COLUMN)

    spec: CrawlerSpec
    """What to crawl, and how."""
    status: Status = Status()
    """Whether the definition can work. It says nothing of the last run."""
