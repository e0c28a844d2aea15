"""The build hook: puts the built site in the wheel and the sdist, so that installing either needs no Node."""

import runpy
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PLACES = {"wheel": "blockfall/_site", "sdist": "web/dist"}


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        site = root / "web" / "dist"
        from_sdist = (root / "PKG-INFO").is_file() and (site / "index.html").is_file()
        if not from_sdist:
            setup = runpy.run_path(str(root / "scripts" / "setup.py"))  # hatchling loads this file outside its package
            try:
                setup["build_site"]()
            except setup["SetupError"] as error:
                sys.exit(f"{error} A wheel or an sdist of Blockfall installs without Node.js.")
        if version == "editable":  # it finds the checkout's own
            return
        for path in sorted(site.rglob("*")):
            name = path.relative_to(site).as_posix()
            if path.is_file() and not name.startswith("cpp/"):  # the compiler pack is optional, and large
                build_data["force_include"][str(path)] = f"{PLACES[self.target_name]}/{name}"
