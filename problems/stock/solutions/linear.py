"""The worst purchase for each sale is the highest value so far."""

import sys
from itertools import accumulate

values = [int(word) for word in sys.stdin.buffer.read().split()[1:]]
print(min(value - peak for value, peak in zip(values, accumulate(values, max))))
