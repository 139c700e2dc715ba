--TEST--
Appending a scalar or an object to a string, also if __toString changes the variable
--FILE--
<?php
class Word
{
    public function __construct(private ?Closure $effect = null) {}

    public function __toString(): string
    {
        $this->effect?->__invoke();
        return 'word';
    }
}

$text = str_repeat('-', 3);
$before = $text;
foreach ([null, true, false, 1.5, -0.0, INF, 1234567890123456789, new Word()] as $tail) {
    $text .= $tail;
}
var_dump($text, $before);

$text = str_repeat('a', 2);
$text .= new Word(function () use (&$text) { $text = 7; });
var_dump($text);
try {
    $text .= new Word(fn () => throw new Exception('refused'));
} catch (Exception $e) {
    var_dump($e->getMessage(), $text);
}
--EXPECT--
string(35) "---11.5-0INF1234567890123456789word"
string(3) "---"
string(6) "aaword"
string(7) "refused"
string(6) "aaword"
