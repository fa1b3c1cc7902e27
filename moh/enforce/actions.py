"""Adding and removing rules."""

import re
from collections.abc import Iterable, Sequence

from moh.base.digest import sha256
from moh.base.edits import Edit
from moh.base.errors import MohError, Refused, warn
from moh.base.invisible import unseen_in
from moh.base.project import Project
from moh.base.text import one_line
from moh.enforce.commands import wanted_by
from moh.enforce.folder import MAX_RULE_BYTES, MAX_RULES, rules_on_disk
from moh.enforce.rule import ENFORCED, ID_LENGTH, EnforcedRule
from moh.memory.screening import MAX_LENGTH, refuse_secrets
from moh.memory.store import Store
from moh.memory.writing import write
from moh.secrets.detect import redact

_LONGEST_NAME = 40


def is_an_id(given: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{3,40}", given.strip()))


def sentence_for(store: Store, given: str) -> str:
    """The sentence itself, or the text of the fact or instruction whose ID it is."""
    if not is_an_id(given):
        return given
    fact = store.get(given.strip(), instructions=True)
    if fact.status != "active":
        raise Refused(f"fact {fact.id} is {fact.status}; give the ID of one that stands, or a sentence")
    return fact.text


def new_rule(
    text: str,
    run: Sequence[str] = (),
    edit: Sequence[str] = (),
    contains: Sequence[str] = (),
    paths: Sequence[str] = (),
) -> EnforcedRule:
    """Check and name a rule. Its file is named for its content, so that two branches never conflict."""
    if paths and not contains:
        raise MohError("--path says where --text is forbidden; to protect files, use --edit")
    if not (run or edit or contains):
        raise MohError('say what breaks the rule with --run, --edit or --text, as in `--run "npm install"`')
    text = " ".join(text.split())
    for value in (text, *run, *edit, *contains, *paths):
        _screen(value)
    rule = EnforcedRule(
        text, _once(map(_command, run)), _once(map(_glob, edit)), _once(contains), _once(map(_glob, paths))
    )
    content = rule.content().encode()
    if len(content) > MAX_RULE_BYTES // 2:  # It must still fit once saved as UTF-16.
        raise Refused(f"a rule has at most {MAX_RULE_BYTES // 2048} KB of matchers; split it")
    words = re.findall(r"[a-z0-9]+", text.lower())
    name = "-".join([*words, ""])[:_LONGEST_NAME].rpartition("-")[0] or "rule"
    return rule._replace(file=f"{ENFORCED}/{name}-{sha256(content).hexdigest()[:ID_LENGTH]}.md")


def checked(rule: EnforcedRule) -> EnforcedRule:
    """Check and name a rule that moh has put together."""
    return new_rule(rule.text, rule.run, rule.edit, rule.contains, rule.paths)


def add_rule(store: Store, rule: EnforcedRule, *, commit: bool = False) -> str | None:
    """Write a rule's file. Returns the commit's ID, if one was asked for."""
    with store.writing():
        if len(rules_on_disk(str(store.project.root)).rules) >= MAX_RULES:
            raise Refused(f"a project has at most {MAX_RULES:,} rules; remove some first")
        edit = Edit(store.project.path(rule.file), lambda _: rule.content())
        return write(store, [edit], f"Enforce: {rule.text}" if commit else None)


def remove_rule(store: Store, rule: EnforcedRule, *, commit: bool = False) -> str | None:
    """Delete a rule's file. Returns the commit's ID, if one was asked for."""
    with store.writing():
        edit = Edit(store.project.path(rule.file), lambda _: None)
        return write(store, [edit], f"Stop enforcing: {rule.text}" if commit else None)


def find_rule(project: Project, name: str) -> EnforcedRule:
    """Find a rule by its ID, any unique start of that, or its file."""
    rules = rules_on_disk(str(project.root)).rules
    found = [rule for rule in rules if name in (rule.id, rule.file)]
    found = found or [rule for rule in rules if name and rule.id.startswith(name.lower())]
    if not found:
        raise Refused(f"no rule has the ID {redact(one_line(name))}; `moh enforce` lists them")
    if len(found) > 1:
        raise MohError(f"{len(found):,} rules have such an ID; give more of it, or the rule's file")
    return found[0]


def redacted(rule: EnforcedRule) -> EnforcedRule:
    """A rule that is safe to print, as its file may have been written by hand."""
    matchers = (tuple(map(redact, values)) for values in (rule.run, rule.edit, rule.contains, rule.paths))
    run, edit, contains, paths = matchers
    return EnforcedRule(redact(rule.text), run, edit, contains, paths, rule.file)


def _once(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))


def _screen(value: str) -> None:
    if not value.strip():
        raise MohError("a rule's sentence and its matchers cannot be empty")
    if len(value) > MAX_LENGTH:
        raise Refused(f"a sentence or a matcher has at most {MAX_LENGTH} characters, not {len(value):,}")
    refuse_secrets(value)
    if hidden := unseen_in(value) or re.findall("[\ud800-\udfff]", value):
        raise Refused(f"the rule holds an invisible character (U+{ord(hidden[0]):04X}); type it without")
    if value.splitlines() != [value]:
        raise MohError("a matcher is one line; repeat the option for another")


def _command(run: str) -> str:
    if wanted_by(run) is None:
        raise MohError(f"--run takes one plain command that starts with the program, and `{run}` is not one")
    if "*" in run:
        warn(f"`{run}` is taken literally, so its * matches only a *; further arguments match without one")
    return run.strip()


def _glob(glob: str) -> str:
    glob = glob.strip().replace("\\", "/")
    if ".." in glob.split("/") or glob.startswith(("~", "!")):
        raise MohError(f"`{glob}` names no file of the project; give a glob from its root, such as 'db/**'")
    return glob
