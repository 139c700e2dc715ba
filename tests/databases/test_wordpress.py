"""Debian's WordPress on kiln-server, behind nginx, with MariaDB."""

import random
import struct
import zlib
from typing import cast

from database_servers import MariaDb
from harness import ServerTest
from wordpress_site import SETTINGS, Nginx, Visitor, find, lay_out

TITLE = "Crème brûlée 🍮 for O'Brien"
TEXT = "Heat to 150 °C \\ then wait; DROP TABLE wp_posts"


def png(width: int, height: int) -> bytes:
    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    noise = random.Random(1)
    pixels = b"".join(b"\0" + noise.randbytes(width * 3) for _ in range(height))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(pixels)) + chunk(b"IEND"))


class WordPress(ServerTest):
    options = ["--workers", "2", "-d", "max_execution_time=0",
               *(f"-d{name}={value}" for name, value in SETTINGS.items())]

    def test_install_publish_and_read(self) -> None:
        database = MariaDb()
        self.addCleanup(database.close)
        nginx = Nginx(lay_out(self.server.folder, database.port), cast(int, self.server.address))
        self.addCleanup(nginx.close)
        editor, reader = Visitor(nginx.port), Visitor(nginx.port)
        self.assertIn("/wp-admin/install.php", editor.get("/").headers["Location"])
        editor.install("Kiln & Co")

        self.assertIn("login_error", editor.log_in("wrong").text)
        self.assertIn("/wp-login.php", editor.get("/wp-admin/").headers["Location"])
        self.assertEqual(editor.log_in().status, 302)
        self.assertIn("Welcome to WordPress!", editor.get("/wp-admin/").text)

        image = png(320, 200)
        upload_nonce = find(r'name="_wpnonce" value="(\w+)"', editor.get("/wp-admin/media-new.php"))
        media = editor.upload("/wp-admin/async-upload.php", "async-upload", "dessert.png", image,
                              action="upload-attachment", _wpnonce=upload_nonce).json()["data"]
        self.assertEqual([media["mime"], media["width"], media["height"]], ["image/png", 320, 200])

        content = f'<!-- wp:paragraph --><p>{TEXT}</p><!-- /wp:paragraph --><img src="{media["url"]}">'
        self.assertEqual(reader.publish("", TITLE, content).status, 403)
        post = editor.publish(editor.rest_nonce(), TITLE, content, featured_media=str(media["id"])).json()
        self.assertEqual([post["title"]["raw"], post["content"]["raw"]], [TITLE, content])

        page = reader.get(post["link"])
        self.assertEqual(find("<title>(.*)</title>", page), TITLE.replace("'", "’") + " – Kiln & Co")
        self.assertIn(f"<p>{TEXT}</p>", page.text)
        self.assertEqual(reader.get(find(r'<img[^>]* src="([^"]*dessert[^"]*)"', page)).body, image)
        for path in ("/", "/?feed=rss2", "/?s=brulee"):
            self.assertIn("Crème brûlée 🍮", reader.get(path).text, path)
        for screen in ("edit.php", "upload.php?mode=list", "plugins.php", "themes.php", "users.php",
                       "options-general.php", "edit-comments.php", f"post.php?post={post['id']}&action=edit"):
            self.assertIn("</html>", editor.get(f"/wp-admin/{screen}").text, screen)
        # Debian's installer reads two variables that it never sets, and checks for updates are blocked.
        expected = r"Undefined variable \$upload_|An unexpected error occurred"
        self.assertNotRegex(nginx.log.read_text(), f"PHP (Fatal|Warning: +(?! |{expected}))|database error")
