<?php
/*
 * Times the builtins that real programs use most, each on a small and a large input. Runs on any PHP 8.5.
 *
 *     php bench/builtins.php [NAME...]
 *
 * Prints a line per call: its name, the size, nanoseconds per call, and a checksum of the result.
 * A name's suffix after a colon tells two uses of one function apart.
 */

const SIZES = ['small' => 4, 'large' => 1000];
const BATCH_NANOSECONDS = 400_000;
const BATCHES = 9;

/* The variables are those of inputs(). A call that takes its argument by reference works on a copy, $c. */
const SIZED_CALLS = [
    'addcslashes' => 'addcslashes($html, "\"\\\\<")',
    'addslashes' => 'addslashes($html)',
    'array_any' => 'array_any($ints, $isNegative)',
    'array_chunk' => 'array_chunk($words, 3)',
    'array_column' => 'array_column($rows, "name", "id")',
    'array_combine' => 'array_combine($words, $ints)',
    'array_count_values' => 'array_count_values($words)',
    'array_diff' => 'array_diff($words, $others)',
    'array_diff_assoc' => 'array_diff_assoc($map, $otherMap)',
    'array_diff_key' => 'array_diff_key($map, $otherMap)',
    'array_fill' => 'array_fill(0, $n, 0)',
    'array_fill_keys' => 'array_fill_keys($words, true)',
    'array_filter' => 'array_filter($ints)',
    'array_filter:callback' => 'array_filter($ints, $isOdd)',
    'array_flip' => 'array_flip($words)',
    'array_intersect' => 'array_intersect($words, $others)',
    'array_intersect_key' => 'array_intersect_key($map, $otherMap)',
    'array_is_list' => 'array_is_list($map)',
    'array_key_exists' => 'array_key_exists($word, $map)',
    'array_key_last' => 'array_key_last($map)',
    'array_keys' => 'array_keys($map)',
    'array_map' => 'array_map($isOdd, $ints)',
    'array_map:name' => 'array_map("trim", $words)',
    'array_merge' => 'array_merge($words, $others)',
    'array_merge:maps' => 'array_merge($map, $otherMap)',
    'array_merge_recursive' => 'array_merge_recursive($map, $otherMap)',
    'array_pad' => 'array_pad($ints, 2 * $n, 0)',
    'array_pop' => '($ints[] = 1) + array_pop($ints)',
    'array_push' => 'array_push($ints, 1) + array_pop($ints)',
    'array_reduce' => 'array_reduce($ints, $subtract, 0)',
    'array_replace' => 'array_replace($map, $otherMap)',
    'array_replace_recursive' => 'array_replace_recursive($rows, $rows)',
    'array_reverse' => 'array_reverse($words)',
    'array_search' => 'array_search($word, $words, true)',
    'array_shift' => '($ints[] = 1) + (array_shift($ints) & 0)',
    'array_slice' => 'array_slice($words, 1)',
    'array_splice' => 'count(array_splice($words, 1, 1, [$word]))',
    'array_sum' => 'array_sum($ints)',
    'array_union' => '$map + $otherMap',
    'array_unique' => 'array_unique($words)',
    'array_unshift' => 'array_unshift($ints, 1) + (array_pop($ints) & 0)',
    'array_values' => 'array_values($map)',
    'array_walk' => '($c = $ints) && array_walk($c, $isOdd)',
    'arsort' => '($c = $map) && arsort($c) ? $c : null',
    'asort' => '($c = $map) && asort($c) ? $c : null',
    'base64_decode' => 'base64_decode($base64)',
    'base64_encode' => 'base64_encode($text)',
    'bin2hex' => 'bin2hex($text)',
    'count' => 'count($words)',
    'crc32' => 'crc32($text)',
    'ctype_digit' => 'ctype_digit($digits)',
    'current' => 'current($words)',
    'end' => 'end($words)',
    'explode' => 'explode(" ", $text)',
    'fgets' => 'rewind($stream) ? fgets($stream) : null',
    'file' => 'file($file)',
    'file_get_contents' => 'file_get_contents($file)',
    'file_put_contents' => 'file_put_contents("php://memory", $text)',
    'fputcsv' => 'rewind($stream) + fputcsv($stream, $words, escape: "")',
    'fwrite' => 'rewind($stream) + fwrite($stream, $text)',
    'get_object_vars' => 'get_object_vars($record)',
    'hash' => 'hash("sha256", $text)',
    'hash_equals' => 'hash_equals($text, $upper)',
    'hash_hmac' => 'hash_hmac("sha256", $text, $word)',
    'html_entity_decode' => 'html_entity_decode($escaped)',
    'htmlspecialchars' => 'htmlspecialchars($html)',
    'htmlspecialchars_decode' => 'htmlspecialchars_decode($escaped)',
    'http_build_query' => 'http_build_query($map)',
    'iconv' => 'iconv("UTF-8", "ISO-8859-1", $unicode)',
    'implode' => 'implode(", ", $words)',
    'implode:ints' => 'implode(",", $ints)',
    'in_array' => 'in_array($word, $words)',
    'in_array:strict' => 'in_array(-1, $ints, true)',
    'iterator_count' => 'iterator_count($iterator)',
    'iterator_to_array' => 'iterator_to_array($iterator)',
    'json_decode' => 'json_decode($json, true)',
    'json_decode:objects' => 'json_decode($json)',
    'json_encode' => 'json_encode($rows)',
    'json_encode:pretty' => 'json_encode($rows, JSON_PRETTY_PRINT)',
    'json_encode:text' => 'json_encode($unicode)',
    'key' => 'key($map)',
    'krsort' => '($c = $map) && krsort($c) ? $c : null',
    'ksort' => '($c = $map) && ksort($c) ? $c : null',
    'levenshtein' => 'levenshtein($word, $text)',
    'ltrim' => 'ltrim($padded)',
    'max' => 'max($ints)',
    'mb_check_encoding' => 'mb_check_encoding($unicode . $word, "UTF-8")',
    'mb_convert_case' => 'mb_convert_case($unicode, MB_CASE_TITLE, "UTF-8")',
    'mb_convert_encoding' => 'mb_convert_encoding($unicode, "UTF-16BE", "UTF-8")',
    'mb_str_split' => 'mb_str_split($unicode)',
    'mb_strlen' => 'mb_strlen($unicode)',
    'mb_strpos' => 'mb_strpos($unicode, $word, 0, "UTF-8")',
    'mb_strtolower' => 'mb_strtolower($unicode)',
    'mb_strtoupper' => 'mb_strtoupper($unicode, "UTF-8")',
    'mb_strwidth' => 'mb_strwidth($unicode, "UTF-8")',
    'mb_substr' => 'mb_substr($unicode, $n, $n)',
    'md5' => 'md5($text)',
    'min' => 'min($ints)',
    'natsort' => '($c = $words) && natsort($c) ? $c : null',
    'nl2br' => 'nl2br($padded)',
    'ob_get_clean' => 'ob_start() && print($text) ? ob_get_clean() : null',
    'pack' => 'pack("N*", ...$ints)',
    'parse_str' => 'parse_str($query, $c) ?? $c',
    'preg_grep' => 'preg_grep("/^[A-Z]/", $words)',
    'preg_match' => 'preg_match("/(\\\\w+) (\\\\w+)$/", $text, $c) ? $c : null',
    'preg_match:named' => 'preg_match("/(?<a>\\\\w+) (?<b>\\\\w+)/", $text, $c) ? $c : null',
    'preg_match_all' => 'preg_match_all("/[A-Z](\\\\w+)/", $text, $c) ? $c : null',
    'preg_quote' => 'preg_quote($html, "/")',
    'preg_replace' => 'preg_replace("/\\\\s+/", "_", $text)',
    'preg_replace:absent' => 'preg_replace("/[<>&]/", "", $text)',
    'preg_replace:groups' => 'preg_replace("/([a-z])(\\\\d)/", "\\$2\\$1", $text)',
    'preg_replace_callback' => 'preg_replace_callback("/\\\\d+/", $first, $text)',
    'preg_split' => 'preg_split("/\\\\s+/", $text)',
    'print_r' => 'print_r($rows, true)',
    'range' => 'range(1, $n)',
    'rawurldecode' => 'rawurldecode($query)',
    'rawurlencode' => 'rawurlencode($text)',
    'reset' => 'reset($map)',
    'rtrim' => 'rtrim($padded, " \n")',
    'serialize' => 'serialize($rows)',
    'serialize:object' => 'serialize($objects)',
    'sha1' => 'sha1($text)',
    'sort' => '($c = $ints) && sort($c) ? $c : null',
    'sort:strings' => '($c = $words) && sort($c) ? $c : null',
    'sprintf' => 'sprintf($format, $text, $n)',
    'str_contains' => 'str_contains($text, $word)',
    'str_ends_with' => 'str_ends_with($text, $word)',
    'str_ireplace' => 'str_ireplace("beta", "b", $text)',
    'str_pad' => 'str_pad($word, 8 * $n, "-")',
    'str_repeat' => 'str_repeat($word, $n)',
    'str_replace' => 'str_replace(" ", ", ", $text)',
    'str_replace:arrays' => 'str_replace(["<", ">"], ["&lt;", "&gt;"], $html)',
    'str_split' => 'str_split($text, 3)',
    'str_starts_with' => 'str_starts_with($text, $word)',
    'strcasecmp' => 'strcasecmp($text, $upper)',
    'strcspn' => 'strcspn($text, "<>&")',
    'stream_get_contents' => 'stream_get_contents($stream, null, 0)',
    'strip_tags' => 'strip_tags($html)',
    'stripos' => 'stripos($upper, $word)',
    'stripslashes' => 'stripslashes($html)',
    'strlen' => 'strlen($text)',
    'strpbrk' => 'strpbrk($text, "<>&")',
    'strpos' => 'strpos($text, $word)',
    'strrev' => 'strrev($text)',
    'strrpos' => 'strrpos($text, $words[0])',
    'strspn' => 'strspn($digits, "0123456789")',
    'strstr' => 'strstr($text, $word)',
    'strtok' => 'strtok($text, " ") . strtok(" ")',
    'strtolower' => 'strtolower($text)',
    'strtoupper' => 'strtoupper($text)',
    'strtr' => 'strtr($text, "ab ", "ba_")',
    'strtr:pairs' => 'strtr($html, ["<b>" => "*", "</b>" => "*", "&" => "and"])',
    'substr' => 'substr($text, 2, -2)',
    'substr_count' => 'substr_count($text, " ")',
    'substr_replace' => 'substr_replace($text, $word, 3, 2)',
    'trim' => 'trim($padded)',
    'uasort' => '($c = $map) && uasort($c, $subtract) ? $c : null',
    'ucfirst' => 'ucfirst($word . $text)',
    'ucwords' => 'ucwords($text)',
    'uksort' => '($c = $map) && uksort($c, "strcmp") ? $c : null',
    'unpack' => 'unpack("C*", $text)',
    'unserialize' => 'unserialize($serialized)',
    'unserialize:object' => 'unserialize($serializedObjects)',
    'urlencode' => 'urlencode($text)',
    'usort' => '($c = $ints) && usort($c, $subtract) ? $c : null',
    'var_export' => 'var_export($rows, true)',
    'vsprintf' => 'vsprintf($format, [$text, $n])',
    'wordwrap' => 'wordwrap($text, 20)',
];

