from dataclasses import replace

import numpy as np
import pytest

from keel_fkbel.dataset import NO_CLASS, Attribute, Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.data import read_dataset, read_like
from keel_fkbel.formats.knowledge_text import knowledge_text
from keel_fkbel.formats.model_json import load_model, save_model
from keel_fkbel.fuzzy.rules import Condition
from keel_fkbel.keel.job import run_job
from keel_fkbel.learners.baselines import rows
from keel_fkbel.learners.baselines.methods import CHI, COACH_OPERATORS, GP_COACH, ISHIBUCHI
from keel_fkbel.learners.method import FitContext

NAN = np.nan
QUICK = {
    "chi": {},
    "ishibuchi": {"generations": 15, "population_size": 30},
    "gp-coach": {"generations": 100},
}
every_baseline = pytest.mark.parametrize("method", [CHI, ISHIBUCHI, GP_COACH], ids=QUICK)
genetic_baselines = pytest.mark.parametrize("method", [ISHIBUCHI, GP_COACH], ids=[*QUICK][1:])


def fit(method, dataset, **given):
    return method.fit(dataset, QUICK[method.name] | given)


def table(values, classes, weights=None, inputs=None, class_count=2):
    values = np.array(values, float).reshape(len(classes), -1)
    inputs = inputs or [Attribute(f"x{index}") for index in range(values.shape[1])]
    target = Attribute("class", "nominal", tuple("abcdef"[:class_count]))
    weights = None if weights is None else np.array(weights, float)
    return Dataset(tuple(inputs), target, values, np.array(classes, np.int32), weights)


def nominal(name, count):
    return Attribute(name, "nominal", tuple(f"v{value}" for value in range(count)))


def folds(root, name):
    for fold in range(1, 11):
        training = read_dataset(root / f"data/{name}/{name}-10-{fold}tra.dat")
        path = root / f"data/{name}/{name}-10-{fold}tst.dat"
        yield training, read_like(path, training.inputs, training.target)


def hits(model, dataset):
    return model.predict(dataset.values, NO_CLASS) == dataset.classes


@pytest.fixture(scope="module")
def wine(root):
    return next(folds(root, "wine"))[0]


@pytest.fixture(scope="module")
def messy():
    """Noisy, weighted rows with a nominal, missing values and a class that has no rows."""
    random = np.random.default_rng(3)
    values = np.column_stack([random.normal(size=(2600, 3)), random.integers(0, 5, 2600)])
    level = values[:, 0] + (values[:, 3] == 2) + random.normal(0, 0.5, 2600)
    classes = np.array([0, 2, 3])[np.digitize(level, [0.5, 1.5])]
    values[random.random(values.shape) < 0.05] = NAN
    inputs = [Attribute("x"), Attribute("y"), Attribute("z", bounds=(-1, 1)), nominal("n", 6)]
    return table(values, classes, random.uniform(0.5, 2, 2600), inputs, class_count=5)


@pytest.mark.parametrize(
    ("rule_weight", "weights"),
    [
        ("No_Weights", [1, 1]),
        ("Certainty_Factor", [1.8 / 2.4, 1.6 / 2.6]),
        ("Penalized_Certainty_Factor", [1.2 / 2.4, 0.6 / 2.6]),
        ("Average_Penalized_Certainty_Factor", [1.5 / 2.4, 1.1 / 2.6]),
    ],
)
def test_chi_by_hand(rule_weight, weights):
    # Low sums to a 1.8, b 0.4, c 0.2; High to a 0.2, b 1.6, c 0.8.
    dataset = table([0, 2, 6, 10, 8], [0, 0, 1, 1, 2], class_count=3)
    model = fit(CHI, dataset, labels=2, rule_weight=rule_weight)
    assert [rule.conditions for rule in model.rules] == [(Condition(0, (t,)),) for t in (0, 1)]
    assert [rule.conclusion for rule in model.rules] == [0, 1]
    assert [max(rule.weights) for rule in model.rules] == pytest.approx(weights)


