"""kiln.dump=html."""

import re
from pathlib import Path

from browser import evaluate, needs_chromium
from tool_test import HERE, KILN, ToolTest, line_marked, run, settings

SHAPES = HERE / "shapes.php"

FOLLOW_A_LINE = """
const region = all("details[open]")[0];
const columns = [...region.querySelectorAll("section")];
[...region.querySelectorAll("p")].find(line => line.textContent.includes("// square")).click();
return {
    titles: columns.map(column => column.firstChild.textContent),
    chosen: Object.fromEntries(columns.map(column =>
        [column.firstChild.textContent,
         [...column.querySelectorAll(".chosen")].map(line => line.textContent)])),
    source: columns[0].textContent,
    images: all("img").length,
};
"""


class DumpPageTest(ToolTest):
    page: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.page = cls.folder / "dump.html"
        cls.output(KILN, *settings(dump="html", dump_only="total", dump_file=cls.page), SHAPES)

    def test_it_has_only_the_chosen_function(self) -> None:
        headings = re.findall(r"<summary>([^<]*)", self.page.read_text())
        self.assertIn("Geometry\\total, generation 0", headings)
        self.assertEqual([heading for heading in headings if "total" not in heading], [])

    def test_a_file_that_cannot_be_written_is_named_once(self) -> None:
        finished = run(KILN, *settings(dump="html", dump_file="/dev/null/x"), SHAPES)
        self.assertEqual(finished.stderr, "kiln: cannot write kiln.dump to /dev/null/x: Not a directory\n")

    @needs_chromium
    def test_a_line_of_an_inlined_function_is_found_in_each_stage(self) -> None:
        found = evaluate(self.page, FOLLOW_A_LINE)
        self.assertRegex("|".join(found["titles"]), r"^source\|bytecode\|region\|HHIR after generation\|.*"
                                                    r"HHIR after dce\|.*vasm, allocated.*\|machine code$")
        for title, pattern in [("source", f"{line_marked(SHAPES, 'square')} +return"), ("bytecode", "MUL"),
                               ("HHIR after dce", "Mul"), ("machine code", "mul")]:
            self.assertRegex("\n".join(found["chosen"][title]), pattern)
        self.assertIn("</script><img src=x", found["source"])
        self.assertEqual(found["images"], 0)
