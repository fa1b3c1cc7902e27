import pytest

from moh.base.errors import MohError
from moh.git.repo import Git
from moh.git.runner import GitRunner, ask_git
from moh.git.tree import Tree
from moh.git.view import DiskView

VIEWS = {
    "disk": lambda git: DiskView(git.root),
    "working": Tree.working,
    "staged": Tree.staged,
    "commit": lambda git: Tree.at(git, "HEAD"),
}


@pytest.mark.parametrize("runner", [Git, GitRunner])
@pytest.mark.parametrize("kind", VIEWS)
def test_every_view_gives_the_same_answers_with_or_without_gitpython(repo, kind, runner):
    repo.write({"docs/a b.md": "café\n", "empty": ""})
    (repo.path / "manual").symlink_to("docs")
    (repo.path / "out").symlink_to("../elsewhere")
    repo.git("add", ".")
    repo.git("commit", "-m", "Add files")

    view = VIEWS[kind](runner(repo.path))

    assert {"docs/a b.md", "empty", "manual"} <= set(view.paths)
    assert [view.read(path) for path in ("docs/a b.md", "empty", "absent")] == ["café\n", "", None]
    assert (view.children("docs"), view.children("empty")) == (["a b.md"], None)
    assert view.real("manual/a b.md") == "docs/a b.md"
    assert [view.exists(path) for path in ("manual/a b.md", "docs", "out", "absent")] == [True] * 3 + [False]
    with pytest.raises(MohError, match="links out"):
        view.read("out")


@pytest.mark.parametrize("runner", [Git, GitRunner])
def test_a_blob_that_is_absent_or_too_large_does_not_spoil_the_next(repo, runner):
    git = runner(repo.path)
    large, small = (git.run("hash-object", "-w", "--stdin", stdin=data) for data in (b"x" * 200_000, b"a\nb"))
    absent = "1" * len(small)

    assert [git.blob(name, 10) for name in (large, absent, small)] == [None, None, b"a\nb"]
    assert git.blobs([absent, small, large]) == {small: b"a\nb", large: b"x" * 200_000}


def test_two_commits_read_together_are_as_each_is_alone(new_repo):
    repo = new_repo({"a": "1", "b/c": "2", "d": "3", "e": "4", "f": "5"})
    repo.git("rm", "-r", "a", "b", "e")
    repo.write({"a/new é": "1", "b": "2", "f": "6"})
    (repo.path / "d").chmod(0o755)
    (repo.path / "e").symlink_to("d")
    repo.git("add", ".")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{repo.git('rev-parse', 'HEAD').strip()},lib")
    repo.git("commit", "-m", "Change every kind of entry")
    git = Git(repo.path)

    for revs in (("HEAD~", "HEAD"), ("HEAD", "HEAD~")):
        alone = [Tree.at(git, rev)._entries for rev in revs]
        assert [tree._entries for tree in Tree.at_both(git, *revs)] == alone


def test_without_git_a_quick_question_has_no_answer(repo, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert ask_git(repo.path, "version") is None
