--TEST--
A converted typed property leaves its reference, which loses the type
--FILE--
<?php
class Note
{
    public string $text;
}
$original = "caf\xE9";
$note = new Note();
$note->text = &$original;
mb_convert_variables('UTF-8', 'ISO-8859-1', $note);
echo $note->text, ' ', bin2hex($original), "\n";
$original = [];
echo json_encode([$original, $note]), "\n";
--EXPECT--
café 636166e9
[[],{"text":"caf\u00e9"}]
