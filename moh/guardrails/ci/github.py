"""GitHub Actions, and the forges that copy it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from moh.guardrails.checks.names import kinds_named
from moh.guardrails.ci.conditions import Value, evaluate, may_hold
from moh.guardrails.ci.github_actions import run_action
from moh.guardrails.ci.matrix import flattened, legs
from moh.guardrails.engine.scripts import foreign
from moh.guardrails.engine.steps import MAX_TEXT, ROOT, UNKNOWN, Cursor, Script, Step
from moh.guardrails.shell.flow import shell_options
from moh.syntax.document import Node

WORKFLOWS = (".github/workflows/*.y*ml", ".gitea/workflows/*.y*ml", ".forgejo/workflows/*.y*ml")
FILES = (*WORKFLOWS, "*/.github/workflows/*.y*ml", ".github/workflow/*.y*ml")

_CHANGE_EVENTS = {
    "push": "refs/heads/",
    "pull_request": "refs/pull/",
    "pull_request_target": "refs/heads/",
    "merge_group": "refs/heads/",
}
_EXPRESSION = re.compile(r"\$\{\{((?:(?!\$\{\{).)*?)\}\}", re.DOTALL)
_ONLY_SHIPS = re.compile(r"(?i)release|deploy|publish|docker|pages|docs|codeql|scan|label|stale|depend|secur")
_STATUS = re.compile(r"\b(?:always|failure|cancelled)\(")
_READS_EXIT_CODE = re.compile(r"(?i)LASTEXITCODE|PSNativeCommand|errorlevel|\$\?")
_PRINTING_LINE = re.compile(r"(?m)^[ \t]*(?:echo|cd|[A-Z][a-z]+-[A-Z]\w+)\b.*(?=\s*\Z)")
_ONLY_COORDINATE = ("wait", "wait-all", "cancel")
_READ_IN_A_JOB = ("steps", "defaults", "env", "outputs", "with", "secrets")
_READ_IN_A_STEP = ("parallel", "env", "with")
_STEPS_AHEAD = 3
_MAX_CALL_DEPTH = 8


@dataclass(frozen=True)
class _ExpressionScope:
    """What `${{ }}` can see."""

    events: tuple[str, ...]
    values: Mapping[str, Value]
    defaults: tuple[Node, ...] = ()
    shell: str = ""
    """The runner's own, where that is not bash."""

    def adding(self, prefix: str, values: Mapping[str, str]) -> Self:
        rendered = {f"{prefix}.{name}": self.render(text) for name, text in values.items()}
        typed = {
            name: {"true": True, "false": False, UNKNOWN: None}.get(v, v) for name, v in rendered.items()
        }
        return replace(self, values={**self.values, **typed})

    def render(self, text: str) -> str:
        def value(match: re.Match[str]) -> str:
            result = evaluate(match[1], self.values)
            if result is None:
                return UNKNOWN
            return result if isinstance(result, str) else str(result).lower()

        return _EXPRESSION.sub(value, text)[:MAX_TEXT]

    def allows(self, condition: Node) -> bool:
        expression = re.sub(r"\$\{\{|\}\}", "", condition.text)
        return any(may_hold(expression, {**self.values, **_on(event)}) for event in self.events or [""])

    def default(self, step: Node, key: str) -> str:
        """A step's setting, or else its job's or its workflow's default."""
        for settings in (step, *self.defaults):
            if settings[key]:
                return self.render(settings[key].text)
        return ""


def _on(event: str) -> dict[str, Value]:
    if event not in _CHANGE_EVENTS:
        return {}
    return {
        "github.event_name": event,
        "github.ref": _CHANGE_EVENTS[event] + UNKNOWN,
        "github.ref_type": "branch",
    }


def steps(at: Cursor, file: str) -> Iterator[Step]:
    if not re.fullmatch(r"\.\w+/workflows/[^/]+", file):
        at = at.started(False, "GitHub reads workflows only from .github/workflows at the root")
    workflow = at.repo.document(file)
    triggers = workflow["on"]
    events = tuple(event for event in triggers.names() if _is_change(event, triggers[event]))
    if not events and "workflow_run" in triggers.names():
        at = at.started(None, "it runs after another workflow")
    elif not events:
        narrowed = {"push": "tags", "pull_request": "closed pull requests"}
        names = ", ".join(narrowed.get(name, name) for name in triggers.names())
        at = at.started(
            False, f"the workflow runs only on {names}" if names else "the workflow has no trigger"
        )
    yield from _workflow(at, workflow, _ExpressionScope(events, {"github.workspace": ROOT}))


