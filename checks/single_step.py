#!/usr/bin/env python3
"""Usage: single_step.py OUTPUT PROGRAM ARGUMENT...

Does on this x86-64 CPU what qemu/trace.c does under QEMU, which has no AVX-512. It steps through each
region between two `int3`s of the first thread, and writes a line for it: the count of instructions, a hash of their
addresses, and a hash of the registers from which they form the addresses of their operands.
"""

import ctypes
import os
import re
import signal
import subprocess
import sys
import tempfile
from typing import BinaryIO, NamedTuple

TRACEME, CONT, SINGLESTEP, GETREGS = 0, 7, 9, 12
# The start of the kernel's `user_regs_struct`, which has 27 words.
REGISTERS = (
    *("r15", "r14", "r13", "r12", "rbp", "rbx", "r11", "r10", "r9", "r8"),
    *("rax", "rcx", "rdx", "rsi", "rdi", "orig_rax", "rip", "cs", "eflags", "rsp"),
)
RIP = REGISTERS.index("rip")
PAGE = 4096

libc = ctypes.CDLL(None, use_errno=True)
libc.ptrace.argtypes = [ctypes.c_long, ctypes.c_long, ctypes.c_void_p, ctypes.c_void_p]


class Instruction(NamedTuple):
    is_mark: bool
    addressing: list[int]


def ptrace(request: int, pid: int, data: int = 0) -> None:
    if libc.ptrace(request, pid, None, data):
        raise OSError(ctypes.get_errno(), "ptrace failed")


def resume(request: int, pid: int) -> bool:
    """Lets the program run, and returns whether it stopped again rather than ended."""
    ptrace(request, pid)
    _, status = os.waitpid(pid, 0)
    if status and not (os.WIFSTOPPED(status) and os.WSTOPSIG(status) == signal.SIGTRAP):
        raise SystemExit(f"the program failed with status {status:#x}")
    return status != 0


def disassemble(memory: BinaryIO, start: int) -> dict[int, str]:
    """The instructions from `start` to the end of its page."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(os.pread(memory.fileno(), PAGE - start % PAGE + 32, start))
        file.flush()
        command = ["objdump", "-D", "-b", "binary", "-m", "i386:x86-64", "--no-show-raw-insn"]
        listing = subprocess.check_output([*command, file.name], text=True)
    lines = re.findall(r"^ *([0-9a-f]+):\t(.*)", listing, re.MULTILINE)
    found = ((start + int(offset, 16), text) for offset, text in lines)
    return {address: text for address, text in found if address // PAGE == start // PAGE}


def parse(text: str) -> Instruction:
    # These two compute an address and do not use it.
    operands = [] if re.search(r"\b(lea|nop\w?)\b", text) else re.findall(r"\(.*?\)", text)
    names = re.findall(r"%(\w+)", "".join(operands))
    # A gather fails here, as its addresses are in a vector.
    return Instruction(text.startswith("int3"), [REGISTERS.index(name) for name in names])


def main() -> None:
    output, *command = sys.argv[1:]
    if (pid := os.fork()) == 0:
        ptrace(TRACEME, 0)
        os.execv(command[0], command)
    os.waitpid(pid, 0)
    registers = (ctypes.c_uint64 * 27)()
    listing: dict[int, str] = {}
    known: dict[int, Instruction] = {}
    with open(output, "w") as regions, open(f"/proc/{pid}/mem", "rb") as memory:
        while resume(CONT, pid):
            flow: list[int] = []
            addresses: list[int] = []
            while True:
                ptrace(GETREGS, pid, ctypes.addressof(registers))
                place = registers[RIP]
                if place not in listing:
                    listing = disassemble(memory, place) | listing
                if place not in known:
                    known[place] = parse(listing[place])
                resume(SINGLESTEP, pid)
                if known[place].is_mark:
                    break
                flow.append(place)
                addresses += (registers[index] for index in known[place].addressing)
            print(len(flow), hash(tuple(flow)), hash(tuple(addresses)), file=regions)


if __name__ == "__main__":
    main()
