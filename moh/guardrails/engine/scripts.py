"""Programs in the repository. Shell is followed; other languages are searched for the tools they name."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from moh.guardrails.checks.names import kinds_named
from moh.guardrails.engine.repository import line_at
from moh.guardrails.engine.steps import ROOT, UNKNOWN, Cursor, Script, Step, ToolCall
from moh.guardrails.shell.flow import shell_options
from moh.syntax.shell import Argv

_SHELL_SUFFIXES = (".sh", ".bash", ".zsh")
_DATA_SUFFIXES = (".json", ".yml", ".yaml", ".toml", ".md", ".txt", ".css", ".html")
_SHEBANG = re.compile(r"#!.*?\b(?:ba|da|z|k|a)?sh\b(.*)")
_TEST_FILE = re.compile(
    r"(?i)(?:^|[/_.-])(?:run|unit|all)?(?:tests?|specs?)"
    r"(?:[_.-][^/]*"  # In the file's name: runtests.py, api.spec.js.
    r"|/(?:index|all|main|run\w*)\.\w+)$"  # Or the way into a folder of tests: test/index.js.
)
_HELPER_FILE = re.compile(r"(?i)setup|generate|gen[_-]|prepare|seed|report|build|clean|update|create|bench")
_STARTS_PROGRAMS = re.compile(
    r"subprocess|os\.system|\bc(?:tx)?\.run\("  # Python.
    r"|child_process|execa|\bzx\b|shelljs|Deno\.Command|Bun\.(?:spawn|\$)"  # JavaScript.
    r"|Command::new|cmd!"  # Rust.
    r"|exec\.Command|\bsh\.Run"  # Go.
    r"|\bsystem\b|passthru|shell_exec"  # Ruby, Perl and PHP.
)
_RUNS_TESTS = re.compile(
    r"unittest\.main|TextTestRunner|pytest\.main|get_runner|DiscoverRunner|RSpec::Core::Runner"
)
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`)"""
_COMMENT = r"(?:^|\s)(?:#|//).*"
_STRINGS = re.compile(rf"(?m){_COMMENT}|({_STRING}(?:\s*,\s*{_STRING})*+)")


def is_shell_script(at: Cursor, word: str) -> bool:
    path = at.path(word)
    if path not in at.repo or not ("/" in word or word.endswith((".sh", ".bash"))):
        return False
    if "." in posixpath.basename(path):
        return path.endswith(_SHELL_SUFFIXES)
    return _is_shell(path, at.repo.head(path))


def _is_shell(file: str, text: str) -> bool:
    if _SHEBANG.match(text):
        return True
    is_plain_text = bool(text) and not text.startswith(("#!", "<?")) and "\0" not in text[:200]
    return is_plain_text and posixpath.splitext(file)[1] in ("", ".legacy", *_SHELL_SUFFIXES)


def run_file(at: Cursor, argv: Argv) -> Iterator[Step]:
    path = at.path(argv[0])
    text = at.repo.text(path) if is_shell_script(at, argv[0]) else at.repo.head(path)
    yield from run_text(at, path, text, argv[1:])


def run_text(at: Cursor, file: str, text: str, args: Argv = ()) -> Iterator[Step]:
    """Run a file as the system would: by its first line, else by its name."""
    if _is_shell(file, text):
        shebang = _SHEBANG.match(text)
        yield shell_script(at, file, text, shebang[1].split() if shebang else (), args)
    elif file.endswith((".ps1", ".bat", ".cmd")):
        doubtful = at.failure_unknown(f"{posixpath.basename(file)} is not followed")
        for number, line in enumerate(text.split("\n"), 1):
            yield doubtful.via(file, number).run(*line.lstrip("@& \t").split())
    elif not file.endswith(_DATA_SUFFIXES):
        yield from foreign(at, file, text)


def shell_script(at: Cursor, file: str, text: str, flags: Sequence[str], args: Argv = ()) -> Script:
    return Script(at.via(file), text, *shell_options(flags), (posixpath.join(ROOT, file), *args))


def foreign(at: Cursor, file: str, text: str) -> Iterator[Step]:
    """Guess what a program checks, from its name and its strings, where its language is not followed."""
    asserts = re.search(r"(?:^|/)tests?/", file) and re.search(r"\b(?:assert|expect\()", text)
    is_test = (asserts or _TEST_FILE.search(file)) and not _HELPER_FILE.search(posixpath.basename(file))
    if is_test or _RUNS_TESTS.search(text):
        yield ToolCall(at, file, ("test",))
    elif at.links:
        yield at.guess(file, *(named := kinds_named(at.links[-1].label)))
        if "lint" in named:  # A project's own lint program often checks the formatting too.
            yield at.unknown(file, ("format",))
    if _STARTS_PROGRAMS.search(text):
        yield from quoted_commands(
            at.failure_unknown(f"{posixpath.basename(file)} is not followed"), file, text
        )


def quoted_commands(at: Cursor, file: str, text: str, *, as_words: bool = True) -> Iterator[Step]:
    """Each string in a program's source as a command; or, `as_words`, a run of them as the words of one."""
    for offset, strings in string_runs(text):
        here = at.via(file, line_at(text, offset))
        if as_words and len(strings) > 1 and " " not in strings[0]:
            yield here.run(*strings)
        else:
            # Most strings are prose, where a gap is no sign of a command.
            yield from (here.shell(re.sub(f"[$`{UNKNOWN}]", "_", string)) for string in strings)


def string_runs(text: str) -> Iterator[tuple[int, list[str]]]:
    """Runs of string literals with commas between them, less those that cannot start a command."""
    for match in _STRINGS.finditer(text):
        strings = [re.sub(r"[$#]?\{[^}]*\}", UNKNOWN, s[1:-1]) for s in re.findall(_STRING, match[1] or "")]
        if strings and re.match(r"[a-z.]|-m$", strings[0]):
            yield match.start(), strings[1:] if strings[0] == "-m" else strings
