--TEST--
request_parse_body checks its options, and needs a request with a form
--FILE--
<?php
require __DIR__ . '/../scratch.inc';
foreach ([null, [1], ['' => 1], ['other' => 1], ['post_max_size' => []], ['POST_MAX_SIZE' => '1X']] as $options)
    attempt(fn() => @request_parse_body($options));
echo ini_get('post_max_size');
--EXPECT--
RequestParseBodyException: Request does not provide a content type
ValueError: Invalid integer key in $options argument
ValueError: Invalid empty string key in $options argument
ValueError: Invalid key "other" in $options argument
ValueError: Invalid array value in $options argument
RequestParseBodyException: Request does not provide a content type
8M
