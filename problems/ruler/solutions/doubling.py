# Always right, and ever further from the shortest.
print(*(2**i - 1 for i in range(int(input()))))
