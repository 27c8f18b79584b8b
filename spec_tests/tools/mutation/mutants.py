"""mutmut's mutants of a file, each as an edit to its text."""

import ast
from pathlib import Path
from typing import NamedTuple

import libcst
from mutmut.mutation.file_mutation import create_mutations


class Mutant(NamedTuple):
    """`before` and `after` are the lines that change. A test must run one of `lines` to notice.

    `source` has only the mutated function, in its place, as compiling a whole file takes longer than a test.
    """

    path: Path
    function: ast.FunctionDef
    name: str
    lines: range
    before: str
    after: str
    source: str


def mutants_of(path, source):
    """mutmut leaves alone whatever is outside a function."""
    functions = list(_functions(ast.parse(source)))
    module, mutations, _, _ = create_mutations(str(path), _undecorated(source, functions))
    lines = source.splitlines(keepends=True)
    for mutation in mutations:
        span = mutation.source_span
        for name, function in functions:
            if function.lineno <= span.start_line <= function.end_lineno:
                before = lines[span.start_line - 1 : span.end_line]
                after = _edited(before, span, mutation.mutated_node, module)
                start = min(node.lineno for node in (function, *function.decorator_list))
                above, below = (
                    lines[start - 1 : span.start_line - 1],
                    lines[span.end_line : function.end_lineno],
                )
                edited = "".join([_preamble(name, start), *above, after, *below])
                texts = (" ".join(text.split()) for text in ("".join(before), after))
                yield Mutant(path, function, name, _reaching(function, span), *texts, edited)


def _functions(parent, prefix=""):
    for node in parent.body:
        if isinstance(node, ast.ClassDef):
            yield from _functions(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.FunctionDef) and "overload" not in map(ast.unparse, node.decorator_list):
            yield prefix + node.name, node


def _preamble(name, start):
    """What keeps the function's qualified name and its first line."""
    classes = [f"{'    ' * depth}class {owner}:\n" for depth, owner in enumerate(name.split(".")[:-1])]
    return "".join(classes) + "\n" * (start - 1 - len(classes))


def _undecorated(source, functions):
    """mutmut skips a decorated function, so it is shown the file with those lines blank."""
    lines = source.splitlines(keepends=True)
    for _, function in functions:
        for decorator in function.decorator_list:
            for index in range(decorator.lineno - 1, decorator.end_lineno):
                lines[index] = "\n"
    return "".join(lines)


def _edited(lines, span, node, module):
    code = module.code_for_node(node)
    if isinstance(node, libcst.Match):
        code = code.strip().replace("\n", "\n" + " " * span.start_column)
    return lines[0][: span.start_column] + code + lines[-1][span.end_column :]


def _reaching(function, span):
    """The lines from the start of the statement. Any call may notice a default."""
    statements = [node for node in ast.walk(function) if isinstance(node, ast.stmt)]
    holder = max(
        (node for node in statements if node.lineno <= span.start_line), key=lambda node: node.lineno
    )
    last = holder.end_lineno if isinstance(holder, ast.FunctionDef) else span.end_line
    return range(holder.lineno, last + 1)
