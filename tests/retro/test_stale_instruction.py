import json

import pytest

from moh.base.project import Project
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.retro.checks.protocol import CheckInput
from moh.retro.checks.stale_instruction import StaleInstruction

PROJECT = {
    "package.json": '{"scripts": {"build": "tsup"}}',
    "web/package.json": '{"scripts": {"e2e": "playwright test"}}',
    "web/src/app.ts": "",
    "Makefile": "docs:\n\tmkdocs build\n",
    "src/cart.js": "",
    ".gitignore": "src/gen/\n",
}
GONE = """\
Deploy with `npm run ship`, or `make release`.
Prices live in `src/price.js`; see [the list](src/old/list.md).

```sh
pnpm db:seed  # first
```
"""
LOOK_ALIKES = """\
Run `npm run build`, `npm run e2e`, `make docs`, `pnpm tsc` and `uv run pytest`. Make sure that they pass.
The app is `src/app.ts`, the cart `src/cart.js`, and types are in `src/gen/types.ts`.
Create `src/new-page.js` for a page, named like `src/foo.js` or `src/<name>/page.js`.
Node.js, `and/or`, `vendor/lib/x.js` and `~/.config/a.json` are not ours. Use bun instead of `npm run old`.
If there is one, run `npm run smoke`. `src/legacy.js` was removed.
The store is `src/shop.db`, secrets are in `src/.env.test`, and uploads in `src/data/`.
<!-- `npm run hidden` -->

```js
run("npm run example")
```
"""


def found(repo, records=()):
    project = Project(repo.path)
    given = CheckInput(project, project.config, Tree.working(Git(repo.path)), records)
    return list(StaleInstruction().find(given))


@pytest.fixture
def repo(new_repo):
    return new_repo({**PROJECT, "AGENTS.md": GONE, "CLAUDE.md": LOOK_ALIKES, "templates/AGENTS.md": GONE})


def test_what_is_gone_is_described_and_look_alikes_are_left_alone(repo):
    (finding,) = found(repo)
    assert (finding.summary, finding.proposal) == ("AGENTS.md names 5 things that are gone", None)
    assert finding.evidence == (
        "AGENTS.md:1: there is no script `ship`",
        "AGENTS.md:1: there is no make target `release`",
        "AGENTS.md:2: there is no `src/price.js`",
        "AGENTS.md:2: there is no `src/old/list.md`",
        "AGENTS.md:5: there is no script `db:seed`",
    )


def test_a_dismissal_covers_the_names_it_saw_and_no_later_one(repo):
    dismissed = found(repo)[0]._replace(status="dismissed")
    repo.git("rm", "-q", "web/src/app.ts")
    assert [f.summary for f in found(repo, [dismissed])] == ["CLAUDE.md names `src/app.ts`, which is gone"]


def test_history_says_what_became_of_a_thing(new_repo):
    repo = new_repo({"AGENTS.md": "Start with `setup.sh`.\n", "setup.sh": "echo ready\n"})
    repo.git("mv", "setup.sh", "bootstrap.sh")
    repo.commit()
    (finding,) = repo.json("retro")["findings"]
    assert "`setup.sh` was renamed to `bootstrap.sh` in" in finding["evidence"][0]
    assert "proposes no line" in repo.moh("retro", "apply", finding["id"], "--yes").err


def test_a_file_that_codex_would_cut_is_found_at_the_cut(new_repo):
    line = "x" * 1023 + "\n"
    (finding,) = found(new_repo({"AGENTS.md": line * 33, "web/AGENTS.md": line * 32}))
    assert (finding.file, finding.line) == ("AGENTS.md", 33)


def test_findings_are_kept_until_a_file_changes(new_repo, monkeypatch):
    repo = new_repo({"package.json": '{"scripts": {"dev": "vite"}}', "AGENTS.md": "Run `npm run seed`.\n"})
    first = repo.moh("retro", "--json").out
    assert "seed" in first
    with monkeypatch.context() as patched:
        patched.setattr("moh.retro.checks.stale_instruction.stale_lines", None)
        assert repo.moh("retro", "--json").out == first
    for task in ("sow", "reap"):
        (repo.path / "AGENTS.md").write_text(f"Run `npm run {task}`.\n")
        assert task in repo.moh("retro", "--json").out


def test_the_advice_names_a_patch_only_for_a_rename_that_is_safe(new_repo):
    rules = {"AGENTS.md": "Start with `setup.sh`.\n", "CLAUDE.md": "Each page has its `hooks.ts`.\n"}
    repo = new_repo(rules | {"setup.sh": "echo ready\n", "src/cart/hooks.ts": "export {}\n"})
    repo.git("mv", "setup.sh", "bootstrap.sh")
    repo.git("mv", "src/cart/hooks.ts", "src/cart/client.ts")
    repo.commit()
    advice = {finding.file: (finding.id, finding.advice) for finding in found(repo)}
    renamed, text = advice["AGENTS.md"]
    assert f"`moh retro show {renamed} --patch`" in text
    assert "+Start with `bootstrap.sh`." in repo.moh("retro", "show", renamed, "--patch").out
    assert advice["CLAUDE.md"][1] == "Correct or remove that line."


def test_a_skill_that_was_installed_from_elsewhere_is_left_alone(new_repo):
    sources = {"auth": {"sourceType": "github"}, "ours": {"sourceType": "local"}}
    skills = {f".agents/skills/{name}/SKILL.md": f"Run `npm run {name}`.\n" for name in (*sources, "deploy")}
    repo = new_repo(PROJECT | skills | {"skills-lock.json": json.dumps({"skills": sources})})
    assert [finding.file.split("/")[2] for finding in found(repo)] == ["deploy", "ours"]
    assert [problem["file"].split("/")[2] for problem in repo.json("check")["problems"]] == ["deploy", "ours"]
    repo.write({"skills-lock.json": "{"})
    assert len(found(repo)) == 3


def test_apply_is_recommended_only_for_a_finding_with_a_line(new_repo):
    repo = new_repo({"package.json": '{"scripts": {"dev": "vite"}}', "AGENTS.md": "Run `npm run seed`.\n"})
    assert "apply" not in repo.moh("retro").out
    repo.write({"package.json": '{"scripts": {"lint": "eslint ."}}'})
    (with_a_line,) = (finding["id"] for finding in repo.json("retro")["findings"] if finding["proposal"])
    assert f"2 open findings. Next: `moh retro apply {with_a_line}`" in repo.moh("retro").out


def test_a_line_that_was_accepted_as_a_false_alarm_is_no_finding(new_repo):
    repo = new_repo({"package.json": '{"scripts": {"dev": "vite"}}', "AGENTS.md": "Run `npm run seed`.\n"})
    repo.commit({"moh.json": '{"retro": {"failOn": 0.6}}'})
    assert len(found(repo)) == 1
    assert repo.moh("retro", "--check").code == 1
    [problem] = repo.json("check")["problems"]
    repo.moh("check", "--accept", problem["id"])
    assert not found(repo)
    repo.commit()
    assert repo.moh("retro", "--check").code == 0
