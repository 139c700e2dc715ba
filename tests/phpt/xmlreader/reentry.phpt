--TEST--
A stream cannot close the reader or the writer that is using it
--FILE--
<?php
class Meddler
{
    public static ?Closure $meddle = null;
    public $context;
    public function stream_open() { return true; }
    public function stream_eof() { return false; }
    public function stream_read() { $this->meddle(); return self::$meddle ? '' : '<a>' . str_repeat(' ', 9); }
    public function stream_write($data) { $this->meddle(); return strlen($data); }
    private function meddle(): void
    {
        try {
            self::$meddle?->__invoke();
        } catch (Error $e) {
            self::$meddle = fn() => null;
            echo $e->getMessage(), "\n";
        }
    }
}
stream_wrapper_register('meddler', Meddler::class);
$reader = XMLReader::fromStream(fopen('meddler://', 'r'));
Meddler::$meddle = $reader->close(...);
while (@$reader->read());
$writer = XMLWriter::toStream(fopen('meddler://', 'w'));
Meddler::$meddle = $writer->openMemory(...);
$writer->writeElement('a');
var_dump($writer->flush());
--EXPECT--
An XMLReader cannot be used by the code that it is reading through
An XMLWriter cannot be used by the stream that it writes to
int(4)
