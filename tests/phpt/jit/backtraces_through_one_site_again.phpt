--TEST--
Backtraces through the same compiled sites show each call's own arguments
--FILE--
<?php
class Probe
{
    function look($options, $limit)
    {
        return $options < 0 ? (new Exception())->getTrace() : debug_backtrace($options, $limit);
    }

    static function relay(Probe $probe, float $real, &$shared, $options, $limit = 0)
    {
        $gone = function ($unset) use ($probe, $options, $limit) {
            unset($unset);
            return $probe->look($options, $limit);
        };
        return $gone($real, 'extra');
    }
}
function through($i, ...$rest)
{
    $shared = "text$i";
    return $i % 2 ? Probe::relay(new Probe(), $i / 4, $shared, ...$rest)
        : array_map(fn ($x) => Probe::relay(new Probe(), $x, $shared, ...$rest), [$i])[0];
}
function brief(array $trace)
{
    foreach ($trace as &$call) {
        unset($call['file']);
        $call['function'] = explode(':', $call['function'])[0];
    }
    return json_encode($trace);
}
foreach ([[-1], [0], [1], [2], [3, 2], [0, 1]] as $arguments) {
    $all = '';
    for ($i = 0; $i < 400; $i++) {
        $all .= $last = brief(through($i, ...$arguments));
    }
    echo md5($all), " $last\n";
}
--EXPECT--
462ee037f7f9c2709d9a5a2736c85978 [{"line":13,"function":"look","class":"Probe","type":"->","args":[-1,0]},{"line":15,"function":"{closure","class":"Probe","type":"::","args":[null,"extra"]},{"line":21,"function":"relay","class":"Probe","type":"::","args":[{},99.75,"text399",-1]},{"line":35,"function":"through","args":[399,-1]}]
57939336ce1eecbcdd40f5794c4e3e13 [{"line":13,"function":"look","class":"Probe","type":"->","args":[0,0]},{"line":15,"function":"{closure","class":"Probe","type":"::","args":[null,"extra"]},{"line":21,"function":"relay","class":"Probe","type":"::","args":[{},99.75,"text399",0]},{"line":35,"function":"through","args":[399,0]}]
4094d9b7a38a1aa43d73a387e9d4c5b4 [{"line":13,"function":"look","class":"Probe","object":{},"type":"->","args":[1,0]},{"line":15,"function":"{closure","class":"Probe","type":"::","args":[null,"extra"]},{"line":21,"function":"relay","class":"Probe","type":"::","args":[{},99.75,"text399",1]},{"line":35,"function":"through","args":[399,1]}]
829dfc325b049278bd85fb6f739d2fc9 [{"line":13,"function":"look","class":"Probe","type":"->"},{"line":15,"function":"{closure","class":"Probe","type":"::"},{"line":21,"function":"relay","class":"Probe","type":"::"},{"line":35,"function":"through"}]
4efd3b7597b720959b8420b3ea2e9254 [{"line":13,"function":"look","class":"Probe","object":{},"type":"->"},{"line":15,"function":"{closure","class":"Probe","type":"::"}]
e2174a5f681aea590f39e913e8f7e5e5 [{"line":13,"function":"look","class":"Probe","type":"->","args":[0,1]}]
