"""Does a turn cost the same in a huge log as in a small one, and is a huge log read in little memory?

    python benchmarks/conversations.py [--megabytes 100] [SHAPE...]

Runs the real commands on made-up Claude Code logs, in a scratch home. With shapes, it only times `learn`.
Needs a Unix and 500 MB of disk.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from workspace import Cost, measure, scratch_home

MB = 1000 * 1000
TURNS = 15
MAX_TURN_RATIO = 1.25
MAX_MEGABYTES = 200
MAX_SECONDS_A_MB = 0.3
MANUAL = " ".join(page.read_text() for page in sorted(Path(__file__).parent.parent.glob("docs/*.md")))
SENTENCES = re.findall(r"(?<=\. )[A-Z][\w ,'`/-]{30,200}\.", MANUAL.replace("\n", " "))


def turn(session: str, number: int) -> bytes:
    """A prompt, a file read, a test run and a reply: about 12 KB, half of which is archived."""

    def line(role: str, content: object, **more: object) -> str:
        message = {"role": role, "content": content, **more}
        stamp = 1_780_000_000 + number * 60
        return json.dumps({"type": role, "sessionId": session, "timestamp": stamp, "message": message}) + "\n"

    def call(name: str, arguments: dict[str, str], output: str) -> str:
        key = f"{name}-{number}"
        use = line("assistant", [{"type": "tool_use", "id": key, "name": name, "input": arguments}])
        return use + line("user", [{"type": "tool_result", "tool_use_id": key, "content": output}])

    reply = f"Order {number} now adds up. " + "The total is rounded once, at the end. " * 20
    return "".join([
        line("user", f"The total of order {number} is wrong. Can you look into it?"),
        call("Read", {"file_path": f"src/order_{number % 50}.py"}, "total += item.price\n" * 300),
        call("Bash", {"command": f"pytest -k order_{number}"}, "tests/test_order.py::test_total ok\n" * 140),
        line("assistant", reply, usage={"input_tokens": 20_000 + number % 100 * 1000}),
    ]).encode()  # fmt: skip


def prose(chance: random.Random, length: int) -> str:
    return " ".join(chance.choices(SENTENCES, k=length // 80 + 1))


def secrets(chance: random.Random, length: int) -> str:
    forms = (
        "password={}",
        "API_KEY={}",
        "Authorization: Bearer {}",
        "postgres://app:{}@db/shop",
        "ghp_{}abcd",
    )
    lines = (chance.choice(forms).format(chance.randbytes(16).hex()) for _ in range(length // 45 + 1))
    return "\n".join(lines)


def record(role: str, content: object, number: int) -> dict:
    """A record with only what moh needs. Real ones have five times the envelope, and so are fewer."""
    message = {"role": role, "content": content}
    return {"type": role, "sessionId": "chat", "uuid": f"{role}{number}", "timestamp": 1_780_000_000 + number,
            "message": message}  # fmt: skip


def exchanges(text: Callable[[random.Random, int], str], length: int) -> Iterator[dict]:
    chance = random.Random(0)
    for number in count():
        yield record("user", text(chance, length), number)
        yield record("assistant", "Done.", number)


def calls(text: Callable[[random.Random, int], str], length: int) -> Iterator[dict]:
    chance = random.Random(0)
    for number in count():
        if number % 50 == 0:
            yield record("user", prose(chance, 80), number)
        use = {
            "type": "tool_use",
            "id": str(number),
            "name": "Bash",
            "input": {"command": f"cat log/{number}.txt"},
        }
        yield record("assistant", [use], number)
        result = {"type": "tool_result", "tool_use_id": str(number), "content": text(chance, length)}
        yield record("user", [result], number)


SHAPES: dict[str, Callable[[int], Iterator[dict]]] = {
    "prompts": lambda _: exchanges(prose, 1000),
    "short-prompts": lambda _: exchanges(prose, 60),
    "short-outputs": lambda _: calls(prose, 100),
    "secret-prompts": lambda _: exchanges(secrets, 3000),
    "secret-outputs": lambda _: calls(secrets, 3000),
    "huge-lines": lambda size: exchanges(secrets, size // 2),
}


def learns_in_time(folder: Path, shape: str, size: int) -> bool:
    project = folder / shape
    subprocess.run(["git", "init", "--quiet", project], check=True)  # Retro runs only in a repository.
    with (project / "log.jsonl").open("w") as file:
        for each in SHAPES[shape](size):
            file.write(json.dumps(each) + "\n")
            if file.tell() >= size:
                break
    _, seconds, megabytes = measure([sys.executable, "-m", "moh", "learn", "log.jsonl"], project)
    (project / "log.jsonl").unlink()
    print(
        f"learn, {size // MB} MB of {shape}: {megabytes:.0f} MB of memory, {seconds:.1f} s of CPU", flush=True
    )
    return seconds <= MAX_SECONDS_A_MB * size / MB


class Log:
    def __init__(self, folder: Path, session: str) -> None:
        self.folder, self.session, self.turns = folder, session, 0
        self.path = folder / f"{session}.jsonl"

    def grow(self, size: int = 0) -> None:
        """By one turn, and on to `size` bytes."""
        with self.path.open("ab") as file:
            while file.write(turn(self.session, self.turns)):
                self.turns += 1
                if file.tell() >= size:
                    return

    def moh(self, *args: str, stdin: str = "") -> Cost:
        return measure([sys.executable, "-m", "moh", *args], self.folder, stdin)

    def end_turn(self) -> float:
        self.grow()
        payload = {"hook_event_name": "Stop", "session_id": self.session, "transcript_path": str(self.path)}
        return self.moh("hook", "claude", stdin=json.dumps({**payload, "cwd": str(self.folder)})).cpu_seconds

    def archived_turns(self) -> int:
        (archive,) = self.folder.glob(f".moh/projects/*/conversations/{self.session}.jsonl")
        return json.loads(archive.read_bytes()[-100_000:].splitlines()[-1])["turn"]


def holds(folder: Path) -> bool:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed moh does not compile itself each time.
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    (folder / ".agents").mkdir()
    small, large = Log(folder, "small"), Log(folder, "large")
    large.grow(100 * MB)
    _, seconds, megabytes = large.moh("learn", str(large.path))
    print(f"learn, 100 MB log: {megabytes:.0f} MB of memory, {seconds:.1f} s of CPU")

    for log, size in ((small, MB // 10), (large, 200 * MB)):
        log.grow(size)
        log.moh("learn", str(log.path))
    costs = [(small.end_turn(), large.end_turn()) for _ in range(TURNS)]
    if any(log.archived_turns() != log.turns for log in (small, large)):
        sys.exit("the hook did not archive every turn")
    in_small, in_large = map(statistics.median, zip(*costs, strict=True))
    print(f"end of turn, 0.1 MB log: {in_small * 1000:.0f} ms of CPU")
    print(
        f"end of turn, 200 MB log: {in_large * 1000:.0f} ms of CPU, {in_large / in_small:.2f} times as much"
    )
    return (
        seconds <= MAX_SECONDS_A_MB * 100
        and megabytes < MAX_MEGABYTES
        and in_large / in_small < MAX_TURN_RATIO
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--megabytes", type=int, default=100)
    args = parser.parse_args()
    with scratch_home() as home:
        results = [] if args.shapes else [holds(home)]
        results += [learns_in_time(home, shape, args.megabytes * MB) for shape in args.shapes or SHAPES]
        sys.exit(0 if all(results) else 1)
