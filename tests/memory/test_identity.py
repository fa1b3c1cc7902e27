"""Which lines are one fact, and which facts stand, whatever merges have left."""

import pytest

from moh.memory.fact import FactMeta
from moh.memory.identity import fact_id
from moh.memory.markdown.line import parse_line
from tests.memory.helpers import CONVENTIONS, INDEX, MEMORY, read_facts, save, snapshot, statuses

ARCHIVE = f"{MEMORY}/archive/old.md"


def id_of(line: str) -> str:
    return fact_id(*parse_line(line))


def standing(*topic: str, archive: tuple[str, ...] = (), index: tuple[str, ...] = ()) -> list[str]:
    """The active facts, which must not depend on the order of the lines."""
    answers = []
    for step in (1, -1):
        files = {CONVENTIONS: topic, ARCHIVE: archive, INDEX: index}
        facts = read_facts(
            {name: "".join(f"- {x}\n" for x in lines[::step]) for name, lines in files.items()}
        )
        answers.append(sorted(fact.text for fact in facts if fact.status == "active"))
    assert answers[0] == answers[1]
    return answers[0]


A = "Use apples (2026-04-01)"
B = f'Use beans (2026-04-05; replaces {id_of(A)} "Use apples")'


@pytest.mark.parametrize(
    "respelt",
    [
        "Use  `snake_case` for __all__ names (2026-04-01; paths `a/*`)",
        r"Use snake\_case for *all* names (2026-04-01; paths `a/*`)",
        "Use snake_case for all names (2026/4/1; Paths: a/*).",
        "Use snake_case for all names (1 April 2026; type project; paths `a/*`)",
        "Use snake_case for all names (Apr 1, 2026; path `a/*`)",
        "Use snake_case for all names (01.04.2026; paths `a/*`)",
    ],
)
def test_markup_spacing_and_spelling_do_not_change_an_id(respelt):
    assert id_of(respelt) == id_of("Use snake_case for all names (2026-04-01; paths `a/*`)")


@pytest.mark.parametrize("other", ["Use apples (2026-04-02)", "Use apples (2026-04-01; again)", "Use apples"])
def test_the_note_is_part_of_an_id(other):
    assert id_of(other) != id_of(A)


@pytest.mark.parametrize("text", ["Done (by hand)", "Try (again)", "Call f(2026-04-01)", "Due (2026-13-45)"])
def test_ordinary_brackets_are_no_note(text):
    assert parse_line(text) == (text, FactMeta())


@pytest.mark.parametrize(
    ("one", "other"),
    [("`_`", "`__`"), ("*.log", ".log"), ('"', "'"), ("`__main__`", "`main`"), ("`build/*`", "`build/`")],
)
def test_marks_that_are_no_markup_tell_facts_apart(one, other):
    assert id_of(f"Mind {one} here") != id_of(f"Mind {other} here")


def test_what_a_formatter_escapes_keeps_the_id():
    plain = "R&D keeps `a_b` and *.log files (2026-04-01; by bot[1])"
    assert id_of(plain) == id_of(r"R&amp;D keeps _`a_b` and \*.log_ files (2026-04-01; by bot\[1\])")


def test_a_link_whose_hook_only_repeats_a_fact_goes_with_it():
    link = ("[Fruit](fruit.md) — Use apples",)
    assert (standing(A, index=link), standing(A, B, index=link)) == (["Use apples"], ["Use beans"])


def test_the_archive_takes_a_fact_whose_text_is_part_of_another(repo):
    repo.write({CONVENTIONS: "- Staging API is up (2026-01-01)\n- API is up (2026-01-01)\n"})
    for fact in repo.json("list")["facts"]:
        repo.moh("forget", fact["id"])
    assert statuses(repo) == [("API is up", "archived"), ("Staging API is up", "archived")]


