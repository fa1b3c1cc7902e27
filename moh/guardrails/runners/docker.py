"""Docker: the `RUN` lines of an image that is built, and the command of a container that is run."""

import re
from collections.abc import Iterator

from moh.guardrails.checks.tools import TOOLS
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import line_at
from moh.guardrails.engine.steps import Cursor, Step
from moh.syntax.shell import Argv

PROGRAMS = ("docker", "podman", "docker-compose")

_COMPOSE_FILES = ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
_WITH_VALUE = (
    "-f --file --target --tag --build-arg --platform --cache-from --cache-to --label -e --env --env-file -v"
    " --volume -w --workdir -u --user -p --name --network --entrypoint --mount --profile --exit-code-from"
)
_MANIFESTS = ("package.json", "pyproject.toml", "go.mod", "Cargo.toml", "pom.xml", "Makefile")
_INSTRUCTION = re.compile(r"(?im)^[ \t]*(FROM|RUN|COPY)[ \t]+((?:\\\n|.)*)")


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    composed = argv[0] == "docker-compose" or argv[1:2] == ("compose",)
    words = [word for word in argv[1:] if word not in ("compose", "buildx", "container", "image")]
    args = split(words, f"{_WITH_VALUE} -t" if "build" in words else _WITH_VALUE, operands=2)
    named = args.value("-f", "--file")
    if args.operands[:1] in (["run"], ["exec"]) and args.rest:
        yield at.run(*args.values("--entrypoint"), *args.rest)
    elif composed and args.operands[:1] in (["run"], ["up"], ["build"]):
        file = at.path(named) if named else at.repo.first(at.folder, *_COMPOSE_FILES)
        judged = args.operands[0] == "run" or any("exit" in word for word in words)
        yield from _services(at, file or "", args.operands[1:], runs=judged)
    elif args.operands[:1] == ["build"]:
        args = split(words, f"{_WITH_VALUE} -t")
        context = at.cd(args.operands[-1] if args.operands[1:] else "")
        named = args.value("-f", "--file")
        yield from _image(
            context, at.path(named) if named else context.path("Dockerfile"), args.value("--target")
        )
    elif args.operands[:1] == ["run"] and args.operands[1:]:
        name = args.operands[1].rpartition("/")[2].partition(":")[0]
        yield at.run(name) if name in TOOLS else at.guess(args.operands[1], name)


def _services(at: Cursor, file: str, wanted: list[str], *, runs: bool) -> Iterator[Step]:
    for name, service in at.repo.document(file)["services"].items():
        if wanted and name not in wanted:
            continue
        if build := service["build"]:
            context = at.beside(file).cd((build["context"] or build).text)
            yield from _image(
                context, context.path(build["dockerfile"].text or "Dockerfile"), build["target"].text
            )
        if runs and (command := service["command"]):
            here = at.at(command, name)
            yield here.run(*command.texts()) if command.is_list else here.shell(command.text)
        elif runs:
            yield at.guess(name, name)


def _image(at: Cursor, file: str, target: str) -> Iterator[Step]:
    """The steps of an image's build. BuildKit builds only the stages that the target needs."""
    text = at.repo.text(file)
    stages: list[list[re.Match[str]]] = []
    for instruction in _INSTRUCTION.finditer(text):
        if instruction[1].upper() == "FROM" or not stages:
            stages.append([])
        stages[-1].append(instruction)
    needed = {target} if target else set()
    for index, stage in reversed(list(enumerate(stages))):
        words = stage[0][2].split() or [""]
        if not needed or needed & {words[-1], str(index)}:
            needed |= {*words, *re.findall(r"from=([\w-]+)", " ".join(line[2] for line in stage))}
            yield from _stage(at, file, stage)


def _stage(at: Cursor, file: str, stage: list[re.Match[str]]) -> Iterator[Step]:
    """The `RUN` lines of a stage, each taken to run in the folder that was copied in last."""
    here = at
    for line in stage:
        arguments = re.sub(r"^(?:--\S+[\s\\]+)*", "", line[2])
        if line[1].upper() == "RUN":
            yield here.via(file, line_at(line.string, line.start(1))).shell(arguments)
        elif line[1].upper() == "COPY" and "--from" not in line[2] and arguments.split():
            source = at.path(arguments.split()[0])
            folder = source if at.repo.is_folder(source) else source.rpartition("/")[0]
            here = at.beside(at.repo.nearest(folder, *_MANIFESTS) or f"{here.folder}/")
