--TEST--
Input on which ICU itself would crash
--FILE--
<?php
$locale = str_repeat('a', 32);
var_dump(MessageFormatter::formatMessage($locale, '{0,date,::y}', [86400 * 400]));
var_dump(new IntlDatePatternGenerator($locale)->getBestPattern('y'));
var_dump(new NumberFormatter('en', NumberFormatter::SPELLOUT)->parseCurrency('1.5', $currency));
$end = 1;
var_dump(new NumberFormatter('en', NumberFormatter::CURRENCY)->parseCurrency('1', $currency, $end));
var_dump(IntlChar::charFromName('sha256', -2147483648));
var_dump(MessageFormatter::create('en', str_repeat('{a,select,other{', 20000)), intl_get_error_message());
foreach (["{a,select,b{''}other{", "{a,select,other{'{}}}'", "{a,plural,other{'#}}'"] as $opening) {
    $pattern = str_repeat($opening, 20000);
    var_dump(MessageFormatter::create('en', $pattern) ?? intl_error_name(intl_get_error_code()));
}
var_dump(strlen(MessageFormatter::formatMessage('en', str_repeat("'{' ", 300), [])));
--EXPECT--
string(4) "1971"
string(1) "y"
bool(false)
bool(false)
NULL
NULL
string(92) "MessageFormatter::create(): pattern nests more than 200 arguments: U_INDEX_OUTOFBOUNDS_ERROR"
string(25) "U_INDEX_OUTOFBOUNDS_ERROR"
string(25) "U_INDEX_OUTOFBOUNDS_ERROR"
string(25) "U_INDEX_OUTOFBOUNDS_ERROR"
int(600)
