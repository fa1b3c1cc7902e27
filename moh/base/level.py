"""How much a problem or a finding matters."""

from typing import Literal

Level = Literal["error", "warning", "note"]
