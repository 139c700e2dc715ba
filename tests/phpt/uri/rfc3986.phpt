--TEST--
Parsing, normalizing, resolving and changing URIs
--FILE--
<?php
function say(string $text): void
{
    echo preg_replace(['/:\d{4,5}\b/', '/%3A\d{4,5}/', '~/[\w/]*kiln-network-\w+~'], [':PORT', ':PORT', 'FOLDER'], $text), "\n";
}
function show(string $code): void
{
    extract($GLOBALS, EXTR_SKIP);
    global $o, $p;
    try {
        $result = eval("return $code;");
        $shown = json_encode($result, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR);
    } catch (Throwable $e) {
        $shown = $e::class . ': ' . $e->getMessage();
    }
    say("$code\n    => $shown");
}
set_error_handler(fn($level, $message) => say("[$level] " . rtrim($message)));
use Uri\Rfc3986\Uri; class_alias(Uri::class, "U");
function parts(U $u) { $all = []; foreach (get_class_methods($u) as $m) if (preg_match("/^(get|to)/", $m)) $all[] = $u->$m() ?? "-"; return implode(" ", $all); }
array_map(show(...), explode("\n", <<<'CODE'
parts($o = new U('HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E'))
array_map(fn($s) => parts(new U($s)), ['', '//', 'a:b', '../a/../../b', '//h:', '//[AAAA:BBBB:CCCC:DDDD:EEEE:FFFF:A:B]/', '//[vF.a]', '//u@1.2.3.4?#', '/.//a', '//:@h', './a:b', 'a/..', 'a:/../b'])
[U::parse('a b'), U::parse("a\0"), U::parse('é'), U::parse('//h:99999999999999999999'), U::parse('x', new U('y'))]
new U('a b')
new U('//h:99999999999999999999')
new U('x', new U('y'))
array_map(fn($r) => new U('http://a/b/c/d;p?q')->resolve($r)->toRawString(), ['g', '../../../g', '?y', '#s', '', '//g', 'g:h', './g/.', '/./g'])
array_map(fn($u) => $u->toRawString(), [$o->withScheme(null), $o->withScheme('X'), $o->withUserInfo(null), $o->withUserInfo('a'), $o->withHost('1.2.3.4'), $o->withHost(''), $o->withPort(null), $o->withPort(1), $o->withPath(''), $o->withPath('/x'), $o->withQuery(null), $o->withQuery(''), $o->withFragment(null), $o->withFragment('f')])
array_map(fn($u) => $u->toRawString(), [new U('a://h//p')->withHost(null), new U('a:p')->withHost('h'), new U('a:b:c')->withScheme(null), new U('')->withPath('a:b'), new U('')->withPath('//a'), new U('/p')->withPort(null), new U('//h')->withHost(null)])
$o->withScheme('')
$o->withScheme('a:')
$o->withUserInfo('a@b')
$o->withHost('a/b')
$o->withHost(null)
new U('//h:1')->withHost(null)
$o->withPort(-1)
$o->withPath('x')
$o->withPath('/?')
$o->withQuery('#')
$o->withFragment('#')
new U('/p')->withPort(1)
new U('/p')->withUserInfo('u')
[$o->equals($o->withFragment('x')), $o->equals($o->withFragment('x'), Uri\UriComparisonMode::IncludeFragment), new U('A://H/%61')->equals(new U('a://h/a')), $o == new U('x'), $o == clone $o]
[serialize($o), unserialize(serialize($o))->toRawString(), print_r($o, true), $o]
unserialize('O:15:"Uri\Rfc3986\Uri":2:{i:0;a:1:{s:3:"uri";s:1:" ";}i:1;a:0:{}}')
$o->__construct('a')
$o->__unserialize([['uri' => 'a'], []])
CODE));
--EXPECT--
parts($o = new U('HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E'))
    => "http HTTP User:p%2Fw Us%65r:p%2fw User Us%65r p%2Fw p%2fw example.test Ex%41mple.test 80 /a/~%2F /a/./b/../%7e%2f q=~%3D q=%7e%3d ~ %7E http://User:p%2Fw@example.test:80/a/~%2F?q=~%3D#~ HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E"
array_map(fn($s) => parts(new U($s)), ['', '//', 'a:b', '../a/../../b', '//h:', '//[AAAA:BBBB:CCCC:DDDD:EEEE:FFFF:A:B]/', '//[vF.a]', '//u@1.2.3.4?#', '/.//a', '//:@h', './a:b', 'a/..', 'a:/../b'])
    => ["- - - - - - - - - - -   - - - -  ","- - - - - - - -   -   - - - - // //","a a - - - - - - - - - b b - - - - a:b a:b","- - - - - - - - - - - ../../b ../a/../../b - - - - ../../b ../a/../../b","- - - - - - - - h h -   - - - - //h: //h:","- - - - - - - - [aaaa:bbbb:cccc:dddd:eeee:ffff:a:b] [AAAA:BBBB:CCCC:DDDD:EEEE:FFFF:A:B] - / / - - - - //[aaaa:bbbb:cccc:dddd:eeee:ffff:000a:000b]/ //[aaaa:bbbb:cccc:dddd:eeee:ffff:000a:000b]/","- - - - - - - - [vf.a] [vF.a] -   - - - - //[vf.a] //[vF.a]","- - u u u u   1.2.3.4 1.2.3.4 -       //u@1.2.3.4?# //u@1.2.3.4?#","- - - - - - - - - - - /.//a /.//a - - - - /.//a /.//a","- - : :     h h -   - - - - //:@h //:@h","- - - - - - - - - - - ./a:b ./a:b - - - - ./a:b ./a:b","- - - - - - - - - - -  a/.. - - - -  a/..","a a - - - - - - - - - /b /../b - - - - a:/b a:/../b"]
