"""How real instruction files are cut into blocks: bare lead-ins, and lines of prose that no block holds.

Usage: instruction_blocks.py CLONE...
"""

import re
import sys
from collections import Counter
from pathlib import Path

from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.instructions.finder import find_instructions, own_text
from moh.memory.instructed import parse_instructions
from moh.syntax.markdown import scan

SHORTEST_LINE = 12
SAMPLE = 30


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", re.sub(r"^\s*\d+\.", "", text)).lower()


def main(clones: list[str]) -> None:
    count: Counter[str] = Counter()
    for clone in clones:
        tree = Tree.at(GitRunner(Path(clone)), "HEAD")
        for file in find_instructions(tree):
            text = own_text(tree.read(file.name) or "")
            blocks = [fact.text for fact in parse_instructions(file, text)]
            served = " ".join(map(letters, blocks))
            count.update(files=1, blocks=len(blocks), lead_ins=sum(block.endswith(":") for block in blocks))
            for line in scan(text):
                words = letters(line.text)
                if line.kind == "text" and len(words) >= SHORTEST_LINE and not line.text.startswith("|"):
                    count["lines"] += 1
                    if words[:SAMPLE] not in served and words[-SAMPLE:] not in served:
                        count["left out"] += 1
                        print(f"{file.name}:{line.number} {line.text[:100]}")
    print(dict(count))


if __name__ == "__main__":
    main(sys.argv[1:])
