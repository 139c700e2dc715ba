--TEST--
Offsets in text count characters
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
$d->loadXML('<a>héllo wörld</a>');
$text = $d->documentElement->firstChild;
attempt(fn() => [$text->length, $text->substringData(1, 4), $text->substringData(11, 5)]);
attempt(fn() => [$text->insertData(2, 'ß'), $text->deleteData(0, 1), $text->replaceData(5, 100, '!'), $text->appendData('?'), $text->data]);
attempt(fn() => [$text->splitText(2)->data, $text->data, $text->wholeText, $d->documentElement->childNodes->length]);
$d->normalize();
attempt(fn() => [$text->data, $d->documentElement->childNodes->length]);
attempt(fn() => $text->substringData(50, 1));
attempt(fn() => $text->deleteData(0, -1));
attempt(fn() => $text->splitText(50));
--EXPECT--
[11,"éllo",""]
[true,true,true,true,"éßllo!?"]
["llo!?","éß","éßllo!?",2]
["éßllo!?",1]
DOMException: Index Size Error
DOMException: Index Size Error
false