[U::parse('a b'), U::parse("a\0"), U::parse('é'), U::parse('//h:99999999999999999999'), U::parse('x', new U('y'))]
    => [null,null,null,null,null]
new U('a b')
    => Uri\InvalidUriException: The specified URI is malformed
new U('//h:99999999999999999999')
    => Uri\InvalidUriException: The port is out of range
new U('x', new U('y'))
    => Uri\InvalidUriException: The specified base URI must be absolute
array_map(fn($r) => new U('http://a/b/c/d;p?q')->resolve($r)->toRawString(), ['g', '../../../g', '?y', '#s', '', '//g', 'g:h', './g/.', '/./g'])
    => ["http://a/b/c/g","http://a/g","http://a/b/c/d;p?y","http://a/b/c/d;p?q#s","http://a/b/c/d;p?q","http://g","g:h","http://a/b/c/g/","http://a/g"]
array_map(fn($u) => $u->toRawString(), [$o->withScheme(null), $o->withScheme('X'), $o->withUserInfo(null), $o->withUserInfo('a'), $o->withHost('1.2.3.4'), $o->withHost(''), $o->withPort(null), $o->withPort(1), $o->withPath(''), $o->withPath('/x'), $o->withQuery(null), $o->withQuery(''), $o->withFragment(null), $o->withFragment('f')])
    => ["//Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E","X://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E","HTTP://Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E","HTTP://a@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E","HTTP://Us%65r:p%2fw@1.2.3.4:080/a/./b/../%7e%2f?q=%7e%3d#%7E","HTTP://Us%65r:p%2fw@:080/a/./b/../%7e%2f?q=%7e%3d#%7E","HTTP://Us%65r:p%2fw@Ex%41mple.test/a/./b/../%7e%2f?q=%7e%3d#%7E","HTTP://Us%65r:p%2fw@Ex%41mple.test:1/a/./b/../%7e%2f?q=%7e%3d#%7E","HTTP://Us%65r:p%2fw@Ex%41mple.test:080?q=%7e%3d#%7E","HTTP://Us%65r:p%2fw@Ex%41mple.test:080/x?q=%7e%3d#%7E","HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f#%7E","HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?#%7E","HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d","HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#f"]
array_map(fn($u) => $u->toRawString(), [new U('a://h//p')->withHost(null), new U('a:p')->withHost('h'), new U('a:b:c')->withScheme(null), new U('')->withPath('a:b'), new U('')->withPath('//a'), new U('/p')->withPort(null), new U('//h')->withHost(null)])
    => ["a:/.//p","a://h/p","./b:c","./a:b","/.//a","/p",""]
$o->withScheme('')
    => Uri\InvalidUriException: The specified scheme is malformed
$o->withScheme('a:')
    => Uri\InvalidUriException: The specified scheme is malformed
$o->withUserInfo('a@b')
    => Uri\InvalidUriException: The specified userinfo is malformed
$o->withHost('a/b')
    => Uri\InvalidUriException: The specified host is malformed
$o->withHost(null)
    => Uri\InvalidUriException: Cannot remove the host from a URI that has a userinfo
new U('//h:1')->withHost(null)
    => Uri\InvalidUriException: Cannot remove the host from a URI that has a port
$o->withPort(-1)
    => Uri\InvalidUriException: The specified port is malformed
$o->withPath('x')
    => Uri\InvalidUriException: The specified path is malformed
$o->withPath('/?')
    => Uri\InvalidUriException: The specified path is malformed
$o->withQuery('#')
    => Uri\InvalidUriException: The specified query is malformed
$o->withFragment('#')
    => Uri\InvalidUriException: The specified fragment is malformed
new U('/p')->withPort(1)
    => Uri\InvalidUriException: Cannot set a port without having a host
new U('/p')->withUserInfo('u')
    => Uri\InvalidUriException: Cannot set a userinfo without having a host
[$o->equals($o->withFragment('x')), $o->equals($o->withFragment('x'), Uri\UriComparisonMode::IncludeFragment), new U('A://H/%61')->equals(new U('a://h/a')), $o == new U('x'), $o == clone $o]
    => [true,false,true,true,true]
[serialize($o), unserialize(serialize($o))->toRawString(), print_r($o, true), $o]
    => ["O:15:\"Uri\\Rfc3986\\Uri\":2:{i:0;a:1:{s:3:\"uri\";s:67:\"HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E\";}i:1;a:0:{}}","HTTP://Us%65r:p%2fw@Ex%41mple.test:080/a/./b/../%7e%2f?q=%7e%3d#%7E","Uri\\Rfc3986\\Uri Object\n(\n    [scheme] => HTTP\n    [username] => Us%65r\n    [password] => p%2fw\n    [host] => Ex%41mple.test\n    [port] => 80\n    [path] => /a/./b/../%7e%2f\n    [query] => q=%7e%3d\n    [fragment] => %7E\n)\n",{}]
unserialize('O:15:"Uri\Rfc3986\Uri":2:{i:0;a:1:{s:3:"uri";s:1:" ";}i:1;a:0:{}}')
    => Exception: Invalid serialization data for Uri\Rfc3986\Uri object
$o->__construct('a')
    => Error: Cannot modify readonly object of class Uri\Rfc3986\Uri
$o->__unserialize([['uri' => 'a'], []])
    => Exception: Invalid serialization data for Uri\Rfc3986\Uri object
