import pytest

from moh.git.runner import GitRunner
from moh.git.subjects import in_house_style

PLAIN, RETRO = "Remember: Never nap.", "chore(retro): apply it"


def subject(repo, message):
    return in_house_style(GitRunner(repo.path), message).partition("\n")[0]


@pytest.mark.parametrize(
    ("usual", "plain", "retro"),
    [
        ("feat(ui)!: add", "chore(memory): remember: Never nap", RETRO),
        ("Add a thing", PLAIN, "Apply it"),
        ("add a thing", "remember: Never nap.", "apply it"),
        ("net/http: add", "memory: remember: Never nap.", "retro: apply it"),
        ("editor: Add", f"memory: {PLAIN}", "retro: Apply it"),
        ("[ui] Add", f"[memory] {PLAIN}", "[retro] Apply it"),
        (":sparkles: Add", f":memo: {PLAIN}", ":memo: Apply it"),
        ("✨ Add", f"📝 {PLAIN}", "📝 Apply it"),
        ("[SHOP-1] Add", f"[SHOP-42] {PLAIN}", "[SHOP-42] Apply it"),
    ],
)
def test_a_subject_takes_the_style_of_most_recent_commits(repo, usual, plain, retro):
    repo.git("switch", "-qc", "feature/SHOP-42-cart")
    for _ in range(4):
        repo.git("commit", "-q", "--allow-empty", "-m", usual)
    assert (subject(repo, PLAIN), subject(repo, RETRO)) == (plain, retro)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, PLAIN),
        ({"package.json": "{}"}, PLAIN),
        ({"package.json": '{"commitlint": {}}'}, "chore(memory): remember: Never nap"),
        ({".git/hooks/commit-msg": "grep -E '^(feat|fix): '"}, "chore(memory): remember: Never nap"),
        ({".commitlintrc.yml": "rules:\n  scope-enum: [2, always, [ui]]"}, "chore: remember: Never nap"),
    ],
)
def test_a_linter_decides_where_history_cannot(repo, files, expected):
    repo.write(files)
    assert subject(repo, PLAIN) == expected


def test_a_long_subject_is_cut_and_given_whole_in_the_body(repo):
    text = "Remember: " + "word " * 40 + "end"
    lines = in_house_style(GitRunner(repo.path), text).splitlines()
    assert max(map(len, lines)) <= 72
    assert " ".join(lines[2:]) == text
