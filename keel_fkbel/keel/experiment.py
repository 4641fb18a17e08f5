"""Writing an experiment as the tree that KEEL exports."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from keel_fkbel.errors import InputError
from keel_fkbel.formats.files import write_files
from keel_fkbel.keel.contenders import Contender, JarMethod
from keel_fkbel.keel.launcher import LAUNCHER, launcher_bytes
from keel_fkbel.keel.partitions import Partition, word_name
from keel_fkbel.keel.sentences import PLAN, Sentence, jar_sentence, read_sentences, sentences_xml


def write_experiment(
    tree: Path, partitions: Sequence[Partition], contenders: Sequence[Contender], seeds: int
) -> int:
    """Write the jobs, and return how many the tree then has.

    In an existing experiment they replace those of the same method and set; the others stay.
    """
    blocks: dict[PurePosixPath, list[Sentence]] = {}
    for sentence in read_sentences(tree) if (tree / PLAN).exists() else []:
        blocks.setdefault(PurePosixPath(sentence.script).parent, []).append(sentence)
    earlier = {sentence.script for block in blocks.values() for sentence in block}
    copies = [_copy_of(partition, tree) for partition in partitions]

    files = _jars(tree, contenders)
    result_folders = []
    for contender in contenders:
        for copy in copies:
            configs = _configs(contender, copy, seeds)
            files |= {tree / "scripts" / script: text.encode() for script, text in configs.items()}
            block = [jar_sentence(_jar_name(contender), script) for script in configs]
            blocks[PurePosixPath(contender.name, copy.dataset)] = block
            result_folders.append(tree / "results" / f"{contender.name}.{copy.dataset}")
    sentences = [sentence for block in blocks.values() for sentence in block]

    for partition, copy in zip(partitions, copies, strict=True):
        for sources, targets in zip(partition.pairs(), copy.pairs(), strict=True):
            write_files(dict(zip(targets, map(Path.read_bytes, sources), strict=True)))
    for folder in result_folders:  # KEEL's methods do not create theirs
        folder.mkdir(parents=True, exist_ok=True)
    write_files(files | {tree / PLAN: sentences_xml(sentences)})
    for script in earlier - {sentence.script for sentence in sentences}:
        (tree / "scripts" / script).unlink(missing_ok=True)
    return len(sentences)


def _copy_of(partition: Partition, tree: Path) -> Partition:
    name = word_name(partition.dataset)
    copy = partition._replace(folder=tree / "datasets" / name, dataset=name)
    if any(copy.folder.glob("*tra.dat")) and not copy.pairs()[0][0].exists():
        cause = f"the experiment has another partition of {name}; choose a new --out"
        raise InputError(cause, copy.folder)
    return copy


def _jar_name(contender: Contender) -> str:
    return word_name(contender.jar.name) if isinstance(contender, JarMethod) else LAUNCHER.name


def _jars(tree: Path, contenders: Sequence[Contender]) -> dict[Path, bytes]:
    jars: dict[Path, bytes] = {}
    for contender in contenders:
        name = _jar_name(contender)
        jar = contender.jar.read_bytes() if isinstance(contender, JarMethod) else launcher_bytes()
        if jars.setdefault(tree / "exe" / name, jar) != jar:
            raise InputError(f"two different jars are called {name}")
    return jars


def _configs(contender: Contender, partition: Partition, seeds: int) -> dict[str, str]:
    """By path from scripts/, the text of each config."""
    dataset, configs = partition.dataset, {}
    for fold, (training, test) in enumerate(partition.pairs()):
        inputs = [f"../datasets/{dataset}/{path.name}" for path in (training, training, test)]
        for run in range(seeds if contender.seeded else 1):
            mark = f"{fold}s{run}" if contender.seeded else fold
            stem = f"../results/{contender.name}.{dataset}/result{mark}"
            script = f"./{contender.name}/{dataset}/config{mark}.txt"
            configs[script] = contender.config(inputs, stem, seed=run + 1)
    return configs
