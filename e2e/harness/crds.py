"""Putting the checkout's CRDs into a cluster."""

from pathlib import Path

import yaml

from e2e.harness.api import path_of
from e2e.harness.objects import holds, name_of
from e2e.harness.waiting import wait_until


def install_crds(api, folder=Path(__file__).parents[2] / "crds"):
    for file in sorted(folder.glob("*s.yaml")):
        _install(api, yaml.safe_load(file.read_text()))


def _install(api, manifest):
    if not holds(api.apply(manifest), "Established"):
        path = path_of("CustomResourceDefinition", name=name_of(manifest))
        wait_until(lambda: holds(api.get(path), "Established"), f"{name_of(manifest)} to be established")
