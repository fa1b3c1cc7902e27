"""What a CI job gives to `pip install` to get this very moh."""

import json
import re
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from moh.base.errors import MohError
from moh.git.repo import Git
from moh.secrets.detect import find_secrets

_DISTRIBUTION = "moh-memory"


def installed_source(root: Path) -> str:
    """Find where this moh was installed from: the URL or folder in direct_url.json, else an index."""
    try:
        installed = metadata.distribution(_DISTRIBUTION)
    except metadata.PackageNotFoundError:
        raise _unknown() from None
    record = installed.read_text("direct_url.json")
    return pinned(json.loads(record), root) if record else f"{_DISTRIBUTION}=={installed.version}"


def pinned(record: dict[str, Any], root: Path) -> str:
    url, vcs = record["url"], record.get("vcs_info", {})
    if url.startswith("file:"):
        return _from_folder(Path(url2pathname(urlsplit(url).path)), vcs.get("commit_id", "HEAD"), root)
    digest = record.get("archive_info", {}).get("hashes", {}).get("sha256")
    options = {"sha256": digest, "subdirectory": record.get("subdirectory")}
    fragment = "&".join(f"{key}={value}" for key, value in options.items() if value)
    address = f"{vcs['vcs']}+{_public(url)}@{vcs['commit_id']}" if vcs else _public(url)
    return f"{address}#{fragment}" if fragment else address


def vetted(source: str) -> str:
    """A `--source` that is safe to commit, and means to the CI system what it says."""
    if not source.strip() or not source.isprintable() or "${{" in source:
        raise MohError("--source must be one line for `pip install`, such as git+https://HOST/moh@COMMIT")
    if find_secrets(source):
        raise MohError("--source holds a secret, which would be committed; give an address without it")
    return source


def is_pinned(source: str) -> bool:
    return bool(re.search(r"==\d|@[0-9a-f]{40}|sha256=|^\.", source))


def _from_folder(folder: Path, commit: str, root: Path) -> str:
    """Turn a local folder into a source that a CI runner can see: the project, or a clone's remote."""
    if folder.resolve().is_relative_to(root):
        return f"./{folder.resolve().relative_to(root).as_posix()}".removesuffix("/.")
    if not (folder / ".git").exists():
        raise _unknown()
    git = Git(folder)
    remote = re.sub(r"^[\w.-]+@([\w.-]+):", r"https://\1/", git.setting("remote.origin.url") or "")
    if not remote.startswith(("https://", "ssh://")):
        raise _unknown()
    if not git.attempt("branch", "--remotes", "--contains", commit).output:
        raise _unknown()
    return f"git+{_public(remote)}@{git.resolve(commit)}"


def _public(url: str) -> str:
    return re.sub(r"^(https?://)[^/]*@", r"\1", url)


def _unknown() -> MohError:
    return MohError(
        "moh was installed from a folder that CI cannot reach; say where CI should get it, as in"
        " --source git+https://HOST/moh@COMMIT"
    )
