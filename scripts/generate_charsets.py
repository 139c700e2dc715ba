#!/usr/bin/env python3
"""Writes the tables of mbstring that record facts about characters, by asking a reference PHP.

The C library's iconv knows the East Asian character sets, but vendors disagree about some characters, and it
lacks Apple's and the mobile carriers' additions. charsets.def lists just those characters.
"""

import argparse
import ctypes
import itertools
import json
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

MBSTRING = Path(__file__).resolve().parent.parent / "ext/mbstring"
# mbstring's name, and the C library's for the nearest set; or that of an earlier set here that it amends.
CHARSETS = {
    "EUC-JP": "EUC-JP", "eucJP-win": "EUC-JP-MS", "CP51932": "eucJP-win", "EUC-JP-2004": "EUC-JISX0213",
    "SJIS": "SJIS", "CP932": "CP932", "SJIS-win": "CP932", "SJIS-2004": "SHIFT_JISX0213", "SJIS-mac": "SJIS",
    "SJIS-Mobile#DOCOMO": "SJIS-win", "SJIS-Mobile#KDDI": "SJIS-win", "SJIS-Mobile#SOFTBANK": "SJIS-win",
    "UTF-8-Mobile#DOCOMO": "UTF-8", "UTF-8-Mobile#KDDI-A": "UTF-8", "UTF-8-Mobile#KDDI-B": "UTF-8",
    "UTF-8-Mobile#SOFTBANK": "UTF-8", "EUC-CN": "EUC-CN", "CP936": "GBK", "GB18030": "GB18030",
    "GB18030-2022": "GB18030", "EUC-TW": "EUC-TW", "BIG-5": "BIG5", "CP950": "CP950", "EUC-KR": "EUC-KR",
    "UHC": "UHC",
}  # fmt: skip
CODES = [0x5C, 0x7E, *range(0x80, 0xD800), *range(0xE000, 0x30000), *range(0xFE000, 0xFF000)]
WHOLE = "UTF-32BE"
CONVERT = """mb_substitute_character(0xFFFF);
foreach (json_decode(stream_get_contents(STDIN)) as $hex) {
    $result = mb_convert_encoding(hex2bin($hex), $argv[2], $argv[1]);
    $errors = mb_get_info('illegal_chars');
    $results[] = $errors === ($before ?? 0) ? bin2hex($result) : '';
    $before = $errors;
}
echo json_encode($results);"""
WIDE = "for ($c = 0x1100; $c < 0x110000; $c++) if (mb_strwidth(pack('N', $c), 'UCS-4BE') > 1) echo \"$c \";"

Table = dict[bytes, bytes]
Tables = tuple[Table, Table]  # for reading and for writing
libc = ctypes.CDLL(None)
libc.iconv_open.restype = ctypes.c_void_p


def by_c_library(source: str, target: str, inputs: list[bytes]) -> Table:
    converter = ctypes.c_void_p(libc.iconv_open(target.encode(), source.encode()))
    buffer, table = ctypes.create_string_buffer(64), {}
    for data in inputs:
        read, unread = ctypes.c_char_p(data), ctypes.c_size_t(len(data))
        write, room = ctypes.c_void_p(ctypes.addressof(buffer)), ctypes.c_size_t(len(buffer))
        status = libc.iconv(converter, *map(ctypes.byref, (read, unread, write, room)))
        libc.iconv(converter, None, None, ctypes.byref(write), ctypes.byref(room))
        table[data] = buffer.raw[: len(buffer) - room.value] if status >= 0 else b""
    return table


def by_reference(php: list[str], source: str, target: str, inputs: list[bytes]) -> Table:
    output = subprocess.check_output(
        [*php, "-d", "memory_limit=1G", "-r", CONVERT, source, target],
        input=json.dumps([data.hex() for data in inputs]).encode(),
    )
    return dict(zip(inputs, map(bytes.fromhex, json.loads(output))))


def characters_of(name: str, php: list[str]) -> list[bytes]:
    """Every run of bytes that has the form of one character beyond ASCII."""
    if name.startswith("UTF-8"):
        return [chr(code).encode() for code in range(0xE000, 0xF900)]
    high = range(0xA1, 0xFF)
    singles = by_reference(php, name, WHOLE, [bytes([byte]) for byte in range(0x80, 0x100)])
    found = [bytes([*lead, trail]) for lead in singles if not singles[lead] for trail in range(0x40, 0xFF)]
    if name.lower().startswith(("euc-jp", "eucjp")):
        found += [bytes([0x8F, row, cell]) for row in high for cell in high]
    if name.startswith("GB18030"):
        digits = range(0x30, 0x3A)
        leads = [*range(0x81, 0x85), 0x95, 0x96, 0x97, 0x98]
        found += map(bytes, itertools.product(leads, digits, range(0x81, 0xFF), digits))
    return [b"\\", b"~", *singles, *found]


