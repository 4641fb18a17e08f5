"""FKBEL's registry entry: its parameters, and the presets that fill in those left at Auto."""

from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.rules import Aggregation, Reasoning, TConorm, TNorm, Weighting
from keel_fkbel.learners.method import KeelEntry, Method
from keel_fkbel.parameters import Parameter, Settings, Value


def _choice(key: str, name: str, help: str, choices: str) -> Parameter:
    """The first choice is the default."""
    return Parameter(key, name, choices.split()[0], help, choices=tuple(choices.split()))


PARAMETERS = (
    _choice(
        "preset",
        "Preset",
        "Fills in every parameter left at Auto or 0. Accurate allows more rules and searches "
        "longer; Classic is the plainest reading of the thesis.",
        "Default Accurate Classic",
    ),
    Parameter(
        "labels",
        "Number of Labels",
        0,
        "Labels of a numeric variable, from 2; 0 goes by the size of the table.",
        (0, 15),
    ),
    _choice(
        "label_shape", "Label Shape", "Labels with a peak, or a flat top.", "Triangular Trapezoidal"
    ),
    Parameter("max_rules", "Maximum Rules", 0, "The most rules; 0 goes by the classes.", (0, 500)),
    Parameter("max_conditions", "Maximum Conditions", 4, "The most in one rule.", (1, 16)),
    Parameter(
        "complexity_penalty",
        "Complexity Penalty",
        1.0,
        "Scales what a rule and a condition cost: higher gives fewer.",
        (0, 1000),
    ),
    _choice(
        "class_weight",
        "Class Weight",
        "Balanced makes every class weigh the same in total.",
        "None Balanced",
    ),
    Parameter("population_size", "Population Size", 4, "Knowledge bases evolved.", (1, 1000)),
    Parameter(
        "generations",
        "Number of Generations",
        0,
        "The most generations; 0 goes by the preset.",
        (0, 1000000),
    ),
    Parameter(
        "stagnation",
        "Stagnation Limit",
        20,
        "Generations without a fitter best that end a stage; 0 for no limit.",
        (0, 1000000),
    ),
    Parameter(
        "time_limit",
        "Time Limit",
        0.0,
        "Seconds after which no generation starts; 0 for no limit. A limit that is reached "
        "makes the result depend on the machine.",
        (0, 1000000),
    ),
    Parameter(
        "crossover_probability",
        "Crossover Probability",
        0.8,
        "That a child takes rules from a mate.",
        (0, 1),
    ),
    Parameter(
        "mutation_probability",
        "Mutation Probability",
        1.0,
        "That each of a child's chances to mutate is taken.",
        (0, 1),
    ),
    Parameter(
        "swarm_moves",
        "Swarm Moves",
        10,
        "Displacements of a particle in a generation; 0 leaves the labels in place.",
        (0, 100),
    ),
    Parameter(
        "inertia", "Inertia", 0.3, "The share of its velocity that a particle keeps.", (0, 1)
    ),
    Parameter(
        "personal_memory", "Personal Memory", 1.5, "Pull towards a particle's own best.", (0, 4)
    ),
    Parameter("swarm_memory", "Swarm Memory", 0.2, "Pull towards the swarm's best.", (0, 4)),
    _choice(
        "selection",
        "Selection",
        "How mates are picked.",
        "Tournament Rank Roulette Stochastic_Universal",
    ),
    _choice(
        "crossover",
        "Rule Crossover",
        "Pooled keeps the best of both parents' rules; the others exchange rules blindly.",
        "Auto Pooled One_Point Two_Point Uniform Class_Wise",
    ),
    _choice(
        "label_crossover",
        "Label Crossover",
        "How crossover mixes the parents' displacements.",
        "None BLX_Alpha MMX",
    ),
    _choice(
        "mutation",
        "Mutation",
        "New conditions aim at badly fitted rows, or are drawn at random.",
        "Auto Guided Random",
    ),
    _choice(
        "fitness",
        "Fitness",
        "What the search improves, besides compactness.",
        "Auto Log_Loss Accuracy",
    ),
    _choice(
        "soft_targets",
        "Soft Targets",
        "Whether a small table is filled out with rows that a smooth model has labelled.",
        "Auto Yes No",
    ),
    _choice(
        "base_labels",
        "Base Labels",
        "Labels start evenly spaced, or drawn towards where the data lie.",
        "Auto Adaptive Even",
    ),
    _choice(
        "condition_form",
        "Condition Form",
        "Which labels a condition may join with OR.",
        "Neighbouring_Labels Any_Union",
    ),
    _choice("t_norm", "T-norm", "The AND of conditions.", "Product Minimum Lukasiewicz Drastic"),
    _choice(
        "t_conorm",
        "T-conorm",
        "The OR of labels: their bounded sum, or the dual of the t-norm.",
        "Bounded_Sum Dual",
    ),
    _choice(
        "consequent",
        "Consequent",
        "What a rule concludes.",
        "Class_And_Certainty Class Degree_Per_Class",
    ),
    _choice(
        "rule_weight",
        "Rule Weight",
        "Weights are searched for, or follow from the rows that a rule fires on.",
        "Auto Fitted Certainty_Factor Penalized_Certainty_Factor "
        "Average_Penalized_Certainty_Factor",
    ),
    _choice(
        "weighting",
        "Weighting Function",
        "Contrast strengthens high association degrees and weakens low ones.",
        "Identity Contrast",
    ),
    _choice(
        "reasoning",
        "Fuzzy Reasoning Method",
        "How a class's rules make its score.",
        "Auto Normalized_Sum Winning_Rule Arithmetic_Mean",
    ),
    Parameter("threads", "Threads", 0, "Threads to use; 0 for all cores.", (0, 1024)),
)

