"""`tidy` and `prune` write once, and keep what is saved while they run."""

import pytest

from moh.memory.actions import prune, tidy

MEMORY = ".agents/memory"
TOPIC, INDEX = f"{MEMORY}/birds.md", f"{MEMORY}/MEMORY.md"
TYPED = "Someone typed this meanwhile"


@pytest.fixture
def writes(repo, monkeypatch):
    """The edits of each write. Someone saves a line to the topic just before it."""
    made = []

    def interrupted(store, edits, *rest, write=tidy.write):
        made.append(edits)
        repo.write({TOPIC: f"{repo.read(TOPIC)}- {TYPED}\n"})
        return write(store, edits, *rest)

    monkeypatch.setattr(tidy, "write", interrupted)
    monkeypatch.setattr(prune, "write", interrupted)
    return made


def test_tidy_edits_each_file_once(repo, writes):
    facts = [f"Nest {name} is by the river" for name in ("alpha", "bravo", "delta")]
    new = {f"{MEMORY}/new/{n}.md": f"---\ntopic: birds\n---\n\n- {fact}\n" for n, fact in enumerate(facts)}
    repo.commit({TOPIC: "# Birds\n\n", **new})
    assert len(repo.json("tidy")["filed"]) == 3
    [edits] = writes
    assert len({edit.path for edit in edits}) == len(edits)
    assert sorted(repo.facts()) == [*facts, TYPED]


def test_prune_archives_and_folds_in_one_write(repo, writes):
    kept = [f"Ring {n} belongs to bird{n}x" for n in range(210)]
    index = "".join(f"- [project] {text} → birds.md\n" for text in [*kept, "Owls were counted", "Index only"])
    topic = "".join(f"- {text}\n" for text in [*kept, "Owls were counted (2020-01-01)"])
    repo.commit({TOPIC: topic, INDEX: index})
    assert [each["kind"] for each in repo.json("prune", "--yes")["proposals"]] == ["old", "fold"]
    assert len(writes) == 1
    assert sorted(repo.facts()) == sorted([*kept, "Index only", TYPED])
    assert "Owls were counted" in repo.read(f"{MEMORY}/archive/birds.md")
    assert repo.read(INDEX).count("birds.md") == 1
