--TEST--
explode, implode and trim at their edges
--FILE--
<?php
foreach ([PHP_INT_MAX, 20, 2, 0, -1, -5] as $limit) echo json_encode(explode(', ', 'a, b, , c', $limit)), "\n";
echo implode('-', [1, 2.5, true, null, 'x']), ' ', implode(['a', 'b']), "\n";
echo json_encode([trim("\0 a \n"), trim('abcxa', 'a..c'), rtrim('1.500', '0.'), ltrim('//a', '/')]), "\n";
echo wordwrap('The quick brownish fox', 5, '|', true), ' ', str_pad('x', 6, 'ab', STR_PAD_BOTH), "\n";
--EXPECT--
["a","b","","c"]
["a","b","","c"]
["a","b, , c"]
["a, b, , c"]
["a","b",""]
[]
1-2.5-1--x ab
["a","x","1.5","a"]
The|quick|brown|ish|fox abxaba
