"""The peer's side of each task that has one. It gives its cost, and for some its cost on ready arrays."""

from functools import lru_cache

import mpmath
import nltk
import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KernelDensity
from sklearn.preprocessing import OrdinalEncoder

from spec_tests.tools.benchmarks import contenders
from spec_tests.tools.benchmarks.contenders import PAIRS
from spec_tests.tools.benchmarks.inputs import random_counts
from spec_tests.tools.benchmarks.timing import call, process, serve


class KernelClassifier:
    """scikit-learn has no kernel classifier, so this is a KernelDensity for each class."""

    def fit(self, X, y):
        y = np.asarray(y)
        self.classes, sizes = np.unique(y, return_counts=True)
        self.log_priors = np.log(sizes)
        self.densities = [KernelDensity(bandwidth="silverman").fit(X[y == label]) for label in self.classes]
        return self

    def predict_proba(self, X):
        scores = np.exp(
            np.column_stack([density.score_samples(X) for density in self.densities]) + self.log_priors
        )
        return scores / scores.sum(axis=1, keepdims=True)

    def predict(self, X):
        return self.classes[self.predict_proba(X).argmax(axis=1)]


class Peer:
    """A scikit-learn learner behind the cheapest encoder that it needs, without a Pipeline's overhead."""

    def __init__(self, name, kind):
        self.kind = None if name == "ZeroR" else kind
        self.encoder = CountVectorizer() if kind == "text" else OrdinalEncoder()
        self.model = KernelClassifier() if name == "KernelBayes" else PAIRS[name].make_peer()

    def encode(self, X, fitting=False):
        if self.kind not in ("nominal", "text"):
            return np.asarray(X) if self.kind else X
        X = np.array(X, dtype=object) if self.kind == "nominal" else X  # quicker than an array of strings
        return self.encoder.fit_transform(X) if fitting else self.encoder.transform(X)

    def fit(self, X, y):
        self.model.fit(self.encode(X, fitting=True), y)


@lru_cache(maxsize=8)
def _fit(name, data):
    peer, (X, y) = Peer(name, data.kind), data.parsed()
    return peer, [call(peer.fit, X, y), call(peer.model.fit, peer.encode(X), np.asarray(y))]


def fit(name, data):
    return _fit(name, data)[1]


def _answers(name, data, method, most_queries):
    peer, X = _fit(name, data)[0], data.parsed()[0][:most_queries]
    answer = getattr(peer.model, method)
    return [call(lambda: answer(peer.encode(X))), call(answer, peer.encode(X))]


def predict(name, data):
    return _answers(name, data, "predict", PAIRS[name].most_decisions)


def predict_proba(name, data):
    return _answers(name, data, "predict_proba", PAIRS[name].most_posteriors)


def one_row_predict(name, data):
    """The peer has ready arrays."""
    peer = _fit(name, data)[0]
    ready = peer.encode(data.parsed()[0][:500])
    return [call(list, map(peer.model.predict, [ready[i : i + 1] for i in range(ready.shape[0])]))]


def cross_validation(name, data, folds=10):
    peer, (X, y) = Peer(name, data.kind), data.parsed()
    return [
        call(lambda: cross_val_predict(peer.model, peer.encode(X, fitting=True), np.asarray(y), cv=folds))
    ]


def leave_one_out(name, data):
    return cross_validation(name, data, LeaveOneOut())


def fit_against_nltk(name, data):
    classifier = nltk.DecisionTreeClassifier if name == "ID3" else nltk.NaiveBayesClassifier
    labelled = [(dict(enumerate(row)), label) for row, label in zip(*data.parsed(), strict=True)]
    return [call(classifier.train, labelled)]


def pruning_path(name, data):
    return [call(PAIRS[name].make_peer().cost_complexity_pruning_path, *data.parsed())]


def read_table(_, data):
    return [call(pd.read_csv, data.path)]


def entropy(_, data):
    def by_mpmath(counts):
        shares = [mpmath.mpf(count) / sum(counts) for count in counts]
        return float(-mpmath.fsum(p * mpmath.log(p) for p in shares) / mpmath.ln2)

    with mpmath.workdps(50):
        return [call(list, map(by_mpmath, random_counts(data)))]


def file_to_answer(name, data):
    return [] if name == "KernelBayes" else [process(contenders.__file__, name, *data)]


def costs(task, name, data):
    return globals()[task](name, data) if PAIRS[name].peer and task in globals() else []


if __name__ == "__main__":
    serve(costs)
