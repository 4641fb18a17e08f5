import runpy

import pytest

from keel_fkbel.formats.config import read_config
from keel_fkbel.formats.data import read_dataset
from keel_fkbel.learners.registry import METHODS, method_of_algorithm


def test_generated_files_are_current(root):
    files = runpy.run_path(root / "scripts/make_templates.py")["generated_files"]()
    stale = [path.name for path in files if not path.exists() or path.read_bytes() != files[path]]
    assert not stale, "run scripts/make_templates.py"
    assert set((root / "keel_config_templates").iterdir()) <= set(files)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_a_template_picks_its_method_with_the_defaults(method, root):
    for entry in method.keel_entries:
        config = read_config(root / f"keel_config_templates/{entry.name}.txt")
        assert method_of_algorithm(config.algorithm) is method
        assert method.settings(config.parameters) == method.settings(entry.defaults)
        assert all((root / path).exists() for path in config.inputs)


@pytest.mark.parametrize(("name", "totals"), [("iris", [50, 50, 50]), ("wine", [59, 71, 48])])
def test_the_sample_folds_part_the_whole_set(name, totals, root):
    def rows(ending):
        dataset = read_dataset(root / f"data/{name}/{name}{ending}.dat")
        return sorted(zip(dataset.classes.tolist(), dataset.values.tolist(), strict=True))

    whole, tests = rows(""), [rows(f"-10-{fold}tst") for fold in range(1, 11)]
    assert read_dataset(root / f"data/{name}/{name}.dat").class_totals().tolist() == totals
    assert sorted(row for test in tests for row in test) == whole
    for fold, test in enumerate(tests, 1):
        assert sorted(rows(f"-10-{fold}tra") + test) == whole
