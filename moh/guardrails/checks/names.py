"""What a name suggests about something that cannot be followed."""

import re

_WORDS = {
    "lint": r"[a-z]*lint(?:s|er|ers|ing)?|clippy|vet|ruff|flake8|rubocop|checkstyle",
    "test": r"(?:py|unit|run)?test(?:s|ing)?|specs?|e2e|r?spec|jest|vitest|phpunit",
    "typecheck": r"type ?check(?:s|ing)?|check types?|types check|typing|tsc|mypy|pyright|phpstan",
    "format": r"[a-z]*fmt|format(?:ter|ting)?|prettier|black",
}
_KINDS = {kind: re.compile(rf"\b(?:{words})\b") for kind, words in _WORDS.items()}
_EVERY_CHECK = re.compile(
    r"(?:^|,)(?:run |all )*(?:ci|checks?|verify|validate|qa|quality|pre ?commit|pre ?push)"
    r"(?: (?:all|ci|checks?|code|sh|py|js))*(?:,|$)"
)
_NOT_CHECKS = re.compile(
    r"\b(?:install|setup|set up|upload|report(?:s|er)?|results?|summary|comment|publish|deploy|cache|clean"
    r"|commit ?lint|commit msg|title|labels?|links?|spell(?:ing)?|licen[cs]e|version|changelog|size"
    r"|docs?|data|db)\b"
)


def kinds_named(*names: str) -> tuple[str, ...]:
    """The kinds of check that these names suggest."""
    words = _words(names)
    return tuple(kind for kind, pattern in _KINDS.items() if pattern.search(words))


def names_every_check(*names: str) -> bool:
    """Whether a name, such as `ci` or `check-all`, suggests that all the checks run."""
    return bool(_EVERY_CHECK.search(_words(names)))


def is_benchmark(file: str) -> bool:
    """Whether a file is a script that runs tools to measure them, and not to check the project."""
    return bool(re.fullmatch(r"bench[\w-]*(?:\.(?:ba)?sh)?", file.rpartition("/")[2]))


def _words(names: tuple[str, ...]) -> str:
    spaced = (re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name[:200]).lower() for name in names)
    return ",".join(name for name in spaced if not _NOT_CHECKS.search(name))