def runs_of(pairs: list[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Joins neighbours whose values count up too, or are both zero."""
    start = 0
    for at in range(1, len(pairs) + 1):
        key, value = pairs[start]
        count = at - start
        if at == len(pairs) or count == 0xFFFF or pairs[at] != (key + count, value and value + count):
            yield key, value, count
            start = at


def number(data: bytes) -> int:
    return int.from_bytes(data, "big")


def changed_runs(wanted: Table, known: Table) -> list[tuple[int, int, int]]:
    """A run that maps to nothing also covers the neighbours that have no mapping anyway."""
    changed = {number(key) for key, to in wanted.items() if to != known.get(key, b"") and len(to) <= 4}
    pairs = [(number(key), number(to)) for key, to in wanted.items() if not to or number(key) in changed]
    return [run for run in runs_of(sorted(pairs)) if not changed.isdisjoint(range(run[0], run[0] + run[2]))]


def c_array(kind: str, name: str, items: list[str]) -> str:
    lines = [""]
    for item in [*items, "{0}"]:
        if len(lines[-1]) + len(item) > 104:
            lines.append("")
        lines[-1] += f" {item},"
    return f"static const {kind} {name}[] = {{\n" + "".join(f"   {line}\n" for line in lines) + "};\n"


def label_of(name: str) -> str:
    return "".join(c if c.isalnum() else "_" for c in name.lower())


def amendments(name: str, wanted: Tables, known: Tables) -> list[str]:
    if name == "EUC-TW":
        return []  # the C library knows more of its planes, and nothing else differs
    if name == "CP51932":  # its encoder refuses three bytes anyway
        known = known[0], {code: data for code, data in known[1].items() if len(data) < 3}
    read = changed_runs(wanted[0], known[0])
    write = [(data, code, count) for code, data, count in changed_runs(wanted[1], known[1])]
    uses = {run: "WRITE" for run in write} | {run: "BOTH" if run in write else "READ" for run in read}
    return [f"{{{data:#x}, {code:#x}, {count}, {use}}}" for (data, code, count), use in sorted(uses.items())]


def describe(name: str, php: list[str], done: dict[str, Tables]) -> str:
    base, label, characters = CHARSETS[name], label_of(name), characters_of(name, php)
    codes = [code.to_bytes(4, "big") for code in CODES]
    origin = f".parent = &charset_{label_of(base)}" if base in done else f'.iconv_name = "{base}"'
    known = done.get(base) or (by_c_library(base, WHOLE, characters), by_c_library(WHOLE, base, codes))
    done[name] = by_reference(php, name, WHOLE, characters), by_reference(php, WHOLE, name, codes)
    clusters = [
        f"{{{number(key):#x}, {{{', '.join(f'{ord(c):#x}' for c in value.decode(WHOLE))}}}}}"
        for key, value in done[name][0].items()
        if len(value) > 4
    ]
    return (
        c_array("Run", f"{label}_runs", amendments(name, done[name], known))
        + c_array("Cluster", f"{label}_clusters", clusters)
        + f"CharacterSet charset_{label} = {{\n    {label}_runs, {label}_clusters, {origin}}};\n\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", help="the command of a PHP with mbstring, such as 'php -n'")
    php = shlex.split(parser.parse_args().reference)
    note = "/* Written by scripts/generate_charsets.py. */\n"
    done: dict[str, Tables] = {}
    tables = "".join(describe(name, php, done) for name in CHARSETS)
    (MBSTRING / "codecs/charsets.def").write_text(note + tables.rstrip() + "\n")
    wide = [(code, code) for code in map(int, subprocess.check_output([*php, "-r", WIDE]).split())]
    ranges = [f"{{{first:#x}, {first + count - 1:#x}}}" for first, _, count in runs_of(wide)]
    (MBSTRING / "wide.def").write_text(note + c_array("CodeRange", "wide_ranges", ranges))


if __name__ == "__main__":
    main()
