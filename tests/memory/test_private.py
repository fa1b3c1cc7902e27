import stat

import pytest

from moh import Memory
from moh.memory.actions.remember import remember
from tests.memory.helpers import CONVENTIONS, INDEX, save, snapshot
from tests.support import Repo
from tests.terminal import Terminal


def test_a_private_fact_stays_out_of_the_repository(repo, home):
    save(repo, "Never nap", "--private")
    assert (repo.status(), repo.json("list")["facts"][0]["private"]) == ("", True)
    assert stat.S_IMODE((home / ".moh").stat().st_mode) == 0o700


def test_private_facts_follow_worktrees_a_move_and_a_new_remote(repo, tmp_path):
    save(repo, "Never nap", "--private")
    repo.git("worktree", "add", "-q", tmp_path / "other")
    assert Repo(tmp_path / "other").facts() == ["Never nap"]
    repo.git("remote", "add", "origin", "https://example.com/shop.git")
    assert Repo(repo.path.rename(tmp_path / "moved")).facts() == ["Never nap"]


def test_a_private_fact_overrides_a_shared_one_for_its_owner_alone(repo, monkeypatch, tmp_path):
    own = save(repo, "Always nap", "--private", "--replaces", save(repo, "Never nap"))
    assert repo.facts() == ["Always nap"]
    with monkeypatch.context() as teammate:
        teammate.setenv("MOH_HOME", str(tmp_path))
        assert repo.facts() == ["Never nap"]
    repo.moh("forget", own)
    assert repo.facts() == ["Never nap"]


def test_a_shared_fact_never_quotes_the_private_one_it_replaces(repo):
    save(repo, "Meals are flexible", "--replaces", save(repo, "Zanzibar lunch is at noon", "--private"))
    assert repo.facts() == ["Meals are flexible"]
    assert b"Zanzibar" not in b"".join(snapshot(repo).values())


def test_forgetting_a_private_fact_does_not_hide_a_teammates_copy(repo):
    repo.moh("forget", save(repo, "Never nap", "--private"))
    repo.write({CONVENTIONS: "- Never nap (2026-04-01)\n"})
    assert repo.facts() == ["Never nap"]


@pytest.mark.parametrize("how", [[], ["--purge", "--yes"]])
def test_forgetting_a_private_fact_leaves_the_teams_copy(repo, how):
    own = save(repo, "Never nap", "--private")
    repo.commit({CONVENTIONS: "- Never nap (2026-01-01)\n"})
    assert repo.moh("forget", own, *how).code == 0
    assert (repo.facts(), repo.status()) == (["Never nap"], "")


def test_the_teams_fact_returns_when_the_last_of_several_overrides_goes(repo):
    first = save(repo, "Always nap", "--private", "--replaces", save(repo, "Never nap"))
    repo.commit()
    second = save(repo, "Rest after lunch", "--private", "--replaces", first)
    assert repo.json("remember", "Never nap", "--replaces", second)["action"] == "duplicate"
    assert (repo.facts(), repo.status()) == (["Never nap"], "")


def test_forgetting_a_fact_that_is_overridden_here_retires_it_for_the_team(repo):
    save(repo, "Always nap", "--private", "--replaces", shared := save(repo, "Never nap"))
    repo.moh("forget", shared)
    assert "nap" not in repo.read(INDEX) + repo.read(CONVENTIONS)


def test_share_moves_a_fact_and_its_override_into_the_repository(repo, monkeypatch, tmp_path):
    draft = save(repo, "Zanzibar naps", "--private", "--replaces", save(repo, "Never nap"))
    own = save(repo, "Rest after lunch", "--private", "--replaces", draft)
    assert repo.moh("share", own).code == 0
    assert [(fact["text"], fact["private"]) for fact in repo.json("list")["facts"]] == [
        ("Rest after lunch", False)
    ]
    assert b"Zanzibar" not in b"".join(snapshot(repo).values())
    monkeypatch.setenv("MOH_HOME", str(tmp_path))
    assert repo.facts() == ["Rest after lunch"]


def test_sharing_what_is_already_shared_is_refused(repo):
    done = repo.moh("share", save(repo, "Never nap"))
    assert (done.code, "already shared" in done.err) == (1, True)


def test_captures_are_decided_one_key_at_a_time(repo):
    for text in ("Never nap", "Always knock", "Otters hold hands", "Seals sleep"):
        remember(Memory(repo.path).store, text, topic="habits", private=True, captured=True)
    assert "4 captured facts" in repo.moh("share").out
    terminal = Terminal(repo, "share")
    for key in "se":
        terminal.answer("[q]uit", key)
    terminal.answer("> Always knock", " twice\r")
    for key in "kf":
        terminal.answer("[q]uit", key)
    assert terminal.finish() == 0
    left = {fact["text"]: fact["private"] for fact in repo.json("list")["facts"]}
    assert left == {"Never nap": False, "Always knock twice": False, "Otters hold hands": True}
    assert repo.moh("share").out == "No captured facts or suggestions are waiting.\n"
