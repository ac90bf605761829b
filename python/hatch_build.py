"""Puts the jar, the launcher's scripts and the libraries' licences into the package."""

import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RuntimeHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if not (root / "PKG-INFO").exists():  # A source distribution holds them already.
            subprocess.run([root.parent / "build", "runtime"], check=True)
