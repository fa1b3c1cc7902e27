"""Statements about the team and its project: habits, decisions, conventions and where things are."""

from moh.capture import grammar
from moh.capture.vocabulary import PROCESS, RESOURCES
from moh.language.alternatives import has_rivals
from moh.language.phrases import Phrases, Words, word_set

_WE = Phrases("""
    we all|only|always|never|usually|generally|normally|also|strictly|mostly|typically? dont? ever|really?
    we do not ever?, we no longer, our|the team always|never|only?
""")
_CHOOSING = word_set("use follow prefer target support require allow")
_HABITS = _CHOOSING | word_set("""
    avoid branch build commit cut delete deploy develop do document format generate handle host indent keep
    lint log manage merge mock name pin publish put rebase release review run ship sign soft soft-delete
    squash squash-merge store tag test track treat validate vendor version work wrap write
""")
_REGULARLY = word_set("never not every each only")
_NO_HABIT = Phrases("""
    run into|out|_ again, do it|need|have|want, work on, follow up, keep ~ing, need|get|see|have|end|know|hit
    seem|forget|reach|receive|lose|miss
""")
_STANDS = Phrases("""
    we have a .. rule|policy|convention, we cant|cannot use|upgrade _, we have|need to support|stay|target _
    we must support|stay _, were|we are? a _? _? shop|team|company, were|we are? on|using _ _? not|because
    were|we are? stuck|pinned|locked on|to _, were|we are? not allowed to _
""")


def team_habit(words: Words) -> bool:
    """We use vitest, not jest."""
    words = grammar.without_scope(words)
    if words and words[0] in ("for", "in", "on", "here") and "we" in words[:6]:
        words = words[words.index("we") :]
    if _STANDS.opening(words):
        return True
    length = _WE.opening(words)
    if (
        not length
        or len(words) < length + 2
        or _NO_HABIT.opening(words, length)
        or grammar.has_trouble(words)
    ):
        return False
    verb = words[length] if words[0] == "we" else words[length].removesuffix("s")
    if verb in _CHOOSING:
        return not grammar.is_about_the_screen(words)
    insists = words[length - 1] in ("always", "never") and grammar.is_plain_verb(verb)
    # "We store the token in a cookie" tells what one piece of code does.
    as_a_rule = words[length + 1] != "the" or not _REGULARLY.isdisjoint(words)
    return (insists and not grammar.is_about_the_screen(words)) or (verb in _HABITS and as_a_rule)


_DECIDED = Phrases("""
    we|weve|team have|has|all|finally|already? decided|agreed|chose|picked|settled|opted|adopted
    we|weve have? standardized|standardised|dropped|banned|deprecated|ditched, we|weve have? gone|went with
    we|weve have? switched|migrated|moved to|from|off|away|over, we|weve have? stopped using|supporting
    were|we are? sticking|standardizing|standardising|staying|going with|on, the? decision is|was
    it|its was? decided|agreed
""")


def decision(words: Words) -> bool:
    """We decided on Postgres for the ledger."""
    found = _DECIDED.find(words)
    if not found or found[0] > 4 or found[1] == len(words):
        return False
    return not (grammar.is_about_the_screen(words) or grammar.has_trouble(words))


_KEPT_AS = (
    "stored|named|written|kept|generated|managed|formatted|prefixed|versioned|deployed|cut|squashed|reviewed"
    "|pinned|edited|committed|deleted|handled|tagged|signed|measured|expressed|encoded|banned|forbidden|wrapped"
    "|allowed|required|deprecated|frozen|released|published|merged|rebased|colocated|vendored|squash-merged"
    "|rotated|approved|encrypted|hashed|validated|provisioned|configured|injected|indented|localized|built"
)
_PRESCRIBES = Phrases(f"""
    must|mustnt not|never? _, has|have to _, should always|never|only _
    always|never need|needs|go|goes|use|uses _, go|goes through|via|in|into|under|behind|to|out|next _
    belong|belongs|live|lives|follow|follows _, target|targets|use|uses|require|requires|stay|stays _
    need|needs _, start|starts|end|ends with _, get|gets|ships|ship a|an|the|one|two|with _, come|comes from _
    happen|happens on|from|every|through _, is|are|get|gets always|never|only|all|not? _? {_KEPT_AS}
    are|is always in|~s|utc
    are|is|be in? utc|cents|milliseconds
    are|is|be in? camelcase|snake_case|kebab-case|pascalcase|immutable|append-only|mandatory
""")
_SHOULD = Phrases("should|shouldnt not? _ _, should be _")
_NOT_A_RULE = Phrases("""
    must|should|to all|still? pass|fail, should be? passing|work|working
    to|must|should be fixed|updated|removed|deleted|changed|redone|rewritten|renamed|moved
    be able, now|still, need|needs ~ing|more|some|work|attention, need|needs to be? ~ed, must not? be ~ing
    must have ~ed|been
""")
_NOT_A_SUBJECT = word_set("i you it they there the my when if because after since why what how")
_ABSOLUTE = word_set("always never banned forbidden stored")
_EVERYTHING = word_set("anything everything nothing")


