"""`runcue why`: from a name to the cause, and the command that would help."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from runcue.cli.completion import names_of
from runcue.cli.options import ContextOption, KubeconfigOption, NamespaceOption, Place

if TYPE_CHECKING:
    from runcue.actions.namespace import Namespace


def why(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME", help="Of any kind; job/load if two share it.", autocompletion=names_of()
        ),
    ],
    output: Annotated[
        Literal["text", "json"], typer.Option("--output", "-o", help="For people, or for programs.")
    ] = "text",
    namespace: NamespaceOption = None,
    context: ContextOption = None,
    kubeconfig: KubeconfigOption = None,
) -> None:
    """Find out why something did not run, or did not succeed."""
    import json
    from typing import cast

    from runcue.actions.lookup import find
    from runcue.actions.why import Named
    from runcue.actions.why import why as follow_the_trail
    from runcue.api.kinds import ALL_KINDS
    from runcue.cli.views.diagnosis import show_trail, trail_as_json

    place = Place(namespace, context, kubeconfig)

    async def work(where: "Namespace") -> None:
        named = cast(Named, await find(where, name, ALL_KINDS))
        trail = await follow_the_trail(where, named)
        if output == "json":
            typer.echo(json.dumps(trail_as_json(trail, place), indent=2))
        else:
            show_trail(trail, place)

    place.visit(work)
