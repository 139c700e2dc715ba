--TEST--
A generator destroyed inside a finally block throws the waiting exception only after an inner finally ran
--FILE--
<?php
function directly() { try { throw new Exception("dropped"); } finally { yield; } }
function nested() { try { throw new Exception("kept"); } finally { try { yield; } finally { echo "inner\n"; } } }
foreach (["directly", "nested"] as $function) {
    try {
        $function()->current();
        echo "nothing\n";
    } catch (Exception $exception) {
        echo $exception->getMessage(), "\n";
    }
}
--EXPECT--
nothing
inner
kept
