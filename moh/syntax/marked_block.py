"""moh's own lines inside someone else's file, between two markers. Taking them out restores every byte."""

from typing import NamedTuple

from moh.base.text import newline_of, split_lines

_LINE_ENDS = ("\n", "\r")


class MarkedBlock(NamedTuple):
    begin: str
    end: str
    spaced: bool = False
    """Whether a blank line sets the block off from the text before it."""

    def found_in(self, text: str) -> bool:
        return self.span(split_lines(text)) is not None

    def put(self, text: str, body: str, *, after: int | None = None, indent: int = 0) -> str:
        """Add the block after the first `after` lines or at the end, or renew it where it is."""
        lines, newline = split_lines(text), newline_of(text)
        own = [self.begin, *body.splitlines(), self.end]
        block = newline.join(" " * indent + line if line else "" for line in own)
        if span := self.span(lines):
            last = lines[span.stop - 1]
            ending = last[len(last.rstrip("\r\n")) :]
            return "".join([*lines[: span.start], block, ending, *lines[span.stop :]])
        at = len(lines) if after is None else after
        head, tail = "".join(lines[:at]), "".join(lines[at:])
        gap = newline if self.spaced and head else ""
        if head and not head.endswith(_LINE_ENDS):
            # The file goes on lacking a last line end, which tells `remove` that this one is moh's.
            return head + newline + gap + block
        return head + gap + block + newline + tail

    def remove(self, text: str) -> str:
        lines = split_lines(text)
        span = self.span(lines)
        if span is None:
            return text
        head, tail = lines[: span.start], lines[span.stop :]
        if self.spaced and head and not head[-1].strip("\r\n"):
            head.pop()
        if head and not lines[span.stop - 1].endswith(_LINE_ENDS):
            head[-1] = head[-1].rstrip("\r\n")
        return "".join(head + tail)

    def span(self, lines: list[str]) -> slice | None:
        """The lines of the block, markers included, or None.

        A marker that has lost its partner is left alone, along with the user's lines around it.
        """
        start = None
        for number, line in enumerate(lines):
            if line.strip() == self.begin:
                start = number
            elif line.strip() == self.end and start is not None:
                return slice(start, number + 1)
        return None


HASH_BLOCK = MarkedBlock("# >>> moh >>>", "# <<< moh <<<")
"""For shell and YAML."""
MARKDOWN_BLOCK = MarkedBlock("<!-- moh:begin -->", "<!-- moh:end -->", spaced=True)
