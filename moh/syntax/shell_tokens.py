"""A shell script as words and operators. A tool hook has no time to load the parser of `shell.py`."""

from moh.base.hints import Literal, NamedTuple

MAX_STEPS = 100_000
"""How many words, operators and quotes of a script are read."""

# Longer ones first, so that `&&` is not read as two.
_REDIRECTIONS = ("<<<", "<<-", "&>>", "<<", ">>", ">|", ">&", "<&", "&>", "<", ">")
_SEPARATORS = ("&&", "||", "|&", ";;&", ";;", ";&", ";", "|", "&", "(", ")", "\n")
_OPERATORS = _REDIRECTIONS + _SEPARATORS
_ENDS_A_WORD = " \t\r\n;|&()<>"
# These turn each special character into `$`, so that `find` gives the next. `re` would double a hook's cost.
_SPECIAL = str.maketrans(dict.fromkeys(f"{_ENDS_A_WORD}'\"`\\", "$"))
_SPECIAL_IN_QUOTES = str.maketrans(dict.fromkeys('"`\\', "$"))
_ESCAPES = {"n": "\n", "t": "\t"}
_DEEPEST = 20


class ShellToken(NamedTuple):
    kind: Literal["word", "separator", "redirection", "fault"]
    """A fault comes last, where a quote or a bracket has no partner."""
    text: str
    """A word has lost its quotes, and has a `$` in place of each command that is substituted into it."""
    inner: tuple["list[ShellToken]", ...] = ()
    """Those commands."""


def shell_tokens(script: str) -> list[ShellToken]:
    """Split a script, less its comments. A here-document's text takes the place of its delimiter."""
    lexer = _Lexer(script)
    tokens = lexer.tokens()
    return [*tokens, ShellToken("fault", "")] if lexer.is_faulty and lexer.steps < MAX_STEPS else tokens


