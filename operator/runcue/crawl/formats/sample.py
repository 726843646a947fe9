"""The start of a text file, decompressed and decoded."""

import codecs
import io
import math
import re
from typing import NamedTuple

import charset_normalizer
import pyarrow as pa  # type: ignore[import-untyped]

from runcue.crawl.formats.file import RangeReader, UnreadableError

_SIGNATURES = {
    "gzip": re.compile(b"\x1f\x8b"),
    "bzip2": re.compile(b"BZh[1-9](?:1AY&SY|\x17rE8P)"),
    "zstd": re.compile(rb"\x28\xb5\x2f\xfd"),
}
# Among all code pages, the likeliest for a few accents is usually the wrong one.
_ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp1252": "windows-1252"}
# How messy Cyrillic or Chinese is, by the library's measure, when read as Windows-1252.
_GARBLED = 0.6
_BEYOND_LATIN_1 = re.compile("[^\x00-\xff]")


class Sample(NamedTuple):
    text: str
    encoding: str
    is_whole: bool


def compression_of(head: bytes) -> str:
    return next((name for name, signature in _SIGNATURES.items() if signature.match(head)), "none")


def take_sample(reader: RangeReader, compression: str, size: int) -> Sample:
    reader.seek(0)
    if compression == "none":
        data = reader.read(size)
    else:
        codec = "bz2" if compression == "bzip2" else compression
        with pa.CompressedInputStream(io.BufferedReader(reader, 2**18), codec) as stream:
            data = stream.read(size)
    is_whole = len(data) < size
    if not is_whole:
        data = _without_cut_character(data)
    # Left to rank them, the library takes some valid UTF-8 for Windows-1252.
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=[*_ENCODINGS], threshold=math.inf, preemptive_behaviour=False
    )
    found = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if not found or (found.encoding == "cp1252" and found.chaos > _GARBLED):
        raise UnreadableError(
            "it is not text in UTF-8, UTF-16 or Windows-1252; if it is text, save it as UTF-8"
        )
    if "\0" in (text := str(found)):
        raise UnreadableError("it has NUL bytes, so it is not text, or is UTF-16 without a byte-order mark")
    return Sample(text.removeprefix("\ufeff"), _name_for_engines(found.encoding, data, text), is_whole)


def _without_cut_character(data: bytes) -> bytes:
    # Two bytes at a time, as UTF-16 has them.
    end = len(data)
    while end > 2 and not data[end - 2 : end].isascii():
        end -= 2
    return data[:end]


def _name_for_engines(encoding: str, data: bytes, text: str) -> str:
    if data.startswith(codecs.BOM_UTF16_BE):
        return "utf-16be"
    # More engines read Latin-1, which is Windows-1252 without the euro sign and curly quotes.
    return "latin-1" if encoding == "cp1252" and not _BEYOND_LATIN_1.search(text) else _ENCODINGS[encoding]
