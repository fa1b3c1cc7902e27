import json
import subprocess

import pytest

from moh.base.project import Project

TOPIC = ".agents/memory/project-conventions.md"
PROJECT = '[project]\nname = "kiln"\nrequires-python = ">={}"\n[project.optional-dependencies]\n{} = ["x"]\n'


def stale(repo, *flags):
    """Each report as `line: message`, with no commit's ID."""
    problems = [p for p in repo.json("check", *flags)["problems"] if p["code"].startswith("stale-")]
    return [f"{p['line']}: {p['message'].rpartition(' in ')[0] or p['message']}" for p in problems]


def changed(new_repo, files, then=None, moved=(), gone=()):
    repo = new_repo(files)
    for old, new in moved:
        (repo.path / new).parent.mkdir(parents=True, exist_ok=True)
        repo.git("mv", old, new)
    if gone:
        repo.git("rm", "-rq", *gone)
    repo.commit(then)
    return repo


def test_what_was_true_when_it_was_written_and_is_not_now_is_stale(new_repo):
    text = (
        "Imports run in `LedgerJob`, and mail in\n`send_digest()`. `Mailer` sends it.\n\n"
        "- `MAX_TRIES` is 3, `PAGE_SIZE` is 1,000 and `mode` (default: `fast`) is free\n"
        "- Needs Python 3.9+, Go 1.21 and Node 22\n"
        "- Mock with `wirefake`, and parse with `tickparse`\n\n"
        "```sh\npip install '.[checks]'\nDEBUG_LEVEL=1 run\n```\n"
    )
    old = "class LedgerJob: ...\n\n\nclass Mailer: ...\ndef send_digest(): ...\n"
    files = {
        "AGENTS.md": text,
        "jobs.py": old,
        "limits.py": 'MAX_TRIES = 3\nPAGE_SIZE = 1_000\nmode = "fast"\nDEBUG_LEVEL = 1\n',
        "pyproject.toml": PROJECT.format("3.9", "checks"),
        "go.mod": "go 1.21.3\n",
        ".nvmrc": "v22.1.0\n",
        "package.json": '{"devDependencies": {"wirefake": "1", "tickparse": "1"}}',
    }
    then = {
        "jobs.py": "class IngestJob: ...\n\n\nclass Mailer: ...\n",
        "limits.py": 'MAX_TRIES = 5  # was 3\nmode = "safe"\nDEBUG_LEVEL = 2\n',
        "paging.py": "PAGE_SIZE: int = Field(default=1000)\n",
        "pyproject.toml": PROJECT.format("3.11", "dev"),
        "go.mod": "go 1.21.9\n",
        "package.json": '{"devDependencies": {"tickparse": "2"}}',
    }
    repo = changed(new_repo, files, then)
    culprit = repo.git("rev-parse", "HEAD")[:7]
    repo.commit({"later.py": "x = 1\n"})
    assert stale(repo) == [
        "1: `LedgerJob` was renamed to `IngestJob`",
        "2: `send_digest` was removed",
        "4: `MAX_TRIES` was changed from `3` to `5`",
        "4: `mode` was changed from `fast` to `safe`",
        "5: `Python 3.9` was changed to `Python 3.11`",
        "6: dependency `wirefake` was removed",
        "9: extra `checks` was removed",
    ]
    problems = repo.json("check")["problems"]
    assert {(p["level"], p["message"][-7:]) for p in problems} == {("note", culprit)}


def test_a_symbol_that_was_not_ours_when_the_line_was_written_is_left_alone(new_repo):
    files = {"a.ts": "function oldName() {}\nconst a = b as const satisfies C; libraryCall(a);\n"}
    repo = new_repo({**files, "AGENTS.md": "Prefer `satisfies`. Call `libraryCall` and `neverThere`.\n"})
    repo.commit({"a.ts": "\n"})
    repo.commit({"CLAUDE.md": "Upgraders will know `oldName`.\n"})
    assert stale(repo) == []


