"""Checks that programs written against the release's documented items still compile.

Usage: compare.py RELEASED TODAY [PACKAGE], where the first two are workspaces.

Comparing two lists of items would take a struct that has become an alias, or a relaxed bound, for a
break. So this writes code that uses each item as the release declares it, and has the compiler judge.
Each crate is tried with all its features, its default ones and none. What the release compiles with
them, today's crate must compile too.

It cannot see a change of behaviour, or a new impl that makes a caller's type inference ambiguous.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from compiler import Build, Workspace, crates_in
from documentation import Definition, Family, spellings
from probes import Probe, Writer


def every_feature(workspace: Workspace, package: str) -> set[str]:
    return set(workspace.published[package]["features"]) - {"default"}


def write_probes(released: Workspace) -> tuple[Family, list[Probe]]:
    features = {package: every_feature(released, package) for package in released.published}
    family = Family([released.document(*entry) for entry in features.items()])
    probes = []
    for crate, (package, chosen) in zip(family.crates, features.items(), strict=True):
        # The first pass only collects the items of other projects that need a path.
        wanted = defaultdict[Definition, str](str)
        Writer(family, crate, wanted.__getitem__)
        paths = importable(released.check(package, chosen), list(wanted))
        probes += Writer(family, crate, paths.__getitem__).probes
    return family, probes


def importable(build: Build, definitions: list[Definition]) -> dict[Definition, str]:
    imports = {path: f"use {path} as _;" for item in definitions for path in spellings(item)}
    errors = build.errors(imports.values())
    return {
        item: path
        for item in definitions
        for path in spellings(item)
        if imports[path] not in errors
    }


def lost_features(released: Workspace, today: Workspace, package: str) -> Iterator[str]:
    for feature in released.published[package]["features"]:
        for lost in released.enabled_by(package, feature) - today.enabled_by(package, feature):
            yield f"the feature {feature} no longer gives {lost}"


def release_line(version: str) -> str:
    """The part of a version that Cargo keeps fixed when it updates."""
    major, minor, *_ = version.split(".")
    return f"0.{minor}" if major == "0" else major


def breaks(old: Build, new: Build, family: Family, probes: list[Probe]) -> Iterator[str]:
    errors = new.errors([probe.code for probe in probes])
    for probe in probes:
        if probe.code in errors:
            yield f"no longer true: {probe.claim} ({errors[probe.code]})"
    # A caller's types come from the release's version of each crate that its interface names.
    named = set().union(*(crates_in(probe.code) for probe in probes)) - family.names
    for name in sorted(named & new.libraries.keys()):
        before, now = old.libraries[name].version, new.libraries[name].version
        if release_line(before) != release_line(now):
            yield f"the interface has moved from {name} {before} to {now}"


def compare(released: Workspace, today: Workspace, packages: list[str]) -> Iterator[str]:
    family, probes = write_probes(released)
    for package in packages:
        if package not in today.published:
            yield f"{package} is gone"
            continue
        if lost := sorted(set(lost_features(released, today, package))):
            yield from (f"{package}: {problem}" for problem in lost)
            continue

        choices = {
            "all": (every_feature(released, package),) * 2,
            "default": tuple(
                tree.enabled_by(package, "default") - {"default"} for tree in (released, today)
            ),
            "no": (set[str](),) * 2,
        }
        for choice, (old_features, new_features) in choices.items():
            old = released.check(package, old_features)
            errors = old.errors([probe.code for probe in probes])
            own = [probe for probe in probes if probe.crate == released.library_name(package)]
            for probe in own if choice == "all" else []:
                if probe.code in errors and not probe.is_guess:
                    yield f"the release refuses a probe: {probe.code} ({errors[probe.code]})"

            held = [probe for probe in probes if probe.code not in errors]
            print(f"{package}, {choice} features: {len(held)} uses", flush=True)
            for problem in breaks(old, today.check(package, new_features), family, held):
                yield f"{package}, {choice} features: {problem}"


def main() -> int:
    released, today = (Workspace(Path(root)) for root in sys.argv[1:3])
    problems = list(compare(released, today, sys.argv[3:] or list(released.published)))
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
