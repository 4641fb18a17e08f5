"""FKBEL's registry entry."""

from keel_fkbel.learners.method import KeelEntry, Method
from keel_fkbel.parameters import Parameter

PARAMETERS = (
    Parameter("labels", "Number of Labels", 5, "Labels of a numeric variable.", (2, 15)),
    Parameter(
        "label_shape",
        "Label Shape",
        "Triangular",
        "Labels with a peak, or with a flat top.",
        choices=("Triangular", "Trapezoidal"),
    ),
    Parameter("population_size", "Population Size", 8, "Knowledge bases evolved.", (1, 1000)),
    Parameter("generations", "Number of Generations", 20, "The most generations.", (1, 1000000)),
    Parameter("max_rules", "Maximum Rules", 0, "The most rules; 0 goes by the classes.", (0, 500)),
    Parameter("max_conditions", "Maximum Conditions", 4, "The most in one rule.", (1, 16)),
    Parameter(
        "complexity_penalty",
        "Complexity Penalty",
        1.0,
        "Scales what a rule and a condition cost: higher gives fewer.",
        (0, 1000),
    ),
    Parameter(
        "class_weight",
        "Class Weight",
        "None",
        "Balanced makes every class weigh the same in total.",
        choices=("None", "Balanced"),
    ),
    Parameter("threads", "Threads", 0, "Threads to use; 0 for all cores.", (0, 1024)),
)

FKBEL = Method(
    name="fkbel",
    algorithm="Fuzzy Knowledge Bases Evolutionary Learning (FKBEL)",
    algorithm_marks=("FKBEL", "Fuzzy Knowledge Bases Evolutionary Learning"),
    description="Evolves a small fuzzy knowledge base: a genetic algorithm searches the rules "
    "while a particle swarm moves the labels.",
    reference="Del Barrio Cerro, Aprendizaje de bases de conocimiento borrosas mediante "
    "computación bio-inspirada. Thesis, Universidad Politécnica de Madrid, 2017.",
    keel_entries=(
        KeelEntry("FKBEL-C"),
        KeelEntry("FKBEL-I", imbalanced=True, defaults={"class_weight": "Balanced"}),
    ),
    parameters=PARAMETERS,
    learner="keel_fkbel.learners.fkbel.learner:learn",
    takes_fixed_labels=True,
)
