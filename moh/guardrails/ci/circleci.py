"""CircleCI."""

import re
from collections.abc import Iterator, Mapping

from moh.guardrails.ci.matrix import legs
from moh.guardrails.engine.steps import MAX_TEXT, UNKNOWN, Cursor, Script, Step
from moh.guardrails.shell.flow import shell_options
from moh.syntax.document import Node

FILES = (".circleci/config.yml", ".circleci/config.yaml")

_ORBS = {
    "node/test": "npm test",
    "python/test": "pytest",
    "go/test": "go test",
    "ruby/rspec-test": "rspec",
    "ruby/rubocop-check": "rubocop",
    "rust/test": "cargo test",
    "rust/clippy": "cargo clippy",
    "rust/lint-test-build": "cargo clippy && cargo test",
    "maven/test": "mvn verify",
    "gradle/test": "gradle test",
    "cypress/run": "cypress run",
}
_BUILT_IN = (
    "checkout", "setup_remote_docker", "save_cache", "restore_cache", "store_artifacts", "store_test_results",
    "persist_to_workspace", "attach_workspace", "add_ssh_keys", "deploy", "when", "unless", "steps",
)  # fmt: skip
_MAX_CALL_DEPTH = 6


def steps(at: Cursor, file: str) -> Iterator[Step]:
    config = at.repo.document(file)
    if config["setup"].text == "true":
        yield at.at(config["setup"]).unknown("a configuration made at run time")
    workflows = [workflow for _, workflow in config["workflows"].items() if workflow.is_map]
    if not workflows:
        yield from _steps(at, config, config["jobs"]["build"], {}, 0)
    for workflow in workflows:
        for entry in workflow["jobs"].each():
            name, options = _called(entry)
            tags_only = options.dig("filters.branches.ignore").texts() == ["/.*/"]
            starts = not tags_only and not workflow["triggers"]
            here = at.in_job(name).started(starts, "the job runs only on tags or on a schedule")
            here = here.started(workflow["when"].text != "false", "the workflow is switched off")
            yield from _call(here, config, entry, config["jobs"], {}, 0)


def _called(entry: Node) -> tuple[str, Node]:
    return next(iter(entry.items()), (entry.text, entry))


def _call(
    at: Cursor, config: Node, entry: Node, table: Node, outer: Mapping[str, str], depth: int
) -> Iterator[Step]:
    """What a job or a command runs, be it the file's own or an orb's."""
    name, options = _called(entry)
    if name in table and depth >= _MAX_CALL_DEPTH:
        yield at.at(entry).unknown(name)
    elif name in table:
        values = {key: node["default"].text or UNKNOWN for key, node in table[name]["parameters"].items()}
        values |= {key: _render(text, outer) for key, text in options.pairs().items()}
        for leg in legs(options.dig("matrix.parameters")):
            yield from _steps(at, config, table[name], values | leg, depth + 1)
    elif script := options["npm-run"].text or options["yarn-run"].text or options["run-command"].text:
        yield at.at(entry).run("npm", "run", script)
    elif name in _ORBS:
        yield at.at(entry).shell(_ORBS[name])
    elif "/" in name:
        yield at.at(entry).guess(name, name)
    elif name not in _BUILT_IN and options["type"].text not in ("approval", "no-op"):
        yield at.misshapen(entry)
    yield from _steps(at, config, options, outer, depth + 1)


def _steps(at: Cursor, config: Node, owner: Node, values: Mapping[str, str], depth: int) -> Iterator[Step]:
    at = at.with_env(owner["environment"].pairs())
    for step in owner["steps"].each():
        if run := step["run"]:
            command, folder = run["command"] or run, run["working_directory"] or owner["working_directory"]
            here = at.at(command).cd(re.sub(r"^[~/]/?[^/]*/?", "", folder.text))
            here = here.failure_ignored("it runs in the background", run["background"].text == "true")
            here = here.with_env(run["environment"].pairs())
            here = here.started(run["when"].text != "on_fail", "it runs only after a failure")
            shell = (run["shell"] or owner["shell"]).text or "bash -eo pipefail"
            text = _render(command.text, values)
            yield Script(here, text, *shell_options(shell.split())) if command.text else here.misshapen(step)
        else:
            yield from _call(at, config, step, config["commands"], values, depth)


def _render(text: str, values: Mapping[str, str]) -> str:
    text = re.sub(r"<<\s*parameters\.([\w-]+)\s*>>", lambda match: values.get(match[1], UNKNOWN), text)
    return re.sub(r"<<[^<>\n]*>>", "", text)[:MAX_TEXT]
