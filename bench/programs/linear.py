input()
top = drop = 0
for x in map(int, input().split()):
    top = max(top, x)
    drop = max(drop, top - x)
print(drop)
