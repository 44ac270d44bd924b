import ast
from pathlib import Path

import bearings

MOST_LATE_IMPORTS = 45


def late_imports(source):
    functions = (
        node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    )
    return {node for function in functions for node in ast.walk(function) if is_import(node)}


def is_import(node):
    is_by_name = isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module")
    return is_by_name or isinstance(node, ast.Import | ast.ImportFrom)


def test_an_import_is_late_only_inside_a_function():
    source = "import a\nif a:\n import b\nclass C:\n async def d():\n  def e():\n   import f\n  import_module('g')"
    assert sorted(node.lineno for node in late_imports(source)) == [7, 8]


def test_few_imports_stand_inside_functions():
    files = Path(bearings.__file__).parent.rglob("*.py")
    late = [f"{path}:{node.lineno}" for path in files for node in late_imports(path.read_text("utf-8"))]
    assert len(late) <= MOST_LATE_IMPORTS, "\n".join(late)
