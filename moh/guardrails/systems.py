"""Everything that is traced. To add a system, write its file and name it here."""

from moh.guardrails import unread
from moh.guardrails.ci import azure, circleci, command_lists, github, gitlab, jenkins, pre_commit_ci, travis
from moh.guardrails.engine.steps import Runner, System, TaskRunner
from moh.guardrails.hooks import embedded, folders, grumphp, husky, manifests, overcommit, programmed
from moh.guardrails.hooks import lefthook as lefthook_hooks
from moh.guardrails.hooks import pre_commit as pre_commit_hooks
from moh.guardrails.runners import (
    cargo,
    composer,
    docker,
    go,
    gradle,
    hatch,
    interpreters,
    js_builders,
    just,
    lefthook,
    lint_staged,
    make,
    maven,
    mix,
    monorepo,
    node,
    node_parallel,
    nox,
    nx,
    pre_commit,
    rake,
    sbt,
    shells,
    task_tables,
    taskfile,
    tox,
)

CI_SYSTEMS: tuple[System, ...] = (
    github,
    gitlab,
    circleci,
    azure,
    travis,
    jenkins,
    command_lists,
    pre_commit_ci,
    unread.CI,
)
HOOK_MANAGERS: tuple[System, ...] = (
    pre_commit_hooks, husky, lefthook_hooks, manifests, programmed, overcommit, grumphp, folders,
    embedded, unread.HOOKS,
)  # fmt: skip
TASK_RUNNERS: tuple[TaskRunner, ...] = (
    node, make, just, taskfile, task_tables, hatch, tox, nox, composer, rake, mix, gradle, maven, nx,
    js_builders, pre_commit, lint_staged,
)  # fmt: skip
RUNNERS: tuple[Runner, ...] = (
    *TASK_RUNNERS, shells, interpreters, node_parallel, monorepo, cargo, go, sbt, docker, lefthook,
)  # fmt: skip
