"""Users' arrays, frames and labels. Chi's method serves, as it is quick and has no chance in it."""

import datetime
import enum
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import log_loss

from keel_fkbel import ChiClassifier, InputError, load_model, read_dataset

ROWS = 60
RANDOM = np.random.default_rng(0)
CELLS = {
    "age": [
        None if row % 9 == 0 else int(age) for row, age in enumerate(RANDOM.integers(20, 80, ROWS))
    ],
    "dose mg": RANDOM.normal(5, 1, ROWS).tolist(),
    "ward": RANDOM.choice(np.array(["north", "south", None]), ROWS).tolist(),
    "smoker": RANDOM.choice(np.array([True, False, None]), ROWS).tolist(),
}
FRAME = pd.DataFrame(CELLS)
SICK = ((FRAME["ward"] == "north") ^ (FRAME["dose mg"] > 5.5)).to_numpy()


@pytest.fixture(scope="module")
def model():
    return ChiClassifier().fit(FRAME, SICK)


@pytest.mark.parametrize(
    "frame",
    [
        FRAME.convert_dtypes(),
        FRAME.convert_dtypes(dtype_backend="numpy_nullable").astype({"ward": "category"}),
        FRAME.astype(object),
        pl.DataFrame(CELLS),
        pl.DataFrame(CELLS, schema_overrides={"ward": pl.Categorical}),
        pl.DataFrame(CELLS, schema_overrides={"ward": pl.Enum(["south", "north"])}),
        FRAME.to_numpy(),
        [list(row) for row in zip(*CELLS.values(), strict=True)],
    ],
)
def test_every_form_of_a_table_gives_the_same_model(model, frame):
    expected = model.predict_proba(FRAME)
    assert (model.predict_proba(frame) == expected).all()
    assert (ChiClassifier().fit(frame, SICK).predict_proba(frame) == expected).all()


def test_rules_use_the_users_names():
    model = ChiClassifier().fit(FRAME, pd.Series(np.where(SICK, "ill", "well"), name="state"))
    text = str(model.knowledge_base_)
    for words in ('"dose mg" IS Low', "ward IS north", 'smoker IS "True"', "THEN ill", "state {"):
        assert words in text
    assert list(model.feature_names_in_) == list(CELLS)
    assert "<td" in model.knowledge_base_._repr_html_()


def test_columns_go_by_name(model):
    shuffled = FRAME[["smoker", "dose mg", "ward", "age"]].assign(extra=1)
    assert (model.predict_proba(shuffled) == model.predict_proba(FRAME)).all()
    with pytest.raises(InputError, match="no column 'age'; did you mean 'Age'"):
        model.predict(FRAME.rename(columns={"age": "Age"}))


def test_names_like_the_default_ones_are_still_names():
    frame = pd.DataFrame(RANDOM.random((40, 2)), columns=["x0", "x1"])
    model = ChiClassifier().fit(frame, frame["x0"] > 0.5)
    assert (model.predict(frame[["x1", "x0"]]) == model.predict(frame)).all()


def test_a_long_table_is_answered_in_order(model):
    long = pd.concat([FRAME] * 600)
    assert (model.predict(long) == np.tile(model.predict(FRAME), 600)).all()
    assert (model.predict_proba(long) == np.tile(model.predict_proba(FRAME), (600, 1))).all()


def test_explanations_can_be_read_in_any_order(model):
    whys = model.explain(FRAME)
    assert [why.prediction for why in whys] == model.predict(FRAME).tolist()
    assert whys[-1] == whys[50:][9] == list(whys)[59]
    assert str(whys[:1]) == str(whys[0])
    assert str(whys).endswith("and 55 more rows")


def test_an_unknown_value_is_missing(model):
    unknown, missing = (model.predict_proba(FRAME.assign(ward=ward)) for ward in ("east", None))
    assert (unknown == missing).all()


def test_a_column_that_was_empty_may_hold_words_later():
    model = ChiClassifier().fit(FRAME.assign(ward=None), SICK)
    assert (model.predict_proba(FRAME) == model.predict_proba(FRAME.assign(ward=None))).all()


def test_a_missing_cell_does_not_rename_whole_numbers():
    codes = np.arange(ROWS) % 3
    model = ChiClassifier(nominal=["code"]).fit(pd.DataFrame({"code": codes}), codes * 10)
    assert model.predict(pd.DataFrame({"code": [2, 1, None]}))[:2].tolist() == [20, 10]
    assert "code IS 2 THEN 20" in str(model.knowledge_base_)


