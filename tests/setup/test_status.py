from pathlib import Path

from tests.agents.replay import LOGS


def test_an_empty_project_says_how_to_begin(repo):
    assert repo.moh("status", "--line").out == "moh: 0 facts\n"
    assert "moh remember" in repo.moh("status").out
    assert repo.json("status")["conversation"] is None


def test_status_counts_what_waits_for_the_user(repo):
    repo.moh("remember", "Always use bun instead of npm", "--commit")
    repo.git("switch", "-qc", "feature")
    repo.moh("remember", "Deploys go out on Tuesdays")
    learned = repo.json("learn", LOGS / "claude.jsonl")
    captured, findings = len(learned["facts"]), len(repo.json("retro")["findings"])
    before = repo.status()

    status = repo.json("status")
    assert min(captured, findings) > 0
    assert (status["facts"], status["captured"], status["unfiled"]) == (2 + captured, captured, 1)
    assert status["uncommitted"] == [line[3:] for line in before.splitlines()]
    assert status["recall_tokens"] == repo.json("recall")["tokens"]
    assert status["findings"] == findings

    [conversation] = learned["conversations"]
    share = f"{conversation['tokens'] / conversation['window']:.0%}"
    assert (
        f"{captured} to share · 1 unfiled · 1 uncommitted · context {share}"
        in repo.moh("status", "--line").out
    )
    page = repo.moh("status").out
    for words in ("moh share", "moh tidy", "moh retro", f"{share} of 200,000 tokens (claude)"):
        assert words in page
    assert repo.status() == before


def test_what_status_found_follows_the_clone(repo):
    def stale_and_enforceable():
        found = repo.json("status")["found"]
        return found["stale"], found["enforceable"]

    repo.commit({"AGENTS.md": "- Routes are in `src/routes.py`\n", "src/routes.py": "", "src/app.py": ""})
    assert stale_and_enforceable() == stale_and_enforceable() == (0, 0)
    repo.git("rm", "-q", "src/routes.py")
    assert stale_and_enforceable() == (1, 0)
    repo.write({"AGENTS.md": "- Routes are in `src/routes.py`\n- Never run `git push --force`\n"})
    assert stale_and_enforceable() == (1, 1)
    repo.moh("enforce", "Do not force a push", "--run", "git push --force", "--yes")
    repo.moh("check", "--accept", repo.json("check")["problems"][0]["id"])
    assert stale_and_enforceable() == (0, 0)


def test_only_findings_that_still_stand_and_matter_are_waiting(repo):
    repo.commit({"package.json": '{"scripts": {"lint": "eslint .", "test": "vitest run"}}'})
    [finding] = repo.json("retro")["findings"]
    assert "1 waiting" in repo.moh("status").out
    assert repo.run("git", "apply", stdin=repo.moh("retro", "show", finding["id"], "--patch").out).code == 0
    assert "none waiting" in repo.moh("status").out
    assert "finding" not in repo.moh("status", "--line").out
    status = repo.json("status")
    assert (status["findings"], status["minor_findings"]) == (1, 1)  # CI runs the checks, but no hook.


def test_what_status_found_follows_what_git_status_does_not_show(repo):
    def stale():
        return repo.json("status")["found"]["stale"]

    repo.commit({"AGENTS.md": "- Routes are in `src/routes.py`\n", "src/routes.py": "", "src/app.py": ""})
    repo.git("rm", "-q", "src/routes.py")
    ignores = Path.home() / ".config/git/ignore"
    ignores.parent.mkdir(parents=True)
    assert stale() == 1
    ignores.write_text("routes.py\n")
    assert stale() == 0
    repo.git("config", "core.excludesFile", "~/ignores")
    assert stale() == 1
    (Path.home() / "ignores").write_text("routes.py\n")
    assert stale() == 0
    repo.git("config", "--unset", "core.excludesFile")
    ignores.unlink()
    repo.git("update-index", "--assume-unchanged", "AGENTS.md")
    assert stale() == 1
    repo.write({"AGENTS.md": "- Routes are in `src/app.py`\n"})
    assert stale() == 0