/* These have no input that can be large. */
const PLAIN_CALLS = [
    'abs' => 'abs($n)',
    'basename' => 'basename($path)',
    'bcadd' => 'bcadd("12345.67", $digits, 2)',
    'bccomp' => 'bccomp("12345.67", $digits, 2)',
    'bcdiv' => 'bcdiv("12345.67", $digits, 10)',
    'bcmul' => 'bcmul("12345.67", $digits, 4)',
    'call_user_func' => 'call_user_func($subtract, $n, 1)',
    'call_user_func:method' => 'call_user_func([$object, "size"], $n)',
    'call_user_func_array' => 'call_user_func_array($function, [$n, 2])',
    'ceil' => 'ceil($real)',
    'chr' => 'chr($n)',
    'class_exists' => 'class_exists($class)',
    'class_implements' => 'class_implements($iterator)',
    'Closure:bind' => 'Closure::bind($isOdd, $object, $class)($n)',
    'compact' => 'compacted($n, $word)',
    'constant' => 'constant($constant)',
    'date' => 'date("Y-m-d H:i:s", 1700000000 + $n)',
    'DateTime:format' => '$date->format(DATE_ATOM)',
    'DateTime:modify' => '$date->modify("+1 day")',
    'DateTime:new' => 'new DateTimeImmutable("2024-03-05T10:20:30+01:00")',
    'debug_backtrace' => 'count(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS))',
    'debug_backtrace:deep' => 'count(nested(20, $trace))',
    'debug_backtrace:limit' => 'count(nested(20, $shortTrace))',
    'dechex' => 'dechex($n * 1000)',
    'defined' => 'defined($constant)',
    'dirname' => 'dirname($path)',
    'Exception:deep' => 'nested(20, $exception)',
    'Exception:new' => '(new Exception($word))->getLine()',
    'extension_loaded' => 'extension_loaded($word)',
    'extract' => 'extracted($map)',
    'file_exists' => 'file_exists($file)',
    'filemtime' => 'filemtime($file) > 0',
    'filter_var' => 'filter_var($digits, FILTER_VALIDATE_INT)',
    'filter_var:bool' => 'filter_var("yes", FILTER_VALIDATE_BOOL)',
    'filter_var:email' => 'filter_var("someone@example.org", FILTER_VALIDATE_EMAIL)',
    'floatval' => 'floatval("1234.5678" . $n)',
    'floor' => 'floor($real)',
    'fmod' => 'fmod($real * 1e20, 1000003.0)',
    'fopen' => 'fclose(fopen($file, "r"))',
    'func_get_args' => 'arguments($n, $word)',
    'func_num_args' => 'argument_count($n, $word)',
    'function_exists' => 'function_exists($function)',
    'get_class' => 'get_class($object)',
    'get_debug_type' => 'get_debug_type($object)',
    'getcwd' => 'getcwd()',
    'getenv' => 'getenv("HOME")',
    'gettype' => 'gettype($word)',
    'hexdec' => 'hexdec($digits)',
    'ini_get' => 'ini_get("precision")',
    'ini_set' => 'ini_set("precision", "14")',
    'intval' => 'intval($digits)',
    'is_a' => 'is_a($iterator, "Countable")',
    'is_array' => 'is_array($words)',
    'is_bool' => 'is_bool($n)',
    'is_callable' => 'is_callable($function)',
    'is_dir' => 'is_dir($file)',
    'is_file' => 'is_file($file)',
    'is_float' => 'is_float($real)',
    'is_int' => 'is_int($n)',
    'is_iterable' => 'is_iterable($iterator)',
    'is_numeric' => 'is_numeric($digits)',
    'is_object' => 'is_object($object)',
    'is_readable' => 'is_readable($file)',
    'is_resource' => 'is_resource($stream)',
    'is_scalar' => 'is_scalar($word)',
    'is_string' => 'is_string($word)',
    'is_subclass_of' => 'is_subclass_of($class, "Countable")',
    'json_last_error' => 'json_last_error()',
    'method_exists' => 'method_exists($object, "size")',
    'microtime' => 'microtime(true) > 0',
    'mktime' => 'mktime(1, 2, 3, $n, 5, 2024)',
    'mt_rand' => 'mt_rand(0, $n) <= $n',
    'number_format' => 'number_format($real, 2)',
    'ob_end_clean' => 'ob_start() && ob_end_clean()',
    'ob_get_level' => 'ob_get_level()',
    'ord' => 'ord($word[0])',
    'parse_url' => 'parse_url("https://example.org:8080/a/b?c=d#e")',
    'pathinfo' => 'pathinfo($path)',
    'property_exists' => 'property_exists($object, "size")',
    'random_int' => 'random_int(0, $n) <= $n',
    'realpath' => 'realpath($file) !== false',
    'Reflection:class' => '(new ReflectionClass($class))->getShortName()',
    'Reflection:new' => '(new ReflectionClass($class))->newInstanceArgs([])',
    'Reflection:property' => '(new ReflectionProperty($object, "count"))->getValue($object)',
    'Reflection:type' => '(new ReflectionMethod($class, "size"))->getParameters()[0]->getType()->getName()',
    'round' => 'round($real, 2)',
    'set_error_handler' => 'set_error_handler($isOdd) ?? restore_error_handler()',
    'setlocale' => 'setlocale(LC_NUMERIC, "0")',
    'spl_autoload_register' => 'spl_autoload_register($first) && spl_autoload_unregister($first)',
    'spl_object_hash' => 'strlen(spl_object_hash($object))',
    'SplObjectStorage' => '($storage[$object] = $n) + $storage[$object] + isset($storage[$record])',
    'SplQueue' => '$queue->enqueue($n) ?? $queue->dequeue()',
    'sprintf:float' => 'sprintf("%.2f", $real)',
    'sprintf:hex' => 'sprintf("%02x%04d", $n, $n)',
    'stream_resolve_include_path' => 'stream_resolve_include_path($file) !== false',
    'strtotime' => 'strtotime("2024-03-05 10:20:30")',
    'strval' => 'strval($real)',
    'time' => 'time() > 0',
    'trigger_error' => '@trigger_error($word, E_USER_DEPRECATED)',
    'version_compare' => 'version_compare("8.5.1", "8.5.$n", "<")',
    'WeakMap' => '($weakMap[$object] = $n) + $weakMap[$object] + isset($weakMap[$record])',
];