def test_the_archive_keeps_the_heading_that_a_line_leans_on(repo):
    repo.write({CONVENTIONS: "# Hosts\n## Billing\n- Runs on port 80\n## Search\n- Runs on port 80\n"})
    repo.moh("forget", repo.json("list")["facts"][0]["id"])
    archive = repo.read(f"{MEMORY}/archive/project-conventions.md")
    assert all(f"## Hosts > {name}\n- Runs on port 80" in archive for name in ("Billing", "Search"))


def test_purge_takes_copies_for_other_paths_and_names_what_it_leaves(repo):
    id = save(repo, "Zanzibar is the codename")
    save(repo, "Zanzibar is the codename", "--path", "src/**")
    repo.moh("note", "Mind that Zanzibar is the codename")
    assert "NOTES.md:3 holds the same words" in repo.moh("forget", id, "--purge", "--yes").err
    assert repo.facts("--all") == []


def test_replacing_with_a_fact_that_already_stands_adds_no_second_index_line(repo):
    save(repo, "Beans are better")
    save(repo, "Beans are better", "--replaces", save(repo, "Use apples"))
    assert (repo.facts(), repo.read(INDEX).count("Beans")) == (["Beans are better"], 1)


def test_an_accent_is_the_same_however_it_is_encoded():
    assert id_of("Cafe\u0301 at eight") == id_of("Caf\u00e9 at eight")


def test_an_ambiguous_date_is_not_guessed():
    assert parse_line("Use apples (01/04/2026)") == ("Use apples", FactMeta())
    assert parse_line("Use apples (04/25/2026)") == ("Use apples", FactMeta("2026-04-25"))


def test_the_same_text_paths_and_author_is_one_fact():
    assert standing(A, "Use apples (2026-04-03)") == ["Use apples"]
    assert len(standing(A, "Use apples (2026-04-01; by Ada)", "Use apples (2026-04-01; paths `a`)")) == 3


def test_retiring_a_fact_retires_copies_dated_no_later():
    assert standing(A, "Use apples (2026-04-03)", B) == ["Use beans"]
    assert (
        standing("Use apples (2026-04-03)", archive=("Use apples (2026-04-01; archived 2026-04-05)",)) == []
    )


@pytest.mark.parametrize(
    "later",
    [
        "Use apples (2026-04-06)",
        "Use apples (2026-04-05; again)",
        f"Use apples (2026-04-05; replaces {id_of(B)})",
    ],
)
def test_a_copy_saved_afterwards_stands(later):
    assert "Use apples" in standing(A, B, later)


def test_an_archived_id_wins_everywhere():
    assert standing(A, A, archive=(A,), index=("[project] Use apples → project-conventions.md",)) == []


def test_a_replacement_counts_even_from_the_archive():
    assert standing(A, archive=(B,)) == []


def test_a_replacement_falls_back_on_its_quote():
    assert standing("Use *apples* (2026-03-01)", B) == ["Use beans"]


def test_rival_replacements_have_one_winner_by_date_then_id():
    later = f"Use corn (2026-04-06; replaces {id_of(A)})"
    assert standing(A, B, later) == ["Use corn"]
    same_day = f"Use dates (2026-04-05; replaces {id_of(A)})"
    assert standing(A, B, same_day) == [parse_line(max(B, same_day, key=id_of))[0]]


def test_forgetting_the_winning_rival_lets_the_other_stand():
    later = f"Use corn (2026-04-06; replaces {id_of(A)})"
    assert standing(A, B, archive=(later,)) == ["Use beans"]


def test_an_index_line_is_a_fact_only_if_it_says_more():
    index = ("[project] use apples. -> x.md", "[project] Use apples from the orchard → x.md")
    assert standing(A, index=index) == ["Use apples", "Use apples from the orchard"]
    assert standing(A, B, index=index[:1]) == ["Use beans"]


def test_a_fact_can_be_forgotten_and_saved_again_all_in_one_day(repo):
    ids = set()
    for _ in range(3):
        ids.add(id := save(repo, "Use apples"))
        assert repo.facts() == ["Use apples"]
        repo.moh("forget", id)
        assert repo.facts() == []
    assert len(ids) == 3


