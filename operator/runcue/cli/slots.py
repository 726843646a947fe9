"""`runcue slots`: when a schedule fires."""

from datetime import UTC, datetime, tzinfo
from typing import Annotated

import typer


def slots(
    schedule: Annotated[str, typer.Argument(help='In quotes: "0 2 * * *", "@every 30s" or "cron(...)".')],
    zone: Annotated[str, typer.Option(help="The IANA zone that the schedule is read in.")] = "UTC",
    after: Annotated[
        str | None,
        typer.Option(
            help="A time such as 2027-01-01T00:00:00Z, in --zone if it has no offset. Default: now."
        ),
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="How many slots to show.")] = 5,
) -> None:
    """Show a schedule's next slots, one UTC time a line. Needs no cluster."""
    from runcue.api.times import format_instant
    from runcue.errors import UserError
    from runcue.rules.schedules.schedule import ScheduleError, parse_schedule, parse_zone

    try:
        parsed = parse_schedule(schedule, zone)
    except ScheduleError as error:
        raise UserError(str(error)) from None
    instant = datetime.now(UTC) if after is None else _read_time(after, parse_zone(zone))
    if parsed.note:
        typer.echo(parsed.note, err=True)
    for _ in range(count):
        if not (slot := parsed.next_after(instant)):
            typer.echo("There are no later slots: the schedule's years are over.", err=True)
            return
        typer.echo(format_instant(slot))
        instant = slot


def _read_time(text: str, zone: tzinfo) -> datetime:
    from runcue.errors import UserError

    try:
        time = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise UserError(f"--after takes a time such as 2027-01-01T00:00:00Z, not {text!r}") from None
    return time if time.tzinfo else time.replace(tzinfo=zone)
