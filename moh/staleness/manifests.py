"""What a manifest asks for: its dependencies and runtimes with their versions, its extras and its groups."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

RUNTIMES = ("go", "node", "python", "ruby", "rust")
_ALIASES = {"golang": "go", "nodejs": "node", "node-js": "node", "next-js": "next", "vue-js": "vue"}
_PINS = {".nvmrc": "node", ".node-version": "node", ".python-version": "python", ".ruby-version": "ruby"}
_REQUIREMENTS = re.compile(r"[\w.-]*requirements[\w.-]*\.(?:txt|in)")


class Manifest(NamedTuple):
    needs: Mapping[str, str]
    """From a dependency's or a runtime's plain name to what is asked of its version."""
    extras: Iterable[str] = ()
    groups: Iterable[str] = ()


def is_manifest(path: str) -> bool:
    name = path.rpartition("/")[2]
    return (
        name in _READERS or name in _PINS or ("requirements" in name and bool(_REQUIREMENTS.fullmatch(name)))
    )


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """A name as packaging compares it, so that `Node.js` is `node` and `Py_Yaml` is `py-yaml`."""
    plain = re.sub(r"[_.]+", "-", name.lower())
    return _ALIASES.get(plain, plain)


@lru_cache(maxsize=2048)
def read_manifest(name: str, text: str) -> Manifest | None:
    """Read the text of a file of this name. None where it cannot be understood."""
    try:
        if name in _PINS:
            return Manifest({_PINS[name]: text})
        needs, extras, groups = _READERS.get(name, _requirements_file)(text)
        plain = {plain_name(need): str(version) for need, version in needs.items()}
        return Manifest(plain, set(map(plain_name, extras)), set(map(plain_name, groups)))
    except (AttributeError, RecursionError, TypeError, ValueError):
        return None


def _json_manifest(text: str) -> Manifest:
    document, needs = json.loads(text or "{}"), {}
    for key, table in document.items():
        if key.lower().endswith("dependencies") or key in ("engines", "require", "require-dev"):
            needs.update(table if isinstance(table, dict) else {})
    if manager := document.get("packageManager"):
        needs.update([manager.split("@", 1)])
    return Manifest(needs)


def _pyproject(text: str) -> Manifest:
    document = tomllib.loads(text)
    project, tools = document.get("project", {}), document.get("tool", {})
    poetry = tools.get("poetry", {})
    extras, groups = project.get("optional-dependencies", {}), document.get("dependency-groups", {})
    if "optional-dependencies" in project.get("dynamic", ()):
        raise ValueError("the extras are worked out as it is built")
    lists = [project.get("dependencies", []), tools.get("uv", {}).get("dev-dependencies", [])]
    needs = _requirements(line for lines in (*lists, *extras.values(), *groups.values()) for line in lines)
    for table in (poetry, *poetry.get("group", {}).values()):
        needs |= _versions(table)
    if "requires-python" in project:
        needs["python"] = project["requires-python"]
    return Manifest(needs, [*extras, *poetry.get("extras", {})], [*groups, *poetry.get("group", {})])


def _cargo(text: str) -> Manifest:
    document = tomllib.loads(text)
    needs: dict[str, str] = {}
    for table in (document, document.get("workspace", {}), *document.get("target", {}).values()):
        needs |= _versions(table)
        if isinstance(floor := table.get("package", {}).get("rust-version"), str):
            needs["rust"] = floor
    return Manifest(needs)


def _versions(table: Mapping[str, Any]) -> dict[str, str]:
    """The dependencies of a table as Cargo and Poetry write them."""
    found = {}
    for key in ("dependencies", "dev-dependencies", "build-dependencies"):
        for name, wanted in table.get(key, {}).items():
            found[name] = wanted.get("version", "") if isinstance(wanted, dict) else wanted
    return found


def _requirements(lines: Iterable[object]) -> dict[str, str]:
    found = (re.match(r"\s*(\w[\w.-]*)(?:\[.*?\])?([^;#]*)", line) for line in lines if isinstance(line, str))
    return {match[1]: match[2] for match in found if match}


def _requirements_file(text: str) -> Manifest:
    return Manifest(_requirements(text.splitlines()))


def _go_mod(text: str) -> Manifest:
    needs: dict[str, str] = {}
    for module, version in re.findall(r"(?m)^(?:require)?\s*(\S+/\S+) (v\S+)", text):
        parts = re.sub(r"/v\d+$", "", module).split("/")
        needs |= dict.fromkeys([module, *("/".join(parts[n:]) for n in range(len(parts)))], version)
    return Manifest(needs | dict(re.findall(r"(?m)^(go) (\d\S*)", text)))


def _gemfile(text: str) -> Manifest:
    gems = re.findall(r"""(?m)^\s*gem ["']([\w.-]+)["'](?:, *["']([^"']*))?""", text)
    return Manifest(dict(gems + re.findall(r"""(?m)^(ruby) ["']([^"']*)""", text)))


def _tool_versions(text: str) -> Manifest:
    return Manifest(dict(re.findall(r"(?m)^(\w\S*) +(\S+)", text)))


def _rust_toolchain(text: str) -> Manifest:
    return Manifest({"rust": tomllib.loads(text).get("toolchain", {}).get("channel", "")})


_READERS: dict[str, Callable[[str], Manifest]] = {
    "package.json": _json_manifest,
    "composer.json": _json_manifest,
    "pyproject.toml": _pyproject,
    "Cargo.toml": _cargo,
    "go.mod": _go_mod,
    "Gemfile": _gemfile,
    ".tool-versions": _tool_versions,
    "rust-toolchain.toml": _rust_toolchain,
}
