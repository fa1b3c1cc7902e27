"""The questions that a trace asks of a repository. While their answers stay the same, so does the report."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Question = tuple[str, ...]
"""The name of a function that is marked with `question`, and its arguments."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_FUNCTIONS: dict[str, Callable[..., Any]] = {}


class Questioned:
    """Answers each question once, and notes those that were asked from outside any other."""

    def __init__(self) -> None:
        self.asked: dict[Question, Any] = {}
        self._answers: dict[Question, Any] = {}
        self._depth = 0

    def answer(self, asked: Question) -> Any:
        if asked not in self._answers:
            self._depth += 1
            try:
                self._answers[asked] = _FUNCTIONS[asked[0]](self, *asked[1:])
            finally:
                self._depth -= 1
        if not self._depth:
            self.asked[asked] = self._answers[asked]
        return self._answers[asked]


def question(function: _Function) -> _Function:
    """Mark a function of a repository and some strings as one that the cache asks again.

    Only its answer then matters, and not the files that it looked at. So it must not warn or raise, and its
    answer must be JSON that no caller changes.
    """
    name = function.__name__
    _FUNCTIONS[name] = function

    @wraps(function)
    def noted(repo: Questioned, *args: str) -> Any:
        return repo.answer((name, *args))

    return cast(_Function, noted)
