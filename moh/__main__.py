"""The `moh` command. What agents call is dispatched here, as it takes less time than loading Typer."""

import gc
import os
import sys
from contextlib import suppress

from moh.base.hints import NoReturn
from moh.base.quick_imports import OwnModuleFinder, load_pathlib

_STATUS_LINE = ["status", "--line"]


def run(args: list[str]) -> int:
    is_hook = args[:1] == ["hook"] and {"-h", "--help"}.isdisjoint(args)
    try:
        if is_hook:
            from moh.agents.hook import run_hook

            return run_hook(args[1:])
        from moh.base.console import run_guarded

        load_pathlib()
        return run_guarded(lambda: _dispatch(args))
    except Exception as error:
        from moh.agents import crashes
        from moh.base.console import complain

        complain(crashes.report_line(error))
        return 0 if is_hook else crashes.EXIT_CODE  # A client takes a failed hook as an order to block.


def _dispatch(args: list[str]) -> int:
    if _is_quick(args):
        from moh.agents.quick import run_quick

        return run_quick(args[0], args[1:])
    if args[:1] == ["check"] and {"--staged", "--strict", "--json"}.issuperset(args[1:]):
        from moh.cli.quick_check import run_quick_check

        return run_quick_check(args[1:])
    if args == _STATUS_LINE:
        from moh.cli.quick_status import print_status_line

        return print_status_line()

    from moh.cli.app import run_cli

    return run_cli(args)


def _is_quick(args: list[str]) -> bool:
    """Whether this is a piped `search`, `recall` or `remember` with no option, which needs no parser.

    A search for JSON or of the history is as simple.
    """
    if args[:1] == ["search"]:
        args = [word for word in args if word not in ("--history", "--json")]
    is_complete = args == ["recall"] or (len(args) > 1 and args[0] in ("search", "recall", "remember"))
    has_options = any(word.startswith("-") and word != "-" for word in args)
    return is_complete and not has_options and not sys.stdout.isatty()


def main() -> None:
    sys.meta_path.insert(0, OwnModuleFinder)
    args = sys.argv[1:]
    if args[:1] == ["hook"] or args == _STATUS_LINE or _is_quick(args):
        _run_and_leave(args)
    status = run(args)
    gc.freeze()  # Or Python would look for garbage once more on the way out.
    sys.exit(status)


def _run_and_leave(args: list[str]) -> NoReturn:
    """Run a call and exit without Python's tidying up. These calls are short, and close what they open."""
    gc.disable()
    status = run(args)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
