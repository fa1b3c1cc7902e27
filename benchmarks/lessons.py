"""List the lessons that moh draws from the Claude Code logs of two public repositories.

CLONES holds each repository's git directory at OWNER+NAME/repo.
"""

import argparse
import re
import subprocess
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path

from workspace import new_repository, scratch_home

from moh.base.project import Project
from moh.conversations.archive import archives
from moh.conversations.recording import record
from moh.retro.lessons.learning import suggest_lessons

SOURCES = {
    "jiayuanz3/SWEContextBench": (
        "31bb04155f52b184bf31b220e3cff0607ac9c953:cases/SWEContextBench Lite Past Experience"
    ),
    "entireio/cli": "394f81fab87f71aa8938d91ff7a067c524ff344b",  # On the branch entire/checkpoints/v1.
}
HALVES = ("tuning", "held-out")


def logs_in(clone: Path, tree: str) -> Iterator[tuple[str, bytes]]:
    """Each log with its conversation's name. A checkpoint may be an earlier state of another."""
    for entry in subprocess.check_output(["git", "-C", clone, "ls-tree", "-rz", tree], text=True).split("\0"):
        about, _, path = entry.partition("\t")
        if not path.endswith(".jsonl"):
            continue
        log = subprocess.run(["git", "-C", clone, "cat-file", "blob", about.split()[2]], capture_output=True)
        if session := re.search(rb'"sessionId":"([\w-]+)"', log.stdout):
            yield session[1].decode() if path.endswith("full.jsonl") else Path(path).stem, log.stdout


def archived(folder: Path, logs: Iterator[tuple[str, bytes]], half: str | None) -> Project:
    """A project that has the longest log of each conversation."""
    project = Project(new_repository(folder, []))
    for name, log in logs:
        file = folder / f"{name}.jsonl"
        is_wanted = half in (None, HALVES[zlib.crc32(name.encode()) % 2])
        if is_wanted and not (file.exists() and file.stat().st_size >= len(log)):
            file.write_bytes(log)
    for file in sorted(folder.glob("*.jsonl")):
        record(project, file)
    return project


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", metavar="CLONES", type=Path)
    parser.add_argument("--half", choices=HALVES)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    with scratch_home() as home:
        for name, tree in SOURCES.items():
            place = name.replace("/", "+")
            project = archived(home / place, logs_in(args.clones / place / "repo", tree), args.half)
            print(f"{name}: {len(archives(project))} conversations")
            for lesson in suggest_lessons(project):
                print(f"- {lesson.text}\n  {lesson.words}")


if __name__ == "__main__":
    main()
