"""The options that say which cluster and namespace a command is for."""

import shlex
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

if TYPE_CHECKING:
    from runcue.actions.namespace import Namespace

T = TypeVar("T")

NamespaceOption = Annotated[
    str | None, typer.Option("--namespace", "-n", metavar="NS", help="Default: the context's namespace.")
]
ContextOption = Annotated[
    str | None, typer.Option("--context", metavar="NAME", help="Default: the kubeconfig's current context.")
]
KubeconfigOption = Annotated[
    str | None, typer.Option("--kubeconfig", metavar="PATH", help="Default: $KUBECONFIG, or ~/.kube/config.")
]


@dataclass(frozen=True)
class ClusterOptions:
    namespace: str | None = None
    context: str | None = None
    kubeconfig: str | None = None

    def run(self, work: Callable[["Namespace"], Awaitable[T]]) -> T:
        """Connects, and does the work in the namespace."""
        import asyncio

        from runcue.actions.namespace import Namespace
        from runcue.kube.client import Client

        async def connected() -> T:
            async with Client.connect(self.kubeconfig, self.context) as client:
                return await work(Namespace.of(client, self.namespace))

        return asyncio.run(connected())

    def command(self, *words: str, program: str = "runcue") -> str:
        """A command to suggest. It repeats the options that were given, so that it can be pasted."""
        flags = {"-n": self.namespace, "--context": self.context, "--kubeconfig": self.kubeconfig}
        if "-n" in words:  # the command is for another namespace
            del flags["-n"]
        given = [word for flag, value in flags.items() if value for word in (flag, value)]
        return shlex.join([program, *words, *given])

    def command_line(self, words: Sequence[str]) -> str:
        """The same, for words that start with the program."""
        return self.command(*words[1:], program=words[0])
