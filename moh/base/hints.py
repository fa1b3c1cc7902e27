"""What hooks and quick calls use of `typing`, without the cost of it. Type checkers see the real names.

Loading `typing` costs half of a tool hook, and making some fifty of its named tuples a quarter of a search.
At run time these hints say less than the real ones, so give none of them to Typer or to `get_args`.
"""

__all__ = [
    "TYPE_CHECKING", "Any", "ClassVar", "Final", "Literal", "NamedTuple", "NoReturn", "Protocol", "Self",
    "TypeVar",
]  # fmt: skip

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any, ClassVar, Final, Literal, NamedTuple, NoReturn, Protocol, Self, TypeVar
else:
    from collections import namedtuple
    from itertools import count
    from operator import itemgetter

    _WORTH_COMPILING = 200  # Calls. A class that is made in bulk then takes the real one's quicker parts.

    class _Anything:
        """A hint that says nothing, whatever is put in its brackets."""

        def __class_getitem__(cls, _):
            return object

    Any = NoReturn = Protocol = Self = object
    ClassVar = Final = Literal = _Anything

    def TypeVar(name, *constraints, **bounds):  # noqa: N802
        return object

    class _NamedTupleType(type):
        """Turns a class's annotations into fields, as `typing` does, but compiles no code yet."""

        def __new__(mcs, name, bases, namespace):
            cls = super().__new__(mcs, name, bases, {"__slots__": (), **namespace})
            if bases != (tuple,) and NamedTuple in bases:
                cls._fields = cls.__match_args__ = tuple(cls.__annotations__)
                cls._field_defaults = {field: namespace[field] for field in cls._fields if field in namespace}
                cls._calls = count()
                for position, field in enumerate(cls._fields):
                    setattr(cls, field, property(itemgetter(position)))
            return cls

        @property
        def __signature__(cls):
            from inspect import signature

            return signature(cls._compiled())

        def _compiled(cls):
            return namedtuple(cls.__name__, cls._fields, defaults=cls._field_defaults.values())

    class NamedTuple(tuple, metaclass=_NamedTupleType):
        def __new__(cls, /, *values, **named):
            if next(cls._calls) == _WORTH_COMPILING:
                compiled = vars(cls._compiled())
                for name in ("__new__", *cls._fields):
                    setattr(cls, name, compiled[name])
            if len(values) == len(cls._fields) and not named:
                return tuple.__new__(cls, values)
            rest, defaults = cls._fields[len(values) :], cls._field_defaults
            try:
                values += tuple([named.pop(field) if field in named else defaults[field] for field in rest])
            except KeyError as missing:
                raise TypeError(f"{cls.__name__}() lacks the field {missing}") from None
            if named:
                raise TypeError(f"{cls.__name__}() cannot take {', '.join(named)}")
            return cls._make(values)

        @classmethod
        def _make(cls, values):
            made = tuple.__new__(cls, values)
            if len(made) != len(cls._fields):
                raise TypeError(f"{cls.__name__} has {len(cls._fields)} fields, not {len(made)}")
            return made

        def _replace(self, /, **changes):
            changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
            if changes:
                raise ValueError(f"{type(self).__name__} has no field {', '.join(changes)}")
            return changed

        __replace__ = _replace

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def __getnewargs__(self):
            return tuple(self)

        def __repr__(self):
            fields = ", ".join(f"{field}={value!r}" for field, value in self._asdict().items())
            return f"{type(self).__name__}({fields})"
