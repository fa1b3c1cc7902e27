"""lefthook: from a hook's name to its commands, scripts and jobs."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.steps import UNKNOWN, Cursor, Step
from moh.guardrails.hooks.files import LEFTHOOK
from moh.syntax.document import Node
from moh.syntax.shell import Argv

PROGRAMS = ("lefthook",)


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    match split(argv[1:]).operands, at.repo.first("", *LEFTHOOK):
        case ["run", hook, *_], str(file):
            yield from run_hook(at, file, hook)


def run_hook(at: Cursor, file: str, name: str) -> Iterator[Step]:
    at, config = at.beside(""), at.repo.document(file)
    if config["remotes"] or config["remote"]:
        yield at.at(config["remotes"] or config["remote"]).unknown("a remote configuration")
    for source in (config, *(at.repo.document(at.path(other)) for other in config["extends"].texts())):
        hook, folder = source[name], config["source_dir"].text or ".lefthook"
        if hook["skip"].text == "true":
            continue
        for script, _ in hook["scripts"].items():
            yield at.at(hook["scripts"][script]).run(f"{folder}/{name}/{script}")
        jobs = [*hook["commands"].items(), *((job["name"].text, job) for job in hook["jobs"].each())]
        for label, job in jobs:
            yield from _job(at, label, job, f"{folder}/{name}")


def _job(at: Cursor, label: str, job: Node, script_folder: str) -> Iterator[Step]:
    if job["skip"].text == "true":
        return
    if job["script"]:
        yield at.at(job["script"], label).run(f"{script_folder}/{job['script'].text}")
    at = at.cd(job["root"].text)
    if job["run"]:
        yield at.at(job["run"], label).shell(re.sub(r"(?<!\$)\{\w+\}", UNKNOWN, job["run"].text))
    if not (job["run"] or job["script"] or job["group"]):
        yield at.misshapen(job)
    for inner in job["group"]["jobs"].each():
        yield from _job(at, inner["name"].text, inner, script_folder)
