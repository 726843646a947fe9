"""`runcue pause`, `resume`, `run-now` and `restart`, for a continuous job."""

from typing import TYPE_CHECKING, Annotated

import typer

from runcue.cli.completion import names_of
from runcue.cli.options import ClusterOptions, ContextOption, KubeconfigOption, NamespaceOption
from runcue.cli.start import WaitOption

if TYPE_CHECKING:
    from runcue.actions.namespace import Namespace

NameArgument = Annotated[
    str, typer.Argument(metavar="NAME", help="A continuous job.", autocompletion=names_of("ContinuousJob"))
]


def pause(
    name: NameArgument,
    namespace: NamespaceOption = None,
    context: ContextOption = None,
    kubeconfig: KubeconfigOption = None,
) -> None:
    """Stop a continuous job's run, and start no other."""
    _set_paused(ClusterOptions(namespace, context, kubeconfig), name, paused=True)


def resume(
    name: NameArgument,
    namespace: NamespaceOption = None,
    context: ContextOption = None,
    kubeconfig: KubeconfigOption = None,
) -> None:
    """Let a paused continuous job run again."""
    _set_paused(ClusterOptions(namespace, context, kubeconfig), name, paused=False)


def _set_paused(options: ClusterOptions, name: str, paused: bool) -> None:
    from runcue.actions import pause as pausing
    from runcue.actions.lookup import find
    from runcue.api.continuous_job import ContinuousJob
    from runcue.cli.views.continuous import report_pause

    async def work(where: "Namespace") -> None:
        job = await find(where, name, [ContinuousJob])
        await report_pause(where, options, await (pausing.pause if paused else pausing.resume)(where, job))

    options.run(work)


def run_now(
    name: NameArgument,
    wait: WaitOption = False,
    namespace: NamespaceOption = None,
    context: ContextOption = None,
    kubeconfig: KubeconfigOption = None,
) -> None:
    """Replace a continuous job's run, and end its backoff."""
    from runcue.actions import start
    from runcue.cli.views.waiting import announce

    options = ClusterOptions(namespace, context, kubeconfig)

    async def work(where: "Namespace") -> None:
        await announce(where, options, *await start.run_now(where, name), wait)

    options.run(work)
