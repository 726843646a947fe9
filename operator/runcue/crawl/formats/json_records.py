"""JSON: objects one after another, on a line each or not, or one array of them. A file is read to its end."""

import json
import re
from typing import Any

import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import compute
from pyarrow import json as arrow_json

from runcue.api.table import Format
from runcue.catalog.file_options import FileOptions
from runcue.crawl.formats import value_forms
from runcue.crawl.formats.file import FileSchema, ReadSettings, UnreadableDataError
from runcue.crawl.formats.folder_keys import folder_values, repeats
from runcue.crawl.formats.json_types import JsonProfile, RepeatedKey
from runcue.crawl.formats.limits import MAX_NESTING, check_nesting
from runcue.crawl.formats.text import TextFile
from runcue.crawl.formats.values import all_match

MAX_RECORD_LENGTH = 2**24  # DuckDB's limit

_SPACE = re.compile(r"[ \t\r\n]*")
_AFTER_ELEMENT = re.compile(r"[ \t\r\n]*(?:,[ \t\r\n]*(?=[^\]]|\Z)|(?=\]|\Z))")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_OBJECT_LINES = r"^(?:\{[^\n]*\}\r?\n)*$"
_RECORDS_AT_ONCE = 1000
# JSON has no dates. A string is one only if the user says so.
_TIME_FORMS = {
    "date": value_forms.ISO_DATE,
    "timestamp": value_forms.ISO_DATE + "(?:[T ](?:[01][0-9]|2[0-3])(?::[0-5][0-9]){2}(?:[.][0-9]{1,6})?Z?)?",
}


def describe_json(text: TextFile, settings: ReadSettings) -> FileSchema:
    try:
        return _JsonScan(text, settings).run()
    except RecursionError:
        check_nesting(MAX_NESTING + 1)
        raise


