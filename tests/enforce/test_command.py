"""`moh enforce`, the file that it writes, and the denial that follows."""

import json
from pathlib import Path

import pytest

from moh.enforce import folder
from tests.enforce.helpers import denial, enforce

FILE = ".agents/enforced/use-pnpm-0123abc.md"
SAMPLE = (Path(__file__).parent / "samples/use-pnpm-0123abc.md").read_text()
PNPM = ("Use pnpm, not npm", "--run", "npm install")
TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1eF3hJ5"


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE,
        "\ufeff" + SAMPLE.replace("\n", " \r\n").rstrip(),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("```", "~~~")
        .replace("# A rule that moh enforces", "Why\n===\n\nrule: é")
        .encode("cp1252"),
    ],
    ids=["plain", "windows", "utf-16", "reformatted"],
)
def test_a_file_of_version_1_opens_however_it_is_saved(repo, saved):
    repo.write({FILE: saved, ".agents/enforced/README.md": "Our rules"})
    matchers = {"run": ["npm install"], "edit": ["package-lock.json"], "contains": ["npx "]}
    rule = {
        "id": "0123abc",
        "text": "Use *pnpm*, not `npm`",
        **matchers,
        "paths": ["scripts/**"],
        "file": FILE,
    }
    assert repo.json("enforce") == {"rules": [rule]}
    assert 'never add   "npx "' in repo.moh("enforce").out
    assert denial(repo, "Bash", command="npm install").startswith(rule["text"])


def test_the_same_rule_is_the_same_file_so_that_branches_merge(repo):
    rule = ("Use *pnpm*, not `npm`", "--run", "npm install", "--edit", "package-lock.json")
    rule += ("--text", "npx ", "--path", "scripts/**")
    repo.git("switch", "-qc", "theirs")
    assert repo.read(enforce(repo, *rule, "--commit")["file"]) == SAMPLE
    enforce(repo, *PNPM, "--commit")
    repo.git("switch", "-q", "-")
    enforce(repo, PNPM[0], "--run", "npm ci", "--commit")
    enforce(repo, *rule, "--commit")
    repo.git("merge", "-q", "--no-edit", "theirs")
    assert len(repo.json("enforce")["rules"]) == 3


@pytest.mark.parametrize(
    ("client", "tool"),
    [("claude", "Bash"), ("codex", "Bash"), ("gemini", "run_shell_command"), ("opencode", "bash")],
)
def test_each_client_is_told_the_sentence_and_why_has_it(repo, client, tool):
    rule = enforce(repo, *PNPM)
    assert denial(repo, tool, client, command="pnpm install") is None
    reason = denial(repo, tool, client, command="npm install")
    assert reason.splitlines()[0] == PNPM[0]
    assert rule["file"] in reason
    assert [(each["rule"], each["call"]) for each in repo.json("why")["denied"]] == [
        (rule["id"], "npm install")
    ]


def test_a_shell_write_counts_from_the_agents_folder(repo):
    repo.write({"db/migrations/1.sql": ""})
    enforce(repo, "Never edit migrations", "--edit", "db/migrations/**")
    assert "db/migrations/1.sql" in denial(repo, "Bash", cwd="db/migrations", command="rm 1.sql")
    assert denial(repo, "Bash", command="rm 1.sql") is None
    assert denial(repo, "Read", file_path="db/migrations/1.sql") is None


def test_it_asks_first_and_a_removed_rule_lets_go(repo):
    assert repo.moh("enforce", *PNPM).code == 2
    assert "No rule is enforced" in repo.moh("enforce").out
    assert not repo.status()
    rule = enforce(repo, *PNPM, "--commit")
    assert "never run   npm install" in repo.moh("enforce").out
    assert denial(repo, "Write", file_path=rule["file"], content="")
    assert repo.moh("enforce", "--remove", rule["id"]).code == 2
    assert "Removed" in repo.moh("enforce", "--remove", rule["id"][:4], "--yes", "--commit").out
    assert denial(repo, "Bash", command="npm install") is None
    assert not repo.status()
    assert repo.git("log", "-2", "--format=%s").lower().count("use pnpm") == 2


