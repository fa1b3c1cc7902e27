"""What `moh retro` says in each checkout, with its patches, for a reader to judge. No patch is run."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from workspace import measure, print_table, scratch_home

from moh.retro.findings.finding import Finding

MOH = [sys.executable, "-m", "moh"]


def attempt(argv: list[str], checkout: Path, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(argv, cwd=checkout, input=stdin, capture_output=True, check=False)


def examine(checkout: Path) -> list[int]:
    """Print a checkout's findings and patches, and give its counts."""
    document = json.loads(measure([*MOH, "retro", "--json"], checkout).output)
    findings = list(map(Finding.from_json, document["findings"]))
    patches = applying = 0
    for finding in findings:
        print(f"## {checkout.name}", measure([*MOH, "retro", "show", finding.id], checkout).output, sep="\n")
        patch = attempt([*MOH, "retro", "show", finding.id, "--patch"], checkout)
        print((patch.stdout or patch.stderr).decode(errors="replace"))
        if patch.returncode == 0:
            patches += 1
            applying += attempt(["git", "apply", "--check"], checkout, patch.stdout).returncode == 0
    folded = sum(finding.is_minor for finding in findings)
    fails = attempt([*MOH, "retro", "--check"], checkout).returncode != 0
    return [len(findings) - folded, folded, int(fails), patches, applying]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, nargs="+")
    checkouts = parser.parse_args().checkouts
    with scratch_home():
        counts = [examine(checkout.resolve()) for checkout in checkouts]
    rows = [[checkout.name, *row] for checkout, row in zip(checkouts, counts, strict=True)]
    print_table(
        ["Repository", "Shown", "Folded", "`--check` fails", "Patches", "Patches that apply"],
        [*rows, ["All", *map(sum, zip(*counts, strict=True))]],
    )


if __name__ == "__main__":
    main()
