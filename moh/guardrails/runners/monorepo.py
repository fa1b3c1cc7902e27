"""turbo and lerna, which run a script in every package of a workspace."""

from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.steps import Cursor, Step
from moh.guardrails.runners.node import packages, run_script
from moh.syntax.shell import Argv

PROGRAMS = ("turbo", "lerna")


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "--filter -F --scope --concurrency --cache-dir --ignore")
    if args.has("--dry", "--dry-run") or (argv[0] == "lerna" and args.operands[:1] != ["run"]):
        return
    config = at.repo.document(at.repo.nearest(at.folder, "turbo.json", "turbo.jsonc") or "")
    pipeline, filters = config["tasks"] or config["pipeline"], args.values("--filter", "-F", "--scope")
    for task in (word for word in args.operands if word != "run"):
        owner, _, name = task.rpartition("#")
        for needed in pipeline[task]["dependsOn"].each() if argv[0] == "turbo" else ():
            yield at.at(needed, task).run("turbo", needed.text.lstrip("^"))
        if owner == "//" or f"//#{name}" in pipeline:
            yield from run_script(at, name)
        for package in () if owner == "//" else packages(at, [owner] if owner else filters):
            yield from run_script(package, name)
