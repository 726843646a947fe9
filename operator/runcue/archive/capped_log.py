"""Compresses a log of any size in bounded memory, and keeps its start and its end."""

import zlib

KEPT_BYTES = 10 << 20
"""Of the start, and as much of the end."""
_GZIP = 31


class CappedLog:
    def __init__(self, kept: int = KEPT_BYTES) -> None:
        self.size = 0
        self._kept = kept
        self._compressor = zlib.compressobj(wbits=_GZIP)
        self._compressed, self._end = bytearray(), bytearray()

    @property
    def omitted(self) -> int:
        return max(self.size - 2 * self._kept, 0)

    def add(self, chunk: bytes) -> None:
        room = max(self._kept - self.size, 0)
        self.size += len(chunk)
        self._compressed += self._compressor.compress(chunk[:room])
        self._end += chunk[room:]
        del self._end[: -self._kept]

    def finish(self) -> bytes:
        """The gzip file."""
        gap = f"\n[runcue: {self.omitted:,} bytes are left out here]\n".encode() if self.omitted else b""
        self._compressed += self._compressor.compress(gap) + self._compressor.compress(self._end)
        self._end.clear()
        return bytes(self._compressed + self._compressor.flush())
