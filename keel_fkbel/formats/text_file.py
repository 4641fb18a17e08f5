"""A data file's text, in blocks of whole lines, as often as it is needed."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from keel_fkbel.errors import InputError
from keel_fkbel.formats.limits import MAX_LINE, MAX_PIPED_BYTES
from keel_fkbel.formats.scanning import worth_compiling

BLOCK = 1 << 19  # characters; a block's cells then stay in the processor's cache


def line_count(block: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))


class TextFile:
    def __init__(self, path: Path, encoding: str) -> None:
        self.path, self.encoding = path, encoding
        self._piped: bytes | None = None
        with path.open("rb") as file:
            if not file.seekable():
                self._piped = file.read(MAX_PIPED_BYTES + 1)
        self.size = path.stat().st_size if self._piped is None else len(self._piped)
        if self._piped is not None and self.size > MAX_PIPED_BYTES:
            raise InputError(f"a pipe may carry {MAX_PIPED_BYTES:,} bytes at most", path)
        self.compiled = worth_compiling(self.size)

    def blocks(self, first_line: int = 1) -> Iterator[tuple[int, bytes]]:
        """(line number, lines) from this line on, in UTF-8, each line ending in LF."""
        line = 1
        with self.path.open("rb") if self._piped is None else io.BytesIO(self._piped) as binary:
            try:
                file = io.TextIOWrapper(binary, self.encoding, errors="surrogateescape")
                while text := file.read(BLOCK) + file.readline(MAX_LINE):
                    text = text.removeprefix("\ufeff") if line == 1 else text
                    block = self._checked(text, line)
                    count = line_count(block)
                    if line + count > first_line:
                        skipped = max(first_line - line, 0)
                        yield line + skipped, block.split(b"\n", skipped)[-1]
                    line += count
            except LookupError:
                raise InputError(f"unknown encoding '{self.encoding}'", self.path) from None
            except UnicodeError:
                raise self._undecodable(None) from None

    def lines(self) -> Iterator[tuple[int, str]]:
        for line, block in self.blocks():
            yield from enumerate(block.decode().split("\n")[:-1], line)

    def _checked(self, text: str, line: int) -> bytes:
        last_line = text.rfind("\n", 0, -1) + 1
        if len(text) - last_line > MAX_LINE:
            cause = f"a line may hold {MAX_LINE:,} characters at most"
            raise InputError(cause, self.path, line + text.count("\n", 0, last_line))
        try:
            block = text.encode()
        except UnicodeEncodeError as error:
            raise self._undecodable(line + text.count("\n", 0, error.start)) from None
        if b"\0" in block:
            raise self._undecodable(line + block.count(b"\n", 0, block.index(b"\0")))
        return block if block.endswith(b"\n") else block + b"\n"

    def _undecodable(self, line: int | None) -> InputError:
        advice = "name its encoding with --encoding (Encoding in a config), say cp1252 or utf-16"
        return InputError(f"this is not {self.encoding} text; {advice}", self.path, line)
