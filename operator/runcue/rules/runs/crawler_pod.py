"""The pod of a crawler that has targets. A file watcher's pod is made in the same way."""

import copy
import json
from dataclasses import dataclass
from typing import TypeGuard

from runcue.api.base import Json, Model
from runcue.api.crawler import NAME_VARIABLE, SPEC_VARIABLE, UID_VARIABLE, Crawler, sql_url_variable

ACCOUNT = "runcue-crawler"
_SCRATCH = "runcue-scratch"
_USER = 65532  # the image's

# Together with runAsNonRoot, these pass the `restricted` Pod Security level.
_POD_SECURITY: Json = {"seccompProfile": {"type": "RuntimeDefault"}}
_CONTAINER_SECURITY: Json = {
    "allowPrivilegeEscalation": False,
    "readOnlyRootFilesystem": True,
    "capabilities": {"drop": ["ALL"]},
}


@dataclass(frozen=True)
class Crawling:
    """What an installation gives its crawlers and file watchers."""

    image: str | None = None
    role_kind: str = "ClusterRole"
    role: str = "runcue-crawler"
    watcher_role: str = "runcue-watcher"
    """Of the same kind as `role`."""


def _is_list_of_maps(value: object) -> TypeGuard[list[Json]]:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _can_add_to(template: Json) -> bool:
    """A template of another shape is left as it is, for the checks to report."""
    spec = template.get("spec") or {}
    if not isinstance(spec, dict) or not _is_list_of_maps(containers := spec.get("containers") or [{}]):
        return False
    lists = (spec.get("volumes"), containers[0].get("env"), containers[0].get("volumeMounts"))
    maps = (spec.get("securityContext"), containers[0].get("securityContext"))
    return all(_is_list_of_maps(part or []) for part in lists) and all(
        isinstance(part or {}, dict) for part in maps
    )


def crawler_template(crawler: Crawler, image: str) -> Json:
    if not crawler.spec.targets:
        return crawler.spec.template
    command = ["crawl", "--as-crawler"]
    return runcue_template(crawler.spec.template, image, "crawl", command, _environment(crawler), ACCOUNT)


def runcue_template(
    additions: Json, image: str, container: str, command: list[str], environment: list[Json], account: str
) -> Json:
    """A restricted pod that runs a command of Runcue's, with whatever the user's template adds.

    An image that the template names is kept: it may be Runcue's with another database driver.
    """
    if not _can_add_to(additions):
        return additions
    template = copy.deepcopy(additions)
    spec = template["spec"] = template.get("spec") or {}
    main, *others = spec.get("containers") or [{}]
    main = {
        "name": container,
        "image": image,
        **main,
        "command": ["runcue", *command],
        "args": [],
    }
    main.pop("terminationMessagePath", None)  # it writes its outputs to the usual one
    main["env"] = [*(main.get("env") or ()), *environment]
    if all(mount.get("mountPath") != "/tmp" for mount in main.get("volumeMounts") or ()):
        main["volumeMounts"] = [*(main.get("volumeMounts") or ()), {"name": _SCRATCH, "mountPath": "/tmp"}]
        spec["volumes"] = [*(spec.get("volumes") or ()), {"name": _SCRATCH, "emptyDir": {}}]
    spec["securityContext"] = _POD_SECURITY | (spec.get("securityContext") or {})
    own = main.get("securityContext") or {}
    as_root = own.get("runAsUser", spec["securityContext"].get("runAsUser", _USER)) == 0
    main["securityContext"] = {**_CONTAINER_SECURITY, "runAsNonRoot": not as_root, **own}
    # The pod's account gets rights of its own, so it must not be `default`, which other pods share.
    older_field = spec.pop("serviceAccount", None)
    named = spec.get("serviceAccountName") or older_field
    spec["serviceAccountName"] = account if named in (None, "", "default") else named
    spec |= {"containers": [main, *others], "automountServiceAccountToken": True}
    return template


def json_variable(name: str, spec: Model) -> Json:
    """Each `$` is written as a JSON escape, so that Kubernetes does not expand it."""
    text = json.dumps(spec.to_wire(), separators=(",", ":"), ensure_ascii=False)
    return {"name": name, "value": text.replace("$", "\\u0024")}


def _environment(crawler: Crawler) -> list[Json]:
    urls = [
        {"name": sql_url_variable(index), "valueFrom": {"secretKeyRef": target.sql.url_from_secret.to_wire()}}
        for index, target in enumerate(crawler.spec.targets)
        if target.sql
    ]
    return [
        {"name": NAME_VARIABLE, "value": crawler.name},
        {"name": UID_VARIABLE, "value": crawler.uid},
        json_variable(SPEC_VARIABLE, crawler.spec.replace(template={})),
        *urls,
    ]
