"""From a ban to the matchers that would enforce it, and whether other rules have those already."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from moh.clients.events import Event
from moh.clients.tool_use import ToolUse
from moh.enforce.bans import Ban
from moh.enforce.calls import first_breach, plain_words
from moh.enforce.commands import is_run, wanted_by
from moh.enforce.rule import EnforcedRule
from moh.syntax.command_line import commands_run
from moh.syntax.globs import matches

# A matcher knows no aliases, so a ban on one spelling names the others.
_SPELLINGS = {
    "--no-verify": ("git commit --no-verify", "git commit -n", "git push --no-verify"),
    "git commit --no-verify": ("git commit --no-verify", "git commit -n"),
    "git push --force": ("git push --force", "git push -f"),
    "git push main": ("git push origin main", "git push origin HEAD:main"),
    "git push master": ("git push origin master", "git push origin HEAD:master"),
    "npm install": ("npm install", "npm i"),
    "pip": ("pip", "pip3"),
    "pip install": ("pip install", "pip3 install"),
}


def rule_of(text: str, bans: Iterable[Ban]) -> EnforcedRule:
    """The rule that some bans make, not yet checked or named. A flag with no program has no matcher."""
    targets: dict[str, list[str]] = {"run": [], "edit": [], "add": []}
    for action, target in bans:
        targets[action] += _SPELLINGS.get(target, [target]) if action == "run" else [target]
    runs = tuple(run for run in targets["run"] if wanted_by(run))
    return EnforcedRule(text, runs, tuple(targets["edit"]), tuple(targets["add"]))


def breaks(event: Event, ban: Ban) -> bool:
    """Whether a logged call, with its paths from the root, does what a ban forbids."""
    if event.kind == "edit":
        return ban.action == "edit" and matches(ban.target, event.text)
    if event.kind != "shell":
        return False
    bans = [ban]
    if ban.action == "run" and ban.target.startswith("-") and ban.target in event.text:
        bans += [Ban("run", f"{each.program} {ban.target}") for each in commands_run(event.text)]
    return any(stops(_matchers_of(each), event.text) for each in bans)


@lru_cache(maxsize=1024)
def _matchers_of(ban: Ban) -> EnforcedRule:
    return rule_of("", [ban])


def stops(rule: EnforcedRule, script: str) -> bool:
    """Whether a rule would stop a command line that is run in the project's root."""
    root = "/project"
    return first_breach(root, [rule], ToolUse("shell", root, command=script)) is not None


def unenforced(rule: EnforcedRule, rules: Sequence[EnforcedRule]) -> EnforcedRule:
    """A rule less the matchers that other rules cover."""
    words = " ".join(rule.run)
    alike = (run for other in rules for run in other.run if all(word in words for word in plain_words(run)))
    runs = [wanted for wanted in map(wanted_by, alike) if wanted]
    globs = [glob for other in rules for glob in other.edit]
    as_wide = [other for other in rules if not other.paths or _are_within(rule.paths, other.paths)]
    texts = [text for other in as_wide for text in other.contains]

    def is_stopped(run: str) -> bool:
        """Another spelling of a command that is stopped is not worth a second rule."""
        usual = next((each[0] for each in _SPELLINGS.values() if run in each and each[0] in rule.run), run)
        command = wanted_by(usual)
        return command is not None and any(is_run(wanted, command) for wanted in runs)

    return rule._replace(
        run=tuple(run for run in rule.run if not is_stopped(run)),
        edit=tuple(glob for glob in rule.edit if not _are_within([glob], globs)),
        contains=tuple(text for text in rule.contains if not any(_is_same_code(text, t) for t in texts)),
    )


def _are_within(globs: Sequence[str], others: Sequence[str]) -> bool:
    """Whether there are globs, and each names only what the others name."""
    samples = [f"{glob.strip('/')}/any".replace("**", "any/any") for glob in globs]
    return bool(globs) and all(any(matches(other, sample) for other in others) for sample in samples)


def _is_same_code(text: str, enforced: str) -> bool:
    return enforced.removesuffix("(") in text