class _Lexer:
    def __init__(self, script: str) -> None:
        self._script = script
        self._special = script.translate(_SPECIAL) + "$"
        self._special_in_quotes = script.translate(_SPECIAL_IN_QUOTES) + "$"
        self._at = 0
        self._depth = 0
        self.steps = 0
        self.is_faulty = False

    def tokens(self, closer: str = "") -> list[ShellToken]:
        """Read to the end, or past the mark that closes a substitution."""
        tokens: list[ShellToken] = []
        documents: list[tuple[int, bool]] = []
        subshells = 0
        while self._skip_blanks():
            if closer and not subshells and self._take(closer):
                return tokens
            if self._take("()", "( )"):
                tokens[-1:] = [ShellToken("separator", ";")]  # A function's name, which is not run here.
            elif self._take("(("):
                self._skip_arithmetic(2)
            elif operator := self._operator():
                subshells += (operator == "(") - (operator == ")")
                self.is_faulty |= subshells < 0
                tokens.append(ShellToken("separator" if operator in _SEPARATORS else "redirection", operator))
                while operator == "\n" and documents:
                    index, is_literal = documents.pop(0)
                    tokens[index] = self._here_document(tokens[index].text, is_literal)
                if operator in (";;", ";&", ";;&"):
                    self._skip_case_pattern()
            else:
                self._add_word(tokens, documents, closer)
        self.is_faulty |= bool(closer or subshells)
        return tokens

    def _add_word(self, tokens: list[ShellToken], documents: list[tuple[int, bool]], closer: str) -> None:
        start = self._at
        word = self._word(closer)
        written = self._script[start : self._at]
        if written.isdigit() and self._script.startswith(("<", ">"), self._at):
            return  # A descriptor, as in `2>`.
        if tokens and tokens[-1].kind == "redirection" and tokens[-1].text in ("<<", "<<-"):
            documents.append((len(tokens), written != word.text or "\\" in written))
            word = word._replace(text=word.text.lstrip("\\"))
        tokens.append(self._test() if written == "[[" else word)
        if written == "in" and len(tokens) > 2 and tokens[-3].text == "case" and self._skip_case_pattern():
            tokens.append(ShellToken("separator", ";"))

    def _is_reading(self) -> bool:
        self.steps += 1
        return self._at < len(self._script) and self.steps < MAX_STEPS

    def _skip_blanks(self) -> bool:
        """Move to the next token, and say whether there is one."""
        while self._take(" ", "\t", "\r", "\\\n", "\\\r\n"):
            pass
        if self._take("#"):
            self._until("\n")
        return self._is_reading()

    def _skip_case_pattern(self) -> bool:
        """Move past the `a|b)` that opens a branch of `case`, if one comes next."""
        while self._skip_blanks() and self._take("\n"):
            pass
        end = self._script.find(")", self._at, self._at + 500)
        if end < 0 or self._script.startswith("esac", self._at) or "\n" in self._script[self._at : end]:
            return False
        self._at = end + 1
        return True

    def _skip_arithmetic(self, brackets: int) -> None:
        """Move past a sum that has `brackets` open, in which `<<` and `>` are no operators."""
        while brackets and self._is_reading():
            brackets += {"(": 1, ")": -1}.get(self._script[self._at], 0)
            self._at += 1
        self.is_faulty |= bool(brackets)

    def _test(self) -> ShellToken:
        """The rest of a `[[ … ]]`, in which `>` and `&&` are no operators, as one word."""
        inner: list[list[ShellToken]] = []
        while self._skip_blanks() and not self._take("]]"):
            if not self._operator():
                inner += self._word("").inner
        return ShellToken("word", "[[", tuple(inner))

    def _here_document(self, delimiter: str, is_literal: bool) -> ShellToken:
        lines = []
        while self._at < len(self._script):
            line = self._until("\n")
            self._take("\n")
            if line.lstrip("\t").rstrip() == delimiter:
                break
            lines.append(line)
        text = "\n".join(lines)
        return ShellToken("word", text, () if is_literal else self._substitutions_in(text))

    def _substitutions_in(self, text: str) -> tuple[list[ShellToken], ...]:
        """The commands that the shell runs to fill in a here-document whose delimiter has no quotes."""
        if "$(" not in text and "`" not in text:
            return ()
        lexer = _Lexer(text)
        lexer.steps, lexer._depth = self.steps, self._depth
        inner = []
        while lexer._is_reading():
            if opener := lexer._take("$(", "`"):
                inner.append(lexer._substitution(opener))
            elif not lexer._ordinary(is_quoted=True):
                lexer._at += 2 if text[lexer._at] == "\\" else 1
        self.steps = lexer.steps
        return () if lexer.is_faulty else tuple(inner)

    def _operator(self) -> str:
        return "" if self._script.startswith(("<(", ">("), self._at) else self._take(*_OPERATORS)

    def _word(self, closer: str) -> ShellToken:
        pieces: list[str] = []
        inner: list[list[ShellToken]] = []
        is_quoted = False
        while self._is_reading():
            mark = self._script[self._at]
            if ordinary := self._ordinary(is_quoted):
                pieces.append(ordinary)
            elif mark == closer == "`":
                break
            elif opener := self._take("$(", "`") or ("" if is_quoted else self._take("<(", ">(")):
                inner.append(self._substitution(opener))
                pieces.append("$")
            elif not is_quoted and pieces and pieces[-1].endswith("=") and self._take("("):
                inner += [
                    commands for item in self._substitution("(") for commands in item.inner
                ]  # An array.
            elif mark in _ENDS_A_WORD:
                break
            elif self._take('"'):
                is_quoted = not is_quoted
            elif not is_quoted and (opener := self._take("'", "$'")):
                pieces.append(self._single_quoted(opener))
            else:
                self._at += 1
                pieces.append(self._escaped(is_quoted) if mark == "\\" else mark)
        self.is_faulty |= is_quoted
        return ShellToken("word", "".join(pieces), tuple(inner))

    def _single_quoted(self, opener: str) -> str:
        if opener == "'":
            text = self._until("'")
        else:
            pieces = []
            while self._is_reading() and (mark := self._script[self._at]) != "'":
                escaped = self._script[self._at + 1 : self._at + 2] if mark == "\\" else ""
                pieces.append(_ESCAPES.get(escaped, escaped) or mark)
                self._at += 1 + len(escaped)
            text = "".join(pieces)
        self.is_faulty |= not self._take("'")
        return text

    def _substitution(self, opener: str) -> list[ShellToken]:
        if self._depth == _DEEPEST:
            self.is_faulty = True
            return []
        if opener == "$(" and self._take("("):
            self._skip_arithmetic(2)
            return []
        self._depth += 1
        tokens = self.tokens("`" if opener == "`" else ")")
        self._depth -= 1
        return tokens

    def _escaped(self, is_quoted: bool) -> str:
        """What a backslash stands for. Before a letter it stays, as it parts a path in PowerShell."""
        mark = self._script[self._at : self._at + 1]
        if mark.isalnum() or mark in "._" or (is_quoted and mark not in '$`"\\\n'):
            return "\\"
        self._at += 1
        return "" if mark == "\n" else mark

    def _ordinary(self, is_quoted: bool) -> str:
        """Move past the characters that mean only themselves, and return them."""
        start, special = self._at, self._special_in_quotes if is_quoted else self._special
        self._at = special.index("$", start)
        return self._script[start : self._at]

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
