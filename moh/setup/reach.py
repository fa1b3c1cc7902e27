"""What keeps a project's memory from reaching its team, and facts that lie where moh no longer looks."""

import os
from collections.abc import Iterator
from pathlib import Path

from moh.base.locate import NAME_FILE
from moh.base.project import Project, owner_of, user_home
from moh.base.targets.check import OWN_FOLDERS, Obstacle, obstacles
from moh.base.text import counted
from moh.memory.markdown.layout import MEMORY, NOTES
from moh.memory.store import Store

_ALWAYS = (f"{MEMORY}/MEMORY.md", f"{MEMORY}/topic.md", f"{MEMORY}/new/fact.md")
_IF_PRESENT = (NOTES, "moh.json", "AGENTS.md", "CLAUDE.md", "GEMINI.md", "CODING_STANDARDS.md")
_SUFFIXES = (".md", ".json", ".toml", ".yaml")


def standing_obstacles(project: Project, *, reading: bool = True) -> list[Obstacle]:
    """Put the check before a write to all that moh has written here, and to where the next fact would go.

    Without `reading`, what moh has written is not opened, and git is only asked whether it ignores it.
    """
    names = [*_ALWAYS, *(name for name in _IF_PRESENT if (project.root / name).exists())]
    written = list(_written(project.root))
    every = obstacles(project, [*names, *written]) if reading else obstacles(project, names, unread=written)
    found: dict[str, Obstacle] = {}
    for obstacle in every:
        if obstacle.kind == "ignored" and project.is_local:
            continue
        # One link out of the project can stand in the way of every file.
        found.setdefault(obstacle.kind if obstacle.kind == "link-out" else obstacle.message, obstacle)
    return list(found.values())


def _written(root: Path) -> Iterator[str]:
    for top in (root / ".agents" / folder for folder in OWN_FOLDERS):
        for folder, _, files in () if top.is_symlink() else os.walk(top):
            place = Path(folder).relative_to(root).as_posix()
            yield from (f"{place}/{name}" for name in files if name.endswith(_SUFFIXES))


def stranded_facts(project: Project) -> Iterator[str]:
    """Name facts that moh 0.1 would have given here, each time with the way to get them back."""
    home = user_home()
    could_climb = not project.in_git and home in project.root.parents
    if project.root != home and home.is_dir() and (could_climb or (home / MEMORY).is_dir()):
        at_home = Project(home)
        has_memory = (home / MEMORY).is_dir() or (at_home.home / "memory").is_dir()
        if has_memory and (facts := [fact for fact in Store(at_home).facts() if not fact.is_global]):
            folders = sorted({str(Path(home, fact.file).parent).removesuffix("/new") for fact in facts})
            yield (
                f"the home folder holds {counted(len(facts), 'fact')} that no project is given, in "
                f"{' and '.join(folders)}; `moh -C ~ list` shows them, and `moh import FILE` brings them here"
            )
    old = project.home_by_path
    if project.common_git_dir and old != project.home and owner_of(old) is None and (old / "memory").is_dir():
        yield (
            f"{old} holds private facts of an earlier checkout at this path; if that was this repository, "
            f"write `{old.name}` into {project.common_git_dir / NAME_FILE}"
        )
