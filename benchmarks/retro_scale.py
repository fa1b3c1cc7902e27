"""What `moh retro` and `moh review` cost, cold and warm, in 25,000 generated files or in a given checkout."""

import argparse
import json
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
    git = ["git", "-C", folder, "-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
    subprocess.run([*git, "add", "-A"], check=True)
    subprocess.run([*git, "commit", "-qm", "Add packages"], check=True)
    (folder / "src/m0/part0.ts").write_text("export {}\n")
    subprocess.run([*git, "commit", "-qam", "Change a part"], check=True)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, nargs="?")
    checkout = parser.parse_args().checkout
    rows, slowest = [], 0.0
    with scratch_home() as home:
        folder = checkout or generated(home / "repository")
        for command in (["retro"], ["review", "HEAD~1"]):
            argv = [sys.executable, "-m", "moh", *command]
            cold, *later = (measure(argv, folder).cpu_seconds for _ in range(1 + RUNS))
            slowest = max(slowest, median(later))
            rows.append([f"`moh {command[0]}`", f"{cold:.1f} s", f"{median(later):.1f} s"])
    print_table(["Command", "Cold", "Warm"], rows)
    sys.exit(slowest > LIMIT_SECONDS)


if __name__ == "__main__":
    main()