@pytest.mark.parametrize(
    ("name", "right", "rules"),
    [
        ("iris", 140, [14, 15, 15, 15, 15, 14, 15, 15, 14, 15]),
        ("wine", 166, [123, 120, 119, 122, 122, 121, 122, 121, 124, 124]),
    ],
)
def test_chi_gives_the_figures_that_keel_gave_on_these_folds(root, name, right, rules):
    fitted = [(CHI.fit(training), test) for training, test in folds(root, name)]
    assert sum(hits(model, test).sum() for model, test in fitted) == right
    assert [len(model.rules) for model, _ in fitted] == rules


def test_labels_span_the_declared_range_or_else_the_data():
    inputs = [Attribute("declared", bounds=(0, 10)), Attribute("free")]
    declared, free = fit(CHI, table([[2, 2], [4, 4]], [0, 1], inputs=inputs)).variables
    assert declared.labels[1].points == (0, 5, 5, 10)
    assert free.labels[1].points == (2, 3, 3, 4)


def test_chi_passes_over_a_missing_value():
    model = fit(CHI, table([[0, 0], [1, 1]], [0, 1]))
    assert model.predict(np.array([[NAN, 1], [0, NAN]]), NO_CLASS).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("method", "name", "generations", "right", "rules"),
    [(ISHIBUCHI, "iris", 50, 139, 8.5), (GP_COACH, "wine", 2000, 173, 8.3)],
    ids=[*QUICK][1:],
)
def test_near_the_figures_that_keel_gave(root, method, name, generations, right, rules):
    given = {"generations": generations}
    fitted = [(method.fit(training, given), test) for training, test in folds(root, name)]
    assert sum(hits(model, test).sum() for model, test in fitted) >= 0.96 * right
    assert np.mean([len(model.rules) for model, _ in fitted]) == pytest.approx(rules, rel=0.25)


@pytest.mark.parametrize("seed", range(4))
def test_fh_gbml_optimises_the_inference_that_predicts(messy, seed):
    model = fit(ISHIBUCHI, messy, seed=seed)
    error = np.average(~hits(model, messy), weights=messy.weights)
    assert model.history[-1] == pytest.approx(error, abs=1e-3)
    assert sorted(model.history, reverse=True) == [*model.history]


@pytest.mark.parametrize("t_norm", GP_COACH.parameter("t_norm").choices)
@pytest.mark.parametrize("reasoning", GP_COACH.parameter("reasoning").choices)
@pytest.mark.parametrize(
    ("rule_weight", "rules", "generations"),
    [("Certainty_Factor", 1, 1), ("Penalized_Certainty_Factor", 50, 30)],
)
def test_gp_coach_optimises_the_inference_that_predicts(
    messy, t_norm, reasoning, rule_weight, rules, generations
):
    given = dict(t_norm=t_norm, reasoning=reasoning, rule_weight=rule_weight)
    given |= dict(accuracy_weight=1, variables_weight=0, labels_weight=0, rules_weight=0)
    model = fit(GP_COACH, messy, rules=rules, generations=generations, **given)
    error = np.average(~hits(model, messy), weights=messy.weights)
    assert model.history[-1] == pytest.approx(error, abs=2e-3)


def test_gp_coach_has_the_published_global_fitness(wine):
    model = fit(GP_COACH, wine)
    rules = len(model.rules)
    labels = sum(len(each.terms) for rule in model.rules for each in rule.conditions)
    fitness = (
        0.8 * hits(model, wine).mean()
        + 0.05 * (1 - (model.condition_count / rules - 1) / 12)
        + 0.05 * (1 - (labels / rules - 1) / (13 * 4 - 1))
        + 0.1 * (1 - (rules - 3) / (len(wine) - 3))
    )
    assert 1 - model.history[-1] == pytest.approx(fitness)


@pytest.mark.parametrize(("rules", "generations"), [(1, 1), (200, 300)])
def test_gp_coach_keeps_just_the_winners_of_token_competition(wine, rules, generations):
    model = fit(GP_COACH, wine, rules=rules, generations=generations)
    firing = replace(model, rules=tuple(replace(r, secondary=False) for r in model.rules))
    firing = firing.engine.firing(wine.values)
    own = wine.classes[:, None] == [rule.conclusion for rule in model.rules]
    own_sums = (firing * own).sum(axis=0)
    raw_fitness = 0.7 * own_sums / firing.sum(axis=0) + 0.3 * own_sums / own.sum(axis=0)
    claims = np.where(own & (firing > 0), raw_fitness, 0)
    assert claims.any(axis=1).all()
    assert set(claims.argmax(axis=1)) == set(range(len(model.rules)))
    assert any(rule.secondary for rule in model.rules) == (rules == 1)


