"""Whether a path that history does not explain ought to be there, by the wording and the files alone."""

import posixpath
import re

from moh.staleness.mentions import Reference
from moh.staleness.places import PathIndex, folders_above, places
from moh.staleness.statements import Statement
from moh.staleness.wording import (
    Reliance,
    is_of_an_example,
    is_of_another_project,
    is_placeholder,
    is_supposed,
)

# Source and documents are tracked. Data, secrets and build output often are not, ignored or not.
_TRACKED = r"/[^/]+\.(?:md|[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|php|cs|c|cpp|h|sh|sql|vue)$|/.+/$"
_UNTRACKED = r"/(?:build|dist|out|target|data|tmp|logs?|cache|coverage|generated|\.[^/]+)/"


def ought_to_exist(reference: Reference, statement: Statement, index: PathIndex) -> Reliance | None:
    """Judge a name that nothing answers to."""
    kind, name = reference
    said = statement.text.replace(name, "")
    if is_placeholder(name) or is_of_another_project(f"{statement.context}\n{said}"):
        return None
    if is_of_an_example(statement.context) or re.search(_UNTRACKED, name):
        return None
    if kind == "entry":
        folders = (posixpath.dirname(path) for _, path in places(reference, statement.file))
        is_ours = not name.endswith("/") and any("/" in one and one in index.folders for one in folders)
        return (
            "likely" if is_ours and re.search(_TRACKED, name) and not is_supposed(statement.context) else None
        )
    if kind == "link":
        is_a_file = re.search(r"\.(?:mdc?|txt|ya?ml|json|toml)$", name) or re.search(_TRACKED, f"/{name}")
        is_near = "/" not in name or name.startswith(".")
        is_ours = is_near or bool(_anchored(reference, statement.file, index))
        return "likely" if is_a_file and is_ours and not is_of_an_example(said) else None
    if re.search(rf"\b[Ss]ee `{re.escape(name)}`", statement.text) and re.fullmatch(r"[\w-]+\.md", name):
        return None if is_supposed(said) else "likely"
    paths = _anchored(reference, statement.file, index)
    if not paths or is_supposed(said) or any(_is_a_pattern(path, index) for path in paths):
        return None
    if kind == "glob":
        return "likely" if any(index.matches(re.sub(r"\.\w+$", ".*", path)) for path in paths) else None
    if index.has_ending(name):
        return None
    is_marked = (f"`{name}`" in statement.text and said != "``") or f"]({name})" in statement.text
    if is_marked and re.search(_TRACKED, name):
        return "plain"
    if statement.text.startswith(f"`{name}") and name.startswith("./") and name.endswith(".sh"):
        return None if is_supposed(statement.context) else "likely"
    is_called_a_folder = re.search(rf"`{re.escape(name)}` (?:directory|folder)", statement.text)
    if is_called_a_folder and any(posixpath.dirname(path) in index.folders for path in paths):
        return "likely"
    return "likely" if _is_elsewhere(name, index) else None


def _anchored(reference: Reference, file: str, index: PathIndex) -> list[str]:
    """The paths that a name may stand for. One that starts in no folder here may be another project's."""
    top = posixpath.normpath(reference.name).lstrip("/").partition("/")[0]
    return [path for start, path in places(reference, file) if posixpath.join(start, top) in index.folders]


def _is_a_pattern(path: str, index: PathIndex) -> bool:
    """Whether a folder of the path stands for its like, as `suite_kind` does for `suite_a` and `suite_b`."""
    absent = next((folder for folder in folders_above(path) if folder not in index.folders), "")
    stem = re.fullmatch(r"(.*[_-])[^/_-]+", absent)
    return stem is not None and sum(folder.startswith(stem[1]) for folder in index.folders) > 1


def _is_elsewhere(name: str, index: PathIndex) -> bool:
    """Whether the repository has the thing in another folder."""
    parts = posixpath.normpath(name).split("/")
    return len(parts) > 2 and index.has_ending("/".join(parts[-1 if re.search(_TRACKED, name) else -2 :]))
