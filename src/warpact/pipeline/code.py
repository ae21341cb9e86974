"""The code that a step depends on, as a digest.

Snakemake does not see imports. With the digest among a rule's params, an edit reruns the steps
whose results it can change, and no others.
"""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from warpact.models.catalogue import MODELS
from warpact.support.home import PACKAGE

PRESENTATION_PACKAGES = {"plots", "reports"}
DECLARATION_FILES = {"catalogue.py", "bundled.py"}
WORDING = {"title", "help", "symbol", "format", "citation"}  # keywords in those files


@cache
def code_digest(step: str, presents: bool, draws: tuple[str, ...] | None = None) -> str:
    """A digest of the function `step` and of the modules that it uses, directly or not.

    Comments, docstrings and layout never count. Plots, reports and the wording of declarations
    count only for a step that `presents` results. Of the declared models, only those count that
    the step `draws`: by default, all.
    """
    others = set() if draws is None else _files_of_models(MODELS) - _files_of_models(draws)
    module, _, function = step.rpartition(".")
    [home] = _files_of(f"warpact.{module}")
    own_code = _part_used_by(function, _parse(home))
    found: set[Path] = set()
    waiting = {*_imported_by(own_code), *_data_of(home), *_files_of("warpact.pipeline.step")}
    while waiting:
        file = waiting.pop()
        if presents or file.relative_to(PACKAGE).parts[0] not in PRESENTATION_PACKAGES:
            found.add(file)
            waiting |= used_by(file) - found - (others if file.name == "catalogue.py" else set())
    parts = [ast.unparse(own_code).encode(), *(_content(file, presents) for file in sorted(found))]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


@cache
def used_by(file: Path) -> set[Path]:
    """A module's own files, and the modules of this package that it imports."""
    return {file, *_data_of(file), *_imported_by(_parse(file))} if file.suffix == ".py" else set()


def _files_of_models(names: Iterable[str]) -> set[Path]:
    modules = (str(MODELS[name].function).partition(":")[0] for name in names)
    return {file for module in modules for file in _files_of(module)}


def _data_of(module: Path) -> set[Path]:
    """A module's data, such as a style or a template, has the module's name."""
    return set(module.parent.glob(f"{module.stem}.*")) - {module}


def _imported_by(code: ast.AST) -> set[Path]:
    used: set[Path] = set()
    for node in ast.walk(code):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                used.update(_files_of(f"{node.module}.{alias.name}") or _files_of(str(node.module)))
        elif isinstance(node, ast.Import):
            used.update(file for alias in node.names for file in _files_of(alias.name))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and ":" in node.value:
            used.update(_files_of(node.value.partition(":")[0]))  # a declared "module:function"
    return used


def _files_of(name: str) -> list[Path]:
    """The file of a module, if `name` is one of ours."""
    package, *parts = name.split(".")
    if package != "warpact" or not parts:
        return []
    path = PACKAGE.joinpath(*parts)
    return [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]


@cache
def _parse(file: Path, keep_wording: bool = True) -> ast.Module:
    """A module without its docstrings."""
    module = ast.parse(file.read_bytes())
    for node in ast.walk(module):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            if ast.get_docstring(node, clean=False) is not None:
                del node.body[0]
        elif isinstance(node, ast.Call) and not keep_wording:
            node.keywords = [keyword for keyword in node.keywords if keyword.arg not in WORDING]
    return module


@cache
def _content(file: Path, keep_wording: bool) -> bytes:
    if file.suffix != ".py":
        return file.read_bytes()
    if file.name in DECLARATION_FILES:
        return ast.unparse(_parse(file, keep_wording)).encode()
    return ast.unparse(_parse(file)).encode()


def _part_used_by(function: str, module: ast.Module) -> ast.Module:
    """A module without the functions, constants and imports that `function` does not use.

    So a study can keep its simulation and the caption of its table in one file.
    """
    statements: list[ast.stmt] = []
    for statement in module.body:
        if isinstance(statement, ast.ImportFrom):
            statements += [ast.ImportFrom(statement.module, [name], 0) for name in statement.names]
        else:
            statements.append(statement)
    names = {function}
    while True:
        used = [s for s in statements if _name_defined(s) in names or not _name_defined(s)]
        if _names_in(used) <= names:
            return ast.Module(used, [])
        names |= _names_in(used)


def _name_defined(statement: ast.stmt) -> str | None:
    match statement:
        case ast.FunctionDef(name=name, decorator_list=[]) | ast.Assign([ast.Name(name)]):
            return name
        case ast.ImportFrom(names=[alias]):
            return alias.asname or alias.name
    return None


def _names_in(statements: Iterable[ast.stmt]) -> set[str]:
    return {node.id for s in statements for node in ast.walk(s) if isinstance(node, ast.Name)}
