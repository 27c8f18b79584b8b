"""The operations of the protocol, answered by refimpl itself."""

from refimpl.oracle.operations import bayes, formulas, measures, trees
from refimpl.oracle.operations.operation import Operation

_PARTS = (formulas, bayes, trees, measures)

OPERATIONS: dict[str, Operation] = dict(sorted(item for part in _PARTS for item in part.OPERATIONS.items()))
