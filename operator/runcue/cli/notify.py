"""runcue notify"""

import json
import os
import re
from pathlib import Path

import typer

from runcue.errors import UserError


def notify() -> None:
    """Send a chain's batch of events as one message, as a job of an Event trigger.

    The message goes to each Apprise URL in RUNCUE_NOTIFY_URLS, such as Slack, Teams, PagerDuty, e-mail or a
    webhook. The events are read from the file that RUNCUE_EVENTS names.
    """
    from runcue.notifications.message import Notification, notification_of

    # A URL may itself hold commas, as between the recipients of an e-mail.
    urls = list(
        filter(
            None,
            re.split(r"[\s,]+(?=[\w+.-]+://)|\s+", os.environ.get("RUNCUE_NOTIFY_URLS", "").strip(", \n")),
        )
    )
    if not urls:
        raise UserError("Set RUNCUE_NOTIFY_URLS to one or more Apprise URLs, with spaces between them.")
    if "RUNCUE_EVENTS" not in os.environ:
        raise UserError("RUNCUE_EVENTS is not set. Run this command as a job of an Event trigger.")
    try:
        events = json.loads(Path(os.environ["RUNCUE_EVENTS"]).read_bytes())
    except (OSError, ValueError) as error:
        raise UserError(f"Can't read the events in RUNCUE_EVENTS: {error}") from None
    if not isinstance(events, list) or not all(isinstance(event, dict) for event in events):
        raise UserError("The file that RUNCUE_EVENTS names must hold a JSON list of CloudEvents.")
    try:
        from runcue.notifications.sending import send
    except ImportError:
        raise UserError("This command needs Runcue's notify extra, which Runcue's image has.") from None

    test = Notification("Runcue: a test", "The trigger was fired by hand, with no events.", is_bad_news=False)
    notification = notification_of(events) if events else test
    typer.echo(f"{notification.title}\n\n{notification.body}")
    send(notification, urls)
