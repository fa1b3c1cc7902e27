"""Every part of moh that asks "is this a rule?" gives one answer for one ban."""

import pytest

from moh.capture.extraction import facts_in
from moh.clients.events import Event
from moh.conversations.summary import summarise
from moh.enforce.bans import Ban, bans_in
from moh.language import lexicon
from moh.language.claims import is_negative
from moh.language.relate import relate
from moh.language.rules import Cue, cues_in, with_plain_bans
from moh.retro.evidence.corrections import corrections_in

ONE_BAN = [
    "Never use npm",
    "Never ever use npm",
    "Don't use npm",
    "Don’t ever use npm",
    "Do not use npm",
    "Please do not use npm",
    "Stop using npm",
    "Quit using npm",
    "Avoid using npm",
    "Refrain from using npm",
    "You must not use npm",
    "You mustn't use npm",
    "You shouldn't use npm",
    "You should never use npm",
    "You are not allowed to use npm",
    "We don't use npm",
    "We never use npm",
    "We no longer use npm",
    "Under no circumstances use npm",
    "npm must not be used",
    "npm is forbidden",
    "npm is banned",
    "npm is prohibited",
    "npm is not allowed",
    "npm is off limits",
]
IN_OTHER_LANGUAGES = ["Non usare mai npm", "Smettila di usare npm", "禁止使用 npm", "不要再用 npm"]
NO_RULES = ["The build takes ten minutes", "Never mind the warning", "The server has no more than two cores"]


def summarised_rules(message):
    return summarise({}, [Event(kind="user", text=message, typed=True)]).get("rules", [])


@pytest.mark.parametrize("wording", ONE_BAN + IN_OTHER_LANGUAGES)
def test_every_reader_takes_a_ban_for_one(wording):
    assert Cue.BAN in cues_in(wording)
    assert is_negative(wording)
    assert summarised_rules(wording) == [wording]
    assert len(facts_in(wording)) == 1


@pytest.mark.parametrize("wording", ONE_BAN)
def test_retro_reads_the_same_ban_in_every_wording(wording):
    assert set(bans_in(wording)) == {Ban("run", "npm")}
    assert [correction.is_firm for correction in corrections_in(wording)] == [True]


@pytest.mark.parametrize("wording", ONE_BAN)
def test_no_wording_of_a_ban_repeats_its_opposite(wording):
    assert relate("Use npm", wording) in ("conflict", "similar")


@pytest.mark.parametrize("sentence", NO_RULES)
def test_no_reader_takes_a_remark_for_a_rule(sentence):
    assert not cues_in(sentence)
    assert not summarised_rules(sentence)
    assert not facts_in(sentence)
    assert not list(bans_in(sentence))
    assert not any(correction.is_firm for correction in corrections_in(sentence))


def test_old_bans_are_recalled_ahead_of_newer_remarks(repo):
    bans = [wording.replace("npm", f"tool{n}") for n, wording in enumerate(ONE_BAN + IN_OTHER_LANGUAGES)]
    lines = [f"- {ban} (2026-01-01)\n" for ban in bans]
    lines += [f"- Kiln {n} was fired by the night crew in hall {n} (2026-06-01)\n" for n in range(200)]
    repo.write({".agents/memory/project-conventions.md": "".join(lines)})
    recalled = {fact["text"] for fact in repo.json("recall")["facts"]}
    assert set(bans) <= recalled
    assert len(recalled) < len(lines)


def test_an_order_counts_only_at_the_start_of_a_clause():
    assert cues_in("It is slow, so use the cache") == {Cue.CHOICE}
    assert not cues_in("Most pages use the cache")


def test_code_is_not_reworded():
    assert with_plain_bans("Stop running `echo do not`") == "never running `echo do not`"


@pytest.mark.parametrize("sentence", ["必ずテストを書く", "Nunca uses npm"])
def test_other_languages_have_their_strongest_words(sentence):
    assert cues_in(sentence) == {Cue.LASTING}


def test_a_list_that_no_language_has_is_an_error():
    with pytest.raises(KeyError):
        lexicon.listing("bann")
