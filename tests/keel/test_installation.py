import subprocess
import sys
from zipfile import ZipFile

import pytest
from lxml import etree

from keel_fkbel.errors import InputError
from keel_fkbel.formats.config import config_text
from keel_fkbel.keel import installation
from keel_fkbel.keel.registration import nodes, template_files
from keel_fkbel.learners.fkbel.method import FKBEL

MENU = (
    '<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<method_list>\r\n<!-- <method>gone -->\r\n'
    "<method>\r\n\t<name>Añejo-C</name><jar_file>old.jar</jar_file></method>  </method_list>\r\n"
).encode("latin-1")


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "my keel" / "dist"
    (home / "algorithm" / "methods").mkdir(parents=True)
    for name in ("Methods.xml", "MethodsImbalanced.xml"):
        (home / "algorithm" / name).write_bytes(MENU)
    (home / "algorithm" / "methods" / "Añejo-C.xml").write_text("theirs")
    return home


def names(menu):
    return etree.parse(menu).xpath("method/name/text()")


def default(home, node, parameter):
    spec = etree.parse(home / "algorithm" / "methods" / f"{node}.xml")
    return spec.findtext(f"parameter[name='{parameter}']/default")


def test_install_adds_every_node_to_its_menu(home, keel_fkbel):
    assert "FKBEL-C, FKBEL-I" in keel_fkbel("install", home.parent).stdout
    for menu, imbalanced in (("Methods.xml", False), ("MethodsImbalanced.xml", True)):
        ours = [entry.name for _, entry in nodes() if entry.imbalanced == imbalanced]
        assert names(home / "algorithm" / menu) == ["Añejo-C", *ours]
    assert default(home, "FKBEL-C", "Class Weight") == "None"
    assert default(home, "FKBEL-I", "Class Weight") == "Balanced"
    assert "Number of Labels" in (home / "help" / "FKBEL-C.xml").read_text("utf-8")
    with ZipFile(home / "algorithm" / "methods" / "keel-fkbel.jar") as jar:
        assert jar.read("python.txt").decode() == sys.executable + "\n"


def test_a_preset_chosen_in_keels_dialog_takes_effect(home):
    installation.register(home)
    spec = etree.parse(home / "algorithm" / "methods" / "FKBEL-C.xml")
    written = {each.findtext("name"): each.findtext("default") for each in spec.iter("parameter")}
    classic = {"Preset": "Classic"}
    assert FKBEL.settings(written | classic) == FKBEL.settings(classic)


def test_after_an_install_a_job_compiles_nothing(root, home, keel_fkbel, environment, tmp_path):
    keel_fkbel("install", home)
    header, rows = (root / "data" / "wine" / "wine.dat").read_text().split("@data\n")
    (tmp_path / "long.dat").write_text(f"{header}@data\n{rows * 100}")
    inputs = [root / "data" / "wine" / "wine.dat", "long.dat"]
    (tmp_path / "config.txt").write_text(config_text("FKBEL", inputs, ["a.tra", "a.tst"], {}))
    command = [sys.executable, "-m", "keel_fkbel", "config.txt"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_second_install_touches_nothing_and_uninstall_undoes_all(home, files_of, keel_fkbel):
    def times():
        return {path: path.stat().st_mtime_ns for path in home.rglob("*")}

    before = files_of(home)
    installation.register(home)
    installed = files_of(home), times()
    installation.register(home)
    assert (files_of(home), times()) == installed
    assert "FKBEL-I" in keel_fkbel("uninstall", home).stdout
    assert files_of(home) == before
    assert "nothing" in keel_fkbel("uninstall", home).stdout


def test_another_method_of_our_name_is_left_alone(home, files_of):
    (home / "algorithm" / "Methods.xml").write_bytes(MENU.replace(b"A\xf1ejo", b"FKBEL"))
    before = files_of(home)
    with pytest.raises(InputError, match="another method called FKBEL-C"):
        installation.register(home)
    assert installation.unregister(home) == []
    assert files_of(home) == before


def test_a_broken_menu_stops_the_install_before_any_change(home, files_of):
    (home / "algorithm" / "MethodsImbalanced.xml").write_bytes(MENU[:-9])
    before = files_of(home)
    with pytest.raises(InputError, match=r"MethodsImbalanced\.xml: this is not well-formed"):
        installation.register(home)
    assert files_of(home) == before


def test_a_folder_without_keel_is_refused(tmp_path, keel_fkbel):
    with pytest.raises(InputError, match="not KEEL's folder"):
        keel_fkbel("install", tmp_path)


def test_the_templates_are_current(root):
    shipped = {p.name: p.read_bytes() for p in (root / "keel_config_templates").glob("*.xml")}
    assert shipped == template_files(), "run scripts/make_templates.py"
