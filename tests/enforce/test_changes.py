"""Enforced rules at the commit and in the pull request."""

import json

import pytest

from moh.output.formats.registry import FORMATS
from tests.enforce.helpers import enforce
from tests.support import MOH

OLD = "".join(f"let a{n}\n" for n in range(9)) + "console.log('old')\nlet z\n"
NEW = "console.log('new')\n"


@pytest.fixture
def rule(repo):
    repo.commit({"src/cart.js": OLD, "db/1.sql": ""})
    repo.git("branch", "-M", "main")
    matchers = ("--text", "console.log(", "--path", "src/**", "--run", "node -p", "--edit", "db/**")
    rule = enforce(repo, "Log through pino", *matchers, "--commit")
    repo.git("switch", "-qc", "work")
    return rule


def broken(repo, files=None):
    repo.write(files or {})
    repo.git("add", "-A")
    problems = repo.json("check", "--staged")["problems"]
    return [(p["file"], p["line"]) for p in problems if (p["code"], p["level"]) == ("broken-rule", "error")]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"src/cart.js": OLD + NEW}, [("src/cart.js", 12)]),
        ({"src/cart.js": "console.log('old')\n" + OLD}, [("src/cart.js", 1)]),
        ({'src/é "a".js': ("\n" + NEW).encode("utf-16"), ".gitattributes": "* -diff"}, [('src/é "a".js', 2)]),
        ({"src/cart.js": OLD.replace("\n", "\r\n")}, []),
        ({"src/cart.js": OLD + "console.log(1) // moh:allow\n"}, []),
        ({"tools/a.js": NEW, "src/AGENTS.md": NEW, "src/a.bin": b"\0\0\0\1" + NEW.encode()}, []),
    ],
    ids=["added", "copied", "odd file", "line ends", "allowed", "out of scope"],
)
def test_a_commit_is_judged_by_the_lines_that_it_adds(repo, rule, files, expected):
    assert broken(repo, files) == expected


def test_a_rename_adds_no_line(repo, rule):
    repo.git("mv", "src/cart.js", "src/basket.js")
    assert broken(repo) == []
    assert broken(repo, {"src/basket.js": OLD + NEW}) == [("src/basket.js", 12)]


def test_only_what_is_staged_counts_and_a_new_rule_holds_at_once(repo):
    enforce(repo, "Log through pino", "--text", "console.log(")
    repo.write({"a.js": NEW})
    assert repo.moh("check", "--staged").code == 0
    repo.git("add", "a.js")
    done = repo.moh("check", "--staged")
    assert done.code == 1
    assert "Log through pino" in done.out
    assert repo.moh("check").code == 0


@pytest.mark.parametrize("how", ["--no-commit", "--squash"])
def test_a_line_that_a_merge_brings_in_is_not_added(repo, rule, how):
    repo.commit({"src/cart.js": OLD + NEW})
    repo.git("switch", "-q", "main")
    repo.commit({"src/cart.js": "let first\n" + OLD})
    repo.git("merge", "-q", how, "work")
    assert broken(repo) == []
    slipped = repo.read("src/cart.js") + "console.log(3)\n"
    assert broken(repo, {"src/cart.js": slipped}) == [("src/cart.js", 14)]


def test_a_clean_merge_passes_its_git_hook(repo, rule):
    repo.commit({"src/a.js": NEW})
    repo.git("switch", "-q", "main")
    repo.write({".git/hooks/pre-merge-commit": f"#!/bin/sh\necho checked; '{MOH}' check --staged\n"})
    (repo.path / ".git/hooks/pre-merge-commit").chmod(0o755)
    done = repo.run("git", "merge", "--no-ff", "--no-edit", "work")
    assert (done.code, "checked" in done.err) == (0, True)


