"""The hook's command line, in each real shell that is installed."""

import shutil
import subprocess

import pytest

from moh.clients.command_line import hook_command, powershell_command, sh_command

PAYLOAD = '{"prompt": "it\'s `touch ran` and $(touch ran)"}'
POSIX_SHELLS = ("dash", "bash", "zsh")
EACH_COMMAND = [
    *((shell, command) for shell in POSIX_SHELLS for command in (hook_command, sh_command)),
    ("pwsh", hook_command),
    ("pwsh", powershell_command),
]


@pytest.fixture
def run(home):
    def run(shell, line, payload="", path="/usr/bin:/bin"):
        program = shutil.which(shell) or pytest.skip(f"{shell} is not installed")
        options = ["-NoProfile", "-NonInteractive", "-Command"] if shell == "pwsh" else ["-c"]
        env = {"HOME": str(home), "PATH": path, "POWERSHELL_TELEMETRY_OPTOUT": "1"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([program, *options, line], cwd=home, env=env, text=True, **pipes) as process:
            process.stdin.write(payload)  # Unlike `communicate`, this fails if nothing reads it.
            printed = process.communicate()
        assert not (home / "ran").exists()
        return process.returncode, *(text.strip() for text in printed)

    return run


def put_moh(folder, says):
    folder.mkdir(parents=True)
    (folder / "moh").write_text(f'#!/bin/sh\necho "{says} $*"\ncat\n')
    (folder / "moh").chmod(0o755)


@pytest.mark.parametrize(("shell", "command"), EACH_COMMAND)
def test_the_payload_goes_to_the_moh_on_the_path_or_else_to_the_users_own(run, home, shell, command):
    put_moh(home / ".local/bin", "own")
    put_moh(home / "my tools", "first")
    assert run(shell, command("x"), PAYLOAD) == (0, f"own hook x\n{PAYLOAD}", "")
    path = f"{home / 'my tools'}:/usr/bin:/bin"
    assert run(shell, command("x"), PAYLOAD, path) == (0, f"first hook x\n{PAYLOAD}", "")


@pytest.mark.parametrize(("shell", "command"), EACH_COMMAND)
def test_without_moh_nothing_is_printed_and_nothing_fails(run, shell, command):
    takes_the_payload = (shell, command) != ("pwsh", hook_command)
    assert run(shell, command("x"), PAYLOAD * (10_000 if takes_the_payload else 1)) == (0, "", "")


@pytest.mark.parametrize("shell", [*POSIX_SHELLS, "pwsh"])
def test_a_payload_that_is_put_in_the_command_line_as_cursor_does_arrives_as_data(run, home, shell):
    put_moh(home / ".local/bin", "own")
    lines = [f"{hook_command('x')} <<'END'\n{PAYLOAD}\nEND"]
    if shell == "pwsh":
        calls = (f"& {hook_command('x')}", f"& {{ $input | {hook_command('x')} }}")
        lines = [f"@'\n{PAYLOAD}\n'@ | {call}" for call in calls]
    for line in lines:
        assert run(shell, line) == (0, f"own hook x\n{PAYLOAD}", "")


def test_the_command_never_changes():
    assert hook_command("x") == (
        r"set moh_in -Description \''; foreach ($moh_at in echo moh ~/.local/bin/moh) { try { "
        r"if ($moh_in) { $moh_in | & $moh_at hook x } else { & $moh_at hook x }; break } catch {} }; "
        r"exit 0; '; moh_hook() { moh hook x || ~/.local/bin/moh hook x || cat >/dev/null; "
        r"exit 0; } 2>/dev/null; moh_hook \'"
    )
