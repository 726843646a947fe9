"""`runcue waive`: record that slots will not be run."""

from typing import TYPE_CHECKING, Annotated

import typer

from runcue.cli.completion import names_of
from runcue.cli.options import ClusterOptions, ContextOption, KubeconfigOption, NamespaceOption
from runcue.cli.slot_ranges import RANGE_END_HELP, YesOption, confirm, read_range_end
from runcue.text import count_of

if TYPE_CHECKING:
    from runcue.actions.namespace import Namespace


def waive(
    name: Annotated[
        str, typer.Argument(metavar="TRIGGER", help="A Scheduled one.", autocompletion=names_of("Trigger"))
    ],
    first: Annotated[str, typer.Option("--from", metavar="TIME", help=RANGE_END_HELP)],
    last: Annotated[
        str | None, typer.Option("--to", metavar="TIME", help="Default: the same as --from.")
    ] = None,
    yes: YesOption = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would be waived.")] = False,
    namespace: NamespaceOption = None,
    context: ContextOption = None,
    kubeconfig: KubeconfigOption = None,
) -> None:
    """Record that past slots will not be run, so that nobody waits for them."""
    from runcue.actions import waive as waiving
    from runcue.actions.lookup import find
    from runcue.api.trigger import Trigger
    from runcue.cli.views.waivers import report_waiver, show_waiver

    options = ClusterOptions(namespace, context, kubeconfig)
    ends = read_range_end(first, "--from"), read_range_end(last or first, "--to")

    async def prepare(where: "Namespace") -> waiving.PreparedWaiver:
        return await waiving.prepare(where, await find(where, name, [Trigger]), *ends)

    async def create(where: "Namespace") -> None:
        await report_waiver(where, await waiving.waive(where, prepared))

    prepared = options.run(prepare)
    show_waiver(prepared)
    if dry_run or not prepared.waived:
        return
    if not yes:
        confirm(f"Waive {count_of(sum(span.slots for span in prepared.waived), 'slot')}?")
    options.run(create)
