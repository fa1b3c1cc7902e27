"""Orders that outlast the task: how the agent is to work."""

from moh.capture import grammar
from moh.capture.vocabulary import COMMANDS, DETERMINERS
from moh.language import lexicon
from moh.language.alternatives import are_rivals, has_rivals
from moh.language.phrases import Phrases, Words, word_set

_SCENE = Phrases(
    "when|whenever|if|before|after|for|in|on|with|unless|while|anytime|across, every|each|any time"
)
_ALWAYS = Phrases("""
    always|never ever?, dont ever, do not ever, under no circumstances, you are? never to
    you|we should|must|shall|can|may always|never, you always|never need|have to, you|we should|must not ever
""")
_SUBJECTS = word_set("it i they is are will he she that")
_DISPLAYING = word_set("show display hide render redirect scroll center centre")


def absolute_order(words: Words) -> bool:
    """Always ask before adding a dependency."""
    for at in range(len(words)) if _SCENE.opening(words) else (0,):
        length = _ALWAYS.opening(words, at)
        if length and len(rest := words[at + length :]) > 1 and not (at and words[at - 1] in _SUBJECTS):
            on_screen = (rest[0] in _DISPLAYING and rest[1] != "me") or grammar.is_about_the_screen(words)
            is_verb = rest[0] in COMMANDS or (not at and grammar.is_plain_verb(rest[0]))
            return is_verb and (not on_screen or rest[0] == "use")
    return grammar.is_order(words) and words[-1] in ("always", "ever") and words[-2:-1] != ["as"]


_DEEDS = (
    "write|add|create|commit|name|fix|touch|change|review|open|make|edit|need|finish|push|refactor|explain"
    "|modify|generate|install|update|delete|remove|run|give|show|suggest|merge|introduce|bump|answer|find"
)
_DOING = "|".join(f"{deed.removesuffix('e')}ing" for deed in _DEEDS.split("|")) + "|committing|running"
_LANGUAGES = "sql|python|typescript|javascript|go|rust|java|ruby|css|html|bash|shell|yaml|markdown|terraform"
_I_WANT = Phrases("i want|need|expect")
_RECURS = Phrases(f"""
    whenever|anytime you|we {_DEEDS}, every|each|any time you|we
    whenever|when|if i say|ask|type|paste|mention, every|each|any time i say|ask|type|paste
    when|whenever you refactor|commit|push|review|debug|explain|answer, when in doubt
    when|if youre|you are? ever? unsure|stuck
    when you write|generate {_LANGUAGES}, when writing|generating {_LANGUAGES}
    when|if|before|after you ever? {_DEEDS} a|an|any|anything|something|~s|new|code, if you ever _
    when|before|after {_DOING} a|an|any|anything|~s|new|code, next time you|we _
    before|after|with|on|for|in every|each|any|all _? commit|push|pr|prs|release|merge|deploy|reply|answer
    before|after every|each|any _? change|edit|task, every|any|all _ _? you {_DEEDS}
    for|on|with anything|everything ~ing|that|in, for all|any|every|each new _
""")


def recurring_order(words: Words) -> bool:
    """Whenever you add an endpoint, document it."""
    occasion = _RECURS.find(words)
    if not occasion or grammar.is_about_the_screen(words):
        return False
    if occasion[0]:
        return grammar.is_order(words) or bool(_I_WANT.opening(words))
    starts = (at for at in range(3, len(words)) if words[at - 1] not in ("i", "you", "we", "to"))
    return any(grammar.is_order(words[at:]) or words[at] in ("should", "must") for at in starts)


_FORBIDS = Phrases(
    lexicon.listing("ban", "strong ban") + ", no, i dont want you to?, nobody|noone should|may ever?"
)
_OUTLASTS_THE_TASK = Phrases("""
    without asking|checking|telling|showing|permission|approval|confirming, without my, unless i|asked|told
    unless explicitly, on your own, by hand, anymore, force-push, force push|pushing|pushes
    push|commit|merge|pushing|committing|pushes|commits .. to|on|into main|master|production|prod
    on|after fridays|friday|weekends, in|to commit|pr messages|descriptions|titles, in production|library code
    under any circumstances, make up, in my commits|prs|code
    in typescript|python|tests|go|rust|javascript|css|sql
""")
# Banned for a whole kind of thing, these are bad habits; "don't add tests" only trims the task.
_HABITS = word_set("""
    abbreviate commit guess hardcode hard-code install invent leave log mock nest push reformat silence
    squash suggest suppress swallow amend rewrite skip disable
""")
_USING = Phrases("dont use, do not use, avoid using?")


