from pathlib import Path

import pytest

from moh.base.errors import Refused
from moh.memory.screening import named_files, screen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("word " * 101, "at most 500 characters"),
        ("Use this:\n```sh\nmake\n```", "code block"),
        ("def total(rows):\n    return sum(rows)", "code block"),
        ("User: why?\nAssistant: because", "transcript"),
        ("**Human:** hi **Claude:** hello", "transcript"),
        ("Deploy\u202e on Fridays", r"U\+202E"),
        ("Deploy\x1b[2J on Fridays", r"U\+001B"),
    ],
)
def test_what_is_no_fact_is_refused_with_its_cause(text: str, cause: str, tmp_path: Path) -> None:
    with pytest.raises(Refused, match=cause):
        screen(text, tmp_path)


def test_a_refusal_names_the_kind_of_secret_and_not_the_secret(tmp_path: Path) -> None:
    with pytest.raises(Refused, match="GitHub token") as refusal:
        screen("CI uses ghp_" + "aB3dE" * 8, tmp_path)
    assert "aB3dE" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("The project uses lodash 4.17.21", "version of lodash"),
        ("We are on React 18", "version of React"),
        ("The API uses Django 5.1", "version of Django"),
        ("The login test is failing right now", "passing state"),
        ("Currently debugging the cart total", "passing state"),
        ("Plan: first split the cart module, then add coupons", "a plan"),
        ("Next steps: move the rest of the handlers", "a plan"),
        ("We are going to rewrite the importer", "a plan"),
    ],
)
def test_what_will_go_out_of_date_earns_one_warning(text: str, warning: str, tmp_path: Path) -> None:
    (tmp_path / "package.json").write_text('{"dependencies": {"react": "^18.2.0"}}')
    (tmp_path / "requirements.txt").write_text("Django>=5.1\n")
    [given] = screen(text, tmp_path)
    assert warning in given


@pytest.mark.parametrize(
    "text",
    [
        "x" * 500,
        "Run `make test`\nbefore you push",
        "Stay on lodash 4.17.21 because later ones break the bundler",
        "Squid listens on 10.0.0.1, port 3128",
        "No TODO without a ticket",
        "Plan changes need approval: ask billing",
        "Never edit db/migrations/*.sql",
        "The spec is at https://example.com/api/spec.json and example.com/docs/a.html",
        "The front end is React/Next.js",
        "Keys go in ~/.ssh/config.local",
        "The user: field holds an ID",
        "Families use 👨‍👩‍👧 as their icon",
    ],
)
def test_an_ordinary_fact_passes_in_silence(text: str, tmp_path: Path) -> None:
    assert screen(text, tmp_path) == []
    assert named_files(text) == []