def test_the_commit_named_is_the_one_that_removed_a_symbol_and_not_one_that_moved_it(new_repo):
    repo = new_repo({"AGENTS.md": "Use `load_rows`.\n", "a.py": "def load_rows(): ...\n"})
    assert stale(repo) == []
    repo.commit({"a.py": "\n", "b.py": "def load_rows(): ...\n"})
    assert stale(repo) == []
    repo.write({"b.py": "\n"})
    assert "removed in an uncommitted change" in repo.moh("check").out
    repo.commit()
    assert f"removed in {repo.git('rev-parse', 'HEAD')[:7]}" in repo.moh("check").out
    repo.commit({"c.py": "load_rows = 1\n"})
    assert stale(repo) == []


def test_a_word_of_many_files_is_gone_only_when_the_last_loses_it(new_repo):
    files = {f"m{n:02}.py": "def load_rows(): ...\n" for n in range(14)}
    repo = new_repo({**files, "AGENTS.md": "Use `load_rows`.\n"})
    assert stale(repo) == []
    repo.commit(dict.fromkeys(list(files)[:13], "\n"))
    assert stale(repo) == []
    repo.commit({"m13.py": "\n"})
    assert stale(repo) == ["1: `load_rows` was removed"]


def test_a_source_file_with_a_nul_in_a_string_still_holds_its_names(new_repo):
    files = {"AGENTS.md": "Split with `splitFields()`.\n", "a.ts": "export function splitFields() {}\n"}
    repo = changed(new_repo, files, {"a.ts": 'export function splitFields() { return "\0" }\n'})
    assert stale(repo) == []
    repo.commit({"a.ts": 'export function split() { return "\0" }\n'})
    assert len(stale(repo)) == 1


def test_links_imports_diagrams_and_globs(new_repo):
    text = (
        "See [fees.rb](mdc:app/fees.rb), [hosting](../HOSTING.md) and [style](STYLE.md#top).\n"
        "@notes.md\n\n"
        "```\nkiln/\n├── pkg/\n│   ├── brewing/  # recipes\n│   │   └── a.go\n│   └── bottling/\n"
        "│       └── cork.go\n└── app/\n```\n"
        "Widgets are `web/*_widget.ts`.\n"
    )
    names = ["app/fees.rb", "app/tax.rb", "HOSTING.md", "d/notes.md", "pkg/brewing/a.go", "pkg/bottling/b.go"]
    files = {name: name for name in [*names, "web/map_widget.js"]} | {"d/AGENTS.md": text}
    moved = [("HOSTING.md", "docs/HOSTING.md"), ("app/fees.rb", "app/dues.rb")]
    repo = changed(new_repo, files, moved=moved, gone=["pkg/brewing", "d/notes.md"])
    assert sorted(stale(repo)) == [
        "10: there is no `kiln/pkg/bottling/cork.go`",
        "13: nothing matches `web/*_widget.ts`",
        "1: `../HOSTING.md` was renamed to `../docs/HOSTING.md`",
        "1: `app/fees.rb` was renamed to `app/dues.rb`",
        "1: there is no `STYLE.md`",
        "2: `notes.md` was removed",
        "7: `kiln/pkg/brewing/` was removed",
    ]


def test_what_never_worked_is_reported_where_the_text_is_sure_of_it(new_repo):
    text = (
        "See `HOOKS.md`.\n\nRules are in the `app/models/rules` folder, and parts in `app/web/parts/ui`.\n\n"
        "```sh\n./app/smoke.sh\ngo test -run TestCart ./...\ngo test -run TestOven\ngo test -run TestName\n"
        "pytest t/a.py::test_heat\npytest t/a.py::test_heat -v\n```\n"
    )
    files = {
        "app/models/a.rb": "",
        "web/parts/ui/b.ts": "",
        "c_test.go": "func TestCartTotal() {}",
        "t/a.py": "",
    }
    assert stale(new_repo({**files, ".claude/commands/go.md": text})) == [
        "1: there is no `HOOKS.md`",
        "3: there is no `app/models/rules`",
        "3: there is no `app/web/parts/ui`",
        "6: there is no `./app/smoke.sh`",
        "8: there is no test `TestOven`",
        "10: there is no test `test_heat` (and on 1 line below)",
    ]


