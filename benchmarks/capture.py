"""Precision and recall of capture without a model, on typed messages that a model wrote and labelled."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from moh.capture.extraction import facts_in
from moh.capture.saving import is_clean

MESSAGES = Path(__file__).parent / "samples" / "messages.jsonl"


class Score(NamedTuple):
    right: list[str]
    wrong: list[str]
    """Messages that gave a fact and should not have, or gave one without the words that matter."""
    lasting: int

    @property
    def precision(self) -> float:
        return len(self.right) / (len(self.right) + len(self.wrong))

    @property
    def recall(self) -> float:
        return len(self.right) / self.lasting


def read_messages(path: Path = MESSAGES) -> list[dict[str, Any]]:
    """Each has `text` and `keeps`: the words that its fact must hold, or none if it has no lasting fact."""
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def score(messages: list[dict[str, Any]], root: Path) -> Score:
    result = Score([], [], sum(bool(message["keeps"]) for message in messages))
    for message in messages:
        if saved := " ".join(fact for fact in facts_in(message["text"]) if is_clean(fact, root)).lower():
            is_right = message["keeps"] and all(term.lower() in saved for term in message["keeps"])
            (result.right if is_right else result.wrong).append(message["text"])
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("messages", nargs="?", type=Path, default=MESSAGES)
    messages = read_messages(parser.parse_args().messages)
    with tempfile.TemporaryDirectory() as root:
        result = score(messages, Path(root))
    for message in messages:
        if message["text"] in result.wrong or (message["keeps"] and message["text"] not in result.right):
            print("wrong: " if message["text"] in result.wrong else "missed:", repr(message["text"]))
    print(f"{len(messages)} messages, {result.lasting} with a lasting fact")
    print(f"precision {result.precision:.2f}, recall {result.recall:.2f}")


if __name__ == "__main__":
    main()
