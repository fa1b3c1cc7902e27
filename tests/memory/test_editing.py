import shutil
import sys
from pathlib import Path

import pytest

from moh import Memory
from tests.support import Repo

TOPIC, INDEX = ".agents/memory/project-conventions.md", ".agents/memory/MEMORY.md"


def saved(repo: Repo, *args: str) -> str:
    return str(repo.json("remember", *args)["fact"]["id"])


def only_fact(repo: Repo) -> tuple[str, list[str], str]:
    [fact] = repo.json("list")["facts"]
    return fact["text"], fact["paths"], fact["type"]


@pytest.mark.parametrize("branch", [False, True])
def test_an_edit_changes_what_is_given_and_keeps_the_rest(repo: Repo, branch: bool) -> None:
    id = saved(repo, "Amounts are whole cnets", "--path", "ledger/**", "--type", "reference")
    if branch:
        repo.commit()
        repo.git("switch", "-qc", "work")
    for change, expected in [
        (["Amounts are whole cents"], (["ledger/**"], "reference")),
        (["--path", "a/**", "--path", "b/**"], (["a/**", "b/**"], "reference")),
        (["--type", "project"], (["a/**", "b/**"], "project")),
        (["--no-paths"], ([], "project")),
    ]:
        id = repo.json("edit", id, *change)["fact"]["id"]
        assert only_fact(repo) == ("Amounts are whole cents", *expected)
    assert repo.moh("edit", id, "--type", "project").out.startswith("Unchanged")
    assert repo.read(INDEX).count("Amounts") == 1
    assert "??" in repo.status()
    assert not branch or " M " not in repo.status()


def test_retyping_changes_whose_fact_it_is(repo: Repo) -> None:
    said = repo.moh("remember", "Prefers tabs").out
    [fact] = repo.json("list")["facts"]
    assert f"only {fact['by']}'s agents" in said
    assert f"moh edit {fact['id']} --type project" in said
    edited = Memory(repo.path).edit(fact["id"], type="project").fact
    assert (edited.by, edited.file) == (None, TOPIC)
    assert Memory(repo.path).edit(edited.id, type="user").fact.by == fact["by"]


def test_an_edit_keeps_a_private_fact_private_and_a_heading_with_its_line(repo: Repo) -> None:
    repo.write({".agents/memory/apps.md": "# Apps\n\n## Kiosk\n\n- Runs on port 80\n"})
    [by_hand] = repo.json("list")["facts"]
    assert repo.json("edit", by_hand["id"], "--path", "kiosk/**")["fact"]["text"] == "Kiosk: Runs on port 80"
    id = saved(repo, "The sandbox is slow", "--private")
    assert "never committed" in repo.moh("edit", id, "It is quick", "--commit").err
    assert repo.json("edit", id, "The sandbox is quick")["fact"]["private"]


def test_only_a_standing_fact_is_edited(repo: Repo) -> None:
    old = saved(repo, "Invoices are numbered per tenant")
    new = repo.json("edit", old, "Invoices are numbered per year", "--commit")
    assert new["commit"]
    assert new["fact"]["id"] in repo.moh("edit", old, "Other words").err
    repo.moh("forget", new["fact"]["id"])
    assert "moh restore" in repo.moh("edit", new["fact"]["id"], "Other words").err
    assert repo.moh("edit", old, "--path", "a", "--no-paths").code == 2


@pytest.mark.parametrize("private", [[], ["--private"]])
def test_an_old_id_leads_to_the_fact_that_stands_today(repo: Repo, private: list[str]) -> None:
    first = latest = saved(repo, "Invoices are numbered per tenant", *private)
    for _ in range(2):
        repo.moh("forget", latest)
        latest = repo.json("restore", first)["fact"]["id"]
        assert f"{first} was restored as {latest}" in repo.moh("edit", first, "Other words").err
    assert f"`moh forget {latest}`" in repo.moh("forget", first).err
    for wording in ("Invoices are numbered per year", "Invoices are numbered per shop"):
        latest = repo.json("edit", latest, wording)["fact"]["id"]
        assert f"{first} was replaced by {latest}" in repo.moh("edit", first, "Other words").err
    repo.moh("restore", first)
    assert repo.facts() == ["Invoices are numbered per tenant"]


def test_forgetting_a_replaced_fact_names_the_one_that_stands(repo: Repo) -> None:
    old = saved(repo, "The proxy runs on port 3128")
    new = saved(repo, "The proxy runs on port 8080")
    assert f"What stands is {new}: The proxy runs on port 8080" in repo.moh("forget", old).out
    assert repo.moh("forget", new).out == "Archived: The proxy runs on port 8080\n"


def test_a_purged_id_is_not_offered_for_restoring(repo: Repo) -> None:
    id = saved(repo, "Invoices are numbered per tenant")
    repo.moh("forget", id, "--purge", "--yes")
    for command in (("edit", id, "Other words"), ("forget", id)):
        assert repo.moh(*command) == (1, "", f"moh: {id} was purged, so its text is gone\n")


