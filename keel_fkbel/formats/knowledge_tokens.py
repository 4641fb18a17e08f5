"""The words of a knowledge-base text, read from left to right, a line at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import isnan
from os import PathLike

from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.formats.knowledge_text import BARE_NAME, KEYWORDS

_TOKEN = re.compile(rf'"(?:[^"\\]|\\.)*"|#.*|{BARE_NAME}|\S')


@dataclass
class Line:
    """Keywords match in any case, and a quoted word is never one."""

    tokens: list[str]
    path: str | PathLike[str]
    number: int
    position: int = 0

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.path, self.number)

    def unexpected(self, wanted: str) -> InputError:
        found = f"'{self.peek():.40}'" if self.peek() else "the end of the line"
        return self.error(f"expected {wanted}, not {found}")

    def peek(self, ahead: int = 0) -> str:
        """A token still to come, or "" past the end."""
        index = self.position + ahead
        return self.tokens[index] if index < len(self.tokens) else ""

    def accept(self, phrase: str) -> bool:
        """Pass over these words if they come next."""
        words = phrase.lower().split()
        if any(self.peek(ahead).lower() != word for ahead, word in enumerate(words)):
            return False
        self.position += len(words)
        return True

    def expect(self, phrase: str) -> None:
        if not self.accept(phrase):
            raise self.unexpected(f"'{phrase.replace(' :', ':')}'")

    def finish(self) -> None:
        if self.peek():
            raise self.unexpected("the end of the line")

    def name(self, what: str) -> str:
        token = self.peek()
        if token.startswith('"'):
            try:
                token = json.loads(token, strict=False).encode().decode()
            except ValueError:
                raise self.error(r"a quoted name must be closed, with \" and \\ inside") from None
        elif token.lower() in KEYWORDS:
            raise self.error(f"expected {what}, not the keyword '{token}'; quote it if it is one")
        elif not re.fullmatch(BARE_NAME, token):
            raise self.unexpected(what)
        self.position += 1
        return token

    def choice[T](self, what: str, meanings: Mapping[str, T]) -> T:
        """What the next name stands for. Its case matters only where it tells two apart."""
        name = self.name(what)
        if name in meanings:
            return meanings[name]
        alike = [known for known in meanings if known.casefold() == name.casefold()]
        if len(alike) == 1:
            return meanings[alike[0]]
        listing = f"; there are {', '.join(meanings)}" if 0 < len(meanings) < 10 else ""
        raise self.error(f"'{name}' is not {what}{suggestion(name, meanings) or listing}")

    def real(self) -> float:
        try:
            number = float(self.peek())
        except ValueError:
            raise self.unexpected("a number") from None
        if isnan(number):
            raise self.unexpected("a number")
        self.position += 1
        return number

    def degree(self, what: str) -> float:
        number = self.real()
        if not 0 <= number <= 1 + 1e-6:  # a learnt share may have been rounded up
            raise self.error(f"{what} must be from 0 to 1, not {number:g}")
        return number

    def series[T](self, read: Callable[[], T], separator: str = ",") -> list[T]:
        items = [read()]
        while self.accept(separator):
            items.append(read())
        return items


def token_lines(texts: Iterable[str], path: str | PathLike[str]) -> Iterator[Line]:
    """The lines that hold more than a comment."""
    for number, text in enumerate(texts, 1):
        tokens = [token for token in _TOKEN.findall(text) if not token.startswith("#")]
        if tokens and not tokens[0].startswith("%"):
            yield Line(tokens, path, number)