_DEFAULT: dict[str, Value] = {
    "generations": 60,
    "crossover": "Pooled",
    "mutation": "Guided",
    "fitness": "Log_Loss",
    "soft_targets": "Yes",
    "base_labels": "Adaptive",
    "rule_weight": "Fitted",
    "reasoning": "Normalized_Sum",
}
PRESETS: dict[str, dict[str, Value]] = {
    "Default": _DEFAULT,
    "Accurate": _DEFAULT | {"generations": 100},
    "Classic": {
        "labels": 5,
        "generations": 100,
        "crossover": "One_Point",
        "mutation": "Random",
        "fitness": "Accuracy",
        "soft_targets": "No",
        "base_labels": "Even",
        "rule_weight": "Certainty_Factor",
        "reasoning": "Winning_Rule",
    },
}
AGGREGATIONS = {
    "Normalized_Sum": Aggregation.SUM,
    "Winning_Rule": Aggregation.WINNING_RULE,
    "Arithmetic_Mean": Aggregation.MEAN,
}


def complete(given: Settings) -> Settings:
    settings = dict(given)
    if given["labels"] == 1:
        raise InputError("Number of Labels must be from 2 to 15, or 0 to go by the table, not '1'")
    if given["consequent"] == "Class" and given["rule_weight"] != "Auto":
        raise InputError(
            f"Consequent = Class has no weight, so Rule Weight = {given['rule_weight']} "
            "makes no sense with it"
        )
    if given["consequent"] == "Degree_Per_Class" and "Penalized" in given["rule_weight"]:
        raise InputError(
            f"Rule Weight = {given['rule_weight']} leaves most classes no degree, so "
            "Consequent = Degree_Per_Class makes no sense with it"
        )
    for key, value in PRESETS[given["preset"]].items():
        # A bare class has no weight for a preset to choose.
        if given[key] in ("Auto", 0) and (key != "rule_weight" or given["consequent"] != "Class"):
            settings[key] = value
    return settings


def reasoning_of(settings: Settings) -> Reasoning:
    t_norm = TNorm[settings["t_norm"].upper()]
    return Reasoning(
        t_norm,
        TConorm(t_norm) if settings["t_conorm"] == "Dual" else TConorm.BOUNDED_SUM,
        Weighting[settings["weighting"].upper()],
        AGGREGATIONS[settings["reasoning"]],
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
    complete=complete,
)
