"""Errors that two conversations mended become suggestions, and then arrive with the error."""

import json
import shutil
from pathlib import Path

import pytest

from moh.agents.worker import close
from moh.base.project import Project
from moh.retro.lessons import learning
from moh.retro.lessons.learning import suggest_lessons
from moh.retro.lessons.lesson import lessons_from
from moh.retro.lessons.mends import mends_in
from tests.agents.acting import Agent
from tests.retro.stories import archive, edit, shell

NO_DISPLAY = "RuntimeError: could not open display, no X server on this host"
OFFSCREEN = "QT_QPA_PLATFORM=offscreen pytest tests/ui"


def story(failed="pytest tests/ui", error=NO_DISPLAY, worked=OFFSCREEN):
    return [shell(failed, output=error, code=1), shell("git status"), shell(worked, output="done")]


def lessons(*conversations):
    mends = {f"c{n}": list(mends_in(events)) for n, events in enumerate(conversations)}
    return [lesson.text for lesson in lessons_from(mends, {})]


def waiting(repo):
    return repo.json("list", "--suggested")["facts"]


@pytest.mark.parametrize(
    ("failed", "error", "worked"),
    [
        ("pytest tests/ui", NO_DISPLAY, OFFSCREEN),
        ("pytest", NO_DISPLAY, "export DISPLAY=:99 && pytest"),
        ("pytest", NO_DISPLAY, "xvfb-run -a pytest"),
        ("pytest", "ModuleNotFoundError: No module named 'shop'", "source .venv/bin/activate && pytest"),
        ("python build.py", "SyntaxError: invalid syntax", "python3 build.py"),
        (
            "npm install",
            "npm ERR! unable to resolve dependency tree",
            "npm install --legacy-peer-deps",
        ),
        ("npm test", "npm error enoent Could not read package.json", "cd web && npm test"),
        ("npm run typecheck", "npm error Missing script: 'typecheck'", "npx tsc --noEmit"),
        ("docker-compose up", "docker-compose: command not found", "docker compose up"),
        ("git push origin master", "error: src refspec master does not match any", "git push origin main"),
        ("pip install .[dev]", "no matches found: .[dev]", "pip install '.[dev]'"),
        ("docker compose up", "no configuration file provided", "docker compose -f dev.yml up"),
        ("docker run -v db:/db app", "exec format error", "docker run --platform=amd64 -v db:/db app"),
        ("grep -P todo", "grep: invalid option -- P", "grep -E todo"),
        ("make docs", "错误：找不到配置文件", "LANG=C make docs"),
    ],
)
def test_a_lesson_quotes_the_error_and_the_fix(failed, error, worked):
    once = story(failed, error, worked)
    assert lessons(once, once) == [f'If `{failed}` fails with "{error}", run `{worked}`']
    assert lessons(once + once, []) == []


NO_LESSON = {
    "the same command passes later": story(worked="pytest tests/ui"),
    "only its output is shown otherwise": story(worked="pytest -v tests/ui 2>&1 | tail -5"),
    "a test failed": story(error="E   AssertionError: expected 5, got -5"),
    "other tests ran": story(worked="pytest tests/api"),
    "fewer tests ran": story(worked="pytest tests/ui -k 'not window'"),
    "a guard was got round": story("git commit -m x", "error: hook said no", "git commit -m x --no-verify"),
    "it took force": story("git push", "error: failed to push some refs", "git push -f"),
    "it took root": story("make install", "install: Permission denied", "sudo make install"),
    "the failure was hidden": story(worked=f"{OFFSCREEN} || true"),
    "a pipe hid a second failure": [story()[0], shell(f"{OFFSCREEN} | tail", output="fatal: cannot go on")],
    "the code was edited meanwhile": [story()[0], edit(), story()[-1]],
    "it came much later": [story()[0], *[shell("git status")] * 9, story()[-1]],
    "the agent was elsewhere": story("cd web && python a.py", "cd: no such file: web", "python3 a.py"),
    "the output names no cause": story(error="[test] ERROR task failed"),
    "an error was only printed": [shell("cat log | head", output=NO_DISPLAY), shell("cat -n log | head")],
    "another program looked": story("head log", "mise ERROR bad config file", "/usr/bin/head log"),
    "the fix is one person's": story(worked="~/bin/headless pytest tests/ui"),
    "the fix holds a secret": story(worked="TOKEN='[redacted:github]' pytest tests/ui"),
}


