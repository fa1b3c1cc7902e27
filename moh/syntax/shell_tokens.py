"""A shell script as words and operators. A tool hook has no time to load a parser or compile a pattern."""

from typing import Literal, NamedTuple

# Longer ones first, so that `&&` is not read as two.
_REDIRECTIONS = ("<<<", "<<-", "&>>", "<<", ">>", ">|", ">&", "<&", "&>", "<", ">")
_SEPARATORS = ("&&", "||", "|&", ";;", ";", "|", "&", "(", ")", "\n")
_OPERATORS = _REDIRECTIONS + _SEPARATORS
_ENDS_A_WORD = " \t\r\n;|&()<>"
_DEEPEST = 20


class ShellToken(NamedTuple):
    kind: Literal["word", "separator", "redirection"]
    text: str
    """A word has lost its quotes, and has a `$` in place of each command that is substituted into it."""
    inner: tuple["list[ShellToken]", ...] = ()
    """Those commands."""


def shell_tokens(script: str) -> list[ShellToken]:
    """Split a script, less its comments and here-documents. What is left open ends with the script."""
    return _Lexer(script).tokens()


class _Lexer:
    def __init__(self, script: str) -> None:
        self._script = script
        self._at = 0
        self._depth = 0

    def tokens(self, closer: str = "") -> list[ShellToken]:
        """Read to the end, or past the mark that closes a substitution."""
        tokens: list[ShellToken] = []
        delimiters: list[str] = []
        subshells = 0
        while self._skip_blanks():
            if closer and not (subshells and closer == ")") and self._take(closer):
                break
            if operator := self._operator():
                subshells = max(0, subshells + (operator == "(") - (operator == ")"))
                tokens.append(ShellToken("separator" if operator in _SEPARATORS else "redirection", operator))
                while operator == "\n" and delimiters:
                    self._skip_here_document(delimiters.pop(0))
                continue
            word = self._word(closer)
            if tokens and tokens[-1].kind == "redirection" and tokens[-1].text in ("<<", "<<-"):
                delimiters.append(word.text)
            is_descriptor = word.text.isdigit() and self._script.startswith(("<", ">"), self._at)
            if not is_descriptor:
                tokens.append(word)
        return tokens

    def _skip_blanks(self) -> bool:
        """Move to the next token, and say whether there is one."""
        while self._take(" ", "\t", "\r", "\\\n", "\\\r\n"):
            pass
        if self._take("#"):
            self._until("\n")
        return self._at < len(self._script)

    def _skip_here_document(self, delimiter: str) -> None:
        while self._at < len(self._script):
            line = self._until("\n")
            self._take("\n")
            if line.strip() == delimiter:
                return

    def _operator(self) -> str:
        return "" if self._script.startswith(("<(", ">("), self._at) else self._take(*_OPERATORS)

    def _word(self, closer: str) -> ShellToken:
        pieces: list[str] = []
        inner: list[list[ShellToken]] = []
        is_quoted = False
        while mark := self._script[self._at : self._at + 1]:
            if mark == closer == "`":
                break
            if opener := self._take("$(", "`") or ("" if is_quoted else self._take("<(", ">(")):
                inner.append(self._substitution(opener))
                pieces.append("$")
            elif mark in _ENDS_A_WORD and not is_quoted:
                break
            elif self._take('"'):
                is_quoted = not is_quoted
            elif not is_quoted and self._take("'", "$'"):
                pieces.append(self._until("'"))
                self._take("'")
            else:
                self._at += 1
                pieces.append(self._escaped() if mark == "\\" else mark)
        return ShellToken("word", "".join(pieces), tuple(inner))

    def _substitution(self, opener: str) -> list[ShellToken]:
        if self._depth == _DEEPEST:
            return []
        self._depth += 1
        tokens = self.tokens("`" if opener == "`" else ")")
        self._depth -= 1
        return tokens

    def _escaped(self) -> str:
        """What a backslash stands for. Before a letter it stays, as it parts a path in PowerShell."""
        mark = self._script[self._at : self._at + 1]
        if mark.isalnum() or mark in "._":
            return "\\"
        self._at += 1
        return "" if mark == "\n" else mark

    def _take(self, *options: str) -> str:
        """Move past the first of these that comes next, and return it."""
        if not self._script.startswith(options, self._at):
            return ""
        taken = next(option for option in options if self._script.startswith(option, self._at))
        self._at += len(taken)
        return taken

    def _until(self, mark: str) -> str:
        start, end = self._at, self._script.find(mark, self._at)
        self._at = len(self._script) if end < 0 else end
        return self._script[start : self._at]
