"""What a person is told after switching a trigger or stopping work."""

from collections.abc import Sequence
from datetime import UTC, datetime

from rich.text import Text

from runcue.actions.lookup import if_permitted
from runcue.actions.namespace import Namespace
from runcue.actions.operator_liveness import why_not_observed
from runcue.actions.stop import unfinished
from runcue.api.chain import Chain
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.cli.options import ClusterOptions
from runcue.cli.views.listings import request_table
from runcue.cli.views.screen import aside, paragraph, say, show, state, suggest, text
from runcue.cli.views.times import slot_time
from runcue.queries.history import Definition
from runcue.queries.operator_liveness import is_observed
from runcue.queries.wording import reference
from runcue.rules.origin import is_item
from runcue.rules.schedules.backfill import open_backfills
from runcue.rules.triggers.trigger_types import has_switch
from runcue.text import count_of, listing

_STOP_ITEMS = "Further items start unless their chain is stopped. To stop it"


async def report_activation(namespace: Namespace, options: ClusterOptions, trigger: Trigger) -> None:
    on = trigger.spec.switched_on
    headline = text(f"{reference(trigger)} switched {'on' if on else 'off'}")
    if is_observed(trigger):
        show([Text.assemble(headline, ": ", state(trigger.status.state))])
        show(paragraph(trigger.status.message, indent=2))
        if trigger.status.next_slot:
            slot = slot_time(trigger.status.next_slot, trigger.spec.time_zone, datetime.now(UTC))
            show(paragraph(f"Next slot: {slot}", indent=2))
    else:
        show([headline])
        aside(f"warning: {await why_not_observed(namespace, trigger)}", "yellow")
    if on:
        return
    with if_permitted():
        if going_on := await unfinished(namespace, trigger):
            say(f"What it has started goes on: {listing(map(reference, going_on))}.")
            suggest("To stop that too", options.command("stop", reference(trigger), "--all"))


def _chains_with_items(requests: Sequence[Chain | Run]) -> list[str]:
    chains = (request.metadata.labels.get(Label.CHAIN) for request in requests if is_item(request))
    return list(dict.fromkeys(filter(None, chains)))


def report_choice(
    options: ClusterOptions, named: Definition | Chain | Run, requests: Sequence[Chain | Run]
) -> None:
    several = count_of(len(requests), f"unfinished {requests[0].kind.lower()}")
    aside(f"error: Nothing was stopped, because {reference(named)} has {several}.")
    show(request_table(requests, datetime.now(UTC), [named] if isinstance(named, Trigger) else []))
    suggest("To stop one", options.command("stop", reference(requests[-1])))
    for name in open_backfills(request for request in requests if isinstance(request, Chain)):
        suggest("To stop the backfill", options.command("backfill", name, "--stop"))
    for chain in _chains_with_items(requests):
        suggest(_STOP_ITEMS, options.command("stop", f"chain/{chain}"))
    suggest("To stop all", options.command("stop", reference(named), "--all"))


def report_stop(
    options: ClusterOptions, named: Definition | Chain | Run, stopped: Sequence[Chain | Run]
) -> None:
    for request in stopped:
        say(f"{reference(request)} asked to stop")
    if not stopped and isinstance(named, Chain | Run):
        show([Text.assemble(f"{reference(named)} has already ended: ", state(named.status.state))])
    elif not stopped:
        say(f"{reference(named)} has nothing running or waiting.")

    if len(stopped) == 1:
        suggest("To see it end", options.command("status", reference(stopped[0]), "--wait"))
    chains = (run.metadata.labels.get(Label.CHAIN) for run in stopped if isinstance(run, Run))
    for chain in dict.fromkeys(filter(None, chains)):
        purpose = (
            _STOP_ITEMS if chain in _chains_with_items(stopped) else "Its chain goes on. To stop that too"
        )
        suggest(purpose, options.command("stop", f"chain/{chain}"))
    for job in {
        run.spec.continuous_job for run in stopped if isinstance(run, Run) and run.spec.continuous_job
    }:
        suggest("Another run follows unless the job is paused. To pause it", options.command("pause", job))
    if isinstance(named, Trigger) and has_switch(named.spec) and named.spec.switched_on:
        suggest("It will fire again. To switch it off", options.command("deactivate", named.name))
