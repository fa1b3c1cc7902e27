"""GrumPHP, whose tasks are named after the tools that they run."""

from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step

FILES = ("/grumphp.yml", "/grumphp.yaml", "/grumphp.yml.dist", "/grumphp.dist.yml")


def steps(at: Cursor, file: str) -> Iterator[Step]:
    config = at.repo.document(file)
    for name, task in (config["grumphp"] or config["parameters"])["tasks"].items():
        yield at.at(task, name).run("php-cs-fixer" if name.startswith("phpcsfixer") else name)
