"""What may not be saved as a fact, and what is saved with a warning."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from moh.base.errors import MohError, Refused
from moh.base.files import inside, read_text
from moh.base.text import INVISIBLE
from moh.language import lexicon
from moh.language.phrases import word_set
from moh.language.words import words_of
from moh.secrets.detect import find_secrets

MAX_LENGTH = 500

_SPEAKERS = lexicon.words("speakers")
_MANIFESTS = word_set("""
    package.json pyproject.toml requirements.txt Cargo.toml go.mod Gemfile composer.json pubspec.yaml
""")
# With a reason or a rule, a version is something that no manifest says.
_MORE_THAN_A_VERSION = lexicon.phrases("more than a version")
_PASSING = lexicon.phrases("passing state")
_PLAN_LABEL = lexicon.phrases("plan label")
_PLAN = lexicon.phrases("plan")
_OUTSIDE_PROJECTS = ("~", "/etc/", "/var/", "/usr/", "/opt/", "$")
_VERSION = (
    r"(?<![\w.-])([A-Za-z][\w.-]*+)"  # The name.
    r"(?: version| is| at| to| pinned| on)*[ @=^~]+"
    r"v?(\d+(?:\.[\dx]+)*)"  # 18, 3.12.1 or 5.x
)


def screen(text: str, root: Path) -> list[str]:
    """Raise `Refused` for a text that is no fact, or else return the warnings that it has earned."""
    text = text.strip()
    if not text:
        raise Refused("the fact is empty; say in one sentence what to remember")
    refuse_secrets(text)
    if hidden := _invisible_in(text):
        raise Refused(f"the text holds an invisible character (U+{ord(hidden[0]):04X}); type it without")
    if _is_code_block(text):
        raise Refused("a code block is not a fact; say in one sentence what it teaches")
    if _is_transcript(text):
        raise Refused("a transcript is not a fact; say in one sentence what came of it")
    if (length := len(" ".join(text.split()))) > MAX_LENGTH:
        raise Refused(
            f"a fact has at most {MAX_LENGTH} characters, not {length:,}; split it or use `moh note`"
        )
    warnings = (_version_warning(text, root), _passing_warning(text), _plan_warning(text))
    return [warning for warning in warnings if warning]


def refuse_secrets(text: str) -> None:
    if found := find_secrets(text):
        raise Refused(f"the text holds a secret ({found[0].kind}); say where it is kept instead")


def _invisible_in(text: str) -> list[str]:
    """The invisible characters that `moh check` would stop at the commit."""
    found = [] if text.isprintable() else INVISIBLE.findall(text)
    if found or text.isascii():
        return found
    from moh.base.invisible import unseen_in

    return unseen_in(text)


def _is_code_block(text: str) -> bool:
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    if text.count("```") > 1 or any(line.lstrip().startswith(("```", "~~~")) for line in lines):
        return True
    return len(lines) > 1 and sum(map(_is_like_code, lines)) * 2 > len(lines)


def _is_like_code(line: str) -> bool:
    is_indented = line.startswith(("    ", "\t")) and not line.lstrip().startswith(("-", "*"))
    opens_like_code = line.lstrip().startswith(("import ", "def ", "class ", "return ", "const ", "#!", "$ "))
    return is_indented or opens_like_code or line.endswith((";", "{", "}", "):")) or " = " in line


def _is_transcript(text: str) -> bool:
    labels = {word.strip("*[]>:") for word in text.lower().split() if word.rstrip("*").endswith(":")}
    in_chinese = all(label in text for label in lexicon.words("speaker label"))
    return len(labels & _SPEAKERS) > 1 or in_chinese or "Traceback (most recent call last)" in text


def _version_warning(text: str, root: Path) -> str | None:
    numbered = any(
        word.lstrip("v^~")[:1].isdigit() for word in text.replace("@", " ").replace("=", " ").split()
    )
    if not numbered or _MORE_THAN_A_VERSION.within(words_of(text)):
        return None
    versions = re.findall(_VERSION, text)
    declared = _dependencies(root) if versions else set()
    for name, version in versions:
        if version.count(".") == 2 or name.lower().removesuffix(".js") in declared:
            return f"the code already says which version of {name} is in use, and will not go out of date"
    return None


def _dependencies(root: Path) -> set[str]:
    """Every name that a manifest follows with a version, whatever the manifest's syntax."""
    names: set[str] = set()
    for manifest in _MANIFESTS:
        with suppress(MohError, OSError):
            if (root / manifest).is_file():
                text = read_text(inside(root, root / manifest)).lower()
                names.update(re.findall(r"""(?<![\w.-])([\w.-]++)["',: =<>~^]{1,12}v?\d""", text))
    return names - {"version", "line-length", "port"}


def _passing_warning(text: str) -> str | None:
    if _PASSING.within(words_of(text)) or text.upper().startswith(("TODO:", "WIP:")):
        return "this sounds like a passing state; memory is for what will still be true next month"
    return None


def _plan_warning(text: str) -> str | None:
    label, colon, _ = text.partition(":")
    is_labelled = colon and 0 < _PLAN_LABEL.opening(words_of(label)) == len(words_of(label))
    if is_labelled or _PLAN.opening(words_of(text)):
        return "this sounds like a plan; keep it with `moh note`, and remember what comes of it"
    return None


def named_files(text: str) -> list[str]:
    """The paths of project files in a text."""
    paths = (
        word.lstrip("`'\"(").rstrip("`'\"),;.").partition(":")[0] for word in text.split() if "/" in word
    )
    return [path.removeprefix("./") for path in paths if _is_project_file(path)]


def untracked_file_warnings(texts: Iterable[str], root: Path) -> dict[str, list[str]]:
    """A warning for each text that names a file which git should have, and has not."""
    named = {text: paths for text in texts if (paths := named_files(text))}
    if not named:
        return {}
    from moh.git.runner import git_fields

    # A path may start at a package's folder. One that git ignores is meant to be missing.
    tracked = "".join(f"/{path}\0" for path in git_fields(root, "ls-files", "-z"))
    unknown = {path for paths in named.values() for path in paths if f"/{path}\0" not in tracked}
    if unknown:
        asked = "\0".join(unknown).encode(errors="replace")
        unknown.difference_update(git_fields(root, "check-ignore", "-z", "--stdin", stdin=asked))
    warnings = {}
    for text, paths in named.items():
        if path := next((path for path in paths if path in unknown), None):
            warnings[text] = [
                f"git does not track {path}, so teammates lack it and moh cannot follow it; add it to git"
                if os.path.lexists(root / path)
                else f"there is no {path} in this project; check the path, unless the file is still to come"
            ]
    return warnings


def _is_project_file(path: str) -> bool:
    """Whether a word is the path of a file in the project.

    A folder, a glob, an address, a file elsewhere on the machine and "React/Next.js" are not.
    """
    *folders, name = path.split("/")
    stem, _, extension = name.rpartition(".")
    if not (folders and stem and extension.isalpha()) or "*" in path or path.startswith(_OUTSIDE_PROJECTS):
        return False
    is_host = "." in folders[0].strip(".")
    is_framework = len(folders) == 1 and path[0].isupper() and extension == "js"
    return folders != ["."] and not is_host and not is_framework
