"""Which package manager a folder uses, and so how its tools are started."""

import re
from contextlib import suppress

from moh.base.errors import MohError
from moh.guardrails.engine.repository import Repository, ancestors

NODE_LOCKS = {
    "pnpm-lock.yaml": "pnpm",
    "pnpm-workspace.yaml": "pnpm",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "yarn.lock": "yarn",
    "package-lock.json": "npm",
}
_NODE_EXEC = {"npm": "npx", "pnpm": "pnpm exec", "yarn": "yarn", "bun": "bunx"}
_OWN_PYTHON_PACKAGES = ("ruff", "black", "isort", "flake8", "pylint", "mypy", "pyright", "ty", "pytest")
"""Tools that come in a package of the same name."""
PYTHON_LOCKS = {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile": "pipenv"}


def node_manager(repo: Repository, folder: str) -> str:
    for above in ancestors(folder):
        with suppress(MohError):
            manifest = repo.document(repo.first(above, "package.json") or "")
            if (declared := manifest["packageManager"].text.partition("@")[0]) in _NODE_EXEC:
                return declared
        if lock := repo.first(above, *NODE_LOCKS):
            return NODE_LOCKS[lock.rpartition("/")[2]]
    return "npm"


def python_manager(repo: Repository, folder: str) -> str:
    if lock := repo.nearest(folder, *PYTHON_LOCKS):
        return PYTHON_LOCKS[lock.rpartition("/")[2]]
    with suppress(MohError):
        tools = repo.document(repo.nearest(folder, "pyproject.toml") or "")["tool"]
        return next((name for name in ("poetry", "uv", "pdm") if name in tools), "pip")
    return "pip"


def installed_command(repo: Repository, folder: str, ecosystem: str, command: str) -> str:
    """A command, started so that it finds the project's own copy of the tool."""
    match ecosystem:
        case "node":
            return f"{_NODE_EXEC[node_manager(repo, folder)]} {command}"
        case "python" if _is_missing_from_uv_lock(repo, folder, program := command.partition(" ")[0]):
            return f"uv run --with {program} {command}"
        case "python" if (manager := python_manager(repo, folder)) != "pip":
            return f"{manager} run {command}"
        case "ruby" if repo.nearest(folder, "Gemfile"):
            return f"bundle exec {command}"
        case "php":
            return f"vendor/bin/{command}"
    return command


def _is_missing_from_uv_lock(repo: Repository, folder: str, program: str) -> bool:
    """Whether `uv run` would not find a tool, as when only an action or pre-commit installs it."""
    if program not in _OWN_PYTHON_PACKAGES or not (lock := repo.nearest(folder, "uv.lock")):
        return False
    with suppress(MohError):
        return "[[package]]" in (text := repo.text(lock)) and f'name = "{program}"' not in text
    return False


def is_dependency(repo: Repository, folder: str, tool: str) -> bool:
    """Whether installing the project installs a tool. A table of its settings does not show that."""
    listed = re.compile(rf"""(?m)(?:^|["'/]){re.escape(tool.partition(" ")[0])}(?:["'\[]| *[=<>~]|$)""")
    manifests = repo.find("package.json", "pyproject.toml", "Pipfile", "Gemfile", "*requirements*.txt")
    near = (file for file in manifests if file.rpartition("/")[0] in ancestors(folder))
    return any(listed.search(repo.head(file)) for file in near)


def jvm_command(repo: Repository, folder: str, task: str) -> str:
    program, wrapper = ("mvn", "mvnw") if repo.first(folder, "pom.xml") else ("gradle", "gradlew")
    return f"./{wrapper} {task}" if repo.first(folder, wrapper) else f"{program} {task}"
