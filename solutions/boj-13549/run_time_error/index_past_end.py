"""Flaw: checks that x is below K but not that 2x fits, so it indexes past the list's end."""

from collections import deque

n, k = map(int, input().split())
seconds = [10**9] * 100001
seconds[n] = 0
queue = deque([n])
while (x := queue.popleft()) != k:
    if x < k and seconds[2 * x] > seconds[x]:
        seconds[2 * x] = seconds[x]
        queue.appendleft(2 * x)
    for y in (x - 1, x + 1):
        if 0 <= y <= 100000 and seconds[y] > seconds[x] + 1:
            seconds[y] = seconds[x] + 1
            queue.append(y)
print(seconds[k])
