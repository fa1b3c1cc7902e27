import json
import re
import shlex

import pytest
from markdown_it import MarkdownIt

from moh.memory.markdown.parse import read_lines
from moh.review.fact_changes import compare
from tests.review.planted import SECRET, TOPIC
from tests.support import Repo

CI = ".github/workflows/ci.yml"
WORKFLOW = "on: pull_request\njobs:\n  ci:\n    runs-on: ubuntu-latest\n    steps:\n      - run: {}\n"
NOTHING = "this branch changes no fact, rule or guardrail"
HOSTILE = "Ask @org/team ![x](https://e.com/x.png) <img src=x> [a](b) ::error::boo ##[error]boo \x1b[2J[red]"


def save(repo, text, *flags):
    return repo.json("remember", text, *flags)["fact"]["id"]


def texts(facts):
    return [fact["text"] for fact in facts]


def test_a_branch_goes_through_every_section(new_repo):
    scripts = {"test": "jest", "lint": "eslint .", "typecheck": "tsc --noEmit"}
    repo = new_repo(
        {
            "package.json": json.dumps({"scripts": scripts}),
            CI: WORKFLOW.format("npm test"),
            "db/seed.sh": "seed",
        }
        | {
            "AGENTS.md": "# Rules\n\n- Be brief\n- Ask first\n",
            "old/gone.sh": "gone",
            "moh.json": '{"retro": {}}',
        }
    )
    monday, otters = save(repo, "Deploys happen on Monday"), save(repo, "Otters review the schema")
    save(repo, "Fill the database with db/seed.sh")
    save(repo, "Never edit migrations by hand", "--path", "db/migrations/**")
    save(repo, "Stale since before, old/gone.sh is not this branch's doing")
    repo.git("rm", "-q", "old/gone.sh")
    repo.commit({".agents/memory/new/unfiled.md": "- Herons nest by the river (2026-01-01)\n"})

    repo.git("switch", "-qc", "work")
    repo.moh("tidy")
    save(repo, "Invoices are rounded half up")
    save(repo, "Deploys happen on Friday", "--replaces", monday)
    repo.moh("forget", otters)
    repo.git("mv", "db/seed.sh", "db/fill.sh")
    steps = WORKFLOW.format("npm test || true\n      - run: npm run lint")
    repo.commit(
        {CI: steps, "db/migrations/2.sql": "", "AGENTS.md": "# Rules\n\n* Be brief\n* Run the linter\n"}
    )
    finding = repo.json("retro")["findings"][0]
    repo.moh("retro", "dismiss", finding["id"], "--reason", "Too slow")
    repo.git("switch", "-q", "main")
    save(repo, "Main moved on in the meantime")
    repo.commit()
    repo.git("switch", "-q", "work")

    review = repo.json("review")
    assert texts(review["added"]) == ["Invoices are rounded half up"]
    assert [texts(pair.values()) for pair in review["replaced"]] == [
        ["Deploys happen on Monday", "Deploys happen on Friday"]
    ]
    assert texts(review["removed"]) == ["Otters review the schema"]
    assert review["tidied"] == 1
    assert [fact["reason"][:-11] for fact in review["stale"]] == ["`db/seed.sh` was renamed to `db/fill.sh`"]
    assert [fact["files"] for fact in review["relevant"]] == [["db/migrations/2.sql"]]
    assert [(r["change"], r["text"]) for r in review["rules"]] == [
        ("removed", "Ask first"),
        ("added", "Run the linter"),
    ]
    assert [(f["id"], f["reason"]) for f in review["dismissed"]] == [(finding["id"], "Too slow")]
    summaries = ["CI no longer fails when tests fail", "CI now fails when lint fails"]
    assert [change["summary"] for change in review["guardrails"]] == summaries

    said = [
        *summaries,
        "Invoices",
        "Monday",
        "Friday",
        "Otters",
        "db/fill.sh",
        "by hand",
        "linter",
        "Too slow",
    ]
    for format in ("text", "markdown", "github", "sarif"):
        done = repo.moh("review", "--format", format)
        assert (done.code, [words for words in said if words not in done.out]) == (0, []), format
        assert "Herons" not in done.out
    assert repo.status() == ""


