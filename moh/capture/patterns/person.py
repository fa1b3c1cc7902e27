"""Statements about the person: who they are, what they work on, and what they like."""

from moh.capture import grammar
from moh.capture.vocabulary import PLATFORMS, ROLES
from moh.language.alternatives import has_rivals
from moh.language.phrases import Phrases, Words

_I_AM = Phrases(
    "im|i am? not? really|mostly|mainly|just|primarily? a|an|the, i work as, my role|background|job is"
)
_I_USE = Phrases("""
    im|i am? only|always|mostly|usually? on|use|using|run|running|work|develop|code
    my _? machine|laptop|os|setup|computer is|runs
""")
_ABOUT_ME = Phrases("""
    im|i am? _? _? colorblind|colourblind|color-blind|colour-blind|dyslexic|blind|deaf|self-taught
    im|i am? _? _? new to _, im|i am? not? _? familiar|comfortable|experienced|fluent|rusty with|in _
    im|i am? based in, im|i am? still|just? learning _, i|ive have? .. years of|in|with, im not technical
    ive|i have? been ~ing .. years|decade, i come from a|the, i dont|barely know any|much, i know _ _? well
    i have adhd|dyslexia|rsi, my name|timezone|editor|shell|ide|pronouns|os|terminal is|are, i go by
    i use _ _? not, i use _ for .. ~s, i teach|study _, my time|native|first|main zone|language is
    english is|isnt not? my, i work|live in|from|at _, im in .. timezone|time|cet|utc|pst|est|ist
    i lead|own|maintain|manage the|our .. team|service|library|side
""")


def about_the_person(words: Words) -> bool:
    """I'm a backend developer. I'm on Windows."""
    words = words[words[0] in ("since", "as", "because") :]
    if (length := _I_AM.opening(words)) and not ROLES.isdisjoint(words[length : length + 4]):
        return True
    if words[-1] == "this":
        return False
    return bool(_ABOUT_ME.opening(words) or (_I_USE.opening(words) and not PLATFORMS.isdisjoint(words[:7])))


_I_PREFER = Phrases("""
    i|id really|much|generally|usually|always|strongly|personally|do? prefer|like|love|hate|dislike|rather
    i really? dont|do not? like, i cant stand, im not? a big? fan of, my preference is
    i always|never|usually|generally want|use|write|review|run
""")
_OF_THE_AGENT = Phrases("it? when|if you, you _")
_OF_THIS_ONCE = Phrases(
    "id like|love, like|love|hate how|what|where|the|your, prefer the|a|if, rather we|not|go"
)


def taste(words: Words) -> bool:
    """I prefer short answers. I hate it when you apologise."""
    if words[0] in ("for", "in", "on") and "i" in words[:5]:
        words = words[words.index("i") :]
    length = _I_PREFER.opening(words)
    liked = words[length:]
    if (
        not length
        or not liked
        or grammar.is_about_the_screen(words)
        or _OF_THIS_ONCE.within(words[: length + 1])
    ):
        return False
    general = grammar.names_a_kind(liked) or "over" in liked or any(map(has_rivals, liked))
    return (
        general
        or words[1] in ("always", "never")
        or bool(_OF_THE_AGENT.opening(liked))
        or grammar.is_about_manner(liked)
    )


SHAPES = (about_the_person, taste)
