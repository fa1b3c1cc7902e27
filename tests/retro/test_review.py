"""The review in a real pseudo-terminal."""

from tests.retro.stories import UNGUARDED, archive, shell, unknown
from tests.terminal import Terminal


def test_single_keys_apply_skip_edit_and_dismiss(new_repo):
    repo = new_repo({**UNGUARDED, "AGENTS.md": "Start with `npm run gone`.\n"})
    repo.git("remote", "add", "origin", "../nowhere")
    archive(
        repo, 0, unknown("python a", "sh: python: not found"), shell("python3 a"), *[shell("npm test")] * 4
    )
    screen = Terminal(repo, "retro")

    screen.answer("1/4", "a")
    screen.answer("Commit this?", "n")
    assert "+- Run `npm run lint` and `npm test` before you commit." in screen.text
    assert repo.status() == ""
    screen.answer("1/4", "a")
    screen.answer("b for a new branch", "b")
    screen.answer("2/4  [d]ismiss", "s")
    screen.answer("3/4", "d")
    screen.answer("4/4", "e")
    screen.answer("- Run `python3`", " Always.\r")
    screen.answer("Commit this? [y/n]", "y")

    assert screen.finish() == 0
    assert "1 finding left open." in screen.text
    assert repo.read("AGENTS.md").endswith("before you commit.\n- Run `python3`, not `python`. Always.\n")
    subjects = repo.git("log", "--format=%s", "main..").splitlines()
    assert [subject.split()[1:3] for subject in subjects] == [
        ["apply", "wrong-command"],
        ["dismiss", "tool-economy"],
        ["apply", "missing-guardrail"],
    ]
    assert repo.status() == ""


def test_a_local_set_up_is_asked_to_write_and_commits_nothing(new_repo):
    repo = new_repo({**UNGUARDED, "AGENTS.md": "Be brief.\n"})
    assert repo.moh("init", "--local", "--no-git-hook").code == 0
    head = repo.git("rev-parse", "HEAD")
    screen = Terminal(repo, "retro")
    screen.answer("1/1", "a")
    screen.answer("Write this? [y/n]", "y")
    assert screen.finish() == 0
    assert "before you commit" in repo.read("AGENTS.md")
    assert repo.git("rev-parse", "HEAD") == head
