"""moh beside other tools, on the same facts in the same run, each in its mode without a model.

The search is compared with that of qmd, basic-memory and mulch, and the prompt hook with claude-mem's.
A tool that is neither named nor on the PATH is left out.
"""

import argparse
import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

from workspace import (
    Cost,
    Store,
    install_moh,
    measure,
    new_repository,
    print_table,
    sample_store,
    scratch_home,
    spliced_facts,
)

QUERY = "orders table"  # Some facts hold both words, so a tool that requires all of them has an answer too.
PROMPT = "add a column to the orders table"
MULCH_DOMAIN_RECORDS = 200  # Its own hard limit.
QUIET = {
    "BASIC_MEMORY_NO_PROMOS": "1",  # Its switch for analytics too.
    "BASIC_MEMORY_AUTO_UPDATE": "false",
    "BASIC_MEMORY_FORCE_LOCAL": "true",
    "BASIC_MEMORY_DEFAULT_SEARCH_TYPE": "text",
    "FASTMCP_CHECK_FOR_UPDATES": "off",
    "FASTMCP_SHOW_SERVER_BANNER": "false",
    "ORT_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
    "CLAUDE_MEM_TELEMETRY": "0",
    "CLAUDE_MEM_CHROMA_ENABLED": "false",
    "CLAUDE_MEM_WORKER_PORT": "37699",  # Not the port of a worker that the user runs.
    "CLAUDE_CODE_PATH": "/usr/bin/false",  # What claude-mem's worker starts as its model.
}


class Tool(ABC):
    def __init__(self, program: Path) -> None:
        self.program = program

    @abstractmethod
    def index(self, repository: Path) -> Cost: ...

    @abstractmethod
    def search(self, repository: Path, query: str) -> Cost:
        """The output names the files of the first five hits."""

    def search_all(self, repository: Path, queries: Sequence[str]) -> list[str]:
        return [self.search(repository, query).output for query in queries]


class Moh(Tool):
    def index(self, repository: Path) -> Cost:
        return self.search(repository, QUERY)

    def search(self, repository: Path, query: str) -> Cost:
        # The space keeps a query such as `--force` from being an option.
        return measure([self.program, "search", f" {query}"], repository, statuses=(0, 1))


class Qmd(Tool):
    def index(self, repository: Path) -> Cost:
        folder = repository / ".agents/memory"
        return measure([self.program, "collection", "add", folder, "--name", repository.name], repository)

    def search(self, repository: Path, query: str) -> Cost:
        options = ["--json", "-n", "5", "-c", repository.name]
        return measure([self.program, "search", *options, "--", query], repository)


class BasicMemory(Tool):
    def index(self, repository: Path) -> Cost:
        return measure(
            [self.program, "project", "add", repository.name, repository / ".agents/memory"], repository
        )

    def search(self, repository: Path, query: str) -> Cost:
        options = ["--json", "--page-size", "5", "--project", repository.name]
        return measure([self.program, "tool", "search-notes", *options, "--", query], repository)

    def search_all(self, repository: Path, queries: Sequence[str]) -> list[str]:
        """Through one MCP session, as each start of its command takes seconds."""
        from mcp import Client, StdioServerParameters

        async def session() -> list[str]:
            server = StdioServerParameters(command=str(self.program), args=["mcp"], env=dict(os.environ))
            options = {"project": repository.name, "page_size": 5, "output_format": "json"}
            async with Client(server) as client:
                results = [await client.call_tool("search_notes", options | {"query": q}) for q in queries]
            if failed := [result.content for result in results if result.is_error]:
                sys.exit(f"basic-memory failed: {failed[0]}")
            return [json.dumps(result.structured_content) for result in results]

        return asyncio.run(session())


class Mulch(Tool):
    def index(self, repository: Path) -> Cost:
        """It has no index. Each fact becomes a record, whose ID starts with the number of the fact's file."""
        records = []
        for file in sorted(repository.glob(".agents/memory/*.md")):
            for n, fact in enumerate(re.findall(r"(?m)^- (.*)", file.read_text(encoding="utf-8"))):
                record = {"id": f"mx-{file.stem[1:]}{n:04}", "type": "convention", "content": fact}
                record |= {"classification": "foundational", "recorded_at": "2026-01-01T00:00:00.000Z"}
                records.append(json.dumps(record) + "\n")
        folder = repository / ".mulch" / "expertise"
        folder.mkdir(parents=True)
        domains = {f"d{start}": start for start in range(0, len(records), MULCH_DOMAIN_RECORDS)}
        for name, start in domains.items():
            (folder / f"{name}.jsonl").write_text("".join(records[start : start + MULCH_DOMAIN_RECORDS]))
        settings = {"version": "1", "domains": {name: {} for name in domains}}
        (folder.parent / "mulch.config.yaml").write_text(json.dumps(settings))
        return Cost("", 0, 0)

    def search(self, repository: Path, query: str) -> Cost:
        cost = measure([self.program, "--json", "search", "--", query], repository)
        return cost._replace(output=re.sub(r"mx-(\d{4})\d{4}", r"t\1.md", cost.output))