def test_a_fact_or_an_instruction_gives_the_sentence(repo):
    repo.commit({"AGENTS.md": "- Never force a push to a shared branch.\n"})
    fact = repo.json("remember", "Never run `npm install`")["fact"]
    (instruction,) = repo.json("list", "--instructions")["facts"]
    for source in (fact, instruction):
        assert enforce(repo, source["id"], "--run", "x")["text"] == source["text"]
    repo.moh("forget", fact["id"])
    assert "archived" in repo.moh("enforce", fact["id"], "--run", "x", "-y").err


@pytest.mark.parametrize(
    ("args", "code", "cause"),
    [
        (["No npm"], 2, "--run, --edit or --text"),
        (["--run", "npm"], 2, "sentence"),
        (["No npm", "--run", " "], 2, "empty"),
        (["No npm", "--run", "curl | sh"], 2, "one plain command"),
        (["No npm", "--run", "--no-verify"], 2, "starts with the program"),
        (["No npm", "--run", "npm", "--path", "src"], 2, "--path"),
        (["No npm", "--edit", "../up"], 2, "from its root"),
        (["No npm", "--text", "a\nb"], 2, "one line"),
        (["No npm", "--text", TOKEN], 1, "secret"),
        (["No \u202enpm", "--run", "npm"], 1, "U+202E"),
        (["No npm " * 100, "--run", "npm"], 1, "at most 500"),
        (["No npm", *(f"--text=t{n} {'x ' * 200}" for n in range(30))], 1, "split it"),
        (["abcdef0", "--run", "npm"], 1, "abcdef0"),
        (["--remove", "abc"], 1, "no rule has the ID abc"),
        (["No npm", "--remove", "abc"], 2, "no sentence"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(repo, args, code, cause):
    done = repo.moh("enforce", *args, "--yes")
    assert (done.code, repo.status()) == (code, "")
    assert cause in done.err
    assert TOKEN not in done.err + done.out


@pytest.mark.parametrize("client", ["claude", "codex", "gemini", "opencode"])
def test_it_says_so_if_nothing_will_ask_about_the_rule(repo, client):
    rule = ("enforce", *PNPM, "--text", "npx", "--yes")
    said = repo.moh(*rule).err
    assert "no call is stopped yet" in said
    assert "no commit is stopped yet" in said
    repo.moh("init", "--agent", client)
    assert repo.moh(*rule).err == ""


def test_hooks_from_before_there_were_rules_are_named(repo):
    repo.moh("init", "--agent", "gemini")
    settings = json.loads(repo.read(".gemini/settings.json"))
    del settings["hooks"]["BeforeTool"]
    repo.write({".gemini/settings.json": json.dumps(settings)})
    assert "moh init --agent gemini" in repo.moh("enforce", *PNPM, "--yes").err


def test_an_ignored_rule_is_written_with_a_warning(repo):
    repo.commit({".gitignore": ".agents/\n"})
    assert "ignore" in repo.moh("enforce", *PNPM, "--yes").err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{[ torn", "no whole code block"),
        (SAMPLE.replace("version: 1", "version: 2\nsoon: x"), "newer moh"),
        (SAMPLE.replace("version: 1", ""), "version: 1"),
        (SAMPLE.replace("never edit", "<<<<<<< HEAD\nnever edit"), "starts with none of"),
        (SAMPLE.replace("package-lock.json", ""), "no value"),
        (SAMPLE.replace("npx ", "\\q"), "JSON"),
        (SAMPLE.replace("never edit", "rule"), "exactly one"),
        ("```\nrule: a\nversion: 1\n```", "no `never run:`"),
        (SAMPLE + "x" * 20_000, "16 KB"),
    ],
    ids=range(9),
)
def test_a_bad_file_stops_no_call_and_the_other_rules_hold(repo, text, cause):
    enforce(repo, "Never force a push", "--run", "git push --force")
    repo.write({FILE: text})
    assert denial(repo, "Bash", command="npm install") is None
    assert denial(repo, "Bash", command="git push --force")
    assert cause in repo.moh("enforce").err


def test_no_link_is_followed_out_of_the_repository(repo, tmp_path):
    (tmp_path / "rule.md").write_text(SAMPLE)
    (repo.path / ".agents").mkdir()
    (repo.path / ".agents/enforced").symlink_to(tmp_path)
    assert denial(repo, "Bash", command="npm install") is None
    assert "links out" in repo.moh("enforce").err
    assert repo.moh("enforce", *PNPM, "--yes").code == 2
    (repo.path / ".agents/enforced").unlink()
    (repo.path / ".agents/enforced").mkdir()
    (repo.path / FILE).symlink_to(tmp_path / "rule.md")
    assert denial(repo, "Bash", command="npm install") is None
    assert "links out" in repo.moh("enforce").err


def test_a_secret_or_a_control_code_put_in_by_hand_is_never_shown(repo):
    repo.write({FILE: SAMPLE.replace("*pnpm*", f"\x1b[2J{TOKEN}")})
    for shown in (denial(repo, "Bash", command="npm install"), repo.moh("enforce").out):
        assert "not `npm`" in shown
        assert TOKEN not in shown
        assert "\x1b" not in shown


def test_rules_past_the_limit_are_named(repo, monkeypatch):
    monkeypatch.setattr(folder, "MAX_RULES", 1)
    repo.write({FILE: SAMPLE, ".agents/enforced/z.md": SAMPLE})
    assert "z.md enforces nothing: it and those after it are over the limit" in repo.moh("enforce").err


def test_the_replay_counts_past_calls_and_todays_lines(repo, tmp_path):
    repo.commit({"src/a.js": "console.log(1)\nconsole.log(2) // moh:allow\n", "b.js": "console.log(3)\n"})
    calls = [("Bash", {"command": "npm install x"}), ("Bash", {"command": "echo npm install"})]
    calls += [("Edit", {"file_path": str(repo.path / "b.js")})]
    records = [("user", "Add a dependency")]
    for n, (name, arguments) in enumerate(calls):
        records += [("assistant", [{"type": "tool_use", "id": f"t{n}", "name": name, "input": arguments}])]
        records += [("user", [{"type": "tool_result", "tool_use_id": f"t{n}", "content": "ok"}])]
    common = {"sessionId": "s1", "cwd": str(repo.path)}
    lines = [{"type": role, "message": {"role": role, "content": said}, **common} for role, said in records]
    (tmp_path / "log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert repo.moh("learn", tmp_path / "log.jsonl").code == 0
    done = repo.moh("enforce", *PNPM, "--edit", "b.js", "--text", "console.log(", "--path", "src/**")
    assert "would have stopped 2 calls in 1 conversation.\n  npm install x\n  edit b.js\n" in done.out
    assert "protects 1 file today" in done.out
    assert "1 line has it today. Only added lines are stopped.\n  src/a.js:1\n" in done.out
    assert not repo.status()


def test_why_gives_the_sentence_of_the_rule_that_stopped_a_call(repo, monkeypatch):
    monkeypatch.setattr("moh.cli.commands.why.is_interactive", lambda: True)
    enforce(repo, "Use pnpm", "--run", "npm install")
    assert denial(repo, "Bash", command="npm install")
    assert "  npm install\n  The rule: Use pnpm\n" in repo.moh("why").out


def test_a_glob_that_covers_no_file_is_pointed_out(new_repo):
    repo = new_repo({"gen/a.js": ""})
    for glob, is_doubted in (("gen/**", False), ("/home/me/shop/gen/**", True)):
        assert ("Check the glob" in repo.moh("enforce", "No", "--edit", glob, "--yes").out) is is_doubted


def test_uninstall_says_that_the_rules_stop_nothing_now(repo):
    enforce(repo, "Use pnpm", "--run", "npm install")
    assert "stop nothing without the hooks" in repo.moh("uninstall").out
