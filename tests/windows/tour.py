"""What moh does without git, tried with real processes on Windows. Arguments pick stops by name."""

import json
import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from moh.base.lock import locked

MOH = [sys.executable, "-m", "moh"]
FACT = "Die Größe der Pakete wird in Gramm gespeichert 包裹"
MIGRATIONS = "Never edit a migration that has shipped"


def moh(*args: str, stdin: str = "", code: int = 0) -> str:
    done = subprocess.run([*MOH, *args], input=stdin.encode(), capture_output=True, timeout=600)
    said = (done.stdout + done.stderr).decode()
    assert done.returncode == code, f"moh {args[0]} exited {done.returncode}: {said}"
    return done.stdout.decode()


def facts() -> list[dict[str, str]]:
    return json.loads(moh("list", "--json"))["facts"]


def hook(event: str, **fields: object) -> str:
    payload = {"hook_event_name": event, "session_id": "tour", "cwd": os.getcwd(), **fields}
    printed = moh("hook", "claude", stdin=json.dumps(payload, ensure_ascii=False))
    assert not Path(os.environ["MOH_HOME"], "hook-faults.jsonl").exists(), faults()
    return json.dumps(json.loads(printed), ensure_ascii=False) if printed.strip() else ""


def faults() -> str:
    return Path(os.environ["MOH_HOME"], "hook-faults.jsonl").read_text(encoding="utf-8")


