"""From a name that a person typed, `load` or `job/load`, to the object."""

import asyncio
import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

from runcue.actions.namespace import Namespace
from runcue.api.base import Resource
from runcue.api.chain import Chain
from runcue.api.kinds import KINDS
from runcue.api.names import GROUP
from runcue.api.run import Run
from runcue.errors import UserError
from runcue.kube.errors import ApiError
from runcue.queries.history import Definition
from runcue.queries.wording import reference
from runcue.text import did_you_mean, listing

R = TypeVar("R", bound=Resource)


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
        raise UserError(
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
        if not known:
            return " It has none at all: is it the right namespace?"
        return did_you_mean(name, known)
    return ""


def _kind_word(kind: type[Resource]) -> str:
    return re.sub("(?<=.)([A-Z])", r" \1", kind.kind).lower()


def _kind_words(kinds: Sequence[type[Resource]]) -> str:
    return listing(map(_kind_word, kinds), "or", most=len(kinds))
