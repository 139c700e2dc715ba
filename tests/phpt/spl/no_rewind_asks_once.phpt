--TEST--
NoRewindIterator asks a current() written in PHP once per element
--FILE--
<?php
class Tickets extends ArrayIterator
{
    public function current(): mixed
    {
        echo 'asked ';
        return parent::current();
    }
}
$tickets = new NoRewindIterator(new Tickets(['a', 'b']));
echo $tickets->current(), $tickets->current(), "\n";
$tickets->next();
echo $tickets->current(), $tickets->current(), "\n";
--EXPECT--
asked aa
asked bb
