"""How well reported gaps agree with labels for public repositories, and whether the patches close them."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from workspace import SAMPLES, print_table, scratch_home

from moh.git.repo import Git
from moh.git.tree import Tree
from moh.guardrails.engine.tracer import trace
from moh.guardrails.patch.propose import patch
from moh.guardrails.report import Report

PLACES = ("defined", "hook", "ci")
GAP = (True, False, False)


def compare(name: str, report: Report, labels: dict[str, dict[str, object]]) -> Counter[str]:
    """A check whose label cannot tell is left out."""
    count: Counter[str] = Counter()
    for kind, label in labels.items():
        truth = tuple(label[place] for place in PLACES)
        said = tuple(getattr(report.checks[kind], place) for place in PLACES)
        if None not in truth:
            count.update(checks=1, exact=said == truth, gaps=truth == GAP, reported=said == GAP)
            count.update(right=said == truth == GAP)
            if said != truth:
                print(f"{name} {kind}: {said}, labelled {truth}: {label['why']}")
    return count


def try_patches(name: str, git: Git, commit: str, report: Report) -> Counter[str]:
    """Each patch goes into the index of a scratch clone, which is then traced again."""
    count: Counter[str] = Counter()
    for where in ("hook", "ci"):
        if kinds := [
            k for k, check in report.checks.items() if check.defined and getattr(check, where) is False
        ]:
            text = patch(Tree.at(git, commit), report, kinds, where)
            git.run("read-tree", commit)
            git.attempt("apply", "--cached", stdin=text.encode(errors="surrogateescape"))
            after = trace(Tree.staged(git))
            left = [kind for kind in kinds if getattr(after.checks[kind], where) is False]
            count.update(patches=1, cures=not left)
            if left:
                print(f"{name}: the {where} patch leaves {', '.join(left)}")
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "clones", type=Path, help="holds each repository at OWNER+NAME/repo; those missing are cloned"
    )
    parser.add_argument("--labels", type=Path, default=SAMPLES / "guardrails.jsonl")
    args = parser.parse_args()
    count: Counter[str] = Counter()
    with scratch_home() as home:
        for row in map(json.loads, args.labels.read_text(encoding="utf-8").splitlines()):
            name = row["repo"].replace("/", "+")
            source = args.clones / name / "repo"
            if not source.exists():
                subprocess.run(
                    ["git", "clone", "-q", "--bare", f"https://github.com/{row['repo']}", source], check=True
                )
            subprocess.run(["git", "clone", "-q", "--bare", "--shared", source, home / name], check=True)
            git = Git(home / name)
            report = trace(Tree.at(git, row["commit"]))
            count += compare(name, report, row["checks"]) + try_patches(name, git, row["commit"], report)
    shares = [("right", "reported"), ("right", "gaps"), ("exact", "checks"), ("cures", "patches")]
    print_table(
        ["Precision", "Recall", "Checks exactly right", "Patches that close their gap"],
        [[f"{count[part]}/{count[whole]}" for part, whole in shares]],
    )
    sys.exit(count["right"] < 0.95 * count["reported"] or count["right"] < 0.9 * count["gaps"])


if __name__ == "__main__":
    main()
