"""Sites in a .phar file, compressed responses, and what a server leaves out of pcntl and posix."""

import gzip
import subprocess

from harness import ServerTest, program

BUILD = """
$phar = new Phar('site.phar');
$phar['index.php'] = '<?php require "lib.php";';
$phar['lib.php'] = '<?php echo $_SERVER["SCRIPT_NAME"], " ", $_SERVER["PATH_INFO"], " ' . $argv[1] . '";';
$phar['style.css'] = 'b {}';
$phar->compressFiles(Phar::GZ);
$phar->setStub('<?php Phar::mungServer(["SCRIPT_NAME"]); Phar::webPhar(); __HALT_COMPILER();');
rename('site.phar', 'site.php');
"""


class ArchiveTest(ServerTest):
    def build_site(self, version: str) -> None:
        subprocess.run([program("kiln"), "-n", "-d", "phar.readonly=0", "-r", BUILD, version],
                       cwd=self.server.public, check=True)

    def test_a_phar_is_a_site(self) -> None:
        self.build_site("one")
        self.assertEqual(self.server.get("/site.php").headers["Location"], "/site.php/index.php")
        self.assertEqual(self.server.get("/site.php/index.php/more").text, "/index.php /more one")
        style = self.server.get("/site.php/style.css")
        self.assertEqual((style.headers.get_content_type(), style.text), ("text/css", "b {}"))
        self.assertEqual(self.server.get("/site.php/none").status, 404)
        self.build_site("two")
        self.assertEqual(self.server.get("/site.php/index.php/more").text, "/index.php /more two")

    def test_responses_are_compressed_for_clients_that_ask(self) -> None:
        page = "<?php header('Content-Length: 5'); echo 'hel'; %s ob_get_level() && ob_flush(); echo 'lo';"
        files = {"public/a.php": page % "", "public/flushed.php": page % "flush();"}
        server = self.start("-d", "zlib.output_compression=On", files=files)
        packed = server.get("/a.php", Accept_Encoding="br, gzip;q=0.5")
        self.assertEqual(packed.headers["Content-Encoding"], "gzip")
        self.assertEqual(gzip.decompress(packed.body), b"hello")
        self.assertEqual(server.get("/a.php", Accept_Encoding="gzip;q=0").text, "hello")
        self.assertEqual(server.get("/flushed.php", Accept_Encoding="gzip").text, "hello")

    def test_a_request_cannot_change_the_process(self) -> None:
        self.server.write("public/a.php", """<?php echo json_encode([
            extension_loaded('pcntl'), defined('SIGTERM'),
            ...array_map('function_exists', ['pcntl_fork', 'posix_setuid', 'posix_getpid'])]);""")
        self.assertEqual(self.server.get("/a.php").json(), [False, False, False, False, True])
