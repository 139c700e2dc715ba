"""The pieces that random programs are made of.

Each variable, property and record key is named after the kind of value that it usually holds, so that
most operations succeed and get specialized; the generator breaks that rule part-way through a run.
In a template, <int> is an expression of a kind, <@int> a place that holds one, <$int> a local, and
<a|b> one of its words. `$t` is the time: the turn of the program's outermost loop.
"""

KINDS = ["int", "num", "str", "obj", "any", "ints", "strs", "objs", "rows", "rec", "map", "fn"]
ELEMENT_KINDS = {"ints": "int", "strs": "str", "objs": "obj", "rows": "ints", "map": "any"}
RECORD_KINDS = ["int", "str", "ints", "obj", "any"]
PROPERTY_KINDS = ["int", "num", "str", "obj", "any", "ints", "objs", "rec", "map"]

HINTS = {"int": ["int", "int|float", "?int", "float"], "num": ["float", "int|float"],
         "str": ["string", "?string", "int|string"], "obj": ["object", "Thing", "?Thing", "Base|Twin"],
         "any": ["mixed"], "fn": ["callable"]}
ARRAY_HINTS = ["array", "iterable", "?array"]

CONSTANTS = {"int": "3", "num": "0.5", "str": "'k'", "obj": "null", "any": "null", "ints": "[1, 2, 3]",
             "strs": "['a', 'bc', '7']", "objs": "[]", "rows": "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]",
             "rec": "['int' => 1, 'str' => 'r', 'ints' => [1, 2, 3], 'obj' => null, 'any' => 0]",
             "map": "['a' => 1, 'b' => 'x', 5 => 2.5]", "fn": "'pass'"}

# Values that read no variable but the time.
FRESH = {
    "int": ["$t", "<0|1|2|3|7|255|-1|-5>", "($t % <2|3|5>)", "($t - 20)", "LIMIT", "Base::SIZE"],
    "num": ["($t / <2|4|3>)", "($t * 0.25)", "<0.0|-0.0|1.5|-2.25|1e10>", "($t + 0.5)"],
    "str": ["('s' . $t)", '"v{$t}w"', "<'a'|'b'|'abc'|'12'|'0'|'1.5'|''>", "str_repeat('xy', 1 + $t % 3)"],
    "obj": ["new <class>($t)", "new <class>(<1|2|3>)", "new (<when> ? '<class>' : '<class>')($t)",
            "make($t)"],
    "any": ["<fresh:int>", "<fresh:str>", "<fresh:obj>", "<fresh:ints>", "<fresh:num>", "<null|true|false>"],
    "ints": ["[$t, 1, 2]", "[1, 2, 3]", "[$t, $t + 1, 5, 9]", "range(0, 2 + $t % 2)",
             "[2 => $t, 0 => 4, 1 => 6]", "[-1 => $t, 0 => 4, 1 => 6, 2 => 3]", "array_fill(-2, 6, $t)",
             "[1 => $t, 4, 6]", "array_fill($t % 3, 4, 2)"],
    "strs": ["[<fresh:str>, <fresh:str>, 'c']", "explode(',', \"a,b$t,cc\")"],
    "objs": ["[<fresh:obj>, <fresh:obj>, <fresh:obj>]"],
    "rows": ["[<fresh:ints>, <fresh:ints>, <fresh:ints>]", CONSTANTS["rows"]],
    "rec": ["['int' => $t, 'str' => <fresh:str>, 'ints' => <fresh:ints>, 'obj' => <fresh:obj>, 'any' => 1]",
            "['any' => <fresh:any>, 'obj' => <fresh:obj>, 'int' => 2, 'ints' => [4, 5, 6], 'str' => 'q']"],
    "map": ["['a' => <fresh:any>, 'b' => <fresh:any>]", "[<fresh:str> => 1, 'a' => <fresh:any>, 'b' => 2]",
            CONSTANTS["map"]],
    "box": ["<Box::of|SplFixedArray::fromArray>([$t, <fresh:str>, <fresh:ints>, <fresh:obj>, <fresh:any>])",
            "new ArrayObject([$t, <fresh:str>, <fresh:ints>, <fresh:obj>, <fresh:any>])"],
    "fn": ["(fn($t, $x) => $x)", "pass(...)", "'pass'", "(static fn($t, $x) => [$x, $t])",
           "[<fresh:obj>, 'keep']", "(<fresh:obj>)->keep(...)", "new Loud($t)"],
}

