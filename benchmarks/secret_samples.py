"""Made-up secrets drawn from the rules of gitleaks and detect-secrets, which are read when this runs."""

import math
import random
import re
import string
import subprocess
import tomllib
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from re import _parser
from typing import NamedTuple

from secret_cases import ALNUM, SENTENCES, Case

SETTINGS = (
    '{name}_api_key = "{value}"',
    "{NAME}_TOKEN={value}",
    '"{name}Secret": "{value}",',
    "export {NAME}_KEY='{value}'",
    "  {name}_password: {value}",
    '{name} = "{value}"',
)
CATEGORIES = {"DIGIT": string.digits, "WORD": ALNUM + "_", "SPACE": " "}
NOT_SECRETS = {"IPPublicDetector"}


class Rule(NamedTuple):
    source: str
    id: str
    pattern: str
    names: tuple[str, ...] = ()
    group: int | None = None
    """The group that holds the secret, if the rule says which."""
    entropy: float = 0

    @property
    def half(self) -> str:
        """The same rule always falls in the same half, so that one half can be kept from whoever tunes."""
        return "AB"[zlib.crc32(self.id.encode()) % 2]


def gitleaks_rules(clones: Path) -> Iterator[Rule]:
    command = ["git", "-C", clones / "gitleaks+gitleaks/repo", "show", "HEAD:config/gitleaks.toml"]
    for rule in tomllib.loads(subprocess.check_output(command, text=True))["rules"]:
        if "regex" in rule:
            pattern = (
                rule["regex"].replace("(?i)", "").replace(r"\z", r"\Z").replace("[:alnum:]", "a-zA-Z0-9")
            )
            names = tuple(rule.get("keywords", ()))
            yield Rule(
                "gitleaks", rule["id"], pattern, names, rule.get("secretGroup"), rule.get("entropy", 0)
            )


def detect_secrets_rules() -> Iterator[Rule]:
    """Its two entropy checks describe no format, and so give no rule."""
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
    from detect_secrets.plugins.keyword import DENYLIST

    for plugin in get_mapping_from_secret_type_to_class().values():
        if plugin.__name__ not in NOT_SECRETS:
            for number, pattern in enumerate(getattr(plugin(), "denylist", ())):
                yield Rule("detect-secrets", f"{plugin.__name__}-{number}", pattern.pattern)
    for number, name in enumerate(DENYLIST):
        yield Rule("detect-secrets", f"Keyword-{number}", name + ' = "([A-Za-z0-9]{12,32})"')


class _Drawing:
    """One random text that a pattern matches, and what fell in each of its groups."""

    def __init__(self, pattern: str, dice: random.Random) -> None:
        self.dice = dice
        self.groups: dict[int, str] = {}
        self.text = self.draw(_parser.parse(pattern))

    def draw(self, nodes: list) -> str:
        return "".join(self.draw_one(str(kind), argument) for kind, argument in nodes)

    def draw_one(self, kind: str, argument) -> str:
        if kind == "LITERAL":
            return chr(argument)
        if kind == "BRANCH":
            return self.draw(self.dice.choice(argument[1]))
        if kind == "SUBPATTERN":
            self.groups[argument[0]] = self.draw(argument[3])
            return self.groups[argument[0]]
        if kind in ("MAX_REPEAT", "MIN_REPEAT"):
            return "".join(self.draw(argument[2]) for _ in range(self.count(*argument)))
        if kind == "IN":
            return self.dice.choice(_alphabet(argument))
        return self.dice.choice(ALNUM) if kind in ("ANY", "NOT_LITERAL") else ""

    def count(self, least: int, most: int, repeated: list) -> int:
        """What may be left out is mostly absent, and `+` over an alphabet gives the length of a real key."""
        if least == 0:
            return self.dice.randint(0, min(most, 1))
        kind, argument = repeated[0]
        if least == 1 and most > 1000:
            is_alphabet = str(kind) == "ANY" or (str(kind) == "IN" and len(_alphabet(argument)) > 9)
            return self.dice.randint(12, 32) if is_alphabet else 1
        return self.dice.randint(least, min(most, least + 40))


def _alphabet(items: list) -> str:
    letters = ""
    for kind, argument in items:
        if str(kind) == "LITERAL":
            letters += chr(argument)
        elif str(kind) == "RANGE":
            letters += "".join(map(chr, range(argument[0], argument[1] + 1)))
        elif str(kind) == "CATEGORY":
            letters += CATEGORIES.get(str(argument).removeprefix("CATEGORY_"), ALNUM)
    if str(items[0][0]) == "NEGATE":
        return "".join(letter for letter in ALNUM if letter not in letters) or " "
    return letters


def _entropy(value: str) -> float:
    return -sum(count / len(value) * math.log2(count / len(value)) for count in Counter(value).values())


def _sample(rule: Rule, dice: random.Random) -> Case | None:
    drawing = _Drawing(rule.pattern, dice)
    if "PRIVATE KEY" in drawing.text or "PuTTY" in drawing.text:
        return _key_file(rule, drawing.text, dice)
    longest = max(drawing.groups.values(), key=len, default="")
    value = drawing.groups.get(rule.group) if rule.group else longest if len(longest) >= 8 else drawing.text
    value = (value or "").strip(" \"'`")
    if not value or _entropy(value) < rule.entropy:
        return None
    name = dice.choice(rule.names or ("",))
    for text in (
        dice.choice(SENTENCES).format(value),
        dice.choice(SETTINGS).format(name=name, NAME=name.upper(), value=value),
        drawing.text,
    ):
        if re.search(rule.pattern, text, re.IGNORECASE):
            return Case(rule.id, text, value)
    return None


def _key_file(rule: Rule, drawn: str, dice: random.Random) -> Case:
    """These rules look at a key's first line alone, so the key is added."""
    body = "".join(dice.choices(ALNUM + "+/", k=64))
    if "PuTTY" in drawn:
        return Case(rule.id, f"{drawn}: ssh-ed25519\nEncryption: none\nPrivate-Lines: 1\n{body}\n", body)
    label = drawn.strip("-").partition("--")[0].removeprefix("BEGIN")
    return Case(rule.id, f"-----BEGIN{label}-----\n{body}\n-----END{label}-----", body)


def samples(rule: Rule, count: int, seed: int) -> list[Case]:
    """Texts that the rule itself reports."""
    dice = random.Random(f"{seed} {rule.id}")
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        drawn = (_sample(rule, dice) for _ in range(count * 3))
        return list(filter(None, drawn))[:count]
