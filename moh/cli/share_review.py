"""Going through captures and suggestions in a terminal, one key at a time."""

from collections.abc import Sequence

from moh.api import Memory
from moh.base.errors import Refused
from moh.base.text import counted
from moh.cli.terminal import edit_line, pick, say, show
from moh.memory.actions.share import keep_private, share
from moh.memory.actions.suggest import accept
from moh.memory.fact import Fact
from moh.memory.suggestions import Suggestion
from moh.output.views.memory import saved_rows
from moh.output.views.suggestions import card_rows

_ACTIONS = ("share", "edit and share", "keep private", "forget", "next", "quit")


def review(memory: Memory, waiting: Sequence[Fact | Suggestion]) -> None:
    keys = ""
    for number, each in enumerate(waiting, 1):
        show(card_rows(each))
        keys += _decide(memory, each, f"{number}/{len(waiting)}")
        say()
        if keys.endswith("q"):
            break
    shared, kept, forgotten = keys.count("s") + keys.count("e"), keys.count("k"), keys.count("f")
    left = len(waiting) - shared - kept - forgotten
    say(f"{shared} shared, {kept} kept private, {forgotten} forgotten, {left} left waiting.")
    if shared:
        say(f"Commit .agents/ to give your team the {counted(shared, 'new fact')}.")


def _decide(memory: Memory, waiting: Fact | Suggestion, position: str) -> str:
    while True:
        key = pick(position, _ACTIONS)
        try:
            if key in "se":
                _share(memory, waiting, edit_line("> ", waiting.text) if key == "e" else waiting.text)
            elif key == "k" and isinstance(waiting, Suggestion):
                accept(memory.store, [waiting], private=True)
            elif key == "k":
                keep_private(memory.store, waiting.id)
            elif key == "f":
                memory.forget(waiting.id)
            stays_private = key in "se" and isinstance(waiting, Suggestion) and waiting.is_global
            return "k" if stays_private else key
        except Refused as refusal:
            say([("Not done: ", "bold red"), str(refusal)])


def _share(memory: Memory, waiting: Fact | Suggestion, text: str) -> None:
    if isinstance(waiting, Suggestion):
        [saved] = accept(memory.store, [waiting._replace(text=text)])
    else:
        saved = share(memory.store, waiting.id, text)
    show(saved_rows(saved))
