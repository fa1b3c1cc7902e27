"""The paths, tasks and tests that are gone, whenever their lines were written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from moh.git.runner import GitRunner, ask_git
from moh.git.tree import Tree
from moh.staleness.blame import blame
from moh.staleness.gone import StaleFinder, StaleReference
from moh.staleness.mentions import DATED_KINDS, TASK_KINDS
from moh.staleness.named import Judged, Named
from moh.staleness.places import places
from moh.staleness.selectors import picks_nothing


def judge_undated(finder: StaleFinder, tree: Tree, named: Sequence[Named]) -> Iterator[Judged]:
    gone_folder = None
    for one in named:
        kind, name = one.reference
        if kind in DATED_KINDS or (kind == "entry" and gone_folder and name.startswith(gone_folder)):
            continue
        if judged := _judged(finder, tree, one):
            yield judged
            gone_folder = f"{name.rstrip('/')}/" if kind == "entry" else None
    yield from _moved_since_written(
        finder, tree, (one for one in named if one.reference.kind not in TASK_KINDS)
    )


def _judged(finder: StaleFinder, tree: Tree, one: Named) -> Judged | None:
    unexplained = StaleReference(*one.reference, is_in_history=False)
    if one.reference.kind == "test":
        return Judged(one, unexplained) if picks_nothing(one.citation, tree) else None
    gone = finder.removed(one.reference, one.read_from)
    if one.fact:  # It may speak of plans, so only history counts against it.
        return gone and Judged(one, gone, one.citation.is_plain)
    missing = finder.missing(one.reference, one.statement)
    if not (gone or missing) or (gone and _is_read_by_the_product(tree, gone)):
        return None
    is_plain = missing == "plain" and one.citation.is_plain and one.statement.form != "heading"
    return Judged(one, gone or unexplained, is_plain)


def _is_read_by_the_product(tree: Tree, gone: StaleReference) -> bool:
    """Whether the code quotes a bare name, as it does those of files that it looks for in users' folders."""
    if gone.kind != "path" or "/" in gone.name:
        return False
    quoted = [option for quote in "\"'" for option in ("-e", f"{quote}{gone.name}{quote}")]
    return ask_git(tree.git.root, "grep", "-qIF", *quoted, "--", ":!*.md", ":!*.mdc") is not None


def _moved_since_written(finder: StaleFinder, tree: Tree, named: Iterable[Named]) -> Iterator[Judged]:
    """The paths that were whole when their lines were written, and are only the end of a path now."""
    by_file = defaultdict(list)
    for one in named:
        if not (one.fact and one.fact.private) and (
            moved := finder.moved_deeper(one.reference, one.read_from)
        ):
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
