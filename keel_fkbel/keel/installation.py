"""Adding our methods to a KEEL installation, and taking them out again."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.data import read_dataset, write_dataset
from keel_fkbel.formats.files import write_files
from keel_fkbel.keel.launcher import LAUNCHER, launcher_bytes
from keel_fkbel.keel.registration import MENUS, help_xml, menu_text, nodes, spec_xml
from keel_fkbel.keel.xml import read_xml
from keel_fkbel.learners.registry import METHODS

# The menus are edited as bytes, so that KEEL's own entries keep their very layout.
_ENTRY = re.compile(rb"<!--.*?-->|(?: {2})?<method>.*?</method>\n?", re.DOTALL)
_MENU_END = b"</method_list>"
_WARM_UP_ROWS = 30_000  # a short file is read without compiled code


def keel_home(folder: Path) -> Path:
    """The folder that KEEL starts in: this one, or its dist/."""
    for home in (folder, folder / "dist"):
        if (home / "algorithm" / MENUS[False]).is_file():
            return home
    raise InputError(f"this is not KEEL's folder: it has no algorithm/{MENUS[False]}", folder)


def register(home: Path) -> list[str]:
    """Add every method, in place of any earlier install. Returns the nodes' names."""
    earlier, taken = _names(home, ours=True), _names(home, ours=False)
    files = {home / "algorithm" / "methods" / LAUNCHER.name: launcher_bytes()}
    for method, entry in nodes():
        if entry.name in taken:
            raise InputError(f"KEEL already has another method called {entry.name}", home)
        spec, help_page = _node_files(home, entry.name)
        files |= {spec: spec_xml(method, entry), help_page: help_xml(method, entry)}
    for imbalanced, menu in _menus(home).items():
        entries, end, rest = _without_ours(menu).rpartition(_MENU_END)
        if not end:
            raise InputError(f"the menu must close with {_MENU_END.decode()}", menu)
        files[menu] = entries + menu_text(imbalanced) + end + rest
    _write_changed(files)
    names = [entry.name for _, entry in nodes()]
    _remove_nodes(home, earlier - set(names))
    return names


def unregister(home: Path) -> list[str]:
    """Remove all that `register` added. Returns the names of the nodes that were there."""
    names = _names(home, ours=True)
    _write_changed({menu: _without_ours(menu) for menu in _menus(home).values()})
    _remove_nodes(home, names)
    (home / "algorithm" / "methods" / LAUNCHER.name).unlink(missing_ok=True)
    return sorted(names)


def warm_up() -> None:
    """Read a long table and fit every method, so that no KEEL job waits for the compiler."""
    values = np.random.default_rng(0).random((_WARM_UP_ROWS, 2))
    classes = (values[:, 0] > values[:, 1]).astype(np.int32)
    target = Attribute("larger", "nominal", ("y", "x"))
    with TemporaryDirectory() as folder:
        path = Path(folder, "warm-up.dat")
        write_dataset(Dataset((Attribute("x"), Attribute("y")), target, values, classes), path)
        dataset = read_dataset(path).take(slice(40))
    for method in METHODS:
        brief = {p.key: 2 for p in method.parameters if p.key == "generations"}
        method.fit(dataset, brief).predict(dataset.values)


def _menus(home: Path) -> dict[bool, Path]:
    paths = {imbalanced: home / "algorithm" / name for imbalanced, name in MENUS.items()}
    return {imbalanced: path for imbalanced, path in paths.items() if path.exists()}


def _names(home: Path, ours: bool) -> set[str]:
    """Of the entries that run through our launcher, or of the others."""
    return {
        entry.findtext("name", "").strip()
        for menu in _menus(home).values()
        for entry in read_xml(menu, "method_list")
        if (entry.findtext("jar_file") == LAUNCHER.name) == ours
    }


def _without_ours(menu: Path) -> bytes:
    mark = f"<jar_file>{LAUNCHER.name}</jar_file>".encode()
    return _ENTRY.sub(lambda entry: b"" if mark in entry[0] else entry[0], menu.read_bytes())


def _node_files(home: Path, name: str) -> tuple[Path, Path]:
    return home / "algorithm" / "methods" / f"{name}.xml", home / "help" / f"{name}.xml"


def _remove_nodes(home: Path, names: set[str]) -> None:
    for name in names:
        for path in _node_files(home, Path(name).name):
            path.unlink(missing_ok=True)


def _write_changed(files: dict[Path, bytes]) -> None:
    write_files(
        {path: new for path, new in files.items() if not path.exists() or path.read_bytes() != new}
    )
