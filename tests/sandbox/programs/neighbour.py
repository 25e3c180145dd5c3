"""Reads the pid of its fork server, and prints each thing that it can do but should not."""

import builtins
import ctypes
import os
import re

server = int(input())
libc = ctypes.CDLL(None)


def attempt(name, action):
    try:
        action()
        print(name)
    except OSError:
        pass


attempt("signal", lambda: os.kill(server, 0))
for part in ("mem", "maps", "fd/0", "root/etc/ld.so.cache"):
    attempt(part, lambda: open(f"/proc/{server}/{part}").close())
attempt("chroot", lambda: os.chroot("/"))
attempt("fork", lambda: os.fork() or os._exit(0))
attempt("memfd", lambda: os.memfd_create("x"))
attempt("own folder", lambda: open(os.path.dirname(__file__) + "/new", "w").close())
entries = os.path.dirname(os.path.dirname(__file__))
attempt("cache", lambda: len(os.listdir(entries)) > 1 or open("none"))
if len(os.listdir("/proc/self/fd")) != 4:
    print("descriptors")
if hasattr(builtins, "left") or os.listdir("."):
    print("state of an earlier run")
builtins.left = open("left", "w").close()

# The filter lets this call, which changes nothing, pass only with its key.
SETPGID = 109
words = set()
for start, end in re.findall(r"^(\w+)-(\w+) rw-p", open("/proc/self/maps").read(), re.M):
    try:
        with open("/proc/self/mem", "rb", 0) as memory:
            memory.seek(int(start, 16))
            words.update(memoryview(memory.read(int(end, 16) - int(start, 16))).cast("Q"))
    except OSError:
        pass
if len(words) < 1000:
    print("no memory was searched")
if any(libc.syscall(SETPGID, 0, 0, 0, ctypes.c_uint64(word)) == 0 for word in words if word >> 48):
    print("key")
print("done")
