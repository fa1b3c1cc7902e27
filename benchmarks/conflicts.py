"""How often a second fact is rightly taken as a repeat, a contradiction, or neither. Labels are a model's."""

import argparse
import json
from collections import Counter
from pathlib import Path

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="?", type=Path, default=PAIRS)
    print("| Labelled | Pairs | Not saved again | Replaced | Shown as similar | Unrelated |")
    print("|---|---|---|---|---|---|")
    for label, answers in tally(read_pairs(parser.parse_args().pairs)).items():
        print(f"| {label} | {answers.total()} |", *(f"{answers[answer]} |" for answer in ANSWERS))


if __name__ == "__main__":
    main()
