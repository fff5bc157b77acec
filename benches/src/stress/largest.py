"""Prints the largest number."""

print(max(map(int, input().split())))
