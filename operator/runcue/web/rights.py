"""The right that each button needs, so that the page can disable it and name the role."""

from runcue.api.base import Json
from runcue.api.chain import Chain
from runcue.api.kinds import ALL_KINDS
from runcue.api.run import Run
from runcue.kube.reviews import Access
from runcue.web.viewer import Viewer

_CREATED = {"fire": Chain, "retry": Chain, "backfill": Chain, "waive": Chain, "run": Run, "restart": Run}
_KINDS = {kind.kind.lower(): kind for kind in ALL_KINDS}


def _access(button: Json, namespace: str) -> Access:
    if created := _CREATED.get(button["verb"]):
        return Access.to("create", created, namespace)
    if button["verb"] == "stop-backfill":
        return Access.to("patch", Chain, namespace)
    return Access.to("patch", _KINDS[button["kind"]], namespace, button["name"])


async def disable_forbidden_buttons(view: Json, viewer: Viewer, namespace: str) -> None:
    calendar = view.get("calendar") or {}
    for part in (view, calendar, calendar.get("selected") or {}):
        for button in part.get("buttons", ()):
            if not await viewer.may(access := _access(button, namespace)):
                button["needsRole"] = (
                    "runcue-run" if access.resource in (Chain.plural, Run.plural) else "runcue-edit"
                )