def standing_ban(words: Words) -> bool:
    """Don't push without asking. Don't use default exports."""
    length = _FORBIDS.opening(words)
    banned = words[length:]
    if not length or not banned or grammar.is_about_the_screen(words) or grammar.has_trouble(words):
        return False
    if words[0] == "no" and (banned[0] in DETERMINERS or banned[0] in ("use", "i", "it", "its", "just")):
        return False
    if _OUTLASTS_THE_TASK.within(words) or (grammar.is_about_manner(words) and grammar.names_a_kind(words)):
        return True
    used = words[_USING.opening(words) :] if _USING.opening(words) else ()
    if used:
        return "here" not in used and (has_rivals(used[0]) or grammar.names_a_kind(used[:3]))
    return grammar.is_order(words) and banned[0] in _HABITS and _is_bare_plural(banned[1:4])


def ban_of_a_tool(words: Words) -> bool:
    """Stop using npm. npm is not allowed."""
    if not any(map(has_rivals, words)) or "here" in words or grammar.has_trouble(words):
        return False
    from moh.language.rules import with_plain_bans  # Few prompts come this far.

    match with_plain_bans(" ".join(words)).removeprefix("you ").split():
        case ["never", "use" | "using", tool, *_]:
            return has_rivals(tool) and not grammar.is_about_the_screen(words)
        case [tool, "is" | "are", "forbidden"] | [tool, "never", "be", "used"]:
            return has_rivals(tool)
    return False


def _is_bare_plural(words: Words) -> bool:
    return any(map(grammar.is_plural, words)) and DETERMINERS.isdisjoint(words) and "any" not in words


_STYLES = Phrases("""
    default exports, wildcard|star|relative imports, magic numbers|strings, inline styles|css, barrel files
    global variables|state, nested ternaries, class components, any|wildcard types, type assertions|casts
    semicolons|mocks|abbreviations|globals|enums|singletons
""")


def bans_a_style(words: Words) -> bool:
    """No default exports. Said once, that may only be about the task."""
    length = _FORBIDS.opening(words)
    return bool(length) and _STYLES.within(words[length : length + 3]) and DETERMINERS.isdisjoint(words)


_STOP = Phrases("stop|quit ~ing")
_THE_WORK_ITSELF = word_set("working running trying looking searching debugging everything anything thinking")


def broken_habit(words: Words) -> bool:
    """Stop adding emojis."""
    if not _STOP.opening(words) or words[1] in _THE_WORK_ITSELF or grammar.is_about_the_screen(words):
        return False
    return grammar.names_a_kind(words[2:]) or grammar.is_about_manner(words) or "me" in words


_HOW_TO_WORK = Phrases("""
    ask|check|confirm me|with? me? first? before ~ing|you|any, keep|make your? answers|replies|responses
    keep doing|making _? ~s, keep your? explanations|commits|prs|functions|diffs|summaries _
    keep commit|pr _ _, be more|less? concise|brief|terse|blunt, call me _, address me
    answer|reply|respond|talk|speak to? me? only? in english|italian|german|french|spanish|chinese
    i want|expect every|all|each _? response|responses|reply|answer|answers|commit|commits|pr|prs
    lose|drop|cut|skip the emojis|jargon|fluff|preamble|flattery|apologies|pleasantries, no more walls|essays
    dont ask me? for? permission|confirmation
    dont explain|narrate|announce|repeat|restate|summarize|summarise what|every|everything|back|my
""")


def way_of_working(words: Words) -> bool:
    """Keep your answers short."""
    return bool(_HOW_TO_WORK.opening(words))


_CHOOSES = Phrases("use|prefer|its|run|install|build|format|lint, stick to|with, only use, _ not")
_FOR_ALL = Phrases("for|in|on all|every|any|new, for everything|anything, everywhere, by default")
# "Here" mostly means this line of code, but a package manager serves a whole project.
_PACKAGE_MANAGERS = word_set("bun conda npm pdm pip pipenv pnpm poetry uv yarn")


def choice_of_tool(words: Words) -> bool:
    """Use pnpm, not npm. Use uv for all scripts."""
    only_here = "here" in words and _PACKAGE_MANAGERS.isdisjoint(words)
    if not _CHOOSES.opening(words) or grammar.is_about_the_screen(words) or only_here:
        return False
    tools = [word for word in words if has_rivals(word)]
    contrasts = any(are_rivals(tools[0], other) for other in tools[1:])
    prefers = words[0] == "prefer" and "over" in words and "the" not in words
    return contrasts or prefers or (words[0] in ("use", "prefer") and _FOR_ALL.within(words))


SHAPES = (
    absolute_order,
    recurring_order,
    standing_ban,
    ban_of_a_tool,
    broken_habit,
    way_of_working,
    choice_of_tool,
)
