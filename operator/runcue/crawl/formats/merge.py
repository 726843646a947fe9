"""One table from the schemas of its files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar

from runcue.api.table import Format, OddFile, TableColumn
from runcue.catalog.file_options import FileOptions
from runcue.catalog.hive_types import VOID, Array, HiveType, Map, Struct, widen, widest
from runcue.crawl.formats.file import FileSchema, UnreadableDataError
from runcue.crawl.formats.json_types import MAX_STRUCT_FIELDS
from runcue.crawl.formats.limits import check_columns
from runcue.crawl.formats.names import distinct_names

MAX_ODD_FILES_LENGTH = 500_000

_T = TypeVar("_T")

# Options that say what some of the files have. They make no file odd.
_FLAGS = ("multiline", "extra_cells", "month_names", "repeated_keys")
_COLUMN_LISTS = ("utc_columns", "nanosecond_columns")
_SUMMARIES = {"compression", "fields", "stored_types", *_FLAGS, *_COLUMN_LISTS}


@dataclass(frozen=True)
class TableSchema:
    format: Format
    options: dict[str, str]
    columns: tuple[TableColumn, ...]
    partition_keys: tuple[TableColumn, ...]
    odd_files: tuple[OddFile, ...]
    misfits: dict[str, str]
    """The files that don't belong with the rest, and why."""


class _SameFiles(NamedTuple):
    """Files that have one schema. A large table has few of these."""

    schema: FileSchema
    paths: list[str]


def merge(
    schemas: Mapping[str, FileSchema],
    partition_keys: Sequence[TableColumn] = (),
    column_types: Mapping[str, str] = {},
) -> TableSchema:
    """`schemas` is by path, and not empty. `column_types` is by name in lower case.

    Raises UnreadableDataError if the table passes a limit, or if no file fits the chosen types.
    """
    groups = _grouped(schemas)
    misfits: dict[str, str] = {}
    format = _commonest(groups, lambda schema: schema.format)

    def without(groups: list[_SameFiles], objection: Callable[[FileSchema], str | None]) -> list[_SameFiles]:
        for group in groups:
            if reason := objection(group.schema):
                misfits.update(dict.fromkeys(group.paths, reason))
        return [group for group in groups if group.paths[0] not in misfits]

    groups = without(groups, partial(_other_format, format))
    if format == Format.CSV:
        groups = _with_borrowed_names(groups)
        groups = without(groups, partial(_other_columns, _usual_csv(groups)))
    first = groups[0].paths[0]
    if not (groups := without(groups, partial(_other_type, column_types))):
        raise UnreadableDataError(f"none of its files fits columnTypes. In {first}, {misfits[first]}")
    found, widened = _types((group.schema for group in groups), case_matters=format == Format.JSON)
    types = {name: column_types.get(name.lower(), type) for name, type in found.items()}
    keys, columns = _keys_and_columns(partition_keys, types, groups)
    options, odd_files = _options(groups)
    types_vary = (widened or types != found) and format not in (Format.CSV, Format.JSON)
    return TableSchema(
        format, options.replace(types_vary=types_vary).as_text(), columns, keys, odd_files, misfits
    )


def _grouped(schemas: Mapping[str, FileSchema]) -> list[_SameFiles]:
    """By identity, which is quick. Equal schemas that stay apart change nothing."""
    paths = defaultdict(list)
    for path in sorted(schemas):
        paths[id(schemas[path])].append(path)
    return [_SameFiles(schemas[same[0]], same) for same in paths.values()]


def _counted(groups: Iterable[_SameFiles], trait: Callable[[FileSchema], _T]) -> Counter[_T]:
    files = Counter[_T]()
    for group in groups:
        files[trait(group.schema)] += len(group.paths)
    return files


def _commonest(groups: Iterable[_SameFiles], trait: Callable[[FileSchema], _T]) -> _T:
    return _counted(groups, trait).most_common(1)[0][0]


def _other_format(format: Format, schema: FileSchema) -> str | None:
    return (
        None
        if schema.format == format
        else f"it is {schema.format}, but the table's other files are {format}"
    )


def _with_borrowed_names(groups: list[_SameFiles]) -> list[_SameFiles]:
    """A CSV file without a header takes the names of the files that are as wide as it."""
    headers = _counted((g for g in groups if g.schema.options.header), lambda schema: schema.options.fields)
    by_width = {len(names): names for names, _ in reversed(headers.most_common())}

    def named(schema: FileSchema) -> FileSchema:
        if schema.options.header or not (names := by_width.get(len(schema.columns))):
            return schema
        columns = tuple(zip(names, (type for _, type in schema.columns), strict=True))
        return replace(schema, columns=columns, options=schema.options.replace(fields=names))

    return [group._replace(schema=named(group.schema)) for group in groups]


def _usual_csv(groups: list[_SameFiles]) -> FileSchema:
    """A file with the commonest columns. In a tie, the longest header wins, or else the fewest columns."""
    headed = [group for group in groups if group.schema.options.header]
    by_width = sorted(headed or groups, key=lambda group: len(group.schema.columns), reverse=bool(headed))
    fields = _commonest(by_width, lambda schema: schema.options.fields)
    return next(group.schema for group in by_width if group.schema.options.fields == fields)


