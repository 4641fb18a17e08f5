"""What one fold's files say: its scores, and the size of its rule base."""

import re
from collections.abc import Iterable
from math import nan
from pathlib import Path

import numpy as np

from keel_fkbel.dataset import NO_CLASS, Floats
from keel_fkbel.formats.results import Results

_NUMBERED_RULE = re.compile(r"^\d+: (?!supp:)(.*)", re.MULTILINE)
_RULE_COUNT = re.compile(r"^@?Number of rules\s*:\s*(\d+)", re.MULTILINE | re.IGNORECASE)
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_CONDITION = re.compile(r" IS (?!D\.C\.)")
_FURIA_FINAL_RULES = "Inside m_Ruleset"  # a draft list stands before this line
_FURIA_VARIABLE = re.compile(r"\((\S+) [<>]?= ")


def confusion(results: Results) -> Floats:
    """[classes, classes + 1] rows by truth and answer. The last column is for no answer."""
    count = len(results.labels)
    known = results.classes != NO_CLASS
    cells = results.classes[known] * (count + 1) + results.predictions[known] % (count + 1)
    return np.bincount(cells, minlength=count * (count + 1)).reshape(count, -1).astype(float)


def accuracy(counts: Floats) -> float:
    return float(np.trace(counts) / counts.sum()) if counts.any() else nan


def auc_and_g_mean(counts: Floats) -> tuple[float, float]:
    """From hard labels, over the classes that occur. A row with no answer counts as wrong."""
    sizes = counts.sum(axis=1)
    present = sizes > 0
    if present.sum() < 2:
        return nan, nan
    hits = np.diagonal(counts)
    recalls = hits[present] / sizes[present]
    unanswered = counts[:, -1]
    false_alarms = counts[:, :-1].sum(axis=0) - hits + unanswered.sum() - unanswered
    alarm_rates = false_alarms[present] / (sizes.sum() - sizes[present])
    return float(np.mean(1 + recalls - alarm_rates) / 2), float(
        np.prod(recalls ** (1 / len(recalls)))
    )


def rule_base_size(extra_outputs: Iterable[Path]) -> tuple[float, float]:
    """Rules and variables per rule, from the first file that tells. NaN for what none does."""
    for path in extra_outputs:
        text = path.read_bytes().decode(errors="replace")
        if _FURIA_FINAL_RULES in text:
            lines = text.partition(_FURIA_FINAL_RULES)[2].splitlines()
            rules = [line.partition("=>")[0] for line in lines if "=>" in line]
            variables = [len(set(_FURIA_VARIABLE.findall(rule))) for rule in rules]
        elif stated := _RULE_COUNT.search(text):
            rules = _NUMBERED_RULE.findall(_QUOTED.sub("name", text))
            if not any(" IS " in rule or rule.startswith("IF TRUE") for rule in rules):
                return int(stated[1]), nan if int(stated[1]) else 0.0
            variables = [len(_CONDITION.findall(rule.partition(" THEN ")[0])) for rule in rules]
        else:
            continue
        return len(variables), sum(variables) / max(len(variables), 1)
    return nan, nan
