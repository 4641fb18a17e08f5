"""The registry entry of case-based reasoning."""

from keel_fkbel.learners.method import KeelEntry, Method
from keel_fkbel.parameters import Parameter

PARAMETERS = (
    Parameter("neighbours", "Neighbours", 10, "The most similar cases that vote.", (1, 1000)),
    Parameter(
        "cases_per_class",
        "Cases per Class",
        0,
        "After learning, keep only this many cases of each class; 0 keeps all.",
        (0, 1000000),
    ),
    Parameter(
        "generations",
        "Number of Generations",
        20,
        "Of the search for rules beyond one for each difference; 0 for no search.",
        (0, 1000000),
    ),
    Parameter("population_size", "Population Size", 6, "Knowledge bases evolved.", (1, 1000)),
    Parameter("max_conditions", "Maximum Conditions", 4, "The most in one rule.", (1, 16)),
    Parameter(
        "complexity_penalty",
        "Complexity Penalty",
        1.0,
        "Scales what a rule must earn to stay: higher gives fewer.",
        (0, 1000),
    ),
)

CASES = Method(
    name="cases",
    algorithm="FuzzyCBR",
    algorithm_marks=("FuzzyCBR",),
    description="Case-based reasoning: learns fuzzy rules that say when two cases are alike, "
    "and answers from the most similar cases.",
    reference="Similarity as fuzzy rules on the signed differences between two cases, "
    "searched for by FKBEL.",
    keel_entries=(KeelEntry("FuzzyCBR-C"),),
    parameters=PARAMETERS,
    learner="keel_fkbel.learners.cases.learner:learn",
)
