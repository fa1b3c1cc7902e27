"""sbt and Mill, whose tasks are known by their names."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step, ToolCall
from moh.syntax.shell import Argv

PROGRAMS = ("sbt", "mill")


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    for task in re.findall(r"[\w:]+", " ".join(word for word in argv[1:] if not word.startswith("-"))):
        if re.fullmatch(r"(?:\w+:)?test(?:Only|Quick|Full)?", task):
            yield ToolCall(at, "sbt test", ("test",))
        elif task.startswith("scalafmt"):
            yield ToolCall(at, "scalafmt", ("format",), rewrites="Check" not in task)
        elif task.startswith(("scalafix", "scalastyle")):
            yield ToolCall(at, task, ("lint",))
        else:
            yield at.guess(f"sbt {task}", task)
