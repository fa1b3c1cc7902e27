"""Does a search of past conversations find the right one, and is it quick over a thousand?

    python benchmarks/history.py [--locomo locomo10.json]

Without a file it measures speed, on made-up conversations. LoCoMo (Maharana et al., CC BY-NC 4.0) is not
included. Its two speakers take the places of the user and the agent, and a session is a conversation.
"""

import argparse
import json
import os
import random
import re
import statistics
import sys
from collections.abc import Iterable
from itertools import accumulate, cycle
from pathlib import Path

from workspace import measure, scratch_home

from moh import Memory
from moh.base.project import Project
from moh.clients.events import Event
from moh.conversations.archive import Archive, Header

CONVERSATIONS = 1000
TURNS = 20
MAX_SECONDS = 0.5
MIN_HIT_AT_5 = 0.93


def archive(root: Path, name: str, messages: Iterable[str]) -> None:
    """Add messages to a conversation, from the user and the agent in turn."""
    kept = Archive(Project(root), name)
    events = [Event(kind, text) for kind, text in zip(cycle(("user", "assistant")), messages)]
    with kept.writing():
        if not kept.exists():
            kept.create(Header("plain", 1_780_000_000))
        kept.save(kept.append(events, kept.progress()))


def new_project(root: Path) -> Path:
    (root / ".agents").mkdir(parents=True)
    return root


def is_quick(root: Path) -> bool:
    """Conversations are made of the manual's words, the common ones as often as in real text."""
    manual = " ".join(page.read_text() for page in sorted(Path(__file__).parent.parent.glob("docs/*.md")))
    words = list(dict.fromkeys(re.findall(r"[a-z]{2,}", manual)))
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    chance = random.Random(0)

    def exchange() -> list[str]:
        return [" ".join(chance.choices(words, cum_weights=weights, k=length)) for length in (25, 120)]

    def search() -> float:
        query = "why does the hook fail to save a private fact"
        return measure([sys.executable, "-m", "moh", "search", "--history", query], root).cpu_seconds

    def search_after_a_turn() -> float:
        archive(root, "chat-0", exchange())
        return search()

    for number in range(CONVERSATIONS):
        archive(root, f"chat-{number}", (text for _ in range(TURNS) for text in exchange()))
    print(f"first search of {CONVERSATIONS:,} conversations of {TURNS} turns: {search():.1f} s of CPU")
    unchanged, grown = (statistics.median(run() for _ in range(5)) for run in (search, search_after_a_turn))
    print(f"later: {unchanged:.2f} s; after a new turn: {grown:.2f} s")
    return max(unchanged, grown) < MAX_SECONDS


def ranks(root: Path, sample: dict) -> Iterable[int]:
    """For each question, the place of the first conversation that holds its answer."""
    for name, turns in sample["conversation"].items():
        if re.fullmatch(r"session_\d+", name):
            archive(root, name, (f"{turn['speaker']}: {turn['text']}" for turn in turns))
    for question in sample["qa"]:
        if wanted := {f"session_{number}" for number in re.findall(r"D(\d+):", str(question["evidence"]))}:
            hits = Memory(root).search_history(question["question"], 30)
            ranked = dict.fromkeys(hit.conversation for hit in hits)
            yield next((place for place, name in enumerate(ranked, 1) if name in wanted), sys.maxsize)


def finds(home: Path, locomo: Path) -> bool:
    samples = json.loads(locomo.read_text(encoding="utf-8"))
    shares = []
    for numbers in (range(5), range(5, 10)):
        places = [place for n in numbers for place in ranks(new_project(home / str(n)), samples[n])]
        first, five = (statistics.mean(place <= most for place in places) for most in (1, 5))
        print(f"conversations {numbers[0]} to {numbers[-1]}, {len(places)} questions:", end=" ")
        print(f"hit@1 {first:.3f}, hit@5 {five:.3f}")
        shares.append(five)
    return shares[0] >= MIN_HIT_AT_5


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--locomo", type=Path)
    locomo = parser.parse_args().locomo
    with scratch_home() as home:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed moh does not compile itself each time.
        sys.exit(0 if (finds(home, locomo) if locomo else is_quick(new_project(home / "project"))) else 1)
