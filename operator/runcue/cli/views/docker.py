"""A pod's main container as a `docker run` command."""

import re
import shlex
from collections.abc import Mapping

from runcue.api.base import Json

_REFERENCE = re.compile(r"(\$\$|\$\([^)]+\))")


def docker_command(pod: Json) -> str:
    main = pod["spec"]["containers"][0]
    variables: dict[str, list[str]] = {}
    lines = ["docker run --rm"]
    for entry in main.get("env") or ():
        name = entry["name"]
        if "valueFrom" in entry:  # docker takes it from the shell
            lines.append(f"-e {shlex.quote(name)}")
            if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
                variables[name] = ["", name, ""]
        else:
            variables[name] = value = _expanded(entry.get("value") or "", variables)
            lines.append(f"-e {_shell_word([f'{name}={value[0]}', *value[1:]])}")
    if folder := main.get("workingDir"):
        lines.append(f"-w {shlex.quote(folder)}")
    user = (pod["spec"].get("securityContext") or {}) | (main.get("securityContext") or {})
    if "runAsUser" in user:
        lines.append(
            f"--user {user['runAsUser']}" + (f":{user['runAsGroup']}" if "runAsGroup" in user else "")
        )
    command, args = (
        [_shell_word(_expanded(word, variables)) for word in main.get(field) or ()]
        for field in ("command", "args")
    )
    if command:
        lines.append(f"--entrypoint {command[0]}")
    return " \\\n  ".join([*lines, " ".join(["--", shlex.quote(main["image"]), *command[1:], *args])])


def left_out(pod: Json) -> list[str]:
    """What the pod has and the command does not."""
    main, *others = pod["spec"]["containers"]
    others += pod["spec"].get("initContainers") or ()
    return [
        *(
            f"the value of {each['name']} (export it)"
            for each in main.get("env") or ()
            if "valueFrom" in each
        ),
        *(["the variables of envFrom (add --env-file)"] if main.get("envFrom") else []),
        *(f"the volume at {mount['mountPath']} (add -v)" for mount in main.get("volumeMounts") or ()),
        *(f"the container {each['name']}" for each in others),
    ]


def _expanded(text: str, variables: Mapping[str, list[str]]) -> list[str]:
    """Expands $(NAME) as Kubernetes does. The result alternates text and names of shell variables."""
    parts = [""]
    for index, piece in enumerate(_REFERENCE.split(text)):
        first, *rest = (
            [piece] if index % 2 == 0 else ["$"] if piece == "$$" else variables.get(piece[2:-1], [piece])
        )
        parts[-1] += first
        parts += rest
    return parts


def _shell_word(parts: list[str]) -> str:
    quoted = (
        f'"${{{part}}}"' if index % 2 else shlex.quote(part) for index, part in enumerate(parts) if part
    )
    return "".join(quoted) or "''"
