"""Runs a script in a page, in headless Chromium."""

import html
import json
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any

from tool_test import run

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
needs_chromium = unittest.skipUnless(CHROMIUM, "Chromium is not installed")

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--virtual-time-budget=60000", "--dump-dom"]
PROBE = """<script>
addEventListener("load", async () => {
    const all = selector => [...document.querySelectorAll(selector)];
    const texts = selector => all(selector).map(element => element.textContent);
    const found = await (async () => { %s })().catch(error => ({failure: String(error)}));
    document.documentElement.dataset.found = JSON.stringify(found);
});
</script>"""


def evaluate(page: Path, body: str) -> Any:
    """What the body of an async function returns there. It may call `all` and `texts` with a selector."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        probed = Path(folder) / "page.html"
        probed.write_bytes(page.read_bytes() + (PROBE % body).encode())
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        finished = run(str(CHROMIUM), *FLAGS, *as_root, f"--user-data-dir={folder}/data", probed.as_uri())
    found = re.search(r'data-found="([^"]*)"', finished.stdout)
    if not found:
        raise AssertionError(f"the page gave no answer: {finished.stderr}")
    return json.loads(html.unescape(found[1]))