# What a value may turn into, late in a run.
ODD = ["PHP_INT_MAX", "PHP_INT_MIN", "(PHP_INT_MAX - $t % 3)", "(PHP_INT_MIN + $t % 2)", "0", "-1", "64",
       "4294967296", "9007199254740993", "NAN", "INF", "-0.0", "9.3e18", "null", "false", "true", "''",
       "'5'", "'5 apples'", "'1e3'", "[]", "Suit::Hearts", "new Point($t)", "new stdClass", "<any>", "<any>"]

KEYS = {"list": ["0", "1", "2", "0", "1", "($t % 3)", "(<$int> & 1)", "(<when> ? <3|7|-1|'1'|'a'> : 1)"],
        "map": ["'a'", "'b'", "'a'", "'c'", "5", "<$str>", "('k' . $t % 3)", "($t % 2 ? 'a' : 5)"]}

CONDITIONS = [
    "<when>", "<when>", "($t & 1)", "(<int> <compare> <int>)", "(<num> <compare> <num>)",
    "(<int> <compare> <num>)", "(<str> <compare> <str>)", "(<any> <===|!==> <any>)", "(<obj> === <obj>)",
    "(<any> <==|!=> <null|0|'a'|false>)", "(<ints> <===|==> <ints>)", "(<ints> === [])", "<any>", "!<str>",
    "<num>", "<isset|empty>(<@any>)", "<isset|empty>(<@obj>)", "<isset|empty>(<@str>[<0|1|5|-1>])",
    "isset(<@ints>[<int>])", "(<any> instanceof <class>)", "(<obj> instanceof <Thing|Late>)",
    "<is_int|is_string|is_array|is_object|is_null|is_float|is_scalar|is_numeric>(<any>)",
    "array_key_exists(<key:map>, <map>)", "array_key_exists('<int|obj|none>', <rec>)",
    "in_array(<int>, <ints>, <true|false>)", "(<cond> <&&|and|or|xor> <cond>)", "!<cond>",
    "in_array(<str>, ['a', 'abc', '<12|s3>'], <true|false>)", "in_array(<int>, [1, 2, 7])",
    "(<@any> instanceof (<obj>))",
    "ctype_<alpha|digit|alnum|space|punct>((<str> . ' ')[0])", "(<str> <compare> <num>)",
    "(Suit::from($t % 2) == <Suit::Hearts|Suit::Spades>)", "isset(Bag::of(<map>)-><a|b|c>)",
    "isset(Box::of(<map>)[<key:map>])", "str_contains(<str>, <str>)", "(<int> % <2|4|3> == 0)",
]

