"""The best purchase for each day is the cheapest so far."""

import sys


def main() -> None:
    prices = sys.stdin.buffer.read().split()[1:]
    cheapest = 1000
    best = 1.0
    for price in map(int, prices):
        if price < cheapest:
            cheapest = price
        elif price / cheapest > best:
            best = price / cheapest
    print(f"{best:.3f}")


main()
