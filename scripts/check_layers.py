"""Checks that each file given includes only from its own layer and those beneath it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ["base", "vasm", "x64", "arm64", "vm", "ext", "profiling", "regions", "hhir", "jit", "host"]
TARGETS = {"x64", "arm64"}
BACK_END = {"base", "vasm", *TARGETS}
# It picks the target, and like the rest of the back end knows nothing of PHP.
CODE_CACHE = "jit/code/"
INCLUDE = re.compile(r'\s*#\s*include\s*"([^"]+)"')


def objection(source: str, header: str) -> str | None:
    """Why `source` may not include `header`; both are paths from the root."""
    if ".." in Path(header).parts:
        return "includes are written from the root"
    layer, used = source.split("/")[0], header.split("/")[0]
    if layer not in LAYERS:
        return None
    if used == "tests":
        return "only tests may use tests"
    if used not in LAYERS:
        return None
    if source.startswith(CODE_CACHE):
        is_allowed = used in BACK_END or header.startswith(CODE_CACHE)
        return None if is_allowed else f"{CODE_CACHE} may use only the back end"
    if used in TARGETS and used != layer:
        return f"only {CODE_CACHE} may name a target"
    if LAYERS.index(used) > LAYERS.index(layer):
        return f"{layer}/ may not use {used}/, which is built on it"
    return None


def violations(source: str) -> Iterator[str]:
    for number, line in enumerate(Path(source).read_text(errors="replace").splitlines(), start=1):
        include = INCLUDE.match(line)
        if include and (reason := objection(source, include[1])):
            yield f'{source}:{number}: includes "{include[1]}", but {reason}'


def main() -> int:
    found = [violation for source in sys.argv[1:] for violation in violations(source)]
    for violation in found:
        print(violation)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
