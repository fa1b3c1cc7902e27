"""Instructions cut into blocks that stand alone: each says enough to be followed with nothing around it.

Instruction files and `moh import` are read this way. Memory folders are not, as their facts keep their IDs.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from moh.base.text import one_line, shorten
from moh.language.rules import cues_in
from moh.language.sentences import masked, sentences_of
from moh.memory.markdown.blocks import BULLET, ENDS_WITH_META, Block, blocks
from moh.memory.markdown.code_blocks import code_passages
from moh.memory.markdown.cues import (
    is_task,
    names_rules,
    names_steps,
    says_nothing,
    shows_the_right_way,
    turns_meaning,
)
from moh.memory.screening import MAX_LENGTH
from moh.syntax.markdown import Line

LONGEST = MAX_LENGTH - 20
"""The length at which a passage is split. It is a little under the limit for a fact."""

_LONGEST_LEAD = 160
_LONGEST_PARENT = 90
_WORDS_IN_A_FRAGMENT = 3
_WORDS_IN_A_STATEMENT = 5
_DEEPEST = 12
_COLONS = (":", "：")
_BOLD = r"(?<![\w/*])\*\*(?=[^\s/.])((?:`[^`]*`|[^*`])+)(?<=\S)\*\*(?!/)"  # Not the stars of a glob.
_TAG = r"</?(?:details|summary|br|p|div|b|img|a)\b[^<>]*>|^</?[\w-]+>$|^\[![A-Z]+\]"


class _Branch(NamedTuple):
    block: Block
    children: list["_Branch"]


def passages(lines: list[Line]) -> list[Block]:
    """The blocks of a text that stand alone, in order. Tasks are among them: `cues.is_task` tells those."""
    return list(_PassageReader(lines).read())


class _PassageReader:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines

    def read(self) -> Iterator[Block]:
        found = map(_labelled, self._blocks())
        sections: list[tuple[Block | None, list[Block]]] = [(None, [])]
        for block in found:
            if block.shape == "heading":
                sections.append((block, []))
            elif block.text:
                sections[-1][1].append(block)
        for (heading, body), (following, _) in zip(sections, [*sections[1:], (None, [])], strict=True):
            if heading and not body and _is_statement(heading, following):
                yield heading._replace(text=heading.text.rstrip(":："))
            above = (*heading.context, heading.text) if heading else ()
            context = tuple(shorten(_plain(title), _LONGEST_LEAD) for title in above if title)
            lead = [context[-1]] if context and turns_meaning(context[-1]) else []
            for passage in self._siblings(_nested(body), lead, context):
                yield passage._replace(context=context, has_children=False)

    def _blocks(self) -> Iterator[Block]:
        """The blocks, where code that is only indented is known as code."""
        margin = 0
        for block in blocks(self._lines):
            if block.shape == "paragraph" and block.indent >= margin + 4:
                yield block._replace(shape="code")
                continue
            if block.shape == "item":
                marker = BULLET.match(self._lines[block.line - 1].text)
                margin = marker.end() if marker else block.indent + 2
            elif block.shape != "code":
                margin = block.indent
            yield block

    def _siblings(self, nodes: list[_Branch], lead: list[str], context: tuple[str, ...]) -> Iterator[Block]:
        """Passages from blocks at one depth. A paragraph may introduce the list, code or table after it."""
        runs = self._runs(nodes)
        own: list[str] = []
        for run, following in zip(runs, [*runs[1:], None], strict=False):
            first = run[0].block
            if first.shape != "paragraph":
                yield from self._run(run, lead + own, context)
                own = []
                continue
            stated, introduction = _split_lead_in(
                first.text, following[0].block if following else None, is_paragraph=True
            )
            yield from _prose(first._replace(text=stated), lead + own)
            if introduction and following is None and len(introduction.split()) > 2 * _WORDS_IN_A_STATEMENT:
                yield from _prose(first._replace(text=introduction), lead + own)
            own = (own[-1:] if not stated and own and introduction else []) + [introduction] * bool(
                introduction
            )

    def _runs(self, nodes: list[_Branch]) -> list[list[_Branch]]:
        """Each list, table and series of code blocks as one run, and each paragraph as its own."""

        def kind(node: _Branch) -> object:
            block = node.block
            return block.line if block.shape == "paragraph" else (block.shape, bool(self._number(block)))

        return [list(run) for _, run in groupby(nodes, kind)]

    def _run(self, run: list[_Branch], lead: list[str], context: tuple[str, ...]) -> Iterator[Block]:
        first = run[0].block
        if first.shape == "code":
            room = LONGEST - len(_led(lead, ""))
            for node in run:
                pieces = list(code_passages(node.block, self._code(node.block), room))
                if lead and names_steps(lead[-1]):
                    yield from _packed(pieces, lead, "; ")
                else:
                    yield from (piece._replace(text=_led(lead, piece.text)) for piece in pieces)
        elif first.shape == "row":
            names = self._cells(first.line - 2) if set(self._raw(first.line - 1)) <= set("|-: \t>") else []
            for node in run:
                yield from _prose(node.block._replace(text=_row(names, self._cells(node.block.line))), lead)
        elif self._is_procedure(run, [*context[-1:], *lead]):
            yield from self._procedure(run, lead)
        elif lead and all(map(_is_fragment, run)):
            yield from _packed([node.block for node in run], lead, "; ")
        else:
            for node in run:
                yield from self._item(node, lead, context)

    def _item(self, node: _Branch, lead: list[str], context: tuple[str, ...]) -> Iterator[Block]:
        block = node.block
        if is_task(block.text, (*context, *lead)):
            yield block
            return
        text = re.sub(r"^\[.\] ", "", block.text)
        stated, introduction = _split_lead_in(text, node.children[0].block if node.children else None)
        if introduction and not node.children:  # What it announces is missing, or follows unindented.
            stated, introduction = (
                text.rstrip(":：") if len(text.split()) >= _WORDS_IN_A_STATEMENT else "",
                "",
            )
        elif node.children and not introduction and len(text.split()) <= _WORDS_IN_A_FRAGMENT:
            stated, introduction = "", text
        yield from _prose(block._replace(text=stated), lead)
        parent = introduction or shorten(next(iter(sentences_of(text)), ""), _LONGEST_PARENT)
        yield from self._siblings(node.children, [*lead, parent], context)

    def _is_procedure(self, run: list[_Branch], titles: list[str]) -> bool:
        """Whether a numbered list is steps to take in order, and not rules that happen to be numbered."""
        if len(run) < 2 or not self._number(run[0].block):
            return False
        texts = [node.block.text for node in run]
        is_dated = any(re.search(ENDS_WITH_META, text) for text in texts)
        return (
            not is_dated
            and not any(is_task(text, titles) for text in texts)
            and not names_rules(titles, texts)
        )

    def _procedure(self, run: list[_Branch], lead: list[str]) -> Iterator[Block]:
        steps: list[Block] = []
        for number, node in enumerate(run, self._number(run[0].block)):
            last = node
            while last.children:
                last = last.children[-1]
            text = f"{number}. {self._flattened(node)}"
            steps += _prose(
                node.block._replace(text=text, end_line=last.block.end_line), [], lead, f"{number}. …"
            )
        return _packed(steps, lead, " ")

    def _flattened(self, node: _Branch) -> str:
        """A step with all that stands under it, on one line."""
        block = node.block
        if block.shape == "code":
            return "; ".join(piece.text for piece in code_passages(block, self._code(block), LONGEST // 2))
        parts = [re.sub(r"^\[.\] ", "", block.text), *map(self._flattened, node.children)]
        if len(parts) > 1 and not parts[0].endswith((".", *_COLONS)):
            parts[0] += ":"
        return _joined(parts, "; ").rstrip(":：")

    def _raw(self, number: int) -> str:
        return self._lines[number - 1].text if number > 0 else ""

    def _number(self, block: Block) -> int:
        """The number that an item has in its list, or 0."""
        marker = BULLET.match(self._raw(block.line).lstrip("> ")) if block.shape == "item" else None
        return max(int(marker[2][:-1]), 1) if marker and marker[2][0].isdigit() else 0

    def _code(self, block: Block) -> list[Line]:
        return self._lines[block.line - 1 : block.end_line]

    def _cells(self, number: int) -> list[str]:
        row = self._raw(number).lstrip("> \t").strip().removeprefix("|")
        return [_plain(cell).replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row)]


def _nested(body: list[Block]) -> list[_Branch]:
    """Blocks as a tree, with all that is indented under an item as its children."""
    top: list[_Branch] = []
    parents: list[_Branch] = []
    for block in body:
        while parents and parents[-1].block.indent >= block.indent:
            is_announced = parents[-1].block.text.endswith(_COLONS) and not parents[-1].children
            if is_announced and block.shape == "code":
                break
            parents.pop()
        node = _Branch(block, [])
        (parents[-1].children if parents else top).append(node)
        if block.shape == "item" and len(parents) < _DEEPEST:
            parents.append(node)
    return top


def _plain(text: str) -> str:
    """The text on one line, without bold marks and layout tags."""
    text = one_line(text)
    if "<" in text or text.startswith("[!"):
        text = re.sub(f"(`[^`]*`)|{_TAG}", lambda found: found[1] or "", text).strip()
    return without_bold(text) if "**" in text else text


def _labelled(block: Block) -> Block:
    """The block in plain text. A few bold words alone, unless they are a rule, introduce what follows."""
    text = _plain(block.text)
    is_bold = block.shape == "paragraph" and re.fullmatch(rf"\W{{0,3}}?{_BOLD}", block.text.strip())
    is_label = (
        is_bold and len(text.split()) < _WORDS_IN_A_STATEMENT and not text.endswith((".", "!", *_COLONS))
    )
    return block._replace(text=f"{text}:" if is_label and not cues_in(text) else text)


def without_bold(text: str) -> str:
    return re.sub(f"(`[^`]*`)|{_BOLD}", lambda found: found[1] or found[2], text)


def _is_statement(heading: Block, following: Block | None) -> bool:
    """Whether a heading with nothing under it says something by itself."""
    is_bare = following is None or len(following.context) <= len(heading.context)
    return is_bare and bool(heading.context) and len(heading.text.split()) >= _WORDS_IN_A_STATEMENT


def _split_lead_in(text: str, following: Block | None, *, is_paragraph: bool = False) -> tuple[str, str]:
    """What a paragraph or item says by itself, and what it says of the block after it."""
    shape = following.shape if following else None
    if shape in ("item", "code") and len(text.split()) < _WORDS_IN_A_STATEMENT and turns_meaning(text):
        return "", text
    if shape == "item" and is_paragraph and _is_title(text):
        return "", text
    if not text or not (text.endswith(_COLONS) or shape == "code"):
        return text, ""
    *before, last = sentences_of(text)
    last = last.rstrip(":： ")
    if says_nothing(last):
        # "For example:" leans on the sentence before it. A list's items do without.
        if shape != "code" or not before:
            return " ".join(before), ""
        text = " ".join(before)
        last = before.pop()
    if len(text) <= (_LONGEST_LEAD if shape == "code" else _LONGEST_PARENT):
        return "", text.rstrip(":： ")
    # An example keeps the "never" that was said of it.
    warnings = [sentence for sentence in (*before, last) if shape == "code" and turns_meaning(sentence)]
    lead = warnings[-1] if warnings else last
    is_lost = lead != last or len(last) > _LONGEST_LEAD
    return (text.rstrip(":： ") if is_lost else " ".join(before)), lead


def _is_title(text: str) -> bool:
    """Whether a line is a few words that are no sentence, asides left out."""
    words = masked(text).split()
    return len(words) < _WORDS_IN_A_STATEMENT and text.isascii() and not text.endswith((".", "!", *_COLONS))


def _is_fragment(node: _Branch) -> bool:
    """Whether an item is a mere name in an enumeration."""
    text = node.block.text
    is_sentence = text.startswith("[") or text.endswith((".", "。", *_COLONS)) or not text.isascii()
    return not node.children and len(text.split()) <= _WORDS_IN_A_FRAGMENT and not is_sentence


def _row(names: list[str], cells: list[str]) -> str:
    named = [(name, cell) for name, cell in zip([*names, *[""] * len(cells)], cells, strict=False) if cell]
    return _joined([f"{name.rstrip(':')}: {cell}" if name else cell for name, cell in named], "; ")


def _joined(parts: Sequence[str], separator: str) -> str:
    text = ""
    for part in filter(None, parts):
        text += (" " if text.endswith((".", ";", ",", *_COLONS)) else separator if text else "") + part
    return text


def _led(lead: Sequence[str], text: str) -> str:
    """A text after its lead-ins: the nearest two, and any further one that turns its meaning."""
    if any(map(shows_the_right_way, (*lead[-1:], text))):  # A bare "Don't" above it is meant for the others.
        lead = [part for part in lead if len(part.split()) > 2 or not turns_meaning(part)]
    kept = [part for part in lead[:-2] if turns_meaning(part)][:1] + list(lead[-2:])
    labels = [f"{shorten(part.rstrip('.:： '), _LONGEST_LEAD)}: " for part in kept if part]
    if len(text) <= MAX_LENGTH < len("".join(labels)) + len(text):  # One long sentence, which must fit.
        labels = list(filter(turns_meaning, labels))
    return "".join(labels) + text


def _prose(
    block: Block, lead: Sequence[str], coming: Sequence[str] = (), continued: str = ""
) -> Iterator[Block]:
    """A block with its lead-in, split between sentences if it is long. `coming` is a lead-in added later."""
    if re.search(ENDS_WITH_META, block.text[-2000:]):  # A saved fact is whole, and its ID rests on its words.
        yield block
        return
    room = max(LONGEST - len(_led(lead or coming, "")), LONGEST // 3)
    piece = ""
    for sentence in sentences_of(block.text) if len(block.text) > room else [block.text]:
        if len(piece) > len(continued) and len(piece) + len(sentence) >= room:
            yield block._replace(text=_led(lead, piece.rstrip(":：")))
            piece = continued
        piece = f"{piece} {sentence}".lstrip()
    if piece:
        yield block._replace(text=_led(lead, piece.rstrip(":：")))


def _packed(parts: list[Block], lead: list[str], separator: str) -> Iterator[Block]:
    """Parts that belong together, in as few passages as will hold them."""
    room = LONGEST - len(_led(lead, ""))
    packs = parts[:1]
    for part in parts[1:]:
        text = _joined([packs[-1].text, part.text], separator)
        if len(text) <= room:
            packs[-1] = packs[-1]._replace(text=text, end_line=part.end_line)
        else:
            packs.append(part)
    return (pack._replace(text=_led(lead, pack.text)) for pack in packs)
