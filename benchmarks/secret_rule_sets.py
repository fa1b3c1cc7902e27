"""moh's secret detector on formats that others wrote, and its false alarms on real instruction files.

CLONES holds git directories at OWNER+NAME/repo, with gitleaks+gitleaks among them. The detect-secrets rules
come from its package (`pip install detect-secrets`).
"""

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from secret_cases import Case
from secret_samples import detect_secrets_rules, gitleaks_rules, samples

from moh.secrets.detect import find_secrets

INSTRUCTION_FILE = re.compile(
    r"(^|/)(AGENTS\.md|CLAUDE\.md|GEMINI\.md|SKILL\.md|\.cursorrules|copilot-instructions\.md)$"
    r"|(^|/)\.(claude|cursor|agents|windsurf|kiro|github)/(rules|skills|steering|instructions)/.*\.mdc?$"
)


def instruction_files(clones: Path) -> dict[str, str]:
    """Each different text once, by the name of a file that has it."""
    names = {}
    for repository in sorted(clones.glob("*/repo")):
        git = ["git", "-C", str(repository)]
        listing = subprocess.run([*git, "ls-tree", "-rz", "HEAD"], capture_output=True, check=False).stdout
        for entry in listing.decode(errors="replace").split("\0"):
            details, _, path = entry.partition("\t")
            if details.startswith("100") and INSTRUCTION_FILE.search(path):
                blob = subprocess.run([*git, "cat-file", "blob", details.split()[2]], capture_output=True)
                names[blob.stdout.decode(errors="replace")] = f"{repository.parent.name}/{path}"
    return {name: text for text, name in names.items()}


def is_found(case: Case) -> bool:
    """Whether most of the value is cut. A rule's match may take in a name, so not all of it need be."""
    first = case.text.index(case.secret)
    last = first + len(case.secret)
    overlaps = (min(secret.end, last) - max(secret.start, first) for secret in find_secrets(case.text))
    return sum(max(0, overlap) for overlap in overlaps) > len(case.secret) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    groups = defaultdict(list)
    for rule in [*gitleaks_rules(arguments.clones), *detect_secrets_rules()]:
        found = [is_found(case) for case in samples(rule, 10, arguments.seed)]
        for group in (rule.source, f"half {rule.half}", "all"):
            groups[group] += found
    for group, found in sorted(groups.items()):
        print(f"{group}: {mean(found):.1%} of {len(found):,} samples found")

    files = instruction_files(arguments.clones).values()
    lines = sum(text.count("\n") for text in files)
    reports = sum(len(find_secrets(text)) for text in files)
    print(f"{reports} reported in {lines:,} lines of {len(files):,} instruction files")
    sys.exit(mean(groups["all"]) < 0.95 or reports > lines / 1000)


if __name__ == "__main__":
    main()
