"""Programs that only start the command that follows them, such as `npx`, `uv run` and `timeout`."""

from moh.base.hints import NamedTuple


class Wrapper(NamedTuple):
    valued: str = ""
    """Options whose value could be mistaken for the command."""
    folder: str = ""
    """Options that name the folder to run in."""
    operands: int = 0
    """How many words of its own come before the command, as the time does in `timeout 5 make`."""
    last: str = ""
    """Words that the command follows, if one is there, whatever came before it."""


_UV = Wrapper(
    "--with -w --from --group --only-group --extra --package --python -p --env-file --with-requirements",
    "--directory --project",
)
_NPX = Wrapper("--package -p")
_CONDA = Wrapper("-n --name -p --prefix")
_PLAIN = Wrapper()
_ONE = Wrapper(operands=1)
_DASHES = Wrapper(last="--")
_NIX = Wrapper(last="-c --command --run")

WRAPPERS = {
    "npx": _NPX, "pnpx": _NPX, "bunx": _NPX, "corepack": _PLAIN,
    "cross-env": _PLAIN, "cross-env-shell": _PLAIN, "dotenv": Wrapper("-e"), "dotenvx run": Wrapper("-f"),
    "env-cmd": _PLAIN, "nyc": _PLAIN, "c8": _PLAIN, "istanbul": _PLAIN, "firebase emulators:exec": _PLAIN,
    "uv run": _UV, "uv tool run": _UV, "uvx": _UV, "pipx run": Wrapper("--spec"),
    "poetry run": Wrapper(folder="-C --directory"),
    "conda run": _CONDA, "mamba run": _CONDA, "micromamba run": _CONDA,
    "bundle exec": _PLAIN, "appraisal": _PLAIN, "spring": _PLAIN, "sail": _PLAIN, "symfony": _PLAIN,
    "go tool": _PLAIN, "rustup run": _ONE, "opam exec": _DASHES, "fvm": _PLAIN, "xcrun": _PLAIN,
    "nix develop": _NIX, "nix shell": _NIX, "nix-shell": _NIX, "devbox run": _PLAIN, "direnv exec": _ONE,
    "mise exec": _DASHES, "mise x": _DASHES, "asdf exec": _PLAIN, "pyenv exec": _PLAIN, "rbenv exec": _PLAIN,
    "nvm exec": _ONE, "fnm exec": Wrapper("--using"), "volta run": Wrapper("--node --npm --pnpm --yarn"),
    "doppler run": _DASHES, "op run": _DASHES, "infisical run": _DASHES, "aws-vault exec": _DASHES,
    "flock": Wrapper("-w --timeout -E", operands=1), "taskset": _ONE, "caffeinate": Wrapper("-t -w"),
    "unbuffer": _PLAIN, "chronic": _PLAIN, "strace": Wrapper("-e -o -p -s"), "winpty": _PLAIN,
    "env": Wrapper("-u --unset", "-C --chdir"),
    "sudo": Wrapper("-u --user -g --group -p -C -U", "-D --chdir"),
    "doas": Wrapper("-u"), "exec": Wrapper("-a"), "command": Wrapper("-v -V"), "builtin": _PLAIN,
    "time": Wrapper("-f -o"), "timeout": Wrapper("-k --kill-after -s --signal", operands=1),
    "gtimeout": Wrapper("-k -s", operands=1), "nice": Wrapper("-n"), "ionice": Wrapper("-c -n"),
    "nohup": _PLAIN, "setsid": _PLAIN, "stdbuf": Wrapper("-i -o -e"), "watch": Wrapper("-n --interval"),
    "xargs": Wrapper("-a -d -E -I -L -n -P -s --max-args --max-procs"),
    "xvfb-run": _PLAIN, "dbus-run-session": _PLAIN, "valgrind": _PLAIN, "retry": _PLAIN, "call": _PLAIN,
    "travis_retry": _PLAIN, "travis_wait": _PLAIN, "dart run": _PLAIN,
}  # fmt: skip

GIT = Wrapper("-c --git-dir --work-tree", "-C")
_PNPM = Wrapper("--filter -F --package", "-C --dir")
RUNNERS = {
    "npm exec": Wrapper("--package -w --workspace", "--prefix"), "pnpm exec": _PNPM, "pnpm dlx": _PNPM,
    "yarn exec": _PLAIN, "yarn dlx": _NPX, "bun x": _NPX,
    "pdm run": _PLAIN, "pipenv run": _PLAIN, "hatch run": _PLAIN, "pixi run": Wrapper("-e --environment"),
    "coverage run": Wrapper("--source --rcfile --include --omit"),
    "git submodule foreach": GIT, "git bisect run": GIT,
    "parallel": Wrapper("-j --jobs"), "busybox": _PLAIN, "wsl": Wrapper("-d -u"), "coproc": _PLAIN,
}  # fmt: skip
"""Wrappers that guardrails does not follow by this table, mostly as they run a project's tasks too."""

RUNS_ITS_PACKAGES = {"pnpm": _PNPM, "yarn": Wrapper(folder="--cwd"), "bun": Wrapper(folder="--cwd")}
"""Package managers that need no `exec` before a package's program, as in `pnpm prisma`."""
OWN_SUBCOMMANDS = ("install", "rm", "ln", "unlink", "patch", "env", "npm", "node")
"""Theirs that have the name of a program."""