@pytest.mark.parametrize("operator", COACH_OPERATORS)
def test_gp_coach_conditions_are_proper_subsets(messy, operator):
    model = fit(GP_COACH, messy, **dict.fromkeys(COACH_OPERATORS, 0) | {operator: 1})
    sizes = {len(each.terms) for rule in model.rules for each in rule.conditions}
    assert sizes <= {1, 2, 3, 4} and all(
        rule.conditions for rule in model.rules if not rule.secondary
    )


def other_values(parameter):
    if parameter.choices:
        return [choice for choice in parameter.choices if choice != parameter.default]
    return [7 if isinstance(parameter.default, int) else 0.0]


@pytest.mark.parametrize(
    ("method", "key", "value"),
    [
        pytest.param(method, parameter.key, value, id=f"{method.name}-{parameter.key}-{value}")
        for method in (CHI, ISHIBUCHI, GP_COACH)
        for parameter in method.parameters
        for value in other_values(parameter)
    ],
)
def test_no_parameter_is_ignored(wine, method, key, value):
    def outcome(**given):
        model = fit(method, wine, **given)
        return model.probabilities(wine.values).tolist(), model.history

    assert outcome(**{key: value}) != outcome()


def test_zero_rules_means_five_for_each_input(root):
    iris = next(folds(root, "iris"))[0]
    for method in (ISHIBUCHI, GP_COACH):
        assert fit(method, iris, rules=0).rules == fit(method, iris, rules=20).rules


@genetic_baselines
def test_the_seed_settles_the_model(wine, method):
    assert fit(method, wine, seed=5) == fit(method, wine, seed=5) != fit(method, wine, seed=6)


@every_baseline
def test_nominal_values_have_no_order(method):
    values = np.arange(60) % 6
    dataset = table(values, values % 2, inputs=[nominal("n", 7)])
    model = fit(method, dataset)
    assert hits(model, dataset).all()
    assert model.variables[0].unseen == (6,)


@every_baseline
@pytest.mark.parametrize("heavy", [0, 1])
def test_row_weights_count(method, heavy):
    classes = np.array([0, 1, 0, 1])
    model = fit(method, table([0, 0, 1, 1], classes, np.where(classes == heavy, 9, 1)))
    assert model.predict(np.array([[0.0], [1.0]]), NO_CLASS).tolist() == [heavy] * 2


AWKWARD = {
    "one row": table([[1, 2]], [1]),
    "one class": table([[1, 2], [3, 4], [5, 0]], [1, 1, 1]),
    "constant columns": table([[1, 2]] * 3, [1, 0, 1]),
    "only missing values": table([NAN] * 3, [1, 0, 1]),
    "a constant and an empty column": table([[7, NAN, 0], [7, NAN, 1]], [0, 1]),
    "the widest range": table([-1.7e308, 0, 1.7e308], [0, 1, 0]),
    "timestamps": table(1.7e15 + np.arange(3), [0, 1, 0]),
    "a name for each row": table(range(8), [0, 1] * 4, inputs=[nominal("n", 3000)]),
    "extreme weights": table([0, 1], [0, 1], [1e300, 1e290]),
}


@every_baseline
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_tables_give_a_model_that_saves(method, name, tmp_path):
    dataset = AWKWARD[name]
    model = fit(method, dataset)
    learnable = name not in ("constant columns", "only missing values")
    expected = dataset.classes.tolist() if learnable else [1, 1, 1]
    save_model(model, tmp_path / "model.json")
    (tmp_path / "model.txt").write_text(knowledge_text(model))
    for each in (model, *map(load_model, tmp_path.iterdir())):
        assert each.predict(dataset.values).tolist() == expected