final class Sample
{
    const LIMIT = 10;

    public int $count = 0;

    public function size(int $n): int
    {
        return $n;
    }
}

function arguments(): array
{
    return func_get_args();
}

function argument_count(): int
{
    return func_num_args();
}

function compacted(int $number, string $name): array
{
    return compact('number', 'name');
}

function extracted(array $variables): int
{
    return extract($variables, EXTR_SKIP);
}

function nested(int $depth, Closure $innermost): mixed
{
    return $depth ? nested($depth - 1, $innermost) : $innermost();
}

function product(int $a, int $b): int
{
    return $a * $b;
}

/** @return array<string, mixed> the variables that calls may name, for collections of $n elements */
function inputs(int $n, string $file): array
{
    $ints = array_map(fn ($i) => ($i + 3) * 7919 % 10007, range(1, $n));
    $words = array_map(fn ($int) => ['alpha', 'Beta', 'pi', 'Omicron'][$int % 4] . $int, $ints);
    $others = array_map(fn ($word, $i) => $i % 2 ? $word : "other$i", $words, range(1, $n));
    $rows = array_map(fn ($int, $word) => ['id' => $int, 'name' => $word, 'score' => $int / 8], $ints, $words);
    $map = array_combine($words, $ints);
    $text = implode(' ', $words);
    file_put_contents($file, $text);
    $stream = fopen('php://memory', 'w+');
    fwrite($stream, $text);
    $objects = array_map(fn () => new Sample(), $ints);
    return compact('n', 'file', 'objects', 'ints', 'words', 'others', 'rows', 'map', 'text', 'stream') + [
        'word' => $words[$n - 1],
        'otherMap' => array_flip($others),
        'upper' => strtoupper($text),
        'padded' => "  $text \n",
        'html' => strtr($text, ['Beta' => '<b>"Beta"</b>', 'pi' => 'p & i']),
        'unicode' => strtr($text, ['a' => 'ä', 'O' => 'Ö']),
        'digits' => str_repeat('7', $n),
        'base64' => base64_encode($text),
        'json' => json_encode($rows),
        'serialized' => serialize($rows),
        'format' => '[%s] has %5d',
        'path' => '/srv/site/src/Controller/Home.php',
        'real' => 12345.6789,
        'class' => Sample::class,
        'constant' => 'Sample::LIMIT',
        'function' => 'product',
        'object' => new Sample(),
        'record' => (object) $map,
        'iterator' => new ArrayIterator($words),
        'isOdd' => fn ($x) => $x & 1,
        'subtract' => fn ($a, $b) => $a - $b,
        'isNegative' => fn ($x) => $x < 0,
        'escaped' => strtr($text, ['Beta' => '&lt;b&gt;', 'pi' => 'p &amp; i']),
        'query' => http_build_query($map),
        'serializedObjects' => serialize($objects),
        'trace' => fn () => debug_backtrace(),
        'shortTrace' => fn () => debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, 2),
        'exception' => fn () => (new Exception())->getLine(),
        'storage' => new SplObjectStorage(),
        'weakMap' => new WeakMap(),
        'queue' => new SplQueue(),
        'date' => new DateTimeImmutable('2024-03-05 10:20:30 Europe/Paris'),
        'first' => fn ($match) => $match[0],
    ];
}