@pytest.mark.parametrize(
    "cells",
    [[f"P{row}" for row in range(ROWS)], range(ROWS), pd.date_range("2020-01-01", periods=ROWS)],
)
def test_identifiers_are_left_out(model, cells):
    frame = FRAME.assign(patient_id=cells)[["patient_id", *CELLS]]
    with pytest.warns(UserWarning, match="left out .*'patient_id'"):
        other = ChiClassifier().fit(frame, SICK)
    assert other.left_out_ == ["patient_id"]
    assert other.feature_importances_.tolist() == [0, *model.feature_importances_]
    for table in (frame, FRAME, frame.to_numpy()):
        assert (other.predict_proba(table) == model.predict_proba(FRAME)).all()


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["?", *map(str, CELLS["dose mg"][1:])], "holds the word '\\?' among numbers"),
        (list(map(str, CELLS["dose mg"])), "holds numbers as text"),
        ([np.inf] * ROWS, "holds infinity"),
    ],
)
def test_a_column_in_disguise_is_refused_by_name(column, message):
    with pytest.raises(InputError, match=f"'odd' {message}"):
        ChiClassifier().fit(FRAME.assign(odd=column), SICK)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"age": "old"}, "'age' must hold numbers, not 'old'"), ({"ward": 1}, "'ward' holds numbers")],
)
def test_a_column_of_another_kind_is_refused_by_name(model, change, message):
    with pytest.raises(InputError, match=message):
        model.predict(FRAME.assign(**change))


State = enum.Enum("State", "ILL WELL")


@pytest.mark.parametrize(
    "pair",
    [(State.ILL, State.WELL), ("none", 3), (datetime.date(2020, 1, 2), datetime.date(2020, 1, 1))],
)
def test_labels_of_any_type_come_back(model, pair):
    y = np.array(pair, object)[SICK.astype(int)]
    fitted = pickle.loads(pickle.dumps(ChiClassifier().fit(FRAME, y)))
    assert fitted.score(FRAME, y) == np.mean(fitted.predict(FRAME) == y) == model.score(FRAME, SICK)
    assert fitted.explain(FRAME[:1])[0].prediction == fitted.predict(FRAME[:1])[0]


def test_labels_may_be_a_column_of_dates():
    y = pd.Series(pd.to_datetime(np.where(SICK, "2020-01-02", "2020-01-01")))
    fitted = ChiClassifier().fit(FRAME, y)
    assert fitted.score(FRAME, y) == np.mean(fitted.predict(FRAME) == y) > 0.5


@pytest.mark.parametrize("pair", [(10, 2), (False, True), (1.0, -3.0), ("10", "2"), ("b", "a c")])
def test_a_saved_model_keeps_its_labels_type(tmp_path, pair):
    y = np.array(pair)[SICK.astype(int)]
    fitted = ChiClassifier().fit(FRAME, y)
    fitted.save(tmp_path / "model.json")
    loaded = load_model(tmp_path / "model.json")
    assert type(loaded) is ChiClassifier
    assert repr(loaded.predict(FRAME).tolist()) == repr(fitted.predict(FRAME).tolist())
    assert (loaded.predict_proba(FRAME) == fitted.predict_proba(FRAME)).all()


@pytest.mark.parametrize("pair", [(10, 77), (False, True)])
def test_classes_that_an_edit_turned_into_words_come_back_as_words(tmp_path, pair):
    X = FRAME.select_dtypes("number")
    fitted, path = ChiClassifier().fit(X, np.array(pair)[SICK.astype(int)]), tmp_path / "m.json"
    fitted.save(path)
    path.write_text(path.read_text().replace(f'"{pair[1]}"', '"ill"'))
    edited, exported = load_model(path), {}
    assert ((edited.predict(X) == "ill") == (fitted.predict(X) == pair[1])).all()
    exec(edited.export("python"), exported)
    assert exported["predict"](X.iloc[0].to_dict()) == edited.predict(X)[0]


def test_missing_labels_and_too_many_classes_are_refused():
    with pytest.raises(InputError, match="2,000 classes; the limit is 1,000"):
        ChiClassifier().fit(np.zeros((2000, 1)), np.arange(2000))
    with pytest.raises(InputError, match="missing labels"):
        ChiClassifier().fit(FRAME, ["ill", "well", np.nan] * 20)


def test_a_dataset_keeps_its_meaning_in_any_declared_order(tmp_path):
    def table(name, colours, classes):
        header = f"@relation t\n@attribute colour {{{colours}}}\n@attribute class {{{classes}}}"
        (tmp_path / name).write_text(f"{header}\n@data\nred, yes\nblue, no\nred, yes\n")
        return read_dataset(tmp_path / name)

    training, test = table("a.dat", "red, blue", "yes, no"), table("b.dat", "blue, red", "no, yes")
    model = ChiClassifier().fit(training)
    assert model.predict(test).tolist() == ["yes", "no", "yes"]
    assert model.score(test) == 1
    assert model.classes_.tolist() == ["no", "yes"]
    assert log_loss(["yes", "no", "yes"], model.predict_proba(test)) < 1e-9
