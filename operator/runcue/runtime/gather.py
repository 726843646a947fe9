"""Concurrent requests within one pass."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


async def gather_all(*calls: Awaitable[T]) -> list[T]:
    """Like asyncio.gather, but a failure is raised only once all are done, so no write outlives its pass."""
    if len(calls) == 1:
        return [await calls[0]]
    results: list[T] = []
    for result in await asyncio.gather(*calls, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result
        results.append(result)
    return results
