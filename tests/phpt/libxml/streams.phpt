--TEST--
Documents are read and written through stream wrappers, with libxml's context
--FILE--
<?php
class Store
{
    public static array $files = ['store://in' => '<in/>'];
    public $context;
    private string $path;
    public function stream_open($path, $mode) { $this->path = $path; echo $mode, json_encode(stream_context_get_options($this->context)), "\n"; return true; }
    public function stream_read($count) { [$data, self::$files[$this->path]] = [self::$files[$this->path], '']; return $data; }
    public function stream_write($data) { self::$files[$this->path] = (self::$files[$this->path] ?? '') . $data; return strlen($data); }
    public function stream_eof() { return self::$files[$this->path] === ''; }
    public function url_stat() { return []; }
}
stream_wrapper_register('store', Store::class);
libxml_set_streams_context(stream_context_create(['store' => ['key' => 1]]));
$d = new DOMDocument;
var_dump($d->load('store://in'), $d->documentURI, $d->save('store://out'), $d->C14NFile('store://c14n'));
var_dump(simplexml_import_dom($d)->asXML('store://simple'), $d->saveHTMLFile('store://html'));
print_r(Store::$files);
var_dump(@$d->load(__DIR__ . '/missing.xml'), libxml_get_last_error() instanceof LibXMLError);
--EXPECT--
rb{"store":{"key":1}}
wb{"store":{"key":1}}
wb{"store":{"key":1}}
bool(true)
string(10) "store://in"
int(28)
int(9)
wb{"store":{"key":1}}
wb{"store":{"key":1}}
bool(true)
int(10)
Array
(
    [store://in] => 
    [store://out] => <?xml version="1.0"?>
<in/>

    [store://c14n] => <in></in>
    [store://simple] => <?xml version="1.0"?>
<in/>

    [store://html] => <in></in>

)
bool(false)
bool(true)
