"""The table of instruction files: their names, what they apply to, and which client loads which by itself."""

from collections.abc import Mapping, Sequence

from moh.base.hints import Literal, NamedTuple

AGENTS = "AGENTS.md"
STANDARDS = "CODING_STANDARDS.md"


class InstructionKind(NamedTuple):
    """One row of the table."""

    place: str
    """A file's or a folder's path. It may stand in any folder, and then speaks for that folder alone."""
    scope: Literal["folder", "front matter", "checked"]
    """Checked files are judged for staleness, and never delivered."""
    at_start: tuple[str, ...] = ()
    """The clients that load it as a conversation starts, where it applies to the whole repository."""
    on_touch: tuple[str, ...] = ()
    """The clients that load a narrower one when their own tool reads a file that it applies to."""
    unless: Mapping[str, tuple[str, ...]] = {}
    """For a client, the files that it loads instead where one is in the same folder."""
    at_root_only: bool = False


_USUAL_PARTS = ("skills", "commands", "agents")
_CHECKED = {
    ".agents": ("skills",),
    ".claude": _USUAL_PARTS,
    ".codex": ("skills",),
    ".cursor": _USUAL_PARTS,
    ".gemini": _USUAL_PARTS,
    ".github": ("skills", "prompts", "agents"),
    ".opencode": (*_USUAL_PARTS, "skill", "command", "agent"),
    ".qwen": _USUAL_PARTS,
}

KINDS = (
    InstructionKind(".claude/CLAUDE.md", "folder", ("claude", "copilot"), ("claude", "copilot")),
    InstructionKind(".github/copilot-instructions.md", "folder", ("copilot",), ("copilot",)),
    InstructionKind(".claude/rules", "front matter", ("claude", "copilot"), ("claude", "copilot")),
    InstructionKind(".cursor/rules", "front matter", ("cursor",), ("cursor",)),
    InstructionKind(".github/instructions", "front matter", ("copilot",), ("copilot",)),
    InstructionKind(".qwen/rules", "front matter", ("qwen",), ("qwen",)),
    InstructionKind(".cline/rules", "front matter"),
    InstructionKind(".clinerules", "front matter"),
    InstructionKind(".windsurf/rules", "front matter"),
    InstructionKind(".kiro/steering", "front matter"),
    *(InstructionKind(f"{tool}/{part}", "checked") for tool, parts in _CHECKED.items() for part in parts),
    InstructionKind(
        AGENTS,
        "folder",
        at_start=("claude", "codex", "copilot", "cursor", "opencode", "qwen"),
        on_touch=("claude", "copilot", "cursor", "opencode"),
        unless={
            "claude": ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"),
            "codex": ("AGENTS.override.md",),
        },
    ),
    InstructionKind("AGENTS.override.md", "folder", ("codex",)),
    InstructionKind(
        "CLAUDE.md",
        "folder",
        at_start=("claude", "copilot", "opencode"),
        on_touch=("claude", "copilot", "opencode"),
        unless={"opencode": (AGENTS,)},
    ),
    InstructionKind("GEMINI.md", "folder", ("copilot", "gemini"), ("copilot", "gemini")),
    InstructionKind("QWEN.md", "folder", ("qwen",)),
    InstructionKind(STANDARDS, "folder"),
    InstructionKind(".cursorrules", "folder", ("cursor",)),
    InstructionKind(".windsurfrules", "folder"),
    InstructionKind(".rules", "folder", at_root_only=True),
)
"""The first row that fits a path counts."""

FOLLOWS_IMPORTS = ("claude", "copilot", "gemini", "qwen")
"""The clients that also load what a file of theirs names with `@`."""

IGNORES_IMPORTS_IN = {"copilot": "GEMINI.md"}
"""For one of those, the file in which it does not."""

DECIDES_AT_ROOT = ("claude",)
"""The clients for which an `unless` file in the root counts in every folder."""

LOADS_ON_THE_WAY = ("codex", "qwen")
"""The clients that load a narrower file only if they start in its folder, or below."""

NAMING_SETTINGS = {"gemini": ".gemini/settings.json"}
"""For a client, the settings whose `context.fileName` names more files for it to load."""

FOLDER_NAMES = tuple(kind.place for kind in KINDS if kind.scope == "folder")
RULE_FOLDERS = tuple(kind.place for kind in KINDS if kind.scope == "front matter")

