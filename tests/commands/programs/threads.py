import sys
import threading


def main():
    input()
    print(sum(map(int, sys.stdin.readline().split())))


threading.stack_size(1 << 26)
threading.Thread(target=main).start()
