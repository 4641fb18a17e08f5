"""JSON that people can read, and checked access to JSON that they may have edited."""

import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from keel_fkbel.errors import InputError

Document = dict[str, Any]

_LARGEST = sys.float_info.max
_WIDTH = 100


def read_json(path: Path) -> Field:
    try:
        return Field(json.loads(path.read_bytes()), path)
    except json.JSONDecodeError as error:
        raise InputError(f"damaged JSON: {error.msg}", path, error.lineno) from None
    except ValueError, RecursionError:
        raise InputError("this is not a JSON file", path) from None


def json_text(value: Any, indent: str = "") -> str:
    """Strict JSON, with whatever is short or flat on one line."""
    line = json.dumps(value, ensure_ascii=False, allow_nan=False, default=lambda v: v.item())
    inner = indent + "  "
    if isinstance(value, dict) and len(line) > _WIDTH:
        members = (f"{json_text(key)}: {json_text(item, inner)}" for key, item in value.items())
        return f"{{\n{inner}" + f",\n{inner}".join(members) + f"\n{indent}}}"
    if isinstance(value, list) and len(line) > _WIDTH and isinstance(value[0], dict | list):
        items = (json_text(item, inner) for item in value)
        return f"[\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}]"
    return line


@dataclass(frozen=True)
class Field:
    """A value in a JSON file. Each accessor returns what was asked for or names the fault."""

    value: Any
    path: Path
    place: str = ""

    def require(self, holds: bool, expectation: str) -> None:
        if not holds:
            raise InputError(f"{self.place or 'the content'} must {expectation}", self.path)

    def __getitem__(self, key: str) -> Field:
        """A member. One that is absent holds None."""
        self.require(isinstance(self.value, dict), "be an object")
        return Field(self.value.get(key), self.path, f"{self.place}.{key}".lstrip("."))

    def each[T](self, read: Callable[[Field], T], length: int | None = None) -> tuple[T, ...]:
        self.require(isinstance(self.value, list), "be a list")
        self.require(length in (None, len(self.value)), f"hold {length} items")
        return tuple(
            read(Field(item, self.path, f"{self.place}[{index}]"))
            for index, item in enumerate(self.value)
        )

    def otherwise(self, default: Any) -> Field:
        return Field(default, self.path, self.place) if self.value is None else self

    def optional[T](self, read: Callable[[Field], T]) -> T | None:
        return None if self.value is None else read(self)

    def text(self) -> str:
        self.require(isinstance(self.value, str), "be text")
        self.require(self.value.encode(errors="replace").decode() == self.value, "be Unicode text")
        return str(self.value)

    def flag(self) -> bool:
        self.require(isinstance(self.value, bool | None), "be true or false")
        return bool(self.value)

    def number(self) -> float:
        finite = type(self.value) in (int, float) and abs(self.value) <= _LARGEST
        self.require(finite, "be a number")
        return float(self.value)

    def degree(self) -> float:
        self.require(0 <= self.number() <= 1 + 1e-6, "be from 0 to 1")  # shares may round up
        return self.number()

    def choice[T](self, meanings: Mapping[str, T]) -> T:
        if self.text() not in meanings:
            known = ", ".join(list(meanings)[:8]) + ", ..." * (len(meanings) > 8)
            self.require(False, f"be one of [{known}], not '{self.value}'")
        return meanings[self.value]
