"""Making the loaded functions run a mutant's code. No file is written."""

import __future__

import ast
import gc
from collections import defaultdict
from pathlib import Path
from types import CodeType, FunctionType


def loaded_functions():
    """Every function object by its file, wherever a property, a cache or a table keeps it."""
    functions = defaultdict(list)
    for item in gc.get_objects():
        if type(item) is FunctionType:
            functions[item.__code__.co_filename].append(item)
    return {Path(name).resolve(): found for name, found in functions.items()}


def plant(mutant, functions):
    """Change the mutant's function for good, with any closures that it has already made."""
    module = compile(mutant.source, mutant.path, "exec", __future__.annotations.compiler_flag)
    codes = {_place(code): code for code in _codes(module)}
    changed = [f for f in functions if f.__code__.co_qualname.partition(".<locals>")[0] == mutant.name]
    if not changed:
        raise LookupError(f"{mutant.name} of {mutant.path} is not loaded")
    for function in changed:
        old = function.__code__
        new = codes.get(_place(old), old)
        if old.co_qualname == mutant.name:
            # A mutant that drops super() has no use for the cell that the function still holds.
            function.__code__ = new.replace(co_freevars=old.co_freevars)
            if mutant.lines[0] == mutant.function.lineno:
                _plant_defaults(mutant, function)
        elif new.co_freevars in (old.co_freevars, ()) and old.co_name != "<lambda>":
            function.__code__ = new.replace(co_freevars=old.co_freevars)


def _place(code):
    return code.co_qualname, code.co_firstlineno


def _codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _plant_defaults(mutant, function):
    def value(node):
        return eval(ast.unparse(node), function.__globals__)

    definitions = (node for node in ast.walk(ast.parse(mutant.source)) if isinstance(node, ast.FunctionDef))
    signature = next(node.args for node in definitions if node.lineno == mutant.function.lineno)
    keywords = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
    function.__defaults__ = tuple(map(value, signature.defaults))
    function.__kwdefaults__ = {argument.arg: value(default) for argument, default in keywords if default}
