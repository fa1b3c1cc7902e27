import pytest

from moh.staleness.assertions import assertions
from moh.staleness.readings import UNKNOWN, Assertion

POETRY = '[tool.poetry.dependencies]\npython = "^3.10"\n[tool.poetry.group.docs.dependencies]\nMk_Docs = {}\n'
CARGO = '[package]\nrust-version = "1.80"\n[dependencies]\nserde = { version = "1.2" }\n'


@pytest.mark.parametrize(
    ("file", "text", "assertion", "readings"),
    [
        ("pyproject.toml", POETRY, ("version", "Python", "3.9"), {"3.10"}),
        ("pyproject.toml", POETRY, ("group", "docs"), {""}),
        ("pyproject.toml", POETRY, ("dependency", "mk-docs"), {""}),
        ("pyproject.toml", '[project]\nrequires-python = "<4,>=3.8"', ("version", "Python", "3.8"), {"3.8"}),
        ("pyproject.toml", '[project]\ndynamic = ["optional-dependencies"] #a', ("extra", "a"), {UNKNOWN}),
        ("Cargo.toml", CARGO, ("version", "Rust", "1.75"), {"1.80"}),
        ("Cargo.toml", CARGO, ("version", "serde", "1"), {"1"}),
        ("rust-toolchain.toml", '[toolchain]\nchannel = "stable"', ("version", "Rust", "1.80"), set()),
        ("go.mod", "go 1.22\nrequire (\n\ta.io/b/go v1.1.0\n)", ("version", "Go", "1.22"), {"1.22"}),
        ("go.mod", "require a.io/docker/go-units v1.0.0", ("dependency", "Docker"), {UNKNOWN}),
        ("Gemfile", 'gem "rails", "~> 7.2"', ("version", "Rails", "7"), {"7"}),
        (".tool-versions", "nodejs 20.1.0", ("version", "Node.js", "20"), {"20"}),
        ("package.json", '{"packageManager": "pnpm@9.1.0"}', ("version", "pnpm", "8"), {"9"}),
        ("package.json", '{"dependencies": {"jest', ("dependency", "jest"), {UNKNOWN}),
        ("dev-requirements.txt", "# ruff\nblack[d]==24.1 ; x", ("version", "Black", "23"), {"24"}),
        ("a.js", "const PORT = env.PORT ?? 80;", ("value", "PORT", "8"), {"80"}),
        ("a.py", 'os.getenv("PORT", "80")\nMY_PORT = 8', ("value", "PORT", "8"), {"80"}),
        ("a.go", "PORT = 8 * time.Second", ("value", "PORT", "8"), {UNKNOWN}),
    ],
)  # fmt: skip
def test_what_a_file_says(file, text, assertion, readings):
    assert Assertion(*assertion).readings(file, text) == readings


@pytest.mark.parametrize(
    ("text", "kind", "names"),
    [
        ("Call getAll, `Shop::Cart`, load(), A_BC on GitHub", "symbol", "getAll Shop Cart load A_BC"),
        ("Open `src/old_cart/a.py`, `date_utils.py` and `<some_name>`", "symbol", ""),
        ("Use `new_way` instead of `old_way`", "symbol", "new_way"),
        ("Run `uv sync --extra cli` or `pip install kiln[a,b]`; see the `gpu` extra", "extra", "a b cli gpu"),
        ("Set `DEBUG=1`; `A_B` is 50%; | `SIZE` | 4 |", "value", "SIZE"),
    ],
)  # fmt: skip
def test_what_a_sentence_says(text, kind, names):
    assert [one.reference.name for one in assertions(text) if one.reference.kind == kind] == names.split()
