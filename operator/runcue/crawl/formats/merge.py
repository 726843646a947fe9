"""One table from the schemas of its files."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from runcue.api.table import Format, OddFile, TableColumn
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import VOID, Array, HiveType, Map, Struct, widen, widest
from runcue.crawl.formats.file import FileSchema, UnreadableError
from runcue.crawl.formats.json_records import MAX_STRUCT_FIELDS
from runcue.crawl.formats.limits import check_columns
from runcue.crawl.formats.names import distinct_names

MAX_ODD_FILES_LENGTH = 500_000

_T = TypeVar("_T")

# Options that say what some of the files have. They make no file odd.
_SUMMARIES = {"compression", "multiline", "fields", "utc_columns"}


@dataclass(frozen=True)
class TableSchema:
    format: Format
    options: dict[str, str]
    columns: tuple[TableColumn, ...]
    partition_keys: tuple[TableColumn, ...]
    odd_files: tuple[OddFile, ...]
    misfits: dict[str, str]


def merge(schemas: Mapping[str, FileSchema], partition_keys: Sequence[TableColumn] = ()) -> TableSchema:
    """`schemas` is by path, and not empty. Raises UnreadableError if the table passes a limit."""
    format = _commonest(schema.format for schema in schemas.values())
    alike = {path: schema for path, schema in schemas.items() if schema.format == format}
    fitting = _with_shared_names(alike) if format == Format.CSV else alike
    misfits = {
        path: "it shares no column with the table's other files"
        if path in alike
        else f"it is {schema.format}, but the table's other files are {format}"
        for path, schema in schemas.items()
        if path not in fitting
    }
    types, widened = _types(fitting.values(), case_matters=format == Format.JSON)
    keys, columns = _keys_and_columns(partition_keys, types)
    options, odd_files = _options(fitting)
    options = options.replace(types_vary=widened and format not in (Format.CSV, Format.JSON))
    return TableSchema(format, options.as_text(), columns, keys, odd_files, misfits)


def _commonest(values: Iterable[_T]) -> _T:
    return Counter(values).most_common(1)[0][0]


def _with_shared_names(schemas: dict[str, FileSchema]) -> dict[str, FileSchema]:
    """The CSV files that belong together. One without a header takes the names of those as wide as it."""
    headed = [schema.options.fields for schema in schemas.values() if schema.options.header]
    if not headed:
        return schemas
    known = {name.lower() for name in _commonest(sorted(headed, key=len, reverse=True))}
    by_width = {len(names): names for names, _ in reversed(Counter(headed).most_common())}
    fitting = {}
    for path, schema in schemas.items():
        if not schema.options.header and (usual := by_width.get(len(schema.columns))):
            columns = tuple(zip(usual, (type for _, type in schema.columns), strict=True))
            fitting[path] = replace(schema, columns=columns, options=schema.options.replace(fields=usual))
        elif known.intersection(map(str.lower, schema.options.fields)):
            fitting[path] = schema
    return fitting


def _types(schemas: Iterable[FileSchema], case_matters: bool) -> tuple[dict[str, HiveType], bool]:
    """Each column's type, by its first spelling; and whether any had to be widened."""
    spellings: dict[str, str] = {}
    types: dict[str, HiveType] = {}
    widened = False
    for columns in dict.fromkeys(schema.columns for schema in schemas):
        for name, type in columns:
            name = name if case_matters else spellings.setdefault(name.lower(), name)
            known = types.get(name, type)
            widened |= known != type
            types[name] = widen(known, type)
    return {name: _settled(type, case_matters) for name, type in types.items()}, widened


def _settled(type: HiveType, is_json: bool) -> HiveType:
    """The type without what engines refuse: void, and structs whose fields they can't tell apart."""
    match type:
        case Array(element):
            return Array(_settled(element, is_json))
        case Map(key, value):
            return Map(_settled(key, is_json), _settled(value, is_json))
        case Struct(fields):
            by_name: dict[str, tuple[str, HiveType]] = {}
            for name, inner in fields:
                first, known = by_name.get(name.lower(), (name, VOID))
                by_name[name.lower()] = first, widen(known, inner)
            are_names = len(by_name) == len(fields) <= MAX_STRUCT_FIELDS and all(
                name and name.isprintable() for name in by_name
            )
            if not fields or (is_json and not are_names):
                return Map("string", _settled(widest(inner for _, inner in fields), is_json))
            return Struct(tuple((name, _settled(inner, is_json)) for name, inner in by_name.values()))
    return "string" if type == VOID else type


def _keys_and_columns(
    keys: Sequence[TableColumn], types: dict[str, HiveType]
) -> tuple[tuple[TableColumn, ...], tuple[TableColumn, ...]]:
    """A key=value folder replaces a column of its name. A bare folder's name is ours, so it gives way."""
    in_folders = {key.source_name.lower() for key in keys if key.depth is None}
    kept = {name: type for name, type in types.items() if name.lower() not in in_folders}
    if not kept:
        raise UnreadableError("its files have no columns but its partition keys")
    check_columns(kept.items())
    in_files = {name.lower() for name in kept}
    key_names = distinct_names(
        f"folder_{key.name}" if key.depth and key.name.lower() in in_files else key.name for key in keys
    )
    return (
        tuple(
            key.replace(name=name, source=key.source or (None if key.depth or name == key.name else key.name))
            for key, name in zip(keys, key_names, strict=True)
        ),
        tuple(
            TableColumn(name=name, type=str(type), source=None if name == source else source)
            for name, (source, type) in zip(distinct_names(kept, key_names), kept.items(), strict=True)
        ),
    )


def _options(schemas: dict[str, FileSchema]) -> tuple[FileOptions, tuple[OddFile, ...]]:
    """The commonest way in which the files were saved, and those that were saved otherwise."""
    everyone = [schema.options for schema in schemas.values()]
    shown = {path: _shown(schema.options) for path, schema in schemas.items()}
    usual = dict(_commonest(tuple(sorted(options.items())) for options in shown.values()))
    alike = []
    for path, options in shown.items():
        if all(usual.get(name, value) == value for name, value in options.items()):
            usual |= options
            alike.append(path)
    orders = [schemas[path].options.fields for path in alike]
    longest = max(orders, key=len)
    folded = [name.lower() for name in longest]
    table = FileOptions().replace(
        **usual
        | {
            "fields": longest,
            "order_varies": any([name.lower() for name in order] != folded[: len(order)] for order in orders),
            "multiline": any(options.multiline for options in everyone),
            "utc_columns": tuple(sorted({name for options in everyone for name in options.utc_columns})),
            "compression": ",".join(sorted({options.compression for options in everyone} - {""})),
        }
    )
    odd_files = tuple(
        OddFile(path=path, options=schemas[path].options.as_text())
        for path in sorted(schemas.keys() - set(alike))
    )
    if sum(len(odd.model_dump_json()) for odd in odd_files) > MAX_ODD_FILES_LENGTH:
        raise UnreadableError(
            f"{len(odd_files):,} of its files were saved another way than the rest: too many"
        )
    return table, odd_files


def _shown(options: FileOptions) -> dict[str, object]:
    """What another file must not contradict, if the two are to be read alike."""
    shown = {name: getattr(options, name) for name in options.model_fields_set - _SUMMARIES}
    return shown | ({"fields": options.fields} if options.by_position else {})
