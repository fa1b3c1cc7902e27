import sys

import pytest

from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.git.view import DiskView
from moh.tasks.reader import TaskReader, tasks_in

TASKFILE = """\
---
version: "3"
includes:
  qa: ./parts/qa.yml  # ours
  docs:
    taskfile: docs
    aliases: [d]
  flat:
    taskfile: parts/flat.yml
    flatten: true
  far: https://example.com/Taskfile.yml
vars:
  NAME: x
tasks:
  bake: &bake
    aliases:
    - b
    cmds: [echo hi]
  "start:*": echo hi
  glaze: {aliases: [g], cmds: [x]}
"""
PROJECT = {
    "Taskfile.yml": TASKFILE,
    "parts/qa.yml": "includes:\n  loop: ../Taskfile.yml\ntasks:\n  lint:\n    - ruff check .\n  default: x\n",
    "parts/flat.yml": "tasks:\n    trim: x\n",
    "docs/Taskfile.yaml": "tasks:\n  serve: x\n",
    "Makefile": "include mk/a.mk\n-include .env\nlint \\\n  style:\n\tx\ntest-%:\n\tx\n%:\n\t@:\n",
    "mk/a.mk": "include mk/b.inc\n",
    "mk/b.inc": "deep:\n\tx\n",
    "justfile": "import 'more.txt'\nmod web\n",
    "more.txt": "import 'justfile'\nseed:\n  x\n",
    "package.json": '{"scripts": {"dev": "x"}, "devDependencies": {"eslint": "1"}, "jest": {"gone": 1}}',
    "pyproject.toml": "[tool.taskipy.tasks]\nfire = 'x'\n[tool.hatch.envs.default.scripts]\ncov = 'x'\n",
    "tox.ini": "[testenv:lint]\ncommands = x\n",
    "noxfile.py": "def (",
    "mise.toml": "[tasks.build]\nalias = 'b'\n",
    "mise-tasks/lint/go.sh": "",
    "mise-tasks/lint/_default": "",
}
ANSWERS = {
    "yes": "task:bake task:b task:g task:qa:lint task:qa task:d:serve task:trim task:qa:loop:bake task:fire "
    "make:lint make:style make:deep just:seed just:web npm:dev deno:dev hatch:cov tox:lint "
    "mise:b mise:lint mise:lint:go",
    "no": "task:NAME task:qa:gone task:flat:trim make:gone just:gone npm:gone hatch:gone tox:gone mise:gone",
    "cannot tell": "task:far:x task:start:db make:test-unit npm:eslint tox:py313 hatch:ci:cov nox:lint",
}


def test_every_view_of_a_tree_gives_the_same_answers(new_repo):
    root = new_repo(PROJECT).path
    for view in (DiskView(root), Tree.staged(GitRunner(root)), Tree.at(GitRunner(root), "HEAD")):
        reader = TaskReader(view)
        for answer, tasks in ANSWERS.items():
            given = {task: reader.has(*task.split(":", 1)) for task in tasks.split()}
            assert given == dict.fromkeys(given, answer)


@pytest.mark.parametrize(
    ("runner", "file", "text"),
    [
        ("make", "Makefile", "include /usr/share/rules.mk\n"),
        ("make", "Makefile", "-include local.mk\n"),
        ("make", "Makefile", "include $(RULES)\n"),
        ("make", "Makefile", "$(foreach n,$(NAMES),$(eval $(call rule,$(n))))\n"),
        ("make", "Makefile", "$(NAMES):\n\tx\n"),
        ("make", "Makefile", "%:\n\tsphinx-build -M $@\n"),
        ("just", "justfile", "import? 'local.just'\n"),
        ("task", "Taskfile.yml", "tasks: {a: x}\n"),
        ("task", "Taskfile.yml", "tasks:\n  <<: *shared\n"),
        ("npm", "package.json", "<<<<<<< half merged"),
        ("python", "pyproject.toml", "[tool.poe]\ninclude = 'tasks.json'\n"),
        ("mise", "mise.toml", "[task_config]\nincludes = ['ci']\n"),
        ("rake", "Rakefile", "require 'bundler/gem_tasks'\n"),
    ],
)
def test_a_file_that_may_have_more_tasks_than_it_shows_cannot_tell(new_repo, runner, file, text):
    assert TaskReader(DiskView(new_repo({file: text}).path)).has(runner, "lint") == "cannot tell"


@pytest.mark.parametrize(
    ("runner", "file", "text", "names"),
    [
        ("npm", "web/package.json", '{"scripts": {"a": "x", "b:c": "y"}}', "a b:c"),
        ("composer", "composer.json", '{"scripts": {"a": ["x"]}}', "a"),
        ("deno", "deno.json", '{"tasks": {"a": "x"}}', "a"),
        ("make", "Makefile", "ALL := c d\nX ::= 1\na b: dep\r\n\techo e: f\n$(ALL):\n\ttrue\n", "a b c d"),
        ("just", "justfile", "set shell := ['sh']\n@a arg='x':\n  echo\nalias b := a\n", "a b"),
        ("task", "Taskfile.yml", "tasks:\n  a:\n    cmds: [x]\n  'b:c':\n    cmds: [y]\n", "a b:c"),
        ("python", "pyproject.toml", "[project.scripts]\na = 'm:f'\n[tool.poe.tasks]\nb = 'x'\n", "a b"),
        ("pixi", "pixi.toml", "[tasks]\na = 'x'\n[feature.dev.tasks]\nb = 'x'\n", "a b"),
        ("pipenv", "Pipfile", "[scripts]\na = 'x'\n", "a"),
        ("mise", "mise.toml", "[tasks.a]\nrun = 'x'\n", "a"),
        ("cargo-make", "Makefile.toml", "[tasks.a]\ncommand = 'x'\n", "a"),
        ("nox", "noxfile.py", "@nox.session(name='a')\ndef x(s): ...\ndef helper(): ...\n", "a"),
        ("rake", "Rakefile", "RuboCop::RakeTask.new\ntask :a do\n  sh 'x'\nend\n", "a rubocop"),
        ("mix", "mix.exs", 'defp aliases do [a: ["x", "y"]] end', "a"),
        ("grunt", "Gruntfile.js", "grunt.registerTask('a', ['x'])", "a"),
    ],
)
def test_each_runner_lists_its_tasks(runner, file, text, names):
    assert sorted(tasks_in(runner, file, text)) == names.split()


def test_what_a_hook_may_ask_about_is_read_with_the_standard_library(new_repo):
    code = (
        "import pathlib, sys; from moh.git.view import DiskView; from moh.tasks.reader import TaskReader;"
        "from moh.staleness.mentions import TASK_KINDS; reader = TaskReader(DiskView(pathlib.Path.cwd()));"
        "[reader.has(kind, 'x') for kind in TASK_KINDS];"
        "print({'git', 'ruamel', 'dataclasses', 'moh.tasks.taskfile'} & set(sys.modules))"
    )
    assert new_repo(PROJECT).run(sys.executable, "-c", code).out == "{'moh.tasks.taskfile'}\n"
