"""Writing files whole or not at all."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from keel_fkbel.errors import InputError

Content = str | bytes | Iterable[str]


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Stop if an output is a folder, an input or another output."""
    inputs, seen = [path for path in inputs if path.exists()], set()
    for output in outputs:
        if output.is_dir():
            raise InputError("this output is a folder", output)
        if output.exists() and any(output.samefile(path) for path in inputs):
            raise InputError("this output would overwrite an input", output)
        if output.resolve() in seen and not _is_device(output):
            raise InputError("two outputs have this path", output)
        seen.add(output.resolve())


def write_files(contents: Mapping[Path, Content]) -> None:
    """Write every file, creating folders. None is replaced until all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            if _is_device(path):
                _write(path, content)
                continue
            final = path.resolve()
            final.parent.mkdir(parents=True, exist_ok=True)
            drafts[final] = final.with_name(f".{final.name}.{os.getpid()}.part")
            _write(drafts[final], content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", path) from None
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


def _is_device(path: Path) -> bool:
    """Such as /dev/null or a pipe, which must be written to, not replaced."""
    return path.exists() and not path.is_file()


def _write(path: Path, content: Content) -> None:
    with path.open("wb") as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            file.write(piece if isinstance(piece, bytes) else piece.encode())
