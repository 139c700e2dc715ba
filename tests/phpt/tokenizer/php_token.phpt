--TEST--
PhpToken subclasses, and keywords as names under TOKEN_PARSE
--FILE--
<?php
class Marked extends PhpToken
{
    public $mark = 'm';
}
foreach (Marked::tokenize('<?php A::class;', TOKEN_PARSE) as $token) {
    echo json_encode([$token, $token->getTokenName(), $token->isIgnorable(), $token->is([';', T_STRING])]), "\n";
}
try {
    PhpToken::tokenize("<?php\nA::;", TOKEN_PARSE);
} catch (ParseError $e) {
    echo $e->getLine(), ': ', $e->getMessage(), "\n";
}
?>
--EXPECT--
[{"id":394,"text":"<?php ","line":1,"pos":0,"mark":"m"},"T_OPEN_TAG",true,false]
[{"id":262,"text":"A","line":1,"pos":6,"mark":"m"},"T_STRING",false,true]
[{"id":402,"text":"::","line":1,"pos":7,"mark":"m"},"T_DOUBLE_COLON",false,false]
[{"id":262,"text":"class","line":1,"pos":9,"mark":"m"},"T_STRING",false,true]
[{"id":59,"text":";","line":1,"pos":14,"mark":"m"},";",false,true]
2: syntax error, unexpected token ";"
