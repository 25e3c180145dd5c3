"""What an instrumented Python script calls. `instrument.py` puts this function at the top of the script."""


def _gavel_start() -> "tuple[dict[int, int], object]":
    """Returns the counters of the branches and the function that compares, and writes the trace at exit.

    The layout of the trace is that of judge/run/trace/record.hpp.
    """
    import atexit
    import collections
    import operator
    import os
    import struct

    # The script may replace the built-in names.
    from builtins import abs, int, len, max, min, ord, str, type

    largest = 2**63 - 1
    tests = (operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne)
    branches: dict[int, int] = collections.defaultdict(int)
    orders: dict[int, int] = collections.defaultdict(int)
    closest: dict[int, tuple[int, int, int]] = {}

    def compare(site: int, test: int, left: int, right: int) -> object:
        a: object = left
        b: object = right
        if type(a) is str and type(b) is str and len(a) == len(b) == 1:
            a, b = ord(a), ord(b)
        if type(a) is int and type(b) is int:
            distance = abs(a - b)
            orders[site] |= 4 << (min(distance, 2) if a > b else 0) >> (min(distance, 2) if a < b else 0)
            if distance != 0 and (site not in closest or distance < closest[site][0]):
                closest[site] = (distance, a, b)
        return tests[test](left, right)

    def write() -> None:
        records = [struct.pack("=IBBHqq", site, 0, 0, 0, count, 0) for site, count in branches.items()]
        for site, seen in orders.items():
            distance, a, b = (max(-largest, min(value, largest)) for value in closest.get(site, (0, 0, 0)))
            shift = max(distance.bit_length() - 4, 0)
            records.append(struct.pack("=IBBHqq", site, 1, seen, 8 * shift + (distance >> shift), a, b))
        os.write(1, b"\0gavel-trace\1\2\3\0" + struct.pack("=Q", len(records)) + b"".join(records))

    atexit.register(write)
    return branches, compare


_gavel_branches, _gavel_compare = _gavel_start()