def _is_change(event: str, filters: Node) -> bool:
    only_tags = {name.removesuffix("-ignore") for name in filters.names()} & {"tags", "branches"} == {"tags"}
    never = filters["branches-ignore"].texts() == ["**"] or filters["types"].texts() == ["closed"]
    return event in _CHANGE_EVENTS and not only_tags and not never


def _workflow(at: Cursor, workflow: Node, context: _ExpressionScope) -> Iterator[Step]:
    at, context = _entering(at, workflow, context)
    if not workflow["jobs"].is_map and set(workflow.names()) - {"name", "on"}:
        yield at.misshapen(workflow)
    skipped = _skipped_jobs(workflow["jobs"], context)
    for name, job in workflow["jobs"].items():
        defaults = (job.dig("defaults.run"), workflow.dig("defaults.run"))
        for leg in _legs(job["strategy"]["matrix"]):
            inner = context.adding("matrix", leg)
            on_windows = "windows" in inner.render(" ".join(job["runs-on"].texts())).lower()
            inner = replace(inner, defaults=defaults, shell="pwsh" if on_windows else "")
            here, inner = _entering(at.in_job(f"{at.job} {name}"), job, inner)
            here = here.started(name not in skipped, "it needs a job that no push or pull request starts")
            if job["uses"]:
                yield from _reusable(here.at(job["uses"]), job, inner)
            elif not job["steps"] or _holds_steps(job, besides=_READ_IN_A_JOB):
                yield here.misshapen(job)
            yield from _steps(here, job["steps"], inner)


def _skipped_jobs(jobs: Node, context: _ExpressionScope) -> set[str]:
    """The jobs that no push or pull request starts.

    A job is skipped with one that it needs, unless its `if` asks after the others' status.
    """
    skipped = {name for name, job in jobs.items() if not context.allows(job["if"])}
    needs = {name: job["needs"].texts() for name, job in jobs.items() if not _STATUS.search(job["if"].text)}
    while more := {name for name in needs.keys() - skipped if skipped.intersection(needs[name])}:
        skipped |= more
    return skipped


def _legs(matrix: Node) -> list[dict[str, str]]:
    excluded = [flattened(entry).items() for entry in matrix["exclude"].each()]
    kept = [leg for leg in legs(matrix) if not any(entry <= leg.items() for entry in excluded)] or [{}]
    added = [kept[0] | flattened(entry) for entry in matrix["include"].each()]
    return [leg for leg in (*kept, *added) if leg] or [{}]


def _entering(at: Cursor, node: Node, context: _ExpressionScope) -> tuple[Cursor, _ExpressionScope]:
    """Apply what workflows, jobs and steps have in common."""
    at = at.with_env({name: context.render(text) for name, text in node["env"].pairs().items()})
    context = context.adding("env", node["env"].pairs())
    at = at.started(context.allows(node["if"]), "its `if` rules out pushes and pull requests")
    lenient = context.render(node["continue-on-error"].text) == "true" and not _outcome_is_judged(node)
    return at.failure_ignored("`continue-on-error` hides its failure", lenient), context


def _outcome_is_judged(step: Node) -> bool:
    """Whether a later step fails the job on this one's outcome."""
    mention = step.source.find(f"steps.{step['id'].text}.outcome")
    return mention >= 0 and bool(re.search(r"exit 1|setFailed", step.source[mention:]))


