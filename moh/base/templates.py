"""The scripts and templates in hooks/."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# The wheel ships the folder inside the package; a checkout has it beside the package.
_FOLDER = _PACKAGE / "hooks" if (_PACKAGE / "hooks").is_dir() else _PACKAGE.parent / "hooks"


def template(name: str, /, **values: str) -> str:
    """The text of hooks/`name`, with each `@KEY@` replaced by the value of `key`."""
    text = (_FOLDER / name).read_text(encoding="utf-8")
    return re.sub(r"@([A-Z_]+)@", lambda slot: values[slot[1].lower()], text)