def rule_for_a_kind(words: Words) -> bool:
    """PRs target develop. Every endpoint needs a test."""
    verb = _PRESCRIBES.find(words) or _of_the_process(words)
    if not verb or not 0 < verb[0] < 8 or grammar.has_trouble(words) or _NOT_A_RULE.within(words):
        return False
    subject = words[: verb[0]]
    if (
        subject[0] in _NOT_A_SUBJECT
        or "i" in subject
        or (grammar.is_order(words) and not grammar.is_craft(subject[0]))
    ):
        return False
    absolute = not _ABSOLUTE.isdisjoint(words[: verb[1]])
    of_the_craft = subject[0] in _EVERYTHING or any(map(grammar.is_craft, subject))
    whole_kind = grammar.names_a_kind(subject) or subject[0] == "our" or len(subject) == 1
    return whole_kind and (of_the_craft or (absolute and "users" not in subject))


def _of_the_process(words: Words) -> tuple[int, int] | None:
    """A "should" mostly asks for a feature, but nobody asks for a feature of commits."""
    verb = _SHOULD.find(words)
    return verb if verb and not PROCESS.isdisjoint(words[: verb[0]]) else None


_OUR_WAY = Phrases("all of? our _ _? return|raise|throw|accept|extend|export|expose .. never _")
_NO_RESULT = word_set("nothing null none nan now")


def contract_of_a_kind(words: Words) -> bool:
    """All our handlers return Result, never throw. Without the contrast it may be a fault's report."""
    is_a_fault = grammar.has_trouble(words) or any(word.isdigit() or word in _NO_RESULT for word in words)
    return bool(_OUR_WAY.opening(words)) and any(map(grammar.is_craft, words[:5])) and not is_a_fault


_NAMED_CONVENTION = Phrases("""
    its? company|team|our|project policy|convention|practice that|to _, the only|minimum|oldest supported _
    ask|ping|contact _ about|for anything|everything|any, our _ .. not _
    our|the|team|company|house _? _? convention|policy|rule|standard|practice here? is|says|requires _
    the|our _? convention|policy|rule for|on .. is
    our stack|ci|backend|frontend|database|linter|orm is|runs _
    this repo|project|codebase|monorepo|team uses|follows|targets|requires|only|always|never _
    this is a|an _ _? repo|monorepo|project|codebase, our|the _? guide|guidelines forbids|bans|requires|says _
    this repo|project|codebase|monorepo is .. only, the repo|project|codebase|monorepo uses|follows|targets _
""")
_ONE_JOB = word_set("""
    add change check convert delete find fix list look remove rename replace search show update migrate grep
    create make build set implement explain review run is are theres there i im apply
""")
_DIRECTS = Phrases("dont|no|use|avoid|prefer|only, do not, its _ not, i dont care|want, _ _? _? should be")


def project_rule(words: Words) -> bool:
    """File names are kebab-case across the whole repo."""
    if grammar.has_trouble(words):
        return False
    if _NAMED_CONVENTION.opening(words):
        return True
    rest = grammar.without_scope(words)
    if not 1 < len(rest) < len(words) or rest[0] in _ONE_JOB:
        return False
    verb = next((at for at, word in enumerate(rest) if word in ("is", "are")), 0)
    defines = verb and (grammar.names_a_kind(rest[:verb]) or verb == 1) and not rest[-1].endswith("ing")
    return bool(defines or _DIRECTS.opening(rest) or _PRESCRIBES.within(rest))


_STANDING = Phrases(f"""
    must|should never be _? {_KEPT_AS}|modified|touched|logged|changed|used|exposed|pushed, off limits
    off-limits, is|are generated|autogenerated|auto-generated|vendored|read-only .. never|dont|not|by|from
    is|are locked|pinned|frozen at|to|on _, directory|folder|package|branch|api is frozen|deprecated|legacy
    nobody should|may ever? edit|touch|change|modify, is|are only for _, is|are the single? source of truth
    source of truth for
""")


def standing_of_a_thing(words: Words) -> bool:
    """The vendor folder must never be edited."""
    return _STANDING.within(words) and not grammar.is_about_the_screen(words) and not grammar.is_order(words)


_IS_FOUND = Phrases("""
    live|lives in|at|on|under _, is|are all? tracked|documented|hosted|filed|published|kept in|at|on|under _
    listens|listen on _, runs|run|served on port, can be found, is|are owned|maintained by _
    owns|maintains the|our|all _
""")
_IS_AT = Phrases(
    "is|are|its|theyre|go|goes all|always? at|in|on|under|to|called _, channel|tracker|board|wiki .. is _"
)
_NOT_A_PLACE = Phrases("in progress|place|sync|review, at fault, on fire|hold, to be")


def whereabouts(words: Words) -> bool:
    """Our bugs are tracked in Linear."""
    verb = _IS_FOUND.find(words) or _IS_AT.find(words)
    if not verb or not verb[0] or grammar.has_trouble(words) or grammar.is_order(words):
        return False
    subject = words[: verb[0]]
    if subject[0] in ("i", "you", "it", "there") or "bug" in subject or _NOT_A_PLACE.within(words):
        return False
    if words[verb[1] - 1][0].isdigit() and not _IS_FOUND.within(words):  # A time of day.
        return False
    shared = subject[0] == "our" or not RESOURCES.isdisjoint(subject) or any(map(has_rivals, subject[:2]))
    return shared or (_IS_FOUND.within(words) and not grammar.is_about_the_screen(subject))


SHAPES = (
    team_habit,
    decision,
    rule_for_a_kind,
    contract_of_a_kind,
    project_rule,
    standing_of_a_thing,
    whereabouts,
)
