"""What became of a retired fact, so that an old ID leads to the one that stands today."""

from moh.base.errors import Refused
from moh.memory.catalog import Catalog
from moh.memory.fact import Fact


def heir_of(catalog: Catalog, fact: Fact) -> Fact | None:
    """The fact that stands at the end of a chain of replacements and restorings, if one does."""
    seen = set()
    while fact.status != "active" and fact.id not in seen:
        seen.add(fact.id)
        following = catalog.with_id(fact.replaced_by) if fact.replaced_by else _saved_again(catalog, fact)
        fact = next(iter(following), fact)
    return fact if fact.status == "active" else None


def retired(catalog: Catalog, fact: Fact, command: str) -> Refused:
    """The answer to a command that needs a standing fact, and was given the ID of a retired one."""
    if not fact.text:
        return Refused(f"{fact.id} was purged, so its text is gone")
    fate = "forgotten" if fact.status == "archived" else "replaced"
    heir = heir_of(catalog, fact)
    if heir is None:
        return Refused(f"{fact.id} was {fate}; `moh restore {fact.id}` brings it back")
    fate = "restored as" if fact.status == "archived" and heir.text == fact.text else "replaced by"
    return Refused(f"{fact.id} was {fate} {heir.id}; use that ID, as in `moh {command} {heir.id}`")


def _saved_again(catalog: Catalog, fact: Fact) -> list[Fact]:
    """The later copies of a forgotten fact, the latest first."""
    copies = catalog.copies(fact.text, fact.note) if fact.text else []
    later = (
        copy for copy in copies if copy.note.again > fact.note.again and copy.is_global == fact.is_global
    )
    return sorted(later, key=lambda copy: -copy.note.again)
