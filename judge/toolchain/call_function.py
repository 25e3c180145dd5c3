"""Calls a function of a solution with the JSON array on standard input, and prints what it returns.

Usage: call_function.py SOLUTION NAME

The expected value never comes here. Gavel compares outside the sandbox, so all that a solution can do by
tampering with this program is to choose the value that it is judged on.
"""

import bisect
import builtins
import collections
import copy
import functools
import heapq
import itertools
import json
import math
import operator
import os
import random
import re
import string
import sys
import types
import typing

# The sites that such solutions are written for let them use these modules, and the names in the first of
# them, without an import.
OPENED = (collections, itertools, functools, heapq, bisect, math, typing, operator, string, copy, random)
MODULES = {module.__name__: module for module in (*OPENED, json, re, sys)}


def provide_names(code: types.CodeType) -> None:
    for name in code.co_names:
        if name in MODULES:
            setattr(builtins, name, MODULES[name])
        elif name not in vars(builtins) and name[0] != "_":
            for module in OPENED:
                if name in vars(module):
                    setattr(builtins, name, vars(module)[name])
                    break
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            provide_names(constant)


def tokens(value: typing.Any) -> str:
    """The value in the style `tokens` of judge/batch/json_text.hpp. What JSON lacks equals no answer."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or isinstance(value, (int, float, str)):
        return int.__repr__(value) if type(value) is int else json.dumps(value).replace(" ", "\\u0020")
    if isinstance(value, (list, tuple)):
        return "[ " + " , ".join(map(tokens, value)) + " ]" if value else "[ ]"
    if isinstance(value, dict):
        members = sorted(f"{key_token(key)} : {tokens(item)}" for key, item in value.items())
        return "{ " + " , ".join(members) + " }" if members else "{ }"
    if type(value).__module__ == "numpy" and type(value.tolist()) is not type(value):
        return tokens(value.tolist())
    return f"<{type(value).__name__}>"


def key_token(key: typing.Any) -> str:
    if key is None or isinstance(key, (int, float)):
        return f'"{json.dumps(key)}"'
    return tokens(key)


def main() -> None:
    path, name = sys.argv[1:3]
    sys.argv[:] = [path]
    sys.setrecursionlimit(200_000)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    arguments = json.loads(sys.stdin.buffer.read())
    # What the solution prints is no part of its answer.
    result = os.dup(1)
    os.dup2(2, 1)

    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    provide_names(code)
    solution = sys.modules["solution"] = types.ModuleType("solution")
    solution.__file__ = path
    exec(code, vars(solution))
    if hasattr(solution, "Solution") and hasattr(solution.Solution, name):
        function = getattr(solution.Solution(), name)
    elif name in vars(solution):
        function = vars(solution)[name]
    else:
        sys.exit(f"there is no function {name}, and no class Solution with such a method")
    text = tokens(function(*arguments))
    with open(result, "wb") as output:
        output.write(text.encode() + b"\n")


main()
