"""From the text of memory files to facts."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from moh.base.text import one_line
from moh.memory.fact import TYPES, USUAL_TOPICS, Fact, FactMeta, Replaces
from moh.memory.identity import fact_id
from moh.memory.markdown.blocks import Block, blocks
from moh.memory.markdown.index_lines import parse_index_line
from moh.memory.markdown.layout import MemoryFile, memory_file_at
from moh.memory.markdown.line import parse_line, unescape_comments
from moh.memory.resolution import resolve
from moh.secrets.detect import find_secrets, redact
from moh.secrets.in_files import without_secrets
from moh.syntax.front_matter import front_matter
from moh.syntax.markdown import Line, scan

Cut = Callable[[list[Line]], Iterable[Block]]
"""A way to cut a file into blocks, for files that are not memory's own."""

CONTEXT_SEPARATOR = " > "
_PURGE_MARKER = r"purged ([0-9a-f]{7})((?: replaces [0-9a-f]{7})*)"
_WORDS_IN_A_STATEMENT = 5


def read_lines(texts: Mapping[str, str]) -> list[Fact]:
    """Every line of memory with its status, from the texts of files by their paths in a repository.

    That includes notes, copies, index lines that only repeat a fact, and purge markers.
    """
    files = filter(None, map(memory_file_at, sorted(texts)))
    return resolve([fact for file in files for fact in parse_file(file, texts[file.name])])


def parse_file(file: MemoryFile, text: str, cut: Cut | None = None) -> list[Fact]:
    """What one file says, before other files have had their say on its status."""
    secrets = find_secrets(text)
    lines = scan(without_secrets(text, secrets))
    facts = _facts_in(file, lines, _without_secrets if secrets else one_line, cut)
    if secrets or any(line.is_masked for line in lines):
        tidy = _without_first_secrets if secrets else one_line
        return _with_ids_of(_facts_in(file, scan(text, mask=False), tidy, cut), facts)
    return facts


def _with_ids_of(fuller: list[Fact], facts: list[Fact]) -> list[Fact]:
    """Give each fact the ID of the one on its line in a fuller reading of the file.

    Other facts name it by that ID, which therefore must not change as moh learns to withhold more.
    """
    owners = {number: old for old in fuller for number in range(old.line, old.end_line + 1)}
    named, taken = [], set()
    for fact in facts:
        old = owners.get(fact.line)
        named.append(fact._replace(id=old.id) if old and old.line not in taken else fact)
        taken.add(old.line if old else 0)
    return named


def _facts_in(file: MemoryFile, lines: list[Line], tidy: Callable[[str], str], cut: Cut | None) -> list[Fact]:
    front = front_matter(lines)
    file = file._replace(topic=_topic(file, front))
    type = file_type(file, lines)
    context = cache(lambda parts: tidy(CONTEXT_SEPARATOR.join(parts)))
    comments = {line.number for line in lines if line.hidden or line.is_masked or line.kind == "comment"}
    facts = (
        _fact(block, tidy(block.text), context(block.context), file, type, comments)
        for block in (*_described(front), *(cut or _statements)(lines))
    )
    return [fact for fact in facts if fact]


def file_type(file: MemoryFile, lines: list[Line]) -> str:
    """The type that a file's facts have unless their metadata says otherwise."""
    if file.origin == "notes":
        return "note"
    stated = front_matter(lines).get("type", ("",))[0].partition("#")[0].strip().lower()
    guesses = (stated, USUAL_TOPICS.get(file.topic), re.split(r"[/_-]", file.topic)[0])
    return next((guess for guess in guesses if guess and guess in TYPES), "project")


def _without_secrets(text: str) -> str:
    return redact(one_line(text))


def _without_first_secrets(text: str) -> str:
    line = one_line(text)
    return without_secrets(line, [secret for secret in find_secrets(line) if not secret.is_new_form])


def _topic(file: MemoryFile, front: Mapping[str, tuple[str, Line]]) -> str:
    named = one_line(front["topic"][0]) if "topic" in front and file.origin in ("new", "archive") else ""
    return named or file.topic


def _described(front: Mapping[str, tuple[str, Line]]) -> Iterator[Block]:
    """The description and summary in the front matter, as blocks.

    Tools that keep one lesson to a file often put it there.
    """
    title = tuple(front[key][0] for key in ("title", "name") if key in front)[:1]
    for key in ("description", "summary"):
        if key in front:
            text, line = front[key]
            yield Block("front", text, title, line.number, line.number)


def _statements(lines: list[Line]) -> Iterator[Block]:
    """The blocks that state something.

    Most headings and labels do not: they are context for what is under them.
    """
    found = blocks(lines)
    for block, following in zip(found, [*found[1:], None], strict=False):
        if block.shape == "heading":
            is_bare = following is None or len(following.context) <= len(block.context)
            if is_bare and block.context and len(block.text.split()) >= _WORDS_IN_A_STATEMENT:
                yield block
        elif not (block.has_children and block.text.rstrip("*_ ").endswith((":", "："))):
            yield block


def _fact(
    block: Block, written: str, context: str, file: MemoryFile, type: str, comments: set[int]
) -> Fact | None:
    text, topic = written, file.topic
    if file.origin == "index":
        entry = parse_index_line(text)
        if entry.only_points:
            return None
        text, type = entry.text, entry.type or type
        topic = entry.targets[0].removeprefix("./").rpartition(".")[0] if entry.targets else topic
    is_summary = file.origin == "index" and text != written
    if is_summary or file.origin == "notes":
        text, meta = unescape_comments(text), FactMeta()
    else:
        text, meta = parse_line(text)
    if not text:
        return None
    identifier = fact_id(text, meta)
    if file.origin == "archive" and (marker := re.fullmatch(_PURGE_MARKER, written)):
        identifier, text = marker[1], ""
        meta = FactMeta(replaces=tuple(Replaces(old) for old in marker[2].split()[1::2]))
    commented = bool(comments) and not comments.isdisjoint(range(block.line, block.end_line + 2))
    movable = block.shape in ("item", "paragraph", "row") and not block.has_children and not commented
    return Fact(
        identifier, text, context, meta.type or type, topic, file.private, file.name, block.line,
        block.end_line, file.origin, movable, meta, block.shape, is_global=file.is_global,
    )  # fmt: skip
