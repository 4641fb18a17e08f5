"""Training and test files under KEEL's names: <set>-<scheme>-<fold>tra.dat and ...tst.dat."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.dat import dat_text
from keel_fkbel.formats.files import write_files
from keel_fkbel.learners.validation import stratified_folds

FIVE_BY_TWO = "5x2"
_USUAL_SCHEME = "10"
_FOLD_FILE = re.compile(r"(.+)-((\d+)(?:x2|dobscv)?)-(\d+)t(?:ra|st)\.dat")


class Partition(NamedTuple):
    folder: Path
    dataset: str
    scheme: str
    folds: int

    def pairs(self) -> list[tuple[Path, Path]]:
        """Each fold's training and test file."""
        stems = (f"{self.dataset}-{self.scheme}-{fold + 1}" for fold in range(self.folds))
        return [(self.folder / f"{s}tra.dat", self.folder / f"{s}tst.dat") for s in stems]


def word_name(name: str) -> str:
    """A name fit for a path that RunKeel, which splits at spaces, must pass on."""
    return re.sub(r"[^\w.+-]+", "_", name).strip(".") or "_"


def write_partition(dataset: Dataset, folder: Path, scheme: str, seed: int) -> Partition:
    """Write stratified folds. As in KEEL, 5x2 is five halvings, none swapped."""
    classes = dataset.classes
    if scheme == FIVE_BY_TWO:
        tested = [stratified_folds(classes, 2, 5 * seed + turn) == 1 for turn in range(5)]
    else:
        fold_of_row = stratified_folds(classes, int(scheme), seed)
        tested = [fold_of_row == fold for fold in range(int(scheme))]
    partition = Partition(folder, dataset.name, scheme, len(tested))

    # Each row is in every fold, so it is turned into text only once.
    header, mark, body = "".join(dat_text(dataset)).partition("\n@data\n")
    lines = np.array(body.split("\n")[:-1], object) + "\n"

    def text(rows: NDArray[np.bool_]) -> Iterator[str]:
        yield header + mark + "".join(lines[rows])

    files = {}
    for pair, rows in zip(partition.pairs(), tested, strict=True):
        for path, chosen in zip(pair, (~rows, rows), strict=True):
            if not path.exists():
                files[path] = text(chosen)
            elif path.read_bytes() != next(text(chosen)).encode():
                raise InputError("this would replace another partition; choose a new --out", path)
    write_files(files)
    return partition


def find_partitions(folders: Iterable[Path], scheme: str | None = None) -> list[Partition]:
    """One partition of each data set in these folders or, failing that, in their subfolders."""
    partitions: dict[str, Partition] = {}
    for folder in folders:
        found = _partitions_in(folder, scheme) or [
            partition
            for inner in sorted(filter(Path.is_dir, folder.iterdir()))
            for partition in _partitions_in(inner, scheme)
        ]
        if not found:
            cause = "there are no folds such as NAME-10-1tra.dat; keel-fkbel partition makes them"
            raise InputError(cause, folder)
        for partition in found:
            first = partitions.setdefault(word_name(partition.dataset).casefold(), partition)
            if first.dataset != partition.dataset or not first.folder.samefile(partition.folder):
                raise InputError(
                    f"{first.folder} also has a set '{first.dataset}'", partition.folder
                )
    return list(partitions.values())


def _partitions_in(folder: Path, wanted: str | None) -> list[Partition]:
    by_dataset: dict[str, dict[str, int]] = defaultdict(dict)
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and (match := _FOLD_FILE.fullmatch(path.name)):
            dataset, scheme, declared, fold = match.groups()
            schemes = by_dataset[dataset]
            schemes[scheme] = max(schemes.get(scheme, 0), int(declared), int(fold))
    own_name = folder.resolve().name
    # KEEL's folder of a set may also hold derived sets, such as iris-ssl10.
    names = [own_name] if own_name in by_dataset else by_dataset
    return [_chosen(folder, dataset, by_dataset[dataset], wanted) for dataset in names]


def _chosen(folder: Path, dataset: str, schemes: dict[str, int], wanted: str | None) -> Partition:
    scheme = wanted.lower() if wanted else min(schemes) if len(schemes) == 1 else _USUAL_SCHEME
    if scheme not in schemes:
        cause = f"{dataset} has no partition {scheme}; --partition may be {', '.join(schemes)}"
        raise InputError(cause, folder)
    partition = Partition(folder, dataset, scheme, schemes[scheme])
    # A number in a name may be anything: look no further than the folder's files could reach.
    reachable = min(partition.folds, sum(1 for _ in folder.iterdir()))
    for pair in partition._replace(folds=reachable).pairs():
        for path in pair:
            if not path.is_file():
                raise InputError("this fold's file is missing", path)
    return partition