def test_a_b_a_leaves_the_second_a_standing(repo):
    first = save(repo, "Use apples")
    save(repo, "Use apples", "--replaces", save(repo, "Beans are better", "--replaces", first))
    assert repo.facts() == ["Use apples"]
    repo.moh("forget", first)
    assert repo.facts() == ["Use apples"]
    assert "Use apples" in repo.read(INDEX)


def test_forget_moves_the_line_to_the_archive(repo):
    id = save(repo, "Always use bun instead of npm")
    assert repo.moh("forget", id).out == "Archived: Always use bun instead of npm\n"
    assert "bun" not in repo.read(CONVENTIONS) + repo.read(INDEX)
    assert [(hit["id"], hit["status"]) for hit in repo.json("search", "bun", "--all")["hits"]] == [
        (id, "archived")
    ]
    assert (repo.moh("forget", id).code, repo.moh("forget", "fffffff").code) == (1, 1)


def test_forget_leaves_lines_that_others_lean_on(repo):
    text = "- Releases are manual\n  - Tag first\n\n```\nmake release\n```\n"
    repo.write({CONVENTIONS: text})
    for fact in repo.json("list")["facts"]:
        if fact["text"] != "Tag first":
            repo.moh("forget", fact["id"])
    assert (repo.facts(), repo.read(CONVENTIONS)) == (["Tag first"], text)


def test_an_ambiguous_id_is_an_error(repo):
    repo.write({CONVENTIONS: "".join(f"- Gauge {n}\n" for n in range(17))})
    starts = [fact["id"][0] for fact in repo.json("list")["facts"]]
    done = repo.moh("forget", max(starts, key=starts.count))
    assert (done.code, "give more of the ID" in done.err) == (2, True)


@pytest.mark.parametrize("branch", ["main", "work"])
def test_purge_removes_the_text_everywhere_and_brings_nothing_back(repo, home, branch):
    repo.git("switch", "-qC", branch)
    first = save(repo, "Lunch is at noon")
    regretted = save(repo, "Zanzibar is the codename", "--replaces", first)
    last = save(repo, "Meals are flexible", "--replaces", regretted)
    refused = repo.moh("forget", regretted, "--purge")
    assert (refused.code, "--yes" in refused.err) == (2, True)
    assert "git history" in repo.moh("forget", regretted, "--purge", "--yes").err
    stored = [*snapshot(repo).items(), *((p.name, p.read_bytes()) for p in home.rglob("*") if p.is_file())]
    assert not [name for name, data in stored if b"zanzibar" in (name.encode() + data).lower()]
    assert statuses(repo) == [("Lunch is at noon", "replaced"), ("Meals are flexible", "active")]
    assert repo.json("list")["facts"][0]["id"] == last


def test_a_purged_fact_stays_retired_when_a_merge_brings_its_line_back(repo):
    id = save(repo, "Zanzibar is the codename")
    before = repo.read(CONVENTIONS)
    repo.moh("forget", id, "--purge", "--yes")
    repo.write({CONVENTIONS: before})
    assert repo.facts() == []


def test_a_purged_fact_can_be_saved_again_the_same_day(repo):
    repo.moh("forget", save(repo, "Use apples"), "--purge", "--yes")
    save(repo, "Use apples")
    assert repo.facts() == ["Use apples"]


@pytest.mark.parametrize(("later", "earlier"), [("beans", "corn"), ("corn", "beans")])
@pytest.mark.parametrize("day", range(10, 14))
def test_of_two_replacements_of_one_fact_the_later_stands(later, earlier, day):
    """Several days give several IDs, so that no order but the dates' passes by luck."""
    replaces = f'replaces {id_of(A)} "Use apples"'
    rivals = (f"Use {later} (2026-04-{day}; {replaces})", f"Use {earlier} (2026-04-05; {replaces})")
    assert standing(A, *rivals) == [f"Use {later}"]
