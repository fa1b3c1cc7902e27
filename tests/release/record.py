"""Record a release into samples/<version>: `python tests/release/record.py BIN`.

BIN is the bin folder of an environment that has the release with its `mcp` extra.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT))  # Last, so that `moh` is the installed release and not this checkout.

import moh  # noqa: E402
from tests.release import surface  # noqa: E402
from tests.support import Repo  # noqa: E402

FILES = {
    "package.json": '{"scripts": {"lint": "eslint .", "test": "vitest"}}\n',
    "db/schema.sql": "",
    "kiln.sh": "",
    "notes/a.md": "- Kilns cool overnight\n",
    "moh.json": '{"memory": {"budgetTokens": 1500}}\n',
}
CALLS = """\
moh --version
moh --no-such-flag
moh list --all --json
moh search pnpm --json
moh search zeppelin --json
moh search pnpm
moh search zeppelin
moh recall install --path db/schema.sql --json
moh show {fact} --json
moh show user-preferences --json
moh show fffffff --json
moh note --show --json
moh guardrails --json
moh retro --json
moh retro --check --json
moh retro show {applied} --json
moh retro report --json
moh log --json
moh log 04efc414 --json
moh log --grep cart --json
moh resume 04efc414 --json
moh compact 04efc414 --json
moh status --json
moh check --json
moh note 'Ask about the otters' --json
moh remember 'Use yarn, not pnpm' --replaces {fact} --json
moh remember 'Use yarn, not pnpm' --json
moh remember 'The database is at postgres://shop:Zx81kQpw7@db/shop' --json
moh learn talk.jsonl --json
moh import notes --json
moh import notes --yes --json
moh share {private} --json
moh forget {spare} --json
moh tidy --json
moh prune --dry-run --json
git switch -qc work
git rm -q kiln.sh
moh remember 'Refunds need a second approval'
git add -A
git commit -qm Work --no-verify
moh check --strict --json
moh review main --json
moh retro dismiss {open} --reason Known --json
moh uninstall --json
moh init --agent claude --json
moh doctor --json
write moh.json '{{"memory": {{"budgetTokens": "many"}}}}'
moh recall --json
"""


def fill(repo: Repo) -> dict[str, str]:
    """Use the release as a team would. Returns the IDs that the calls name."""

    def save(*args: str) -> str:
        return repo.json("remember", *args)["fact"]["id"]

    repo.json("init", "--mcp", *(f"--agent={name}" for name in ("claude", "codex", "gemini", "opencode")))
    ids = {"fact": save("Use pnpm, not bun", "--replaces", save("Always use bun instead of npm"))}
    ids["private"] = save("My sandbox is on port 4100", "--private")
    save("Queries name their columns", "--path", "db/**")
    ids["spare"] = save("I prefer dark mode", "--type", "user")
    save("Ask before adding a dependency", "--type", "feedback")
    save("The café's dashboard is at https://example.com/board", "--type", "reference")
    save("Fire with `kiln.sh`")
    repo.json("forget", save("Releases are cut on Tuesdays"))
    repo.json("forget", save("The staging host is called heron"), "--purge", "--yes")
    repo.json("note", "Ask about the herons")
    repo.json("learn", shutil.copy(ROOT / "tests/conversations/samples/claude.jsonl", repo.path.parent))
    repo.json("compact")
    repo.commit()
    found = {finding["category"]: finding["id"] for finding in repo.json("retro")["findings"]}
    ids |= {"applied": found["tool-economy"], "open": found["missing-guardrail"]}
    repo.json("retro", "apply", ids["applied"], "--yes")
    repo.git("switch", "-qc", "invoices")
    save("Invoices are immutable once sent")
    start = {
        "session_id": "earlier",
        "cwd": str(repo.path),
        "hook_event_name": "SessionStart",
        "source": "startup",
    }
    repo.moh("hook", "claude", stdin=json.dumps(start))
    return ids


def files_in(folder: Path, scratch: Path) -> dict[str, list[str]]:
    """Every file but caches and git's own, with the scratch folder's name taken out."""
    wanted = (".git/hooks/pre-commit", ".git/moh-project", ".git/info/exclude")
    files = {}
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        name = file.relative_to(folder).as_posix()
        if name in wanted or {".git", "cache"}.isdisjoint(name.split("/")):
            files[name] = (
                file.read_bytes().decode().replace(str(scratch), "/home/dev").splitlines(keepends=True)
            )
    return files


def commands(repo: Repo, *words: str) -> Iterable[str]:
    yield " ".join(["moh", *words])
    for name in re.findall(r"^  ([a-z]+)  ", repo.moh(*words, "--help").out, re.M):
        yield from commands(repo, *words, name)


def record(scratch: Path) -> None:
    sample = Path(__file__).parent / "samples" / moh.__version__
    sample.mkdir(parents=True)  # Fails for a release that is already recorded, which must stay as it is.

    def write(name: str, lines: Iterable[str]) -> None:
        (sample / name).write_bytes("".join(f"{line}\n" for line in lines).encode())

    def restored(name: str) -> Repo:
        os.environ["MOH_HOME"] = str(scratch / f"{name}-home")
        return surface.restore(sample, scratch / name, scratch / f"{name}-home")

    Repo(scratch).write({".moh/config.json": '{"compaction": {"keepExchanges": 2}}\n'})
    repo = Repo.create(scratch / "shop", FILES)
    ids = fill(repo)
    stored = {"repository": files_in(repo.path, scratch), "home": files_in(scratch / ".moh", scratch)}
    write("stored.json", [json.dumps(stored, indent=1, ensure_ascii=False)])
    calls = CALLS.format(**ids).splitlines()
    write("calls.txt", calls)
    write("flags.txt", sorted(set(surface.flags(repo, commands(repo)))))
    write("mcp.txt", sorted(set(surface.mcp_tools(repo))))
    write("contents.txt", dict.fromkeys(surface.contents(repo, [ids["applied"]])))
    write("answers.txt", dict.fromkeys(surface.answers(restored("answers"), calls)))
    write("python.txt", dict.fromkeys(surface.python_names(restored("python"))))


def record_with(release: Path) -> int:
    """Run this script again under the release's Python, in a scratch home."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, ".gitconfig").write_text(
            "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n"
        )
        environment = {"HOME": home, "PATH": f"{release}{os.pathsep}{os.defpath}", "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.call([release / "python", __file__, "--inside"], env=environment)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if sys.argv[1] == "--inside":
        record(Path.home().resolve())
    else:
        sys.exit(record_with(Path(sys.argv[1]).absolute()))