def test_a_name_that_the_code_lacks_is_judged_by_the_company_that_it_keeps(new_repo):
    text = (
        "Look up with `findCart()` or `findShelf()`.\n\nNightly work is `SyncCartsJob`, on `ActiveJob`.\n\n"
        "## Types\n\n- `Cart`: goods\n- `Till`: money\n- `Aisle`: a place\n- `TillState`: open or shut\n\n"
        "## Hooks\n\nThe library calls `onStart`, `onStop` and `findCart`.\n\n"
        "Add `findTill` and `findCart`.\n\nFor example, we have `findCart` or `findAisle`.\n\n"
        "Sums are `PreTax`/`PostTax`.\n"
    )
    code = "class Cart {}\nclass Till {}\nclass Aisle {}\nfunction findCart() {}\nsum({ PreTax: 1 })\n"
    assert stale(new_repo({"AGENTS.md": text, "shop.ts": code, "app/jobs/sync_job.rb": ""})) == [
        "1: there is no `findShelf`",
        "3: there is no `SyncCartsJob`",
        "10: there is no `TillState`",
    ]


def test_a_comment_keeps_no_name_alive_and_one_in_a_code_block_is_read(new_repo):
    text = "Call `load_rows`, and set `ROW_LIMIT`.\n\n```ts\n// src/old.ts\nrun() // src/never.ts\n```\n"
    files = {"AGENTS.md": text, "src/a.py": "def load_rows(): ...\nROW_LIMIT = 1\n", "src/old.ts": "x"}
    then = {"src/a.py": "  # Like load_rows.\n", ".env.example": "# ROW_LIMIT=1\n"}
    assert stale(changed(new_repo, files, then, gone=["src/old.ts"])) == [
        "1: `load_rows` was removed",
        "4: `src/old.ts` was removed",
    ]


def test_a_package_is_known_however_it_is_written(new_repo):
    text = "- **meow**: ^11.0.0\n- **node-pty**: shells on Node.js\n\n| `acme/tea` | screens |\n"
    old = '{"engines": {"node": "16"}, "dependencies": {"meow": "^11.0.0", "node-pty": "1"}}'
    files = {
        "AGENTS.md": f"# Stack\n{text}",
        "package.json": old,
        "go.mod": "require a.io/acme/tea/v2 v2.0.0",
    }
    then = {"package.json": '{"dependencies": {"meow": "^14.0.0"}}', "go.mod": "go 1.22\n"}
    assert stale(changed(new_repo, files, then)) == [
        "2: `meow 11.0.0` was changed to `meow 14.0.0`",
        "3: dependency `node-pty` was removed",
        "5: dependency `acme/tea` was removed",
    ]


def test_a_namesake_hides_no_removal_and_a_kind_of_file_is_not_removed(new_repo):
    text = "Use `src/types.ts`.\n\nSee `parts/ui/`.\n\nTick off plan.md.\n\nIt is `specs/<id>/plan.md`.\n"
    gone = ["src/types.ts", "web/parts/ui/a.ts", "specs/1/plan.md"]
    files = {name: name for name in [*gone, "cli/src/types.ts"]} | {"AGENTS.md": text}
    assert stale(changed(new_repo, files, gone=gone)) == [
        "1: `src/types.ts` was removed",
        "3: `parts/ui/` was removed",
    ]


