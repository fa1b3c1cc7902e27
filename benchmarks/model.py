"""Capture and summaries with a real model:  model.py CLONES -- COMMAND...

COMMAND is what `model.command` would be. Each message is a conversation of its own, as a hook would send it.
CLONES is as for capture.py.
"""

import argparse
import json
import os
import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from capture import Labelled, answers, real_messages
from workspace import SAMPLES, new_repository

from moh.agents.learn import learn
from moh.base.project import Project
from moh.conversations.archive import Archive
from moh.conversations.compaction import compact


def learned(folder: Path, log: list[dict[str, Any]], command: list[str]) -> tuple[Project, dict[str, Any]]:
    project = Project(new_repository(folder, []))
    project.config = project.config._replace(
        model_command=tuple(command), model_timeout=3600, retro_enabled=False
    )
    (folder / "log.jsonl").write_text("".join(json.dumps(row) + "\n" for row in log), encoding="utf-8")
    return project, learn(project, [folder / "log.jsonl"]).to_json(project)


def score_capture(folder: Path, command: list[str], messages: list[Labelled]) -> None:
    count: Counter[str] = Counter()
    for number, message in enumerate(messages):
        _, answer = learned(folder / str(number), [{"role": "user", "content": message.text}], command)
        sure, unsure = ([fact["text"] for fact in answer[tier]] for tier in ("facts", "suggested"))
        count.update(saved=bool(sure), right=answers(message, sure))
        if message.answers:
            count.update(lasting=1, found=answers(message, sure + unsure))
        else:
            count.update(other=1, clutter=bool(unsure))
        if sure or unsure:
            print(f"{'lasting' if message.answers else 'other':8} captured {sure}, suggested {unsure}")
    print(f"captures that are right: {count['right']}/{count['saved']}")
    print(f"lasting messages captured or suggested: {count['found']}/{count['lasting']}")
    print(f"other messages that give a suggestion: {count['clutter']}/{count['other']}")


def score_summaries(folder: Path, command: list[str]) -> None:
    for number, sample in enumerate(json.loads((SAMPLES / "summaries.json").read_bytes())):
        project, answer = learned(folder / str(number), sample["log"], [])
        project.config = project.config._replace(model_command=tuple(command))
        summary = compact(Archive(project, answer["conversations"][0]["id"]), keep=0)
        account = "".join(summary.sections.get("account", ()))
        told = sum(bool(re.search(point, account, re.IGNORECASE)) for point in sample["points"])
        print(f"summary {number + 1} has {told}/{len(sample['points'])} of its points: {account!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", metavar="CLONES", type=Path)
    parser.add_argument("command", metavar="COMMAND", nargs="*", help="None scores the word rules.")
    parser.add_argument("--skip", type=int, default=0, help="24 leaves the 12 held-out messages.")
    args = parser.parse_args()
    messages = real_messages(SAMPLES / "model-messages.jsonl", args.clones)[args.skip :]
    with tempfile.TemporaryDirectory(prefix="moh-benchmark-") as folder:
        os.environ["MOH_HOME"] = folder  # The home folder stays, as a client keeps its login there.
        score_capture(Path(folder, "capture"), args.command, messages)
        score_summaries(Path(folder, "summaries"), args.command)


if __name__ == "__main__":
    main()
