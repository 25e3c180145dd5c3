from itertools import accumulate


def least_difference(weights):
    total = sum(weights)
    return min(abs(total - 2 * left) for left in accumulate(weights[:-1]))
