"""Reading tox's environments, from INI or TOML."""

import re
from itertools import islice, product
from typing import NamedTuple

from moh.syntax.document import Node, parse
from moh.tasks.definitions import Definitions, TaskFiles

_MAX_ENVIRONMENTS = 100


class ToxConfig(NamedTuple):
    root: Node
    core: Node
    base: Node
    environments: dict[str, Node]

    @property
    def listed(self) -> list[str]:
        listed = self.core["envlist"] or self.core["env_list"]
        return environment_names("\n".join(listed.texts())) or ["py"]

    def setting(self, environment: str, key: str) -> Node:
        return self.environments.get(environment, self.base)[key] or self.base[key]


def environment_names(text: str) -> list[str]:
    """`py{311,312}-django, lint` as a list."""
    names: list[str] = []
    for item in re.findall(r"(?:\{[^}]*\}|[^,\s{])+", re.sub(r"#.*", "", text)):
        choices = [part.strip("{}").replace(" ", "").split(",") for part in re.split(r"(\{[^}]*\})", item)]
        names += map("".join, islice(product(*choices), _MAX_ENVIRONMENTS))
    return names[:_MAX_ENVIRONMENTS]


def tox_config(document: Node) -> ToxConfig | None:
    file = document.file
    root = document.dig("tool.tox" if file.endswith("pyproject.toml") else "")
    if root["legacy_tox_ini"]:
        text = re.sub(r"(?m)^[ \t]+(?=\[)", "", root["legacy_tox_ini"].text)
        root = Node(parse(text, f"{file}.ini").value, file, root.source)
    elif file.endswith(".toml"):
        return ToxConfig(root, root, root["env_run_base"], dict(root["env"].items())) if root else None
    sections = [(key.partition(":")[2], node) for key, node in root.items() if key.startswith("testenv:")]
    environments = {name: node for names, node in sections for name in environment_names(names)}
    core = root["tox"] or root["tox:tox"]
    if not (core or root["testenv"] or sections):
        return None
    return ToxConfig(root, core, root["testenv"], environments)


def read(files: TaskFiles, file: str) -> Definitions:
    config = tox_config(parse(files.text(file), file))
    if config is None:
        return Definitions({})
    names = [*config.listed, *config.environments]
    bodies = {name: str(config.setting(name, "commands").value) for name in names}
    # tox makes up an environment for any Python, and for any mix of known factors.
    return Definitions(bodies, maybe=("py", "py[0-9]*", "pypy*", "3.*", "*-*"))
