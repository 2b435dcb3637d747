"""The documented items of some crates, read from rustdoc's JSON."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

Json = Any
# Where an item is defined, private modules included. Ids differ from crate to crate; this does not.
Definition = tuple[str, ...]


def variant(value: Json) -> tuple[str, Json]:
    """Splits one of rustdoc's enums into the variant's name and its contents."""
    if isinstance(value, str):
        return value, None
    ((name, contents),) = value.items()
    return name, contents


def is_hidden(item: Json) -> bool:
    return {"other": "#[doc(hidden)]"} in item["attrs"]


class Crate:
    def __init__(self, document: Json) -> None:
        self.index: dict[int, Json] = {int(key): item for key, item in document["index"].items()}
        self.definitions: dict[int, Definition] = {
            int(key): tuple(summary["path"]) for key, summary in document["paths"].items()
        }
        self.root: int = document["root"]
        self.name: str = self.index[self.root]["name"]

    def exports(self, module: int, prefix: str) -> Iterator[tuple[str, int]]:
        """Every public path under a module, and the id that it leads to."""
        for child in self.index[module]["inner"]["module"]["items"]:
            if is_hidden(self.index[child]):
                continue
            kind, inner = variant(self.index[child]["inner"])
            if kind == "use" and inner["is_glob"]:
                yield from self.exports(inner["id"], prefix)
                continue
            name, target = (
                (inner["name"], inner["id"])
                if kind == "use"
                else (self.index[child]["name"], child)
            )
            yield f"{prefix}::{name}", target
            if "module" in self.index.get(target, {"inner": {}})["inner"]:
                yield from self.exports(target, f"{prefix}::{name}")

    def impls(self) -> Iterator[Json]:
        """The `impl` blocks that this crate's source has."""
        for item in self.index.values():
            block = item["inner"].get("impl")
            if not block or item["crate_id"] != 0 or is_hidden(item):
                continue
            if not (block["is_synthetic"] or block["blanket_impl"] or block["is_negative"]):
                yield block


class Family:
    """Several crates, and a public path for whatever their interfaces mention."""

    def __init__(self, documents: list[Json]) -> None:
        self.crates = [Crate(document) for document in documents]
        self.names = {crate.name for crate in self.crates}
        self.paths: dict[Definition, str] = {}
        for crate in self.crates:
            for path, target in crate.exports(crate.root, f"::{crate.name}"):
                if crate.definitions[target][0] == crate.name:
                    self.paths.setdefault(crate.definitions[target], path)

        # The parameter sets of each trait, one from each crate.
        self.implementors: dict[Definition, dict[str, str]] = defaultdict(dict)
        for crate in self.crates:
            for block in crate.impls():
                subject = block["for"].get("resolved_path")
                if block["trait"] and subject and not block["generics"]["params"]:
                    trait = crate.definitions.get(block["trait"]["id"], ("",))
                    known = self.paths.get(crate.definitions.get(subject["id"], ()))
                    if known and trait[0] in self.names:
                        self.implementors[trait].setdefault(crate.name, known)


def spellings(definition: Definition) -> list[str]:
    """The paths under which another project may export an item, as rustdoc does not say which.

    The last that exists is the best, since a shorter one may lead to another item of that name.
    """
    *modules, name = definition
    return ["::".join(["", *modules[:n], name]) for n in range(1, len(modules) + 1) or [0]]
