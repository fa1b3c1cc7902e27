"""A summary made of the conversation's own words. Each one goes on from the one before."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from moh.base.text import one_line, shorten
from moh.capture.extraction import facts_in
from moh.clients.events import Event
from moh.conversations.skimming import skimmed
from moh.language.rules import Cue, cues_in, with_plain_bans
from moh.language.sentences import sentences_of

Sections = Mapping[str, Sequence[str]]

# In the order that they are shown in, and so kept in when there is no room for all.
HEADINGS = {
    "rules": "Standing rules, in the user's words",
    "task": "Task",
    "account": "What has happened",
    "requests": "Later requests",
    "decisions": "Decisions",
    "files": "Files changed",
    "errors": "Open errors",
    "next": "Next steps",
    "reply": "Last reply",
}
_NEWEST_KEPT = {"requests": 8, "decisions": 10, "files": 30, "errors": 5}
_MAX_RULES = 60
_FIRST_RULES = 30
_RULES_FROM_A_DOCUMENT = 3
_LONG_MESSAGE = 1500
_MAX_SENTENCE = 500
_PROVIDER = "The last request to the model failed: "

# Not compiled here: every turn imports this module, and few need a summary.
_HEADS_A_RULE = r"(?i)\brules?(?: for [\w ]{1,30})?:(?!\w)"
# These mark no rule elsewhere, but are worth a line here.
_MAY_BE_A_RULE = (
    r"(?i)\bimportant:|\bin this (?:repo|project|codebase)",
    r"(?i)^no (?!problem|worries|thanks|idea|luck|need|wait)\w+ \w+\.?$",
    r"(?i)\bleave .{1,60} (?:alone|untouched)\b",
)
_NOT_PROSE = r"""\s*(?:[>|<{]|//|"(?![^"]*" \w))"""
_POLITE_RULE = r"(?i)(?:can|could|would|will) you (?:please )?(?:make sure|always|never|not|stop|avoid)\b"
_DOCUMENT_LINE = r"(?m)^(?:#{1,4} |</?[a-z][\w-]*[ >])"
_WRAPPED = r"\n(?<=[^\n]{59}[\w,]\n)(?=[a-z])"
_PASTED_ERROR = r"(?:Error|ERROR|Exception|Warning|WARN|\berror|\bwarning)\]?:|\.\w+:\d+"
_DECISION = (
    r"(?i)\b(?:decided|decision:|chose|opted|settled on|agreed (?:to|on)|go(?:ing)? with|went with"
    r"|switch(?:ed)? to|(?:let['’]?s|we['’]ll|we will) (?:use|keep|drop|stay|stick)|root cause)"
)
_NEXT_STEP = (
    r"(?i)^\W*(?:next\b|to.?do\b|remaining\b|follow.ups?\b)"
    r"|\b(?:next steps?|still (?:needs?|have|has) to|(?:remains?|left) to (?:do|be))\b"
)
_TROUBLE = r"(?i)error|fail|fatal|panic|not found|no such|denied|cannot"
# These exit with 1 to say no, and a failed look around is nothing to come back to.
_LOOKS_AROUND = frozenset(
    {"[", "cat", "diff", "find", "grep", "head", "ls", "nl", "rg", "sed", "test", "which"}
)


def summarise(earlier: Sections, events: Iterable[Event], cwd: str = "") -> Sections:
    """Streams: the memory that this takes does not grow with the conversation."""
    sections = {name: list(earlier.get(name, ())) for name in HEADINGS}
    events = skimmed(events, lambda event: event, "the summary")
    for event in skimmed(events, lambda event: event, "the summary", "assistant"):
        if event.kind == "user":
            _note_request(sections, event)
        elif event.kind == "assistant":
            _note_reply(sections, event)
        elif event.kind == "edit" and not event.failed:
            _add(sections, "files", one_line(_relative(event.text, cwd)))
            sections["next"] = []  # The work has moved on since they were named.
        elif event.kind == "shell" and not event.denied:
            _note_command(sections, event)
        elif event.kind == "error":
            _add(sections, "errors", _PROVIDER + _excerpt(event.text, 200))
    return {name: lines for name, lines in sections.items() if lines}


def render(sections: Sections, max_bytes: int | None = None) -> str:
    """Markdown. Where it must be cut, whole lines go, and the rules go last."""
    text = ""
    for name, heading in HEADINGS.items():
        lead = f"\n## {heading}\n"
        for line in sections.get(name, ()):
            addition = lead + (f"{line}\n" if name in ("task", "account", "reply") else f"- {line}\n")
            if max_bytes is None or len((text + addition).encode()) <= max_bytes:
                text, lead = text + addition, ""
    return text.strip()


def _note_request(sections: dict[str, list[str]], event: Event) -> None:
    if sum(len(line) for line in sections["task"]) < 20:  # A greeting is not yet the task.
        sections["task"].append(_both_ends(one_line(event.text), _LONG_MESSAGE))
    elif len(request := _excerpt(event.text, 200)) >= 20:
        _add(sections, "requests", request)
    if event.typed or event.speaker != "person":  # A script's orders do hold for its own conversation.
        _note_rules(sections, event)


def _note_rules(sections: dict[str, list[str]], event: Event) -> None:
    """Wider than capture, as a rule missed here is broken, while one too many costs a line."""
    sentences = [each for each in _sentences(event.text) if not each.endswith(":")]
    if len(event.text) > _LONG_MESSAGE and re.search(_DOCUMENT_LINE, event.text):
        # A pasted plan or an expanded template is all orders, and few of them are meant to last.
        firm = [each for each in sentences if _is_firm_rule(each) or _opens_with_a_ban(each)]
        for rule in firm if event.turn == 1 else firm[:_RULES_FROM_A_DOCUMENT]:
            _add_rule(sections["rules"], rule)
        return
    facts = [fact.casefold() for fact in facts_in(event.text)]
    for sentence in sentences:
        holds_a_fact = any(fact in sentence.casefold() for fact in facts)
        if holds_a_fact or _is_mild_rule(sentence) or _is_firm_rule(sentence):
            _add_rule(sections["rules"], sentence)
        elif re.search(_DECISION, sentence):
            _add(sections, "decisions", shorten(sentence, 250))


def _is_firm_rule(sentence: str) -> bool:
    return Cue.LASTING in cues_in(sentence) or bool(re.search(_HEADS_A_RULE, sentence))


def _is_mild_rule(sentence: str) -> bool:
    if re.search(_PASTED_ERROR, sentence):
        return False
    has_a_cue = bool(cues_in(sentence) - {Cue.ADVICE, Cue.NEGATION})
    return has_a_cue or any(re.search(pattern, sentence) for pattern in _MAY_BE_A_RULE)


def _opens_with_a_ban(sentence: str) -> bool:
    return with_plain_bans(sentence).startswith("never")


def _add_rule(rules: list[str], rule: str) -> None:
    """Past the limit the oldest mild rule gives way, else the oldest firm one; never one of the first."""
    if rule not in rules:
        rules.append(rule)
    if len(rules) > _MAX_RULES:
        later = rules[_FIRST_RULES:]
        rules.remove(next((rule for rule in later if not _is_firm_rule(rule)), later[0]))


def _note_reply(sections: dict[str, list[str]], event: Event) -> None:
    sections["reply"] = [_excerpt(event.text, 500)]
    sections["errors"] = [line for line in sections["errors"] if not line.startswith(_PROVIDER)]
    sentences = list(_sentences(event.text))
    steps = []
    for number, sentence in enumerate(sentences):
        if re.search(_NEXT_STEP, sentence):
            is_heading = sentence.rstrip("*").endswith(":") or len(sentence) < 20
            steps += sentences[number + 1 : number + 4] if is_heading else [sentence]
        elif re.search(_DECISION, sentence) and not sentence.endswith(":"):
            _add(sections, "decisions", shorten(sentence, 250))
    if steps:
        sections["next"] = [f"{shorten(step, 200)} (turn {event.turn})" for step in dict.fromkeys(steps)][:5]


def _note_command(sections: dict[str, list[str]], event: Event) -> None:
    """A failure stays open until a command that starts the same way is run again."""
    command = re.sub(r"^cd \S+ (?:&&|;) ", "", _excerpt(event.text, 120)).replace("`", "'")
    start = command.split()[:2]
    if not start or start[0] in _LOOKS_AROUND:
        return
    sections["errors"] = [
        line for line in sections["errors"] if line[1:].partition("`")[0].split()[:2] != start
    ]
    if event.failed:
        lines = event.output.strip().splitlines() or ["no output"]
        reason = next((line for line in reversed(lines) if re.search(_TROUBLE, line)), lines[-1])
        outcome = "timed out" if event.timed_out else "failed"
        _add(sections, "errors", f"`{command}` {outcome} in turn {event.turn}: {_excerpt(reason, 160)}")


def _add(sections: dict[str, list[str]], name: str, line: str) -> None:
    sections[name] = [*(other for other in sections[name] if other != line), line][-_NEWEST_KEPT[name] :]


def _sentences(text: str) -> Iterator[str]:
    """The statements, exactly as written. Code, quotations, tables and questions are left out."""
    for prose in text.split("```")[::2]:
        for line in re.sub(_WRAPPED, " ", prose).splitlines():
            if re.match(_NOT_PROSE, line):
                continue
            line = re.sub(r"^\s*(?:[-*•#]+|\d+[.)])\s+", "", line).strip()
            for sentence in sentences_of(line):
                asks = sentence.endswith(("?", "？")) and not re.match(_POLITE_RULE, sentence)
                if 3 < len(sentence) <= _MAX_SENTENCE and not asks:
                    yield sentence


def _excerpt(text: str, limit: int) -> str:
    return shorten(one_line(text[: limit * 4]), limit)


def _both_ends(text: str, limit: int) -> str:
    """A brief often ends with its conditions, in words that no pattern knows for a rule."""
    return text if len(text) <= limit else f"{text[: limit * 2 // 3]} […] {text[-limit // 3 :]}"


def _relative(path: str, cwd: str) -> str:
    return path[len(cwd) + 1 :] if cwd and path.startswith((f"{cwd}/", f"{cwd}\\")) else path