def test_a_path_that_moved_deeper_is_stale_only_in_a_line_from_before(new_repo):
    files = {"AGENTS.md": "Carts are in `src/cart/`.\n\nTools are in `src/tools/`.\n"}
    files |= {"src/cart/a.py": "a = 1\n", "src/kiln/tools/b.py": "b = 2\n"}
    repo = changed(new_repo, files, moved=[("src/cart", "shop/src/cart")], gone=["src/kiln"])
    repo.commit({"CLAUDE.md": "The shop's `src/cart/` is old.\n"})
    assert stale(repo) == ["1: `src/cart/` was renamed to `shop/src/cart/`", "3: `src/tools/` was removed"]


@pytest.mark.parametrize(
    "text",
    [
        "- The shop is in a separate repo, whose\n  pages are under `src/pages/news/`.",
        "Keep one file. (Splitting it instead — `src/old.py` — breaks discovery.)",
        "Name them well (e.g., `a.py`, `src/old.py`).",
        "- Avoid: `src/old.py`",
        "Find the tag that still has `src/old.py`.",
        "Suites are in `src/suite_vendor/bench/`.",
        "The tool reads KILN.md from the working directory.",
        "## Example\n\nSee [the rule](rules/prisma.md).",
        '```\nCustomer: "They just paid twice"\n```',
        "```python\nimport src/old.py\n```",
    ],
)
def test_look_alikes_are_left_alone(new_repo, text):
    files = dict.fromkeys(["src/old.py", "src/suite_a/bench/a.py", "src/suite_b/bench/a.py", "KILN.md"], "x")
    files |= {"load.py": 'NAMES = ["KILN.md"]', "justfile": "bake:\n  x\n"}
    files["AGENTS.md"] = f"Start at `src/old.py`.\n\n{text}\n"
    assert stale(changed(new_repo, files, gone=["src/old.py", "KILN.md"])) == ["1: `src/old.py` was removed"]


def test_only_the_kinds_of_the_first_release_can_fail_a_build(new_repo):
    facts = "- Seed with a/seed.sh\n- Call\n  `load_rows`\n- Format with `make tidy`, we no longer use tabs\n"
    files = {TOPIC: facts, "a/seed.sh": "x", "a/b.py": "def load_rows(): ...\n", "Makefile": "tidy:\n\tx\n"}
    files |= {"moh.json": '{"retro": {"failOn": 0.1}}', "AGENTS.md": "Call `load_rows`.\n"}
    files |= {".cursor/rules/a.mdc": "Run `make tidy`.\n"}
    repo = changed(new_repo, files, {"a/b.py": "\n", "Makefile": "x:\n\tx\n"}, gone=["a/seed.sh"])
    levels = [(p["line"], p["level"]) for p in repo.json("check")["problems"] if p["code"] == "stale-fact"]
    assert levels == [(1, "warning"), (3, "note"), (4, "note")]

    def failing():
        page = repo.moh("retro", "--check", "--format", "markdown").out
        return ["fails" in line for line in page.splitlines() if line.startswith("### stale-instruction")]

    assert failing() == [False, False]
    repo.commit({"CLAUDE.md": "Always run `make tidy`.\n"})
    assert sorted(failing()) == [False, False, True]


