"""What `moh retro` and `moh review` cost in 25,000 generated files, or in a copy of a given checkout."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from guardrails_scale import new_repository
from workspace import measure, print_table, scratch_home

FILES = 25_000
PACKAGES = 100
RUNS = 3
LIMIT_SECONDS = 2


def generated(folder: Path) -> Path:
    """A workspace with instructions, and a last commit that changes one source file."""
    new_repository(folder, FILES)
    scripts = {"lint": "eslint .", "test": "vitest run", "build": "tsc"}
    for number in range(PACKAGES):
        package = folder / "src" / f"m{number}"
        (package / "package.json").write_text(json.dumps({"name": f"m{number}", "scripts": scripts}))
    lines = (f"- Change `src/m{number}/package.json`, then run `make ci`.\n" for number in range(PACKAGES))
    (folder / "AGENTS.md").write_text("".join(lines))
    commit(folder, ".")
    (folder / "src/m0/part0.ts").write_text("export {}\n")
    commit(folder, ".")
    return folder


def git(folder: Path, *args: str) -> str:
    settings = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com", "-c", "gc.auto=0"]
    return subprocess.check_output(["git", *settings, *args], cwd=folder, text=True).strip()


def commit(folder: Path, path: str) -> None:
    """Runs no hook, and works in a clone that lacks some blobs."""
    git(folder, "add", "--force", path)
    tree = git(folder, "write-tree", "--missing-ok")
    git(folder, "update-ref", "HEAD", git(folder, "commit-tree", tree, "-p", "HEAD", "-m", "Change files"))


def add_a_file(folder: Path, number: int) -> None:
    """Commit a new source file beside one that is there."""
    neighbour = Path(git(folder, "ls-files", "*src/*.ts", "*src/*.rs", "*.py", "*.go").splitlines()[number])
    new = neighbour.with_stem(f"added{number}")
    (folder / new).write_text("\n")
    commit(folder, str(new))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, nargs="?")
    checkout = parser.parse_args().checkout
    with scratch_home() as home:
        folder = home / "repository"
        shutil.copytree(checkout, folder, symlinks=True) if checkout else generated(folder)
        git(folder, "status", "--short")  # Until git has seen the copy's new times, it reads every file.
        commands = {"retro": [], "review": [git(folder, "rev-parse", "HEAD~1")]}

        def cost(name: str) -> float:
            os.environ["MOH_HOME"] = str(home / name)  # Or the first command would warm the second.
            return measure([sys.executable, "-m", "moh", name, *commands[name]], folder).cpu_seconds

        cold = {name: cost(name) for name in commands}
        warm = {name: median(cost(name) for _ in range(RUNS)) for name in commands}
        later: dict[str, list[float]] = {name: [] for name in commands}
        for number in range(RUNS):
            add_a_file(folder, number)
            for name in commands:
                later[name].append(cost(name))
    rows = [[f"`moh {n}`", *(f"{s:.1f} s" for s in (cold[n], warm[n], median(later[n])))] for n in commands]
    print_table(["Command", "Cold", "Warm", "After a commit that adds a file"], rows)
    sys.exit(max(warm.values()) > LIMIT_SECONDS)


if __name__ == "__main__":
    main()
