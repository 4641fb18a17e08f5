"""Rebuilds the launcher jar from Launcher.java. Needs a JDK, 9 or later.

Usage: .venv/bin/python scripts/build_launcher.py [JAR]
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from keel_fkbel.keel.launcher import LAUNCHER, jar_bytes


def build(jar: Path) -> None:
    source = LAUNCHER.with_name("Launcher.java")
    with TemporaryDirectory() as folder:
        options = ["--release", "8", "-Xlint:-options", "-d", folder]
        subprocess.run(["javac", *options, source], check=True)
        entries = {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}
    # Compilers differ in their bytes, so the source goes in too: it shows a stale jar.
    entries[source.name] = source.read_text().encode()
    jar.write_bytes(jar_bytes("Launcher", entries))


if __name__ == "__main__":
    build(Path(sys.argv[1]) if len(sys.argv) > 1 else LAUNCHER)
