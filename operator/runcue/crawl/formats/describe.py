"""The schema of one file. Its content decides its format; its name only helps."""

import re
from dataclasses import replace

from runcue.api.table import Format
from runcue.crawl.formats.avro import describe_avro
from runcue.crawl.formats.delimited import describe_delimited
from runcue.crawl.formats.endings import compression_by_name, format_by_name
from runcue.crawl.formats.file import (
    DataFile,
    EmptyFileError,
    FileSchema,
    RangeReader,
    SampleTooShort,
    UnreadableError,
)
from runcue.crawl.formats.footers import describe_orc, describe_parquet
from runcue.crawl.formats.json_records import describe_json
from runcue.crawl.formats.limits import check_columns
from runcue.crawl.formats.sample import Sample, compression_of, take_sample
from runcue.text import shorten

# The larger ones are for files whose first records don't fit in the one before.
SAMPLE_SIZES = (2**18, 2**21, 2**24)

_BINARY = {
    Format.PARQUET: (b"PAR1", describe_parquet),
    Format.ORC: (b"ORC", describe_orc),
    Format.AVRO: (b"Obj\x01", describe_avro),
}
_STARTS_AS_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')


def describe(file: DataFile) -> FileSchema:
    """Raises UnreadableError, whatever is wrong with the file."""
    try:
        schema = _describe(file)
        check_columns(schema.columns)
    except UnreadableError:
        raise
    except Exception as error:  # The readers of a damaged file raise errors of every kind.
        cause = shorten(" ".join(str(error).split()), 200) or type(error).__name__
        raise UnreadableError(f"it can't be read: {cause}") from error
    if not schema.columns:
        raise EmptyFileError
    return schema


def _describe(file: DataFile) -> FileSchema:
    if not file.size:
        raise EmptyFileError
    named = format_by_name(file.name)
    head = file.read(0, min(file.size, SAMPLE_SIZES[0] if named not in _BINARY else 2**16))
    for format, (signature, describe_binary) in _BINARY.items():
        # Text can start with ORC or PAR1 too, but has no control characters.
        if head.startswith(signature) and (named == format or re.search(b"[\x00-\x08]", head)):
            return describe_binary(RangeReader(file, head))
    compression = compression_of(head)
    if named in _BINARY:
        packed = f"it is packed with {compression}, which no engine undoes for {named}"
        raise UnreadableError(f"it is named as {named}, but is not" if compression == "none" else packed)
    for size in SAMPLE_SIZES:
        sample = take_sample(RangeReader(file, head), compression, size)
        try:
            schema = _describe_text(sample, named)
        except SampleTooShort:
            continue
        options = schema.options.replace(
            encoding=sample.encoding,
            compression="" if compression == "none" else compression,
            decompress="auto" if compression == compression_by_name(file.name) else compression,
        )
        return replace(schema, options=options)
    raise UnreadableError(f"its first records are longer than the limit of {size >> 20} MiB, decompressed")


def _describe_text(sample: Sample, named: Format | None) -> FileSchema:
    if named == Format.JSON or _STARTS_AS_JSON.match(sample.text):
        return describe_json(sample.text, sample.is_whole)
    schema = describe_delimited(sample.text, sample.is_whole)
    if named is None and len(schema.columns) < 2:
        raise UnreadableError("it is text, but neither JSON nor a table; if it has one column, name it .csv")
    return schema