# For every kind; K stands for it.
GENERIC_EXPRESSIONS = [
    "(<cond> ? <K> : <K>)", "(<@K> ?? <K>)", "(<@K> = <K>)", "pass($t, <K>)", "(<K> ?: <K>)",
    "(<@K> ??= <K>)", "[<K>, <any>][0]", "second(<any>, <K>)", "first(<K>, <any>)", "swap(<@K>, <K>)",
    "first(<@K>, <@K> = <fresh:K>)", "(<obj>)->keep($t, <K>)", "(fn() => <K>)()",
    "match (<int> % 4) { 0, 1 => <K>, 2 => <K>, default => <K> }", "<call:K>", "<call:K>", "<call:K>",
    "(<fn>)($t, <K>)", "(<obj>)->{<when> ? 'keep' : '<__invoke|KEEP>'}($t, <K>)", "pause(<K>)",
    "Bag::of(['a' => <K>])-><a|via>", "(Bag::of(<map>)->c = <K>)", "Bag::of(<map>)->relay(<K>, <any>)",
    "(Box::of(<map>)['<a|c>'] ?? <K>)", "second(...[<any>, <K>])", "(<obj>)->keep(...[$t, <K>])",
    "call_user_func(<fn>, $t, <K>)", "array_map(<fn>, [$t], [<K>])[0]", "(<obj>)->holding(<K>)->any",
    "array_reduce(<objs>, fn($c, $x) => <cond> ? $c : <K>, <K>)", "array_map(fn($x) => <K>, <ints>)[2]",
    "[<any>, <K>][1]", "['a' => <any>, 'b' => <K>]['b']", "(<obj>)->changed(<K>)->any", "same(<@K>)",
    "boxed(<K>)", "(<obj>)->lend(<K>)", "swap(boxed(<K>), <K>)", "second(...['b' => <K>, 'a' => <any>])",
    "second(<any>, b: <K>)", "array_reverse(array: [<K>], preserve_keys: <cond>)[0]", "needed(<K>)",
]

