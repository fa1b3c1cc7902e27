import json
import sys
from datetime import timedelta

import pytest

from moh.base.project import Project
from moh.retro.evidence.observation import portable
from moh.retro.notices import conversation_closed, notice, waiting_findings
from tests.retro.stories import START, archive, edit, read, search, shell, unknown, user

RERUNS = [shell("npm test")] * 4
WRONG = [unknown("python a", "sh: python: not found"), shell("python3 a")]
HUNT = [search("throttle"), search("rateLimit", "src/limiter.ts"), read("src/limiter.ts")]


def close(repo, day, *events):
    return conversation_closed(Project(repo.path), archive(repo, day, *events))


def test_a_conversation_that_closes_twice_counts_once_and_leaves_the_repository_alone(repo):
    (first,) = close(repo, 0, *RERUNS)
    (longer,) = close(repo, 0, *RERUNS, edit(), shell("npm test"))
    assert (longer.id, longer.confidence, len(longer.evidence)) == (first.id, first.confidence, 1)
    assert "5 times" in longer.summary
    assert close(repo, 1) == []
    assert (waiting_findings(Project(repo.path)), repo.status()) == ([longer], "")


def test_conversations_that_opened_differently_are_no_copies_of_each_other(repo):
    for day in range(2):
        archive(repo, day, user(f"Task {day}"), *[user()] * 4, *[shell("npm test")] * 4)
    assert len(repo.json("retro")["findings"][-1]["conversations"]) == 2


def test_the_notice_is_for_new_findings_and_at_most_once_in_48_hours(repo):
    def at(hours):
        return notice(Project(repo.path), START + timedelta(hours=hours))

    assert at(0) is None
    close(repo, 0, *RERUNS)
    assert at(1) == "moh: 1 new retro finding; run `moh retro` to review"
    assert at(100) is None
    close(repo, 1, *WRONG)
    assert (at(48), bool(at(49)), at(200)) == (None, True, None)


def test_a_decision_takes_a_finding_off_the_waiting_list_at_once(repo):
    (finding,) = close(repo, 0, *RERUNS)
    repo.write({finding.record: "---\nstatus: dismissed\n---\n"})
    assert notice(Project(repo.path), START) is None


def test_nothing_runs_when_retro_is_off(repo):
    close(repo, 0, *RERUNS)
    repo.write({"moh.json": '{"retro": {"enabled": false}}'})
    assert (close(repo, 1, *WRONG), notice(Project(repo.path), START)) == ([], None)


def test_the_second_pass_waits_for_the_tenth_conversation_or_for_deep(new_repo, home, tmp_path):
    repo = new_repo({"src/limiter.ts": ""})
    script = f"open({str(tmp_path / 'asked')!r}, 'a').write('x'); print('[]')"
    for day in range(8):
        archive(repo, day, *HUNT, user("No, return early instead of nesting"))
    (home / ".moh/config.json").write_text(json.dumps({"model": {"command": [sys.executable, "-c", script]}}))
    assert close(repo, 8) == waiting_findings(Project(repo.path)) == []
    close(repo, 9)
    close(repo, 10)
    assert (tmp_path / "asked").read_text() == "xx"  # Once for each of the two checks.
    standard, pointer = repo.json("retro", "--deep")["findings"]
    assert (tmp_path / "asked").read_text() == "xxxx"
    assert (standard["category"], pointer["category"]) == ("coding-standard", "navigation")

    repo.moh("retro", "apply", standard["id"], "--yes")
    assert repo.read("CODING_STANDARDS.md").endswith("- Return early instead of nesting.\n")
    assert "Read `CODING_STANDARDS.md`" in repo.git("show", "HEAD:AGENTS.md")
    repo.write({"AGENTS.md": "Limits are set in src/limiter.ts\n"})
    assert repo.json("retro")["findings"] == []


def test_a_rule_that_the_file_has_in_other_words_is_not_proposed(new_repo):
    assert close(new_repo({"AGENTS.md": "* Always use python3 instead of python\n"}), 0, *WRONG) == []


def test_committed_evidence_holds_no_secret_and_no_home(repo):
    token = "ghp_" + "aB3dE6gH9jK2" * 3
    repo.write({".agents/memory/rules.md": "- Never use npm\n"})
    close(repo, 0, shell(f"npm i --prefix /home/ada/x {repo.path}/web --token {token}"))
    repo.moh("retro", "--save")
    (file,) = (repo.path / ".agents/retro").iterdir()
    assert "npm i --prefix ~/x web --token [redacted" in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cd /srv/shop && cat /srv/shop/a /srv/shop2/b", "cd . && cat a /srv/shop2/b"),
        ("ls /Users/ada/x /root/y /opt/me/z src/home/page", "ls ~/x ~/y ~/z src/home/page"),
        (r'type "C:\Users\Ada Byron\x" c:\work\shop\a', r'type "~\x" a'),
    ],
)
def test_paths_are_made_the_same_on_every_machine(text, expected):
    (event,) = portable([shell(text)], ["/srv/shop", r"C:\work\shop"], "/opt/me")
    assert event.text == expected


def test_the_hot_path_loads_no_library(repo):
    script = (
        "import sys, moh.retro.notices; print({'git', 'ruamel', 'dataclasses', 'rich'} & set(sys.modules))"
    )
    assert repo.run(sys.executable, "-c", script).out == "set()\n"