def test_a_commit_and_a_branch_hear_only_of_what_they_make_false(new_repo):
    text = "Run a/old.sh.\n\nRun a/seed.sh, and call `load_rows`.\n\nNeeds Node 20.\n"
    files = {"AGENTS.md": text, TOPIC: "- Run a/old.sh\n- `LIMIT` is 3\n", "a/old.sh": "1", "a/seed.sh": "2"}
    files |= {"b.py": "def load_rows(): ...\nLIMIT = 3\n", ".nvmrc": "20\n"}
    repo = changed(new_repo, files, gone=["a/old.sh"])
    repo.git("switch", "-qc", "work")
    repo.write({"c.py": "x = 1\n"})
    repo.git("add", ".")
    assert repo.moh("check", "--staged").out == ""
    # JSON lists every stale fact, as it always has, but no instruction that was stale before.
    (older,) = stale(repo, "--staged")
    assert older.startswith("1: fact")
    repo.git("mv", "a/seed.sh", "a/fill.sh")
    repo.write({"b.py": "LIMIT = 4\n", ".nvmrc": "22\n", "AGENTS.md": text + "\nThen see `a/never.md`.\n"})
    repo.git("add", ".")
    repo.write({"b.py": files["b.py"]})
    expected = ["LIMIT", "a/seed.sh", "load_rows", "Node 20", "a/never.md"]
    said = [report for report in stale(repo, "--staged") if report != older]
    assert len(said) == len(expected)
    assert all(f"`{name}`" in "".join(said) for name in expected)
    repo.git("commit", "-qm", "Work")
    review = repo.json("review", "main")
    assert [fact["text"] for fact in review["stale"]] == ["`LIMIT` is 3"]
    assert [(s["line"], s["name"], s["new_name"]) for s in review["stale_instructions"]] == [
        (3, "a/seed.sh", "a/fill.sh"), (3, "load_rows", None), (5, "Node", None), (7, "a/never.md", None),
    ]  # fmt: skip
    for format in ("text", "markdown", "github", "sarif"):
        assert "a/fill.sh" in repo.moh("review", "main", "--format", format).out
    repo.moh(
        "check", "--accept", next(p["id"] for p in repo.json("check")["problems"] if "Node" in p["message"])
    )
    repo.commit()
    assert "Node" not in json.dumps(repo.json("review", "main")["stale_instructions"])


def test_show_list_and_status_know_and_edit_takes_the_new_names(new_repo):
    facts = (
        "- Run `make seed` to seed, then `load_rows` in db/a.py (2026-01-01; paths `db/*.py`)\n- Run x/y.sh\n"
    )
    code = "def load_rows(): ...\n" + "".join(f"a{n} = {n}\n" for n in range(9))
    files = {TOPIC: facts + "- Be kind\n", "Makefile": "seed:\n\tx\n", "db/a.py": code, "x/y.sh": "1"}
    repo = changed(new_repo, files, {"Makefile": "fill:\n\tx\n", "db/a.py": code.replace("load_", "read_")})
    repo.git("mv", "db", "store")
    repo.git("rm", "-q", "x/y.sh")
    repo.commit({"AGENTS.md": "- Start with `make seed`\n"})
    first, second = repo.json("list", "--stale")["facts"]
    assert [gone["new_name"] for gone in second["stale"]] == [None]
    assert f"moh edit {first['id']} --renamed" in repo.moh("list", "--stale").out
    assert "make seed" in repo.moh("list", "--stale", "--instructions").out
    assert "Stale        `x/y.sh` was removed" in repo.moh("show", second["id"]).out
    assert "3 lines out of date" in repo.moh("status").out
    assert "no new name is known" in repo.moh("edit", second["id"], "--renamed").err
    assert "give neither" in repo.moh("edit", first["id"], "--renamed", "text").err
    fact = repo.json("edit", first["id"], "--renamed")["fact"]
    assert fact["text"] == "Run `make fill` to seed, then `read_rows` in store/a.py"
    assert fact["paths"] == ["store/*.py"]
    assert "nothing that is gone" in repo.moh("edit", fact["id"], "--renamed").err


def test_the_patch_renames_in_an_instruction_file_and_keeps_its_line_ends(new_repo):
    text = "See [a.md](docs/a.md), on Node 20.\r\n\r\n```\r\ndocs/\r\n└── a.md\r\n```\r\n"
    files = {"AGENTS.md": text.encode(), "docs/a.md": "Some words\n", ".nvmrc": "20\n"}
    repo = changed(new_repo, files, {".nvmrc": "22\n"}, moved=[("docs/a.md", "docs/b.md")])
    (finding,) = repo.json("retro")["findings"]
    patch = repo.json("retro", "show", finding["id"], "--patch")["patch"]
    subprocess.run(["git", "apply"], cwd=repo.path, input=patch.encode(), check=True)
    assert (repo.path / "AGENTS.md").read_bytes().decode() == text.replace("a.md", "b.md").replace("20", "22")