def _steps(at: Cursor, listed: Node, context: _ExpressionScope) -> Iterator[Step]:
    every = list(listed.each())
    for index, step in enumerate(every):
        here, inner = _entering(at, step, context)
        if step["parallel"].is_list:
            yield from _steps(here, step["parallel"], inner)
        elif step["run"].text:
            here = here.at(step["run"]).cd(inner.default(step, "working-directory"))
            yield from _run(here, step, inner, every[index + 1 : index + 1 + _STEPS_AHEAD])
        elif (action := _used(step)).startswith("./"):
            yield from _composite(here.at(step["uses"]), step, inner)
        elif action:
            inputs = {name: inner.render(text) for name, text in step["with"].pairs().items()}
            yield from run_action(here.at(step["uses"]), action, inputs)
        elif not any(key in step for key in _ONLY_COORDINATE):
            yield here.misshapen(step)
        if _holds_steps(step, besides=_READ_IN_A_STEP):
            yield here.misshapen(step)


def _holds_steps(node: Node, besides: tuple[str, ...]) -> bool:
    """Whether there is a list of steps under a key that moh does not read."""
    unread = (part for key, part in node.items() if key not in besides)
    return any(entry["run"] or entry["uses"] for part in unread for entry in part.each())


def _run(at: Cursor, step: Node, context: _ExpressionScope, later: list[Node]) -> Iterator[Step]:
    shell, text = context.default(step, "shell") or context.shell, context.render(_with_outputs(step["run"]))
    if shell.startswith("Rscript"):
        yield at.run("Rscript", "-e", text)
    elif shell.startswith(("python", "node", "julia", "perl")):
        yield from foreign(at, "a script", text)
    elif shell in ("pwsh", "powershell", "cmd") and not _READS_EXIT_CODE.search(text):
        # These end with the status of the last program, which their own commands leave alone.
        yield Script(at, _PRINTING_LINE.sub("", text), pipefail=True)
    elif shell.startswith(("bash ", "sh ")):
        yield Script(at, text, *shell_options(shell.split()))
    else:
        # The default is `bash -e`; only naming bash adds pipefail.
        strict = (other["run"].text for other in later if not other["continue-on-error"])
        sequel = _EXPRESSION.sub(UNKNOWN, "\n".join(strict)) if re.search(r">|\btee ", text) else ""
        yield Script(at, text, errexit=True, pipefail=shell not in ("", "sh"), sequel=sequel)


def _with_outputs(run: Node) -> str:
    """A step's script, with the outputs of earlier steps filled in.

    An earlier step may have picked the command, as in `echo "manager=npm" >> $GITHUB_OUTPUT`.
    """

    def output(match: re.Match[str]) -> str:
        values = re.findall(rf'echo "{match[1]}=([\w -]+)" *>>', run.source)
        return values[-1] if values else UNKNOWN

    return re.sub(r"\$\{\{ *steps\.[\w-]+\.outputs\.([\w-]+) *\}\}", output, run.text)


def _used(node: Node) -> str:
    """What a step or a job uses. `$/` is the same repository, like `./`."""
    return re.sub(r"^\$/", "./", node["uses"].text)


def _composite(at: Cursor, step: Node, context: _ExpressionScope) -> Iterator[Step]:
    folder = at.path(_used(step))
    action = at.repo.document(at.repo.first(folder, "action.yml", "action.yaml") or "")
    if action["runs"]["steps"] and len(at.links) < _MAX_CALL_DEPTH:
        inner = _called(context, action["inputs"], step).adding("github", {"action_path": f"{ROOT}/{folder}"})
        yield from _steps(at, action["runs"]["steps"], inner)
    else:
        yield at.guess(step["uses"].text, folder)


def _reusable(at: Cursor, job: Node, context: _ExpressionScope) -> Iterator[Step]:
    target = _used(job).partition("@")[0]
    if target.startswith("./") and at.path(target) in at.repo and len(at.links) < _MAX_CALL_DEPTH:
        workflow = at.repo.document(at.path(target))
        yield from _workflow(at, workflow, _called(context, workflow.dig("on.workflow_call.inputs"), job))
    elif kinds_named(name := target.rpartition("/")[2]) or not _ONLY_SHIPS.search(name):
        yield at.unknown(target)


def _called(context: _ExpressionScope, declared: Node, caller: Node) -> _ExpressionScope:
    defaults = {name: node["default"].text for name, node in declared.items()}
    return replace(context.adding("inputs", defaults | caller["with"].pairs()), defaults=())
