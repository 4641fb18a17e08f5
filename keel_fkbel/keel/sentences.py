"""scripts/RunKeel.xml: the commands of an experiment, which run in scripts/."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from keel_fkbel.errors import InputError
from keel_fkbel.keel.launcher import LAUNCHER
from keel_fkbel.keel.xml import element, leaf, read_xml, xml_bytes

PLAN = Path("scripts", "RunKeel.xml")
_OPTION_COUNT = 5


class Sentence(NamedTuple):
    command: str
    options: tuple[str, ...]
    executable: str
    script: str

    @property
    def words(self) -> list[str]:
        return [self.command, *self.options, *filter(None, [self.executable]), self.script]

    @property
    def is_ours(self) -> bool:
        return PurePosixPath(self.executable).name in (LAUNCHER.name, "keel_fkbel")


def jar_sentence(jar_name: str, script: str) -> Sentence:
    return Sentence("java", ("-jar",), f"../exe/{jar_name}", script)


def read_sentences(tree: Path) -> list[Sentence]:
    path = tree / PLAN
    if not path.is_file():
        raise InputError(f"this is not an experiment's folder: it has no {PLAN.as_posix()}", tree)
    sentences = []
    for number, sentence in enumerate(read_xml(path, "execution").iter("sentence"), 1):
        command, executable, script = (
            sentence.findtext(tag, "").strip()
            for tag in ("command", "executableFile", "scriptFile")
        )
        if not command or not script:
            raise InputError(f"sentence {number} needs a <command> and a <scriptFile>", path)
        options = " ".join(option.text or "" for option in sentence.iterfind("option"))
        sentences.append(Sentence(command, tuple(options.split()), executable, script))
    return sentences


def sentences_xml(sentences: Iterable[Sentence]) -> bytes:
    root = element("execution")
    for command, options, executable, script in sentences:
        padded = (*options, *[""] * (_OPTION_COUNT - len(options)))
        files = leaf("executableFile", executable), leaf("scriptFile", script)
        root.append(
            element("sentence", *(leaf("option", x) for x in padded), *files, command=command)
        )
    return xml_bytes(root)
