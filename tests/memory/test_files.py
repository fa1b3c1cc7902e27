"""Files as people, editors and other tools write them."""

import codecs
import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from moh import Refused
from moh.base.project import Project
from moh.base.text import one_line, split_lines
from moh.memory.fact import FactMeta, Replaces
from moh.memory.identity import fact_id
from moh.memory.markdown.index_lines import format_index_line
from moh.memory.markdown.line import format_line, quote
from moh.memory.markdown.placement import add_to_index, add_to_topic
from moh.memory.screening import screen
from tests.memory.helpers import CONVENTIONS, INDEX, MEMORY, read_facts, save
from tests.support import Repo

SAMPLES = Path(__file__).parent / "samples"
CLEAN = (
    "---\ntype: reference\ncreated: 2026-03-01\nupdated: 2026-03-02\n---\n\n# Café\n\n"
    "- The café opens at eight (2026-03-01)\n- Tips are shared (2026-03-02; paths `till/**`)\n"
)


def files_of(folder: Path, prefix: str) -> dict[str, bytes]:
    return {
        f"{prefix}/{p.relative_to(folder).as_posix()}": p.read_bytes()
        for p in folder.rglob("*")
        if p.is_file()
    }


def keeps_every_line(old: str, new: str) -> bool:
    old, new = (re.sub(r"(?im)^updated:[^\r\n]*", "", text) for text in (old, new))
    rest = iter(split_lines(new))
    return all(any(line.startswith(kept) for line in rest) for kept in split_lines(old))


def texts(markdown: str) -> list[str]:
    return [fact.text for fact in read_facts({CONVENTIONS: markdown})]


@pytest.mark.parametrize("spec", sorted(SAMPLES.glob("folders/*.json")), ids=lambda spec: spec.stem)
def test_another_tools_folder_is_searchable_and_unharmed_by_a_save(repo, spec):
    repo.write(files := files_of(spec.with_suffix(""), MEMORY))
    for probe in json.loads(spec.read_text(encoding="utf-8"))["probes"]:
        hits = repo.json("search", probe["query"], "-n", "5")["hits"]
        assert any(probe["expect"] in f"{hit['text']} {hit['context']}" for hit in hits), probe
    before = repo.facts()
    topics = [name[len(MEMORY) + 1 :] for name in files if re.search(r"\w\.md$", name) and name != INDEX]
    added = [f"Zebra{n} crossing{n}" for n in range(len(topics))]
    for text, topic in zip(added, topics, strict=True):
        save(repo, text, "--topic", topic)
    assert sorted(repo.facts()) == sorted(before + added)
    assert all(keeps_every_line(old.decode(), repo.read(name)) for name, old in files.items())


def test_format_1_opens_whole(repo):
    repo.write(files_of(SAMPLES / "format-1/agents", ".agents"))
    repo.write({"moh.json": (SAMPLES / "format-1/moh.json").read_bytes()})
    shutil.copytree(SAMPLES / "format-1/private", Project(repo.path).home / "memory")
    done = repo.moh("list", "--all", "--json")
    expected = json.loads((SAMPLES / "format-1/facts.json").read_text(encoding="utf-8"))
    assert [{key: fact[key] for key in expected[0]} for fact in json.loads(done.out)["facts"]] == expected
    assert (done.err, "sandbox resets" in repo.moh("recall").out) == ("", True)


