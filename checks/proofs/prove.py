#!/usr/bin/env python3
"""Usage: prove.py SYMBOLIC [KERNEL...]

Has Bitwuzla look for an input on which a kernel and its specification differ, for the kernels named
or else for all. SYMBOLIC is the program that prints a kernel's formula. Fails unless there is none.
"""

import subprocess
import sys
import time

import bitwuzla  # type: ignore[import-not-found]
from integers import definitions, lane
from specifications import CLAIMS, INPUTS, Claim

ANY_LANE = range(2**16)


def problem(symbolic: str, claim: Claim) -> str:
    """Says that the inputs are in range and that an output is wrong."""
    code = subprocess.check_output([symbolic, claim.kernel, str(claim.dimension)], text=True)
    assumptions = [
        f"(assert (bvule {name} (_ bv{values[-1]} 16)))"
        for name, values in claim.inputs.items()
        if len(values) < len(ANY_LANE)
    ]
    wrong = [f"(distinct {lane(name, ANY_LANE)} {right})" for name, right in claim.outputs.items()]
    declarations = [f"(declare-const {name} (_ BitVec 16))" for name in INPUTS]
    goal = f"(assert (or false {' '.join(wrong)}))"
    return "".join(
        ["(set-logic QF_BV)", *declarations, code, definitions(goal), *assumptions, goal]
    )


def verdict(symbolic: str, claim: Claim) -> str:
    options = bitwuzla.Options()
    options.set(bitwuzla.Option.PRODUCE_MODELS, True)
    parser = bitwuzla.Parser(bitwuzla.TermManager(), options)
    parser.parse(problem(symbolic, claim), True, False)
    solver = parser.bitwuzla()
    match solver.check_sat():
        case bitwuzla.Result.UNSAT:
            return "proved"
        case bitwuzla.Result.SAT:
            values = {name: solver.get_value(parser.parse_term(name)) for name in claim.inputs}
            return "REFUTED by " + ", ".join(f"{n} = {v.value(10)}" for n, v in values.items())
        case _:
            return "UNDECIDED"


def main() -> None:
    symbolic, *kernels = sys.argv[1:]
    verdicts = set()
    for claim in CLAIMS:
        if claim.kernel in kernels or not kernels:
            start = time.process_time()
            verdicts.add(found := verdict(symbolic, claim))
            subject = f"{claim.kernel}, dimension {claim.dimension}, {' '.join(claim.outputs)}"
            print(f"{subject}: {found} ({time.process_time() - start:.0f} s)", flush=True)
    sys.exit(verdicts != {"proved"})


if __name__ == "__main__":
    main()
