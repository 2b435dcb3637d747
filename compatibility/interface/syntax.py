"""Turns rustdoc's types, bounds and generics back into Rust."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from documentation import Json, variant


class Hidden(Exception):
    """The syntax would have to name an item that is not documented."""


def commas(parts: Iterable[str]) -> str:
    return ", ".join(parts)


@dataclass(frozen=True)
class Printer:
    path_of: Callable[[int], str]
    # What `Self` stands for.
    subject: str = "Self"
    # The lifetime to write where the source has left one out.
    elided: str = "'_"
    # A further bound for each type parameter, and for each `impl Trait`.
    extra_bound: str = ""

    def type(self, value: Json) -> str:
        kind, inner = variant(value)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "generic":
                return self.subject if inner == "Self" else str(inner)
            case "primitive":
                return str(inner)
            case "tuple":
                return "(" + "".join(f"{self.type(part)}," for part in inner) + ")"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                length = inner["len"].replace("Self::", f"<{self.subject}>::")
                return f"[{self.type(inner['type'])}; {length}]"
            case "borrowed_ref":
                mutable = "mut " if inner["is_mutable"] else ""
                return f"&{self.lifetime(inner['lifetime'])} {mutable}({self.type(inner['type'])})"
            case "impl_trait":
                return f"impl {self.bounds(inner, self.extra_bound)}"
            case "dyn_trait":
                traits = [self.path(entry["trait"]) for entry in inner["traits"]]
                return "dyn " + " + ".join(filter(None, [*traits, inner["lifetime"]]))
            case "qualified_path":
                owner = self.type(inner["self_type"])
                return f"<{owner} as {self.path(inner['trait'])}>::{inner['name']}"
        raise NotImplementedError(f"a type of the kind {kind}")

    def lifetime(self, name: str | None) -> str:
        return self.elided if name is None or name == "'_" else name

    def path(self, path: Json, *constraints: str) -> str:
        name = self.path_of(path["id"])
        kind, inner = variant(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if kind == "parenthesized":
            output = self.type(inner["output"] or {"tuple": []})
            return f"{name}({commas(map(self.type, inner['inputs']))}) -> {output}"
        arguments = [
            *map(self.argument, inner["args"]),
            *(f"{entry['name']} = {self.binding(entry)}" for entry in inner["constraints"]),
            *constraints,
        ]
        return f"{name}<{commas(arguments)}>" if arguments else name

    def argument(self, value: Json) -> str:
        kind, inner = variant(value)
        if kind == "lifetime":
            return self.lifetime(inner)
        if kind == "const" and inner["expr"] == "{ _ }":
            raise Hidden("a computed constant")
        return str(inner["expr"]) if kind == "const" else self.type(inner)

    def binding(self, constraint: Json) -> str:
        if "equality" not in constraint["binding"]:
            raise Hidden(f"a bound on {constraint['name']}")
        return self.type(constraint["binding"]["equality"]["type"])

    def bound(self, value: Json) -> str:
        kind, inner = variant(value)
        if kind == "outlives":
            return str(inner)
        if kind == "use":
            return f"use<{commas(variant(captured)[1] for captured in inner)}>"
        return ("?" if inner["modifier"] == "maybe" else "") + self.path(inner["trait"])

    def bounds(self, values: Json, extra: str = "") -> str:
        return " + ".join(filter(None, [*map(self.bound, values), extra]))

    def generics(self, *scopes: Json, lifetime: str = "") -> tuple[str, str]:
        """The `<...>` and the `where ...` that declare the parameters of nested scopes at once."""
        lifetimes, others, predicates = [lifetime] if lifetime else [], [], []
        for scope in scopes:
            for parameter in scope["params"]:
                name, (kind, inner) = parameter["name"], variant(parameter["kind"])
                if kind == "lifetime":
                    lifetimes.append(f"{name}: {' + '.join(inner['outlives'])}")
                elif kind == "const":
                    others.append(f"const {name}: {self.type(inner['type'])}")
                elif not inner["is_synthetic"]:
                    others.append(f"{name}: {self.bounds(inner['bounds'], self.extra_bound)}")
            for predicate in scope["where_predicates"]:
                inner = predicate["bound_predicate"]
                predicates.append(f"{self.type(inner['type'])}: {self.bounds(inner['bounds'])}")
        return f"<{commas(lifetimes + others)}>", f"where {commas(predicates)}"
