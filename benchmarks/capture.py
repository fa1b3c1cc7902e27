"""Precision and recall of capture without a model, on model-labelled messages.

With no argument it scores the messages that a model wrote. Given CLONES, it scores what people typed in
public repositories: the labels point at user turns of their SpecStory histories, and CLONES holds each
repository's git directory at OWNER+NAME/repo.
"""

import argparse
import functools
import hashlib
import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from moh.capture.extraction import statements_in
from moh.capture.saving import is_clean
from moh.capture.tiers import Tier

SAMPLES = Path(__file__).parent / "samples"
_SPEAKER = re.compile(r"^_\*\*(User|Assistant|Agent)\b[^\n]*\*\*_[ \t]*$", re.MULTILINE)


class Labelled(NamedTuple):
    text: str
    answers: list[list[str]]
    """A right fact holds every word of one of these. Empty if nothing in the message lasts."""
    sample: str = "random"
    """Or "cue", chosen for a word such as "always", or "captured", as moh 0.1 took a fact from it."""


def written_messages() -> list[Labelled]:
    rows = _rows(SAMPLES / "messages.jsonl")
    return [Labelled(row["text"], [row["keeps"]] if row["keeps"] else []) for row in rows]


def real_messages(labels: Path, clones: Path) -> list[Labelled]:
    """The messages that labels point at, less those on which people could disagree."""
    messages = []
    for row in _rows(labels):
        text = _user_turns(clones / row["repo"].replace("/", "+") / "repo", row["commit"], row["path"])[
            row["turn"]
        ]
        if hashlib.sha256(text.encode()).hexdigest()[:10] != row["sha"]:
            raise SystemExit(f"{row['repo']} {row['path']}: turn {row['turn']} is not the labelled message")
        if row["durable"] is not None:
            messages.append(Labelled(text, [[key] for key in row["keys"] if row["durable"]], row["sample"]))
    return messages


def score(messages: Iterable[Labelled], root: Path) -> Counter[str]:
    count: Counter[str] = Counter()
    for message in messages:
        found = statements_in(message.text)
        sure = [each.text for each in found if each.tier is Tier.CAPTURED and is_clean(each.text, root)]
        is_right = answers(message, sure)
        count.update(saved=bool(sure), right=is_right)
        if message.answers and message.sample != "captured":
            count.update(lasting=1, captured=is_right, found=answers(message, [each.text for each in found]))
        elif not message.answers and message.sample == "random":
            count.update(other=1, clutter=len(found) > len(sure))
    return count


def answers(message: Labelled, facts: list[str]) -> bool:
    said = " ".join(facts).lower()
    return any(all(word.lower() in said for word in words) for words in message.answers)


@functools.cache
def _user_turns(clone: Path, commit: str, path: str) -> list[str]:
    shown = subprocess.run(["git", "-C", clone, "show", f"{commit}:{path}"], capture_output=True, check=True)
    parts = _SPEAKER.split(shown.stdout.decode(errors="replace").replace("\r\n", "\n"))
    typed = (body for who, body in zip(parts[1::2], parts[2::2], strict=True) if who == "User")
    return [re.sub(r"\n---\s*$", "", body.strip()).strip() for body in typed]


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", metavar="CLONES", nargs="?", type=Path)
    parser.add_argument("--labels", type=Path, default=SAMPLES / "real-messages.jsonl")
    args = parser.parse_args()
    messages = real_messages(args.labels, args.clones) if args.clones else written_messages()
    with tempfile.TemporaryDirectory() as root:
        count = score(messages, Path(root))
    print(f"{len(messages)} messages")
    print(f"captures that are right: {count['right']}/{count['saved']}")
    print(f"lasting messages captured: {count['captured']}/{count['lasting']}")
    print(f"lasting messages captured or suggested: {count['found']}/{count['lasting']}")
    print(f"other messages that give a suggestion: {count['clutter']}/{count['other']}")


if __name__ == "__main__":
    main()
