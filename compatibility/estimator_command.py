"""Checks that today's frodo-estimator takes what the release's took, and that its JSON lost nothing.

Usage: estimator_command.py RELEASED TODAY, which are the two programs.

Figures may change, since a model may be corrected. Flags, their values, set names and keys may not.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator

RING = "-n 128 -q 12289 --noise binomial:2 --structure ring --reconciliation"
# Between them, these have every flag and every form of every value.
COMMANDS = [
    "--set BLISS-B-128",
    "--set newhope --convention newhope-table",
    "-n 128 -q 2048 --noise uniform:1 --samples 200 --convention standard",
    "--n 128 --q 2^12 --noise table:1570,990,248,24,1 --sigma 1 --renyi-order 5",
    "-n 128 -q 2^12 --noise binomial:2 --structure matrix:8 --reconciliation hint:2",
    "--set Frodo-Challenge --convention frodo-table",
    "-n 126 -q 32353 --noise gaussian:1.5 --structure prime-ring --reconciliation hint:1",
    *(f"{RING} {how}" for how in ["signal", "decoding:1", "newhope:4", "repetition:2,3"]),
    "-n 128 -q 255111169 --noise gaussian:3.2 --structure ring --reconciliation zzdsd:1,31457,3.2",
    # Every shipped set.
    "",
]


def run(program: str, arguments: str) -> str:
    return subprocess.check_output([program, *arguments.split()], text=True)


def flags(program: str) -> set[str]:
    """What the help lists at the start of a line, or after a short flag there."""
    return set(re.findall(r"(?m)(?:^ +|, )(--?[A-Za-z][\w-]*)", run(program, "--help")))


def shape(value: object, path: str = "") -> Iterator[str]:
    """The type under each key that has a value. A list of sets is keyed by their names."""
    if value is not None:
        yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, dict):
        for key, entry in value.items():
            yield from shape(entry, f"{path}/{key}")
    elif isinstance(value, list):
        for index, entry in enumerate(value):
            yield from shape(entry, f"{path}/{entry['name'] if isinstance(entry, dict) else index}")


def losses(released: str, today: str) -> Iterator[str]:
    old, new = flags(released), flags(today)
    yield from (f"--help no longer has {flag}" for flag in sorted(old - new))

    for command in COMMANDS:
        old, new = (
            set(shape(json.loads(run(program, f"{command} --json"))))
            for program in (released, today)
        )
        yield from (f"'{command} --json' no longer has {key}" for key in sorted(old - new))


def main() -> int:
    problems = list(losses(*sys.argv[1:3]))
    print(*problems or ["The estimator's flags, values, sets and keys are intact."], sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
