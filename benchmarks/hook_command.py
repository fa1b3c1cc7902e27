"""The CPU time that the hook's command line adds to a plain `moh hook`, with a program in moh's place."""

import os
import shutil
from statistics import median

from workspace import measure, print_table, scratch_home

from moh.clients.command_line import hook_command, powershell_command, sh_command

# The shell's options, its own form of the command, and how often to run each.
SHELLS = {
    "sh": (["-c"], sh_command, 200),
    "bash": (["-c"], sh_command, 200),
    "pwsh": (["-NoProfile", "-NonInteractive", "-Command"], powershell_command, 9),
}


def main() -> None:
    rows = []
    with scratch_home() as home:
        (home / "moh").symlink_to(shutil.which("true") or "/bin/true")
        os.environ.update(PATH=f"{home}{os.pathsep}{os.environ['PATH']}", POWERSHELL_TELEMETRY_OPTOUT="1")
        for shell, (options, own_command, runs) in SHELLS.items():
            if shutil.which(shell):
                lines = ("moh hook x; exit 0", own_command("x"), hook_command("x"))
                rounds = [
                    [measure([shell, *options, line], home).cpu_seconds for line in lines]
                    for _ in range(runs)
                ]
                rows.append([shell, *(f"{median(times) * 1000:.1f}" for times in zip(*rounds, strict=True))])
    print_table(["Shell", "Plain call, ms", "Its own line", "The line for both"], rows)


if __name__ == "__main__":
    main()