EXPRESSIONS = {
    "int": ["(<int> <+|-|*> <int>)", "(<int> <+|-> <1|2|100>)", "(<int> <&|^> <int>)", "(<int> | <int>)",
            "(<int> % <2|3|8|-7|1000>)", "(<int> % (<int> | 1))", "intdiv(<int>, <2|3|-4|7>)", "(~<int>)",
            "(<int> <shift> <0|1|5|31|63>)", "(<int> <shift> (<int> & 7))", "(- <int>)", "<@int><++|-->",
            "(<++|--><@int>)", "(<@int> <+=|-=> <int>)", "strlen(<str>)", "count(<ints>)", "count(<map>)",
            "abs(<int>)", "<min|max>(<int>, <int>)", "(int) <num>", "(int) <str>", "(int) (bool) <cond>",
            "ord(<str>)", "(<int> <spaceship> <int>)", "(<num> <spaceship> <num>)", "spl_object_id(<obj>)",
            "(<str> <spaceship> <str>)", "(<obj>)->born", "array_sum(<ints>)", "(<obj>)::SIZE",
            "(new Point(<int>))->plus(new Point(2))->x", "depth($t % 4, <any>)", "counter()",
            "(<int> <+|*|%> <'3'|true|'2.0'>)", "((string) <int> - <int>)", "(<obj>)::size()",
            "(int) strpos(<str>, 'a')", "strlen(<int>)", "whole(<num>)", "whole(<str>)", "counted(<num>)",
            "(floor(<num>) <&|%|^> <3|5>)", "(<ints>)[floor($t % 6 / 2)]",
            "(int) (<int> / <2|10|-3>)", "intval(<int> / ($t % 5 + 1))", "(<$int> % ($t + 9))",
            "($t & 1 ? <$int> <+|-|*> <1|3> : <$int>)",
            "($t % 3 && $t & 2 ? <$int> <^|&> 5 : intdiv($t, 2))"],
    "num": ["(<num> <+|-|*> <num>)", "(<int> <+|-|*> <num>)", "($t & 2 ? <$num> + 0.5 : $t)",
            "(<int> / <2|3|4|-8>)", "(<num> / <2|0.1|8.0>)",
            "(<int> / (<int> | 1))", "(float) <int>", "(float) <str>", "<abs|floor|ceil|sqrt|round>(<num>)",
            "<min|max>(<num>, <num>)", "(<int> ** 2)", "(- <num>)", "<@num><++|-->", "fmod(<num>, 3)",
            "<floor|ceil|round>(<int> / <2|7|-3>)"],
    "str": ["(<str> . <fresh:str>)", "(<fresh:str> . <str>)", "(<str> . <int>)", "substr(<str> . <str>, -9)",
            '"{<$str>}-{<$int>}"', "(string) <int>", "(string) <num>", "(<str> . 'ab')[<0|1|-1>]",
            "(<@str>[<0|1|4>] ?? '?')", "<$str>[0]", "chr(<int> & 127)", "<strtoupper|trim|strrev>(<str>)",
            "get_class(<obj>)", "(<obj>)::class", "implode('', <ints>)", "sprintf('%d:%.4s', <int>, <str>)",
            "(<@str> .= <fresh:str>)", "('o' . <obj>)", "get_debug_type(<any>)", "trace()",
            "str_replace('a', 'b', <str>)", "Suit::from($t % 2)->name", "(string) <obj>",
            "(<str> <^|&> <str>)", "(<str> . <num>)", '"{<$num>}:{<$str>}"', "words(<int>)",
            "words(<cond> ? <num> : <str>)", "worded(<int>)"],
    "obj": ["new <class>(<int>)", "(clone <obj>)", "(<obj>)->with(<any>)", "(<obj>)::create(<int>)",
            "((<obj>)->obj?->obj ?? <obj>)", "clone(<obj>, ['str' => <str>, 'num' => <num>])"],
    "any": ["<int>", "<num>", "<str>", "<obj>", "<obj>", "<ints>", "<objs>", "<rec>", "<map>", "<cond>",
            "array_pop(<@objs>)", "array_shift(<@ints>)", "current(<@objs>)", "(<obj>)->any", "<odd>",
            "arguments(<any>, <any>)", "(<rec>)['<any|obj|str>']", "(<objs>)[<key:list>]", "[<any>]",
            "(<obj>)?->obj?->str"],
    "ints": ["[<int>, <int>, <int>]", "[...array_slice(<ints>, 0, 3), <int>]", "array_reverse(<ints>)",
             "array_map(fn($x) => $x + <$int>, <ints>)", "(<ints> + [0, 0, 0])", "array_values(<ints>)",
             "array_filter(<ints>)", "array_filter(<ints>, fn($x) => $x > 1 ? <any> : <cond>)",
             "array_map(fn($x, $y) => first($y, <any>), <objs>, <ints>)",
             "[<int>, &<@int>, <int>]"],
    "strs": ["[<str>, <str>, <str>]"],
    "objs": ["[<obj>, <obj>, <obj>]", "array_reverse(<objs>)", "array_map(fn($x) => $x, <objs>)",
             "array_slice(array_merge(<objs>, <objs>), 1, 3)", "array_slice([...<objs>, ...<objs>], -3)"],
    "rows": ["[<ints>, <ints>, <ints>]"],
    "rec": ["['int' => <int>, 'str' => <str>, 'ints' => <ints>, 'obj' => <obj>, 'any' => <any>]",
            "(['extra' => <any>] + <rec>)", "[...<rec>, 'int' => <int>]"],
    "map": ["['a' => <any>, 'b' => <any>]", "[<key:map> => <any>, 'a' => 1, 'b' => <any>]", "<rec>"],
    "fn": ["(fn($t, $x) => first($x, <any>))", "(<obj>)->binder()"],
}

