"""Whole numbers as formulas in SMT-LIB, so that a specification reads like arithmetic.

Each number knows its bounds, and no operation builds one that could overflow the bit vectors beneath.
"""

from __future__ import annotations

BITS = 21
# Each formula so far, with the name by which later ones refer to it.
NAMES: dict[str, str] = {}


class Integer:
    def __init__(self, formula: str, least: int, most: int) -> None:
        if not -(2 ** (BITS - 1)) <= least <= most < 2 ** (BITS - 1):
            raise OverflowError(f"{least} to {most} does not fit {BITS} bits")
        self.formula, self.least, self.most = formula, least, most
        self.name = NAMES.setdefault(formula, f"n{len(NAMES)}")

    def __str__(self) -> str:
        return self.name

    def __add__(self, other: Integer | int) -> Integer:
        other = integer(other)
        return Integer(f"(bvadd {self} {other})", self.least + other.least, self.most + other.most)

    def __sub__(self, other: Integer | int) -> Integer:
        other = integer(other)
        return Integer(f"(bvsub {self} {other})", self.least - other.most, self.most - other.least)

    def __rmul__(self, factor: int) -> Integer:
        return Integer(f"(bvmul {integer(factor)} {self})", factor * self.least, factor * self.most)

    def __floordiv__(self, divisor: int) -> Integer:
        """Rounds down. The quotients are few, so it tries each, which a solver finds easiest."""
        if divisor.bit_count() == 1:
            shifted = f"(bvashr {self} {integer(divisor.bit_length() - 1)})"
            return Integer(shifted, self.least // divisor, self.most // divisor)
        quotient = integer(self.least // divisor)
        for candidate in range(self.least // divisor + 1, self.most // divisor + 1):
            quotient = choose(self.below(candidate * divisor), quotient, candidate)
        return quotient

    def __mod__(self, modulus: int) -> Integer:
        if modulus.bit_count() == 1:
            return Integer(f"(bvand {self} {integer(modulus - 1)})", 0, modulus - 1)
        return Integer((self - modulus * (self // modulus)).formula, 0, modulus - 1)

    def __abs__(self) -> Integer:
        magnitude = choose(self.below(0), integer(0) - self, self)
        return Integer(magnitude.formula, 0, magnitude.most)

    def below(self, other: Integer | int) -> Integer:
        """1 if it is less than `other`, and else 0."""
        return Integer(f"(ite (bvslt {self} {integer(other)}) {integer(1)} {integer(0)})", 0, 1)


def integer(value: Integer | int) -> Integer:
    if isinstance(value, Integer):
        return value
    return Integer(f"(_ bv{value % 2**BITS} {BITS})", value, value)


def choose(bit: Integer, if_set: Integer | int, if_clear: Integer | int) -> Integer:
    first, second = integer(if_set), integer(if_clear)
    formula = f"(ite (= {bit} {integer(1)}) {first} {second})"
    return Integer(formula, min(first.least, second.least), max(first.most, second.most))


def total(terms: list[Integer]) -> Integer:
    return sum(terms[1:], terms[0])


def lane(name: str, values: range) -> Integer:
    """A 16-bit lane that is assumed to hold one of `values`."""
    extend = "sign_extend" if values.start < 0 else "zero_extend"
    return Integer(f"((_ {extend} {BITS - 16}) {name})", values.start, values[-1])


def definitions(text: str) -> str:
    """Defines the numbers that `text` names, and those that they name in turn."""
    needed, found = set(text.replace(")", " ").split()), []
    for formula, name in reversed(NAMES.items()):
        if name in needed:
            needed.update(formula.replace(")", " ").split())
            found.append(f"(define-fun {name} () (_ BitVec {BITS}) {formula})")
    return "".join(reversed(found))
