"""Keeping moh's files out of git: its block in .git/info/exclude, and `moh init --local`."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from moh.base.edits import Edit, edited
from moh.base.files import read_bytes, read_text
from moh.base.git_process import answers_of
from moh.base.locate import LOCAL_MARK
from moh.base.project import Project
from moh.base.text import counted, split_lines
from moh.git.repo import Git
from moh.memory.markdown.layout import NOTES
from moh.setup.plan import Plan, PlannedEdit, combined, is_in_work_tree
from moh.syntax.marked_block import HASH_BLOCK

_DATA = (NOTES, *(f".agents/{folder}/**" for folder in ("memory", "retro", "enforced", "accepted")))
_MARK_TEXT = (
    "version 1\nWritten by `moh init --local`. While it is here, moh keeps what it saves out of git.\n"
)


def plan_exclusion(project: Project, files: Iterable[str]) -> Plan:
    """Have git ignore those of the files that it does not ignore yet."""
    if not project.in_git:
        return Plan()
    git = Git(project.root)
    return _excluding(project, [f for f in files if git.attempt("check-ignore", "--no-index", f).status])


def plan_exclusion_removal(project: Project) -> Plan:
    """Take moh's lines out, but for those that still hide data, or the wiring of another worktree."""
    exclude = _git_file(project, "info/exclude")
    listed = _listed(read_text(exclude))
    others = _other_worktrees(project)
    wired = [tree for tree in others if any((tree / name).exists() for name in listed if name not in _DATA)]
    if wired:
        return Plan(notes=(f"Git goes on ignoring moh's files until you also uninstall in {wired[0]}.",))
    data = [name for name in listed if name in _DATA and _holds_untracked([project.root, *others], name)]

    def unlist(text: str) -> str:
        return _with_list(text, data) if data else HASH_BLOCK.remove(text)

    changes = [PlannedEdit(Edit(_git_file(project, LOCAL_MARK), lambda _: None), "")]
    if listed:
        changes.append(PlannedEdit(Edit(exclude, unlist), _purpose([n for n in listed if n not in data])))
    notes = [f"Git goes on ignoring {', '.join(data)}, where you have data."] if data else []
    return Plan(tuple(changes), tuple(notes))


def kept_local(project: Project, plan: Plan) -> Plan:
    """Cut a plan down to what `git status` will not show, and hide the files that it creates."""
    changed = _changed(project, plan)
    new = [name for name, path in changed.items() if not path.exists()]
    causes = dict.fromkeys(_shown_by_force(project, new), "a .gitignore makes git show it")
    causes |= dict.fromkeys(_tracked(project, changed), "git tracks it")
    notes = []
    for name, cause in causes.items():
        purposes = dict.fromkeys(each.purpose for each in plan.changes if each.edit.path == changed[name])
        notes.append(f"Not wired ({'; '.join(purposes)}): {name} stays as it is, since {cause}.")
    notes.append("The set-up is local: git sees none of it, and facts are saved as private.")
    mark = PlannedEdit(Edit(_git_file(project, LOCAL_MARK), lambda _: _MARK_TEXT), "")
    hiding = _excluding(project, [*(name for name in new if name not in causes), *_DATA])
    rest = _without(plan, [changed[name] for name in causes])
    return combined([hiding, Plan((mark,)), rest, Plan(notes=tuple(notes))])


def sparing_tracked(project: Project, plan: Plan) -> Plan:
    """Leave out the changes to tracked files. Under a local set-up, wiring in those is the owners'."""
    changed = _changed(project, plan)
    return _without(plan, [changed[name] for name in _tracked(project, changed)])


def _changed(project: Project, plan: Plan) -> dict[str, Path]:
    after = edited(change.edit for change in plan.changes)
    paths = (path for path, data in after.items() if data != read_bytes(path))
    return {project.relative(path): path for path in paths if is_in_work_tree(project, path)}


def _without(plan: Plan, paths: Collection[Path]) -> Plan:
    return plan._replace(changes=tuple(change for change in plan.changes if change.edit.path not in paths))


def _tracked(project: Project, names: Collection[str]) -> list[str]:
    specs = [f":(literal,icase){name}" for name in names]
    found = (
        {name.lower() for name in Git(project.root).fields("ls-files", "-z", "--", *specs)} if specs else ()
    )
    return [name for name in names if name.lower() in found]


def _shown_by_force(project: Project, names: list[str]) -> list[str]:
    """The files that a `!` line of a .gitignore names, which outranks the exclude file."""
    asked = os.fsencode("\0".join(names))
    fields = (
        answers_of(project.root, "check-ignore", "--verbose", "-z", "--stdin", stdin=asked) if names else []
    )
    matches = zip(fields[0::4], fields[2::4], fields[3::4], strict=True)
    return [name for source, line, name in matches if line[0] == "!" and source.endswith(".gitignore")]


def _excluding(project: Project, names: list[str]) -> Plan:
    def ignore(text: str) -> str:
        return _with_list(text, [*_listed(text), *names])

    change = PlannedEdit(Edit(_git_file(project, "info/exclude"), ignore), _purpose(names))
    return Plan((change,) if names else ())


def _purpose(names: list[str]) -> str:
    return f"ignores {', '.join(names) if 0 < len(names) < 3 else counted(len(names), 'path')}"


def _with_list(text: str, names: list[str]) -> str:
    return HASH_BLOCK.put(text, "\n".join(f"/{name}" for name in dict.fromkeys(names)))


def _listed(text: str) -> list[str]:
    lines = split_lines(text)
    return [line.strip()[1:] for line in lines[HASH_BLOCK.span(lines) or slice(0)] if line.startswith("/")]


def _other_worktrees(project: Project) -> list[Path]:
    rows = Git(project.root).run("worktree", "list", "--porcelain").splitlines()
    trees = (Path(row.removeprefix("worktree ")).resolve() for row in rows if row.startswith("worktree "))
    return [tree for tree in trees if tree != project.root and (tree / ".git").exists()]


def _holds_untracked(trees: list[Path], pattern: str) -> bool:
    return any(Git(tree).fields("ls-files", "-z", "--others", "--", pattern) for tree in trees)


def _git_file(project: Project, name: str) -> Path:
    return (project.common_git_dir or project.root / ".git") / name
