"""Puts the built page and the Foundry module's zip into wheels and source archives."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STATIC = "server/rollwire/static"
FOLDERS = ("web", "foundry-module", "scripts")
FILES = ("package.json", "package-lock.json", "tsconfig.json", "pyproject.toml", "LICENSE")


class FrontEnd(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        built = Path(self.root)
        # A source archive carries the build, so that installing it takes no Node.
        if not (built / "PKG-INFO").exists():
            self._scratch = TemporaryDirectory()
            built = Path(self._scratch.name)
            _build_in(built, source=Path(self.root))
        place = STATIC if self.target_name == "sdist" else "rollwire/static"
        build_data["force_include"][str(built / STATIC)] = place


def _build_in(scratch: Path, *, source: Path) -> None:
    """On a copy, so that a checkout's own node_modules and build are left alone."""
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise RuntimeError(
            "Building Rollwire from a checkout takes Node.js 20 or newer, with npm. "
            "Install it, or install the wheel of a release."
        )
    for name in FOLDERS:
        skipped = shutil.ignore_patterns("node_modules", "generated")
        shutil.copytree(source / name, scratch / name, ignore=skipped)
    for name in FILES:
        shutil.copy(source / name, scratch)
    install = [npm, "ci", "--omit=dev", "--prefer-offline", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=scratch, check=True)
    subprocess.run([node, "scripts/build.mjs"], cwd=scratch, check=True)
