import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moh.base.edits import Edit
from moh.base.project import Project
from moh.setup.plan import FollowUp, Plan, PlannedEdit, carry_out
from moh.syntax.marked_block import HASH_BLOCK, MARKDOWN_BLOCK


def writing(repo, name, text, **options):
    return Plan((PlannedEdit(Edit(repo.path / name, lambda _: text), "a purpose", **options),))


def test_a_dry_run_reports_what_a_real_run_does_and_does_none_of_it(repo):
    ran = []
    plan = writing(repo, "a/b", "text")._replace(steps=(FollowUp("tool install", lambda: ran.append(1)),))
    dry = carry_out(Project(repo.path), plan, dry_run=True)
    assert (repo.status(), ran) == ("", [])
    assert carry_out(Project(repo.path), plan) == dry._replace(dry_run=False, to_commit=["a/b"])
    assert (repo.read("a/b"), ran) == ("text", [1])


def test_a_second_run_changes_nothing(repo):
    plan = writing(repo, ".git/hooks/x", "text", executable=True)
    first, second = (carry_out(Project(repo.path), plan) for _ in range(2))
    assert [outcome.files[0].action for outcome in (first, second)] == ["created", "unchanged"]
    assert first.to_commit == []
    assert os.access(repo.path / ".git/hooks/x", os.X_OK)


def test_a_removed_file_takes_only_its_empty_folders_along(repo):
    repo.write({"a/b/c/mine": "x", "a/theirs": "x"})
    carry_out(Project(repo.path), writing(repo, "a/b/c/mine", None))
    assert os.listdir(repo.path / "a") == ["theirs"]


@pytest.mark.parametrize("block", [HASH_BLOCK, MARKDOWN_BLOCK])
@given(st.lists(st.sampled_from(["a", " ", "\n", "\r\n"])).map("".join), st.none() | st.integers(0, 3))
def test_a_block_is_renewed_in_place_and_leaves_no_trace(block, text, after):
    added = block.put(text, "old", after=after)
    assert block.put(added, "new\nlines") == block.put(text, "new\nlines", after=after)
    assert block.remove(added) == text


def test_a_marker_without_its_partner_costs_the_user_no_line():
    text = f"{HASH_BLOCK.begin}\nmine\n"
    assert HASH_BLOCK.remove(HASH_BLOCK.put(text, "body")) == text
