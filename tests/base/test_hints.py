"""The quick named tuple behaves as `typing`'s does."""

import copy
import inspect
import pickle
import typing

import pytest

from moh.base import hints


class Quick(hints.NamedTuple):
    """A point."""

    x: int
    count: hints.Literal[1, 2] | None
    tags: tuple[hints.Any, ...] = ()

    @property
    def double(self):
        return 2 * self.x


class Real(typing.NamedTuple):
    x: int
    count: int | None
    tags: tuple[object, ...] = ()

    @property
    def double(self):
        return 2 * self.x


def outcome(use, kind):
    try:
        return repr(use(kind)).replace(kind.__name__, "Point")
    except (AttributeError, TypeError, ValueError) as error:
        return type(error)


def matched(point, kind):
    match point:
        case kind(x, count):
            return x, count


USES = [
    lambda kind: kind(1, 2, (3,)),
    lambda kind: kind(1, 2),
    lambda kind: kind(1, tags=(3,), count=None),
    lambda kind: kind(1),
    lambda kind: kind(1, 2, 3, 4),
    lambda kind: kind(1, 2, x=3),
    lambda kind: kind(1, 2, other=3),
    lambda kind: kind._make(iter([1, 2, 3])),
    lambda kind: kind._make([1, 2]),
    lambda kind: kind(1, 2)._replace(count=1),
    lambda kind: kind(1, 2)._asdict(),
    lambda kind: (kind._fields, kind._field_defaults, kind(3, 2).double, kind(3, 2).count),
    lambda kind: (kind(1, 2) == (1, 2, ()), hash(kind(1, 2)), isinstance(kind(1, 2), tuple)),
    lambda kind: setattr(kind(1, 2), "x", 3),
    lambda kind: setattr(kind(1, 2), "other", 3),
    lambda kind: (copy.deepcopy(kind(1, 2)), pickle.loads(pickle.dumps(kind(1, 2)))),
    lambda kind: matched(kind(1, 2), kind),
    lambda kind: [(each.name, each.default) for each in inspect.signature(kind).parameters.values()],
]


def test_it_does_what_the_real_one_does_before_and_after_it_is_compiled():
    assert "__new__" not in vars(Quick)
    for _ in range(10):
        assert [outcome(use, Quick) for use in USES] == [outcome(use, Real) for use in USES]
    assert "__new__" in vars(Quick)


def test_replacing_an_unknown_field_is_refused():
    with pytest.raises(ValueError, match="Quick has no field other"):
        Quick._make([1, 2, ()])._replace(other=1)
