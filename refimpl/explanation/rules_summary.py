"""Moved to `solutions.rules`."""

from refimpl.explanation.solutions.rules import rule_text

__all__ = ["rule_text"]
