"""The jobs of a bundle as one of its targets would deploy them: files merged, and variables filled in."""

import os
import re
from dataclasses import replace
from pathlib import Path

from runcue.importers.documents import read_file
from runcue.importers.draft import Note
from runcue.importers.options import Options
from runcue.importers.values import ExpansionLimit, Value
from runcue.manifests.gaps import parameter_gap
from runcue.text import did_you_mean, listing

RESOURCE_ID = "${id}"  # a key that is added to each job: what ${resources.jobs.KEY.id} gives for it

_SUBSTITUTION = re.compile(r"\$\{([a-zA-Z][-\w]*(?:\.[-\w]+|\[\d{1,9}\])+)\}")
# Lists whose items are merged by this field. Other lists are joined.
_ITEM_KEYS = {
    "tasks": "task_key",
    "job_clusters": "job_cluster_key",
    "parameters": "name",
    "environments": "environment_key",
}


def is_bundle(content: Value) -> bool:
    sections = ("bundle", "resources", "targets", "variables")
    return any(key in content and isinstance(content[key].data, dict) for key in sections)


def bundle_jobs(documents: list[Value], options: Options, notes: list[Note]) -> list[Value]:
    jobs = []
    for files in _bundles(documents, notes):
        merged = files[0]
        for file in files[1:]:
            merged = _merged(merged, file)
        jobs += _Deployment(merged, options, notes).jobs()
    return jobs


def _bundles(documents: list[Value], notes: list[Note]) -> list[list[Value]]:
    """Each root with the files that it includes. Other files go with the first root."""
    by_file: dict[str, list[Value]] = {}
    for document in documents:
        by_file.setdefault(os.path.realpath(document.file), []).append(document)
    roots = [document for document in documents if document["bundle"]["name"]]
    bundles = [[root] for root in roots] or [[]]
    for root, files in zip(roots, bundles, strict=False):
        for pattern in () if _is_resolved(root) else root["include"].items():
            if not (paths := _included(root, pattern)):
                notes.append(Note(pattern, f"no file matches {pattern.text()}, so its jobs are not imported"))
            for path in paths:
                found = by_file.get(real := os.path.realpath(path))
                by_file[real] = found = read_file(str(path), may_be_empty=True) if found is None else found
                files += (each for each in found if each not in files and each not in roots)
    bundles[0] += [each for each in documents if not any(each in files for files in bundles)]
    return [files for files in bundles if files]


def _is_resolved(root: Value) -> bool:
    """Whether `databricks bundle validate -o json` printed it, with every included file and job in it."""
    return bool(root["bundle"]["target"]) and not root["targets"]


def _included(root: Value, pattern: Value) -> list[Path]:
    # To Databricks, ** is one folder like *.
    relative = re.sub(r"\*+", "*", os.path.normpath(pattern.text()))
    synced = (os.path.normpath(path.text()) for path in root["sync"]["paths"].items())
    levels_up = max((path.split("/").count("..") for path in synced), default=0)
    if relative.startswith("/") or relative == "." or relative.split("/").count("..") > levels_up:
        raise pattern.error("an include must name files inside the bundle's folder, or one in sync.paths")
    return sorted(path for path in Path(root.file).parent.glob(relative) if path.is_file())


def _merged(base: Value, over: Value, key: str = "") -> Value:
    if isinstance(base.data, dict) and isinstance(over.data, dict):
        entries = dict(base.data)
        for name, part in over.data.items():
            entries[name] = _merged(entries[name], part, name) if name in entries else part
        return replace(base, data=entries)
    if isinstance(base.data, list) and isinstance(over.data, list):
        items: dict[object, Value] = {}
        for item in (*base.data, *over.data):
            identity = item[field].text() if (field := _ITEM_KEYS.get(key, "")) in item else object()
            items[identity] = _merged(items[identity], item) if identity in items else item
        return replace(base, data=list(items.values()))
    return base if over.data is None else over


