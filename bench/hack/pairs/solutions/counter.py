from collections import Counter

for _ in range(int(input())):
    input()
    print(sum(c * (c - 1) // 2 for c in Counter(map(int, input().split())).values()))
