"""From the text of instruction files to facts. The files are only ever read."""

from typing import TYPE_CHECKING

from moh.base.text import one_line
from moh.instructions.files import InstructionFile
from moh.instructions.finder import find_instructions, own_text
from moh.memory.fact import INSTRUCTION, Fact, FactMeta
from moh.memory.identity import fact_id
from moh.memory.markdown.cues import is_pointer, is_task
from moh.memory.markdown.parse import CONTEXT_SEPARATOR
from moh.memory.markdown.passages import passages
from moh.secrets.detect import redact
from moh.secrets.in_files import without_secrets
from moh.syntax.markdown import scan

if TYPE_CHECKING:
    from moh.git.view import View


def read_instructions(view: "View") -> list[Fact]:
    """Every instruction in a view of the repository, without the cache."""
    files = find_instructions(view)
    return [fact for file in files for fact in parse_instructions(file, view.read(file.name) or "")]


def parse_instructions(file: InstructionFile, text: str) -> list[Fact]:
    """The blocks of one instruction file as facts, with secrets redacted."""
    meta = FactMeta(paths=file.paths)
    facts = []
    for block in passages(scan(without_secrets(own_text(text)))):
        if is_pointer(block.text) or is_task(block.text, block.context):
            continue
        words = redact(one_line(block.text))  # Joining lines may have made a secret whole.
        # No fact of memory has such a date, so none shares its ID with an instruction.
        identifier = fact_id(words, meta._replace(date=INSTRUCTION))
        context = CONTEXT_SEPARATOR.join(block.context)
        facts.append(
            Fact(
                identifier, words, context, INSTRUCTION, file.name, False, file.name, block.line,
                block.end_line, INSTRUCTION, False, meta, block.shape,
            )
        )  # fmt: skip
    return facts