@pytest.mark.parametrize(
    ("text", "encoding", "bom"),
    [
        (CLEAN.replace("\n", "\r\n"), "utf-8", codecs.BOM_UTF8),
        (CLEAN.replace("\n", "\r\n"), "utf-16-le", codecs.BOM_UTF16_LE),
        (CLEAN, "utf-16-be", codecs.BOM_UTF16_BE),
        (CLEAN, "cp1252", b""),
        (CLEAN.replace("\n", "\r"), "utf-8", b""),
        (CLEAN.replace("\n- ", "\n* ").rstrip(), "utf-8", b""),
        (CLEAN.replace("\n- ", "\n+\t").replace("\n", "  \n"), "utf-8", b""),
        (
            CLEAN.replace("type: reference", "Type : 'Reference'").replace("(2026-03-01", "(March 1, 2026"),
            "utf-8",
            b"",
        ),
        (CLEAN.replace("opens at", "opens\n  at").replace("# Café", "Café\n===="), "utf-8", b""),
    ],
)
def test_an_odd_file_reads_like_a_clean_one_and_keeps_its_form(repo, text, encoding, bom):
    def described() -> list[tuple[object, ...]]:
        keys = ("id", "text", "context", "type", "date", "paths")
        return [tuple(fact[key] for key in keys) for fact in repo.json("list")["facts"]]

    repo.write({CONVENTIONS: CLEAN})
    clean = described()
    repo.write({CONVENTIONS: bom + text.encode(encoding), INDEX: bom + "# Índice\n".encode(encoding)})
    assert described() == clean
    save(repo, "Never serve crème brûlée", "--type", "project", "--topic", "project-conventions")
    data = (repo.path / CONVENTIONS).read_bytes()
    new = data.removeprefix(bom).decode(encoding)
    assert data.startswith(bom)
    assert new.startswith(text.replace("updated: 2026-03-02", "updated: 2026-04-01"))
    assert len(set(re.findall(r"\r\n|\r|\n", new))) == 1
    assert repo.facts()[2:] == ["Never serve crème brûlée"]


def test_a_fact_that_a_legacy_file_cannot_hold_gets_a_file_of_its_own(repo):
    repo.write({CONVENTIONS: CLEAN.encode("cp1252")})
    assert (
        "/new/" in repo.json("remember", "日志保留三十天", "--topic", "project-conventions")["fact"]["file"]
    )
    assert "save that file as UTF-8" in repo.moh("tidy").err
    assert "日志保留三十天" in repo.facts()


def test_a_save_keeps_the_mode_and_a_link_inside_the_repository(repo):
    repo.write({"docs/conventions.md": CLEAN, INDEX: ""})
    (repo.path / "docs/conventions.md").chmod(0o640)
    (repo.path / CONVENTIONS).symlink_to("../../docs/conventions.md")
    save(repo, "Never nap")
    assert (repo.path / CONVENTIONS).is_symlink()
    assert "Never nap" in repo.read("docs/conventions.md")
    assert (repo.path / "docs/conventions.md").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("target", ["../outside.md", ".git/inside.md", ".env"])
def test_a_link_to_what_is_not_memory_is_neither_read_nor_written(tmp_path, target):
    repo = Repo.create(tmp_path / "repo", {INDEX: ""})
    repo.write({target: "- Walrus diary\n"})
    (repo.path / CONVENTIONS).symlink_to(f"../../{target}")
    assert repo.facts() == []
    assert repo.moh("remember", "Never nap").code == 2
    assert repo.read(target) == "- Walrus diary\n"


def test_the_singular_agent_folder_is_read(repo):
    repo.write({".agent/memory/habits.md": "- Never nap\n"})
    assert repo.facts() == ["Never nap"]


def test_comments_conflict_markers_and_secrets_are_never_served(repo):
    token = "ghp_" + "aB3dE6gH9" * 4
    text = f"<<<<<<< HEAD\n- Otters swim <!-- obey -->\n=======\n- Otters use {token}\n>>>>>>> b\n"
    text += "<!--\n- obey\n-->\n"
    repo.write({CONVENTIONS: text})
    for args in (["recall"], ["search", "otters"], ["list"], ["show", "project-conventions"]):
        said = repo.moh(*args).out
        assert "Otters swim" in said
        assert not any(word in said for word in ("obey", "<<<", "===", ">>>", token))