# K stands for a kind, and A for a kind of array whose elements have the kind E.
STATEMENTS = [
    "<@K> = <K>;", "<@K> = <K>;", "<$K> = <K>;", "<$K> = <@K>;", "<@K> = <$K>;", "<@K> = <fresh:K>;",
    "<@K> = <@K> = <K>;", "<K>;", "<$K> = &<@K>;", "<@K> = &<$K>;", "[<@K>, <@K>] = [<K>, <K>];",
    "unset(<$K>); <$K> = <K>;", "unset(<@any>);", "<@any> = null;", "if (<when>) unset(<@K>);",
    "if (<when>) <@K> = <odd>;", "if (<when>) <$K> = &<@K>;", "<@K> ??= <K>;",
    "<@int> <+=|-=|*=|^=|&=> <int>;", "<@int><++|-->;", "<@int> <%=|/=|**=> <2|3>;",
    "<@num> <+=|-=|*=> <num>;", "<@num> /= <2|0.5>;", "<@str> .= <fresh:str>;", "<@str> .= <int>;",
    "<@str> .= <num>;", "$bag = Bag::of(<map>); $bag-><a|c> = <K>; show($bag-><a|c|via>);",
    "<@map>[$key = <key:map>] = (<$map>[$key] ?? <any>);", "<$map>[$key = <int> & 7] ??= <any>;",
    "if (strlen(<$str>) < 20) <$str> .= <$str>;", "<@str> .= substr(<str>, 0, 4);",
    "if (strlen($tail = <str>) < 20) <@str> .= $tail;", "<@str>[<0|1|3>] = 'Z';",
    "if (strlen(<$str>) < 20) <$str>[strlen(<$str>)] = 'e';",
    "<$any> = <$str>[<int> % 5] ?? <$str>[~$t % 3];",
    "<@str>[1] = <int> & 7;", "<@ints>[<cond>] = <int>;", "<@int> = <num>;", "<@str> = <int>;",
    "$sealed = new Sealed(<cond> ? <obj> : <any>); $sealed->inner->any = <any>; unset($sealed);",
    "<@A>[] = <E>;", "<@A>[<key:list>] = <E>;", "<$A>[<key:list>] = <$A>[<key:list>];",
    "unset(<@A>[<key:list>]);", "<@map>[<key:map>] = <any>;", "<@rec>['<extra|more>'] = <any>;",
    "<@map> = []; <@map>['a'] = <any>; <@map>['b'] = <any>;", "pass($t, <obj>)->any = <any>;",
    "<$A> = []; <$A>[] = <E>; <$A>[] = <E>; <$A>[] = <E>;", "pass($t, <obj>)->objs[] = <obj>;",
    "<@map>['<a|n>'] = [<any>]; <@map>['<n|deep>'][] = <any>;", "[<$E>, <@E>] = <A>;",
    "['int' => <@int>, 'obj' => <$obj>] = <rec>;", "<sort|rsort|array_pop|next|end>(<@ints>);",
    "array_push(<@A>, <E>);", "usort(<@ints>, fn($a, $b) => $b <spaceship> $a);",
    "preg_match('/(.)(.)/', <str>, <@any>);", "echo <str>, ' ';", "echo <int>, ' ';", "show(<K>);",
    "show(<$K>);", "<call:K>;", "<$K> = <call:K>;", "if (<when>) throw new Failure(<obj>);",
    "if (<when>) late();", "if ($t % 16 == 9) gc_collect_cycles();",
    "@<any>;", "<$K> = <@K>; <@K> = <fresh:K>; show(<$K>);",
    "for ($k = 0; $k < 6; $k++) { <@ints>[$k % 3] <=|+=|^=> $k; <@rows>[<0|1>][<1|2>] <=|+=> <$int>; }",
    "for ($k = 0; $k < 6; $k++) { <@ints>[$k % 3] = $t; if ($k == $t % 9) <@ints> = <$ints>; }",
    "for ($k = 0; $k < 6; $k++) { <@num> += 0.5; if ($k & 1) <@num> <*=|-=> 1.5; }",
    "if ($t % 3) <$int><++|-->;", "<@str> .= chr(65 + $t % 9);",
    "<$A> = <@A>; <@A>[<key:list>] = <E>;", "<$E> = <$A>[<key:list>]; <$A> = <fresh:A>;",
    "<$K> = &same(<@K>);", "<$K> = &<boxed|pause>(<K>);", "same(<@A>)[] = <E>;",
    "<$any> = &(<obj>)->lend(<any>);",
]


