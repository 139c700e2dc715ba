--TEST--
A wrapper written in PHP serves reads, writes, stats and includes
--FILE--
<?php
class Store
{
    public static array $files = [];
    public $context;
    private string $path;
    private int $position = 0;

    public function stream_open($path, $mode): bool
    {
        $this->path = $path;
        if ($mode[0] === 'w') {
            self::$files[$path] = stream_context_get_options($this->context)['store']['start'] ?? '';
        }
        return isset(self::$files[$path]);
    }
    public function stream_read($count)
    {
        $piece = substr(self::$files[$this->path], $this->position, 3);
        $this->position += strlen($piece);
        return $piece;
    }
    public function stream_write($data) { self::$files[$this->path] .= $data; return strlen($data); }
    public function stream_eof() { return $this->position >= strlen(self::$files[$this->path]); }
    public function stream_stat() { return []; }
    public function stream_set_option() { return false; }
    public function stream_close() { echo "closed\n"; }
    public function url_stat($path) { return isset(self::$files[$path]) ? ['size' => strlen(self::$files[$path]), 'mode' => 0100644] : false; }
}
stream_wrapper_register('store', Store::class);
file_put_contents('store://a', "return __FILE__;\n", 0, stream_context_create(['store' => ['start' => "<?php\n"]]));
var_dump(include 'store://a', file('store://a'), is_file('store://a'), filesize('store://a'), file_exists('store://b'));
var_dump(fopen('store://b', 'r'));
--EXPECTF--
closed
closed
closed
string(9) "store://a"
array(2) {
  [0]=>
  string(6) "<?php
"
  [1]=>
  string(17) "return __FILE__;
"
}
bool(true)
int(23)
bool(false)

Warning: fopen(store://b): Failed to open stream: "Store::stream_open" call failed in %s on line 33
bool(false)