def wait_for(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 90
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(1)


def memory() -> None:
    """Text beyond the code page goes in and comes out, as an argument and on standard input."""
    moh("remember", FACT)
    moh("remember", "-", "--private", stdin="Ich mag kurze Antworten 短")
    assert FACT in moh("recall")
    assert FACT in moh("search", "Gramm")
    (id,) = (fact["id"] for fact in facts() if fact["text"] == FACT)
    moh("forget", id)
    assert FACT not in moh("list")
    moh("restore", id)


def editing() -> None:
    moh("remember", FACT)
    moh("edit", facts()[0]["id"], "Parcels are weighed in grams")
    assert "Parcels are weighed" in moh("recall")
    assert b"\r" not in Path(".agents/memory/MEMORY.md").read_bytes()


def upkeep() -> None:
    moh("remember", FACT)
    assert "No problems" in moh("check")
    assert json.loads(moh("status", "--json"))["facts"] == 1


def set_up() -> None:
    Path("CLAUDE.md").write_bytes(b"# Shop\r\n\r\n- Prices are kept in cents\r\n")
    agents = [word for name in ("claude", "codex", "gemini", "opencode") for word in ("--agent", name)]
    assert ".claude/settings.json" in moh("init", *agents)
    assert "in place already" in moh("init", *agents)
    assert "CLAUDE.md" in moh("search", "cents")
    moh("uninstall")
    assert Path("CLAUDE.md").read_bytes() == b"# Shop\r\n\r\n- Prices are kept in cents\r\n"
    assert not Path(".claude").exists()


def hooks() -> None:
    """Payloads name files with backslashes, and some clients spell the drive in lower case."""
    moh("remember", FACT)
    assert FACT in hook("UserPromptSubmit", prompt="Größe der Pakete in Gramm?")
    assert FACT in hook("SessionStart", source="startup", session_id="other")
    moh("remember", MIGRATIONS, "--path", "db/übergang/**")
    file = os.path.abspath(r"db\übergang\001.sql")
    os.makedirs(os.path.dirname(file))
    Path(file).touch()
    calls = [
        ("Read", {"file_path": name}) for name in (file, file[0].lower() + file[1:], file.replace("\\", "/"))
    ]
    calls += [("Bash", {"command": "cat db/übergang/001.sql"})]
    calls += [("PowerShell", {"command": r"Get-Content db\übergang\001.sql"})]
    for number, (tool, arguments) in enumerate(calls):
        answer = hook("PostToolUse", tool_name=tool, tool_input=arguments, session_id=f"tool-{number}")
        assert MIGRATIONS in answer, arguments


def enforcement() -> None:
    moh("enforce", "Use pnpm", "--run", "npm install", "--yes")
    moh("enforce", "Leave generated code alone", "--edit", "src/généré/**", "--yes")
    moh("enforce", "Log through pino", "--text", "console.log(", "--yes")
    calls = {
        True: [
            ("Bash", {"command": "npm install left-pad"}),
            ("PowerShell", {"command": "npm install left-pad"}),
            ("Write", {"file_path": os.path.abspath(r"src\généré\a.js"), "content": "1"}),
            ("Write", {"file_path": os.path.abspath(r"src\a.js"), "content": "console.log(1)\r\n"}),
        ],
        False: [
            ("Bash", {"command": "pnpm install"}),
            ("Write", {"file_path": os.path.abspath(r"src\a.js"), "content": "1"}),
            ("Write", {"file_path": r"Y:\another drive\a.js", "content": "1"}),
        ],
    }
    for is_denied, each in calls.items():
        for tool, arguments in each:
            assert ('"deny"' in hook("PreToolUse", tool_name=tool, tool_input=arguments)) == is_denied, (
                arguments
            )


def locks() -> None:
    """Writers take turns, and a hook answers while one holds the lock."""
    texts = ["Herons nest by the river", "Deploys wait for Monday", "Prices are cents", "Logs rotate weekly"]
    with locked(Path.cwd().resolve()):
        writers = [subprocess.Popen([*MOH, "remember", text], stdout=subprocess.PIPE) for text in texts]
        hook("SessionStart", source="startup")
        assert not Path(".agents/memory").exists()
    assert [writer.wait() for writer in writers] == [0] * len(texts)
    assert sorted(fact["text"] for fact in facts()) == sorted(texts)


def open_files() -> None:
    """Windows renames nothing over an open file. moh waits for a brief reader, and gives up on a long one."""
    moh("note", "Keep functions short")
    notes = Path(".agents/NOTES.md")
    with notes.open("rb") as reader:
        before = reader.read()
        moh("note", "Name things plainly", code=2)
        assert notes.read_bytes() == before
        writer = subprocess.Popen([*MOH, "note", "Name things plainly"], stdout=subprocess.PIPE)
        while writer.poll() is None and not list(Path(os.environ["MOH_HOME"]).glob("moh-drafts/*")):
            time.sleep(0.02)
        time.sleep(0.2)
    assert writer.wait() == 0
    assert b"Name things plainly" in notes.read_bytes()


def worker() -> None:
    """The detached worker archives and captures after the hook has ended."""
    log = Path(os.environ["MOH_HOME"]).with_name("Gespräch.jsonl")
    said = {"role": "user", "content": "From now on always use tabs in Makefiles."}
    log.write_text(json.dumps(said) + "\n", encoding="utf-8")
    hook("SessionStart", source="startup", transcript_path=str(log))
    hook("SessionEnd", transcript_path=str(log))
    sessions = Path(os.environ["MOH_HOME"], "projects")
    wait_for(lambda: any(b'"closed"' in file.read_bytes() for file in sessions.glob("*/sessions/*.json")))
    assert len(json.loads(moh("log", "--json"))["conversations"]) == 1
    assert "tabs in Makefiles" in moh("list")
    hook("SessionStart", source="startup", session_id="next")


def passes(stop: Callable[[], None]) -> bool:
    start = os.getcwd()
    with tempfile.TemporaryDirectory(prefix="moh-", ignore_cleanup_errors=True) as scratch:
        project, home = Path(scratch, "Bücher und 本"), Path(scratch, "Jürgen")
        (project / ".agents").mkdir(parents=True)
        home.mkdir()
        os.environ.update(HOME=str(home), USERPROFILE=str(home), MOH_HOME=str(home / ".moh"))
        os.chdir(project)
        try:
            stop()
        except (AssertionError, OSError, ValueError):
            traceback.print_exc(file=sys.stdout)
            for crash in home.glob(".moh/crashes/*"):
                print(crash.read_text(encoding="utf-8"))
            return False
        finally:
            os.chdir(start)
    return True


def main() -> int:
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    failed = False
    for stop in (memory, editing, upkeep, set_up, hooks, enforcement, locks, open_files, worker):
        if stop.__name__ in sys.argv[1:] or not sys.argv[1:]:
            has_passed = passes(stop)
            print("ok    " if has_passed else "FAILED", stop.__name__)
            failed |= not has_passed
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
