"""An installed Kiln, under $KILN_PREFIX. scripts/test-install runs this."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from harness import ServerTest

PREFIX = Path(os.environ["KILN_PREFIX"])
EXAMPLE = PREFIX / "share/doc/kiln/examples/embed.c"
PROGRAMS = ["kiln", "kiln-server", "kiln-prof"]
PROJECT = f"""cmake_minimum_required(VERSION 3.20)
project(Host C)
find_package(Kiln 0.1 REQUIRED)
foreach(library kiln kiln_static)
    add_executable(${{library}} {EXAMPLE})
    target_link_libraries(${{library}} Kiln::${{library}})
endforeach()"""


class Installation(ServerTest):
    def output(self, *command: str | Path) -> str:
        environment = os.environ | {"PKG_CONFIG_PATH": f"{PREFIX}/lib/pkgconfig"}
        return subprocess.check_output(command, cwd=self.server.folder, env=environment, text=True)

    def check_host(self, program: str, is_shared: bool) -> None:
        self.assertIn("Hello, Grace", self.output(program))
        self.assertEqual("libkiln.so" in self.output("readelf", "--dynamic", program), is_shared)

    def test_a_script_and_its_profile(self) -> None:
        script = self.server.script("""function twice($n) { return 2 * $n; }
            for ($i = $sum = 0; $i < 100000; $i++) $sum += twice($i);
            echo $sum, date_create('2020-01-01 Asia/Tokyo')->format(' P');""")
        settings = ["-d", "kiln.profile_out=profile", "-d", "kiln.background=0"]
        self.assertEqual(self.output(PREFIX / "bin/kiln", "-n", *settings, script), "9999900000 +09:00")
        self.assertIn("twice", self.output(PREFIX / "bin/kiln-prof", "summary", "profile"))

    def test_a_page(self) -> None:
        self.server.script("echo 6 * 7;", "public/index.php")
        self.assertEqual(self.server.get("/").text, "42")

    def test_pkg_config(self) -> None:
        flags = shlex.split(self.output("pkg-config", "--cflags", "--libs", "kiln"))
        self.output("cc", EXAMPLE, "-o", "shared", *flags)
        self.check_host("./shared", is_shared=True)
        flags = shlex.split(self.output("pkg-config", "--cflags", "--libs", "--static", "kiln"))
        flags[flags.index("-lkiln")] = "-l:libkiln.a"
        self.output("cc", EXAMPLE, "-o", "static", *flags)
        self.check_host("./static", is_shared=False)

    def test_cmake_package(self) -> None:
        self.server.write("CMakeLists.txt", PROJECT)
        self.output("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        self.output("cmake", "--build", "build")
        self.check_host("build/kiln", is_shared=True)
        self.check_host("build/kiln_static", is_shared=False)

    def test_the_libraries_show_only_the_headers_names(self) -> None:
        declared = set(re.findall(r"KILN_API .*?(\w+)\(", (PREFIX / "include/kiln.h").read_text()))
        for option, library in (("--dynamic", "libkiln.so"), ("--extern-only", "libkiln.a")):
            listing = self.output("nm", option, "--defined-only", PREFIX / "lib" / library)
            names = set(re.findall(r"(?m)^\w+ [A-Z] ([^_]\w+)", listing))
            self.assertEqual(names, declared - {"__attribute__"} | {"malloc_conf"})

    def test_manual_pages_have_every_option(self) -> None:
        for program in PROGRAMS:
            page = PREFIX / f"share/man/man1/{program}.1"
            self.assertEqual(self.output("sh", "-c", 'groff -man -ww -z "$0" 2>&1', page), "")
            options = re.findall(r"(?m)^  ([-\w]+)", self.output(PREFIX / "bin" / program, "--help"))
            entries = re.findall(r"(?m)^\.TP\n\\fB(\S+?)\\fR", page.read_text().replace("\\-", "-"))
            self.assertTrue(options)
            self.assertLessEqual(set(options), set(entries))

    def test_the_units_command(self) -> None:
        unit = (PREFIX / "lib/systemd/system/kiln-server.service").read_text().replace("\\\n", "")
        [command] = re.findall(r"(?m)^ExecStart=(.*) \$KILN_OPTIONS$", unit)
        self.output(*shlex.split(os.environ["PKG_CONFIG_SYSROOT_DIR"] + command), "-t")
