"""Sends a notification through Apprise."""

from apprise import Apprise, NotifyFormat, NotifyType

from runcue.errors import UserError
from runcue.notifications.message import Notification
from runcue.text import listing


def send(notification: Notification, urls: list[str]) -> None:
    """Tries every URL. A URL holds a secret, so an error names only its position and scheme."""
    failures = []
    for number, url in enumerate(urls, 1):
        service, scheme = Apprise(), url.partition("://")[0] if "://" in url else "no scheme"
        if not service.add(url):
            failures.append(f"URL {number} ({scheme}) is not an Apprise URL")
        elif not service.notify(
            notification.body,
            notification.title,
            notify_type=NotifyType.FAILURE if notification.is_bad_news else NotifyType.INFO,
            body_format=NotifyFormat.TEXT,
        ):
            failures.append(f"URL {number} ({scheme}) did not accept the message")
    if failures:
        raise UserError(f"In RUNCUE_NOTIFY_URLS, {listing(failures)}.")
