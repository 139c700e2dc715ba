--TEST--
mb_send_mail encodes by language
--INI--
sendmail_path=sed -e s/.$// #
--FILE--
<?php
mb_send_mail('a@shop.test', 'Prüfung', 'Grüße', ['X-Tag' => '1']);
mb_language('German');
mb_send_mail('a@shop.test', 'Prüfung', 'Text', "Content-Type: text/html; charset=\"utf-8\"\r\nContent-Transfer-Encoding: 7bit");
--EXPECT--
To: a@shop.test
Subject: =?UTF-8?B?UHLDvGZ1bmc=?=
X-Tag: 1
MIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: BASE64

R3LDvMOfZQ==
To: a@shop.test
Subject: =?UTF-8?Q?Pr=C3=BCfung?=
Content-Type: text/html; charset="utf-8"
Content-Transfer-Encoding: 7bit
MIME-Version: 1.0

Text
