"""The fork server's Python part. It runs once in the server, and interpreter.cpp calls it in each child.

It is no module, and leaves nothing in sys.modules. None of its frames is on the stack while a program runs.
"""

import _thread
import _weakref
import posix
import sys
from sys import getprofile, gettrace  # noqa: F401

had_gc = "gc" in sys.modules
from gc import freeze, get_objects, unfreeze  # noqa: E402, F401

if not had_gc:
    del sys.modules["gc"]

MODULES = sys.modules
PLACEHOLDER = sys.argv[0]
IMPORTED = {name.partition(".")[0] for name in MODULES}
PROXIES = (_weakref.ProxyType, _weakref.CallableProxyType)
SourceFileLoader = MODULES["_frozen_importlib_external"].SourceFileLoader


def state_of_streams() -> "list[tuple[int, int]]":
    """Changes if a standard stream is replaced or patched. A reference would keep a replaced one open."""
    streams = (sys.stdout, sys.stderr)
    return [(id(part), len(vars(part))) for stream in streams for part in (stream, stream.buffer)]


def adopt(texts: str, real_script: str) -> bool:
    """Sets all that CPython derives from its arguments and its folder. Returns whether that will do."""
    work, *arguments = texts.split("\0")
    script = arguments[0]
    folder = real_script.rpartition("/")[0]
    # An ordinary start might import one of the program's own files in place of a module that is loaded here.
    if folder and not IMPORTED.isdisjoint([name.partition(".")[0] for name in posix.listdir(folder)]):
        return False
    if hasattr(sys, "orig_argv"):
        sys.orig_argv[-1:] = arguments
    sys.argv[:] = arguments if folder else [script, *arguments[2:]]
    if sys.path[0] == PLACEHOLDER.rpartition("/")[0]:
        sys.path[0] = folder
    sys.path_importer_cache.pop(PLACEHOLDER, None)
    sys.path_importer_cache.pop(PLACEHOLDER.rpartition("/")[0], None)
    if folder:
        sys.path_importer_cache[script] = None
        vars(MODULES["__main__"]).update(
            __file__=script, __cached__=None, __loader__=SourceFileLoader("__main__", script)
        )
    if "threading" in MODULES:
        MODULES["threading"].main_thread()._set_native_id()
    home = work.encode(sys.getfilesystemencoding(), "surrogateescape")
    if posix.environ[b"HOME"] != home:
        for name in (b"HOME", b"TMPDIR"):
            posix.environ[name] = home
            posix.putenv(name, home)
    return True


def exit_handlers() -> int:
    return int(MODULES["atexit"]._ncallbacks()) if "atexit" in MODULES else 0


def has_work_at_exit() -> bool:
    return bool(
        _thread._count()
        or "_ctypes" in MODULES
        or exit_handlers() != INSTALLED_EXIT_HANDLERS
        or getattr(MODULES.get("threading"), "_threading_atexits", None)
    )


def has_finalizers() -> bool:
    """Whether freeing the program's objects could run code or write a file. The server's own are frozen."""
    objects = get_objects()
    for kind in set(map(type, objects)):
        if hasattr(kind, "__del__") or kind in PROXIES:
            return True
        if issubclass(kind, (type, _weakref.ref)):
            for one in objects:
                if type(one) is kind and runs_code_when_freed(one):
                    return True
    return False


def runs_code_when_freed(class_or_reference: object) -> bool:
    if isinstance(class_or_reference, type):
        return hasattr(class_or_reference, "__del__")
    # Abstract base classes keep weak references with a callback of their own, which does nothing else.
    callback = getattr(class_or_reference, "__callback__", None)
    return callback is not None and not (type(callback) is type(len) and callback.__name__ == "_destroy")


def status_of_early_exit(leaving: "SystemExit | None" = None) -> int:
    """The status with which the process may exit at once, or -1 if Python must shut down as usual."""
    code = None if leaving is None else leaving.code
    status = 0 if code is None else code if type(code) is int and 0 <= code < 256 else -1
    if status < 0 or has_work_at_exit() or has_finalizers() or (id(sys.stdout), id(sys.stderr)) != STREAM_IDS:
        return -1
    # Only now is it safe to ask the streams, since they are not the program's own.
    if state_of_streams() != STREAM_STATE:
        return -1
    if INSTALLED_EXIT_HANDLERS:
        MODULES["atexit"]._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
    return status


# Some installations register these as they start.
INSTALLED_EXIT_HANDLERS = exit_handlers()
STREAM_IDS = (id(sys.stdout), id(sys.stderr))
STREAM_STATE = state_of_streams()
freeze()
