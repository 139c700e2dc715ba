--TEST--
mail() feeds the program that sendmail_path names
--INI--
sendmail_path=sed -e s/.$// #
--FILE--
<?php
var_dump(mail("a@shop.test\nBcc: b@shop.test ", "Long\r\n subject", 'Text', ['From' => 'c@shop.test', 'X-Tag' => ['1', '2']]));
var_dump(mail('a@shop.test', 'S', 'Text', "A: 1\r\n\r\nB: 2"));
foreach ([['To' => 'x'], ['cc' => ['x']], ['A' => "1\r\nB: 2"], ['A' => "1\n2"], ['A' => "1\r2"], ['A B' => '1'], ['1'], ['A' => 1], ['A' => ['k' => 'v']], "A: \0"] as $headers) {
    try {
        mail('a@shop.test', 'S', 'Text', $headers);
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
var_dump(error_log('Logged', 1, 'a@shop.test', 'A: 1'));
--EXPECTF--
To: a@shop.test Bcc: b@shop.test
Subject: Long
 subject
From: c@shop.test
X-Tag: 1
X-Tag: 2

Text
bool(true)

Warning: mail(): Multiple or malformed newlines found in additional_header in %s on line 3
bool(false)
ValueError: The additional headers cannot contain the "To" header
TypeError: Header "cc" must be of type string, array given
ValueError: Header "A" contains CRLF characters that are used as a line separator and are not allowed in the header
ValueError: Header "A" contains LF character that is not allowed in the header
ValueError: Header "A" contains CR character that is not allowed in the header
ValueError: Header name "A B" contains invalid characters
TypeError: Header name cannot be numeric, 0 given
TypeError: Header "A" must be of type array|string, int given
TypeError: Header "A" must only contain numeric keys, "k" found
ValueError: mail(): Argument #4 ($additional_headers) must not contain any null bytes
To: a@shop.test
Subject: PHP error_log message
A: 1

Logged
bool(true)
