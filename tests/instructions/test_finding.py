"""Which files are instructions, what they apply to, and the cache that knows them."""

import os

import pytest

from moh.base.project import Project
from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.git.view import DiskView
from moh.instructions.files import is_borrowed
from moh.instructions.finder import find_instructions
from moh.instructions.listing import known_instructions
from moh.instructions.scope import rule_scope
from moh.syntax.markdown import scan


def scopes(repo, **options):
    return {file.name: file.paths for file in find_instructions(DiskView(repo.path), **options)}


def known(repo, near=None):
    return [file.name for file in known_instructions(Project(repo.path), near)]


def distinct(*names):
    return {name: f"- A rule of {name}\n" for name in names}


@pytest.mark.parametrize(
    ("name", "front", "paths"),
    [
        (
            ".claude/rules/a.md",
            'paths:\n  - "src/**/*.{ts,tsx}" # web\n  - lib/**',
            ("src/**/*.{ts,tsx}", "lib/**"),
        ),
        (".claude/rules/a.md", "paths: ['app/[id]/**', \"b/*.c\"]", ("app/[id]/**", "b/*.c")),
        (".cursor/rules/a.mdc", "globs: *.{c, h},docs/**, !x/**\nalwaysApply: false", ("*.{c,h}", "docs/**")),
        (".cursor/rules/a.mdc", "globs: *.c\nalwaysApply: true", ()),
        ("web/.cursor/rules/a.mdc", "globs: *.css, src/**", ("web/**/*.css", "web/src/**")),
        (".github/instructions/a.instructions.md", 'applyTo: "**/*.py,**/*.pyi"', ("**/*.py", "**/*.pyi")),
        (".github/instructions/a.instructions.md", "applyTo: '**'", ()),
        (".windsurf/rules/a.md", "trigger: glob\nglobs: *.js", ("*.js",)),
        (".kiro/steering/a.md", 'inclusion: fileMatch\nfileMatchPattern: ["a/**", "b/**"]', ("a/**", "b/**")),
        (".clinerules/a.md", 'paths: ["*.md"]', ("./*.md",)),
    ],
)
def test_each_tools_front_matter_gives_the_scope(repo, name, front, paths):
    repo.write({name: f"---\n{front}\n---\n- A rule\n"})
    assert scopes(repo) == {name: paths}


def test_other_projects_files_and_ignored_ones_are_left_out(repo):
    own = ["AGENTS.md", "examples/AGENTS.md", ".github/workflows/AGENTS.md"]
    others = ["vendor/x/AGENTS.md", "tests/fixtures/CLAUDE.md", "examples/shop/AGENTS.md", "out/AGENTS.md"]
    repo.write(distinct(*own, *others, ".claude/skills/fire/SKILL.md") | {".gitignore": "out/\n"})
    repo.write({"GEMINI.md": "<!-- moh:begin -->\nRun `moh recall`.\n<!-- moh:end -->\n"})
    assert list(scopes(repo)) == own
    assert set(scopes(repo, checked=True)) == {*own, ".claude/skills/fire/SKILL.md"}


def test_links_and_copies_count_once_in_every_view(repo):
    repo.write({"AGENTS.md": "- One\n", "a/AGENTS.md": "- Two\n", "b/CLAUDE.md": "- Two\r\n"})
    (repo.path / "CLAUDE.md").symlink_to("AGENTS.md")
    repo.commit()
    for view in (DiskView(repo.path), Tree.at(GitRunner(repo.path), "HEAD")):
        assert [file[:3] for file in find_instructions(view)] == [
            ("AGENTS.md", (), ("CLAUDE.md",)),
            ("a/AGENTS.md", ("a/**", "b/**"), ("b/CLAUDE.md",)),
        ]


def test_imports_are_followed_only_to_the_repositorys_own_prose(repo):
    (repo.path.parent / "outside.md").write_text("- Outside\n")
    imports = "See @../docs/a.md. Not `@../docs/c.md`, @../.env, @../../outside.md or @link.md\n"
    repo.write({"web/CLAUDE.md": imports, "docs/a.md": "@b.md\n", "docs/b.md": "@a.md and more\n"})
    repo.write({"docs/c.md": "- C\n", ".env": "A=1\n"})
    (repo.path / "web/link.md").symlink_to(repo.path.parent / "outside.md")
    (repo.path / "AGENTS.md").symlink_to(".env")
    assert scopes(repo) == dict.fromkeys(["web/CLAUDE.md", "docs/a.md", "docs/b.md"], ("web/**",))