def test_check_names_what_is_wrong_with_a_rules_file(repo, rule):
    text = repo.read(rule["file"])
    files = {
        "torn": "{[",
        "newer": text.replace("version: 1", "version: 2"),
        "piped": text.replace("-p", "| sh"),
    }
    repo.write({f".agents/enforced/{name}.md": each for name, each in files.items()})
    repo.write({rule["file"]: text.replace("pino", "pi\u202eno")})
    found = {(p["file"], p["code"]) for p in repo.json("check")["problems"]}
    unusable = {(f".agents/enforced/{name}.md", "unusable-rule") for name in files}
    assert found == {*unusable, (rule["file"], "invisible-character")}


@pytest.mark.parametrize("format", FORMATS)
def test_a_branch_cannot_pass_by_removing_the_rule(repo, rule, format):
    assert repo.moh("review", "main", "--check").code == 0
    repo.git("rm", "-q", rule["file"])
    repo.commit({"src/a.js": NEW})
    done = repo.moh("review", "main", "--check", "--format", format)
    assert (done.code, repo.moh("review", "main").code) == (1, 0)
    assert all(words in done.out for words in ("Log through pino", "src/a.js", "no longer stops"))
    if format == "sarif":
        first = json.loads(done.out)["runs"][0]["results"][0]
        assert (first["ruleId"], first["level"]) == ("broken-rule", "error")


def test_a_rule_that_the_base_gained_since_the_fork_holds_and_its_lines_do_not_count(repo, rule):
    repo.commit({"a.py": "breakpoint()\n"})
    repo.git("switch", "-q", "main")
    late = enforce(repo, "Leave no breakpoint", "--text", "breakpoint()")
    repo.commit({"src/theirs.js": NEW})
    repo.git("switch", "-q", "work")
    expected = [{"rule": late["id"], "text": late["text"], "file": "a.py", "line": 1}]
    assert repo.json("review", "main")["violations"] == expected
    repo.git("merge", "-q", "--no-edit", "main")
    assert repo.json("review", "main")["violations"] == expected


def test_exceptions_and_protected_files_are_listed_and_pass(repo, rule):
    assert broken(repo, {"src/a.js": NEW, "src/b.js": "console.log(1) // moh:allow\n", "db/1.sql": "drop"})
    repo.moh("check", "--accept", repo.json("check", "--staged")["problems"][0]["id"])
    assert broken(repo) == []
    repo.commit()
    review = repo.json("review", "main")
    assert [each["file"] for each in review["allowed"]] == ["src/a.js", "src/b.js"]
    assert [each["file"] for each in review["protected"]] == ["db/1.sql"]
    done = repo.moh("review", "main", "--check")
    assert done.code == 0
    assert all(place in done.out for place in ("src/b.js:1", "db/1.sql"))


@pytest.mark.parametrize(
    ("old", "new", "change", "summary"),
    [
        ("never run: node -p\n", "", "weakened", "no longer stops running `node -p`"),
        ("src/**", "src/a/**", "weakened", "now holds in `src/a/**`, and held in `src/**`"),
        ("only in: src/**", "", "changed", "now holds everywhere, and held in `src/**`"),
        ("pino", "winston\nnever run: a", "changed", "now stops running `a`; was worded: Log through pino"),
        (
            "version: 1",
            "",
            "removed",
            "no longer stops running `node -p`, editing `db/**` and adding `console.log(` in `src/**`",
        ),
    ],
)
def test_a_change_to_a_rule_is_told_in_a_reviewers_words(repo, rule, old, new, change, summary):
    repo.commit({rule["file"]: repo.read(rule["file"]).replace(old, new)})
    assert [(e["change"], e["summary"]) for e in repo.json("review", "main")["enforced"]] == [
        (change, summary)
    ]


def test_a_rule_that_is_removed_and_added_again_is_compared_with_itself(repo, rule):
    repo.git("mv", rule["file"], ".agents/enforced/logging.md")
    repo.commit()
    assert repo.json("review", "main")["enforced"] == []
    repo.moh("enforce", "--remove", "logging", "--yes", "--commit")
    enforce(repo, rule["text"], "--run", "node -p", "--commit")
    enforce(repo, "Use pnpm", "--run", "npm", "--commit")
    assert [each["change"] for each in repo.json("review", "main")["enforced"]] == ["weakened", "added"]
