"""Python, Node and their like, started on a module or a file."""

import re
from collections.abc import Iterator

from moh.guardrails.engine import scripts
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.steps import Cursor, Step, ToolCall
from moh.syntax.shell import Argv

PROGRAMS = (
    "python", "py", "pypy", "coverage", "node", "tsx", "ts-node", "babel-node", "esno", "jiti", "zx",
    "ruby", "php", "perl", "lua", "Rscript", "julia",
)  # fmt: skip
_WITH_VALUE = (
    "-W -X -r --require --import --loader --env-file --source --rcfile --omit --include --data-file -d -I"
)
_COMMITTED_TOOLS = ("manage.py", "setup.py", "artisan", "phpunit", "composer.phar")
_R_AND_JULIA_TESTS = re.compile(r"(?:devtools|testthat)::test|rcmdcheck|Pkg\.test")


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    if argv[0] == "coverage" and argv[1:2] != ("run",):
        return
    args = split(argv[2:] if argv[0] == "coverage" else argv[1:], _WITH_VALUE, operands=1)
    for operand in args.operands:
        if args.has("-m", "-Im", "-um", "-Bm"):
            yield at.run(operand.removesuffix(".__main__"), *args.rest)
        elif args.has("--run"):
            yield at.run("npm", "run", operand, *args.rest)
        elif args.has("-l") and argv[0] == "php":
            yield ToolCall(at, "php -l", ("lint",))
        elif args.has("-c", "-e", "--eval", "-p", "--check"):
            if _R_AND_JULIA_TESTS.search(operand) or "pytest.main" in operand:
                yield ToolCall(at, argv[0], ("test",))
        else:
            yield from run_source(at, (operand, *args.rest))


def run_source(at: Cursor, argv: Argv) -> Iterator[Step]:
    """Follow a source file. One that is not in the repository may be a tool, like `vendor/bin/phpunit`."""
    path = at.path(argv[0])
    file = next((f for f in (path, f"{path}.js", f"{path}/index.js") if f in at.repo), None)
    if file is None or file.rpartition("/")[2] in _COMMITTED_TOOLS:
        yield at.run(argv[0].rpartition("/")[2], *argv[1:])
    else:
        yield from scripts.foreign(at, file, at.repo.head(file))
        yield at.guess(file, *filter(str.isalpha, argv[1:2]))
