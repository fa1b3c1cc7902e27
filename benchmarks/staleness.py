"""How well stale instructions agree with labels for public repositories, and what `moh check` costs there."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from workspace import SAMPLES, measure, print_table, scratch_home

COLD_SECONDS = 3.0
CHECK = [sys.executable, "-m", "moh", "check", "--json"]


def checkout(clones: Path, row: dict[str, Any], folder: Path) -> Path:
    source = clones / row["repo"].replace("/", "+") / "repo"
    if not source.exists():
        subprocess.run(
            ["git", "clone", "-q", "--bare", f"https://github.com/{row['repo']}", source], check=True
        )
    subprocess.run(["git", "clone", "-q", "--shared", "--no-checkout", source, folder], check=True)
    subprocess.run(["git", "-C", folder, "checkout", "-q", "--detach", row["commit"]], capture_output=True)
    return folder


def is_about(report: dict[str, Any], item: dict[str, Any], root: Path) -> bool:
    if report["line"] != item["line"] or (root / report["file"]).resolve() != (root / item["file"]).resolve():
        return False
    names = re.findall(r"`(.+?)`", report["message"])
    return any(name in item["token"] or item["token"] in name for name in names)


def score(row: dict[str, Any], root: Path) -> Counter[str]:
    """A report that matches no label is printed, and counts against precision."""
    problems = json.loads(subprocess.run(CHECK, cwd=root, capture_output=True).stdout)["problems"]
    reports = [problem for problem in problems if problem["code"] == "stale-instruction"]
    count = Counter(reports=len(reports), stale=len(row["stale"]), fine=len(row["fine"]))
    for label in ("stale", "fine"):
        for item in row[label]:
            is_reported = any(is_about(report, item, root) for report in reports)
            count[f"{label} reported"] += is_reported
            if is_reported != (label == "stale"):
                print(
                    row["repo"],
                    "false:" if is_reported else "missed:",
                    item["file"],
                    item["line"],
                    item["token"],
                )
    for report in reports:
        if any(is_about(report, item, root) for item in row["stale"]):
            count["right"] += 1
        else:
            print(row["repo"], "not labelled stale:", report["file"], report["line"], report["message"])
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "clones", type=Path, help="holds each repository at OWNER+NAME/repo; those missing are cloned"
    )
    parser.add_argument("--labels", type=Path, default=SAMPLES / "stale.jsonl")
    args = parser.parse_args()
    count: Counter[str] = Counter()
    cold, warm = [], []
    with scratch_home() as home:
        for number, line in enumerate(args.labels.read_text(encoding="utf-8").splitlines()):
            row = json.loads(line)
            root = checkout(args.clones.resolve(), row, home / f"checkout{number}")
            cold.append(measure(CHECK, root, statuses=(0, 1)).cpu_seconds)
            warm.append(measure(CHECK, root, statuses=(0, 1)).cpu_seconds)
            count += score(row, root)
            shutil.rmtree(root)
    shares = [("stale reported", "stale"), ("right", "reports"), ("fine reported", "fine")]
    print_table(
        ["Recall", "Precision", "Look-alikes reported"], [[f"{count[a]}/{count[b]}" for a, b in shares]]
    )
    costs = {"Cold": cold, "Nothing changed": warm}
    rows = [[name, f"{median(seconds):.2f} s", f"{max(seconds):.2f} s"] for name, seconds in costs.items()]
    print_table(["CPU of moh check", "Median", "Most"], rows)
    sys.exit(median(cold) > COLD_SECONDS or median(warm) > COLD_SECONDS / 5)


if __name__ == "__main__":
    main()
