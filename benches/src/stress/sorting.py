"""Prints the largest number, by sorting."""

print(sorted(map(int, input().split()))[-1])
