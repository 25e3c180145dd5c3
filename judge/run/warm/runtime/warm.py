"""Runs a Python script once for each case, in an interpreter that is restored or forked between cases.

Usage: warm.py RUNTIME_LIBRARY SCRIPT [ARGUMENT...]
"""

import atexit
import ctypes
import gc
import os
import sys
import types

# Importing these has no effect that a script could tell from importing them itself.
SAFE_TO_PRELOAD = """array bisect collections copy dataclasses datetime decimal enum fractions functools heapq
    io itertools json math operator queue random re statistics string time typing""".split()

OPENERS = {"open", "fdopen", "FileIO", "BufferedWriter", "TextIOWrapper"}
DEAD_THREADS: "list[object]" = []


def names_in(code: types.CodeType) -> "set[str]":
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            names |= names_in(constant)
    return names


def preload(code: types.CodeType, folder: str) -> None:
    for name in sorted(names_in(code).intersection(SAFE_TO_PRELOAD)):
        if not os.path.exists(os.path.join(folder, name + ".py")):
            __import__(name)


def run(code: types.CodeType, module: types.ModuleType, opens_files: bool) -> int:
    """Runs the script and then does what the interpreter does on its way out. Returns the exit status."""
    status = 0
    try:
        exec(code, module.__dict__)
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException:
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    status = status or int(bool(DEAD_THREADS))
    atexit._run_exitfuncs()
    flush(sys.stdout)
    # Files that the script left open are flushed as they are collected.
    sys.stdout = sys.__stdout__
    module.__dict__.clear()
    if opens_files:
        gc.collect()
    flush(sys.stdout)
    return status


def flush(stream: object) -> None:
    if not getattr(stream, "closed", False):
        getattr(stream, "flush", lambda: None)()


def main() -> None:
    serve = ctypes.CDLL(sys.argv[1]).gavel_warm_serve
    serve.restype = ctypes.c_char_p
    del sys.argv[:2]
    script = sys.argv[0]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    preload(code, os.path.dirname(script))
    opens_files = not OPENERS.isdisjoint(names_in(code))
    if "threading" in names_in(code):
        vars(__import__("threading"))["excepthook"] = DEAD_THREADS.append
    sys.path[0] = os.path.dirname(script)
    module = types.ModuleType("__main__")
    module.__dict__.update(__file__=script, __builtins__=sys.modules["builtins"])
    sys.modules["gavel_harness"] = sys.modules["__main__"]
    sys.modules["__main__"] = module
    gc.collect()
    getattr(gc, "freeze", lambda: None)()

    argument = serve()
    if argument is not None:
        sys.argv[-1] = argument.decode()
    if "random" in sys.modules:
        sys.modules["random"].seed()
    os._exit(run(code, module, opens_files) & 255)


main()
