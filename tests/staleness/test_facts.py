import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from moh.base.project import Project
from moh.staleness.facts import staleness
from tests.support import ROOT


def why(repo, text, *paths):
    return staleness(Project(repo.path))(
        SimpleNamespace(id="", type="project", text=text, paths=paths, is_global=False)
    )


def commit(repo, files=None):
    repo.commit(files)
    return repo.git("rev-parse", "HEAD")[:7]


def scripts(**bodies):
    return json.dumps({"scripts": bodies})


def test_what_history_removed_is_stale_and_nothing_else_is(new_repo):
    kept = ["src/app.py", "web/config.json"]
    removed = [
        "scripts/seed.sh",
        "legacy/a.py",
        "src/old_helper.py",
        "vendor/Next.js",
        "dist/app.js",
        "config.json",
    ]
    repo = new_repo(
        {name: name for name in [*kept, *removed, "scripts/deploy.sh", "db/migrations/1.sql"]}
        | {
            "package.json": scripts(e2e="playwright", docs="vitepress", lint="eslint"),
            "Makefile": "ship:\n\tx\n",
        }
    )
    repo.git("rm", "-q", "Makefile", *removed)
    repo.git("mv", "scripts/deploy.sh", "scripts/release.sh")
    repo.git("mv", "db/migrations", "db/changes")
    files = {"package.json": scripts(browser="playwright"), "web/package.json": scripts(lint="eslint")}
    sha = commit(repo, files | {".gitignore": "dist/\n"})
    repo.git("mv", "scripts/release.sh", "scripts/ship.sh")
    commit(repo)

    expected = {
        "Seed with scripts/seed.sh": f"`scripts/seed.sh` was removed in {sha}",
        "Deploy with scripts/deploy.sh": f"`scripts/deploy.sh` was renamed to `scripts/ship.sh` in {sha}",
        "Keep out of legacy/": f"`legacy/` was removed in {sha}",
        "Schemas are in db/migrations": f"`db/migrations` was renamed to `db/changes` in {sha}",
        "Dates are parsed in old_helper.py": f"`old_helper.py` was removed in {sha}",
        "Seed with seed.sh": f"`seed.sh` was removed in {sha}",
        "Run npm run e2e": f"script `e2e` was renamed to `browser` in {sha}",
        "Run pnpm docs": f"script `docs` was removed in {sha}",
        "Run `make ship`": f"make target `ship` was removed in {sha}",
        "Run npm run lint": None,
        "Run npm run never-had on docs/never-had.md": None,
        "The site is built on Next.js": None,
        "The build writes dist/app.js": None,
        "Settings are in config.json, and code in src/": None,
    }
    assert {text: why(repo, text) for text in expected} == expected
    assert (
        why(repo, "A rule", "db/migrations/*.sql")
        == f"`db/migrations/*.sql` was renamed to `db/changes/*.sql` in {sha}"
    )
    assert why(repo, "A rule", "src/**/*.py", "planned/**") is None


def test_the_answer_follows_the_checkout_whatever_is_cached(new_repo):
    repo = new_repo({"a/x.sh": "x", "package.json": scripts(e2e="x")})
    assert why(repo, "Run a/x.sh or b/y.sh") is None
    repo.git("switch", "-qc", "side")
    (repo.path / "a/x.sh").unlink()
    repo.write({"package.json": scripts()})
    assert why(repo, "Run a/x.sh") == "`a/x.sh` was removed in an uncommitted change"
    assert why(repo, "Run npm run e2e") == "script `e2e` was removed in an uncommitted change"
    sha = commit(repo, {"b/y.sh": "y"})
    assert why(repo, "Run a/x.sh") == f"`a/x.sh` was removed in {sha}"
    repo.git("rm", "-q", "b/y.sh")
    commit(repo)
    assert why(repo, "Run b/y.sh")
    repo.git("switch", "-q", "main")
    assert why(repo, "Run a/x.sh or b/y.sh") is None


@pytest.mark.parametrize("damage", [None, "", "[]", '{"version": 1, "head": "HEAD~9", "removals": 3}'])
def test_a_cache_of_version_1_is_used_and_a_damaged_one_is_not(repo, damage):
    head = repo.git("rev-parse", "HEAD").strip()
    sample = (ROOT / "tests/staleness/samples/removals-v1.json").read_text().replace("@HEAD@", head)
    cache = Project(repo.path).private_folder("cache") / "removals.json"
    cache.write_text(sample if damage is None else damage)
    assert why(repo, "Run a/x.sh") == ("`a/x.sh` was removed in 1234567" if damage is None else None)


def test_check_says_that_a_shallow_clone_hides_stale_facts(new_repo, tmp_path):
    repo = new_repo({".agents/NOTES.md": "Run a/x.sh\n"})
    repo.commit()
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), tmp_path)
    assert "git fetch --unshallow" in repo.moh("-C", tmp_path, "check").err
    assert repo.moh("check").err == ""


def test_git_is_not_run_for_facts_whose_names_are_all_there(new_repo, monkeypatch):
    repo = new_repo({"a/x.sh": "x", "package.json": scripts(e2e="x")})
    monkeypatch.delattr(subprocess, "run")
    assert why(repo, "Run a/x.sh, then npm run e2e", "a/**") is None


def test_recall_does_not_pay_for_gitpython(repo):
    code = "import sys, moh.staleness.facts; print({'git', 'ruamel', 'subprocess'} & set(sys.modules))"
    assert repo.run(sys.executable, "-c", code).out == "set()\n"
