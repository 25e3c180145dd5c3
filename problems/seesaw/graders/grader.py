from solution import least_difference

input()
print(least_difference(list(map(int, input().split()))))
