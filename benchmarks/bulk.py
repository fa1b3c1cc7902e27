"""What `import`, `tidy` and `prune` cost against `moh list` on the same facts, and as those grow tenfold."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from workspace import measure, new_repository, print_table, scratch_home, spliced_facts

RUNS = 3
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


def costs(job: Job, size: int, home: Path) -> tuple[float, float, float]:
    """CPU seconds of the job, and of `moh list` without a cache and with one. The job starts without."""
    folder = new_repository(home / "repository", [])
    for name, text in job.files(spliced_facts(size)).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    subprocess.run(["git", "add", "-A"], cwd=folder, check=True)

    def lists() -> list[float]:
        shutil.rmtree(home / ".moh", ignore_errors=True)
        seconds = [measure([*MOH, "list"], folder).cpu_seconds for _ in range(2)]
        shutil.rmtree(home / ".moh", ignore_errors=True)
        return seconds

    before = None if job.files is to_import else lists()
    spent = measure([*MOH, *job.arguments], folder).cpu_seconds
    if subprocess.run(["git", "diff", "--quiet"], cwd=folder).returncode == 0 and before:
        sys.exit(f"{job.arguments[0]} changed nothing")
    cold, warm = before or lists()
    shutil.rmtree(folder)
    return spent, cold, warm


def main() -> None:
    rows, passes = [], True
    with scratch_home() as home:
        for job in (job for job in JOBS if job.arguments[0] in (sys.argv[1:] or job.arguments)):
            small = min(costs(job, job.size // 10, home)[0] for _ in range(RUNS))
            spent, cold, warm = map(min, zip(*(costs(job, job.size, home) for _ in range(RUNS)), strict=True))
            passes = passes and spent <= MOST_TIMES_LIST * cold and spent <= MOST_GROWTH * small
            ratios = (f"{spent / base:.1f}" for base in (cold, warm, small))
            rows.append([f"`{job.arguments[0]}`", f"{job.size:,}", f"{spent:.2f} s", *ratios])
    print_table(["Command", "Facts", "CPU", "Times `list`", "Times a cached `list`", "Times a tenth"], rows)
    sys.exit(not passes)


if __name__ == "__main__":
    main()
