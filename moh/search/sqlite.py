"""SQLite from CPython's own module. `sqlite3` adds only adapters for dates, at a twentieth of a search."""

from moh.base.hints import TYPE_CHECKING

__all__ = ["Connection", "DatabaseError", "Error", "OperationalError", "connect"]

if TYPE_CHECKING:
    from sqlite3 import Connection, DatabaseError, Error, OperationalError, connect
else:
    from _sqlite3 import Connection, DatabaseError, Error, OperationalError, connect
