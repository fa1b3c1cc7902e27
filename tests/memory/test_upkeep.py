"""prune and import."""

from pathlib import Path

from tests.memory.helpers import CONVENTIONS, INDEX, MEMORY, save, snapshot, statuses
from tests.terminal import Terminal

FOLDERS = Path(__file__).parent / "samples/folders"
CLUTTER = (
    "- Never nap (2024-01-01)\n- The office moved upstairs (2024-01-01)\n"
    "- Prices are stored in cents (2026-01-01)\n- The prices are stored in cents. (2026-02-01)\n"
    "- Lunch is at noon (2026-01-01)\n"
    '- Meals are flexible (2026-02-01; replaces 0000000 "Lunch is at noon")\n'
)


def test_prune_without_consent_changes_nothing(repo):
    repo.commit({CONVENTIONS: CLUTTER})
    done = repo.moh("prune")
    assert (done.code, "--yes" in done.err, "Lunch is at noon" in done.out) == (2, True, True)
    assert [each["kind"] for each in repo.json("prune", "--dry-run")["proposals"]] == [
        "replaced",
        "merge",
        "old",
    ]
    assert repo.status() == ""


def test_prune_archives_and_deletes_nothing(repo):
    repo.write({CONVENTIONS: CLUTTER})
    before = sorted(repo.facts("--all"))
    repo.moh("prune", "--yes")
    assert sorted(repo.facts("--all")) == before
    assert repo.facts() == ["Never nap", "Prices are stored in cents", "Meals are flexible"]
    assert len(repo.read(CONVENTIONS).splitlines()) == 3
    assert repo.moh("prune") == (0, "There is nothing to prune.\n", "")


def test_prune_asks_about_each_proposal(repo):
    repo.write({CONVENTIONS: CLUTTER.replace("2024", "2999").replace("2026", "2999")})
    terminal = Terminal(repo, "prune")
    for key in "yn":
        terminal.answer("Go ahead?", key)
    assert terminal.finish() == 0
    assert [text for text, status in statuses(repo) if status != "active"] == ["Lunch is at noon"]
    assert "Lunch is at noon (2999" not in repo.read(CONVENTIONS)


def test_prune_proposes_stale_facts(repo):
    repo.commit({"scripts/seed.sh": "true", CONVENTIONS: "- Always run `scripts/seed.sh` first\n"})
    repo.git("rm", "-q", "scripts/seed.sh")
    repo.commit()
    assert [each["kind"] for each in repo.json("prune", "--yes")["proposals"]] == ["stale"]
    assert repo.facts() == []


def test_folding_an_oversized_index_keeps_every_fact_and_its_id(repo):
    repo.write(
        {f"{MEMORY}/{file.name}": file.read_bytes() for file in (FOLDERS / "oversized-index").iterdir()}
    )
    before = {(fact["id"], fact["text"], fact["type"]) for fact in repo.json("list")["facts"]}
    repo.moh("prune", "--yes")
    assert {(fact["id"], fact["text"], fact["type"]) for fact in repo.json("list")["facts"]} == before
    assert len(repo.read(INDEX).splitlines()) < 20
    assert "→ stations.md" in repo.read(INDEX)


def test_import_previews_and_needs_consent(repo):
    done = repo.moh("import", FOLDERS / "cline-memory-bank")
    assert (done.code, "PouchDB: offline storage" in done.out, "--yes" in done.err) == (2, True, True)
    assert repo.moh("import", FOLDERS / "cline-memory-bank", "--dry-run").code == 0
    assert repo.status() == ""


def test_import_leaves_out_tasks_status_and_can_be_run_twice(repo):
    repo.moh("import", FOLDERS / "cline-memory-bank", "--yes")
    facts = "\n".join(repo.facts())
    assert "Conflict rule: The section leader's edit wins" in facts
    assert not any(words in facts for words in ("Loan reminders", "hall tablet", "Reworking"))
    assert "vite" in facts
    before = snapshot(repo)
    assert repo.json("import", FOLDERS / "cline-memory-bank", "--yes")["facts"] == []
    assert snapshot(repo) == before


def test_import_keeps_the_types_of_claude_codes_memory(repo):
    facts = repo.json("import", FOLDERS / "claude-auto-memory", "--yes")["facts"]
    types = {fact["text"]: fact["type"] for fact in facts}
    assert types["Driver code returns `MountError` instead of calling unwrap."] == "feedback"
    assert not any("[[" in text for text in types)


def test_a_project_root_stands_for_its_cursor_rules_and_serena_memories(repo):
    rule = (
        "---\ndescription: For components\nglobs: src/**/*.{ts,tsx},lib/**\nalwaysApply: false\n---\n"
        "- Never use default exports\n"
    )
    source = {
        ".cursor/rules/ui.mdc": rule,
        ".serena/memories/style.md": "Tabs are four wide.\n",
        "README.md": "Hello there\n",
    }
    repo.commit(source)
    facts = repo.json("import", ".", "--yes")["facts"]
    assert {fact["text"]: fact["paths"] for fact in facts} == {
        "Never use default exports": ["src/**/*.{ts,tsx}", "lib/**"],
        "Tabs are four wide.": [],
    }
    assert all(repo.read(name) == text for name, text in source.items())


def test_import_refuses_secrets_splits_long_paragraphs_and_replaces_nothing(repo):
    save(repo, "Squid proxy runs on port 8080")
    token = "ghp_" + "aB3dE6gH9" * 4
    long = " ".join(f"The {word} team {'really ' * 40}rests." for word in ("amber", "birch"))
    repo.write({"old.md": f"- CI uses {token}\n- Squid proxy runs on port 3128\n\n{long}\n"})
    done = repo.moh("import", "old.md", "--yes")
    assert (token in done.out, "it holds a secret" in done.out) == (False, True)
    assert len(repo.facts()) == 4


def test_import_keeps_a_facts_owner_and_does_not_undo_a_forget(repo):
    repo.write({"old.md": "# Notes\n\n- I prefer vim (2024-01-01; by Bob; type user)\n- Never nap\n"})
    theirs, rule = repo.json("import", "old.md", "--yes")["facts"]
    assert (theirs["by"], rule["text"]) == ("Bob", "Never nap")
    repo.moh("forget", rule["id"])
    assert repo.json("import", "old.md", "--yes")["facts"] == []


def test_import_of_nothing_is_an_error(repo):
    assert repo.moh("import", "nowhere") == (2, "", "moh: nowhere does not exist\n")
