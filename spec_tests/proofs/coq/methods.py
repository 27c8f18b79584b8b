"""The translator for the algorithms, which also have objects, unions, and loops that change things.

A member is looked up by its name. Should that find the wrong class, Coq's type checker refuses the result.
"""

import ast
import inspect
from collections import Counter
from collections.abc import Callable
from typing import Any

from refimpl.bayes.records import Factor
from refimpl.trees.tree import Stop
from spec_tests.proofs.coq.objects import MEMBERS, TYPES
from spec_tests.proofs.coq.syntax import NAMED_TYPES, Refused, assigned, coq_type, definition, is_optional
from spec_tests.proofs.coq.translator import Function, Program


class NextRound(ast.Expr):
    """The end of a loop's body, which hands its state on."""


class Method(Function):
    """A function or a method of an algorithm."""

    def __init__(self, program: Program, function: Any) -> None:
        super().__init__(program, function)
        self.owner = next((kind for kind in MEMBERS if function_of(kind, self.node.name) is function), None)
        self.narrowed: dict[str, str] = {}  # what stands for `self.x` where it is known not to be None
        self.stops: set[str] = set()  # the variables that are known to hold a Stop
        self.node.decorator_list = [
            d for d in self.node.decorator_list if ast.unparse(d) not in ("property", "classmethod")
        ]
        if self.owner and self.node.args.args[0].arg == "cls":
            del self.node.args.args[0]
            self.locals.remove("cls")
        elif self.owner:
            self.node.args.args[0].annotation = ast.Name(self.owner.__name__, ast.Load())
        if shared := changed_in_place(self.node) - unshared(self.node):
            raise Refused(f"changes to {min(shared)}, which another name may share")

    def type_of(self, annotation: ast.expr | None) -> str:
        return coq_type(annotation, NAMED_TYPES | TYPES)

    # Statements

    def block(self, statements: list[ast.stmt]) -> str:
        match statements:
            case [NextRound(state), *_]:
                return self.ok(state)
            case [ast.If(ast.Compare(ast.NamedExpr(target, value), operators, others), yes, no), *rest]:
                test = ast.Compare(ast.Name(target.id), operators, others)
                return self.block([ast.Assign([target], value), ast.If(test, yes, no), *rest])
            case [
                ast.Expr(ast.Call(ast.Attribute(ast.Name() as changed, "append" | "add" as how), [item], [])),
                *rest,
            ]:
                self.assign(changed, f"Py.{how} {self.value(changed)} {self.value(item)}")
                return self.block(rest)
        return super().block(statements)

    def assign(self, target: ast.expr, term: str) -> None:
        if isinstance(target, ast.Subscript):
            term = self.run(f"Py.set_item {self.value(target.value)} {self.value(target.slice)} {term}")
            target = target.value
        super().assign(target, term)

    def loop(self, loop: ast.For, source: str) -> None:
        """Its state is every variable that it changes and that was there before it."""
        if any(isinstance(node, ast.Return) for node in ast.walk(loop)):
            raise Refused(loop)
        earlier = [
            n
            for n in ast.walk(self.node)
            if isinstance(n, ast.Name) and getattr(n, "lineno", 0) < loop.lineno
        ]
        there = assigned(*earlier) | set(inspect.signature(self.function).parameters)
        variables = [
            ast.Name(name) for name in sorted(there & (assigned(*loop.body) | changed_in_place(loop)))
        ]
        state = variables[0] if len(variables) == 1 else ast.Tuple(variables)
        if assigned(loop.target) & {variable.id for variable in variables}:
            raise Refused(loop)

        def one_round() -> str:
            self.assign(loop.target, item)
            return self.block([*loop.body, NextRound(state)])

        item = next(self.temporaries)
        body = f"(fun {item} => {self.lambda_(state, one_round)})"
        self.assign(state, self.run(f"Py.loop {source} {self.value(state)} {body}"))

    # Unions

    def returned(self, node: ast.expr) -> str:
        if self.node.returns and ast.unparse(self.node.returns).startswith("Stop | "):
            return f"Ok ({'inl' if self.is_stop(node) else 'inr'} {self.value(node)})"
        if isinstance(node, ast.Call) and self.is_global(node.func):
            callee = self.resolve(node.func)
            if inspect.isfunction(callee) and is_optional(definition(callee).returns):
                return self.ok(node)
        return super().returned(node)

    def is_stop(self, node: ast.expr) -> bool:
        if isinstance(node, ast.IfExp):
            return self.is_stop(node.body)
        return (
            isinstance(self.resolve(node), Stop) if self.is_global(node) else ast.unparse(node) in self.stops
        )

    def branch(self, test: ast.expr, translate: Callable[[Any], str], yes: Any, no: Any) -> str:
        match test:
            case ast.Call(_, [ast.Name(x), _]) if self.tests_for(test, Stop):
                self.stops.add(x)
                stopped = self.scope(translate, yes)
                self.stops.remove(x)
                return f"match {x}' with inl {x}' => {stopped} | inr {x}' => {self.scope(translate, no)} end"
            case ast.Compare(ast.Attribute(ast.Name("self")) as member, [ast.Is()], [ast.Constant(None)]) if (
                "self" not in assigned(self.node)
            ):
                term, none = self.value(member), self.scope(translate, yes)
                some = self.narrowed[ast.unparse(member)] = next(self.temporaries)
                otherwise = self.scope(translate, no)
                del self.narrowed[ast.unparse(member)]
                return f"match {term} with None => {none} | Some {some} => {otherwise} end"
        return super().branch(test, translate, yes, no)

    def tests_for(self, test: ast.expr, kind: type) -> bool:
        match test:
            case ast.Call(callee, [ast.Name(), wanted], []) if self.is_global(callee):
                return self.resolve(callee) is isinstance and self.resolve(wanted) is kind
        return False

    # Expressions

    def value(self, node: ast.expr) -> str:
        match node:
            case ast.Attribute() if ast.unparse(node) in self.narrowed:
                return self.narrowed[ast.unparse(node)]
            case ast.Attribute(receiver, name) if not self.is_global(node):
                kind = self.class_of(receiver, name)
                if name in MEMBERS[kind] and not inspect.isfunction(getattr(kind, name, None)):
                    return f"({kind.__name__}_{name} {self.value(receiver)})"
                if isinstance(getattr(kind, name), property):
                    return self.apply(function_of(kind, name), [receiver], {})
            case ast.Tuple([]):
                return "[]"
            case ast.Subscript(items, ast.UnaryOp(ast.USub(), ast.Constant(1))):
                return self.run(f"Py.last {self.value(items)}")
            case ast.ListComp(ast.Name(x), [ast.comprehension(ast.Name(y), source, [test])]) if (
                self.tests_for(test, Factor) and x == y == test.args[0].id
            ):
                return f"(Py.of_second_kind {self.items(source)})"
        return super().value(node)

    def test(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp(ast.And(), [first, second]):
                both = self.branch(first, lambda part: f"Ok {self.test(part)}", second, ast.Constant(False))
                return self.run(f"({both})")
        return super().test(node)

    def constant(self, value: Any) -> str:
        return super().constant(value.name if isinstance(value, Stop) else value)

    # Members

    def resolve(self, node: ast.expr) -> Any:
        return self.owner if self.owner and ast.unparse(node) == "cls" else super().resolve(node)

    def class_of(self, receiver: ast.expr, member: str) -> type:
        """The class that a parameter is declared to have, or else the first that has such a member."""
        declared = [ast.unparse(p.annotation) for p in self.node.args.args if p.arg == ast.unparse(receiver)]
        for kind in sorted(MEMBERS, key=lambda kind: kind.__name__ not in declared):
            if member in MEMBERS[kind] or function_of(kind, member):
                return kind
        raise Refused(f"the member {member}")

    def is_iterator(self, node: ast.expr) -> bool:
        match node:
            case ast.Call(ast.Attribute(receiver, name)) if (
                not self.is_global(receiver) and name != "issuperset"
            ):
                method = function_of(self.class_of(receiver, name), name)
                return "Iterator" in str(getattr(method, "__annotations__", {}).get("return"))
        return super().is_iterator(node)

    def call(self, node: ast.Call) -> str:
        match node:
            case ast.Call(ast.Attribute(receiver, "issuperset"), [items], []):
                return f"(Py.issuperset {self.value(receiver)} {self.value(items)})"
            case ast.Call(ast.Name() as parameter, [argument], []) if not self.is_global(parameter):
                return self.run(f"{self.value(parameter)} {self.value(argument)}")
            case ast.Call(ast.Attribute(receiver, name), given, keywords) if not self.is_global(receiver):
                kind = self.class_of(receiver, name)
                if name not in MEMBERS[kind]:
                    return self.apply(
                        function_of(kind, name), [receiver, *given], {k.arg: k.value for k in keywords}
                    )
                if not keywords:
                    return self.run(
                        " ".join([f"{kind.__name__}_{name}", *map(self.value, [receiver, *given])])
                    )
        return super().call(node)

    def call_of(self, callee: Any, terms: list[str]) -> str:
        if callee in MEMBERS:
            if tuple(MEMBERS[callee]) != getattr(callee, "_fields", None):
                raise Refused(f"a new {callee.__name__}, of which only some members are known")
            return f"(make_{callee.__name__} {' '.join(terms)})"
        if callee.__module__.startswith("refimpl.formulas"):
            return super().call_of(callee, terms)
        return self.run(" ".join([self.program.define(getattr(callee, "__func__", callee), Method), *terms]))


def function_of(kind: type, member: str) -> Any:
    """The function behind a method, a class method or a property, if there is one."""
    found = inspect.getattr_static(kind, member, None)
    found = found.fget if isinstance(found, property) else getattr(found, "__func__", found)
    return found if inspect.isfunction(found) else None


def changed_in_place(code: ast.AST) -> set[str]:
    changed = set()
    for node in ast.walk(code):
        match node:
            case ast.Attribute(ast.Name(name), "append" | "add") | ast.Subscript(
                ast.Name(name), _, ast.Store()
            ):
                changed.add(name)
    return changed


def unshared(function: ast.FunctionDef) -> set[str]:
    """The variables that only ever get a new list or set, and never hand it on."""
    harmless: Counter[str] = Counter()
    for node in ast.walk(function):
        match node:
            case (
                ast.Subscript(ast.Name(name))
                | ast.Attribute(ast.Name(name))
                | ast.Call(ast.Name("tuple"), [ast.Name(name)])
            ):
                harmless[name] += 1
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                harmless.update(ast.unparse(t) for t, v in zip(targets, values, strict=False) if is_new(v))
            case ast.Assign([ast.Name(name)], value) if is_new(value):
                harmless[name] += 1
    uses = Counter(node.id for node in ast.walk(function) if isinstance(node, ast.Name))
    return {name for name in uses if uses[name] == harmless[name]} - {p.arg for p in function.args.args}


def is_new(node: ast.expr) -> bool:
    return isinstance(node, ast.List | ast.ListComp) or (
        isinstance(node, ast.Call) and ast.unparse(node.func) == "set"
    )
