"""`runcue activate` and `runcue deactivate`: a trigger's switch."""

from typing import TYPE_CHECKING, Annotated

import typer

from runcue.cli.completion import names_of
from runcue.cli.options import ClusterOptions, ContextOption, KubeconfigOption, NamespaceOption

if TYPE_CHECKING:
    from runcue.actions.namespace import Namespace

TriggerArgument = Annotated[str, typer.Argument(metavar="TRIGGER", autocompletion=names_of("Trigger"))]


def activate(
    trigger: TriggerArgument,
    namespace: NamespaceOption = None,
    context: ContextOption = None,
    kubeconfig: KubeconfigOption = None,
) -> None:
    """Switch a trigger on. An OnDemand trigger is fired."""
    _set_active(ClusterOptions(namespace, context, kubeconfig), trigger, on=True)


def deactivate(
    trigger: TriggerArgument,
    namespace: NamespaceOption = None,
    context: ContextOption = None,
    kubeconfig: KubeconfigOption = None,
) -> None:
    """Switch a trigger off. What it has started goes on."""
    _set_active(ClusterOptions(namespace, context, kubeconfig), trigger, on=False)


def _set_active(options: ClusterOptions, name: str, on: bool) -> None:
    from runcue.actions.activate import set_active
    from runcue.actions.lookup import find
    from runcue.actions.start import fire
    from runcue.api.trigger import Trigger
    from runcue.cli.views.changes import report_activation
    from runcue.cli.views.screen import aside
    from runcue.cli.views.waiting import announce
    from runcue.rules.triggers.trigger_types import has_switch

    async def work(where: "Namespace") -> None:
        trigger = await find(where, name, [Trigger])
        if on and not has_switch(trigger.spec):
            chain, warnings = await fire(where, trigger.name, {})
            aside(f"{trigger.name} is an OnDemand trigger, so activating it fires it once.")
            await announce(where, options, chain, warnings, wait=False)
        else:
            await report_activation(where, options, await set_active(where, trigger, on))

    options.run(work)
