"""Which files a rule applies to, from its front matter as each tool spells it."""

import re
from typing import NamedTuple

from moh.syntax.front_matter import front_matter
from moh.syntax.markdown import Line

# Claude Code, Cline and Qwen Code; Cursor and Windsurf; Copilot; Kiro.
_GLOB_KEYS = ("paths", "globs", "applyto", "filematchpattern")
# Windsurf's `trigger` and Kiro's `inclusion`.
_ALWAYS = ("always_on", "always")
_ON_REQUEST = ("manual", "model_decision", "auto")
_EVERYTHING = ("*", "**", "**/*")
_BETWEEN_GLOBS = r"\s*\|\s*|\s+(?=\S*\*)"
_MOST_GLOBS = 50


class RuleScope(NamedTuple):
    paths: tuple[str, ...] = ()
    """Globs from the repository's root. There are none for a rule that applies everywhere."""
    on_request: bool = False
    """Whether its tool loads it only when a person or the model asks for it."""


def folder_scope(folder: str) -> RuleScope:
    return RuleScope((f"{folder}/**",) if folder else ())


def rule_scope(lines: list[Line], folder: str = "", place: str = "") -> RuleScope:
    """The scope of a rule in the rule folder `place`, which stands in `folder`."""
    front = {key: _uncommented(value) for key, (value, _) in front_matter(lines).items()}
    mode = (front.get("trigger") or front.get("inclusion", "")).lower()
    listed = _globs(next((front[key] for key in _GLOB_KEYS if front.get(key)), ""))
    is_always = front.get("alwaysapply", "").lower() == "true" or mode in _ALWAYS
    if is_always or any(glob in _EVERYTHING for glob in listed):
        return folder_scope(folder)
    if listed:
        # Cline's `*.md` means the top folder alone. In the other tools it reaches any depth.
        globs = [f"./{glob}" if "cline" in place and "/" not in glob else glob for glob in listed]
        return RuleScope(tuple(dict.fromkeys(_under(folder, glob) for glob in globs)), mode in _ON_REQUEST)
    needs_a_glob = place in (".cursor/rules", ".github/instructions")
    return folder_scope(folder)._replace(on_request=needs_a_glob or mode in _ON_REQUEST)


def _uncommented(value: str) -> str:
    """A value without its YAML comments. A list's lines come joined, so a comment ends at the next item."""
    return re.sub(r"(?:^|\s)#.*?(?= - |$)", "", value).strip().strip("\"'")


def _globs(value: str) -> list[str]:
    """The globs in a YAML list of either style, or in a text with commas, quoted or not."""
    if value.startswith("["):
        # A list over several lines comes without its last bracket.
        value = value[1:-1] if value.endswith("]") else value.removeprefix("[ ")
    found = []
    for item in re.split(r"(?:^|\s)-\s", value):
        for piece in re.findall(r"(?:\{[^{}]*\}|[^,])+", item):  # `{ts,tsx}` stays whole.
            for glob in re.split(_BETWEEN_GLOBS, piece.strip()) if _holds_several(piece) else [piece.strip()]:
                glob = re.sub(r",\s+", ",", glob.strip("\"'`"))
                if glob and glob not in ("null", "~") and not glob.startswith("!"):
                    found.append(glob)
    return found[:_MOST_GLOBS]


def _holds_several(piece: str) -> bool:
    """As `*.ts *.tsx` and `a/**|b/**` do, and `My Docs/*.md` does not."""
    first = re.split(_BETWEEN_GLOBS, piece.strip())[0]
    return not set(first).isdisjoint("*.") and "(" not in first


def _under(folder: str, glob: str) -> str:
    if not folder or glob.startswith(f"{folder}/"):
        return glob
    return f"{folder}/{glob.removeprefix('./').lstrip('/')}" if "/" in glob else f"{folder}/**/{glob}"
