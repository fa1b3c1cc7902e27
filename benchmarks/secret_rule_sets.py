"""moh's secret detector on formats that others wrote, and its false alarms on real instruction files.

CLONES holds git directories at OWNER+NAME/repo, with gitleaks+gitleaks among them. The detect-secrets rules
come from its package (`pip install detect-secrets`).
"""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from secret_cases import Case, harmless_cases, secret_cases
from secret_samples import detect_secrets_rules, gitleaks_rules, samples

from moh.secrets.detect import find_secrets

Span = tuple[int, int]

INSTRUCTION_FILE = re.compile(
    r"(^|/)(AGENTS\.md|CLAUDE\.md|GEMINI\.md|SKILL\.md|\.cursorrules|copilot-instructions\.md)$"
    r"|(^|/)\.(claude|cursor|agents|windsurf|kiro|github)/(rules|skills|steering|instructions)/.*\.mdc?$"
)
IN_THE_FIRST_RELEASE = """
import json, sys
from moh.base.secrets import find_secrets
json.dump([[found[1:] for found in find_secrets(text)] for text in json.load(sys.stdin)], sys.stdout)
"""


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


def spans_now(texts: list[str]) -> list[list[Span]]:
    return [[(secret.start, secret.end) for secret in find_secrets(text)] for text in texts]


def spans_in_release(bin_folder: Path, texts: list[str]) -> list[list[Span]]:
    command = [bin_folder / "python", "-I", "-c", IN_THE_FIRST_RELEASE]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True))


def is_found(case: Case, spans: list[Span]) -> bool:
    """Most of the value must be cut. A rule's match may take in a name, so not all of it need be."""
    first = case.text.index(case.secret)
    last = first + len(case.secret)
    return sum(max(0, min(end, last) - max(start, first)) for start, end in spans) > len(case.secret) / 2


def share_found(cases: list[Case], spans: list[list[Span]]) -> float:
    return sum(map(is_found, cases, spans)) / len(cases)


def wrongly_dated(texts: list[str], released: list[list[Span]]) -> int:
    """How many findings claim to be an old form, though the first release found nothing there."""
    return sum(
        not secret.is_new_form and not any(start < secret.end and secret.start < end for start, end in spans)
        for text, spans in zip(texts, released, strict=True)
        for secret in find_secrets(text)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--release", type=Path, help="the bin folder of moh 0.1.0, to compare with")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    detectors = {"moh": spans_now}
    if arguments.release:
        detectors["0.1.0"] = lambda texts: spans_in_release(arguments.release, texts)

    groups = defaultdict(list)
    for rule in [*gitleaks_rules(arguments.clones), *detect_secrets_rules()]:
        cases = samples(rule, 10, arguments.seed)
        for group in (rule.source, f"half {rule.half}", "all"):
            groups[group] += cases
    files = list(instruction_files(arguments.clones).values())
    lines = sum(text.count("\n") for text in files)

    for name, detect in detectors.items():
        print(name)
        for group, cases in sorted(groups.items()):
            share = share_found(cases, detect([case.text for case in cases]))
            rules = len({case.group for case in cases})
            print(f"  {group}: {share:.1%} of {len(cases):,} samples from {rules} rules")
        reports = sum(map(len, detect(files)))
        print(f"  {reports} reports in {lines:,} lines of {len(files):,} instruction files")
    if arguments.release:
        texts = files + [case.text for case in (*groups["all"], *secret_cases(0), *harmless_cases(0))]
        print(f"{wrongly_dated(texts, detectors['0.1.0'](texts))} findings wrongly marked as known to 0.1.0")
    cases = groups["all"]
    enough_found = share_found(cases, spans_now([case.text for case in cases])) >= 0.95
    sys.exit(not enough_found or sum(map(len, spans_now(files))) > lines / 1000)


if __name__ == "__main__":
    main()
