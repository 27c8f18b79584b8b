"""Nodes for the trees' screens, and the criteria by their definitions, in the units of the estimates."""

import math
from dataclasses import replace
from random import Random

from refimpl.data import Nominal, Table
from refimpl.data.columns import Weights
from refimpl.trees.rows import Rows
from spec_tests.unit.trees.made_up import Data, random_data

CLASSIFYING = ["entropy", "gain_ratio", "gini", "error"]
NAMES = [*CLASSIFYING, "squared_error"]


def packed(table):
    """With its codes in bytes, as a table that was read has them."""

    def column(own):
        fits = isinstance(own, Nominal) and len(own.values) < 256
        return replace(own, codes=bytes(own.codes)) if fits else own

    return Table(tuple(map(column, table.attributes)), column(table.target))


def root_of(X, y, n_values=None, n_classes=None, weights=None, kind=Rows):
    """The attributes are numeric, and so is the target, unless they are given a number of values."""
    table = packed(Data(X, y, n_values or [None] * len(X[0]), n_classes).table)
    return kind.of(replace(table, weights=weights and Weights(weights)))


def random_root(name, seed, n_rows, n_values, n_classes=3, heaviest=1, kind=Rows, **shape):
    data = random_data(seed, n_rows, n_values, None if name == "squared_error" else n_classes, **shape)
    chance = Random(seed)
    weights = [chance.randint(1, heaviest) for _ in range(n_rows)] if heaviest > 1 else None
    return root_of(*data, weights, kind)


def in_a_line(labels, n_classes=None, weights=None):
    """Row i has the value i."""
    return root_of([[i] for i in range(len(labels))], labels, None, n_classes, weights)


def some_of(root, indices, depth=1):
    return type(root)(root.table, list(indices), root.weights, root.scale, depth)


def information(counts):
    n = sum(counts)
    return sum(count * math.log2(n / count) for count in counts if count)


def purity(name, counts):
    if name == "gini":
        return sum(count**2 for count in counts) / (sum(counts) or 1)
    return max(counts) if name == "error" else -information(counts)


def estimate(name, table):
    whole = list(map(sum, zip(*table, strict=True)))
    if name == "squared_error":
        n, total, squares = whole
        return (
            sum((part * n - total * size) ** 2 / size for size, part, _ in table)
            / n
            / (n * squares - total**2)
        )
    purities = sum(purity(name, counts) for counts in table)
    if name == "gain_ratio":
        return (purities + information(whole)) / (information(list(map(sum, table))) or 1)
    return purities


def highest(name, items, table_of=lambda candidate: candidate.table):
    """The items with the best tables. Among so few rows, estimates that are this near are equal."""
    estimates = [estimate(name, table_of(item)) for item in items]
    cutoff = max(estimates, default=0) - 1e-9
    return [item for item, own in zip(items, estimates, strict=True) if own > cutoff]
