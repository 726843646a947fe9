"""Unpack a version of Kubernetes, and Helm, from conda-forge into a folder. `cluster install` runs this."""

import asyncio
import sys

from rattler import BuildString, GenericVirtualPackage, PackageName, Subdir, Version, install, solve

HELM = "kubernetes-helm=4.2.0"
# Always x86_64, so the system is described rather than detected: on Arm, qemu runs the programs.
PLATFORM = "linux-64"
SYSTEM = {"__glibc": "2.36", "__linux": "6.1", "__unix": "0"}


async def fetch(version: str, folder: str) -> None:
    packages = [f"kubernetes-server={version}", f"kubernetes-client={version}", HELM]
    system = [
        GenericVirtualPackage(PackageName(name), Version(v), BuildString("0")) for name, v in SYSTEM.items()
    ]
    records = await solve(["conda-forge"], packages, platforms=[PLATFORM, "noarch"], virtual_packages=system)
    await install(records, folder, platform=Subdir(PLATFORM), show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(*sys.argv[1:]))
