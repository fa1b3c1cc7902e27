"""What `import`, `tidy` and `prune` cost against `moh list` on the same facts, and as those grow tenfold."""

import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from workspace import measure, new_repository, print_table, scratch_home, spliced_facts

RUNS = 2
MOST_TIMES_LIST = 4
MOST_GROWTH = 12
MOH = (sys.executable, "-m", "moh")
MEMORY = ".agents/memory"
TOPICS = 10


def to_import(facts: Sequence[str]) -> dict[str, str]:
    return {"rules.md": "# Rules\n\n" + "".join(f"- {fact}\n" for fact in facts)}


def to_tidy(facts: Sequence[str]) -> dict[str, str]:
    return {
        f"{MEMORY}/new/f{n}.md": f"---\ntype: project\ntopic: t{n % TOPICS}\n---\n\n- {fact} (2026-03-01)\n"
        for n, fact in enumerate(facts)
    }


def to_prune(facts: Sequence[str]) -> dict[str, str]:
    """Half of the facts are old, and the index lists them all, so there is much to archive and to fold."""
    files = dict.fromkeys(
        [f"{MEMORY}/MEMORY.md", *(f"{MEMORY}/t{n}.md" for n in range(TOPICS))], "# Title\n\n"
    )
    for n, fact in enumerate(facts):
        files[f"{MEMORY}/t{n % TOPICS}.md"] += f"- {fact} ({2020 if n < len(facts) / 2 else 2999}-03-01)\n"
        files[f"{MEMORY}/MEMORY.md"] += f"- [project] {fact} → t{n % TOPICS}.md\n"
    return files


class Job(NamedTuple):
    arguments: tuple[str, ...]
    files: Callable[[Sequence[str]], dict[str, str]]
    size: int


JOBS = (
    Job(("import", "rules.md", "--yes"), to_import, 400),
    Job(("tidy",), to_tidy, 1000),
    Job(("prune", "--yes"), to_prune, 3000),
)


def costs(job: Job, size: int, home: Path, *, cached: bool) -> tuple[float, float]:
    """CPU seconds of the job and of `moh list`. Either both find a cache, or neither does."""
    folder = new_repository(home / "repository", [])
    for name, text in job.files(spliced_facts(size)).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")

    def run(*arguments: str) -> float:
        shutil.rmtree(home / ".moh", ignore_errors=True)
        if cached:
            measure([*MOH, "list"], folder)
        return measure([*MOH, *arguments], folder).cpu_seconds

    # What is imported can only be listed afterwards.
    listing = None if job.files is to_import else run("list")
    before = memory_of(folder)
    spent = run(*job.arguments)
    if memory_of(folder) == before:
        sys.exit(f"{job.arguments[0]} changed nothing")
    listing = listing or run("list")
    shutil.rmtree(folder)
    return spent, listing


def memory_of(folder: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in (folder / MEMORY).rglob("*.md")}


def least_costs(job: Job, size: int, home: Path, *, cached: bool = False) -> list[float]:
    runs = [costs(job, size, home, cached=cached) for _ in range(RUNS)]
    return [min(column) for column in zip(*runs, strict=True)]


def main() -> None:
    rows, passes = [], True
    with scratch_home() as home:
        for job in JOBS:
            small, _ = least_costs(job, job.size // 10, home)
            spent, listing = least_costs(job, job.size, home)
            spent_cached, listing_cached = least_costs(job, job.size, home, cached=True)
            passes = passes and spent <= MOST_TIMES_LIST * listing and spent <= MOST_GROWTH * small
            ratios = (
                f"{ratio:.1f}" for ratio in (spent / listing, spent_cached / listing_cached, spent / small)
            )
            rows.append([f"`{job.arguments[0]}`", f"{job.size:,}", f"{spent:.1f} s", *ratios])
    print_table(["Command", "Facts", "CPU", "Times `list`", "With a cache", "Times a tenth"], rows)
    sys.exit(not passes)


if __name__ == "__main__":
    main()
