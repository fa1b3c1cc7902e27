"""Reading `.agents/enforced/`: from the disk for a hook, or from any view of the repository."""

import os
from collections.abc import Callable, Iterable

from moh.base.hints import TYPE_CHECKING, NamedTuple
from moh.enforce.rule import ENFORCED, BadRuleFile, EnforcedRule, parse_rule

if TYPE_CHECKING:
    from moh.git.view import View

MAX_RULES = 20_000
MAX_RULE_BYTES = 16_384


class Rulebook(NamedTuple):
    rules: list[EnforcedRule]
    bad: dict[str, BadRuleFile]
    """The files that enforce nothing, and why."""


def rules_on_disk(root: str) -> Rulebook:
    """The rules of a checkout, read without `pathlib`, which costs a hook a third of its time."""
    try:
        folder = _inside(root, os.path.join(root, ENFORCED))
        names = os.listdir(folder)
    except (OSError, BadRuleFile):
        return Rulebook([], {})

    def read(name: str) -> bytes:
        path = os.path.join(folder, name)
        if os.path.islink(path):
            path = _inside(root, path)
        if not os.path.isfile(path):  # Opening a pipe would hang.
            return b""
        with open(path, "rb", buffering=0) as file:
            return file.read(MAX_RULE_BYTES + 1)

    return _rulebook(names, read)


def rules_in(view: "View") -> Rulebook:
    from moh.base.errors import MohError, explain

    try:
        folder = view.real(ENFORCED)
        names = view.children(folder) or []
    except (MohError, OSError) as error:
        return Rulebook([], {ENFORCED: BadRuleFile(explain(error))})

    def read(name: str) -> bytes:
        try:
            return view.read_bytes(f"{folder}/{name}") or b""
        except MohError as error:
            raise BadRuleFile(explain(error)) from None

    return _rulebook(names, read)


def _rulebook(names: Iterable[str], read: Callable[[str], bytes]) -> Rulebook:
    book = Rulebook([], {})
    for number, name in enumerate(sorted(filter(_is_rule_name, names))):
        file = f"{ENFORCED}/{name}"
        if number == MAX_RULES:
            book.bad[file] = BadRuleFile(f"it and those after it are over the limit of {MAX_RULES:,} rules")
            break
        try:
            book.rules.append(parse_rule(file, _text(read(name))))
        except OSError as error:
            book.bad[file] = BadRuleFile(f"it cannot be read: {error.strerror}")
        except BadRuleFile as fault:
            book.bad[file] = fault
    return book


def _is_rule_name(name: str) -> bool:
    return name.endswith(".md") and not name.startswith(".") and name.lower() != "readme.md"


def _text(data: bytes) -> str:
    if len(data) > MAX_RULE_BYTES:
        raise BadRuleFile(f"it is over the limit of {MAX_RULE_BYTES // 1024} KB")
    text = data.decode(errors="replace")
    if "\ufffd" not in text and "\0" not in text:  # UTF-8, for which `base.files` is too slow to load.
        return text
    from moh.base.errors import MohError
    from moh.base.files import decode

    try:
        return decode(data, "it").text
    except MohError as error:
        raise BadRuleFile(str(error)) from None


def _inside(root: str, path: str) -> str:
    real = os.path.realpath(path)
    if not real.startswith(os.path.join(os.path.realpath(root), "")):
        raise BadRuleFile("it links out of the repository")
    return real
