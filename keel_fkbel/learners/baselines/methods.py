"""The baselines' registry entries. Parameter names, order and defaults are KEEL's."""

from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.rules import Aggregation, TNorm
from keel_fkbel.learners.method import KeelEntry, Method
from keel_fkbel.learners.operators.kinds import RuleWeight
from keel_fkbel.parameters import Parameter, Settings

CHI_T_NORMS = {"Product": TNorm.PRODUCT, "Minimum": TNorm.MINIMUM}
CHI_REASONING = {"Winning_Rule": Aggregation.WINNING_RULE, "Additive_Combination": Aggregation.SUM}
COACH_T_NORMS = {"Minimum/Maximum": TNorm.MINIMUM, "Product/Probabilistic_Sum": TNorm.PRODUCT}
COACH_REASONING = {
    "Winning_Rule": Aggregation.WINNING_RULE,
    "Normalized_Sum": Aggregation.SUM,
    "Arithmetic_Mean": Aggregation.MEAN,
}
RULE_WEIGHTS = {
    "No_Weights": RuleWeight.NONE,
    "Certainty_Factor": RuleWeight.CERTAINTY_FACTOR,
    "Average_Penalized_Certainty_Factor": RuleWeight.AVERAGE_PENALIZED_CERTAINTY_FACTOR,
    "Penalized_Certainty_Factor": RuleWeight.PENALIZED_CERTAINTY_FACTOR,
}
COACH_OPERATORS = (
    "crossover_probability",
    "mutation_probability",
    "insertion_probability",
    "dropping_probability",
)


def _labels(default: int) -> Parameter:
    return Parameter(
        "labels", "Number of Labels", default, "Labels of a numeric variable.", (2, 13)
    )


def _rule_weight(default: str) -> Parameter:
    meaning = "How a rule's weight follows from the rows that it fires on."
    return Parameter("rule_weight", "Rule Weight", default, meaning, choices=tuple(RULE_WEIGHTS))


def _reasoning(default: str, choices: dict[str, Aggregation]) -> Parameter:
    meaning = "How the rules' votes make a class's score."
    return Parameter(
        "reasoning", "Fuzzy Reasoning Method", default, meaning, choices=tuple(choices)
    )


def _generations(default: int) -> Parameter:
    return Parameter(
        "generations", "Number of Generations", default, "The most generations.", (1, 1000000)
    )


def _share(key: str, name: str, default: float, meaning: str) -> Parameter:
    return Parameter(key, name, default, meaning, (0, 1))


def _with_an_operator(settings: Settings) -> Settings:
    if not any(settings[key] for key in COACH_OPERATORS):
        raise InputError(
            "the crossover, mutation, insertion and dropping probabilities cannot all be 0"
        )
    return settings


CHI = Method(
    name="chi",
    algorithm="Chi Fuzzy Weighted Rule Learning Model",
    algorithm_marks=("Chi Fuzzy Weighted Rule Learning Model", "Chi-RW"),
    description="Makes a weighted rule of each cell of the label grid that holds a training row.",
    reference="Chi, Yan and Pham, Fuzzy Algorithms: With Applications to Image Processing and "
    "Pattern Recognition. World Scientific, 1996.",
    keel_entries=(KeelEntry("Py-Chi-RW-C"),),
    parameters=(
        _labels(3),
        Parameter(
            "t_norm",
            "T-norm for the Computation of the Compatibility Degree",
            "Product",
            "The AND between conditions.",
            choices=tuple(CHI_T_NORMS),
        ),
        _rule_weight("Penalized_Certainty_Factor"),
        _reasoning("Winning_Rule", CHI_REASONING),
    ),
    learner="keel_fkbel.learners.baselines.chi:learn",
    seeded=False,
    abstains=True,
)

ISHIBUCHI = Method(
    name="ishibuchi",
    algorithm="Hybrid Fuzzy GBML",
    algorithm_marks=("Hybrid Fuzzy GBML", "FH-GBML"),
    description="Evolves rule sets of a fixed size, and now and then the rules within a set.",
    reference="Ishibuchi, Yamamoto and Nakashima, Hybridization of fuzzy GBML approaches for "
    "pattern classification problems. IEEE Transactions on Systems, Man, and Cybernetics B "
    "35(2), 2005.",
    keel_entries=(KeelEntry("Py-FH-GBML-C"),),
    parameters=(
        Parameter(
            "rules",
            "Number of Fuzzy Rules (0 for 5*n_var)",
            10,
            "Rules in a set; 0 for five per input, up to 50.",
            (0, 50),
        ),
        Parameter("population_size", "Number of Rule Sets", 200, "Rule sets evolved.", (2, 1000)),
        _share(
            "crossover_probability", "Crossover probability", 0.9, "That a child has two parents."
        ),
        _generations(1000),
        _share(
            "dont_care_probability",
            "Do not Care Probability",
            0.5,
            "That a rule made from a row leaves an input out.",
        ),
        _share(
            "michigan_probability",
            "Probability for a Michigan Iteration",
            0.5,
            "That a child's worst rules are replaced.",
        ),
    ),
    learner="keel_fkbel.learners.baselines.fh_gbml:learn",
    abstains=True,
)

GP_COACH = Method(
    name="gp-coach",
    algorithm="Genetic Programming-based learning of COmpact and ACcurate fuzzy rule-based "
    "classification systems for High-dimensional problems (GP-COACH)",
    algorithm_marks=("GP-COACH",),
    description="Evolves single rules, which survive by competing for the training rows.",
    reference="Berlanga, Rivera, del Jesus and Herrera, GP-COACH: Genetic programming-based "
    "learning of compact and accurate fuzzy rule-based classification systems for "
    "high-dimensional problems. Information Sciences 180(8), 2010.",
    keel_entries=(KeelEntry("Py-GP-COACH-C"),),
    parameters=(
        _labels(5),
        Parameter(
            "t_norm",
            "T-norm/T-conorm for the Computation of the Compatibility Degree",
            "Minimum/Maximum",
            "The AND between conditions and the OR between labels.",
            choices=tuple(COACH_T_NORMS),
        ),
        _rule_weight("Certainty_Factor"),
        _reasoning("Normalized_Sum", COACH_REASONING),
        _generations(20000),
        Parameter(
            "rules",
            "Initial Number of Fuzzy Rules (0 for 5*n_var)",
            200,
            "Random rules to start from; 0 for five per input.",
            (0, 5000),
        ),
        _share("alpha", "Alpha Raw Fitness", 0.7, "Weight of confidence against support."),
        _share("crossover_probability", "Crossover probability", 0.5, "That a child mixes rules."),
        _share("mutation_probability", "Mutation probability", 0.2, "That it changes a label."),
        _share("insertion_probability", "Insertion probability", 0.15, "That it gains an input."),
        _share(
            "dropping_probability", "Dropping Condition probability", 0.15, "That it loses one."
        ),
        Parameter(
            "tournament_size", "Tournament Selection Size", 2, "Rules in a tournament.", (1, 25)
        ),
        _share("accuracy_weight", "Global Fitness Weight 1", 0.8, "Reward for accuracy."),
        _share("variables_weight", "Global Fitness Weight 2", 0.05, "For few variables a rule."),
        _share("labels_weight", "Global Fitness Weight 3", 0.05, "For few labels a rule."),
        _share("rules_weight", "Global Fitness Weight 4", 0.1, "For few rules."),
    ),
    learner="keel_fkbel.learners.baselines.gp_coach:learn",
    abstains=True,
    complete=_with_an_operator,
)
