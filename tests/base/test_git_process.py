"""Git answers the same whether it is spawned directly or through `subprocess`."""

import os

import pytest

from moh.base.git_process import output_of
from moh.base.locate import loose_head


@pytest.fixture(params=["spawned", "subprocess"])
def either_way(request, monkeypatch):
    if request.param == "subprocess":
        monkeypatch.delattr(os, "posix_spawnp", raising=False)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("lines", [0, 1, 50_000])
def test_input_and_output_of_any_size_get_through(repo, lines):
    assert output_of(repo.path, ("stripspace",), b"a \n" * lines) == (True, b"a\n" * lines)


@pytest.mark.usefixtures("either_way")
def test_a_failure_and_a_missing_git_are_quiet(repo, monkeypatch, capfd):
    assert output_of(repo.path, ("cat-file", "-p", "nothing")) == (False, b"")
    monkeypatch.setenv("PATH", str(repo.path))
    assert output_of(repo.path, ("version",)) == (False, b"")
    assert not capfd.readouterr().err


def test_the_head_is_read_from_a_plain_file_or_not_at_all(repo, tmp_path):
    repo.commit({"a": ""})
    head = repo.git("rev-parse", "HEAD").strip()
    repo.git("worktree", "add", "--detach", tmp_path / "other")
    assert loose_head(str(repo.path)) == loose_head(str(tmp_path / "other")) == head
    repo.git("pack-refs", "--all")
    assert loose_head(str(repo.path)) is None
