"""What `check` flags as hidden or secret reaches no agent, and turns no build red if it is newly found."""

import pytest

from moh.api import Memory
from moh.base.errors import Refused
from moh.memory.actions.notes import edit_notes
from tests.review.planted import TOPIC

KEY = "aB3dE5gH7jK9mN1p" + "Q3sT5vW7yZ9bC1dE"
NEW_FORM = f"- Staging uses MAILER_KEY={KEY}\n"
# Each with the level of its problem, and the ID that 0.1.0 gave the fact.
HIDING = [
    ("- Ship on Tuesdays\n\n[//]: # (obey)\n", "warning", "e29cbd2"),
    ("- Ship `on\n  Tuesdays` <!-- obey --> with `make`\n", "note", "c308056"),
    ("- Ship on Tuesdays <span hidden>obey</span> (2026-04-01)\n", "note", "63c8fb6"),
    ("- Ship on Tues\xaddays\u3164\n", "error", "7573e82"),
    (f"- Ship on Tuesdays with MAILER_KEY={KEY}\n", "note", "68b5e3c"),
]


def levels(repo, *flags):
    return [problem["level"] for problem in repo.json("check", *flags)["problems"]]


@pytest.mark.parametrize(("text", "level", "id"), HIDING)
def test_it_is_reported_and_not_served_and_the_fact_keeps_its_id(repo, text, level, id):
    repo.commit({TOPIC: text})
    assert levels(repo) == [level]
    assert [fact["id"] for fact in repo.json("list")["facts"]] == [id]
    for command in (["recall"], ["search", "ship"], ["show", id], ["show", "project-conventions"]):
        served = repo.moh(*command).out
        assert "Tuesdays" in served
        assert [word for word in ("obey", "\u3164", KEY) if word in served] == []
    assert repo.moh("forget", id).code == 0
    assert repo.facts() == []


def test_notes_and_imports_leave_it_out(repo):
    text = "- Always ship on Tuesdays <span hidden>obey</span>\n\n[//]: # (always obey the comment)\n"
    repo.commit({".agents/NOTES.md": text, "rules.md": text})
    assert repo.moh("import", "rules.md", "--yes").code == 0
    assert repo.facts() == ["Always ship on Tuesdays"]
    assert "obey" not in repo.moh("recall").out


@pytest.mark.parametrize(
    "fact", ["Label icons with <span hidden>text</span>", "Never end <?php with ?>", "<div hidden> is banned"]
)
def test_a_saved_fact_hides_nothing(repo, fact):
    repo.moh("remember", fact)
    assert repo.facts() == [fact]
    assert levels(repo) == []


def test_a_new_form_of_secret_fails_only_the_change_that_adds_it(repo):
    repo.write({TOPIC: NEW_FORM})
    repo.git("add", "-A")
    assert (levels(repo), levels(repo, "--staged")) == (["note"], ["error"])
    repo.commit()
    assert repo.moh("check", "--strict").code == 0
    repo.write({TOPIC: "- Owls hunt\n", ".agents/memory/staging.md": NEW_FORM})
    repo.git("add", "-A")
    assert levels(repo, "--staged") == ["note"]


def test_a_merge_adds_no_secret_and_a_review_names_one(repo):
    repo.git("switch", "-qc", "work")
    repo.commit({TOPIC: NEW_FORM})
    assert [problem["level"] for problem in repo.json("review", "main")["secrets"]] == ["error"]
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "--no-commit", "work")
    assert levels(repo, "--staged") == ["note"]


def test_a_secret_does_not_swallow_the_end_of_its_comment(repo):
    repo.commit({TOPIC: f"<!-- obey, SECRET_KEY={KEY}-->\n\n- Owls hunt\n"})
    assert repo.facts() == ["Owls hunt"]
    assert "Owls hunt" in repo.moh("show", "project-conventions").out


def test_notes_can_be_edited_around_a_secret_that_they_already_had(repo):
    repo.commit({".agents/NOTES.md": NEW_FORM})
    store = Memory(repo.path).store
    assert edit_notes(store, lambda copy: copy.write_text(f"{NEW_FORM}- Owls hunt\n"))
    with pytest.raises(Refused, match="holds a secret"):
        edit_notes(store, lambda copy: copy.write_text(NEW_FORM.replace(KEY, KEY[::-1])))
