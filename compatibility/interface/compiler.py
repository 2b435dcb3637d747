"""Asks Cargo about a workspace, and rustc which lines of code compile against one of its crates."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from documentation import Json

BUILT_IN = {"alloc", "core", "std"}
# These give no documented item, and take long to check.
SKIPPED_FEATURES = {"avx2", "neon", "test-hooks"}


def crates_in(code: str) -> set[str]:
    """The crates that the code names. Its paths all begin with `::`."""
    return set(re.findall(r"(?<![\w>])::(\w+)", code)) - BUILT_IN


@dataclass(frozen=True)
class Library:
    version: str
    metadata: Path


@dataclass(frozen=True)
class Build:
    """A crate with some features, and all that it depends on."""

    libraries: dict[str, Library]

    def errors(self, lines: Iterable[str]) -> dict[str, str]:
        """Why each line fails, for those that do. Each stands in a module of its own."""
        errors = {
            line: f"there is no crate {min(missing)}"
            for line in lines
            if (missing := crates_in(line) - self.libraries.keys())
        }
        remaining = [line for line in lines if line not in errors]
        # An error in one of the compiler's passes hides those of the later ones.
        while found := self.first_errors(remaining):
            errors |= found
            remaining = [line for line in remaining if line not in found]
        return errors

    def first_errors(self, lines: list[str]) -> dict[str, str]:
        source = "".join(f"mod m{n} {{ {line} }}\n" for n, line in enumerate(lines))
        command = ["rustc", "-", "--edition=2024", "--crate-type=lib", "--emit=metadata"]
        command += ["--error-format=json", "--allow=warnings", "--deny=ambiguous-glob-imports"]
        for name in crates_in(source):
            metadata = self.libraries[name].metadata
            command += [f"--extern={name}={metadata}", f"-Ldependency={metadata.parent}"]
        with tempfile.TemporaryDirectory() as folder:
            result = subprocess.run(
                [*command, "--out-dir", folder],
                input=source + "extern crate alloc;",
                capture_output=True,
                text=True,
                check=False,
            )
        errors = {
            lines[span["line_start"] - 1]: diagnostic["message"]
            for diagnostic in map(json.loads, result.stderr.splitlines())
            if diagnostic["level"] == "error"
            for span in diagnostic["spans"]
            if span["is_primary"] and span["file_name"] == "<anon>"
        }
        if result.returncode and not errors:
            raise RuntimeError(result.stderr)
        return errors


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root
        metadata = json.loads(self.cargo("metadata", "--no-deps", "--format-version=1"))
        self.target = Path(metadata["target_directory"])
        self.published: dict[str, Json] = {
            package["name"]: package for package in metadata["packages"] if package["publish"] != []
        }

    def cargo(self, *arguments: str) -> str:
        environment = os.environ | {"RUSTDOC": str(Path(__file__).with_name("rustdoc-json.sh"))}
        command = ["cargo", "--quiet", *arguments]
        return subprocess.check_output(command, cwd=self.root, env=environment, text=True)

    def library_name(self, package: str) -> str:
        targets = self.published[package]["targets"]
        return str(next(target["name"] for target in targets if target["kind"] == ["lib"]))

    def enabled_by(self, package: str, feature: str) -> set[str]:
        """The feature, and those of the same package that it turns on."""
        table = self.published[package]["features"]
        if feature not in table:
            return set()
        return {feature}.union(*(self.enabled_by(package, other) for other in table[feature]))

    def document(self, package: str, features: set[str]) -> Json:
        # Cargo would run rustdoc every time, since it looks for HTML.
        kept = self.root / f"{self.library_name(package)}.json"
        if not kept.exists():
            self.cargo("doc", "--no-deps", *selection(package, features))
            (self.target / "doc" / kept.name).replace(kept)
        return json.loads(kept.read_text())

    def check(self, package: str, features: set[str]) -> Build:
        options = ["--message-format=json-render-diagnostics", *selection(package, features)]
        libraries = {}
        for message in map(json.loads, self.cargo("check", *options).splitlines()):
            files = message.get("filenames", [])
            # What is built for the host, such as a macro, has other files.
            if len(files) == 1 and files[0].endswith(".rmeta"):
                version = re.split("[#@]", message["package_id"])[-1]
                libraries[message["target"]["name"]] = Library(version, Path(files[0]))
        return Build(libraries)


def selection(package: str, features: set[str]) -> list[str]:
    # The two libraries give the same items, and AWS-LC takes minutes to compile.
    chosen = {"ring" if feature == "aws-lc-rs" else feature for feature in features}
    chosen -= SKIPPED_FEATURES
    return ["--lib", "--package", package, "--no-default-features", "--features", ",".join(chosen)]
