from pathlib import Path

import pytest

from moh import Memory
from moh.memory.actions.remember import Saved, draft, remember, remember_all
from tests.support import Repo

STORED = {
    ".agents/memory/project-conventions.md": "## Testing\n- Tests use Jest (2026-01-02)\n\n## Naming\n",
    "AGENTS.md": "- Amounts are whole cents\n",
}
TEXTS = [
    "Tests use Vitest",
    "The proxy runs on port 3128",
    "Naming follows the glossary",
    "The proxy runs on port 8080",
    "The proxy runs on port 8080.",
    "Amounts are whole cents",
    "The proxy runs on port 3128",
    "I prefer dark mode",
    *(
        f"The {a}{b} queue is drained by its owner"
        for a in ("ba", "ko", "ri", "mu")
        for b in ("tex", "lax", "zox", "nix")
    ),
]


def outcome(repo: Repo, saves: list[Saved]) -> object:
    files = {path.name: path.read_text() for path in (repo.path / ".agents").rglob("*.md")}
    return [(saved.action, saved.fact.id, [old.id for old in saved.replaced]) for saved in saves], {
        name: sorted(filter(None, text.splitlines())) if name == "MEMORY.md" else text
        for name, text in files.items()
    }


@pytest.mark.parametrize(("count", "branch"), [(8, True), (len(TEXTS), False)])
def test_saving_many_at_once_is_saving_them_one_by_one(tmp_path: Path, count: int, branch: bool) -> None:
    one, many = (Repo.create(tmp_path / name, STORED) for name in ("one", "many"))
    for repo in (one, many) * branch:
        repo.git("switch", "-qc", "work")
    singly = [remember(Memory(one.path).store, text) for text in TEXTS[:count]]
    store = Memory(many.path).store
    together = remember_all(store, [draft(store, text) for text in TEXTS[:count]])
    assert outcome(many, together) == outcome(one, singly)
    assert [len(saved.replaced) for saved in together[:7]] == [1, 0, 0, 1, 0, 0, 1]
    assert [saved.action for saved in together[4:6]] == ["duplicate"] * 2


def test_a_named_file_that_git_should_have_earns_a_warning(repo: Repo) -> None:
    repo.commit({"web/src/login.ts": "", ".gitignore": "local.yml\n"})
    repo.write({"ci/jobs.yml": ""})
    for text in ("Auth is in `./web/src/login.ts:42`.", "Read src/login.ts", "Ports go in conf/local.yml"):
        assert repo.json("remember", text)["warnings"] == []
    [untracked] = repo.json("remember", "Nightly jobs are in `ci/jobs.yml`")["warnings"]
    [missing] = repo.json("remember", "Seed with `scripts/seed.sh`")["warnings"]
    assert untracked.startswith("git does not track ci/jobs.yml")
    assert missing.startswith("there is no scripts/seed.sh")
