"""Holds pruning back until the archiver has made its copy, and reports what is pruned without one."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from runcue.api.base import Metadata, Resource
from runcue.api.chain import Chain
from runcue.api.fields import History
from runcue.api.run import Run
from runcue.controllers.context import Context
from runcue.rules.archive import (
    CAUGHT_UP,
    R,
    after_archiving,
    loss_reported_until,
    waits_for_archive,
    why_lost,
    with_archive_condition,
)
from runcue.runtime.cluster import status_of
from runcue.runtime.store import Key


async def once_archived(
    context: Context, definition: Key, ripe: list[R], history: History
) -> tuple[list[R], datetime | None]:
    """Those of `ripe` that may be pruned now, and when to look again."""
    if not context.archive_url:
        return ripe, None
    pruning = after_archiving(ripe, history, context.now())
    await report_loss(context, definition, pruning.lost)
    return pruning.prune, pruning.look_again_at


async def report_loss(context: Context, key: Key, lost: Sequence[Chain | Run]) -> None:
    """Before they are deleted, so that a crash can't hide it."""
    if not lost:
        return
    why, (kind, namespace, name) = why_lost(lost), key
    definition: Resource | None = context.store.get(*key)
    if definition:
        await context.write_status(
            definition, with_archive_condition(status_of(definition), why, context.now())
        )
    about = definition or kind.model_construct(metadata=Metadata(name=name, namespace=namespace))
    context.events.post(about, why, warning=True)


async def clear_loss(context: Context, key: Key, requests: Iterable[Chain | Run]) -> datetime | None:
    """Returns when to look again."""
    definition: Resource | None = context.store.get(*key)
    if not definition or not (until := loss_reported_until(status := status_of(definition))):
        return None
    if context.now() < until:
        return until
    if not (context.archive_url and any(map(waits_for_archive, requests))):
        await context.write_status(definition, with_archive_condition(status, CAUGHT_UP, context.now()))
    return None