class _Deployment:
    def __init__(self, root: Value, options: Options, notes: list[Note]) -> None:
        self._options, self._notes, self._limit = options, notes, ExpansionLimit()
        self._target_name, self._target = self._choose(root["targets"] or root["environments"])
        self._declared = root["variables"]
        self._root = _merged(root, self._target) if self._target else root

    def _choose(self, targets: Value) -> tuple[str, Value]:
        known = targets.entries()
        if not known:
            return self._options.target or "", targets
        defaults = [name for name, target in known.items() if len(known) == 1 or target["default"].flag()]
        name = self._options.target or (defaults[0] if len(defaults) == 1 else "")
        if name not in known:
            choices = listing(known, "or", most=20)
            raise targets.error(f"choose a target with --target: {choices}.{did_you_mean(name, known)}")
        if others := [other for other in known if other != name]:
            self._notes.append(
                Note(targets, f"this is the target {name}; --target chooses {listing(others, 'or')}")
            )
        return name, known[name]

    def jobs(self) -> list[Value]:
        if (python := self._root["python"] or self._root["experimental"]["python"]) and not _is_resolved(
            self._root
        ):
            raise python.error(
                "this bundle defines or changes jobs in Python:"
                " import what `databricks bundle validate -o json` prints"
            )
        resources, presets = self._root["resources"].entries(), self._root["presets"]
        if others := [kind for kind, entries in resources.items() if kind != "jobs" and entries]:
            self._notes.append(
                Note(resources[others[0]], f"not imported: the bundle's {listing(others, most=20)}")
            )
        dropped = [key for key in ("permissions", "run_as", "experimental") if self._root[key]]
        dropped += (f"presets.{key}" for key in presets.entries() if key != "trigger_pause_status")
        if dropped:
            self._notes.append(
                Note(self._root, f"not carried over: the bundle's {listing(dropped, most=20)}")
            )
        in_development = self._root["mode"].text() == "development"
        pause = self._filled(presets["trigger_pause_status"]).text("PAUSED" if in_development else "UNPAUSED")
        jobs = []
        for key, written in self._root["resources"]["jobs"].entries().items():
            job = _merged(
                written.with_data({"name": key, RESOURCE_ID: parameter_gap(f"resources.jobs.{key}.id")}),
                self._filled(written),
            )
            for start in (job["schedule"], job["continuous"], job["trigger"], *job["triggers"].parts()):
                if isinstance(start.data, dict) and not start["pause_status"]:
                    start.data["pause_status"] = start.with_data(pause, "pause_status")
            jobs.append(job)
        return jobs

    def _filled(self, value: Value, depth: int = 0) -> Value:
        self._limit.count(value, len(value.data) if isinstance(value.data, str) else 0, depth)
        if isinstance(value.data, dict):
            return value.with_data({key: self._filled(part, depth + 1) for key, part in value.data.items()})
        if isinstance(value.data, list):
            return value.with_data([self._filled(part, depth + 1) for part in value.data])
        if whole := _SUBSTITUTION.fullmatch(value.text()):
            return value.with_data(self._look_up(whole[1], value, depth).plain())
        return value.with_data(
            value.data
            and _SUBSTITUTION.sub(lambda found: self._look_up(found[1], value, depth).text(), value.data)
        )

    def _look_up(self, path: str, at: Value, depth: int) -> Value:
        name = path.removeprefix("var.")
        if (given := self._options.parameter(name)) is not None:
            self._limit.count(at, len(given))
            return at.with_data(given)
        if path in ("bundle.target", "bundle.environment") and self._target_name:
            return at.with_data(self._target_name)
        first, *rest = re.findall(r"[-\w]+", name)
        found = self._variable(first) if path.startswith("var.") else self._root[first]
        for key in rest:
            if isinstance(found.data, list) and key.isdecimal() and int(key) < len(found.data):
                found = found.data[int(key)]
            else:
                found = found[key] if key in found else at.with_data(None)
        return at.with_data(parameter_gap(name)) if found.data is None else self._filled(found, depth + 1)

    def _variable(self, name: str) -> Value:
        """The variable's value. It is null if only Databricks can look it up."""
        own = self._target["variables"][name]
        if "lookup" in own or "default" in own:
            return own["default"]
        if own.data is not None:
            return own
        declared = self._declared[name]
        return declared["default"] if isinstance(declared.data, dict) else declared
