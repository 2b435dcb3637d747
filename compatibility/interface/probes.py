"""Writes a line of Rust for each thing that a program may do with the release's documented items."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from documentation import Crate, Definition, Family, Json, is_hidden, variant
from syntax import Hidden, Printer, commas

NO_GENERICS: Json = {"params": [], "where_predicates": []}
AUTO_TRAITS = ["Send", "Sync", "Unpin", "::core::panic::UnwindSafe", "::core::panic::RefUnwindSafe"]
# Only the compiler may name the first, and a bound on the second means nothing.
UNUSABLE_TRAITS = {"StructuralPartialEq", "Drop"}


@dataclass(frozen=True)
class Probe:
    crate: str
    claim: str
    code: str
    # A guess counts only if the release compiles it. It must compile every other probe.
    is_guess: bool = False


class Writer:
    """The probes of one crate. `foreign` gives the path of another project's item."""

    def __init__(self, family: Family, crate: Crate, foreign: Callable[[Definition], str]) -> None:
        self.family, self.crate, self.foreign = family, crate, foreign
        self.printer = Printer(self.path_of)
        self.probes: list[Probe] = []

        for path, target in crate.exports(crate.root, f"::{crate.name}"):
            self.export(path, target)
        for block in crate.impls():
            self.impl(block)

    def path_of(self, item: int) -> str:
        definition = self.crate.definitions.get(item)
        if definition and definition[0] not in self.family.names:
            return self.foreign(definition)
        if definition not in self.family.paths:
            raise Hidden(definition)
        return self.family.paths[definition]

    def add(self, claim: str, code: str, is_guess: bool = False) -> None:
        self.probes.append(Probe(self.crate.name, claim, code, is_guess))

    def items(self, ids: list[int]) -> Iterator[tuple[str, str, Json]]:
        for item in map(self.crate.index.__getitem__, ids):
            if not is_hidden(item):
                yield item["name"], *variant(item["inner"])

    def export(self, path: str, target: int) -> None:
        self.add(f"{path} exists", f"use {path} as _;")
        original = self.path_of(target)
        if original != path:
            # Two globs may bring the same name only if it is the same item.
            globs = f"mod a {{ pub use {path} as X; }} mod b {{ pub use {original} as X; }}"
            self.add(f"{path} is {original}", f"{globs} use a::*; use b::*; use self::X as _;")
            return
        if target not in self.crate.index:
            return
        item = self.crate.index[target]
        kind, inner = variant(item["inner"])
        match kind:
            case "function":
                self.function(self.printer, path, NO_GENERICS, inner)
            case "constant":
                self.constant(self.printer, path, NO_GENERICS, inner)
            case "static":
                expected = self.printer.type(inner["type"])
                self.add(f"{path} has its type", f"static X: &({expected}) = &{path};")
            case "type_alias":
                self.alias(path, inner)
            case "struct" | "enum":
                self.data_type(path, item)
            case "trait":
                self.trait(path, inner)
            case "module":
                pass
            case _:
                raise NotImplementedError(f"{path} is a {kind}")

    def function(self, printer: Printer, path: str, outer: Json, function: Json) -> None:
        """Passes arguments of the released types, under the released bounds and no others."""
        inputs, header = function["sig"]["inputs"], function["header"]
        named = [
            parameter["name"]
            for parameter in function["generics"]["params"]
            if not parameter["kind"].get("type", {"is_synthetic": True})["is_synthetic"]
        ]
        call = f"{path}::<{commas(named)}>({commas(f'a{n}' for n in range(len(inputs)))})"
        borrows_self = bool(inputs) and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1]

        def declare(printer: Printer, output: Json) -> str:
            # An elided lifetime of the result is that of `&self`, which a free function must say.
            this = replace(printer, elided="'this") if borrows_self else printer
            parameters, where = printer.generics(outer, function["generics"], lifetime="'this")
            arguments = commas(
                f"a{n}: {(this if name == 'self' else printer).type(argument)}"
                for n, (name, argument) in enumerate(inputs)
            )
            return f"fn f{parameters}({arguments}) -> {this.type(output or {'tuple': []})} {where}"

        signature = declare(printer, function["sig"]["output"])
        if header["is_async"]:
            self.add(f"{path} has its signature", f"async {signature} {{ {call}.await }}")
            sendable = declare(replace(printer, extra_bound="Send + Sync"), None)
            check = f"fn is_send(_: impl Send) {{}} {sendable} {{ is_send({call}) }}"
            self.add(f"the future of {path} is Send", check, is_guess=True)
        else:
            qualifier = "const " if header["is_const"] else ""
            self.add(f"{path} has its signature", f"{qualifier}{signature} {{ {call} }}")

    def constant(self, printer: Printer, path: str, outer: Json, constant: Json) -> None:
        parameters, where = printer.generics(outer)
        expected = replace(printer, elided="'static").type(constant["type"])
        code = f"const fn f{parameters}() -> {expected} {where} {{ {path} }}"
        self.add(f"{path} has its type", code)

    def members(self, printer: Printer, owner: str, outer: Json, ids: list[int]) -> None:
        for name, kind, inner in self.items(ids):
            if kind == "function":
                self.function(printer, f"<{owner}>::{name}", outer, inner)
            elif kind == "assoc_const":
                self.constant(printer, f"<{owner}>::{name}", outer, inner)
            else:
                raise NotImplementedError(f"{owner}::{name} is a {kind}")

    def alias(self, path: str, alias: Json) -> None:
        try:
            target = self.printer.type(alias["type"])
        except Hidden:
            return
        self.add(f"{path} is {target}", f"fn f(x: {path}) -> {target} {{ x }}")

    def impl(self, block: Json) -> None:
        try:
            subject = self.printer.type(block["for"])
        except Hidden:
            return
        printer = replace(self.printer, subject=subject)
        if not block["trait"]:
            self.members(printer, subject, block["generics"], block["items"])
        elif block["trait"]["path"].split("::")[-1] not in UNUSABLE_TRAITS:
            with suppress(Hidden):
                self.trait_impl(replace(printer, elided="'this"), block)

    def trait_impl(self, printer: Printer, block: Json) -> None:
        parameters, where = printer.generics(block["generics"], lifetime="'this")
        types = []
        for name, kind, inner in self.items(block["items"]):
            if kind == "assoc_type":
                with suppress(Hidden):
                    types.append(f"{name} = {printer.type(inner['type'])}")
        subject, trait = printer.type(block["for"]), printer.path(block["trait"], *types)
        code = f"fn f{parameters}(x: {subject}) -> impl {trait} {where} {{ x }}"
        self.add(f"{subject} implements {trait}", code)

    def data_type(self, path: str, item: Json) -> None:
        kind, inner = variant(item["inner"])
        generics = inner["generics"]
        parameters, where = self.printer.generics(generics)
        subject = f"{path}<{commas(parameter['name'] for parameter in generics['params'])}>"
        self.add(f"{path} has its bounds", f"fn f{parameters}(_: &{subject}) {where} {{}}")
        self.defaults(path, generics)
        self.auto_traits(path, subject, generics)

        take = f"fn f{parameters}(x: {subject}) {where}"
        if kind == "struct":
            self.fields(path, take, item)
            return
        for case in map(self.crate.index.__getitem__, inner["variants"]):
            self.fields(f"{path}::{case['name']}", take, case)
        if "non_exhaustive" not in item["attrs"]:
            arms = (
                f"{path}::{name} {{ .. }} => ()" for name, _, _ in self.items(inner["variants"])
            )
            self.add(f"{path} has no new variant", f"{take} {{ match x {{ {commas(arms)} }} }}")

    def fields(self, path: str, take: str, item: Json) -> None:
        """Matches a struct or a variant on its public fields, and makes one if those are all."""
        shape, inner = variant(variant(item["inner"])[1]["kind"])
        if inner is None:
            ids, is_whole = [], True
        elif shape == "tuple":
            ids, is_whole = [field for field in inner if field is not None], None not in inner
        else:
            ids, is_whole = inner["fields"], not inner["has_stripped_fields"]
        is_whole &= "non_exhaustive" not in item["attrs"]
        if not (ids or is_whole or "variant" in item["inner"]):
            # An alias may take the place of such a struct.
            return
        fields = {name: self.printer.type(field) for name, _, field in self.items(ids)}
        bound = "".join(f"{name}: f_{name}, " for name in fields)
        typed = "".join(f"let _: &{field} = &f_{name}; " for name, field in fields.items())
        made = ""
        if is_whole and shape == "tuple":
            made = f"{path}({commas(f'f_{name}' for name in fields)});"
        elif is_whole:
            made = f"{path};" if inner is None else f"{path} {{ {bound} }};"
        code = f"{take} {{ if let {path} {{ {bound} .. }} = x {{ {typed} {made} }} }}"
        self.add(f"{path} has its fields", code)

    def defaults(self, path: str, generics: Json) -> None:
        kinds = [variant(parameter["kind"]) for parameter in generics["params"]]
        lifetimes = ["'static" for kind, _ in kinds if kind == "lifetime"]
        defaults = [inner["default"] for kind, inner in kinds if kind != "lifetime"]
        if defaults and all(defaults):
            full = f"{path}<{commas([*lifetimes, *map(self.printer.type, defaults)])}>"
            code = f"fn f(x: {path}<{commas(lifetimes)}>) -> {full} {{ x }}"
            self.add(f"{path} has its default parameters", code)

    def auto_traits(self, path: str, subject: str, generics: Json) -> None:
        """rustdoc states these in terms of hidden types, so the compiler is asked instead."""
        instances = [f"{path}<{commas(choice)}>" for choice in self.instances(generics)]
        for trait in AUTO_TRAITS:
            for extra_bound in ["", trait] if generics["params"] else []:
                parameters, where = replace(self.printer, extra_bound=extra_bound).generics(
                    generics
                )
                code = f"fn f{parameters}(x: {subject}) -> impl {trait} {where} {{ x }}"
                condition = " if its parameters are" if extra_bound else ""
                self.add(f"{subject} is {trait}{condition}", code, is_guess=True)
            for instance in instances:
                code = f"fn f(x: {instance}) -> impl {trait} {{ x }}"
                self.add(f"{instance} is {trait}", code, is_guess=True)

    def instances(self, generics: Json) -> Iterator[tuple[str, ...]]:
        """The ways to give each parameter a set of the family."""
        choices: list[list[str]] = []
        for parameter in generics["params"]:
            bounds = parameter["kind"].get("type", {}).get("bounds")
            trait = (
                self.crate.definitions[bounds[0]["trait_bound"]["trait"]["id"]] if bounds else ()
            )
            choices.append(list(self.family.implementors[trait].values()))
        return product(*choices)

    def trait(self, path: str, trait: Json) -> None:
        printer = replace(self.printer, subject="This")
        this = {"type": {"bounds": [{"outlives": path}], "is_synthetic": False}}
        outer = {"params": [{"name": "This", "kind": this}], "where_predicates": []}
        self.members(printer, f"This as {path}", outer, trait["items"])

        is_open = True
        for bound in trait["bounds"]:
            try:
                implied = printer.bound(bound)
            except Hidden:
                implied = self.path_of(bound["trait_bound"]["trait"]["id"])
            is_open &= implied.rpartition("::")[2] in ("Send", "Sync", "'static")
            code = f"fn f<This: {path}>(x: This) -> impl Sized + {implied} {{ x }}"
            self.add(f"{path} implies {implied}", code)
        if trait["is_dyn_compatible"]:
            self.add(f"{path} can be an object", f"fn f(_: &dyn {path}) {{}}")
        if is_open:
            required = " ".join(
                self.stub(name, inner)
                for name, kind, inner in self.items(trait["items"])
                if kind == "function" and not inner["has_body"]
            )
            self.add(f"{path} can be implemented", f"struct X; impl {path} for X {{ {required} }}")

    def stub(self, name: str, function: Json) -> str:
        parameters, where = self.printer.generics(function["generics"])
        arguments = commas(
            f"{'self' if argument == 'self' else '_'}: {self.printer.type(kind)}"
            for argument, kind in function["sig"]["inputs"]
        )
        output = self.printer.type(function["sig"]["output"] or {"tuple": []})
        body = "async { loop {} }" if output.startswith("impl ") else "loop {}"
        return f"fn {name}{parameters}({arguments}) -> {output} {where} {{ {body} }}"
