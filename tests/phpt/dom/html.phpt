--TEST--
Loading and saving HTML
--FILE--
<?php
function attempt(callable $f): void
{
    try {
        echo json_encode($f(), JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n";
    } catch (Throwable $e) {
        echo get_class($e), ": ", $e->getMessage(), "\n";
    }
}
$d = new DOMDocument;
$d->loadHTML('<p id=x class="a">caf&eacute;<br><input checked></p>');
echo $d->saveHTML(), $d->saveHTML($d->getElementById('x')), "\n", $d->saveXML($d->getElementById('x')), "\n";
var_dump($d->nodeType, $d->doctype->publicId);
$d->loadHTML('<div>one</div>', LIBXML_HTML_NOIMPLIED | LIBXML_HTML_NODEFDTD);
echo $d->saveHTML();
attempt(fn() => $d->loadHTML(''));
--EXPECT--
<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.0 Transitional//EN" "http://www.w3.org/TR/REC-html40/loose.dtd">
<html><body><p id="x" class="a">caf&eacute;<br><input checked></p></body></html>
<p id="x" class="a">café<br><input checked></p>
<p id="x" class="a">café<br/><input checked="checked"/></p>
int(13)
string(37) "-//W3C//DTD HTML 4.0 Transitional//EN"
<div>one</div>
ValueError: DOMDocument::loadHTML(): Argument #1 ($source) must not be empty
