--TEST--
Repeated use of SPL, streams and buffers does not grow the heap
--FILE--
<?php
function text(): string { return str_repeat('x', mt_rand(20, 30)); }
$uses = [
    'ArrayObject' => function () {
        $object = new ArrayObject([text() => [text()]], ArrayObject::ARRAY_AS_PROPS);
        $object['list' . text()][] = $object->{text()} = text();
        $object->uasort(fn($a, $b) => $a <=> $b);
        foreach (unserialize(serialize(clone $object)) as $key => $value) { unset($object[$key]); }
        $object->unserialize($object->serialize());
    },
    'iterators' => function () {
        $all = new AppendIterator;
        $all->append(new RegexIterator(new ArrayIterator([text(), text()]), '/x(x)/', RegexIterator::GET_MATCH));
        $all->append(new RecursiveTreeIterator(new RecursiveArrayIterator([text() => [text(), [text()]]]), 0));
        iterator_to_array(new CachingIterator(new LimitIterator($all, 1), CachingIterator::FULL_CACHE));
    },
    'structures' => function () {
        [$queue, $heap, $storage, $fixed] = [new SplQueue, new SplPriorityQueue, new SplObjectStorage, new SplFixedArray(2)];
        $queue[] = $queue[] = $storage[new stdClass] = $fixed[1] = text();
        $heap->insert(text(), [text()]);
        $heap->insert(text(), [text()]);
        foreach ([$queue, $heap, $storage, $fixed] as $container) {
            iterator_to_array(unserialize(serialize(clone $container)));
            print_r($container, true);
        }
    },
    'streams' => function () {
        $file = new SplTempFileObject;
        $file->fputcsv([text(), "a\n" . text()], escape: '');
        $file->setCsvControl(escape: '');
        $file->setFlags(SplFileObject::READ_CSV);
        iterator_to_array($file);
        file('php://filter/read=convert.base64-encode/resource=data:text/plain;a=b,' . text());
        @fopen('/missing/' . text(), 'r', false, stream_context_create([text() => [text() => text()]]));
        iterator_to_array(new FilesystemIterator('/dev/fd'));
    },
    'request' => function () {
        ob_start(fn($text) => '');
        echo text();
        ob_end_flush();
        set_error_handler(fn() => text());
        trigger_error(text());
        restore_error_handler();
        parse_ini_string('[' . text() . "]\na[b] = (1 | 2)\nc = \"\${name:-e}\" " . text(), true);
        @parse_ini_string('a = ' . text() . ' (');
        ini_set('user_agent', text());
        try { strlen([text()]); } catch (TypeError) {}
    },
];
foreach ($uses as $name => $use) {
    for ($i = 0; $i < 100; $i++) { $use(); }
    gc_mem_caches();
    $before = memory_get_usage();
    for ($i = 0; $i < 3000; $i++) { $use(); }
    gc_mem_caches();
    echo $name, memory_get_usage() - $before < 32768 ? " keeps nothing\n" : " leaks\n";
}
--EXPECT--
ArrayObject keeps nothing
iterators keeps nothing
structures keeps nothing
streams keeps nothing
request keeps nothing
