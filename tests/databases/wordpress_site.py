"""A site on Debian's WordPress in a scratch folder, nginx before it, and a visitor who keeps cookies."""

import html
import re
import secrets
import subprocess
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from database_servers import PASSWORD, USER, system_program
from harness import Daemon, Page, free_ports, get

PACKAGE = Path("/usr/share/wordpress")
HOST = "wordpress.test"  # only ever in the Host header
ADMIN, ADMIN_PASSWORD = "editor", "correct horse battery staple"
SETTINGS = {"allow_url_fopen": "0", "sendmail_path": "/bin/false", "memory_limit": "128M"}

CONFIGURATION = """<?php
define('DB_HOST', '127.0.0.1:{port}');
define('DB_NAME', 'kiln');
define('DB_USER', '{user}');
define('DB_PASSWORD', '{password}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', 'http://{host}');
define('WP_SITEURL', WP_HOME);
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
define('FS_METHOD', 'direct');
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
"""

OFFLINE_PLUGIN = """<?php
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Outgoing requests are switched off.'));
add_filter('pre_wp_mail', '__return_true');
"""

NGINX = """daemon off;
master_process off;
pid nginx-{port}.pid;
error_log stderr error;
events {{}}
http {{
    include /etc/nginx/mime.types;
    access_log off;
    {temporary_paths}
    server {{
        listen 127.0.0.1:{port};
        root {root};
        index index.php;
        location / {{ try_files $uri $uri/ /index.php?$args; }}
        location ~ \\.php$ {{
            include /etc/nginx/fastcgi.conf;
            fastcgi_pass 127.0.0.1:{backend};
            fastcgi_buffer_size 32k;
            fastcgi_buffers 32 32k;
        }}
    }}
}}
"""


def lay_out(folder: Path, database_port: int) -> Path:
    """The package's files as they are, but for a site's own wp-config.php: Debian's reads /etc."""
    root = folder / "wordpress"
    # Links to packages that are only recommended lead nowhere, and cp's status counts them as errors.
    subprocess.run(["cp", "-rL", "--preserve=timestamps", PACKAGE, root], stderr=subprocess.DEVNULL)
    (root / "wp-config.php").write_text(
        CONFIGURATION.format(port=database_port, user=USER, password=PASSWORD, host=HOST))
    (root / "wp-content/mu-plugins").mkdir()
    (root / "wp-content/mu-plugins/offline.php").write_text(OFFLINE_PLUGIN)
    return root


class Nginx(Daemon):
    def __init__(self, root: Path, backend: int) -> None:
        folder = root.parent
        self.port, = free_ports(1)
        kinds = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"]
        configuration = folder / f"nginx-{self.port}.conf"
        configuration.write_text(NGINX.format(
            port=self.port, root=root, backend=backend,
            temporary_paths=" ".join(f"{kind}_temp_path nginx-{kind};" for kind in kinds)))
        command = [system_program("nginx"), "-e", "stderr", "-p", str(folder), "-c", str(configuration)]
        super().__init__(command, self.port, folder, folder / f"nginx-{self.port}.log")


def find(pattern: str, page: Page) -> str:
    found = re.search(pattern, page.text)
    if not found:
        raise AssertionError(f"no {pattern} in this page of status {page.status}:\n{page.text[-3000:]}")
    return html.unescape(found[1])


class Visitor:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}

    def get(self, url: str, body: bytes | None = None, **headers: str) -> Page:
        """Whatever host the URL names, the request goes to this site."""
        path = urlsplit(url)._replace(scheme="", netloc="").geturl()
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        page = get(self.port, path, body, "", Host=HOST, Cookie=cookies, **headers)
        for line in page.headers.get_all("Set-Cookie", []):
            name, _, value = line.partition(";")[0].partition("=")
            self.cookies[name] = value
        return page

    def submit(self, url: str, **fields: str) -> Page:
        return self.get(url, urlencode(fields).encode(), Content_Type="application/x-www-form-urlencoded")

    def upload(self, url: str, field: str, name: str, content: bytes, **fields: str) -> Page:
        boundary = secrets.token_hex()
        parts = [(f'name="{key}"', value.encode()) for key, value in fields.items()]
        parts.append((f'name="{field}"; filename="{name}"', content))
        head = f"--{boundary}\r\nContent-Disposition: form-data; "
        body = b"".join(f"{head}{names}\r\n\r\n".encode() + data + b"\r\n" for names, data in parts)
        return self.get(url, body + f"--{boundary}--\r\n".encode(),
                        Content_Type=f"multipart/form-data; boundary={boundary}")

    def install(self, title: str) -> None:
        page = self.submit("/wp-admin/install.php?step=2", weblog_title=title, user_name=ADMIN,
                           admin_password=ADMIN_PASSWORD, admin_password2=ADMIN_PASSWORD,
                           admin_email=f"{ADMIN}@{HOST}")
        find("<h1>(Success!)</h1>", page)

    def log_in(self, password: str = ADMIN_PASSWORD) -> Page:
        self.get("/wp-login.php")
        return self.submit("/wp-login.php", log=ADMIN, pwd=password, testcookie="1")

    def rest_nonce(self) -> str:
        return find(r"^(\w{10})$", self.get("/wp-admin/admin-ajax.php?action=rest-nonce"))

    def publish(self, nonce: str, title: str, content: str, **fields: str) -> Page:
        """As the editor does."""
        return self.submit("/?rest_route=/wp/v2/posts", _wpnonce=nonce, status="publish", title=title,
                           content=content, **fields)