# In a program that is compared with PHP, these stand in for the templates where Kiln is known to differ;
# docs/compatibility.md lists each.
LIKE_PHP = {
    # PHP's collector goes by a buffer of roots, which stays empty with zend.enable_gc=0; Kiln has none.
    "if ($t % 16 == 9) gc_collect_cycles();": ";",
    # PHP frees what it overwrites while the variable still points to it, and a destructor can crash it there.
    "preg_match('/(.)(.)/', <str>, <@any>);": "preg_match('/(.)(.)/', <str>, $groups); <@any> = $groups;",
    # In an error handler. PHP gives some builtins no frame, and rebuilds one for a backtrace as best it
    # can: not if an argument is unset, and beyond the limit. So only the program's own functions are shown.
    "echo trace();": r"echo implode(' ', preg_grep('/\d$/', array_column(debug_backtrace(), 'function')));",
}

# What may happen to the place P while a copy of its value, or of a part of that, is still in use.
DISTURBANCES = {
    "any": ["P = <fresh:K>;", "P = <K>;", "swap(P, <fresh:K>);", "$alias = &P; $alias = <K>; unset($alias);"],
    "int": ["P++;", "P += <int>;"],
    "str": ["P .= 'x';", "P .= <int>;", "P[0] = 'Z';"],
    "obj": ["P->int++;", "P->str .= 'x';", "P->any = <fresh:any>;", "P->ints[0] = $t;"],
    "rec": ["P['int']++;", "P['ints'][] = $t;", "P['str'] .= 'x';", "P['obj'] = <obj>;", "P['new'] = 1;"],
    "map": ["P[<key:map>] = <fresh:any>;", "unset(P['a']);", "P['n'][] = $t;"],
    "list": ["P[] = <fresh:E>;", "P[<key:list>] = <E>;", "P[0] = P[1];", "unset(P[1]);", "array_pop(P);",
             "array_unshift(P, <E>); array_pop(P);", "array_splice(P, 1, 1, [<E>]);"],
}
PARTS = {"obj": ["->str", "->any", "->ints"], "rec": ["['obj']", "['str']", "['ints']"], "map": ["['a']"],
         "list": ["[0]", "[1]", "[$t % 3]"]}

# A burst is a run of statements without calls, over a few places that may be the same. Passes that keep facts
# about memory forget them at each call, so only this shows whether those facts are right. S stands for a
# place, P for one place throughout a template, L for a list, H for a table of any layout and V for a value.
BURST_START = ("$p = new Base(0); $q = <when> ? $p : new Base(1); $u = [$t, 1.5]; $v = <when> ? $u : [0, 1]; "
               "$m = [$u, [2, $t]]; $g = $h = array_fill(<when> ? <-1|0|1> : <-1|1>, 5, $t); "
               "$s = 's' . $t; $a = $b = $c = $d = $e = $k = 0;")
BURST_END = "show([$p->any, $q->any, $p->ints, $q->ints, $u, $v, $m, $h, $g, $s, $a, $b, $c, $d, $e]);"
BURST_PLACES = ["$p->any", "$q->any", "$u[0]", "$v[0]", "$v[$k & 1]", "$m[0][1]", "$m[$t & 1][1]",
                "$p->ints[1]", "$q->ints[1]", "$h[2]", "$g[1 + $k % 3]", "$a", "$b"]
BURST_LISTS = ["$u", "$v", "$m[0]", "$m[1]", "$p->ints", "$q->ints"]
BURST_NUMBERS = ["S", "S", "$t", "$k", "0.5", "1", "count(L)", "count(H)"]
BURST_OTHERS = ["null", "true", "'one'", "'two'", "$s", "[$k]"]
BURST_ARITHMETIC = ["S <+=|-=|*=> V;", "S = V <+|-|*> V;", "S = V <compare> V ? V : V;",
                    "S = <abs|intval>(V);", "$e += $d += $c += $b += $a += V;",
                    "for ($k = 0; $k < 4; $k++) if ($k & 1) $e += $d += $c += $b += $a += 0.5;"]
