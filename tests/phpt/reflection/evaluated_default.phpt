--TEST--
A property shows its default as written until its class has evaluated it
--FILE--
<?php
enum Suit { case Heart; }
class Card { public $back = BACK; public $suit = [SUIT]; }
define('BACK', new stdClass());
define('SUIT', Suit::Heart);
echo new ReflectionProperty(Card::class, 'back');
new Card();
echo new ReflectionProperty(Card::class, 'back'), new ReflectionProperty(Card::class, 'suit');
--EXPECT--
Property [ public $back = BACK ]
Property [ public $back = object(stdClass) ]
Property [ public $suit = [Suit::Heart] ]
