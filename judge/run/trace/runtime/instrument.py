"""Rewrites a Python script in place, so that it traces its branches and comparisons.

Usage: instrument.py SCRIPT
"""

import ast
import os
import sys

# In the order of the table in hooks.py.
TESTS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)


class Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites = 0

    def new_site(self) -> int:
        self.sites += 1
        return self.sites

    def counted(self, block: "list[ast.stmt]") -> "list[ast.stmt]":
        return ast.parse(f"_gavel_branches[{self.new_site()}] += 1").body + block

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, (ast.If, ast.For, ast.While)):
            node.orelse = self.counted(node.orelse)
        if isinstance(node, (ast.If, ast.For, ast.While, ast.FunctionDef, ast.ExceptHandler)):
            node.body = self.counted(node.body)
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and isinstance(node.ops[0], TESTS):
            site, test = ast.Constant(self.new_site()), ast.Constant(TESTS.index(type(node.ops[0])))
            return ast.Call(
                ast.Name("_gavel_compare", ast.Load()), [site, test, node.left, node.comparators[0]], []
            )
        return node


def parse(path: str) -> ast.Module:
    with open(path, "rb") as source:
        return ast.parse(source.read())


def main() -> None:
    script = parse(sys.argv[1])
    Instrumenter().visit(script)
    # Imports from __future__ must stay before all else.
    future: list[ast.stmt] = [
        one for one in script.body if isinstance(one, ast.ImportFrom) and one.module == "__future__"
    ]
    hooks = parse(os.path.join(os.path.dirname(__file__), "hooks.py")).body
    script.body = future + hooks + [one for one in script.body if one not in future]
    os.unlink(sys.argv[1])
    with open(sys.argv[1], "w", encoding="utf-8") as result:
        result.write(ast.unparse(ast.fix_missing_locations(script)))


main()
