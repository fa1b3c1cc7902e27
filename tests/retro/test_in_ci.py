import json

import pytest

from tests.retro.stories import UNGUARDED, archive, shell
from tests.support import Repo


@pytest.fixture
def repo(new_repo):
    return new_repo(UNGUARDED)


def checked(repo):
    done = repo.moh("retro", "--check", "--json")
    return done.code, json.loads(done.out)["findings"]


def test_a_rule_does_not_pass_the_check_and_a_dismissal_does_even_in_a_shallow_clone(repo, tmp_path):
    code, (finding,) = checked(repo)
    assert code == 1
    repo.moh("retro", "apply", finding["id"], "--yes")
    assert checked(repo)[0] == 1
    repo.moh("retro", "dismiss", finding["id"])
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), tmp_path)
    clone = Repo(tmp_path)
    clone.git("switch", "-q", "--detach")
    assert checked(clone) == (0, [])


def test_only_tracked_files_have_a_say_and_nothing_is_written(repo, home):
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\nnpm run lint && npm test\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    code, (finding,) = checked(repo)
    assert (code, finding["confidence"], (home / ".moh").exists()) == (1, 0.80, False)
    assert [f["confidence"] for f in repo.json("retro")["findings"]] == [0.60]
    archive(repo, 0, *[shell("npm test", 300)] * 5)
    assert repo.moh("retro", "dismiss", finding["id"], "--no-commit").code == 0
    (home / ".moh/config.json").write_text('{"retro": {"failOn": 1, "enabled": false}}')
    assert checked(repo) == (1, [finding])
    repo.write({"moh.json": '{"retro": {"failOn": 0.9}}'})
    assert checked(repo) == (0, [finding])


def test_each_format_carries_the_finding_and_keeps_its_text_inert(new_repo, tmp_path, monkeypatch):
    repo = new_repo({"@team #1/package.json": UNGUARDED["package.json"]})
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    github, markdown, sarif = (
        repo.moh("retro", "--check", "--format", f) for f in ("github", "markdown", "sarif")
    )
    assert github.code == markdown.code == sarif.code == 1
    (annotation,) = github.out.splitlines()
    assert annotation.startswith(
        "::error file=@team #1/package.json,line=3,title=moh missing-guardrail::lint and"
    )
    assert (tmp_path / "summary").read_text("utf-8") == markdown.out + "\n"
    assert "`@team` `#1/package.json:3`" in markdown.out
    (result,) = json.loads(sarif.out)["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("missing-guardrail", "error")


@pytest.mark.parametrize(("fail_on", "code"), [(0.79, 1), (0.80, 1), (0.81, 0)])
def test_a_finding_fails_the_check_from_fail_on_upward(repo, fail_on, code):
    repo.commit({"moh.json": json.dumps({"retro": {"failOn": fail_on}})})
    exit_code, (finding,) = checked(repo)
    assert (exit_code, finding["confidence"]) == (code, 0.80)
