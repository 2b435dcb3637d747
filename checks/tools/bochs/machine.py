#!/usr/bin/env python3
"""Runs a static x86-64 Linux program under Bochs, which has the AVX-512 that QEMU lacks.

It prints what the program writes, and fails if the program does. With --regions it also does what
qemu/trace.c does: for each region between two `int3`s it writes the count of instructions, a hash of
their addresses, and a hash of the addresses that they read and write.
"""

import argparse
import os
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

# The page below the lowest address at which a linker puts a static program. About 1 MiB is free under it.
STACK = 0x1FF000
PAGE = 4096
SECTOR = 512
CYLINDER = 16 * 63 * SECTOR
MOST_REGIONS = 1000
PT_LOAD = 1
AT_PHDR, AT_PHNUM, AT_PAGESZ, AT_RANDOM = 3, 5, 6, 25

CONFIGURATION = """
megs: 64
cpu: model={cpu}, ips=50000000, reset_on_triple_fault=0
romimage: file={bochs}/usr/share/bochs/BIOS-bochs-legacy
vgaromimage: file={bochs}/usr/share/vgabios/vgabios.bin
ata0-master: type=disk, path=disk, mode=flat
boot: disk
parport1: enabled=1, file=printed
magic_break: enabled=1
display_library: term
sound: driver=dummy
speaker: enabled=0
panic: action=fatal
log: log
"""
TRACE_ONE_REGION = "trace on\ntrace-mem on\nc\ntrace off\ntrace-mem off\nc\n"


def initial_stack(arguments: list[str], auxiliary: dict[int, int]) -> bytes:
    """The page that Linux hands a new program, with the arguments' text in its second half."""
    text, pointers = b"", []
    for argument in arguments:
        pointers.append(STACK + 2048 + len(text))
        text += argument.encode() + b"\0"
    words = [len(arguments), *pointers, 0, 0, *(w for pair in auxiliary.items() for w in pair)]
    return struct.pack("2048s2048s", struct.pack(f"<{len(words)}Q", *words), text)


def load(command: list[str]) -> tuple[bytes, int]:
    """Memory from STACK on, in whole pages, and the address at which the program starts."""
    elf = Path(command[0]).read_bytes()
    entry, table, size, count = struct.unpack_from("<24xQQ14xHH", elf)
    headers = range(table, table + size * count, size)
    described = (struct.unpack_from("<I4xQQ8xQQ", elf, header) for header in headers)
    segments = [segment for kind, *segment in described if kind == PT_LOAD]
    # The first segment starts with the ELF header.
    _, base, *_ = segments[0]
    if base < STACK + PAGE:
        raise SystemExit(f"{command[0]} is not linked at a fixed address")
    # The C library wants 16 bytes for its stack guard, and any will do.
    auxiliary = {AT_PHDR: base + table, AT_PHNUM: count, AT_PAGESZ: PAGE, AT_RANDOM: base}
    memory = initial_stack(command, auxiliary)
    for offset, address, stored, length in segments:
        segment = elf[offset : offset + stored].ljust(length, b"\0")
        memory = memory.ljust(address - STACK, b"\0") + segment
    return padded(memory, PAGE), entry


def padded(data: bytes, unit: int) -> bytes:
    return data + bytes(-len(data) % unit)


def write_disk(work: Path, command: list[str]) -> None:
    memory, entry = load(command)
    sectors, heap = len(memory) // SECTOR, STACK + len(memory)
    symbols = {"STACK": STACK, "SECTORS": sectors, "ENTRY": entry, "HEAP": heap}
    definitions = [f"--defsym={name}={value}" for name, value in symbols.items()]
    source = Path(__file__).resolve().with_name("boot.s")
    subprocess.run(["as", *definitions, "-o", "boot.o", source], cwd=work, check=True)
    link = ["ld", "--oformat=binary", "-Ttext=0x7c00", "--entry=0x7c00", "-o", "boot", "boot.o"]
    subprocess.run(link, cwd=work, check=True)
    (work / "disk").write_bytes(padded((work / "boot").read_bytes() + memory, CYLINDER))


def summarise(debugger: Iterable[bytes]) -> Iterator[str]:
    """A line for each region in the debugger's output."""
    instruction = re.compile(rb"\(0\)\.\[\d+\] \[(0x\w+)\]")
    access = re.compile(rb"\[CPU0 (?:RD|WR|RW)\]: LIN (0x\w+)")
    flow: list[bytes] = []
    addresses: list[bytes] = []
    is_open = False
    for line in debugger:
        if found := instruction.match(line):
            flow.append(found[1])
        elif found := access.match(line):
            addresses.append(found[1])
        elif b"Magic breakpoint" in line:
            if is_open:
                yield f"{len(flow)} {hash(tuple(flow))} {hash(tuple(addresses))}\n"
            flow, addresses, is_open = [], [], not is_open


def run(bochs: Path, cpu: str, work: Path) -> list[str]:
    """Boots the disk in `work`, and returns the regions."""
    (work / "bochsrc").write_text(CONFIGURATION.format(bochs=bochs, cpu=cpu))
    (work / "commands").write_text("c\n" + TRACE_ONE_REGION * MOST_REGIONS + "quit\n")
    (work / "printed").touch()
    plugins = bochs / "usr/lib/x86_64-linux-gnu/bochs/plugins"
    with subprocess.Popen(
        [bochs / "usr/bin/bochs-bin", "-q", "-f", "bochsrc", "-rc", "commands"],
        cwd=work,
        env={**os.environ, "LTDL_LIBRARY_PATH": str(plugins), "TERM": "vt100"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as machine:
        return list(summarise(machine.stdout or []))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bochs", type=Path, help="the folder with the files of Bochs's packages")
    parser.add_argument("--regions", type=Path, help="the file for the regions")
    parser.add_argument("cpu", help="a model that Bochs knows")
    parser.add_argument("command", nargs="+", help="the program and its arguments")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write_disk(work, options.command)
        regions = run(options.bochs.resolve(), options.cpu, work)
        sys.stdout.write((work / "printed").read_text())
        log = (work / "log").read_text()
    if "shutdown requested" not in log:
        errors = re.findall(r".*(?:\de\[CPU|PANIC).*", log)
        raise SystemExit("\n".join(["the program failed under Bochs:", *errors[-5:]]))
    if options.regions:
        options.regions.write_text("".join(regions))


if __name__ == "__main__":
    main()
