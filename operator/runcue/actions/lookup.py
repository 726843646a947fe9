"""From a name that a person typed, `load` or `job/load`, to the object."""

import asyncio
import contextlib
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import TypeVar, cast

from runcue.actions.namespace import Namespace
from runcue.api.base import Resource
from runcue.api.chain import Chain
from runcue.api.kinds import DEFINITIONS, KINDS
from runcue.api.names import GROUP
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.errors import UserError
from runcue.kube.errors import ApiError
from runcue.queries.generated_names import parse_generated_name
from runcue.queries.history import Definition
from runcue.queries.slots import slots_of
from runcue.queries.wording import format_slot, reference
from runcue.text import did_you_mean, listing

R = TypeVar("R", bound=Resource)


class NotFoundError(UserError):
    """Nothing in the cluster has the name."""


@contextlib.contextmanager
def if_permitted() -> Iterator[None]:
    """For reads that add to an answer, so that they don't add to the rights that it needs."""
    try:
        yield
    except ApiError as error:
        if error.status != 403:
            raise


def split_reference(text: str, kinds: Sequence[type[R]]) -> tuple[Sequence[type[R]], str]:
    """The kinds that `text` may mean, and the bare name. A kind is spelt in any way that kubectl prints."""
    prefix, slash, name = text.partition("/")
    if not slash:
        return kinds, text
    word = prefix.lower().removesuffix(f".{GROUP}")
    if named := [kind for kind in kinds if word in (kind.kind.lower(), kind.plural, kind.short_name)]:
        return named, name
    raise UserError(f"{text} can't be used here: name a {_kind_words(kinds)}.")


async def find(namespace: Namespace, text: str, kinds: Sequence[type[R]]) -> R:
    """A kind that may not be read is an error only if no other kind has the name."""
    kinds, name = split_reference(text, kinds)
    answers = await asyncio.gather(*(namespace.get(kind, name) for kind in kinds), return_exceptions=True)
    errors = [answer for answer in answers if isinstance(answer, BaseException)]
    found = [answer for answer in answers if answer and not isinstance(answer, BaseException)]
    for error in errors:
        if not (found and isinstance(error, ApiError) and error.status == 403):
            raise error
    if len(found) > 1:
        raise UserError(f"Several things are named {name}. Say {listing(map(reference, found), 'or')}.")
    if not found:
        advice = await _advice(namespace, name, kinds)
        raise NotFoundError(
            f"There is no {_kind_words(kinds)} named {name} in namespace {namespace.name}.{advice}"
        )
    return found[0]


async def find_any(namespace: Namespace, text: str) -> Definition | Chain | Run:
    return cast(Definition | Chain | Run, await find(namespace, text, KINDS))


async def _advice(namespace: Namespace, name: str, kinds: Sequence[type[Resource]]) -> str:
    with if_permitted():
        names = {kind: await namespace.names(kind) for kind in KINDS if kind in kinds}
        known = [other for others in names.values() for other in others]
        for kind in KINDS:
            with if_permitted():
                if kind not in kinds and await namespace.get(kind, name):
                    return f" There is a {_kind_word(kind)} of that name."
        if (Chain in kinds or Run in kinds) and (pruned := await _advice_if_pruned(namespace, name, known)):
            return pruned
        if not known:
            return " It has none at all: is it the right namespace?"
        return did_you_mean(name, known)
    return ""


async def _advice_if_pruned(namespace: Namespace, name: str, known: Sequence[str]) -> str:
    """Generated names differ only in their ends, so "Did you mean" would offer an unrelated chain or run."""
    if not (generated := parse_generated_name(name)):
        return ""
    owners: dict[type[Resource], str | None] = {}
    for kind in DEFINITIONS:
        with if_permitted():
            owners[kind] = generated.owner_among(await namespace.names(kind))
    stems = {other.stem for other in map(parse_generated_name, known) if other}
    if not (generated.slot or any(owners.values()) or generated.stem in stems):
        return ""
    advice = " It may have been pruned."
    if not (trigger := await namespace.get(Trigger, owners.get(Trigger) or "")):
        return advice
    slots = slots_of(trigger, None, datetime.now(UTC))
    if slots and generated.slot and (status := slots.status_of(generated.slot)):
        advice += f" Its slot, {format_slot(generated.slot, trigger.spec.time_zone)}, is now: {status}."
    return f"{advice} To go on from its trigger: runcue why {reference(trigger)}"


def _kind_word(kind: type[Resource]) -> str:
    return re.sub("(?<=.)([A-Z])", r" \1", kind.kind).lower()


def _kind_words(kinds: Sequence[type[Resource]]) -> str:
    return listing(map(_kind_word, kinds), "or", most=len(kinds))
