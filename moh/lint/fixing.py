"""`moh check --fix`: the repairs that lose nothing, made in the working tree."""

from functools import partial

from moh.base.edits import Edit, apply_edits
from moh.base.project import Project
from moh.git.view import DiskView
from moh.lint.repairs import repaired
from moh.lint.sources import gather
from moh.memory.filing import Filing
from moh.memory.left_behind import left_behind
from moh.memory.markdown.parse import read_lines
from moh.memory.store import Store


def repair(project: Project) -> list[str]:
    """Make the repairs, and give the files that changed."""
    with (store := Store(project)).writing():
        texts = gather(DiskView(project.root)).texts
        damaged = [file for file, text in texts.items() if repaired(file, text) != text]
        left = [line for line in left_behind(read_lines(texts), project.root) if line.movable]
        repairs = [Edit(project.path(file), partial(repaired, file)) for file in damaged]
        apply_edits([*Filing(store).removal(left), *repairs])
    return list(dict.fromkeys([*damaged, *(line.file for line in left)]))
