"""Results that are kept for as long as the run or dataset they describe."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

T = TypeVar("T")
_MEMOS: WeakKeyDictionary[object, dict[str, dict[Hashable, Any]]] = WeakKeyDictionary()


def memo(owner: object, topic: str, key: Hashable, make: Callable[[], T], keep: int = 2) -> T:
    """The latest few results on each topic. A result must not refer to its owner."""
    results = _MEMOS.setdefault(owner, {}).setdefault(topic, {})
    results[key] = results.pop(key) if key in results else make()
    while len(results) > keep:
        del results[next(iter(results))]
    return cast(T, results[key])