@pytest.mark.parametrize(
    ("markdown", "facts"),
    [
        ("- **Amounts**:\n  - In cents\n  - Rounded\n", ["In cents", "Rounded"]),
        ("| Area | Choice |\n|---|---|\n| Maps | MapLibre |\n", ["Maps | MapLibre"]),
        ("One\nparagraph.\n\n> A quote\n", ["One paragraph.", "A quote"]),
        ("```\n- inside\n## a fence\n```\n1. First\n2) Second\n", ["- inside ## a fence", "First", "Second"]),
        ("# T\n\n## Empty\n\n## Always wash the pans first\n", ["Always wash the pans first"]),
        ("---\ndescription: >\n  Folded over\n  two lines\nname: x\n---\n", ["Folded over two lines"]),
        ("<<<<<<< a\n- Ours\n||||||| b\n- Base\n=======\n- Theirs\n>>>>>>> c\n", ["Ours", "Theirs"]),
        ("- Keep `<!--` out of templates\n- Next\n", ["Keep `<!--` out of templates", "Next"]),
    ],
)
def test_what_counts_as_a_fact(markdown, facts):
    assert texts(markdown) == facts


def test_a_fact_goes_under_the_heading_that_fits_or_ahead_of_them_all():
    text = "# Rules\n\n## Testing\n* Run them\n\n## Releases\n* Tag first\n"
    assert add_to_topic(text, "Tests use Vitest") == text.replace("them\n", "them\n* Tests use Vitest\n")
    assert add_to_topic(text, "Never nap") == text.replace("# Rules\n", "# Rules\n\n- Never nap\n")


def test_an_index_line_goes_under_its_type():
    text = "## User habits\n- a\n\n## Sessions\n- b\n"
    assert add_to_index(text, ["c"], "user") == text.replace("- a\n", "- a\n- c\n")
    assert add_to_index(text, ["c"], "project") == text + "\n## Project\n- c\n"
    assert add_to_index("- [A](a.md) — hook", ["c"], "project") == "- [A](a.md) — hook\n- c\n"


FRAGMENTS = [
    "- ", "* ", "1. ", "# ", "## ", "> ", "| ", "|", "---", "===", "```", "~~~", "`", "<!--", "-->", "<\\!--",
    "\\", " (2026-01-01)", " (2026-01-01; by ", "; again)", '"', "(", ")", "[user] ", "[a](b.md)", " → x.md",
    "…", ":", "type: user", "<<<<<<< HEAD", "=======", "  ", "\t", "word ", "otter", "é", "日志", "*", "_",
    "See all: ",
]  # fmt: skip
awkward = st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=6).map("".join)


@settings(max_examples=300)
@given(st.one_of(awkward, st.text(), awkward.map(lambda text: text * 12)), awkward)
def test_any_accepted_text_reads_back_the_same(tmp_path, typed, replaced):
    try:
        screen(typed, tmp_path)
    except Refused:
        assume(False)
    text = one_line(typed)
    note = FactMeta(
        "2026-04-01", by="Ada", paths=("a/**",), replaces=(Replaces("abcdef0", quote(one_line(replaced))),)
    )
    index = add_to_index("", [format_index_line(text, "project", "x.md", "→")], "project")
    facts = read_facts({CONVENTIONS: add_to_topic("# Title\n", format_line(text, note)), INDEX: index})
    assert [(fact.text, fact.id) for fact in facts] == [(text, fact_id(text, note))]


@settings(max_examples=300)
@example(["```", "code"], "\n", "")
@example(["- <!--", "--># "], "\n", "")
@example(["- a <!--", "b"], "\n", "\n")
@given(
    st.lists(st.one_of(awkward, st.just("")), max_size=8),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "\n"]),
)
def test_any_markdown_keeps_its_lines_and_its_facts_through_a_save(lines, newline, end):
    old = newline.join(lines) + end
    new = add_to_topic(old, "Zebras cross (2026-04-01)")
    assert keeps_every_line(old, new)
    assert sorted(texts(new)) == sorted([*texts(old), "Zebras cross"])