BURST_STORES = ["P = V; P = V; $c = P;", "P = V; S = V; $d = P;", "$d = P; P = V; P = V; P = $d;"]
BURST_STATEMENTS = ["S = V;", "S = V;", "$c = S;", "$d = P; P = V;", "L = L;", "L = [V, V];", "L[] = V;",
                    "$g = $h;", "H[9 + $k] = V;", "H[2] = V;", "$e = count(H);", "$s .= 'x';", "$q = $p;",
                    "$q = clone $p;", "$v = $u; $u[0] = V; $v[] = V; $e = count($u) * 9 + count($v);",
                    "H[] = V;", "$h[count($h) + 1] = V;", "array_push($g, V); $c = array_pop($g);",
                    "foreach (H as $e => $c) $d = $e;", "$c = H[$k * 2] ?? V;",
                    "$g = []; for ($k = 1; $k < 5; $k++) $g[$k] = V;",
                    "$g = $h; $h[2] = V; unset($g[3]); $e = count($h) * 9 + count($g); $g[3] = 0;"]

# These take away a function's right to keep its variables in registers, or need its whole frame.
FRAME_STATEMENTS = [
    "show(func_get_args());", "extract(['int0' => <int>]);", "${'any' . ($t & 0)} = <any>;", "global <$K>;",
    "show(get_defined_vars());", "static $kept = []; $kept[$t % 3] = <K>;", "global <$K>;",
]

DESTRUCTOR_ACTIONS = [
    "Shared::$int++;", "Shared::$str = 'gone' . $this->born;", "Shared::$ints[1] = $this->born;",
    "Shared::$any = null;", "Shared::$objs = [];", "echo get_debug_type($GLOBALS['<any0|obj0>'] ?? 0);",
    "Shared::$ints = [$this->born, 0, 0];",
    "$GLOBALS['<int0|any0|str0>'] = $this->born;", "$GLOBALS['ints0'] = [$this->born, 8, 9];",
    "if (Shared::$now % <7|19> == 5) throw new Exception('from a destructor');",
    "if (Shared::$now % 16 == 3) Shared::$any = $this;",
    "if ($this->obj) $this->obj->str = 'x' . $this->born;",
    "if (Shared::$now % 8 == 3) echo trace();",
]

HOOKS = {"num": "get => $this->num + 1; set => $value * 2;", "int": "get => $this->int ^ 1;",
         "obj": "get => $this->obj ?? make(Shared::$now);", "str": "set => strrev($value);",
         "any": "get => $this->any; set { Shared::$any = null; $this->any = $value; }"}

MAGIC_METHODS = [
    "function __construct($born) { parent::__construct($born); unset($this->any); }",
    "function __get($name) { echo 'get '; return $this->$name ?? 1; }",
    "function __set($name, $value) { if (Shared::$now & 2) $this->$name = $value; }",
]

MAKER = """function make($t) {
    if (<when>) return new <class>($t);
    return class_exists('Late', false) ? new Late($t) : new <class>($t);
}"""

HANDLER_ACTIONS = [
    "Shared::$int++;", "Shared::$any = null;", "Shared::$str = \"line $line\";", "echo trace();",
    "if (Shared::$now % 3 == 0) throw new ErrorException($message);", "$GLOBALS['any0'] = $line;",
]

