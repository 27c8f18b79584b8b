"""Tables: how rows from Python or from a file become typed columns."""

from refimpl.data import datasets
from refimpl.data.bins import discretise
from refimpl.data.build import make_table
from refimpl.data.columns import Column, Nominal, Numeric
from refimpl.data.read import read_table
from refimpl.data.table import UNSEEN, Attribute, Query, RoundedQuery, Table

__all__ = ["Table", "datasets", "discretise", "make_table", "read_table"]
__all__ += ["UNSEEN", "Attribute", "Column", "Nominal", "Numeric", "Query", "RoundedQuery"]
