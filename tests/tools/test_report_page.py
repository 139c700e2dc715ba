"""`kiln-prof html`, used in a browser as a reader would."""

import gzip
import json
import re
from pathlib import Path

from browser import evaluate, needs_chromium
from tool_test import HERE, KILN, PROF, Json, ToolTest, line_marked, settings

SHAPES = HERE / "shapes.php"
MARKUP = "</script><!--<img src=x onerror=document.title='broken'>&amp;"

TOUR = """
const follow = link => new Promise(done => {
    addEventListener("hashchange", done, {once: true});
    link.click();
});
const labelled = (selector, text) => all(selector).find(element => element.textContent.includes(text));
const names = () => texts("tbody td:first-child");
const found = {headings: texts("th"), byShare: names(), images: 0};
const countImages = () => found.images += all("img").length;
labelled("th button", "Function").click();
found.byName = names();
labelled("th button", "Function").click();
found.byNameDescending = names();
all("input")[0].value = "TOTAL";
all("input")[0].dispatchEvent(new Event("input"));
found.filtered = names();
countImages();

await follow(labelled("tbody a", "total"));
found.source = texts(".source .text");
found.hotBlocks = texts(".region .node.hot title");
found.hotEdges = all(".region .edge.hot").length;
found.verdicts = texts(".region tbody tr");
const boxes = all(".region .box").map(box => box.getBoundingClientRect());
found.overlaps = boxes.filter(a => boxes.some(b => a !== b && a.left < b.right && b.left < a.right &&
                                                   a.top < b.bottom && b.top < a.bottom)).length;
labelled(".region .node", "area").dispatchEvent(new Event("click"));
found.chosenLine = texts(".chosen td")[0];
countImages();

await follow(labelled("header a", "Call graph"));
found.callGraph = texts(".graph .node title");
countImages();
await follow(labelled("header a", "Exits"));
found.exits = texts("tbody tr");
await follow(labelled("header a", "Flame graph"));
labelled(".flame div", "total").click();
found.zoomedWidth = labelled(".flame div", "total").style.width;
countImages();
found.title = document.title;
return found;
"""


class ReportPageTest(ToolTest):
    page: Path

    @classmethod
    def setUpClass(cls) -> None:
        """The samples are made up, so that they are the same on any machine."""
        super().setUpClass()
        profile, cls.page = cls.folder / "<b>.profile", cls.folder / "report.html"
        cls.output(KILN, *settings(profile_out=profile), SHAPES)
        text = gzip.decompress(profile.read_bytes()).decode().replace("Circle", json.dumps(MARKUP)[1:-1])
        records: list[Json] = [json.loads(line) for line in text.splitlines()]
        [file] = [record for record in records if record.get("record") == "file"]
        chosen = [record for record in records
                  if record.get("record") == "function" and re.search("total|img", record["name"])]
        for number, function in enumerate(chosen, start=1):
            records[-1:-1] = [{**function, "record": "sampled", "id": number,
                               "path": file["path"], "hash": file["hash"]},
                              {"record": "stack", "id": number, "sampled": number, "tier": "optimized",
                               "line": function["line"], "us": 9000 if "total" in function["name"] else 3000}]
        profile.write_text("".join(json.dumps(record) + "\n" for record in records))
        cls.output(PROF, "html", profile, "-o", cls.page)

    def test_it_is_self_contained(self) -> None:
        text = self.page.read_text()
        self.assertIn("default-src 'none'", text)
        self.assertNotRegex(text, r"<(img|link|iframe|b)\b|<script[^>]*src")

    @needs_chromium
    def test_a_tour_of_it(self) -> None:
        found = evaluate(self.page, TOUR)
        self.assertNotIn("failure", found)
        hostile = f"Geometry\\{MARKUP}::area"
        self.assertEqual((found["images"], found["title"]), (0, "<b>.profile"))
        self.assertLessEqual({"Self ms", "Instructions"}, set(found["headings"]))
        self.assertEqual(found["byShare"][:2], ["Geometry\\total", hostile])
        self.assertEqual(found["byName"], found["byNameDescending"][::-1])
        self.assertLess(found["byName"].index("Geometry\\by_name"), found["byName"].index("Geometry\\total"))
        self.assertEqual(found["filtered"], ["Geometry\\total"])
        self.assertIn(SHAPES.read_text().splitlines()[line_marked(SHAPES, "never") - 1], found["source"])
        self.assertIn("$sum += $shape->area($side); // call", found["hotBlocks"])
        self.assertEqual(found["hotEdges"], len(found["hotBlocks"]))
        self.assertEqual(found["overlaps"], 0)
        self.assertEqual(found["chosenLine"], str(line_marked(SHAPES, "call")))
        self.assertIn(f"{line_marked(SHAPES, 'last')}by_nameneeds a frame of its own", found["verdicts"])
        self.assertIn(hostile, found["callGraph"])
        self.assertRegex("\n".join(found["exits"]), r"Geometry\\total.*IntFloat")
        self.assertEqual(found["zoomedWidth"], "100%")
