"""Travis CI."""

import re
from collections.abc import Iterator

from moh.guardrails.engine.steps import Cursor, Step
from moh.syntax.document import Node

FILES = ("/.travis.yml",)

_DEFAULT_SCRIPTS = {
    "node_js": "npm test",
    "ruby": "bundle exec rake",
    "go": "go test ./...",
    "rust": "cargo test",
    "php": "phpunit",
    "elixir": "mix test",
    "erlang": "rebar3 eunit",
    "scala": "sbt test",
    "clojure": "lein test",
    "dart": "dart test",
    "perl": "prove",
    "c": "make test",
    "cpp": "make test",
    "r": "Rscript -e rcmdcheck",
    "julia": "julia -e Pkg.test",
}
# A failure in `after_success`, `after_script` or a deployment leaves the build green.
_PHASES = ("before_install", "install", "before_script", "script")
_NOT_A_CHANGE = re.compile(r"(?i)(?:tag IS present|type ==? (?:cron|api))(?!.*(?:\bOR\b|\|\|))")


def steps(at: Cursor, file: str) -> Iterator[Step]:
    config = at.repo.document(file)
    matrix = config["jobs"] or config["matrix"]
    for job in (Node(None, file), *(matrix["include"] if matrix.is_map else matrix).each()):
        allowed = [rule.pairs() for rule in matrix["allow_failures"].each() if rule.is_map]
        lenient = any(rule.items() <= job.pairs().items() for rule in allowed)
        here = at.failure_ignored("`allow_failures` hides its failure", lenient)
        here = here.started(runs_on_changes(config) and runs_on_changes(job), "its `if` rules out pushes")
        for variables in _environments(job["env"] or config["env"]):
            yield from _job(here.with_env(variables), config, job)


def runs_on_changes(build_or_job: Node) -> bool:
    return not _NOT_A_CHANGE.match(build_or_job["if"].text)


def _job(at: Cursor, config: Node, job: Node) -> Iterator[Step]:
    yield from at.session(
        (line for phase in _PHASES for line in (job[phase] or config[phase]).each()), errexit=False
    )
    if "script" not in job and "script" not in config:
        language = job["language"] or config["language"]
        yield at.at(language, "default script").shell(_default_script(at, language.text.lower() or "ruby"))


def _default_script(at: Cursor, language: str) -> str:
    if language in ("java", "groovy", "android"):
        return "mvn test" if "pom.xml" in at.repo else "gradle check"
    if language == "go" and "Makefile" in at.repo:
        return "make"
    return _DEFAULT_SCRIPTS.get(language, "")


def _environments(env: Node) -> list[dict[str, str]]:
    def assignments(line: str) -> dict[str, str]:
        pairs = re.findall(r"""(\w+)=("[^"]*"|'[^']*'|\S*)""", line)
        return {name: value.strip("\"'") for name, value in pairs}

    shared = assignments(" ".join(env["global"].texts()))
    return [shared | assignments(line) for line in (env["jobs"] or env["matrix"] or env).texts()] or [shared]