def test_recall_marks_what_the_last_check_found_until_it_is_true_again(new_repo):
    files = {TOPIC: "- Call `load_rows`\n", "a.py": "def load_rows(): ...\n"}
    repo = changed(new_repo, files, {"a.py": "\n"})
    assert "[stale" not in repo.moh("recall").out
    repo.moh("check")
    assert "[stale: `load_rows` was removed" in repo.moh("recall").out
    repo.git("switch", "-q", "--detach", "HEAD~")
    assert "[stale" not in repo.moh("recall").out


def test_a_private_fact_is_dated_by_its_day(new_repo):
    repo = new_repo({"a.py": "def load_rows(): ...\n"})
    repo.moh("remember", "Call `load_rows` first", "--private")
    repo.write({"a.py": "\n"})
    assert [fact["stale"][0]["name"] for fact in repo.json("list", "--stale")["facts"]] == ["load_rows"]


def test_no_secret_is_echoed_from_the_code_or_the_line(new_repo):
    old, new = "Zq8vT3xLw92mKp4R", "Hn5cY7bQd31sVf6J"
    files = {
        "AGENTS.md": "`DB_PASSWORD` is `none`.\n",
        "a.py": f'DB_PASSWORD = "none"\nAPI_TOKEN = "{old}"\n',
    }
    files["CLAUDE.md"] = f'`API_TOKEN` = "{old}"\n'
    repo = changed(new_repo, files, {"a.py": f'DB_PASSWORD = "{new}"\nAPI_TOKEN = "x"\n'})
    assert stale(repo) == ["1: `DB_PASSWORD` was changed from `none`"]
    kept = "".join(path.read_text() for path in (Project(repo.path).home / "cache").glob("*.json"))
    assert old not in kept
    assert new not in kept


@pytest.mark.parametrize(("option", "word"), [("--depth=1", "shallow"), ("--filter=blob:none", "partial")])
def test_a_clone_without_its_history_says_what_it_cannot_tell(new_repo, tmp_path, option, word):
    files = {"AGENTS.md": "# Rules\n\nCall `load_rows`.\n", "a.py": "def load_rows(): ...\n"}
    repo = changed(new_repo, files, {"a.py": "\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", option, repo.path.as_uri(), tmp_path)
    objects = repo.git("-C", tmp_path, "count-objects", "-v")
    done = repo.moh("-C", tmp_path, "check")
    assert f"this clone is {word}, so moh cannot tell if 1 line went stale (AGENTS.md:3)" in done.err
    assert repo.git("-C", tmp_path, "count-objects", "-v") == objects
    repo.git("-C", tmp_path, *done.err.split("`")[1].split()[1:])
    assert "`load_rows` was removed" in repo.moh("-C", tmp_path, "check").out


@pytest.mark.parametrize("name", ["dated", "stale"])
def test_a_cache_of_version_1_is_read_and_a_damaged_one_is_not(new_repo, name, request):
    repo = new_repo({TOPIC: "- Call `load_rows`\n", "a.py": "\n"})
    (fact,) = repo.json("list")["facts"]
    sample = (request.path.parent / "samples" / f"{name}-v1.json").read_text()
    sample = sample.replace("@HEAD@", repo.git("rev-parse", "HEAD").strip()).replace("@ID@", fact["id"])
    cache = Project(repo.path).private_folder("cache") / f"{name}.json"
    command = "check" if name == "dated" else "recall"
    cache.write_text(sample)
    assert "`load_rows` was removed in 1234567" in repo.moh(command).out
    cache.write_text(sample.replace("[", "[[],"))
    done = repo.moh(command)
    assert (done.code, "1234567" in done.out) == (0, False)
