"""Prints a hundred numbers."""

import random
import sys

random.seed(int(sys.argv[1]))
print(*(random.randint(-100, 100) for _ in range(100)))
