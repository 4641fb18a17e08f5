"""The jar through which KEEL starts Python. Its source is Launcher.java."""

import sys
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

LAUNCHER = Path(__file__).with_name("keel-fkbel.jar")


def jar_bytes(main_class: str, entries: Mapping[str, bytes]) -> bytes:
    """A runnable jar. The same entries give the same bytes."""
    manifest = f"Manifest-Version: 1.0\r\nMain-Class: {main_class}\r\n\r\n".encode()
    return _with_entries(b"", {"META-INF/MANIFEST.MF": manifest, **entries})


def launcher_bytes(python: str = sys.executable) -> bytes:
    """The launcher with a Python recorded inside, since KEEL's export copies the jar alone."""
    return _with_entries(LAUNCHER.read_bytes(), {"python.txt": f"{python}\n".encode()})


def _with_entries(archive: bytes, entries: Mapping[str, bytes]) -> bytes:
    buffer = BytesIO(archive)
    with ZipFile(buffer, "a") as jar:
        for name, content in entries.items():
            jar.writestr(ZipInfo(name), content)
    return buffer.getvalue()
