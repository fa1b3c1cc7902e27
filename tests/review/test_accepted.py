import json

import pytest

from tests.review.planted import SECRET, TOPIC
from tests.support import ROOT

LINE = f"- The manual's sample token is {SECRET}\n"
SAMPLE = ROOT / "tests/review/samples/accepted-v1.md"


def accept(repo, *flags):
    """Accept the only problem, and name its record."""
    [problem] = repo.json("check", *flags)["problems"]
    [acceptance] = repo.json("check", "--accept", problem["id"])["accepted"]
    return acceptance["record"]


def codes(repo, *flags):
    return [problem["code"] for problem in repo.json("check", *flags)["problems"]]


def test_an_accepted_secret_is_quiet_and_still_never_served(repo):
    repo.commit({TOPIC: LINE})
    record = accept(repo)
    assert repo.moh("check", "--strict") == (0, "No problems in 1 file. 1 problem is accepted.\n", "")
    assert SECRET[4:12] not in repo.read(record) + repo.moh("recall").out
    assert "sample token is [redacted: " in repo.moh("recall").out


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({TOPIC: f"# Samples\n\n- Another\n  {LINE}".replace("\n", "\r\n")}, []),
        ({TOPIC: "", ".agents/memory/samples.md": LINE}, []),
        ({TOPIC: LINE.replace(SECRET, SECRET[:-1] + "Z")}, ["secret"]),
        ({TOPIC: LINE.replace("sample", "live")}, ["secret"]),
        ({".agents/retro/log.txt": LINE}, ["secret"]),
    ],
)
def test_it_follows_the_line_and_lapses_with_it(repo, files, expected):
    repo.commit({TOPIC: LINE})
    accept(repo)
    repo.write(files)
    assert codes(repo) == expected


def test_a_commit_passes_once_the_record_is_staged(repo):
    repo.write({TOPIC: LINE})
    repo.git("add", "-A")
    repo.write({TOPIC: "- Since changed\n"})
    record = accept(repo, "--staged")
    done = repo.moh("check", "--staged")
    assert done.code == 1
    assert f"git add {record}" in done.err
    repo.git("add", record)
    assert repo.moh("check", "--staged") == (0, "", "")


def test_branches_that_accept_the_same_line_merge_and_review_lists_it(repo):
    repo.commit({TOPIC: LINE})
    repo.git("switch", "-qc", "one")
    record = accept(repo)
    repo.commit({record: repo.read(record).replace("sample token", "harmless thing")})
    [listed] = repo.json("review", "main")["accepted"]
    assert (listed["code"], listed["file"], listed["record"]) == ("secret", TOPIC, record)
    assert "sample token is [redacted" in repo.moh("review", "main").out
    repo.git("reset", "-q", "--hard", "main")
    accept(repo)
    repo.commit()
    repo.git("switch", "-qc", "two", "main")
    repo.write({TOPIC: f"- Moved down\n{LINE}"})
    accept(repo)
    repo.commit()
    repo.git("merge", "-q", "--no-edit", "one")
    assert repo.git("ls-files", ".agents/accepted").split() == [record]
    assert repo.json("review", "one")["accepted"] == []


def test_only_the_named_problem_of_a_line_is_accepted(repo):
    repo.commit({TOPIC: "- See [a](a.md) and [b](b.md)\n"})
    first, second = repo.json("check")["problems"]
    assert "Accepted broken-pointer" in repo.moh("check", "--accept", first["id"]).out
    assert repo.json("check")["problems"] == [second]
    assert repo.moh("check", "--accept", first["id"]).code == 0


def test_nothing_is_written_if_an_id_is_unknown_or_has_no_line(repo):
    repo.commit({TOPIC: LINE, ".agents/memory/z.md": b"\xff\xfe\x00"})
    secret, unreadable = (problem["id"] for problem in repo.json("check")["problems"])
    assert "no problem has the ID 00000000" in repo.moh("check", "--accept", secret, "--accept", "0" * 8).err
    assert "has no line" in repo.moh("check", "--accept", unreadable).err
    assert repo.status() == ""


def test_a_record_of_version_1_holds(repo):
    repo.commit({TOPIC: LINE, ".agents/accepted/any-name.md": SAMPLE.read_text()})
    assert codes(repo) == []


@pytest.mark.parametrize(
    ("old", "new", "said"), [("version: 1", "version: 2", "needs a later moh"), ("id:", "di:", "lacks `id`")]
)
def test_a_record_that_cannot_be_read_accepts_nothing(repo, old, new, said):
    repo.commit({TOPIC: LINE, ".agents/accepted/a.md": SAMPLE.read_text().replace(old, new)})
    done = repo.moh("check")
    assert done.code == 1
    assert said in done.err


def test_review_lists_only_the_secrets_that_the_branch_adds(repo):
    repo.commit({TOPIC: LINE})
    repo.git("switch", "-qc", "work")
    repo.commit({TOPIC: f"- CI uses {SECRET}\n{LINE}"})
    assert [(p["line"], p["level"]) for p in repo.json("review", "main")["secrets"]] == [(1, "error")]
    assert "::error " in repo.moh("review", "main", "--format", "github").out


def test_prune_leaves_a_fact_that_is_accepted_as_true(new_repo):
    repo = new_repo({TOPIC: "- Seed with `db/seed.sh`\n", "db/seed.sh": "seed", "db/wipe.sh": "wipe"})
    repo.git("rm", "-qr", "db")
    repo.commit()
    accept(repo)
    repo.moh("remember", "Tables are emptied by `db/wipe.sh`")
    repo.moh("prune", "--yes")
    assert repo.facts() == ["Seed with `db/seed.sh`"]


@pytest.mark.parametrize("file", [TOPIC, ".cursor/rules/build.mdc"])
def test_an_accepted_stale_line_is_served_as_true_until_it_changes(repo, file):
    def is_called_stale():
        start = {"hook_event_name": "SessionStart", "session_id": "one", "cwd": str(repo.path)}
        said = repo.moh("hook", "claude", stdin=json.dumps(start)).out
        assert "the bundle" in said
        listed = repo.json("list", "--stale", *["--instructions"] * (file != TOPIC))["facts"]
        assert bool(listed) == ("[stale" in said)
        return bool(listed)

    line = "---\nalwaysApply: true\n---\n- Always serve the bundle, which\n  is in `out/bundle.js`\n"
    repo.commit({file: line, "out/bundle.js": "", "out/index.html": ""})
    repo.git("rm", "-q", "out/bundle.js")
    repo.commit()
    assert codes(repo)
    assert is_called_stale()
    accept(repo)
    assert not is_called_stale()
    assert not repo.json("prune", "--dry-run")["proposals"]
    repo.write({file: line.replace("is in", "lies in")})
    assert is_called_stale()
