"""The type and topic of a fact that was saved without them."""

from moh.language import lexicon
from moh.language.phrases import Phrases, Words, word_set
from moh.language.sentences import masked
from moh.language.words import words_of

_THE_USER = lexicon.phrases("the user")
_TRAITS = lexicon.phrases("traits")
_THE_SPEAKER = lexicon.phrases("the speaker")
_REACTIONS = Phrases("""
    liked|disliked|loved|hated|complained|corrected|praised|appreciated|rejected|objected|asked|told|found
    was annoyed|unhappy|happy|pleased|frustrated, didnt like, did not like, like|hate|love it? when you
""")
_AGENT_OUTPUT = lexicon.phrases("agent output")
_TO_THE_AGENT = lexicon.phrases("to the agent")
_OPENS_FEEDBACK = lexicon.phrases("opens feedback")
_A_MANNER = lexicon.phrases("a manner")
_TASTES = lexicon.phrases("tastes")
_A_PERSON = lexicon.phrases("a person")
_HABITS = lexicon.phrases("habit")
_OWN_TOOLS = lexicon.phrases("own tools")
_ROLES = Phrases("""
    is? a|an? senior|junior|staff|principal|beginner|experienced _? _? engineer|developer|scientist|programmer
    is a|an _? _? engineer|developer|scientist|programmer|designer|student|beginner
""")
_AFTER_A_NOUN = word_set("is are were must should can need have and count")
_DECISIONS = lexicon.phrases("decisions")
_CHOICES = lexicon.phrases("choices")
_REASONS = lexicon.phrases("reasons")
_ORDERS = lexicon.phrases("orders")
_OBLIGATIONS = lexicon.phrases("obligations")
_WHEREABOUTS = lexicon.phrases("whereabouts")
_TOPICS = {"user": "user-preferences", "feedback": "feedback-history", "reference": "infrastructure-notes"}


def infer_type(text: str) -> str:
    """`user`, `feedback`, `reference` or, for all else, `project`.

    The first two are given only to what is about a person, since only that person's agents get it.
    """
    words = words_of(text)
    if personal := _personal_type(words_of(masked(text))):  # What is quoted is about nobody.
        return personal
    if _DECISIONS.within(words):
        return "project"
    is_rule = _ORDERS.opening(words) or _OBLIGATIONS.within(words)
    return "reference" if not is_rule and _WHEREABOUTS.within(words) else "project"


def _personal_type(words: Words) -> str | None:
    if _describes_the_user(words) or _describes_someone(words):
        return "feedback" if _AGENT_OUTPUT.within(words) or _REACTIONS.within(words[:4]) else "user"
    if _DECISIONS.within(words):
        return None
    if _THE_SPEAKER.opening(words):
        return "feedback" if _REACTIONS.within(words[:5]) else "user"
    if (
        _TO_THE_AGENT.within(words)
        or _OPENS_FEEDBACK.opening(words)
        or 0 < _A_MANNER.opening(words) == len(words)
    ):
        return "feedback"
    return None


def infer_topic(text: str, type: str) -> str:
    """The name, without `.md`, of the standard topic file for a fact of this type."""
    if type in _TOPICS:
        return _TOPICS[type]
    words = words_of(text)
    decided = _DECISIONS.within(words) or (_CHOICES.opening(words) and _REASONS.within(words))
    return "tech-decisions" if decided else "project-conventions"


def _describes_the_user(words: Words) -> bool:
    """Whether the user is the subject.

    As "user prefers tabs" does, and "user IDs are UUIDs" does not.
    """
    length = _THE_USER.opening(words)
    return bool(length) and (_TRAITS.within(words[: length + 2]) or _REACTIONS.within(words[: length + 2]))


def _describes_someone(words: Words) -> bool:
    """Whether a line that leaves out its subject, or names one, is about a person.

    "Prefers dark mode" is. "Likes are cached", "Uses Postgres" and "Webpack prefers ESM" are not.
    """
    if length := _TASTES.opening(words) or _ROLES.opening(words):
        return _AFTER_A_NOUN.isdisjoint(words[length : length + 1]) and not _OBLIGATIONS.opening(
            words, length
        )
    if _A_PERSON.opening(words):
        return True
    if _HABITS.opening(words):
        return _OWN_TOOLS.within(words)
    names_someone = _TASTES.opening(words, 1) and words[0] not in ("it", "everyone", "team")
    return bool(names_someone) and _OWN_TOOLS.within(words[2:])