def hit_at_5(tool: Tool, store: Store, folder: Path) -> float:
    """The peers rank files, so here each fact has a file of its own."""
    repository = new_repository(folder, store.facts, facts_a_file=1)
    tool.index(repository)
    queries = [query for query in store.queries if query.answers]
    outputs = tool.search_all(repository, [query.text for query in queries])
    firsts = (list(dict.fromkeys(re.findall(r"\bt(\d{4})\.md", output)))[:5] for output in outputs)
    return mean(
        any(store.facts[int(number)] in query.answers for number in numbers)
        for query, numbers in zip(queries, firsts, strict=True)
    )


def compare_searches(tools: dict[str, Tool], home: Path, args: argparse.Namespace) -> None:
    folders = {name: new_repository(home / f"{name}-large", spliced_facts(args.facts)) for name in tools}
    time.sleep(2)  # moh reads a younger file every time, as its stamp cannot be trusted yet.
    indexing = {name: tool.index(folders[name]) for name, tool in tools.items()}
    rounds = [
        {name: tool.search(folders[name], QUERY) for name, tool in tools.items()} for _ in range(args.rounds)
    ]
    rows = []
    for name, tool in tools.items():
        if ".md" not in rounds[0][name].output:
            sys.exit(f"{name} found nothing, so its time would mean nothing")
        hits = hit_at_5(tool, sample_store(args.store), home / f"{name}-labelled") if args.store else None
        rows.append([
            f"{name} {re.search(r'[0-9][0-9.]+', measure([tool.program, '--version'], home).output)[0]}",
            f"{indexing[name].cpu_seconds:.1f}",
            *_times(rounds, name),
            "" if hits is None else f"{hits:.2f}",
        ])  # fmt: skip
    print_table(["Tool", "Index, CPU s", "Search, CPU s", "Times moh's", "hit@5"], rows)


def compare_hooks(moh: Path, plugin: Path, repository: Path, rounds: int) -> None:
    """Time the hook of a prompt. claude-mem's passes it to a worker, whose own time is not counted."""
    worker = ["node", plugin / "scripts" / "bun-runner.js", plugin / "scripts" / "worker-service.cjs"]
    commands = {
        "moh": [moh, "hook", "claude"],
        "claude-mem": [*worker, "hook", "claude-code", "session-init"],
    }

    def prompt(argv: Sequence[str | Path], number: int) -> Cost:
        payload = {"hook_event_name": "UserPromptSubmit", "prompt": PROMPT, "session_id": f"s{number}"}
        return measure(argv, repository, json.dumps(payload | {"cwd": str(repository)}))

    subprocess.run([*worker, "start"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    try:
        _warm_up, *costs = (
            {name: prompt(argv, n) for name, argv in commands.items()} for n in range(rounds + 1)
        )
    finally:
        subprocess.run([*worker, "stop"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False)
    stored = b"".join(file.read_bytes() for file in Path.home().glob(".claude-mem/*.db*"))
    if PROMPT.encode() not in stored or not costs[0]["moh"].output:
        sys.exit("A hook did not do its work, so its time would mean nothing")
    print_table(["Prompt hook", "CPU s", "Times moh's"], [[name, *_times(costs, name)] for name in commands])


def _times(rounds: Sequence[dict[str, Cost]], name: str) -> tuple[str, str]:
    seconds = median(costs[name].cpu_seconds for costs in rounds)
    ratio = median(costs[name].cpu_seconds / costs["moh"].cpu_seconds for costs in rounds)
    return f"{seconds:.2f}", f"{ratio:.1f}"


def main() -> None:
    peers = {"qmd": Qmd, "basic-memory": BasicMemory, "mulch": Mulch}
    parser = argparse.ArgumentParser(description=__doc__)
    for name in peers:
        parser.add_argument(f"--{name}", dest=name, type=Path, default=shutil.which(name), metavar="PROGRAM")
    parser.add_argument("--claude-mem", type=Path, metavar="DIR", help="the plugin/ of its package")
    parser.add_argument("--programs", type=Path, metavar="DIR", help="the bin/ of an install of moh")
    parser.add_argument("--facts", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--store", default="bike-app", help="the labelled store for hit@5; empty for none")
    args = parser.parse_args()

    with scratch_home() as home:
        programs = args.programs.absolute() if args.programs else install_moh(home / "environment")
        for name in [name for name in os.environ if name.startswith(("CLAUDE", "ANTHROPIC"))]:
            del os.environ[name]
        os.environ.update(QUIET)
        tools: dict[str, Tool] = {"moh": Moh(programs / "moh")}
        tools |= {name: kind(vars(args)[name].absolute()) for name, kind in peers.items() if vars(args)[name]}
        compare_searches(tools, home, args)
        if args.claude_mem:
            print()
            compare_hooks(programs / "moh", args.claude_mem.absolute(), home / "moh-large", args.rounds)


if __name__ == "__main__":
    main()
