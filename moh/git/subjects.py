"""Wording a commit's subject the way the repository words its own."""

import re
import textwrap
from collections.abc import Sequence

from moh.base.text import shorten
from moh.git.runner import GitRunner

_WIDTH = 72
_RECENT = 30
_ENOUGH = 5
_CONVENTIONAL = re.compile(
    r"(?:build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(?:\((.+?)\))?!?: "
)
_TICKET = r"[A-Z][A-Z0-9]+-\d+"
_LINT_FILES = ("commitlint.config.*", ".commitlintrc*", ".cz.*", "cz.*", "cog.toml", ".conform.yaml")
_MAY_NAME_A_LINTER = ("package.json", "pyproject.toml", ".pre-commit-config.yaml", ".gitlint", "lefthook.yml")
_LINTERS = r"commitlint|commitizen|conventional-pre-commit|conventional-commits|\bfeat\|"


def in_house_style(git: GitRunner, message: str) -> str:
    """Reword a message's subject, which is plain or `chore(AREA): …`. What is cut goes in the body."""
    subject, _, body = message.partition("\n")
    given = _CONVENTIONAL.match(subject)
    area, summary = (given[1] or "moh", subject[given.end() :]) if given else ("memory", subject)
    subjects = _recent_subjects(git)
    styled = _styled(area, summary, subjects, _lint_settings(git), git.branch() or "") or subject
    short = shorten(styled, _WIDTH)
    whole = "" if short == styled else f"\n{textwrap.fill(summary, _WIDTH, break_on_hyphens=False)}\n"
    return f"{short}\n{whole}{body}"


def _recent_subjects(git: GitRunner) -> list[str]:
    """The subjects that people wrote. A bot has a style of its own."""
    log = git.attempt("log", f"-{_RECENT}", "--no-merges", "--no-show-signature", "--format=%an%x00%s").output
    commits = (line.partition("\0") for line in log.decode(errors="replace").splitlines())
    return [subject for author, _, subject in commits if "[bot]" not in author]


def _styled(area: str, summary: str, subjects: Sequence[str], linting: str, branch: str) -> str | None:
    """The subject in the style that a linter demands or most recent commits have. None if neither tells."""
    lower, upper = summary[:1].lower() + summary[1:], summary[:1].upper() + summary[1:]

    def usual(pattern: str | re.Pattern[str]) -> bool:
        return sum(bool(re.match(pattern, subject)) for subject in subjects) * 2 > len(subjects)

    if linting or usual(_CONVENTIONAL):
        # Where the scopes are a closed list, moh's is not on it.
        scope = "" if "scope-enum" in linting else f"({area})"
        return f"chore{scope}: {lower.rstrip('.')}"
    if (ticket := re.search(_TICKET, branch)) and usual(rf"\[?{_TICKET}"):
        example = next(found for subject in subjects if (found := re.match(rf"\[?{_TICKET}\]?:? *", subject)))
        return re.sub(_TICKET, ticket[0], example[0]) + upper
    if len(subjects) < _ENOUGH:
        return None
    for pattern, styled in (
        (r":\w+: ", f":memo: {upper}"),
        ("[\u2600-\u27bf\U0001f300-\U0001faff]", f"📝 {upper}"),
        (r"\[[a-zA-Z/ ]+\] ", f"[{area}] {upper}"),
        (r"[a-z][\w/.-]*: [A-Z]", f"{area}: {upper}"),
        (r"[a-z][\w/.-]*: ", f"{area}: {lower}"),
        (r"[a-z]", lower),
    ):
        if usual(pattern):
            return styled
    return upper


def _lint_settings(git: GitRunner) -> str:
    """The names and text of the files that ask for Conventional Commits; empty if none does."""
    own = [path for pattern in _LINT_FILES for path in git.root.glob(pattern)]
    others = [*(git.root / name for name in _MAY_NAME_A_LINTER), git.git_path("hooks/commit-msg")]
    settings = ""
    for path in (*own, *others):
        if path.is_file() and not path.is_symlink():
            text = path.read_text(errors="replace")
            if path in own or re.search(_LINTERS, text):
                settings += f"{path.name}\n{text}\n"
    return settings