def _other_columns(usual: FileSchema, schema: FileSchema) -> str | None:
    if usual.options.header:
        shared = {name.lower() for name in usual.options.fields} & set(map(str.lower, schema.options.fields))
        return None if shared else "it shares no column with the table's other files"
    # Without names, only the types can show that the extra columns are at the end.
    pairs = [{a, b} - {VOID} for (_, a), (_, b) in zip(usual.columns, schema.columns, strict=False)]
    typed = [pair for pair in pairs if pair - {"string"}]
    if len(schema.columns) == len(usual.columns) or (
        typed and all(widest(pair) != "string" for pair in typed)
    ):
        return None
    return (
        f"it has {len(schema.columns)} columns, the table's other files have {len(usual.columns)}, and no "
        "header says which is which. Move it to a folder of its own, or exclude it"
    )


def _other_type(column_types: Mapping[str, str], schema: FileSchema) -> str | None:
    for name, type in schema.columns if column_types else ():
        if (chosen := column_types.get(name.lower())) and widen(type, chosen) != chosen:
            return f"its column {name} has values of type {type}, which {chosen} in columnTypes can't hold"
    return None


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
    return {name: _for_engines(type, case_matters) for name, type in types.items()}, widened


def _for_engines(type: HiveType, is_json: bool) -> HiveType:
    """The type without what engines refuse: void, and structs whose fields they can't tell apart."""
    match type:
        case Array(element):
            return Array(_for_engines(element, is_json))
        case Map(key, value):
            return Map(_for_engines(key, is_json), _for_engines(value, is_json))
        case Struct(fields):
            by_name: dict[str, tuple[str, HiveType]] = {}
            for name, inner in fields:
                first, known = by_name.get(name.lower(), (name, VOID))
                by_name[name.lower()] = first, widen(known, inner)
            are_names = len(by_name) == len(fields) <= MAX_STRUCT_FIELDS and all(
                name and name.isprintable() for name in by_name
            )
            if not fields or (is_json and not are_names):
                return Map("string", _for_engines(widest(inner for _, inner in fields), is_json))
            return Struct(tuple((name, _for_engines(inner, is_json)) for name, inner in by_name.values()))
    return "string" if type == VOID else type


def _keys_and_columns(
    keys: Sequence[TableColumn], types: dict[str, HiveType], groups: Sequence[_SameFiles]
) -> tuple[tuple[TableColumn, ...], tuple[TableColumn, ...]]:
    """A column that only repeats a key=value folder is dropped. If it has other values, it is renamed.

    The key of a bare folder, such as `year` for 2024/, was named by us. There the key is renamed.
    """
    in_folders = {key.source_name.lower() for key in keys if key.depth is None}
    differing = {
        name.lower()
        for group in groups
        for name, _ in group.schema.columns
        if name.lower() in in_folders and name not in group.schema.folder_copies
    }
    kept = {name: type for name, type in types.items() if name.lower() not in in_folders - differing}
    if not kept:
        raise UnreadableDataError("its files have no columns but its partition keys")
    check_columns(tuple(kept.items()))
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


def _options(groups: Sequence[_SameFiles]) -> tuple[FileOptions, tuple[OddFile, ...]]:
    """The commonest way in which the files were saved, and the files that were saved otherwise."""
    everyone = [group.schema.options for group in groups]
    usual = dict(_commonest(groups, lambda schema: tuple(sorted(_shown(schema.options).items()))))
    orders: list[tuple[str, ...]] = []
    odd: dict[str, dict[str, str]] = {}
    for schema, paths in groups:
        shown = _shown(schema.options)
        if all(usual.get(name, value) == value for name, value in shown.items()):
            usual |= shown
            orders.append(schema.options.fields)
        else:
            odd |= dict.fromkeys(paths, schema.options.as_text())
    longest = max(orders, key=len)
    folded = [name.lower() for name in longest]
    usual |= {
        "fields": longest,
        "order_varies": any([name.lower() for name in order] != folded[: len(order)] for order in orders),
        "compression": ",".join(sorted({options.compression for options in everyone} - {""})),
    }
    usual |= {flag: any(getattr(options, flag) for options in everyone) for flag in _FLAGS}
    for option in _COLUMN_LISTS:
        usual[option] = tuple(sorted({name for options in everyone for name in getattr(options, option)}))
    usual["stored_types"] = _stored_types(groups)
    odd_files = tuple(OddFile(path=path, options=options) for path, options in sorted(odd.items()))
    if sum(len(file.model_dump_json()) for file in odd_files) > MAX_ODD_FILES_LENGTH:
        raise UnreadableDataError(
            f"{len(odd_files):,} of its files, such as {odd_files[0].path}, were saved another way than the "
            f"rest. Listing them would pass the limit of {MAX_ODD_FILES_LENGTH:,} characters"
        )
    return FileOptions().replace(**usual), odd_files


def _stored_types(groups: Sequence[_SameFiles]) -> tuple[tuple[str, str], ...]:
    """All the types that each unusual column has in the files. `other` stands for every ordinary type."""
    unusual = {name.lower() for group in groups for name, _ in group.schema.options.stored_types}
    spellings: dict[str, str] = {}
    found = defaultdict(set)
    for schema in dict.fromkeys(group.schema for group in groups if unusual):
        own = dict(schema.options.stored_types)
        for name, _ in schema.columns:
            if name.lower() in unusual:
                found[spellings.setdefault(name.lower(), name)].update(own.get(name, "other").split(","))
    for types in found.values():
        if "other" in types:  # typesVary covers a column that is empty in some files
            types -= {"null", "nested null"}
    return tuple(
        sorted((name, ",".join(sorted(types))) for name, types in found.items() if types != {"other"})
    )


def _shown(options: FileOptions) -> dict[str, object]:
    """What another file must not contradict, if the two are to be read alike."""
    shown = {name: getattr(options, name) for name in options.model_fields_set - _SUMMARIES}
    return shown | ({"fields": options.fields} if options.by_position else {})
