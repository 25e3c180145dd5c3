"""Two pointers. An interval's chance is the product of 1 - p times the sum of the odds p / (1 - p)."""

import sys

MILLION = 10**6


def best_value(chances: list[int]) -> float:
    largest = max(chances)
    if 2 * largest >= MILLION:
        return largest
    misses = [(MILLION - p) / MILLION for p in chances]
    odds = [p / (MILLION - p) for p in chances]
    none = 1.0
    total = best = 0.0
    first = 0
    for miss, odd in zip(misses, odds):
        none *= miss
        total += odd
        while True:
            if none * total > best:
                best = none * total
            if total < 1:
                break
            none /= misses[first]
            total -= odds[first]
            first += 1
    return best * MILLION


print(int(best_value(list(map(int, sys.stdin.buffer.read().split()[1:])))))
