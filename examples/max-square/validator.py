"""Exits 0 if stdin holds a legal input, and otherwise says what is wrong."""

import sys

try:
    lines = [[int(token) for token in line.split()] for line in sys.stdin]
except ValueError:
    sys.exit("every token must be an integer")

if not lines or len(lines[0]) != 1 or not 1 <= lines[0][0] <= 100:
    sys.exit("the first line must hold n alone, from 1 to 100")
[n], *rows = lines
if len(rows) != n or any(len(row) != n for row in rows):
    sys.exit(f"expected {n} rows of {n} integers")
if any(abs(cell) > 100 for row in rows for cell in row):
    sys.exit("every cell must be from -100 to 100")
