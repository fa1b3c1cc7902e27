"""The edge of the process: errors become one line and an exit code, and warnings one line each."""

import io
import os
import sys
import warnings
from collections.abc import Callable

from moh.base.errors import MohError, MohWarning, explain
from moh.base.text import one_line

_PREFIX = "moh: "


def run_guarded(command: Callable[[], int]) -> int:
    """Run a command, print its warnings and expected errors, and return its exit code."""
    use_utf8()
    said: set[str] = set()

    def show_warning(message: Warning | str, category: type[Warning], *_: object) -> None:
        if issubclass(category, MohWarning) and str(message) not in said:
            said.add(str(message))
            complain(f"warning: {message}")

    with warnings.catch_warnings(action="always", category=MohWarning):
        warnings.showwarning = show_warning  # type: ignore[assignment]
        try:
            status = command()
            sys.stdout.flush()
            return status
        except BrokenPipeError:
            # The reader has what it wanted, as in `moh list | head`. Keep the flush at exit from failing too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        except (MohError, OSError) as error:
            complain(explain(error))
            return getattr(error, "exit_code", MohError.exit_code)
        except KeyboardInterrupt:
            return 130


def complain(message: str) -> None:
    """Print one line on standard error. A terminal gets it wrapped between words."""
    line = one_line(message)
    if sys.stderr and sys.stderr.isatty():
        from shutil import get_terminal_size

        from moh.base.wrapping import line_slices

        parts = line_slices(line, get_terminal_size().columns - len(_PREFIX))
        line = ("\n" + " " * len(_PREFIX)).join(line[part] for part in parts)
    print(_PREFIX + line, file=sys.stderr)


def read_argument(text: str) -> str:
    """The text itself, or for `-` what is on standard input."""
    if text != "-":
        return text
    from moh.base.files import MAX_FILE_BYTES, decode, too_large

    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise too_large("standard input")
    return decode(data, "standard input").text


def use_utf8() -> None:
    """Write UTF-8, which agents and pipes expect, whatever the locale or code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