/** A loop around the call. Its inputs and result are properties, so that no compiler can hoist or drop it. */
function compile_loop(string $call, array $inputs): Closure
{
    $names = implode('|', array_keys($inputs));
    $properties = 'public $' . implode(', $', array_keys($inputs)) . ', $result;';
    $body = preg_replace("/\\$($names)\\b(?!\")/", '$this->$1', $call);
    $body = preg_replace("/\\$($names)\"/", '{$this->$1}"', $body);
    $loop = eval("return new class { $properties
        function run(int \$count) { while (\$count--) \$this->result = $body; return \$this->result; } };");
    foreach ($inputs as $name => $value) {
        $loop->$name = $value;
    }
    return $loop->run(...);
}

function time_batch(Closure $loop, int $count): int
{
    $start = hrtime(true);
    $loop($count);
    return hrtime(true) - $start;
}

function nanoseconds_per_call(Closure $loop): float
{
    $best = INF;
    for ($count = 1, $batches = 0; $batches < BATCHES;) {
        $time = time_batch($loop, $count);
        if ($time < BATCH_NANOSECONDS) {
            $count *= 2;
            continue;
        }
        $best = min($best, $time / $count);
        $batches++;
        usleep(100); // An engine may be compiling on another thread.
    }
    return $best;
}

$wanted = array_slice($argv, 1);
$file = tempnam(sys_get_temp_dir(), 'builtins');
foreach (SIZES as $size => $n) {
    $inputs = inputs($n, $file);
    foreach ($size === 'small' ? SIZED_CALLS + PLAIN_CALLS : SIZED_CALLS as $name => $call) {
        if ($wanted && !in_array(explode(':', $name)[0], $wanted, true)) {
            continue;
        }
        $loop = compile_loop($call, $inputs);
        $checksum = crc32(serialize($loop(1)));
        printf("%s %s %.1f %08x\n", $name, $size, nanoseconds_per_call($loop), $checksum);
    }
}
unlink($file);
