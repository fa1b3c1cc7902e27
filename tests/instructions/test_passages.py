"""The reader of blocks that stand alone."""

import pytest

from moh.instructions.files import InstructionFile
from moh.memory.instructed import parse_instructions
from moh.memory.markdown.passages import LONGEST


def read(text):
    return [(fact.line, fact.text) for fact in parse_instructions(InstructionFile("AGENTS.md"), text)]


CASES = {
    "an item has its lead-in": (
        "**Never merge when:**\n\n- The build is still red\n- A review has asked for changes\n",
        [
            (3, "Never merge when: The build is still red"),
            (4, "Never merge when: A review has asked for changes"),
        ],
    ),
    "a label without a colon": (
        "**Kilns** (all three)\n- Fire them on Fridays only\n",
        [(2, "Kilns (all three): Fire them on Fridays only")],
    ),
    "bold rules and labels": (
        "**Always sign commits**\n\n## Web\n- **Semantic HTML**\n\n**Fuel**\n\nWood is dried for a year.\n",
        [(1, "Always sign commits"), (4, "Semantic HTML"), (8, "Fuel: Wood is dried for a year.")],
    ),
    "the good example is not under the ban": (
        "## Don't\n\nBad:\n```\nfire(wet)\n```\nGood:\n```\nfire(dry)\n```\n- ✅ Dry the clay for a week\n",
        [(5, "Don't: Bad: `fire(wet)`"), (9, "Good: `fire(dry)`"), (11, "✅ Dry the clay for a week")],
    ),
    "names are enumerated": ("We support:\n- Linux\n- macOS 14\n", [(2, "We support: Linux; macOS 14")]),
    "a nested item has its parent": (
        "- Keep the kiln room locked at night\n  - The key hangs by the door\n",
        [
            (1, "Keep the kiln room locked at night"),
            (2, "Keep the kiln room locked at night: The key hangs by the door"),
        ],
    ),
    "a filler introduces nothing": (
        "The linter decides. In particular:\n\n- Lines end at column eighty\n",
        [(1, "The linter decides."), (3, "Lines end at column eighty")],
    ),
    "a lead-in to nothing": ("Key requirements:\n\n## Next\n\n- Notes:\n", []),
    "a heading that forbids": (
        "## Never\n\n- Push to main from a laptop\n",
        [(3, "Never: Push to main from a laptop")],
    ),
    "a heading that states": (
        "# Kiln\n\n## Fire only when someone is in\n",
        [(3, "Fire only when someone is in")],
    ),
    "a procedure": (
        "To release:\n\n1. Bump the version\n1. Build it:\n   ```sh\n   make dist\n   ```\n"
        "1. Upload it\n   - to the mirror\n",
        [(3, "To release: 1. Bump the version 2. Build it: `make dist` 3. Upload it: to the mirror")],
    ),
    "numbered rules": (
        "1. Never push to main\n2. Always sign commits\n",
        [(1, "Never push to main"), (2, "Always sign commits")],
    ),
    "commands": (
        "```sh\ncd web\n# Unit tests\njust unit \\\n  --fast\njust report\n"
        "$ just e2e  # slow\necho 'a # b'\n```\n",
        [
            (4, "In `web`: Unit tests: `just unit --fast`; `just report`"),
            (7, "In `web`: Unit tests: `just e2e` (slow)"),
            (8, "In `web`: Unit tests: `echo 'a # b'`"),
        ],
    ),
    "commands in sequence": (
        "Run in this order:\n```\nmake gen  # models\nmake test # all\n```\n",
        [(3, "Run in this order: `make gen` (models); `make test` (all)")],
    ),
    "an indented bad example": (
        "- Bind every query parameter\n\n  **Never do this**:\n\n      run(a + b)\n      done()\n",
        [
            (1, "Bind every query parameter"),
            (5, "Bind every query parameter: Never do this: `run(a + b) ↵ done()`"),
        ],
    ),
    "an example after a ban": (
        "Never log a token. For example:\n\n```py\nlog(token)\n```\n",
        [(4, "Never log a token: `log(token)`")],
    ),
    "good and bad examples": (
        "```js\n// Bad\nvar a\n// Good\nlet a = `x`\n```\n",
        [(2, "`// Bad ↵ var a`"), (4, "`` // Good ↵ let a = `x` ``")],
    ),
    "a table": (
        "| Avoid | Use |\n|---|---|\n| `npm` | `pnpm` |\n| a \\| b | |\n",
        [(3, "Avoid: `npm`; Use: `pnpm`"), (4, "Avoid: a | b")],
    ),
    "a tree": (
        "```\nsrc/\n├── api/\n│   └── v1.py  # routes\n└── db/  # models\n```\n",
        [(4, "`src/api/v1.py`: routes"), (5, "`src/db/`: models")],
    ),
    "tasks": ("- [ ] Order bricks\n- [/] Rewire\n- [x] Paint\n\n## Next steps\n\n- Hire a potter soon\n", []),
    "a checklist": ("## Checklist\n\n- [ ] The changelog is updated\n", [(3, "The changelog is updated")]),
    "pointers and layout": (
        "@docs/a.md\n\n- [Style](#style)\n\n<details>\n\nThis file provides guidance to agents.\n",
        [],
    ),
    "stars of globs": ("- **Lint** `**/a` and src/**/b/**/c\n", [(1, "Lint `**/a` and src/**/b/**/c")]),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_blocks_stand_alone(text, expected):
    assert read(text) == expected
    assert read(text.replace("\n", "\r\n")) == expected


def test_a_long_block_is_split_between_sentences_and_each_part_keeps_the_lead_in():
    sentences = [f"Sentence {n} says something about the kiln." for n in range(30)]
    parts = [text for _, text in read(f"Unless it rains:\n\n- {' '.join(sentences)}\n")]
    assert len(parts) > 1
    assert all(len(part) <= LONGEST and part.startswith("Unless it rains: ") for part in parts)
    assert " ".join(part.removeprefix("Unless it rains: ") for part in parts) == " ".join(sentences)


def test_a_long_procedure_keeps_its_numbers():
    steps = [f"{n}. Turn the wheel of the kiln for the time numbered {n}" for n in range(1, 30)]
    parts = [text for _, text in read("\n".join(steps))]
    assert len(parts) > 1
    assert " ".join(parts) == " ".join(steps)


def test_an_example_keeps_a_ban_that_is_sentences_above_it():
    reasons = "It was slow in March, when the shop was busy and the queue grew. " * 3
    assert read(f"Never poll. {reasons}\n\n```py\npoll()\n```\n")[-1] == (4, "Never poll: `poll()`")


def test_memory_keeps_its_texts_and_gains_the_lead_in_only_as_it_is_served(repo):
    repo.write({".agents/memory/project-conventions.md": "Never merge when:\n\n- The build is red\n"})
    assert "The build is red" in repo.facts()
    assert "- Never merge when: The build is red\n" in repo.moh("recall").out
