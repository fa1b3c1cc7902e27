"""The paths, tasks and tests that are gone, whenever their lines were written."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from moh.git.runner import GitRunner, ask_git
from moh.git.tree import Tree
from moh.staleness.blame import blame
from moh.staleness.gone import StaleFinder, StaleReference
from moh.staleness.mentions import DATED_KINDS, TASK_KINDS
from moh.staleness.named import Judged, Named
from moh.staleness.places import places
from moh.staleness.selectors import picks_nothing


def judge_undated(finder: StaleFinder, tree: Tree, named: Sequence[Named]) -> Iterator[Judged]:
    gone_folder, is_a_kind_of_file = None, cache(partial(_is_a_kind_of_file, tree))
    for one in named:
        kind, name = one.reference
        if kind in DATED_KINDS or (kind == "entry" and gone_folder and name.startswith(gone_folder)):
            continue
        if judged := _judged(finder, tree, one, is_a_kind_of_file):
            yield judged
            gone_folder = f"{name.rstrip('/')}/" if kind == "entry" else None
    yield from _moved_since_written(
        finder, tree, (one for one in named if one.reference.kind not in TASK_KINDS)
    )


def _judged(
    finder: StaleFinder, tree: Tree, one: Named, is_a_kind_of_file: Callable[[StaleReference], bool]
) -> Judged | None:
    unexplained = StaleReference(*one.reference, is_in_history=False)
    if one.reference.kind == "test":
        return Judged(one, unexplained) if picks_nothing(one.citation, tree) else None
    gone = finder.removed(one.reference, one.read_from)
    if one.fact:  # It may speak of plans, so only history counts against it.
        return gone and Judged(one, gone, one.citation.is_plain)
    missing = finder.missing(one.reference, one.statement) if one.statement.form != "remark" else None
    if not (gone or missing) or (gone and is_a_kind_of_file(gone)):
        return None
    is_plain = missing == "plain" and one.citation.is_plain and one.statement.form != "heading"
    return Judged(one, gone or unexplained, is_plain)


def _is_a_kind_of_file(tree: Tree, gone: StaleReference) -> bool:
    """Whether a bare name is that of many files, and not of the one that was removed.

    The code quotes the names that it looks for in users' folders, and a text writes `specs/<name>/plan.md`.
    """
    if gone.kind != "path" or "/" in gone.name:
        return False
    quoted = [f"-e{quote}{gone.name}{quote}" for quote in "\"'"]
    in_each_folder = [f"-e{end}/{gone.name}" for end in (">", "}", "]", "$1", "$ARGUMENTS")]
    searches = ((*quoted, "--", ":!*.md", ":!*.mdc"), (*in_each_folder, "--", "*.md", "*.mdc"))
    return any(ask_git(tree.git.root, "grep", "-qIF", *search) is not None for search in searches)


def _moved_since_written(finder: StaleFinder, tree: Tree, named: Iterable[Named]) -> Iterator[Judged]:
    """The paths that were whole when their lines were written, and are only the end of another now."""
    by_file = defaultdict(list)
    for one in named:
        if not (one.fact and one.fact.private) and (moved := finder.outlived(one.reference, one.read_from)):
            by_file[one.statement.file].append(Judged(one, moved))
    git = GitRunner(tree.git.root)
    for file, candidates in by_file.items():
        commits = blame(tree, file, [judged.named.line for judged in candidates])
        for judged in candidates:
            written, one = commits.get(judged.named.line), judged.named
            paths = (path for _, path in places(one.reference, one.read_from))
            if written and any(
                git.attempt("cat-file", "-e", f"{written}:{path}").status == 0 for path in paths
            ):
                yield judged
