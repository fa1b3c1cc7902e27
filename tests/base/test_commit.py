import shutil

import pytest

from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.git.commit import commit_edits
from moh.git.repo import Git
from tests.support import Repo

FILES = {"rules.md": "one\n", "code.py": "a\n", "docs/far.md": "far\n"}


@pytest.fixture
def repo(new_repo):
    return new_repo(FILES)


def commit(repo, *names, **options):
    git = Git(repo.path)
    edits = [Edit(git.root / name, lambda text: text + "new\n") for name in names or ["rules.md"]]
    return commit_edits(git, edits, "Add a line\n\n# Not a comment\n", **options)


def hook(repo, script, name="pre-commit"):
    repo.write({f".git/hooks/{name}": f"#!/bin/sh\n{script}\n"})
    (repo.path / ".git/hooks" / name).chmod(0o755)


def state(repo):
    on_disk = {p: p.is_file() and p.read_bytes() for p in repo.path.rglob("*") if ".git" not in p.parts}
    return (
        on_disk,
        repo.git("ls-files", "-ts"),
        repo.git("for-each-ref"),
        repo.git("branch", "--show-current"),
    )


def committed(repo):
    return repo.git("show", "--format=", "--name-only").split()


def start_other_work(repo):
    repo.write({"rules.md": "staged\none\n", "code.py": "b\n", "added.py": "c\n"})
    repo.git("add", "-A")
    repo.write({"rules.md": "draft\nstaged\none\n", "code.py": "d\n", "loose.py": "e\n"})


@pytest.mark.parametrize("index", ["--index-version=2", "--index-version=4", "--split-index"])
def test_other_work_stays_staged_or_unstaged_even_in_the_same_file(repo, index):
    start_other_work(repo)
    repo.git("update-index", *index.split("="))
    before = repo.status()
    commit(repo, "rules.md", "a b/é.md")
    assert repo.git("show", "--format=", "--name-only", "-z") == "a b/é.md\0rules.md\0"
    assert repo.git("show", "HEAD:rules.md") == "one\nnew\n"
    assert repo.git("show", ":rules.md") == "staged\none\nnew\n"
    assert repo.read("rules.md") == "draft\nstaged\none\nnew\n"
    assert repo.status() == before
    assert repo.git("log", "-1", "--format=%B").strip() == "Add a line\n\n# Not a comment"


def test_an_untracked_draft_is_left_out_of_the_new_file(repo):
    repo.write({"new.md": "draft\n"})
    commit(repo, "new.md")
    assert (repo.git("show", "HEAD:new.md"), repo.read("new.md")) == ("new\n", "draft\nnew\n")


@pytest.mark.parametrize(
    ("name", "script", "said"),
    [
        ("pre-commit", "echo not today >&2; exit 1", "not today"),
        ("commit-msg", "exit 1", "a hook said no"),
        ("pre-commit", "git add code.py", "other work in code.py"),
        ("pre-commit", "git add rules.md", "other work in rules.md"),
    ],
)
def test_a_hook_that_rejects_or_widens_the_commit_changes_nothing(repo, name, script, said):
    start_other_work(repo)
    hook(repo, script, name)
    before = state(repo)
    with pytest.raises(MohError, match=said):
        commit(repo, "rules.md", "deep/new/file.md", branch="side")
    assert state(repo) == before


def test_a_hook_may_format_what_is_committed(repo):
    hook(repo, "echo formatted > rules.md; git add rules.md")
    commit(repo)
    assert (repo.git("show", "HEAD:rules.md"), repo.status()) == ("formatted\n", "")


def test_the_real_pre_commit_rejects_then_accepts_with_other_work_intact(repo):
    config = (
        "repos:\n- repo: local\n  hooks:\n  - {id: x, name: x, language: fail, entry: frozen, files: far}\n"
    )
    repo.commit({".pre-commit-config.yaml": config})
    assert repo.run("pre-commit", "install").code == 0
    start_other_work(repo)
    before, status = state(repo), repo.status()
    with pytest.raises(MohError, match="frozen"):
        commit(repo, "rules.md", "docs/far.md")
    assert state(repo) == before
    commit(repo)
    assert (committed(repo), repo.status()) == (["rules.md"], status)
    assert repo.read("rules.md") == "draft\nstaged\none\nnew\n"


