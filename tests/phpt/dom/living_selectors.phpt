--TEST--
CSS selectors and token lists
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
$d = Dom\XMLDocument::createFromString('<r xmlns:p="urn:p"><a id="a1" class="x  y x" lang="en-GB"><b id="b1"/><c id="c1">t</c><b id="b2" p:k="V"/></a><a id="a2" class="y"><c id="c2"><b id="b3"/></c></a><a id="a:3"/></r>');
$selectors = ['b', 'a > b', 'a b', 'b + c', 'b ~ b', '.x.y', '#a\:3', '#\61 1', '[class~=y]', '[lang|="en"]', '[id^=b][id$="2"]', '[id*=":"]', '[id=B2 i]', '[k]',
    'c, a:empty', ':root > :first-child', 'a > :last-child', 'b:only-child', 'b:last-of-type', ':nth-child(2n + 1)', ':nth-last-child(even)', 'a:nth-child(-n+2)',
    ':nth-child(2 of b)', 'b:nth-of-type(2)', 'a:not(.x, :empty)', ':is(a, c) > b', 'a:has(> c b)', 'b:has(+ c)', 'r *|c', 'a:hover'];
foreach ($selectors as $selector) {
    echo $selector, ': ', implode(' ', array_map(fn($e) => $e->id, iterator_to_array($d->querySelectorAll($selector)))), "\n";
}
$b = $d->querySelector('c b');
attempt(fn() => [$b->closest('.y')->id, $b->matches('r b'), $b->matches('a > b'), $b->querySelector('b')]);
foreach (['', 'a >', '[a', ':unknown', 'a,', '.1'] as $selector) {
    try {
        $d->querySelector($selector);
    } catch (DOMException $e) {
        echo $e->code, ' ';
    }
}
$list = $d->querySelector('a')->classList;
$with_y = $d->getElementsByClassName('y');
attempt(fn() => [$list->value, $list->length, iterator_to_array($list), $list[1], $list->contains('x'), $with_y->length]);
attempt(fn() => [$list->add('z', '1'), $list->remove('y'), $list->toggle('x'), $list->replace('z', 'w'), $list->value]);
attempt(fn() => $list->add(''));
attempt(fn() => $list->add('a b'));
attempt(fn() => $list->supports('a'));
--EXPECT--
b: b1 b2 b3
a > b: b1 b2
a b: b1 b2 b3
b + c: c1
b ~ b: b2
.x.y: a1
#a\:3: a:3
#\61 1: a1
[class~=y]: a1 a2
[lang|="en"]: a1
[id^=b][id$="2"]: b2
[id*=":"]: a:3
[id=B2 i]: b2
[k]: 
c, a:empty: c1 c2 a:3
:root > :first-child: a1
a > :last-child: b2 c2
b:only-child: b3
b:last-of-type: b2 b3
:nth-child(2n + 1):  a1 b1 b2 c2 b3 a:3
:nth-last-child(even): c1 a2
a:nth-child(-n+2): a1 a2
:nth-child(2 of b): b2
b:nth-of-type(2): b2
a:not(.x, :empty): a2
:is(a, c) > b: b1 b2 b3
a:has(> c b): a2
b:has(+ c): b1
r *|c: c1 c2
a:hover: 
["a2",true,false,null]
12 12 12 12 12 12 ["x  y x",2,["x","y"],"y",true,2]
[null,null,false,true,"w 1"]
DOMException: The empty string is not a valid token
DOMException: The token must not contain any ASCII whitespace
TypeError: Attribute "class" does not define any supported tokens
