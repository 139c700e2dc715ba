"""What a script sees of a request, and what the client sees of its response."""

import hashlib
import random

from fastcgi import request
from harness import ServerTest

FORM = "application/x-www-form-urlencoded"
MULTIPART = 'multipart/form-data; boundary="cut"'


def multipart(*parts: tuple[str, bytes]) -> bytes:
    head = "--cut\r\nContent-Disposition: form-data; {}\r\nContent-Type: a/b\r\n\r\n"
    body = b"".join(head.format(names).encode() + content + b"\r\n" for names, content in parts)
    return body + b"--cut--\r\n"


class Input(ServerTest):
    def test_query_form_and_cookies(self) -> None:
        code = "echo json_encode([$_GET, $_POST, $_COOKIE, $_REQUEST, file_get_contents('php://input')]);"
        response = self.server.run(code, b"a[y]=2&b=c+d", QUERY_STRING="a[x]=1&p.q=%41", CONTENT_TYPE=FORM,
                                   HTTP_COOKIE="k=a+b%21; k=later; ..Host-x=1; e")
        self.assertEqual(response.json(), [
            {"a": {"x": "1"}, "p_q": "A"}, {"a": {"y": "2"}, "b": "c d"}, {"k": "a+b!", "e": ""},
            {"a": {"x": "1", "y": "2"}, "p_q": "A", "b": "c d", "k": "a+b!", "e": ""}, "a[y]=2&b=c+d"])

    def test_filters_see_the_original_input(self) -> None:
        code = """$_GET = ['late' => 1]; echo json_encode([filter_has_var(INPUT_GET, 'late'),
            filter_input(INPUT_GET, 'n', FILTER_VALIDATE_INT), filter_input(INPUT_GET, 'late'),
            filter_input(INPUT_GET, 'late', FILTER_DEFAULT, ['options' => ['default' => 3]]),
            filter_input_array(INPUT_GET, FILTER_VALIDATE_INT), filter_input_array(INPUT_POST)]);"""
        response = self.server.run(code, QUERY_STRING="n=5&m=x")
        self.assertEqual(response.json(), [False, 5, None, 3, {"n": 5, "m": False}, None])

    def test_parameters(self) -> None:
        code = """echo json_encode([getenv('APP'), getenv('APP', true), getenv('HTTP_PROXY'),
            $_SERVER['PHP_SELF'], $_SERVER['PHP_AUTH_PW'], getallheaders()['X-Long-Name'],
            getcwd() === __DIR__, PHP_SAPI]);"""
        script = self.server.script(code, "sub/a.php")
        response = self.server.fetch(script, APP="shop", HTTP_PROXY="x", PATH_INFO="/b",
                                     HTTP_AUTHORIZATION="Basic YTpiOmM=", HTTP_X_LONG_NAME="v" * 300)
        self.assertEqual(response.json(),
                         ["shop", False, False, "/a.php/b", "b:c", "v" * 300, True, "fpm-fcgi"])

    def test_large_body_reads_twice(self) -> None:
        body = random.Random(1).randbytes(3_000_000)
        code = "echo md5_file('php://input'), md5_file('php://input');"
        response = self.server.run(code, body, REQUEST_METHOD="PUT")
        self.assertEqual(response.body, hashlib.md5(body).hexdigest() * 2)

    def test_uploads(self) -> None:
        content = b"\r\n--cu" * 20000 + b"\r"
        body = multipart(('name="t[]"', b"one\r\ntwo"), ('name="f[a]"; filename="d/x;.txt"', content),
                         ('name="left"; filename="y"', b""), ('name="none"; filename=""', b""),
                         ('name="big"; filename="z"', bytes(2_200_000)))
        code = """$path = $_FILES['f']['tmp_name']['a'];
            echo json_encode([$_POST, $_FILES, is_uploaded_file($path), move_uploaded_file($path, 'moved'),
                is_uploaded_file($path), move_uploaded_file(__FILE__, 'stolen')]);"""
        fields, files, *answers = self.server.run(code, body, CONTENT_TYPE=MULTIPART).json()
        self.assertEqual(fields, {"t": ["one\r\ntwo"]})
        self.assertEqual([files["f"][fact]["a"] for fact in ("name", "full_path", "type", "size")],
                         ["x;.txt", "d/x;.txt", "a/b", len(content)])
        self.assertEqual([files[name]["error"] for name in ("left", "none", "big")], [0, 4, 1])
        self.assertEqual(answers, [True, True, False, False])
        self.assertEqual((self.server.folder / "moved").read_bytes(), content)
        self.assertEqual(list(self.server.folder.glob("php*")), [])

    def test_truncated_upload(self) -> None:
        body = multipart(('name="f"; filename="x"', b"a" * 100))[:-30]
        response = self.server.run("echo $_FILES['f']['error'];", body, CONTENT_TYPE=MULTIPART)
        self.assertEqual(response.body, "3")

    def test_limits(self) -> None:
        script = self.server.script("echo count($_POST);")
        response = self.server.fetch(script, b"a=1&b=2&c=3", CONTENT_TYPE=FORM, PHP_VALUE="post_max_size=10")
        self.assertEqual(response.body, "0")
        self.assertIn("POST Content-Length of 11 bytes exceeds the limit of 10 bytes", response.log)
        response = self.server.fetch(script, b"a=1&b=2&c=3", CONTENT_TYPE=FORM, PHP_VALUE="max_input_vars=2")
        self.assertEqual(response.body, "2")
        self.assertIn("Input variables exceeded 2", response.log)

    def test_settings_of_one_request(self) -> None:
        script = self.server.script("""echo json_encode([ini_set('precision', 5),
            ini_set('memory_limit', '1G'), ini_get('memory_limit'), ini_get('file_uploads')]);""")
        response = self.server.fetch(script, PHP_VALUE="precision=9\nfile_uploads=0",
                                     PHP_ADMIN_VALUE="memory_limit=9M")
        self.assertEqual(response.json(), ["9", False, "9M", "1"])
        self.assertEqual(self.server.fetch(script).json(), ["14", "128M", "1G", "1"])

    def test_request_parse_body(self) -> None:
        script = self.server.script("""try {
                [$fields, $files] = request_parse_body($_GET ?: null);
                $contents = array_map(fn($file) => file_get_contents($file['tmp_name']), $files);
                echo json_encode([$_POST, $fields, $contents]);
            } catch (RequestParseBodyException $e) { echo $e->getMessage(); }""")
        upload = multipart(('name="a"', b"1"), ('name="f"; filename="x"', b"text"))
        cases = [(FORM, b"a=1", "", '[[],{"a":"1"},[]]'),
                 (MULTIPART, upload, "", '[[],{"a":"1"},{"f":"text"}]'),
                 (FORM, b"a=1&b=2", "max_input_vars=1", "Input variables exceeded 1."),
                 (MULTIPART, upload, "post_max_size=9", "POST Content-Length of"),
                 (MULTIPART, upload, "max_file_uploads=0", "Maximum number of allowable file uploads"),
                 ("text/x; a=b", b"x", "", 'Content-Type "text/x" is not supported')]
        for kind, body, options, start in cases:
            response = self.server.fetch(script, body, CONTENT_TYPE=kind, REQUEST_METHOD="PUT",
                                         QUERY_STRING=options)
            self.assertEqual(response.body[:len(start)], start)

    def test_settings_of_directories(self) -> None:
        server = self.start("-c", "php.ini", files={"php.ini": "[HOST=a.test]\nprecision=3"})
        server.write(".user.ini", "default_charset=above")
        server.write("public/.user.ini", "\ufeffprecision=5\r\nmemory_limit=20M\r\nfile_uploads=0\r\n")
        server.write("public/sub/.user.ini", "precision=6\nmax_input_vars=7")
        script = server.script("""echo implode(' ', array_map('ini_get', ['precision', 'memory_limit',
            'max_input_vars', 'file_uploads', 'default_charset']));""", "public/sub/a.php")
        root = str(server.public)
        self.assertEqual(server.get("/sub/a.php").text, "6 20M 7 1 UTF-8")
        response = server.fetch(script, DOCUMENT_ROOT=root, SERVER_NAME="a.test",
                                PHP_VALUE="max_input_vars=1", PHP_ADMIN_VALUE="memory_limit=9M")
        self.assertEqual(response.body, "3 9M 7 1 UTF-8")
        server.write("public/sub/.user.ini", "")
        self.assertEqual(server.fetch(script, DOCUMENT_ROOT=root).body, "6 20M 7 1 UTF-8")
        response = server.fetch(script, DOCUMENT_ROOT=root, PHP_ADMIN_VALUE="user_ini.cache_ttl=0")
        self.assertEqual(response.body, "5 20M 1000 1 UTF-8")

    def test_surrounding_files(self) -> None:
        self.server.script("echo '(', (int) function_exists('page'), basename(get_included_files()[0]);",
                           "sub/before.php")
        self.server.script("echo page(), ')';", "sub/after.php")
        script = self.server.script("function page() { return '!'; } if ($_GET) exit;", "sub/page.php")
        both = "auto_prepend_file=before.php\nauto_append_file=after.php"
        self.assertEqual(self.server.fetch(script, PHP_VALUE=both).body, "(0page.php!)")
        self.assertEqual(self.server.fetch(script, PHP_VALUE=both, QUERY_STRING="x").body, "(0page.php")
        missing = self.server.fetch(script, PHP_VALUE="auto_prepend_file=missing.php")
        self.assertEqual(missing.status, 500)
        self.assertIn("Failed opening required 'missing.php'", missing.log)

    def test_record_of_an_upload(self) -> None:
        body = multipart(('name="PHP_SESSION_UPLOAD_PROGRESS"', b"k"), ('name="f"; filename="x"', b"text"))
        code = "session_start(); echo json_encode($_SESSION['upload_progress_k']);"
        response = self.server.run(code, body, CONTENT_TYPE=MULTIPART, HTTP_COOKIE="PHPSESSID=a",
                                   PHP_VALUE="session.upload_progress.cleanup=0").json()
        self.assertEqual([response["done"], response["content_length"]], [True, len(body)])
        self.assertEqual(response["files"][0]["bytes_processed"], 4)