@pytest.mark.parametrize("index", ["--no-sparse-index", "--sparse-index"])
def test_a_sparse_checkout_stays_sparse_and_loses_no_file(repo, index):
    repo.commit({"docs/other.md": "other\n"})
    repo.git("sparse-checkout", "set", "--cone", index, "src")
    commit(repo, "rules.md", "docs/far.md", "outside/new.md")
    assert committed(repo) == ["docs/far.md", "outside/new.md", "rules.md"]
    assert repo.git("show", "HEAD:docs/far.md") == "far\nnew\n"
    assert repo.status() == ""
    assert not (repo.path / "docs").exists()


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
def test_a_commit_is_signed_where_the_user_signs(repo, tmp_path):
    repo.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key")
    (tmp_path / "signers").write_text("dev@example.com " + (tmp_path / "key.pub").read_text())
    repo.git("config", "gpg.format", "ssh")
    repo.git("config", "gpg.ssh.allowedSignersFile", tmp_path / "signers")
    repo.git("config", "user.signingKey", tmp_path / "key")
    repo.git("config", "commit.gpgSign", "true")
    commit(repo)
    assert repo.git("log", "-1", "--format=%G?") == "G\n"


def test_autocrlf_keeps_each_copy_in_its_own_line_ends(repo):
    repo.git("config", "core.autocrlf", "true")
    (repo.path / "rules.md").unlink()
    repo.git("checkout", "rules.md")
    git = Git(repo.path)
    commit_edits(git, [Edit(git.root / "rules.md", lambda text: text + text)], "Twice")
    assert repo.read("rules.md") == "one\r\none\r\n"
    assert (repo.git("cat-file", "-s", "HEAD:rules.md"), repo.status()) == ("8\n", "")


def test_a_filter_stands_between_the_file_and_its_blob(repo):
    for way in ("clean", "smudge"):
        repo.git("config", f"filter.rot.{way}", "tr a-z n-za-m")
    repo.commit({".gitattributes": "coded.md filter=rot\n", "coded.md": "one\n"})
    commit(repo, "coded.md")
    assert (repo.git("show", "HEAD:coded.md"), repo.status()) == ("bar\narj\n", "")


def test_a_linked_worktree_of_a_sha256_repository_commits_on_its_own_branch(new_repo, tmp_path):
    repo = new_repo(FILES, "--object-format=sha256")
    repo.git("worktree", "add", "-q", "-b", "side", tmp_path / "side")
    side = Repo(tmp_path / "side")
    assert (
        repo.git("rev-parse", "side") != repo.git("rev-parse", commit(side)) == repo.git("rev-parse", "side")
    )
    assert (repo.read("rules.md"), repo.status(), side.status()) == ("one\n", "", "")


def test_a_file_keeps_its_mode(repo):
    (repo.path / "rules.md").chmod(0o755)
    repo.commit()
    commit(repo)
    assert (repo.git("ls-tree", "HEAD", "rules.md")[:6], repo.status()) == ("100755", "")


def test_a_new_branch_rescues_a_detached_head(repo):
    repo.git("switch", "-q", "--detach")
    commit(repo, branch="rules")
    assert repo.git("branch", "--show-current") == "rules\n"


def without_identity(repo):
    repo.git("config", "user.useConfigOnly", "true")
    repo.git("config", "--global", "--remove-section", "user")


def with_a_link_checked_out_as_text(repo):
    repo.git("config", "core.symlinks", "false")
    repo.git("update-index", "--cacheinfo", "120000", repo.git("rev-parse", ":rules.md").strip(), "rules.md")


@pytest.mark.parametrize(
    ("prepare", "said"),
    [
        (lambda repo: repo.git("switch", "-q", "--detach"), "HEAD is detached"),
        (lambda repo: repo.git("checkout", "-q", "--orphan", "fresh"), "no commit yet"),
        (lambda repo: repo.write({".git/MERGE_HEAD": repo.git("rev-parse", "HEAD")}), "merge is under way"),
        (lambda repo: repo.write({".git/index.lock": ""}), "another git command"),
        (lambda repo: repo.write({".gitignore": "new/\n"}), "git ignores new/file.md"),
        (lambda repo: repo.write({"new": "a file where the folder should go"}), "cannot write"),
        (without_identity, "does not know who you are"),
        (with_a_link_checked_out_as_text, "is a link in git"),
    ],
)
def test_what_cannot_be_committed_is_named_and_nothing_changes(repo, prepare, said):
    prepare(repo)
    before = state(repo)
    with pytest.raises(MohError, match=said):
        commit(repo, "rules.md", "new/file.md")
    assert state(repo) == before
