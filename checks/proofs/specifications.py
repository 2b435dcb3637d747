"""What each kernel modulo 12289 must compute, in whole numbers.

HelpRec and Rec are those of NewHope (USENIX Security 2016), with the key bit of its authors' code.
Compression and decoding are from NewHope's submission to NIST, and Cha and Mod2 from Ding et al.
(CT-RSA 2017). The inputs have the names that `symbolic` gives them: the values `v0`, `v1`, ..., the
hints `r0`, `r1`, ..., and `x`, which the kernel replaces with its `result`.
"""

from dataclasses import dataclass

from integers import Integer, choose, integer, lane, total

Q = 12289
RESIDUES, BIT, HINTS = range(Q), range(2), range(4)
INPUTS = ["x", *(f"{letter}{j}" for letter in "vr" for j in range(4))]


@dataclass(frozen=True)
class Claim:
    """For all `inputs`, the kernel gives these `outputs`. A range starts at 0, or is a whole lane."""

    kernel: str
    dimension: int
    inputs: dict[str, range]
    outputs: dict[str, Integer]


def help_rec(v: list[Integer], dither: Integer) -> list[Integer]:
    x = [8 * value + 4 * dither for value in v]
    below = [value // (2 * Q) for value in x]
    nearest = [(value + Q) // (2 * Q) for value in x]
    distance = total([abs(value - 2 * Q * point) for value, point in zip(x, nearest)])
    is_near = distance.below(len(v) * Q // 2)
    *z, last = [choose(is_near, *points) for points in zip(nearest, below)]
    return [(point - last) % 4 for point in z] + [(2 * last + 1 - is_near) % 4]


def rec(v: list[Integer], hints: list[Integer]) -> Integer:
    c = [2 * hint + hints[-1] for hint in hints[:-1]] + [hints[-1]]
    y = [(8 * value - Q * point) % (8 * Q) for value, point in zip(v, c)]
    distances = [choose(value.below(4 * Q), value, integer(8 * Q) - value) for value in y]
    return total(distances).below(2 * len(v) * Q)


def decode(v: list[Integer]) -> Integer:
    return total([abs(value - Q // 2) for value in v]).below(len(v) * Q // 4)


def centred(value: Integer) -> Integer:
    return (value + Q // 2) % Q - Q // 2


def on_one_value() -> list[Claim]:
    def claim(kernel: str, result: Integer, **inputs: range) -> Claim:
        return Claim(kernel, 1, inputs, {"result": result})

    v, levels, signed, unsigned = lane("v0", RESIDUES), range(8), range(-32768, 32768), range(65536)
    return [
        claim("compress", (8 * v + Q // 2) // Q % 8, v0=RESIDUES),
        claim("decompress", (Q * lane("x", levels) + 4) // 8, x=levels),
        claim(
            "add_halves", (lane("x", RESIDUES) + Q // 2 * lane("r0", BIT)) % Q, x=RESIDUES, r0=BIT
        ),
        claim("cha", integer(Q // 4).below(abs(centred(v))), v0=RESIDUES),
        claim("mod2", centred(v + Q // 2 * lane("x", BIT)) % 2, v0=RESIDUES, x=BIT),
        claim("reduce_signed", lane("x", signed) % Q, x=signed),
        claim("reduce_unsigned", lane("x", unsigned) % Q, x=unsigned),
    ]


def in_dimension(d: int) -> list[Claim]:
    values, hints = {f"v{j}": RESIDUES for j in range(d)}, {f"r{j}": HINTS for j in range(d)}
    v, r = ([lane(*named) for named in inputs.items()] for inputs in (values, hints))
    sent = help_rec(v, lane("x", BIT))
    return [
        Claim("decode", d, values, {"result": decode(v)}),
        Claim("help_rec", d, values | {"x": BIT}, {f"hint{j}": sent[j] for j in range(d)}),
        # The kernel also gives the sender's key bit, by a shortcut.
        Claim("help_rec", d, values | {"x": BIT}, {"result": rec(v, sent)}),
        Claim("rec", d, values | hints, {"result": rec(v, r)}),
    ]


CLAIMS = on_one_value() + in_dimension(2) + in_dimension(4)