@pytest.mark.parametrize("name", NO_LESSON)
def test_ordinary_work_is_no_lesson(name):
    assert lessons(NO_LESSON[name], NO_LESSON[name]) == []


def test_a_failure_behind_a_pipe_counts():
    piped = [shell("pytest 2>&1 | tail", output=NO_DISPLAY), shell("xvfb-run pytest 2>&1 | tail")]
    assert len(lessons(piped, piped)) == 1


def test_one_fix_is_one_lesson_with_its_commonest_errors():
    errors = [
        "ImportError: no alpha",
        *(f"ImportError: no {name}" for name in ("beta", "gamma", "delta") * 2),
    ]
    (text,) = lessons(*(story("python a.py", error, "python3 a.py") for error in errors * 2))
    assert text.count("ImportError") == 3
    assert "alpha" not in text


def test_of_two_fixes_the_shorter_is_given():
    (text,) = lessons(story(worked="xvfb-run pytest tests/ui"), story())
    assert text.endswith("run `xvfb-run pytest tests/ui`")


def test_an_accepted_lesson_arrives_with_the_error_whatever_varies_in_it(repo):
    def error(n):
        return f'File "a{n}.py"\n\x1b[31mOSError: cannot bind "web" to /run/{n}.sock, port 80{n}\x1b[0m'

    for day in (1, 2):
        archive(repo, day, *story(f"pytest t{day}.py", error(day), f"PORT=0 pytest t{day}.py"))
    (lesson,) = suggest_lessons(Project(repo.path))
    assert (
        lesson.text
        == "If `pytest …` fails with \"OSError: cannot bind 'web' to … port\", run `PORT=0 pytest …`"
    )
    assert Agent(repo).fails(error(3)) == ""
    repo.json("share", lesson.id)
    assert "PORT=0" in Agent(repo).fails(error(3))
    assert Agent(repo).fails("OSError: disk full") == ""


def test_accepting_one_lesson_does_not_replace_another(repo):
    for day in (1, 2):
        archive(repo, day, *story("pytest", NO_DISPLAY, "DISPLAY=:99 pytest"))
        archive(repo, day + 2, *story("pytest", "OSError: could not open database", "DB=memory pytest"))
    for lesson in suggest_lessons(Project(repo.path)):
        repo.json("share", lesson.id)
    assert len(repo.facts()) == 2


def test_learn_suggests_it_and_a_rejected_one_stays_away(repo):
    for day in (1, 2):
        archive(repo, day, *story())
    (lesson,) = repo.json("learn", ".git/c2.jsonl")["suggested"]
    assert (lesson["source"], lesson["conversation"]) == ("lesson", "c2")
    assert "an error that was mended in 2 conversations; `" in repo.moh("list", "--suggested").out
    repo.json("forget", lesson["id"])
    shutil.rmtree(Project(repo.path).home / "retro")
    archive(repo, 3, *story(worked="xvfb-run pytest tests/ui"))
    assert suggest_lessons(Project(repo.path)) == waiting(repo) == []


@pytest.mark.parametrize("enabled", [True, False])
def test_closing_a_conversation_suggests_it_unless_retro_is_off(repo, enabled):
    repo.write({"moh.json": json.dumps({"retro": {"enabled": enabled}})})
    for day in (1, 2):
        archive(repo, day, *story())
    close(Project(repo.path), [])
    assert len(waiting(repo)) == enabled


def test_only_a_new_archive_is_read(repo, monkeypatch):
    archive(repo, 1, *story())
    assert suggest_lessons(Project(repo.path)) == []
    archive(repo, 2, *story())
    opened, real = [], learning.portable_events
    monkeypatch.setattr(learning, "portable_events", lambda each: opened.append(each.id) or real(each))
    assert len(suggest_lessons(Project(repo.path))) == 1
    assert opened == ["c2"]


def test_the_first_stored_format_is_read(repo):
    archive(repo, 1)
    archive(repo, 2, *story())
    stored = json.loads((Path(__file__).parent / "samples/lessons-1.json").read_bytes())
    project = Project(repo.path)
    stored["conversations"]["c1"][0] = (project.home / "conversations/c1.jsonl").stat().st_size
    (project.private_folder("retro") / "lessons.json").write_text(json.dumps(stored))
    assert len(suggest_lessons(project)) == 1
