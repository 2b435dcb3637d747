#!/usr/bin/env python3
"""Counts the instructions between a program's two marks under QEMU, and models their cycles.

llvm-mca gets windows of the instructions that ran, spread evenly, and its answer is scaled to the
whole. It knows each core's pipes and latencies, and nothing of caches, mispredicted branches or
loads that wait for a store. A system call is free, and so is `dc zva`, with which memset zeroes.
"""

import argparse
import random
import re
import subprocess
from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

MARK = "trace_mark"
WINDOWS = 200
WINDOW = 1500

# QEMU's name for a CPU with the features of each of llvm-mca's cores.
CORES = {
    "cortex-a72": "cortex-a72",
    "neoverse-n1": "neoverse-n1",
    "neoverse-v2": "max,sve=off",
}


class Block(NamedTuple):
    """Instructions that QEMU runs as one."""

    function: str
    addresses: range


def trace(core: str, command: list[str]) -> list[Block]:
    """The blocks that ran between the marks, in order."""
    qemu = ["qemu-aarch64", "-cpu", CORES[core], "-d", "op,exec,nochain", *command]
    known: dict[str, Block] = {}
    translated: list[int] = []
    blocks: list[Block] = []
    with subprocess.Popen(qemu, stderr=subprocess.PIPE, text=True) as run:
        assert run.stderr
        for line in run.stderr:
            # A block's instructions are listed once, just before it first runs.
            if line.startswith(" ---- "):
                translated.append(int(line.split()[1], 16))
            elif line.startswith("Trace"):
                if translated:
                    function = line.partition("] ")[2].strip()
                    known[line] = Block(function, range(translated[0], translated[-1] + 4, 4))
                    translated.clear()
                blocks.append(known[line])
    if run.returncode:
        raise SystemExit(f"{' '.join(command)} failed")
    marks = [index for index, block in enumerate(blocks) if block.function == MARK]
    return blocks[marks[0] : marks[-1]]


def disassemble(program: str) -> dict[int, str]:
    command = ["llvm-objdump", "--disassemble", "--no-show-raw-insn", "--mattr=+all", program]
    listing = subprocess.check_output(command, text=True)
    lines = re.findall(r"^ *([0-9a-f]+): +\t(.*?)\s*(?:(?:<|//).*)?$", listing, re.MULTILINE)
    return {int(address, 16): text.replace("\t", " ") for address, text in lines}


def sample(blocks: list[Block]) -> list[int]:
    """The addresses in the windows. Each window lies at random in its own stretch of the run."""
    starts = [0, *accumulate(len(block.addresses) for block in blocks)]
    stretch = starts[-1] // WINDOWS
    length = min(WINDOW, stretch)
    generator = random.Random(0)
    addresses = []
    for window in range(WINDOWS):
        first = window * stretch + generator.randint(0, stretch - length)
        for position in range(first, first + length):
            index = bisect_right(starts, position) - 1
            addresses.append(blocks[index].addresses[position - starts[index]])
    return addresses


def for_mca(instructions: list[str]) -> str:
    """Rewrites what llvm-mca would price wrongly, or could not read."""
    rules = [
        # The cores run an AESE and its AESMC as one.
        (r"^(aese (\S+), .*)\naesmc \S+ \2$", r"\1"),
        # It gives a call 100 cycles.
        (r"^(bl|blr|br|ret)\b.*", "b #4"),
        (r"^(svc|dc|mrs|bti|paciasp|autiasp|cas\w*|swp\w*|ldadd\w*)\b.*", "nop"),
        # Its N1 takes a multiplication by one lane for a plain operation, at a quarter of the cost.
        (r"^((?:ml[as]|mul|sqr?dmulh) v\d+(\.\dh), .*)\.h\[\d\]$", r"\1\2"),
        # Targets are absolute, and may be out of reach.
        (r"^((?:b|b\.\w+|[ct]bn?z|adrp?) .*)0x[0-9a-f]+$", r"\1#0"),
    ]
    text = "\n".join(instructions)
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def model(core: str, listing: dict[int, str], blocks: list[Block]) -> tuple[int, float]:
    """The instructions of `blocks`, and their cycles."""
    count = sum(len(block.addresses) for block in blocks)
    windows = [listing[address] for address in sample(blocks)]
    command = ["llvm-mca", "-mtriple=aarch64", f"-mcpu={core}", "-mattr=+aes,+sha3"]
    command += ["-iterations=1", "-all-views=false", "-summary-view"]
    summary = subprocess.check_output(command, input=for_mca(windows), text=True)
    (cycles,) = re.findall(r"Total Cycles: +(\d+)", summary)
    return count, int(cycles) * count / len(windows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", action="store_true", help="add the busiest functions")
    parser.add_argument("core", choices=CORES)
    parser.add_argument("command", nargs="+", help="a static program and its arguments")
    arguments = parser.parse_args()
    blocks = trace(arguments.core, arguments.command)
    listing = disassemble(arguments.command[0])

    def report(part: list[Block], name: str) -> None:
        count, cycles = model(arguments.core, listing, part)
        print(f"{count / 1e6:.3f} {cycles / 1e6:.3f} {name}".strip())

    report(blocks, "")
    if arguments.profile:
        counts: Counter[str] = Counter()
        for block in blocks:
            counts[block.function] += len(block.addresses)
        for function, _ in counts.most_common(12):
            name = subprocess.check_output(["llvm-cxxfilt", function], text=True)
            report([block for block in blocks if block.function == function], name)


if __name__ == "__main__":
    main()
