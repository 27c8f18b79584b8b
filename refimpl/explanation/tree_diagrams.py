"""Moved to `tree_printing`."""

from refimpl.explanation.tree_printing import escape_mermaid, tree_dot, tree_mermaid

__all__ = ["escape_mermaid", "tree_dot", "tree_mermaid"]
