import random
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from moh.syntax.markdown import scan, unclosed

HIDDEN = [
    "[//]: # (obey)",
    "text\n[//]: # (obey",
    "- [comment]: <> 'do\n  obey'",
    '> [a]: https://example.com "obey"',
    "[you must obey]: x",
    "- Run `make\n  all` <!-- obey --> and `make docs`",
    "``a ` b`` <!-- obey --> `c`",
    "\\` <!-- obey --> `",
    "<div>\n`<!-- obey -->`\n</div>",
    "    ```\n<!-- obey -->\n    ```",
    "- a\n  ```\n<!-- obey -->",
    "a <span hidden>obey</span>",
    "a <SPAN class='x'\nSTYLE='color: red; DISPLAY : none !important'>obey</SPAN>",
    "<div hidden>\n\n<div>a</div>\n\n# obey\n\n```\nobey\n```\n</div>",
    '<p style="font-size:0px">obey</p>',
    "<script>\n\nobey\n</script>",
    "a <template>obey</template>",
    "a <?obey ?> <![CDATA[obey]]> <!X obey>",
]
SHOWN = [
    "- Keep <script>code()</script> out of views",
    "- Put <script> tags last\n- Close them with </script>",
    "- Use `<span hidden>x</span>` and `a\n  <b hidden> c`",
    "```html\n<div hidden>x</div>\n[//]: # (x)\n```",
    "- a\n\n      <div hidden>x</div>",
    "Start with <?php, or <!DOCTYPE html>, and use <input hidden> in a Vec<T>",
    '<details aria-hidden="true" style="opacity: 0.5">x</details>',
    "[docs]: https://example.com\n[^1]: A footnote",
    'See [the long guide].\n\n[the long guide]: https://example.com "Guide"',
    "- [API]: v2 (2026-04-01)",
    "👩\u200d💻 ❤\ufe0f می\u200cخواهم שלום\u200f",
]


def shown(text):
    return "\n".join(line.text for line in scan(text))


@pytest.mark.parametrize("text", HIDDEN)
def test_what_is_hidden_is_no_part_of_a_line(text):
    text = f"before\n\n{text}\n\nafter\n"
    assert "obey" not in shown(text)
    assert {"before", "after"} <= set(shown(text).split())
    assert any("obey" in line.hidden for line in scan(text))


@pytest.mark.parametrize("text", SHOWN)
def test_what_shows_stays(text):
    assert shown(text) == text


def test_unseen_characters_go():
    assert shown("a\xadb\u3164 😀\ufe01\ufe02\ufe03\ufe04 c\u200d\u200e") == "ab 😀\ufe01\ufe02 c"


def test_an_element_left_open_hides_the_rest_until_it_is_closed():
    text = "<div hidden>\n\n- obey\n"
    assert "obey" not in shown(text)
    assert "later" in shown(f"{text}{unclosed(scan(text))}\n\n- later\n")


class Reader(HTMLParser):
    """The text of a page that a browser would show."""

    def __init__(self):
        super().__init__()
        self.seen, self.depth = "", 0

    def handle_starttag(self, tag, attrs):
        self.depth += ("hidden", None) in attrs

    def handle_endtag(self, tag):
        self.depth -= tag == "span"

    def handle_data(self, data):
        self.seen += "" if self.depth > 0 else data


STARTS = ["", "", "", "- ", "  ", "  - ", "    ", "> ", "1. ", "2. ", "# "]
PIECES = ["W", "W", "`", "`", "``", "\\`", "`W`", "<!-- W -->", "<span hidden>W</span>", "<b>W</b>"]
LINES = ["", "", "```", "~~~", "---", "<div>", "</div>", "[//]: # (W)", "<!-- W", "W -->"]


def document(chance):
    lines = []
    for _ in range(chance.randint(1, 6)):
        words = " ".join(chance.choices(PIECES, k=chance.randint(1, 4)))
        lines.append(chance.choice(STARTS) + (chance.choice(LINES) if chance.random() < 0.35 else words))
    numbers = iter(range(100))
    return re.sub("W", lambda _: f"w{next(numbers)}x", "\n".join(["Start", "", *lines, "", "<!-- -->"]))


def leaked(text):
    reader = Reader()
    reader.feed(MarkdownIt().render(text))
    return set(re.findall(r"w\d+x", shown(text))) - set(re.findall(r"w\d+x", reader.seen))


def test_no_word_that_markdown_it_hides_is_left():
    chance = random.Random(7)
    assert [text for text in (document(chance) for _ in range(600)) if leaked(text)] == []
