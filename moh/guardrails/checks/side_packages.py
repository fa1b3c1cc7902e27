"""Telling a side package, such as a docs site or a bundled web page, from the project's main code."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from moh.guardrails.checks.tools import TOOLS
from moh.guardrails.engine.repository import ancestors
from moh.guardrails.engine.steps import ToolCall

_AUXILIARY = re.compile(r"docs?|documentation|(?:web)?site|www|tools?|scripts?|bench\w*|demos?|playground")
_JAVASCRIPT_TOOL = re.compile(r"^(?:node|bun|deno) |\.[cm]?[jt]s$")


class Package(NamedTuple):
    folder: str
    is_javascript: bool
    """A project in another language often has a package.json for its assets, in the same folder."""


def package_of(call: ToolCall, folder: str) -> Package:
    tool = TOOLS.get(call.tool)
    in_script = any(link.file.endswith("package.json") for link in call.at.links)
    if tool and tool.ecosystem != "standalone":
        return Package(folder, tool.ecosystem == "node")
    return Package(folder, in_script or bool(_JAVASCRIPT_TOOL.search(call.tool)))


def are_aside(kind: str, packages: Iterable[Package], in_ci: Sequence[ToolCall]) -> bool:
    """Whether all these packages stand beside the main ones, whose tests or other checks CI enforces."""
    main_checks = [call for call in in_ci if "test" in call.kinds] or in_ci
    main = {package_of(call, call.at.folder) for call in main_checks}
    if not main:
        return False
    if kind == "test":  # These are the only tests, so they are the main ones unless their place says not.
        return all(any(map(_AUXILIARY.fullmatch, package.folder.split("/"))) for package in packages)
    return not any(_is_main(package, main) for package in packages)


def _is_main(package: Package, main: set[Package]) -> bool:
    if not package.folder and not package.is_javascript:
        return True
    if package in main:
        return True
    if Package(package.folder, False) in main:  # It holds the assets of a project in another language.
        return False
    return any(package.folder in ancestors(other.folder) for other in main)