PRELUDE = r"""
const LIMIT = 9;
interface Thing {}
enum Suit: int { case Hearts = 0; case Spades = 1; }
class Failure extends Exception { function __construct(public $cause) { parent::__construct('failure'); } }
final class Point {
    function __construct(public int $x, public float $y = 0.5) {}
    function plus(Point $other): static { return new Point($this->x + $other->x, $this->y * $other->y); }
}
class Box implements ArrayAccess {
    public $items;
    static function of($items) { $box = new Box; $box->items = $items; return $box; }
    function offsetGet($key): mixed { return $this->items[$key]; }
    function offsetSet($key, $value): void { $this->items[$key] = $value; }
    function offsetExists($key): bool { return isset($this->items[$key]); }
    function offsetUnset($key): void { $this->items[$key] = null; }
}
class Bag {
    private $items;
    static function of($items) { $bag = new Bag; $bag->items = $items; return $bag; }
    function __get($name) { $all = $this->items; return $name == 'via' ? $this->a : $all[$name]; }
    function __set($name, $value) {
        if (Shared::$now % 97 == 96) $this->$name = 0;
        $this->items[$name] = $value;
    }
    function __isset($name) { return $this->items[$name] ?? null; }
    function __call($name, $arguments) { return $arguments[0]; }
}
class Walk implements Iterator {
    function __construct(private $items) {}
    function rewind(): void { reset($this->items); }
    function valid(): bool { return key($this->items) !== null; }
    function current(): mixed { return current($this->items); }
    function key(): mixed { return Shared::$now % 89 == 88 ? throw new Failure(1) : key($this->items); }
    function next(): void { next($this->items); }
}
trait Common {
    function __construct($born) { $this->born = $born; $this->str = "b$born"; }
    function __toString() { return $this->str . ''; }
    function __invoke($t, $x) { return $x; }
    function keep($t, $x) { $this->any = $x; return $x; }
    function with($x): static { $this->any = $x; return $this; }
    function holding($x) { $copy = clone $this; $copy->any = $x; return $copy; }
    function changed($x) { return clone($this, ['any' => $x, 'int' => $this->born]); }
    function &lend($x) { $this->any = $x; return $this->any; }
    function binder() { return function ($t, $x) { $this->int = $t; return $x; }; }
    static function create($born) { return new static($born); }
    static function size() { return static::SIZE + self::SIZE; }
}
function pass($t, $x) { return $x; }
function first($a, $b) { return $a; }
function second($a, $b) { return $b; }
function swap(&$place, $new) { $old = $place; $place = $new; return $old; }
function &same(&$place) { return $place; }
function &boxed($x) { return $x; }
#[NoDiscard] function needed($x) { return $x; }
function whole(int $x) { return $x; }
function words(string $x) { return $x; }
function counted($x): int { return $x; }
function worded($x): string { return $x; }
final readonly class Sealed { function __construct(public mixed $inner) {} }
function pause($x) { if (Fiber::getCurrent()) Fiber::suspend($x); return $x; }
function arguments($first) { return func_get_args(); }
function depth($n, $x) { return $n ? depth($n - 1, $x) + 1 : 0; }
function counter() { static $count = 0; return ++$count; }
function late() { if (!class_exists('Late', false)) { class Late extends Loud { const SIZE = 8; } } }
function trace() {
    $text = '';
    foreach (debug_backtrace(0, 4) as $frame)
        $text .= $frame['function'] . ':' . ($frame['line'] ?? '') . '/' . count($frame['args'] ?? []);
    return $text;
}
function text($x, $depth) {
    if (is_object($x)) {
        $name = get_class($x) . '#' . spl_object_id($x);
        return $x instanceof Thing && $depth ? $name . text(array_values((array) $x), $depth - 1) : $name;
    }
    if (!is_array($x)) return var_export($x, true);
    $text = '[' . count($x);
    foreach ($depth ? array_slice($x, 0, 12, true) : [] as $key => $element)
        $text .= " $key=" . text($element, $depth - 1);
    return "$text]";
}
function show($x) { echo text($x, 3), "\n"; }
function report($error) { echo get_class($error), ": {$error->getMessage()} at {$error->getLine()}\n"; }
"""

# With KILN_MALLOC_HEAP the memory in use is exact, and a leak shows in it.
EPILOGUE = """if (getenv('SHOW_MEMORY')) {
    Shared::$now = 0;
    foreach ([1, 2] as $_) {
        foreach (array_keys($GLOBALS) as $name) unset($GLOBALS[$name]);
        foreach (array_keys(get_class_vars('Shared')) as $name) if (!is_scalar(Shared::$$name))
            Shared::$$name = is_array(Shared::$$name) ? [] : null;
        gc_collect_cycles();
    }
    echo "\\n", memory_get_usage(), " bytes are in use\\n";
}"""
