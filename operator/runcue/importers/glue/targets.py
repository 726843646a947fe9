"""A Glue crawler's S3, Delta, Iceberg and JDBC targets."""

import re

from runcue.api.base import Json
from runcue.importers.draft import Draft
from runcue.importers.glue.definitions import GlueDefinitions
from runcue.importers.names import PendingName, valid_names
from runcue.importers.values import Value, with_placeholders

_ENGINES = ("postgresql", "mysql", "mariadb")


def targets_of(draft: Draft, targets: Value, grouping: Value, glue: GlueDefinitions, csv: Json) -> list[Json]:
    """Targets of other kinds are not touched, and so are reported as unused."""
    buckets = [_folder(draft, target, grouping) | csv for target in targets["S3Targets"].mappings()]
    for target in targets["DeltaTargets"].mappings():
        # Every Delta table is a native one here, and none needs a manifest.
        target.discard("CreateNativeDeltaTable")
        target.discard_if("WriteManifest", False)
        buckets += [_bucket(draft, target, path) for path in target.required("DeltaTables").items()]
    for target in targets["IcebergTargets"].mappings():
        target.discard("MaximumTraversalDepth")  # it only saves Glue time
        buckets += [_bucket(draft, target, path) for path in target.required("Paths").items()]
    databases = (_database(draft, target, glue) for target in targets["JdbcTargets"].mappings())
    return [*buckets, *filter(None, databases)]


def _bucket(draft: Draft, target: Value, path: Value) -> Json:
    draft.note(target, "it reads S3 as its pod: give it credentials and a region (AWS_REGION, or s3.region)")
    return {
        "path": "s3://" + re.sub("^s3[an]?://", "", path.text().strip(), flags=re.IGNORECASE),
        "exclude": [pattern.text() for pattern in target["Exclusions"].items() if pattern],
    }


def _folder(draft: Draft, target: Value, grouping: Value) -> Json:
    bucket = _bucket(draft, target, target.required("Path"))
    return bucket | {"tableDepth": _table_depth(draft, bucket["path"].removeprefix("s3://"), grouping)}


def _table_depth(draft: Draft, place: str, grouping: Value) -> int | str | None:
    combines = grouping["TableGroupingPolicy"].text() == "CombineCompatibleSchemas"
    level = grouping["TableLevelConfiguration"].number(lowest=1)
    if isinstance(level, int):  # Glue counts from the bucket, which is 1
        return max(level - len(place.strip("/").split("/")), 0)
    if combines and level is None:
        draft.note(grouping, "CombineCompatibleSchemas is now tableDepth: 0, which makes each path one table")
        return 0
    return level


def _database(draft: Draft, target: Value, glue: GlueDefinitions) -> Json | None:
    connection = target.required("ConnectionName").text()
    known = glue.of("Connection").get(connection)
    url = known.body["ConnectionProperties"]["JDBC_CONNECTION_URL"].text() if known else ""
    engine = found[1].lower() if (found := re.match(r"jdbc:(\w+):", url)) else None
    path = target["Path"].text().replace("%", "*")
    if engine not in (None, *_ENGINES):
        draft.note(
            target, f"not carried over: the target {with_placeholders(path)}, as Runcue can't crawl {engine}"
        )
        return None
    database, *below = path.strip("/").split("/")
    if len(below) == 1:  # MySQL has no schemas, so its database stands for one
        below = [below[0], "*"] if engine == "postgresql" else [database if engine else "*", below[0]]
    name = PendingName("Secret", connection)
    wanted = f"whose key url is the URL of the database {with_placeholders(database)}, with its login"
    draft.note(target, f"no login was copied. Create a Secret {valid_names([name])[name]} {wanted}")
    exclusions = (pattern.text().replace("%", "*").split("/") for pattern in target["Exclusions"].items())
    return {
        "sql": {
            "urlFromSecret": {"name": name, "key": "url"},
            "include": [".".join(below)] if set(below) - {"*"} else [],
        },
        "exclude": [".".join(["*", *parts][-2:]).replace("**", "*") for parts in exclusions],
    }
