"""kiln.profile_out and kiln.profile_in. A profile may make a run faster, and may change nothing else."""

import gzip
import json
import os
import random
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
KILN = ROOT / "build" / "kiln"
TYPES = ["Undef", "Null", "Bool", "Int", "Float", "Pointer", "Place", "Thrown", "String", "Packed", "Based",
         "Record",
         "Hash", "Object", "Resource", "Ref"]
SCRAMBLINGS = int(os.environ.get("SCRAMBLINGS", "1"))

Record = dict[str, Any]


def read_records(path: Path) -> list[Record]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def write_records(path: Path, records: list[Record]) -> None:
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


class Scrambler:
    """Makes a profile lie, while it stays well formed."""

    def __init__(self, records: list[Record], seed: str) -> None:
        self.random = random.Random(seed)
        self.rate = self.random.choice([0.03, 0.1, 0.4])
        self.defined = {kind: sum(record.get("record") == kind for record in records)
                        for kind in ("class", "shape", "function")}

    def strikes(self) -> bool:
        return self.random.random() < self.rate

    def any_id(self, kind: str) -> int:
        return self.random.randint(0, self.defined[kind])

    def value(self, value: Record | None) -> Record | None:
        if not self.strikes():
            return value
        if self.random.random() < 0.1:
            return None
        return {"type": "|".join(self.random.sample(TYPES, self.random.choice([1, 1, 1, 2, 5]))),
                "ways": self.random.choice([5, 5, self.random.randrange(16)]),
                "class": self.any_id("class"), "shape": self.any_id("shape")}

    def site(self, site: Record) -> None:
        for name in ("operands", "slots"):
            site[name] = [self.value(value) for value in site.get(name, [])]
        site["value"] = self.value(site.get("value"))
        for name, most in (("flags", 15), ("count", 1000), ("taken", 1000), ("thrown", 3), ("others", 3)):
            if self.strikes():
                site[name] = self.random.choice([0, self.random.randint(0, most)])
        for name, kind in (("classes", "class"), ("callees", "function")):
            if name in site and self.strikes():
                site[name] = [[self.any_id(kind), self.random.randrange(99)]
                              for _ in range(self.random.choice([0, 1, 1, 1, 2, 4]))]
            if name in site and self.strikes():
                site["base"] = self.any_id("class")

    def scramble(self, records: list[Record]) -> list[Record]:
        """Puts the definitions first, so that any of them can be named."""
        profiles = [record for record in records if record.get("record") == "profile"]
        for profile in profiles:
            if self.strikes():
                profile["argument_counts"] = 1 << self.random.randrange(5)
            for site in profile["sites"]:
                self.site(site)
        others = [record for record in records if record.get("record") not in ("profile", "region")]
        return others[:-1] + profiles + others[-1:]


class SavedProfiles(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.script = self.folder / "shop.php"
        self.script.write_bytes((HERE / "shop.php").read_bytes())
        self.profile = self.folder / "shop.profile"
        self.expected = self.run_kiln(f"profile_out={self.profile}").stdout

    def run_kiln(self, *settings: str) -> subprocess.CompletedProcess[bytes]:
        settings = (f"stats={self.folder}/stats.json", "background=0", "check=1", *settings)
        options = [word for setting in settings for word in ("-d", f"kiln.{setting}")]
        return subprocess.run([KILN, "-n", *options, self.script], capture_output=True, timeout=120)

    def run_from(self, profile: Path) -> tuple[str, Record]:
        finished = self.run_kiln(f"profile_in={profile}")
        self.assertEqual((finished.returncode, finished.stdout), (0, self.expected))
        return finished.stderr.decode(), json.loads((self.folder / "stats.json").read_text())

    def test_a_start_from_one_needs_no_profiling(self) -> None:
        errors, stats = self.run_from(self.profile)
        self.assertEqual(errors, "")
        self.assertEqual(stats["profiling_translations"], 0)
        self.assertGreater(stats["inlined_calls"], 0)

    def test_the_first_version_of_the_format_still_opens(self) -> None:
        self.assertEqual(self.run_from(HERE / "version-1.profile")[0], "")

    def test_it_follows_a_file_to_another_folder(self) -> None:
        self.script = self.script.rename(self.folder / "moved.php")
        self.assertGreater(self.run_from(self.profile)[1]["restored_profiles"], 0)

    def test_entries_of_a_changed_file_are_skipped(self) -> None:
        self.script.write_text(self.script.read_text() + "\n// changed\n")
        errors, stats = self.run_from(self.profile)
        self.assertEqual((errors, stats["restored_profiles"]), ("", 0))
        self.assertGreater(stats["optimized_regions"], 0)

    def test_it_tells_what_surprised_a_region(self) -> None:
        exits = [(exit.get("expected"), exit.get("seen"))
                 for record in read_records(self.profile) for exit in record.get("exits", [])]
        self.assertIn(("Int", "Float"), exits)

    def test_it_is_private_and_leaves_nothing_behind(self) -> None:
        self.assertEqual(self.profile.stat().st_mode & 0o777, 0o600)
        self.assertEqual({path.name for path in self.folder.iterdir()},
                         {"shop.php", "shop.profile", "stats.json"})

    def test_a_path_that_cannot_be_written_is_named(self) -> None:
        finished = self.run_kiln(f"profile_out={self.folder}/missing/x")
        self.assertIn(f"{self.folder}/missing/x: No such file", finished.stderr.decode())

    def test_a_damaged_file_is_refused_by_name(self) -> None:
        whole = self.profile.read_bytes()
        plain = gzip.decompress(whole)
        middle = len(whole) // 2
        cases = [
            (b"", "cut short"),
            (b"<?php\n", "not a Kiln profile"),
            (whole[:middle], "damaged or cut short"),
            (whole[:-3], "damaged or cut short"),
            (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1:], ""),
            (plain[:plain.rindex(b'{"record":"end"}')], "cut short"),
            (plain.replace(b'"version":1', b'"version":99'), "version of the format"),
            (re.sub(rb'"class":\d+', b'"class":9999', plain), "out of range"),
        ]
        for contents, cause in cases:
            with self.subTest(cause=cause, length=len(contents)):
                self.profile.write_bytes(contents)
                errors, stats = self.run_from(self.profile)
                self.assertRegex(errors, f"{self.profile}: .*{cause}")
                self.assertEqual(stats["restored_profiles"], 0)

    def test_a_lying_profile_changes_no_result(self) -> None:
        for test in sorted((ROOT / "tests" / "phpt" / "jit").glob("*.phpt")):
            text = test.read_text("latin-1")
            if "--INI--" in text or "--EXPECTF--" in text:  # its output may vary
                continue
            self.script.write_text(re.split(r"^--[A-Z]+--\n", text, flags=re.MULTILINE)[2], "latin-1")
            honest = self.run_kiln("jit=profile", f"profile_out={self.profile}")
            for seed in (f"{test.stem} {number}" for number in range(SCRAMBLINGS)):
                with self.subTest(seed=seed):
                    records = read_records(self.profile)
                    write_records(self.folder / "lies", Scrambler(records, seed).scramble(records))
                    lied_to = self.run_kiln("jit=eager", f"profile_in={self.folder}/lies")
                    self.assertEqual((lied_to.returncode, lied_to.stderr), (honest.returncode, honest.stderr))
                    self.assertEqual(lied_to.stdout, honest.stdout)
