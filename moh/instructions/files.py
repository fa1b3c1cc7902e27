"""The names of instruction files."""

import re
from collections.abc import Sequence

from moh.syntax.globs import matching

AGENTS = "AGENTS.md"
STANDARDS = "CODING_STANDARDS.md"

# The globs read as in .gitignore: a bare name is found at any depth, and a folder stands for all in it.
GLOBS_BY_SCOPE = {
    "folder": (AGENTS, "AGENTS.override.md", "CLAUDE.md", "GEMINI.md", "QWEN.md", STANDARDS),
    "front matter": (
        "**/.claude/rules",
        "**/.cline/rules",
        "**/.cursor/rules",
        "**/.kiro/steering",
        "**/.windsurf/rules",
        ".clinerules",
        ".github/instructions",
    ),
    "repository": (
        ".claude/CLAUDE.md",
        ".cursorrules",
        ".github/copilot-instructions.md",
        "./.rules",
        ".windsurfrules",
    ),
}
"""Every instruction file, by what says which paths it applies to."""

_GLOBS = [glob for globs in GLOBS_BY_SCOPE.values() for glob in globs]
_AGENTS_FOLDERS = {part for glob in _GLOBS for part in glob.split("/") if part.startswith(".")}
_BORROWED = re.compile(r"templates?|examples?|fixtures|testdata|samples|vendor|node_modules|skills|openspec")


def instruction_files(paths: Sequence[str]) -> list[str]:
    """The instruction files among some paths, sorted."""
    return sorted({path for glob in _GLOBS for path in matching(glob, paths)})


def is_borrowed(path: str) -> bool:
    """Whether an instruction file speaks of another project, as a template's or a dependency's does."""
    for folder in path.split("/")[:-1]:
        is_a_tools_own = folder.startswith(".") and folder not in _AGENTS_FOLDERS
        if is_a_tools_own or _BORROWED.fullmatch(folder):
            return True
    return False
