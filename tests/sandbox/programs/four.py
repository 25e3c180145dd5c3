import sys

sys.setrecursionlimit(400000)


def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1


mode = int(input())
hoard = [b"x" * (mode << 19) for _ in range(600 if mode == 2 else 0)]
if mode == 3:
    hoard[5]
print(depth(200000) if mode == 4 else 2)
