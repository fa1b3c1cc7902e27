import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.secret_cases import harmless_cases, secret_cases
from moh.secrets.detect import find_secrets, redact

TOKEN = "ghp_" + "aB3dE" * 8
KEY_LINE = "MIIE" + "vQ1b" * 11
HEADER = "-----BEGIN " + "PRIVATE KEY-----"


@pytest.mark.parametrize("seed", range(5))
def test_redaction_removes_every_generated_secret_whole_and_for_good(seed: int) -> None:
    for case in secret_cases(seed):
        redacted = redact(case.text)
        assert case.secret[:6] not in redacted, case.text
        assert case.secret[-6:] not in redacted, case.text
        assert find_secrets(redacted) == []


@pytest.mark.parametrize("seed", range(5))
def test_hashes_names_prose_and_code_are_left_alone(seed: int) -> None:
    assert [case.text for case in harmless_cases(seed) if find_secrets(case.text)] == []


@pytest.mark.parametrize(
    ("text", "password"),
    [
        ("the wifi password is {}", "swordfish"),
        ("Password for admin: {}", "hunter" + "22"),
        ('the passphrase is "{}"', "correct horse battery"),
        ("login is admin / {}", "hunter" + "22"),
        ("密码是{}", "1234" + "56"),
        ("user=bob,password={},host=db", "blue" + "42x"),
        ("İİİ: the password is {}.", "blue" + "42x"),
    ],
)
def test_only_the_password_is_taken_out(text: str, password: str) -> None:
    assert redact(text.format(password)) == text.format("[redacted: password]")


@pytest.mark.parametrize(
    "text",
    [
        "Password: ask Maria",
        "The password is case-insensitive",
        "The admin password is rotated",
        "Log in with Google/GitHub2",
        "la password è scaduta",
        "postgres://postgres:postgres@localhost/test",
        "The task-0123456789abcdefghijklmn branch is stale",
        "private_key: Ed25519PrivateKey",
        "mysql --port 3306 -p shop",
        "arn:aws:secretsmanager:eu-west-1:123456789012:secret:Billing-a1b2c3",
    ],
)
def test_what_only_speaks_of_secrets_is_no_secret(text: str) -> None:
    assert find_secrets(text) == []


def test_a_token_under_a_name_is_reported_once_by_its_vendor() -> None:
    assert find_secrets(f"API_TOKEN={TOKEN}") == [("GitHub token", 10, 10 + len(TOKEN), (0, 1))]


def test_a_token_is_found_after_an_escaped_line_break() -> None:
    assert redact(rf"line\n{TOKEN}\n") == r"line\n[redacted: GitHub token]\n"


def test_a_key_late_in_a_long_address_is_found() -> None:
    address = "/find?key=" + "colour&x=1" * 20 + "&access_token=" + "aB3dE" * 6
    assert redact(address).endswith("&access_token=[redacted: key or token]")


def test_a_private_key_that_was_cut_short_is_redacted_up_to_where_it_stops() -> None:
    assert redact(f"{HEADER}\n{KEY_LINE}\nand so on") == "[redacted: private key]\nand so on"


@given(
    st.lists(st.sampled_from(["password", " is ", "=", '"', "İ", "密码", "\n", "a1!bcd", "://", "@", TOKEN]))
)
def test_secrets_come_in_order_and_never_overlap(pieces: list[str]) -> None:
    text = "".join(pieces)
    edges = [edge for secret in find_secrets(text) for edge in (secret.start, secret.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