@pytest.mark.parametrize(
    ("typed", "said", "stands"),
    [
        ("Deploy on Mondays", "Edited", "Deploy on Mondays"),
        ("", "empty", None),
        ("x " * 300, "typed is in", None),
    ],
    ids=["reworded", "emptied", "refused"],
)
def test_with_nothing_given_the_editor_opens(
    repo: Repo, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, typed: str, said: str, stands: str | None
) -> None:
    script = tmp_path / "editor.py"
    script.write_text(
        f"import sys\nassert 'Fridays' in open(sys.argv[1]).read()\nopen(sys.argv[1], 'w').write({typed!r})"
    )
    monkeypatch.setenv("VISUAL", f"{sys.executable} {script}")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    done = repo.moh("edit", saved(repo, "Deploy on Fridays"))
    assert said in done.out + done.err
    assert repo.facts() == [stands or "Deploy on Fridays"]
    assert len(list(tmp_path.glob("moh-*.md"))) == (said == "typed is in")


def test_a_replacement_keeps_the_paths_unless_it_has_its_own(repo: Repo) -> None:
    id = saved(repo, "Never edit these", "--path", "db/**")
    id = saved(repo, "Regenerate these", "--replaces", id)
    assert only_fact(repo)[1] == ["db/**"]
    saved(repo, "Leave these alone", "--replaces", id, "--path", "gen/**")
    assert only_fact(repo)[1] == ["gen/**"]


def test_restore_undoes_a_forgetting_and_a_chain_of_replacements(repo: Repo) -> None:
    first = saved(repo, "The proxy runs on port 3128", "--path", "net/**")
    repo.moh("rm", first)
    again = repo.json("restore", first)["fact"]["id"]
    assert only_fact(repo) == ("The proxy runs on port 3128", ["net/**"], "reference")
    for port in (8080, 9090):
        repo.moh("add", f"The proxy runs on port {port}", "--path", "net/**")
    assert repo.moh("restore", again).out.startswith("Restored")
    assert repo.facts() == ["The proxy runs on port 3128"]
    assert [repo.json("restore", id)["action"] for id in (again, first)] == ["duplicate"] * 2


def test_a_purged_fact_cannot_be_restored(repo: Repo) -> None:
    id = saved(repo, "Invoices are numbered per tenant")
    assert repo.json("restore", id)["action"] == "duplicate"
    repo.moh("forget", id, "--purge", "--yes")
    assert "purged" in repo.moh("restore", id).err


def test_help_is_a_command(repo: Repo) -> None:
    assert repo.moh("help") == repo.moh("--help")
    assert repo.moh("help", "retro", "apply") == repo.moh("retro", "apply", "--help")
    assert repo.moh("help", "rm") == repo.moh("forget", "--help")


@pytest.mark.parametrize("commits", ["none", "the save", "both"])
def test_an_edit_by_hand_sticks(repo: Repo, tmp_path: Path, commits: str) -> None:
    long = "Refunds are " + "checked and " * 20 + "sent"
    for text in ("Invoices go out on day 3", long):
        saved(repo, text)
    repo.write({INDEX: repo.read(INDEX) + "- [project] Only here → project-conventions.md\n"})
    if commits != "none":
        repo.commit()
    if commits == "the save":
        repo.git("clone", "-q", ".", tmp_path / "clone")
        repo = Repo(tmp_path / "clone")
    kept = [line for line in repo.read(TOPIC).splitlines(keepends=True) if "Refunds" not in line]
    repo.write({TOPIC: "".join(kept).replace("day 3", "day 5")})
    if commits == "both":
        repo.commit()
        repo.git("clone", "-q", ".", tmp_path / "clone")
        repo = Repo(tmp_path / "clone")
    shutil.rmtree(Memory(repo.path).store.project.home / "cache", ignore_errors=True)
    assert repo.facts() == ["Only here", "Invoices go out on day 5"]
    assert [(p["code"], p["level"]) for p in repo.json("check")["problems"]] == [("left-behind", "note")] * 2
    repo.moh("check", "--fix")
    assert [line for line in repo.read(INDEX).splitlines() if line.startswith("- ")] == [
        "- [project] Only here → project-conventions.md"
    ]


def test_a_line_written_into_the_index_after_its_fact_left_stands(repo: Repo) -> None:
    saved(repo, "Invoices go out on day 3")
    repo.commit()
    index = repo.read(INDEX)
    repo.commit({TOPIC: "# Conventions\n", INDEX: "# Index\n"})
    repo.commit({INDEX: index})
    assert repo.facts() == ["Invoices go out on day 3"]


def test_words_after_a_note_undo_nothing(repo: Repo) -> None:
    id = saved(repo, "Builds use bun")
    id = saved(repo, "Builds use pnpm", "--replaces", id)
    id = saved(repo, "Builds use deno", "--replaces", id, "--path", "web/**")
    lines = repo.read(TOPIC).splitlines()
    repo.write({TOPIC: "".join(f"{line}{' See (this).' * line.startswith('- ')}\n" for line in lines)})
    assert only_fact(repo) == ("Builds use deno See (this).", ["web/**"], "project")
    repo.moh("forget", id)
    assert repo.facts() == []
