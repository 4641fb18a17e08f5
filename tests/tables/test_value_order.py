import numpy as np

from keel_fkbel.formats.data import read_dataset
from keel_fkbel.learners.fkbel.learner import learn
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.registry import FKBEL
from keel_fkbel.learners.value_order import learn_in_sorted_order


def test_the_order_of_a_headers_values_changes_no_probability(tmp_path):
    chance = np.random.default_rng(1)
    size, colour = chance.random(150).round(2), chance.choice(["r", "g", "b", "k", "?"], 150)
    noisy = size + (colour == "g") - (colour == "k") + chance.normal(0, 0.3, 150)
    kind = np.array(["x", "y", "z"])[np.digitize(noisy, [0.3, 0.8])]
    rows = "".join(f"{a},{b},{c}\n" for a, b, c in zip(size, colour, kind, strict=True))
    header = (
        "@attribute size real\n@attribute c {r,unused,k,b,g}\n@attribute kind {z,w,x,y}\n@data\n"
    )
    (tmp_path / "t.arff").write_text(header + rows)
    (tmp_path / "t.csv").write_text("size,c,kind\n" + rows)
    declared, plain = read_dataset(tmp_path / "t.arff"), read_dataset(tmp_path / "t.csv")

    def fit(dataset):
        return learn(dataset, FKBEL.settings(), FitContext())

    model = learn_in_sorted_order(fit, declared)
    assert (model.inputs, model.target) == (declared.inputs, declared.target)
    assert model.variables[1].unseen == (1,)
    assert any(each.variable == 1 for rule in model.rules for each in rule.conditions)
    probabilities = model.probabilities(declared.values)[:, [2, 3, 0]]
    np.testing.assert_allclose(probabilities, fit(plain).probabilities(plain.values))
