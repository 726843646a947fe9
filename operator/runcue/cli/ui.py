"""`runcue ui`: the dashboard."""

from typing import TYPE_CHECKING, Annotated

import typer

from runcue.cli.options import ClusterOptions, ContextOption, KubeconfigOption, NamespaceOption

if TYPE_CHECKING:
    from runcue.actions.namespace import Namespace


def ui(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="On 127.0.0.1. With 0, any that is free.")
    ] = 7283,
    namespace: NamespaceOption = None,
    context: ContextOption = None,
    kubeconfig: KubeconfigOption = None,
) -> None:
    """Serve the dashboard on this computer. It acts with your kubeconfig."""
    import asyncio
    import contextlib

    from runcue.web.server import serving

    options = ClusterOptions(namespace, context, kubeconfig)

    async def work(where: "Namespace") -> None:
        async with serving(where, port, options.command_line) as link:
            typer.echo(link)
            typer.echo(
                f"That is the dashboard for namespace {where.name}. Whoever has the link on this computer"
                " can act as you. Ctrl-C ends it.",
                err=True,
            )
            await asyncio.Event().wait()

    with contextlib.suppress(KeyboardInterrupt):
        options.run(work)
