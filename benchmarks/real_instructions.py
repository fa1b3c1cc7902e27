"""On real instruction files: the contradictions that moh reports, and the lines that it calls personal."""

import argparse
import time
from pathlib import Path

from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.language.classify import infer_type
from moh.lint.relations import relation_problems
from moh.memory.fact import PERSONAL_TYPES
from moh.memory.instructed import read_instructions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path, help="Repositories, bare or not.")
    for clone in parser.parse_args().clones:
        blocks = read_instructions(Tree.at(GitRunner(clone), "HEAD"))
        start = time.process_time()
        problems = list(relation_problems([], blocks))
        seconds = time.process_time() - start
        personal = [block for block in blocks if infer_type(block.text) in PERSONAL_TYPES]
        print(
            f"{clone}: {len(blocks)} blocks, {len(personal)} personal, {len(problems)} notes, {seconds:.2f} s"
        )
        for problem in problems:
            print(f"  {problem.file}:{problem.line} {problem.message}")


if __name__ == "__main__":
    main()
