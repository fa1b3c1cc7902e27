"""How often a fact is rightly filed as one person's or as the team's. Labels are a model's."""

import argparse
from pathlib import Path

from moh.language.classify import infer_type
from moh.memory.fact import PERSONAL_TYPES

SAMPLES = Path(__file__).parent / "samples" / "owners.txt"


def read_samples(path: Path = SAMPLES) -> dict[str, bool]:
    """Each sentence, and whether it is personal."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return {line[2:]: line[0] == "P" for line in lines if not line.startswith("#")}


def misfiled(samples: dict[str, bool]) -> list[str]:
    return [text for text, personal in samples.items() if (infer_type(text) in PERSONAL_TYPES) != personal]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="?", type=Path, default=SAMPLES)
    samples = read_samples(parser.parse_args().samples)
    wrong = misfiled(samples)
    for personal, name in ((True, "personal"), (False, "the team's")):
        own = [text for text in samples if samples[text] == personal]
        missed = [text for text in own if text in wrong]
        print(f"{len(own) - len(missed)} of {len(own)} filed as {name}", *missed, sep="\n  not: ")


if __name__ == "__main__":
    main()
