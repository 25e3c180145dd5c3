# The shortest Golomb rulers.
RULERS = ["0 1", "0 1 3", "0 1 4 6", "0 1 4 9 11", "0 1 4 10 12 17", "0 1 4 10 18 23 25", "0 1 4 9 15 22 32 34"]
print(RULERS[int(input()) - 2])
