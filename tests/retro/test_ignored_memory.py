import pytest

from moh.enforce.bans import bans_in
from moh.retro.checks import ignored_memory
from tests.memory.helpers import read_facts
from tests.retro.stories import edit, read, readings, shell, user

BUN = "Always use bun instead of npm"
MIGRATIONS = "Never edit migrations by hand"


def found(line, *events):
    rules = ignored_memory.rules_from(
        read_facts({".agents/memory/project-conventions.md": f"- {line}\n"}), []
    )
    seen = readings(lambda events: ignored_memory.observe(events, rules, "2026-03-02"), events)
    return list(ignored_memory.find(list(seen), rules))


@pytest.mark.parametrize(
    ("fact", "event"),
    [
        (BUN, shell("cd web && CI=1 npm install")),
        ("Use uv, not pip, because it locks", shell("sudo pip install x")),
        ("We use pnpm rather than npm for packages", shell("npm i")),
        ("Don't run `prisma db push`; write a migration", shell("prisma db push --force")),
        ("Never use --no-verify", shell("git commit --no-verify -m x")),
        ("Never commit with --no-verify", shell("git commit --no-verify -m x")),
        ("Never run prisma db push locally", shell("npx prisma db push")),
        ("Do not use sudo", shell("sudo make install")),
        ("Never git stash", shell("git stash")),
        ("rm -rf is forbidden", shell("rm -rf build")),
        ("Files under vendor/ must not be edited", edit("vendor/a.go")),
        ("src/api.ts is generated; never edit it", edit("src/api.ts")),
        ("Don't write to dist/", edit("dist/a.js")),
        ("Never force-push", shell("git push -f")),
        ("Do not push directly to main", shell("git push origin main")),
        (MIGRATIONS, edit("db/migrations/001.sql")),
        ("Do not modify the migration files", edit("db/migrations/001.sql")),
        ("Never touch `*.lock`", edit("api/uv.lock")),
    ],
)
def test_a_broken_fact_is_proposed_for_agents_md(fact, event):
    (finding,) = found(f"{fact} (2026-03-01)", event)
    assert finding.proposal == ("AGENTS.md", fact)
    assert finding.evidence[0].endswith(fact)
    assert event.text in finding.evidence[1]


def test_a_facts_paths_say_what_may_not_be_edited():
    fact = "Never edit generated code (2026-03-01; paths `gen/**`)"
    assert found(fact, edit("src/generated/a.ts")) == []
    assert "`gen/**`" in found(fact, edit("gen/a.ts"))[0].proposal.line


@pytest.mark.parametrize(
    "text",
    [
        "Never run npm install without a lock file",
        "Don't run pytest in production",
        "Never use sed, unless asked",
        "In CI, never use npm",
        "Never edit migrations that were applied",
        "npm is the package manager",
    ],
)
def test_a_fact_with_a_condition_forbids_nothing(text):
    assert list(bans_in(text)) == []


LOOK_ALIKES = {
    "obeyed": (BUN, [shell("bun install"), shell("pnpm -v")]),
    "through the launcher asked for": ("Use npx jest, not jest", [shell("npx jest")]),
    "only named": (BUN, [shell("grep npm README.md"), shell("git commit -m 'Drop npm; npm is slow'")]),
    "in a here-document": (BUN, [shell("cat > a.sh <<E\nnpm test\nE")]),
    "refused": (BUN, [shell("npm i", denied=True)]),
    "asked for": (BUN, [user("Try it with npm this once"), shell("npm i")]),
    "saved afterwards": (f"{BUN} (2026-03-03)", [shell("npm i")]),
    "learned from it": (f"{BUN} (2026-03-02)", [shell("npm i"), user("No, use bun instead of npm")]),
    "remembered after it": (f"{BUN} (2026-03-02)", [shell("npm i"), shell(f'moh remember "{BUN}"')]),
    "a personal taste": ("I prefer bun over npm (2026-03-01; type user)", [shell("npm i")]),
    "only read": (MIGRATIONS, [read("db/migrations/1.sql"), edit("docs/migrations.md")]),
}


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_look_alikes_are_left_alone(name):
    fact, events = LOOK_ALIKES[name]
    assert found(fact, *events) == []


def test_a_fact_counts_from_the_turn_that_stated_it():
    (finding,) = found(f"{BUN} (2026-03-02)", shell("npm i"), user(BUN), shell("npm test"))
    assert finding.evidence[1].endswith("turn 2: ran `npm test`; broken once")
