"""lefthook: a command in its config."""

import re
from pathlib import Path

from moh.base.templates import template
from moh.guardrails.hooks.files import LEFTHOOK
from moh.setup.managers.location import HookLocation
from moh.syntax.yaml_edit import add_to_toml, add_to_yaml, remove_from_yaml

NAME = "lefthook"
ACTIVATE = "lefthook install"
remove = remove_from_yaml


def config(site: HookLocation) -> Path | None:
    return site.first_of(LEFTHOOK)


def is_active(site: HookLocation) -> bool:
    return bool(re.search(r"lefthook run\b", site.script or ""))


def add(text: str, name: str) -> str:
    if name.endswith(".toml"):
        return add_to_toml(text, name, template("git/lefthook.toml"))
    return add_to_yaml(text, name, ("pre-commit", "commands"), template("git/lefthook.yml"))
