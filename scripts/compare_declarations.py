#!/usr/bin/env python3
"""Compares what two PHP engines declare, as Reflection shows it.

Without extensions, prints a Markdown table of how many of the reference's declarations the engine has alike.
With extensions, lists each difference in them, and exits with 1 if there is one.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

DESCRIBER = Path(__file__).with_name("declarations.php")
KINDS = ["functions", "classes", "members", "constants", "settings"]
# These describe an installation or a library's release, so only their presence counts.
INSTALLATION = re.compile(
    r".*_VERSION(_\w+)?|PHP_(BINARY|BUILD_DATE|\w*DIR|PREFIX|CONFIG_FILE_PATH)|PEAR_\w+|DEFAULT_INCLUDE_PATH"
    r"|include_path|extension_dir"
)

Declarations = dict[str, str]
Extension = dict[str, Declarations]


def describe(command: str) -> dict[str, Extension]:
    extensions: dict[str, Extension] = json.loads(subprocess.check_output([*shlex.split(command), DESCRIBER]))
    return extensions


def is_alike(name: str, ours: Declarations, theirs: Declarations) -> bool:
    return name in ours and (ours[name] == theirs[name] or bool(INSTALLATION.fullmatch(name)))


def differences(ours: Extension, theirs: Extension) -> Iterator[str]:
    for kind in KINDS:
        own, wanted = ours.get(kind, {}), theirs.get(kind, {})
        for name in wanted:
            if name not in own:
                yield f"missing  {name}  {wanted[name]}"
            elif not is_alike(name, own, wanted):
                yield f"differs  {name}\n    engine     {own[name]}\n    reference  {wanted[name]}"
        yield from (f"extra    {name}  {own[name]}" for name in own if name not in wanted)


def share(ours: Declarations, theirs: Declarations) -> str:
    alike = sum(is_alike(name, ours, theirs) for name in theirs)
    return "" if not theirs else f"{alike:,}" if alike == len(theirs) else f"{alike:,} of {len(theirs):,}"


def print_table(ours: dict[str, Extension], theirs: dict[str, Extension]) -> None:
    print(f"| extension | {' | '.join(KINDS)} |\n|---|{'--:|' * len(KINDS)}")
    names = sorted(theirs, key=str.lower)
    for name in names:
        if name in ours:
            print(f"| {name} | {' | '.join(share(ours[name][kind], theirs[name][kind]) for kind in KINDS)} |")
    print(f"\nOnly in the reference: {', '.join(name for name in names if name not in ours)}.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the command to examine, such as build/kiln")
    parser.add_argument("reference", help="the command to compare it with, such as 'php -n'")
    parser.add_argument("extensions", nargs="*", help="as get_loaded_extensions names them")
    arguments = parser.parse_args()

    ours, theirs = describe(arguments.engine), describe(arguments.reference)
    if not arguments.extensions:
        print_table(ours, theirs)
        return 0
    for name in arguments.extensions:
        if name not in theirs:
            parser.error(f"the reference has no extension {name}; it has {', '.join(theirs)}")
    found = [
        f"{name}: {line}\n"
        for name in arguments.extensions
        for line in differences(ours.get(name, {}), theirs[name])
    ]
    sys.stdout.writelines(found)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
