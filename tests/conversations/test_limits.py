"""What keeps a huge log quick to read, and what that may not cost."""

import random

import pytest

from benchmarks.secret_cases import harmless_cases, secret_cases
from moh.clients.events import Event
from moh.clients.plain import PlainReader
from moh.conversations import redacting, skimming
from moh.conversations.redacting import all_storable, storable
from moh.secrets.detect import without_secrets
from tests.conversations.support import SECRET


def test_short_texts_that_are_read_together_lose_the_same_secrets():
    secrets = [
        SECRET,
        "the password is hunter2x9",
        "mysql -u root -ps3cretPw9",
        "use Xk29fLq8 as the password",
    ]
    others = ["docker run", "password:", "| name | token |", "\x1b]0;", "kind: Secret", "an example of a"]
    texts = [text for n in range(60) for text in (f"{n} {others[n % 6]}", f"{secrets[n % 4]} {n}")]
    events = [Event("shell", text, output=text[::-1]) for text in texts]
    stored = all_storable(events, PlainReader())
    assert stored == [storable(event) for event in events]
    assert sum("[redacted" in event.text for event in stored) == 60


@pytest.mark.parametrize("seed", range(3))
def test_no_neighbour_hides_a_secret(seed):
    secrets = {case.text for case in secret_cases(seed)}
    texts = [*sorted(secrets), *(case.text for case in harmless_cases(seed))]
    random.Random(seed).shuffle(texts)
    clean = without_secrets(texts)
    assert clean
    assert not clean & secrets


def test_what_the_limits_cut_is_counted(monkeypatch):
    monkeypatch.setattr(redacting, "MANY_SECRETS", 5)
    reader, dense = PlainReader(), f"{SECRET}\n" * 6
    texts = ["a " * 100_050, dense, dense, "a " * 100 + SECRET]
    long, first, second, late = (
        event.text for event in all_storable([Event("user", text) for text in texts], reader)
    )
    assert "[100 characters left out]" in long
    assert (first.count("[redacted"), second) == (6, "[redacted: text full of secrets]")
    assert late.startswith("a a ")
    assert SECRET not in late
    assert list(reader.notes["skipped"].values()) == [100, 1]


def test_a_long_conversation_is_read_at_both_ends_and_where_a_prompt_has_a_cue(monkeypatch):
    monkeypatch.setattr(skimming, "ALLOWANCE", 150)
    events = [Event("user", text) for text in ("1", "2", "3", "Never do 4", "5", "6", "7")]
    events.insert(3, Event("shell", "ls"))
    with pytest.warns(UserWarning, match="capture passed over 2 prompts"):
        read = [event.text for event in skimming.skimmed(events, lambda event: event, "capture")]
    assert read == ["1", "2", "ls", "Never do 4", "6", "7"]
