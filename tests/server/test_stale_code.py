"""Code that keeps being replaced is freed, and what stays never mistakes its successor for it."""

import gzip
import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ever_new
from harness import ServerTest, get, wait_until

LASTING = """
trait Counts { function count() { static $calls = 0; return ++$calls; } }
class Base { function __call($name, $arguments) { return strlen($name); } }
function sum(Part $part) {
    $total = 0;
    $peek = Closure::bind(fn() => $this->hidden, $part, Part::class);
    for ($i = 0; $i < 40; $i++)
        $total += $part->size + $part->weight() + Part::LIST[1] + Part::$shared + $peek()
            + $part->abc() + extra();
    return $total + $part->count();
}
"""
LEAF = "class Leaf extends Part { function weight() { return parent::weight() + 1; } }"
PAGE = """
require 'lasting.php';
eval(file_get_contents('php://input'));
require 'leaf.php';
echo sum(new Part), ' ', sum(new Leaf), ' ', eval('return ' . $_GET['n'] . ';');
"""
SECONDS = 12


def version(number: int) -> bytes:
    """Each has another layout."""
    padding = "".join(f"public $pad{i} = 'x'; function pad{i}() {{}} " for i in range(number % 5))
    return f"""function extra() {{ return {number}; }}
        class Part extends Base {{
            use Counts; {padding} const LIST = [0, {number}];
            static $shared = {number}; public $size = {number}; private $hidden = {number};
            function weight() {{ return {number}; }}
        }}""".encode()


class StaleCode(ServerTest):
    def setUp(self) -> None:
        self.server = self.start("--workers", "3", "-d", "kiln.stats=stats.json")

    def keep_asking(self, deadline: float) -> None:
        while (left := deadline - time.monotonic()) > 0:
            number = int(left * 10)
            response = self.server.fetch(self.page, version(number), QUERY_STRING=f"n={number}")
            total = 40 * (6 * number + 3) + 1
            self.assertEqual(response.body, f"{total} {total + 41} {number}")
            time.sleep(0.002)

    def test_replaced_classes_are_freed_under_load(self) -> None:
        self.server.script(LASTING, "lasting.php")
        self.server.script(LEAF, "leaf.php")
        self.page = self.server.script(PAGE)
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(self.keep_asking, [time.monotonic() + SECONDS] * 3))
        self.assertEqual(self.server.stop(), 0)
        stats = json.loads((self.server.folder / "stats.json").read_text())
        self.assertGreater(stats["freed_units"], 0)
        self.assertGreater(stats["freed_code_bytes"], 0)

    def bring_code(self, page: Path, turn: int) -> None:
        """Half of the numbers come again, after gaps that find their strings at every age."""
        number = turn if turn % 2 else turn % (100 + turn // 4)
        response = self.server.fetch(page, f"{ever_new.code(number)} // {turn}".encode(),
                                     QUERY_STRING=f"turns={300 if turn % 10 == 0 else 2}")
        self.assertEqual(response.body, ever_new.output(number))

    def test_ever_new_strings_names_and_shapes_are_freed(self) -> None:
        page, turns = self.server.script(ever_new.PAGE), itertools.count(1)

        def has_freed_many() -> bool:
            list(pool.map(lambda turn: self.bring_code(page, turn), itertools.islice(turns, 300)))
            header = gzip.decompress(get(self.server.status_port, "/profile").body).splitlines()[0]
            stats = json.loads(header)["stats"]
            return all(stats[f"freed_{kind}"] > 2000 for kind in ("strings", "names", "shapes"))

        with ThreadPoolExecutor(3) as pool:
            wait_until(has_freed_many, "their freeing")
