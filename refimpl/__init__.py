"""An exact reference implementation of Bayes classifiers and decision trees.

>>> import refimpl as ri
>>> ri.gini([9, 5])
Fraction(45, 98)
"""

from importlib import import_module

__version__ = "0.2.0"

# The module of each public name but the formulas, under its heading in docs/api.md.
# `make docs` writes that page from this table, and __init__.pyi for type checkers.
_API = {
    "Data": {
        "Table": "data",
        "datasets": "data",
        "discretise": "data",
        "make_table": "data",
        "read_table": "data",
    },
    "Bayes classifiers": {
        "LDA": "estimators.discriminant",
        "QDA": "estimators.discriminant",
        "KernelBayes": "estimators.bayes",
        "MultinomialNB": "estimators.multinomial",
        "NaiveBayes": "estimators.bayes",
        "NearestMean": "estimators.discriminant",
    },
    "Trees": {
        "C45": "estimators.c45",
        "CART": "estimators.greedy_trees",
        "BoostedC45": "estimators.boosted_c45",
        "C45Rules": "estimators.c45_rules",
        "CHAID": "estimators.chaid",
        "ID3": "estimators.greedy_trees",
        "DecisionTree": "estimators.greedy_trees",
        "OneR": "estimators.baselines",
        "OptimalTree": "estimators.optimal_tree",
        "RegressionTree": "estimators.greedy_trees",
        "ZeroR": "estimators.baselines",
        "load_tree": "estimators.stored_trees",
        "prune_tree": "estimators.stored_trees",
        "pruning_path": "estimators.tree_pruning",
        "tree_json": "estimators.stored_trees",
    },
    "Evaluation": {
        "Evaluation": "evaluation",
        "RegressionEvaluation": "evaluation",
        "cross_validate": "evaluation",
        "evaluate": "evaluation",
    },
    "Explanations and pictures": {
        "Explanation": "explanation.worked",
        "describe": "explanation.summary",
        "explain": "explanation.worked",
        "model_json": "explanation.summary",
        "plot_criteria": "explanation.plots.tree_curves",
        "plot_densities": "explanation.plots.bayes",
        "plot_density_map": "explanation.plots.bayes",
        "plot_depth": "explanation.plots.tree_curves",
        "plot_impurity": "explanation.plots.tree_curves",
        "plot_pruning": "explanation.plots.tree_curves",
        "plot_regions": "explanation.plots.regions",
        "plot_risk": "explanation.plots.bayes",
        "plot_risk_maps": "explanation.plots.bayes",
        "plot_tree": "explanation.plots.tree",
        "tree_dot": "explanation.tree_printing",
        "tree_mermaid": "explanation.tree_printing",
        "tree_rules": "explanation.tree_printing",
        "tree_text": "explanation.tree_printing",
    },
    "The oracle": {
        "judge": "oracle.judging",
    },
    "Exact numbers": {
        "LogSum": "exact",
        "Rational": "exact",
        "Real": "exact",
        "PI": "exact",
        "argmax": "exact",
        "argmin": "exact",
        "exact_text": "exact",
        "exp": "exact",
        "ln": "exact",
        "log2": "exact",
        "nearest_double": "exact",
        "power": "exact",
        "product": "exact",
        "rational": "exact",
        "show": "exact",
        "sqrt": "exact",
        "total": "exact",
    },
    "Errors": {
        "RefimplError": "errors",
        "InvalidInput": "errors",
        "Undefined": "errors",
        "Undecided": "errors",
    },
}
_MODULES = {name: module for section in _API.values() for name, module in section.items()}


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that start-up pays only for what runs."""
    if name == "__all__":
        return [*_MODULES, *import_module("refimpl.formulas").__all__]
    if name not in _MODULES and (name.startswith("_") or name not in __getattr__("__all__")):
        raise AttributeError(f"module 'refimpl' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"refimpl.{_MODULES.get(name, 'formulas')}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__getattr__("__all__")})
