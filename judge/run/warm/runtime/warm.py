"""Runs a Python script once for each case, in an interpreter that is restored or forked between cases.

Usage: warm.py RUNTIME_LIBRARY SCRIPT [ARGUMENT...]
"""

import atexit
import ctypes
import gc
import io
import os
import sys
import types

# Importing these has no effect that a script could tell from importing them itself.
SAFE_TO_PRELOAD = """array bisect collections copy dataclasses datetime decimal enum fractions functools heapq
    io itertools json math operator queue random re statistics string time typing""".split()

# The order in which finalizers run at exit is too intricate to imitate, and ctypes brings streams of its own.
FINALIZERS = {"__del__", "weakref", "ctypes"}
BUFFERED_FILES = (io.BufferedWriter, io.BufferedRandom)
# The interpreter's exit status when it cannot flush a standard stream.
FLUSH_FAILED = 120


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
    # NumPy takes far longer to load than a small case takes to run.
    if "numpy" in names_in(code) and not any(name.startswith("numpy") for name in os.listdir(folder)):
        try:
            __import__("numpy")
        except ImportError:
            pass


def run(code: types.CodeType) -> int:
    """Runs the script as `__main__`, and returns its exit status."""
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException as error:
        if sys.excepthook is not sys.__excepthook__:
            sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def fail_with_thread(death: "tuple[object, ...]") -> None:
    """Fails the case when a thread dies of an exception, so that a fresh run decides what that means."""
    if death[0] is not SystemExit:
        os._exit(1)


def flush_streams() -> bool:
    try:
        for stream in (getattr(sys, "stdout", None), getattr(sys, "stderr", None)):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except Exception:
        return False
    return True


def shut_down(preloaded: int) -> bool:
    """Does the part of CPython's exit that a script can observe, in a small share of the time.

    `preloaded` is the number of modules that were there before the script. Returns whether the standard
    streams could be flushed.
    """
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flushed = flush_streams()
    # This puts a text file before its buffer in the collector's list, so that the next one closes it first.
    if gc.isenabled():
        gc.collect()
    # Files that the script left open are flushed, and its generators closed, as its modules are collected.
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    while len(sys.modules) > preloaded:
        sys.modules.popitem()
    sys.modules.pop("__main__", None)
    gc.collect()
    # The interpreter ignores an error this late.
    flush_streams()
    return flushed


def holds_open_file() -> bool:
    """Whether a file that the script opened has outlived its modules. Only a real exit closes that."""
    return any(isinstance(item, BUFFERED_FILES) and not item.closed for item in gc.get_objects())


def main() -> None:
    serve = ctypes.CDLL(sys.argv[1]).gavel_warm_serve
    serve.restype = ctypes.c_char_p
    del sys.argv[:2]
    script = sys.argv[0]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    preload(code, os.path.dirname(script))
    imitates_exit = sys.implementation.name == "cpython" and FINALIZERS.isdisjoint(names_in(code))
    if "threading" in names_in(code):
        vars(__import__("threading"))["excepthook"] = fail_with_thread
    sys.path[0] = os.path.dirname(script)
    # Frozen objects are never collected, which makes a collection quick. The script's module must not be one.
    gc.collect()
    getattr(gc, "freeze", lambda: None)()
    sys.modules["gavel_harness"] = sys.modules["__main__"]
    sys.modules["__main__"] = types.ModuleType("__main__")
    vars(sys.modules["__main__"]).update(__file__=script, __builtins__=sys.modules["builtins"])
    preloaded = len(sys.modules)

    argument = serve()
    if argument is not None:
        sys.argv[-1] = argument.decode()
    for name in ("random", "numpy.random"):
        if name in sys.modules:
            sys.modules[name].seed()
    status = run(code) & 255
    if not imitates_exit:
        sys.exit(status)
    if not shut_down(preloaded):
        os._exit(FLUSH_FAILED)
    if holds_open_file():
        sys.exit(status)
    os._exit(status)


main()
