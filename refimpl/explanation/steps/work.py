"""One use of a formula, and the formulas whose steps are one equation."""

from collections.abc import Callable, Generator, Mapping, Sequence
from fractions import Fraction
from inspect import signature
from typing import Any, NamedTuple

from refimpl.explanation.document import Block, Blocks, Equation, numbered
from refimpl.explanation.style import FIELD, Style
from refimpl.formulas.catalogue import FORMULAS

Vector = Sequence[Fraction]
Matrix = Sequence[Vector]

STEPS: dict[str, str | Callable[..., Blocks]] = {
    "conditional_probability": "P(A | B) = {joint} / {condition}",
    "independent_joint": "P(A ∧ B) = {p_a} · {p_b}",
    "bayes_rule": "P(c | x) = ({likelihood} · {prior}) / {evidence}",
    "total_probability": "P(x) = ⟨{likelihoods} · {priors} + …⟩",
    "naive_likelihood": "P(x | c) = ⟨{factors} · …⟩",
    "naive_score": "P(c, x) = {prior} · ⟨{factors} · …⟩",
    "naive_log_score": "ln P(c, x) = ln({prior}) + ⟨ln({factors}) + …⟩",
    "value_combinations": "Π rᵢ = ⟨{n_values} · …⟩",
    "full_model_parameters": "parameters = (2^{n_attributes} − 1) · {n_classes}",
    "naive_model_parameters": "parameters = {n_attributes} · {n_classes}",
    "relative_frequency": "P = {count}/{total}",
    "smoothed_likelihood": "P(v | c) = ({count} + {alpha}) / ({class_size} + {n_values} · {alpha})",
    "smoothed_prior": "P(c) = ({class_size} + {alpha}) / ({n_rows} + {n_classes} · {alpha})",
    "word_likelihood": (
        "P(w | c) = ({count} + {n_documents} · {alpha})"
        " / ({class_words} + {n_words} · {n_documents} · {alpha})"
    ),
    "document_likelihood": "P(x | c) = ⟨{word_probabilities}^{word_counts} · …⟩",
    "mean": "μ = 1/{#xs} · (⟨{xs} + …⟩)",
    "standard_deviation": "σ = √{variance}",
    "covariance_from_sums": "cov(x, y) = ({sum_xy} − {sum_x} · {sum_y} / {n}) / ({n} − {ddof})",
    "squared_distance": "‖x − m‖² = ⟨({x} − {mean})² + …⟩",
    "nearest_mean_discriminant": "g(x) = −(⟨({x} − {mean})² + …⟩)",
    "normal_density": "N(x; μ, σ²) = exp(−({x} − {mean})² / (2 · {variance})) / √(2π · {variance})",
    "normal_kernel": "K({u}) = exp(−{u}²/2) / √(2π)",
    "reference_bandwidth": (
        "h = √{variance} · (4 / (({n_attributes} + 2) · {n_rows}))^(1/({n_attributes} + 4))"
    ),
    "kernel_interval_probability": (
        "P({a} < X ≤ {b}) = 1/{#sample} · (⟨G(({b} − {sample})/{h}) − G(({a} − {sample})/{h}) + …⟩)"
    ),
    "bin_width": "h = ({high} − {low}) / {n_bins}",
    "histogram_height": "f(x) = {count} / ({n_rows} · {width})",
    "midpoint": "v = ({a} + {b}) / 2",
    "mean_code_length": "L = ⟨{probabilities} · {lengths} + …⟩",
    "mean_squared_error": "MSE = 1/{#truth} · (⟨({truth} − {predicted})² + …⟩)",
    "tree_error": "J(T) = {n_wrong}/{n_rows}",
    "tree_cost": "J(T, D) = {error} + {leaf_cost} · {n_leaves}",
    "weakest_link": "λ = ({leaf_error} − {subtree_error}) / ({n_leaves} − 1)",
    "mdl_correction": "correction = log₂({n_cuts}) / {n_rows}",
}
"""For each formula, a template for `Work.result`, or a function of a Work and the formula's arguments."""


class Work(NamedTuple):
    """A formula's arguments and value, and the name that the caller has for that value, if any."""

    style: Style
    arguments: Mapping[str, Any]
    value: Any
    left: str = ""

    def steps(self, formula: str) -> Blocks:
        own = STEPS[formula]
        return self.result(own) if isinstance(own, str) else own(self, **self.arguments)

    def first(self, formula: str, /, **more: Any) -> Generator[Block, None, Any]:
        """Yield the steps of another formula of the same arguments, and return its value."""
        fields = {**self.arguments, **more}
        arguments = {key: fields[key] for key in signature(FORMULAS[formula]).parameters}
        work = Work(self.style, arguments, FORMULAS[formula](**arguments))
        yield from work.steps(formula)
        return work.value

    def result(self, equation: str, /, **more: Any) -> Blocks:
        """The last equation. A field is an argument, or one of `more`, or a formula that is worked first."""
        fields = {**self.arguments, **more}
        for _, key, _ in FIELD.findall(equation):
            if key not in fields:
                fields[key] = yield from self.first(key)
        style = self.style.decimals() if "exp(" in equation or "Φ(" in equation else self.style
        left, *sides = equation.split(" = ")
        yield style.equation(self.left or style.fill(left, **fields), self.value, *sides, **fields)

    def results(self, left: str, side: str, /, **lists: Sequence[Any]) -> Blocks:
        """An equation for each entry of a list of values, with its number `i` and its entry of each list."""
        for position, i in enumerate(numbered("", len(self.style.first(self.value)))):
            fields = {**self.arguments, "i": i, **{key: own[position] for key, own in lists.items()}}
            yield self.style.equation(self.style.fill(left, **fields), self.value[position], side, **fields)
        yield from self.style.left_out(len(self.value), "results")

    def line(self, equation: str, /, **more: Any) -> Equation:
        """An equation whose value is no single number."""
        sides = (self.style.fill(side, **{**self.arguments, **more}) for side in equation.split(" = "))
        return Equation(list(dict.fromkeys(sides)))
