"""Names from the cluster, for the shell to complete."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from runcue.cli.options import ClusterOptions

if TYPE_CHECKING:
    from runcue.actions.namespace import Namespace

TIMEOUT_SECONDS = 3.0


def names_of(*kinds: str) -> Callable[[typer.Context, str], list[str]]:
    """Without kinds, of all that the operator reconciles."""

    def complete(invocation: typer.Context, incomplete: str) -> list[str]:
        try:
            return _options_of(invocation).run(lambda where: _names(where, kinds, incomplete))
        except Exception:  # whatever went wrong, a message would land in the middle of the typed line
            return []

    return complete


def _options_of(invocation: typer.Context) -> ClusterOptions:
    own, before = invocation.params, invocation.find_root().params
    namespace = own.get("namespace") or (before.get("namespaces") or [None])[-1]
    return ClusterOptions(
        namespace, *(own.get(option) or before.get(option) for option in ("context", "kubeconfig"))
    )


async def _names(where: "Namespace", wanted: tuple[str, ...], incomplete: str) -> list[str]:
    import asyncio

    from runcue.actions.lookup import split_reference
    from runcue.api.kinds import KINDS

    kinds, begun = split_reference(incomplete, [kind for kind in KINDS if not wanted or kind.kind in wanted])
    async with asyncio.timeout(TIMEOUT_SECONDS):
        answers = await asyncio.gather(*map(where.names, kinds), return_exceptions=True)
    names = {name for answer in answers if isinstance(answer, list) for name in answer}
    return [incomplete.removesuffix(begun) + name for name in sorted(names) if name.startswith(begun)]
