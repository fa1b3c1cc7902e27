"""What a branch does to enforced rules, and where it breaks them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from moh.base.errors import warn
from moh.enforce.actions import redacted
from moh.enforce.changes import Violation, violations_since
from moh.enforce.folder import rules_in
from moh.enforce.rule import EnforcedRule
from moh.git.tree import Tree
from moh.lint.accepted import covered, read_accepted
from moh.lint.enforced import as_problems
from moh.lint.fingerprints import Fingerprints
from moh.review.base import Base
from moh.secrets.detect import redact
from moh.syntax.globs import matching

_DEEDS = {"never run": "running", "never edit": "editing", "never add": "adding"}


class EnforcedChange(NamedTuple):
    change: Literal["added", "removed", "weakened", "changed"]
    rule: EnforcedRule
    summary: str
    """What follows from it, such as "no longer stops running `npm ci`"."""


class Enforcement(NamedTuple):
    violations: list[Violation]
    allowed: list[Violation]
    """The lines that would be violations, but for `moh:allow` or an accepted false alarm."""
    protected: list[tuple[EnforcedRule, str]]
    """The changed files that agents may not edit. A person or a generator may."""
    changes: list[EnforcedChange]

    def to_json(self) -> dict[str, object]:
        def about(rule: EnforcedRule, file: str, **more: object) -> dict[str, object]:
            return {"rule": rule.id, "text": rule.text, "file": file, **more}

        return {
            "violations": [about(each.rule, each.file, line=each.line) for each in self.violations],
            "allowed": [about(each.rule, each.file, line=each.line) for each in self.allowed],
            "protected": [about(rule, file) for rule, file in self.protected],
            "enforced": [about(r, r.file, change=change, summary=said) for change, r, said in self.changes],
        }


def review_enforcement(base: Base, before: Tree, after: Tree, changed: Sequence[str]) -> Enforcement:
    """Judge a branch by its own rules and by the base's, so that it cannot pass by removing one."""
    old, (new, bad) = rules_in(before).rules, rules_in(after)
    for file, fault in bad.items():
        warn(redact(f"{file} enforces nothing: {fault}"))
    has_moved_on = after.git.run("rev-list", "-1", f"{base.commit}..{after.git.resolve(base.name)}")
    on_base = rules_in(Tree.at(after.git, base.name)).rules if has_moved_on else old
    rules = list(dict.fromkeys([*on_base, *new]))

    # A rule that the branch changes is there twice, and is broken once.
    found = {(v.file, v.line, v.rule.id): v for v in violations_since(after.git, rules, base.commit)}
    problems = dict(zip(found.values(), as_problems(found.values()), strict=True))
    accepted = covered(list(problems.values()), read_accepted(after), Fingerprints(after)) if found else {}
    violations, allowed = [], []
    for each, problem in problems.items():
        shown = each._replace(rule=redacted(each.rule), file=redact(each.file), text=redact(each.text))
        if each.is_allowed or problem in accepted:
            allowed.append(shown)
        else:
            violations.append(shown)
    protected = {file: rule for rule in rules for glob in rule.edit for file in matching(glob, changed)}
    return Enforcement(
        violations,
        allowed,
        [(redacted(protected[file]), redact(file)) for file in sorted(protected)],
        [
            each._replace(rule=redacted(each.rule), summary=redact(each.summary))
            for each in _changes(old, new)
        ],
    )


def _changes(old: Sequence[EnforcedRule], new: Sequence[EnforcedRule]) -> Iterator[EnforcedChange]:
    """Pair the rules that differ by their file, or by their sentence if one was removed and added again."""
    kept = set(old) & set(new)
    gone = {rule.file: rule for rule in old if rule not in kept}
    files = {rule.file for rule in new}
    by_sentence = {rule.text: file for file, rule in gone.items() if file not in files}
    for rule in new:
        if rule in kept:
            continue
        was = gone.pop(rule.file, None) or gone.pop(by_sentence.get(rule.text, ""), None)
        if was is None:
            yield EnforcedChange("added", rule, f"now stops {_listed(_deeds(rule))}{_where(rule)}")
        elif change := _difference(was, rule):
            yield change
    for rule in gone.values():
        yield EnforcedChange("removed", rule, f"no longer stops {_listed(_deeds(rule))}{_where(rule)}")


def _difference(old: EnforcedRule, new: EnforcedRule) -> EnforcedChange | None:
    lost = [deed for deed in _deeds(old) if deed not in _deeds(new)]
    gained = [deed for deed in _deeds(new) if deed not in _deeds(old)]
    is_rescoped = bool(old.contains and new.contains) and set(old.paths) != set(new.paths)
    is_narrower = is_rescoped and bool(new.paths) and not (old.paths and set(old.paths) < set(new.paths))
    said = []
    if lost:
        said.append(f"no longer stops {_listed(lost)}")
    if gained:
        said.append(f"now stops {_listed(gained)}")
    if is_rescoped:
        said.append(f"now holds{_where(new) or ' everywhere'}, and held{_where(old) or ' everywhere'}")
    if old.text != new.text:
        said.append(f"was worded: {old.text}")
    return (
        EnforcedChange("weakened" if lost or is_narrower else "changed", new, "; ".join(said))
        if said
        else None
    )


def _deeds(rule: EnforcedRule) -> list[str]:
    return [f"{_DEEDS[label]} `{value}`" for label, value in rule.matchers() if label in _DEEDS]


def _where(rule: EnforcedRule) -> str:
    return " in " + _listed([f"`{glob}`" for glob in rule.paths]) if rule.paths else ""


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
