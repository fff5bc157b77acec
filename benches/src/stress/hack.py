"""`hack.py JOBS CASES GEN BRUTE SOLUTION` runs online-judge-tools' search for a failing case.

It prints how many cases agreed and the seconds they took, which leave out Python's start and imports.
"""

import itertools
import sys
import tempfile
import time

from onlinejudge_command import main
from onlinejudge_command.subcommand import generate_input

jobs, cases, gen, brute, solution = sys.argv[1:]
try_once, match = generate_input.try_hack_once, generate_input.simple_match
started, matches = itertools.count(), []


def try_until_done(*args, **options):
    # The search has no limit on cases: only a failure ends it.
    return try_once(*args, **options) if next(started) < int(cases) else (b"", None)


def record_match(actual, expected):
    matches.append(match(actual, expected))
    return matches[-1]


generate_input.try_hack_once, generate_input.simple_match = try_until_done, record_match
parser = main.get_parser()
with tempfile.TemporaryDirectory() as folder:
    hack = ["--hack-actual", solution, "--hack-expected", brute]
    args = parser.parse_args(["generate-input", "-j", jobs, "-d", folder, *hack, gen])
    start = time.perf_counter()
    # `main.main` would look for updates on the network.
    main.run_program(args, parser=parser)
    print(sum(matches), time.perf_counter() - start)