_PROSE = (".md", ".markdown", ".mdc", ".txt")
_PLAIN_NAMES = tuple(kind.place for kind in KINDS if not kind.place.endswith(_PROSE))
_TOOLS_FOLDERS = {kind.place.partition("/")[0] for kind in KINDS}
_OTHERS_WORK = {
    *("vendor", "vendored", "third_party", "third-party", "thirdparty", "node_modules", "site-packages"),
    *("vendors", "3rdparty", "bower_components", "testdata", "test_data", "test-data", "snapshots"),
    *("template", "templates", "openspec"),
}
_FIXTURES = {"fixture", "fixtures"}
_TEST_FOLDERS = {"test", "tests", "spec"}
_TEST_INPUTS = {"data", "resources", "testcases"}
_COLLECTIONS = {"example", "examples", "samples", "skills", "deps", "extern", "external"}


class Placed(NamedTuple):
    """What an instruction file is, and the folder that it speaks for: empty for the root."""

    kind: InstructionKind
    folder: str


class InstructionFile(NamedTuple):
    """An instruction file that was found in a project."""

    name: str
    """Its path from the root, with links resolved."""
    paths: tuple[str, ...] = ()
    """The globs that it applies to. There are none where that is the whole repository."""
    copies: tuple[str, ...] = ()
    """The links to it, and the files with the same text."""
    loaded_by: Mapping[str, Literal["start", "touch"]] = {}
    """The clients that load it by themselves, and when."""
    on_request: bool = False
    """Whether its own tool loads it only when asked to."""
    is_delivered: bool = True
    """False for a skill, a command or a sub-agent."""
    loaded_on_the_way: Sequence[str] = ()
    """The clients that load it only if they start in its folder, or below."""

    def is_loaded(self, client: str, started_in: str = "") -> bool:
        """Whether a client loads it by itself, when started in a folder given from the root."""
        if client in self.loaded_by:
            return True
        folders = (name[: name.rfind("/") + 1] for name in (self.name, *self.copies))
        is_inside = any(folder and f"{started_in}/".startswith(folder) for folder in folders)
        return is_inside and client in self.loaded_on_the_way


def kind_of(path: str) -> Placed | None:
    """The row of the table that a file belongs to, if any."""
    if not is_prose(path) and not path.endswith(_PLAIN_NAMES):
        return None  # Most files leave here, which a large repository needs.
    rooted = f"/{path}"
    for kind in KINDS:
        if kind.place not in path or (kind.at_root_only and path != kind.place):
            continue
        if rooted.endswith(f"/{kind.place}"):
            return Placed(kind, rooted.removesuffix(f"/{kind.place}")[1:])
        folder, found, _ = rooted.partition(f"/{kind.place}/")
        if found and kind.scope != "folder" and is_prose(path):
            return Placed(kind, folder[1:])
    return None


def is_prose(path: str) -> bool:
    return path.lower().endswith(_PROSE)


def instruction_files(paths: Sequence[str], *, checked: bool = False) -> list[str]:
    """The instruction files among some paths, sorted. `checked` adds skills, commands and sub-agents."""
    found = []
    for path in paths:
        if (placed := kind_of(path)) and (checked or placed.kind.scope != "checked"):
            found.append(path)
    return sorted(found)


def is_borrowed(path: str) -> bool:
    """Whether an instruction file speaks of another project, as a template's or a dependency's does."""
    placed = kind_of(path)
    if placed and placed.kind.scope == "checked":
        return is_borrowed_folder(placed.folder) or "/skills/moh/" in path
    return is_borrowed_folder(placed.folder if placed else path.rpartition("/")[0])


def is_borrowed_folder(folder: str) -> bool:
    """Whether a folder holds another project's work. `examples` is the project's own; each example is not."""
    names = [name.strip("_") for name in folder.lower().split("/")]
    for above, name in zip(["", *names], names, strict=False):
        is_a_tools_own = name.startswith(".") and name not in _TOOLS_FOLDERS
        words = name.replace("_", "-").split("-")
        is_a_fixture = words[-1] in _FIXTURES or (above in _TEST_FOLDERS and name in _TEST_INPUTS)
        if is_a_tools_own or is_a_fixture or name in _OTHERS_WORK:
            return True
    return not _COLLECTIONS.isdisjoint(names[:-1])