class Output(ServerTest):
    options = ["--workers", "2", "-d", "expose_php=0"]

    def test_headers(self) -> None:
        response = self.server.run("""header('A: 1'); header('a: 2'); header('Location: /x');
            setcookie('c', 'a b', ['path' => '/', 'samesite' => 'Lax']); setcookie('gone');
            header_register_callback(fn() => header('Last: 1'));
            echo (int) headers_sent(); echo (int) headers_sent(); header('Late: 1');""")
        self.assertEqual(response.headers, [
            "Status: 302 Found", "a: 2", "Location: /x", "Set-Cookie: c=a%20b; path=/; SameSite=Lax",
            "Set-Cookie: gone=deleted; expires=Thu, 01 Jan 1970 00:00:01 GMT; Max-Age=0",
            "Content-type: text/html; charset=UTF-8", "Last: 1"])
        self.assertEqual(response.body, "01")
        self.assertIn("headers already sent", response.log)

    def test_status_line_and_head_request(self) -> None:
        code = "header('HTTP/1.1 404 Nope'); header('Content-Type: text/plain'); echo 'x';"
        response = self.server.run(code, REQUEST_METHOD="HEAD")
        self.assertEqual(response.headers, ["Status: 404 Nope", "Content-type: text/plain;charset=UTF-8"])
        self.assertEqual(response.body, "")

    def test_large_output(self) -> None:
        self.assertEqual(self.server.run("echo str_repeat('ab', 2000000);").body, "ab" * 2000000)

    def test_flush(self) -> None:
        script = self.server.script("echo 'a'; flush(); while (!glob('go')) usleep(1000); echo 'b';")
        with self.server.connect() as client:
            client.send(request(script)).read_record()
            self.assertEqual(client.read_record()[1], b"a")
            (self.server.folder / "go").touch()
            self.assertEqual(client.read_record()[1], b"b")

    def test_finishing_early_frees_the_connection(self) -> None:
        early = self.server.script("""ob_start(); echo 'a'; fastcgi_finish_request(); echo 'b';
            while (!glob('go')) usleep(1000); touch('done');""")
        later = self.server.script("touch('go'); while (!glob('done')) usleep(1000); echo 'c';")
        with self.server.connect() as client:
            self.assertEqual(client.send(request(early, keep=True)).response().body, "a")
            self.assertEqual(client.send(request(later)).response().body, "c")