@pytest.mark.parametrize("t_norm", GP_COACH.parameter("t_norm").choices)
def test_gp_coach_ends_when_products_of_many_degrees_vanish(t_norm):
    values = np.random.default_rng(1).random((12, 900))
    model = fit(GP_COACH, table(values, [0, 1] * 6), t_norm=t_norm, rules=1, generations=3)
    assert {rule.conclusion for rule in model.rules} == {0, 1}


@genetic_baselines
def test_a_table_past_the_memory_limit_is_refused(wine, method, monkeypatch):
    monkeypatch.setattr(rows, "MEMORY_LIMIT", 1000)
    with pytest.raises(InputError, match="so large a table"):
        fit(method, wine)


def test_gp_coach_needs_an_operator():
    with pytest.raises(InputError, match="cannot all be 0"):
        GP_COACH.settings(dict.fromkeys(COACH_OPERATORS, 0))


@genetic_baselines
def test_a_long_fit_reports_progress_and_can_be_interrupted(messy, method):
    seen = []

    def progress(done, total):
        seen.append(done)
        assert total == 1000000
        if len(seen) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        method.fit(messy, {"generations": 1000000}, FitContext(progress=progress))
    assert 0 < seen[0] < seen[1] < seen[2] < 100


KEEL_CONFIGS = {
    "chi": (
        "Chi Fuzzy Weighted Rule Learning Model",
        "Number of Labels = 3\n"
        "T-norm for the Computation of the Compatibility Degree = Product\n"
        "Rule Weight = Penalized_Certainty_Factor\nFuzzy Reasoning Method = Winning_Rule\n",
    ),
    "ishibuchi": (
        "Hybrid Fuzzy GBML",
        "seed = 1286082570\nNumber of Fuzzy Rules (0 for 5*n_var) = 10\n"
        "Number of Rule Sets = 200\nCrossover probability = 0.9\nNumber of Generations = 1000\n"
        "Do not Care Probability = 0.5\nProbability for a Michigan Iteration = 0.5\n",
    ),
    "gp-coach": (
        "Genetic Programming-based learning of COmpact and ACcurate fuzzy rule-based "
        "classification systems for High-dimensional problems (GP-COACH)",
        "seed = 1286082570\nNumber of Labels = 5\n"
        "T-norm/T-conorm for the Computation of the Compatibility Degree = Minimum/Maximum\n"
        "Rule Weight = Certainty_Factor\nFuzzy Reasoning Method = Normalized_Sum\n"
        "Number of Generations = 20000\nInitial Number of Fuzzy Rules (0 for 5*n_var) = 200\n"
        "Alpha Raw Fitness = 0.7\nCrossover probability = 0.5\nMutation probability = 0.2\n"
        "Insertion probability = 0.15\nDropping Condition probability = 0.15\n"
        "Tournament Selection Size = 2\nGlobal Fitness Weight 1 = 0.8\n"
        "Global Fitness Weight 2 = 0.05\nGlobal Fitness Weight 3 = 0.05\n"
        "Global Fitness Weight 4 = 0.1\n",
    ),
}


@every_baseline
def test_keels_config_runs(method, tmp_path):
    algorithm, parameters = KEEL_CONFIGS[method.name]
    header = "@relation toy\n@attribute x real [0, 10]\n@attribute class {a, b}\n@data\n"
    (tmp_path / "tra.dat").write_text(header + "0, a\n10, b\n10, b\n")
    (tmp_path / "tst.dat").write_text(header + "0, a\n10, b\n" + "5, b\n" * (method is CHI))
    (tmp_path / "config.txt").write_text(
        f'algorithm = {algorithm}\ninputData = "tra.dat" "tra.dat" "tst.dat" \n'
        f'outputData = "r.tra" "r.tst" "e0.txt"  "e1.txt"  \n\n{parameters}'
    )
    assert run_job(tmp_path / "config.txt", tmp_path).startswith(method.name)
    answers = (tmp_path / "r.tst").read_text().partition("@data\n")[2]
    assert answers == "a a\nb b\n" + "b ?\n" * (method is CHI)
    defaults = [f"{each.name} = {each.default}" for each in method.parameters]
    assert parameters.splitlines()[method.seeded :] == defaults