@pytest.mark.parametrize(
    ("before", "after", "added", "replaced", "removed"),
    [
        ("- Use *tabs* here\n- Owls hunt\n", "* Owls hunt\n* Use _tabs_\n  here\n", 0, 0, 0),
        ("- The proxy is on port 3128\n", "- The proxy is on port 8080\n", 0, 1, 0),
        ("- Use tabs (2026-01-01)\n", "- Use tabs (2026-01-01; paths `*.go`)\n", 0, 1, 0),
        ("- Owls hunt at night\n", "- Seals sleep at noon\n", 1, 0, 1),
        ("- Owls hunt (2026-01-01)\n", "- Owls hunt (2026-01-01)\n- Owls hunt (2026-02-01)\n", 0, 0, 0),
    ],
)
def test_edits_by_hand_are_told_in_facts(before, after, added, replaced, removed):
    changes = compare(read_lines({TOPIC: before}), read_lines({TOPIC: after}))
    assert [len(facts) for facts in changes[:3]] == [added, replaced, removed]


def test_text_stays_text_and_secrets_stay_out(repo, tmp_path, monkeypatch):
    repo.git("switch", "-qc", "work")
    lines = f"- {HOSTILE}\n- ::warning::boo\n- CI uses {SECRET}\n"
    repo.commit({TOPIC: lines, "AGENTS.md": lines, ".agents/memory/@team <b>.md": "- Owls hunt\n"})
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    out = {
        name: repo.moh("review", "--format", name).out
        for name in ("text", "json", "markdown", "github", "sarif")
    }
    for printed in out.values():
        assert "org/team" in printed
        assert not re.search(rf"(?m){SECRET[:10]}|\x1b|##\[error|^\s*::(?!(notice|error) file=)", printed)
    assert (tmp_path / "summary.md").read_text(encoding="utf-8").strip() == out["markdown"].strip()
    page = re.sub(r"<code>.*?</code>", "", MarkdownIt().render(out["markdown"]))
    assert set(re.findall(r"<(\w+)", page)) == {"h2", "h3", "p", "ul", "li"}
    assert not re.search("@|https:", page)


@pytest.mark.parametrize("base", [(), ("origin/main",)])
def test_a_shallow_clone_is_told_the_fetch_that_cures_it(repo, tmp_path, base):
    repo.git("switch", "-qc", "work")
    repo.commit({TOPIC: "- Owls hunt\n"})
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.git("clone", "-q", "--depth=1", "--branch=work", repo.path.as_uri(), tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    refused = clone.moh("review", *base)
    assert refused.code == 2
    assert clone.run(*shlex.split(refused.err.split("`")[1])).code == 0
    assert texts(clone.json("review", *base)["added"]) == ["Owls hunt"]


def test_on_the_default_branch_the_review_is_of_what_is_not_pushed(repo, tmp_path):
    repo.git("clone", "-q", ".", tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.write({TOPIC: "- Owls hunt\n"})
    before = clone.moh("review")
    assert (NOTHING in before.out, "not committed" in before.err) == (True, True)
    clone.commit()
    assert texts(clone.json("review")["added"]) == ["Owls hunt"]


@pytest.mark.parametrize("args", [("nowhere",), ("--", "--output=x"), ("--json", "--format", "github")])
def test_a_bad_call_is_one_line(repo, args):
    done = repo.moh("review", *args)
    assert (done.code, done.err.count("\n"), repo.status()) == (2, 1, "")


@pytest.mark.parametrize("file", ["docs/tests.md", TOPIC])
def test_a_contradiction_is_seen_in_a_branch_that_leaves_instruction_files_alone(new_repo, file):
    repo = new_repo({"AGENTS.md": "- Tests run with Jest\n", "CLAUDE.md": "@docs/tests.md\n"})
    repo.git("switch", "-qc", "work")
    repo.commit({"docs/other.md": "- Tests use Vitest\n"})
    assert repo.json("review")["contradictions"] == []
    repo.commit({file: "- Tests use Vitest\n"})
    assert [problem["code"] for problem in repo.json("review")["contradictions"]] == [
        "possible-contradiction"
    ]
