# Leaves state in modules, reads the descriptor itself, and answers at exit through a file that it never closes.
import atexit
import colorsys
import math
import sys

math.total = getattr(math, "total", 0) + sum(map(int, open(0).read().split()[1:]))
colorsys.runs = getattr(colorsys, "runs", -1) + 1
out = open("sum.out", "w")
atexit.register(lambda: out.write(str(math.total + colorsys.runs)))
sys.stdout = None
if __name__ == "__main__":
    exit()
