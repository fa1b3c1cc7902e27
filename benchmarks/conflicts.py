"""How often a second fact is rightly taken as a repeat, a contradiction, or neither. Labels are a model's."""

import argparse
import json
from collections import Counter
from pathlib import Path

from moh.language.disagreement import may_disagree
from moh.language.relate import relate

PAIRS = Path(__file__).parent / "samples" / "pairs.jsonl"
ANSWERS = ("repeat", "conflict", "similar", "unrelated")


def read_pairs(path: Path = PAIRS) -> list[dict[str, str]]:
    """Each has `old`, `new` and `is`: repeat, conflict or compatible."""
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def tally(pairs: list[dict[str, str]]) -> dict[str, Counter[str]]:
    answers: dict[str, Counter[str]] = {}
    for pair in pairs:
        answers.setdefault(pair["is"], Counter())[relate(pair["old"], pair["new"])] += 1
    return answers


def noted(pairs: list[dict[str, str]]) -> Counter[str]:
    """For each label, how many pairs both stand and get a `possible-contradiction` note."""
    standing = (pair for pair in pairs if relate(pair["old"], pair["new"]) in ("similar", "unrelated"))
    return Counter(pair["is"] for pair in standing if may_disagree(pair["old"], pair["new"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="?", type=Path, default=PAIRS)
    pairs = read_pairs(parser.parse_args().pairs)
    print("| Labelled | Pairs | Not saved again | Replaced | Shown as similar | Unrelated |")
    print("|---|---|---|---|---|---|")
    for label, answers in tally(pairs).items():
        print(f"| {label} | {answers.total()} |", *(f"{answers[answer]} |" for answer in ANSWERS))
    print("\nOf those that both stand, noted as a possible contradiction:", dict(noted(pairs)))


if __name__ == "__main__":
    main()
