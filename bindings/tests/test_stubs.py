"""The type stubs and docstrings say what the module does."""

import ast
import inspect
import re
from pathlib import Path

import collide

STUBS = ast.parse(Path(collide.__file__).with_name("_core.pyi").read_text())


def declared(scope):
    for node in scope.body:
        if isinstance(node, ast.AnnAssign):
            yield node.target.id, node
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield node.name, node


SCOPES = [(STUBS, collide._core)] + [
    (node, getattr(collide, name))
    for name, node in declared(STUBS)
    if isinstance(node, ast.ClassDef) and not name.startswith("_")
]


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_the_stubs_declare_every_public_name_and_no_other():
    for scope, real in SCOPES:
        assert public(dict(declared(scope))) == public(vars(real))
    assert public(vars(collide._core)) <= set(collide.__all__)


def test_the_stubs_name_the_parameters_as_the_module_does():
    compared = 0
    for scope, real in SCOPES:
        for name, node in declared(scope):
            member = getattr(real, name, None)
            if inspect.isbuiltin(getattr(member, "__func__", member)) and public([name]):
                signature = member.__doc__.splitlines()[0]
                parameters = node.args.args + (
                    [] if "**kwargs" in signature else node.args.kwonlyargs
                )
                assert re.findall(r"(\w+): ", signature) == [each.arg for each in parameters], name
                compared += 1
    assert compared > 35


def test_everything_public_has_a_docstring():
    for _, real in SCOPES:
        for name in public(vars(real)):
            assert name.isupper() or getattr(real, name).__doc__.strip().endswith("."), name