class _JsonScan:
    """Python reads the first block, and each one that brings something new. Arrow reads the others."""

    def __init__(self, text: TextFile, settings: ReadSettings) -> None:
        self._text, self._settings = text, settings
        self._records = JsonProfile(is_record=True)
        self._decode = json.JSONDecoder(object_pairs_hook=self._object).raw_decode
        self._layout: str | None = None
        self._has_repeated_keys = False
        self._lines_read = 0
        self._keys = folder_values(text.name)
        self._differing: set[str] = set()
        self._not_times: set[str] = set()

    def run(self) -> FileSchema:
        data = b""
        for block in self._text.blocks():
            if self._records.fields and self._settings.deadline.has_passed():
                return self._schema(is_whole=False)
            data += block
            end = data.rfind(b"\n") + 1
            if self._layout == "lines" and self._is_familiar(data[:end]):
                data = data[end:]
            elif len(data) >= 2**16:
                data = self._by_python(data.decode(), is_last=False).encode()
            if len(data) > MAX_RECORD_LENGTH:
                raise UnreadableDataError(
                    f"the record on line {self._lines_read + 1:,} is longer than the limit of "
                    f"{MAX_RECORD_LENGTH >> 20} MiB, decompressed"
                )
        self._by_python(data.decode(), is_last=True)
        return self._schema(is_whole=True)

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries = dict(pairs)
        if len(entries) < len(pairs):
            self._has_repeated_keys = True
            entries = {key: RepeatedKey() for key in entries}
            for key, value in pairs:
                entries[key].append(value)
        return entries

    def _by_python(self, text: str, is_last: bool) -> str:
        """Takes in the records that end within the text, and returns the rest of it."""
        position = _after_space(text, 0)
        if self._layout is None and position < len(text):
            self._layout = "array" if text[position] == "[" else "lines"
            position = _after_space(text, position + (self._layout == "array"))
        records: list[Any] = []
        has_surrogates = bool(_ESCAPED_SURROGATE.search(text))
        try:
            while position < len(text) and not (self._layout == "array" and text[position] == "]"):
                record, end = self._decode(text, position)
                following = self._after_record(text, position, end)
                if following == len(text) and not is_last:
                    break  # What follows it is in the next block.
                if has_surrogates and _ESCAPED_SURROGATE.search(text, position, end):
                    _check_characters(record, text, position)
                records.append(record)
                position = following
                if len(records) == _RECORDS_AT_ONCE:
                    self._add(records)
                    records = []
            if is_last and self._layout == "array" and text[position:].strip() != "]":
                raise json.JSONDecodeError(
                    "Expecting one array, closed at the end of the file", text, position
                )
        except json.JSONDecodeError as error:
            if is_last or "\n" in text[error.pos :].rstrip():
                line = self._lines_read + error.lineno
                raise UnreadableDataError(f"line {line:,} is not valid JSON: {error.msg}") from None
        self._add(records)
        self._lines_read += text.count("\n", 0, position)
        return text[position:]

    def _after_record(self, text: str, start: int, end: int) -> int:
        gap = (_AFTER_ELEMENT if self._layout == "array" else _SPACE).match(text, end)
        if not gap:
            raise json.JSONDecodeError("Expecting one comma between elements", text, end)
        shares_a_line = "\n" not in gap[0] and gap.end() < len(text)
        if self._layout == "lines" and (shares_a_line or text.find("\n", start, end) >= 0):
            self._layout = "documents"
        return gap.end()

    def _add(self, records: list[Any]) -> None:
        if not all(isinstance(record, dict) for record in records):
            raise UnreadableDataError("its JSON records are not all objects, so they have no columns")
        self._records.add(records)
        for name in self._watched_columns():
            self._check_values(name, [record.get(name) for record in records])

    def _watched_columns(self) -> list[str]:
        """The columns whose values matter, and not only their kind."""
        return [
            name
            for name in self._records.fields
            if name.lower() in self._keys or self._settings.column_types.get(name.lower()) in _TIME_FORMS
        ]

    def _check_values(self, name: str, values: list[Any]) -> None:
        if not repeats(self._keys.get(name.lower(), ""), values):
            self._differing.add(name)
        form = _TIME_FORMS.get(self._settings.column_types.get(name.lower(), ""))
        if form and not all_match(form, {str(value) for value in values if value is not None}):
            self._not_times.add(name)

    def _is_familiar(self, lines: bytes) -> bool:
        """Whether each line is an object that fits the types found so far. If so, the lines count as read."""
        known = self._records.arrow_type()
        if not known or not compute.match_substring_regex(pa.scalar(lines), _OBJECT_LINES).as_py():
            return False
        try:
            table = arrow_json.read_json(
                pa.BufferReader(lines),
                parse_options=arrow_json.ParseOptions(
                    explicit_schema=pa.schema(known), unexpected_field_behavior="error"
                ),
            )
            table.validate(full=True)  # Half a surrogate pair is not valid UTF-8.
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            return False
        if table.num_rows != lines.count(b"\n") or not self._records.holds(table.to_struct_array()):
            return False
        for name in self._watched_columns():
            is_nested = pa.types.is_nested(table[name].type)
            self._check_values(name, [{}] if is_nested else table[name].unique().to_pylist())
        self._lines_read += table.num_rows
        return True

    def _schema(self, is_whole: bool) -> FileSchema:
        types = {name: profile.hive_type() for name, profile in self._records.fields.items()}
        for name in set(self._watched_columns()) - self._not_times:
            if (chosen := self._settings.column_types.get(name.lower(), "")) in _TIME_FORMS:
                types[name] = chosen
        copies = tuple(name for name in types if name.lower() in self._keys and name not in self._differing)
        options = FileOptions().replace(layout=self._layout or "lines", repeated_keys=self._has_repeated_keys)
        return FileSchema(Format.JSON, tuple(types.items()), options, copies, is_whole)


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _check_characters(record: object, text: str, position: int) -> None:
    """Python reads half of a surrogate pair, such as \\ud83d alone. Engines refuse it."""
    try:
        json.dumps(record, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise json.JSONDecodeError("A string holds half of a surrogate pair", text, position) from None
