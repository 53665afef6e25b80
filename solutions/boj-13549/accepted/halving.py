"""Work backwards from K, with no search.

Two steps after a teleport do the work of one step before it, so a quickest route
takes at most one step after any teleport. An even goal is thus reached on foot or
by a teleport from its half, and an odd goal from one of its even neighbours.
"""

from functools import lru_cache


@lru_cache(maxsize=None)
def seconds(start, goal):
    if goal <= start:
        return start - goal
    if goal == 1:
        return 1
    if goal % 2 == 0:
        return min(goal - start, seconds(start, goal // 2))
    return 1 + min(seconds(start, goal - 1), seconds(start, goal + 1))


print(seconds(*map(int, input().split())))