def test_the_usual_case_runs_no_git_and_a_hook_looks_only_near_the_file(repo, monkeypatch):
    repo.commit(distinct("AGENTS.md", "a/b/x.py", "far/y.py") | {".gitignore": "build/\n"})
    known(repo)
    repo.write({"build/AGENTS.md": "- Ignored\n"})
    known(repo)
    repo.write({"a/b/z.py": ""})
    repo.git("add", "a")
    monkeypatch.setattr(GitRunner, "attempt", lambda *_, **__: pytest.fail("git was run"))
    assert known(repo) == ["AGENTS.md"]
    looked, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: looked.append(path) or scandir(path))
    assert known(repo, ["a/b/x.py"]) == ["AGENTS.md"]
    assert not any(path.endswith("far") for path in looked)


def test_the_cache_follows_the_checkout(repo):
    repo.commit(distinct("AGENTS.md", "a/b/x.py"))
    (repo.path / "empty/deeper").mkdir(parents=True)
    assert known(repo) == ["AGENTS.md"]
    for name, near in [
        ("a/AGENTS.md", ["a/b/x.py"]),
        ("new/pkg/AGENTS.md", ["new/pkg/x.py"]),
        (".cursor/rules/a.mdc", []),
        ("empty/deeper/CLAUDE.md", None),
    ]:
        repo.write(distinct(name))
        assert name in known(repo, near)
    repo.git("switch", "-c", "other")
    repo.commit(distinct("a/b/GEMINI.md"))
    assert "a/b/GEMINI.md" in known(repo, ())
    repo.git("switch", "-")
    assert known(repo, ()) == ["AGENTS.md"]


def test_the_cache_follows_what_is_ignored(repo):
    repo.commit(distinct("AGENTS.md", "a/x.py") | {".gitignore": "CLAUDE.md\n"})
    repo.write(distinct("a/CLAUDE.md", "a/GEMINI.md"))
    assert known(repo) == ["AGENTS.md", "a/GEMINI.md"]
    repo.write({".gitignore": "CLAUDE.md\nGEMINI.md\n"})
    assert known(repo) == ["AGENTS.md"]
    repo.git("add", "--force", "a/CLAUDE.md")
    assert known(repo, ()) == ["AGENTS.md", "a/CLAUDE.md"]


def test_outside_git_the_nearest_folders_are_searched(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/AGENTS.md").write_text("- A rule\n")
    assert [file.paths for file in known_instructions(Project(tmp_path))] == [("a/**",)]


def test_an_import_in_mohs_own_pointer_still_loads_the_file(repo):
    repo.write(
        {"AGENTS.md": "- One\n", "CLAUDE.md": "- Two\n<!-- moh:begin -->\n@AGENTS.md\n<!-- moh:end -->\n"}
    )
    assert find_instructions(DiskView(repo.path))[0].loaded_by["claude"] == "start"


@pytest.mark.parametrize(
    ("written", "globs"),
    [
        ('[\n  "a/**",\n  "b/**",\n]', ("a/**", "b/**")),
        ('\n  - "My Docs/*.md"', ("My Docs/*.md",)),
        ("'a/*.ts|b/*.ts'", ("a/*.ts", "b/*.ts")),
        ("Makefile.in *.mk", ("Makefile.in", "*.mk")),
        ("[id]/**", ("[id]/**",)),
    ],
)
def test_a_list_of_globs_is_parted_only_between_them(written, globs):
    assert rule_scope(scan(f"---\npaths: {written}\n---\n")).paths == globs


@pytest.mark.parametrize(
    "folder",
    ["_vendor/x", "deps/zlib", "Tests/Fixtures", "e2e-fixtures/a", "tests/data/a", "src/test/resources"],
)
def test_others_work_is_known_however_its_folder_is_spelt(folder):
    assert is_borrowed(f"{folder}/AGENTS.md")


@pytest.mark.parametrize("folder", ["deps", "tests", "src/data", "packages/fixture-loader"])
def test_a_folder_that_only_holds_others_work_is_the_projects_own(folder):
    assert not is_borrowed(f"{folder}/AGENTS.md")
