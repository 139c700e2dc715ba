--TEST--
Formatters of numbers, dates, messages and lists
--FILE--
<?php
function show(string $code): void
{
    global $o, $p;
    try {
        $shown = str_replace("\n", '', preg_replace('/\n +/', ' ', var_export(eval("return $code;"), true)));
    } catch (Throwable $e) {
        $shown = $e::class . ': ' . $e->getMessage();
    }
    echo "$code => $shown", extra(), "\n";
}
set_error_handler(function ($level, $message) { echo "[$level] $message\n"; });
function extra()
{
    $error = intl_get_error_code() ? " {" . intl_get_error_message() . "}" : "";
    normalizer_normalize(""); // forgets it
    return $error;
}
date_default_timezone_set("UTC"); Locale::setDefault("en_US"); class_alias("NumberFormatter", "NF"); class_alias("IntlDateFormatter", "DF"); class_alias("MessageFormatter", "MF");
array_map(show(...), explode("\n", <<<'CODE'
[($o = new NF('de_DE', NF::DECIMAL))->format(1234567.891), $o->format(PHP_INT_MAX), $o->format(1.9, NF::TYPE_INT32), $o->parse('1.234,5'), $o->parse('12,7', NF::TYPE_INT64), ($p = 2) && $o->parse('ab12x', NF::TYPE_INT32, $p), $p, $o->getPattern(), $o->getLocale(), $o->getSymbol(0), $o->getAttribute(NF::ROUNDING_INCREMENT), $o->setAttribute(NF::FRACTION_DIGITS, 2), $o->setTextAttribute(NF::NEGATIVE_PREFIX, 'm'), $o->setSymbol(1, '_'), numfmt_format(clone $o, -1234)]
[($p = new NF('en_US', NF::CURRENCY))->formatCurrency(-12.345, 'EUR'), $p->parseCurrency('$5.25', $c), $c, $p->getTextAttribute(NF::CURRENCY_CODE), new NF('en', NF::SPELLOUT)->format(42), new NF('en', NF::ORDINAL)->format(2), new NF('en', NF::PATTERN_DECIMAL, '#0.0 x')->format(1)]
$o->parse('x')
$o->parseCurrency('x', $c)
$o->format(1, 9)
numfmt_format($o, 1, NF::TYPE_CURRENCY)
$o->parse('1', NF::TYPE_CURRENCY)
$o->getAttribute(99)
$o->setAttribute(99, 1)
$o->getSymbol(99)
$o->setSymbol(99, 'a')
$o->getTextAttribute(99)
$o->setTextAttribute(99, 'a')
$o->getLocale(9)
new NF('en', 99)
NF::create('en', 99)
new NF('xx_nope', 1)
$o->__construct('en', 1)
new class extends NF { function __construct() {} }->format(1)
clone new class extends NF { function __construct() {} }
[($o = new DF('de_DE', DF::FULL, DF::MEDIUM, 'Europe/Berlin'))->format(0), $o->format(1.5), $o->format('86400'), $o->format(new DateTime('2020-06-01 12:00 +02:00')), $o->format(['tm_year' => 100, 'tm_mon' => 1, 'tm_mday' => 3]), $o->getPattern(), $o->getTimeZoneId(), $o->getCalendar(), $o->getLocale(), $o->getDateType(), $o->isLenient()]
[$o->setPattern('yyyy-MM-dd HH:mm:ss'), $o->parse('2020-06-01 12:00:07'), $o->localtime('2020-06-01 12:00:07'), ($p = 1) ? $o->parse('x2020-06-01 12:00:07y', $p) : 0, $p, $o->setTimeZone(new DateTimeZone('+05:30')), $o->getTimeZoneId(), (clone $o)->format(0), $o->parseToCalendar('2020-06-01 12:00:07')]
[new DF('th_TH@calendar=buddhist', 3, -1, null, DF::TRADITIONAL, 'y')->format(0), new DF('th_TH@calendar=buddhist', 3, -1, null, DF::GREGORIAN, 'y')->format(0), new DF(null, -2, -2, null, null, 'QQQQ')->format(0), new IntlDatePatternGenerator('de')->getBestPattern('yMMMd'), DF::formatObject(new DateTime('2020-06-01 12:00 Asia/Tokyo'), 'HH VV'), DF::formatObject(new DateTime('2020-06-01'), [DF::LONG, DF::NONE], 'fr'), DF::formatObject(new DateTime('2020-06-01'), null, 'de')]
$o->parse('x')
$o->localtime('x')
$o->format('x')
$o->format(new stdClass)
$o->format(null)
$o->format(['tm_year' => 'x'])
$o->setTimeZone('Nope')
$o->setCalendar(5)
new DF('en', 9)
new DF('en', 0, 9)
new DF('en', -2, 0)
DF::create('en', 0, 0, 'Nope')
new DF('en', 0, 0, null, 5)
new DF('xx_nope')
DF::formatObject(new stdClass)
DF::formatObject(new DateTime, [1])
DF::formatObject(new DateTime, 99)
DF::formatObject(new DateTime, '')
new class extends DF { function __construct() {} }->format(1)
[MF::formatMessage('en', "{0} {1,number,integer} {2,number,percent} {3,date,long} '{x}' it''s {4}", [1234.5, 7.9, .5, 0]), MF::formatMessage('de', '{n, plural, offset:1 =0 {none} one {# {who}} other {# {g, select, f {sie} other {er}}}}', ['n' => 1235, 'g' => 'f']), MF::formatMessage('en', '{n, selectordinal, one {#st} two {#nd} other {#th}} {n} {n,spellout}', ['n' => 22]), MF::formatMessage('en', '{0,choice,0#no|1#one|1<{0,number} many}', [3]), MF::formatMessage('en', '{a,number,::currency/EUR} {d,time,HH:mm} {b} {c}', ['a' => '3', 'd' => new DateTime('@3600'), 'b' => true, 'c' => null])]
[($o = new MF('en', '{0,number,integer} of {1} and {2,number}'))->parse('4,560 of abc and 1.5'), $o->getPattern(), $o->getLocale(), $o->setPattern('{a}'), (clone $o)->format(['a' => 'x']), $o->format([])]
$o->parse('x')
MF::parseMessage('en', 'a{0}', 'x')
$o->format(['a' => []])
$o->format(['a' => 1, 'b' => []])
$o->format([-1 => 1])
new MF('en', '{a')
new MF('en', 'ab {a,nope} c')
new MF('en', 'ab {a,plural,one{x}} c')
new MF('en', 'ab {a b} c')
MF::create('en', '')
MF::formatMessage('en', 'ab {a b} c', [])
MF::formatMessage('en', '{a,number} {a,date}', ['a' => 1])
MF::formatMessage('en', '{a,date}', ['a' => 'x'])
MF::formatMessage('en', '{a,number} {b,plural,other{#}}', ['a' => 'x', 'b' => '3x'])
[new IntlListFormatter('en')->format([1, 'b', 'c']), new IntlListFormatter('de', IntlListFormatter::TYPE_OR)->format(['a', 'b'])]
new IntlListFormatter('xx_nope')
new IntlListFormatter('en', 9)
new IntlListFormatter('en', 0, 9)
CODE));
--EXPECTF--
[($o = new NF('de_DE', NF::DECIMAL))->format(1234567.891), $o->format(PHP_INT_MAX), $o->format(1.9, NF::TYPE_INT32), $o->parse('1.234,5'), $o->parse('12,7', NF::TYPE_INT64), ($p = 2) && $o->parse('ab12x', NF::TYPE_INT32, $p), $p, $o->getPattern(), $o->getLocale(), $o->getSymbol(0), $o->getAttribute(NF::ROUNDING_INCREMENT), $o->setAttribute(NF::FRACTION_DIGITS, 2), $o->setTextAttribute(NF::NEGATIVE_PREFIX, 'm'), $o->setSymbol(1, '_'), numfmt_format(clone $o, -1234)] => array ( 0 => '1.234.567,891', 1 => '9.223.372.036.854.775.807', 2 => '1', 3 => 1234.5, 4 => 12, 5 => true, 6 => 4, 7 => '#,##0.###', 8 => 'de_DE', 9 => ',', 10 => 0.0, 11 => true, 12 => true, 13 => true, 14 => 'm1_234,00',)
[($p = new NF('en_US', NF::CURRENCY))->formatCurrency(-12.345, 'EUR'), $p->parseCurrency('$5.25', $c), $c, $p->getTextAttribute(NF::CURRENCY_CODE), new NF('en', NF::SPELLOUT)->format(42), new NF('en', NF::ORDINAL)->format(2), new NF('en', NF::PATTERN_DECIMAL, '#0.0 x')->format(1)] => array ( 0 => '-€12.34', 1 => 5.25, 2 => 'USD', 3 => 'USD', 4 => 'forty-two', 5 => '2nd', 6 => '1.0 x',)
$o->parse('x') => false {NumberFormatter::parse(): Number parsing failed: U_PARSE_ERROR}
$o->parseCurrency('x', $c) => false {NumberFormatter::parseCurrency(): Number parsing failed: U_PARSE_ERROR}
$o->format(1, 9) => ValueError: NumberFormatter::format(): Argument #2 ($type) must be a NumberFormatter::TYPE_* constant
[8192] Constant NumberFormatter::TYPE_CURRENCY is deprecated since 8.3
numfmt_format($o, 1, NF::TYPE_CURRENCY) => ValueError: numfmt_format(): Argument #3 ($type) cannot be NumberFormatter::TYPE_CURRENCY constant, use numfmt_format_currency() function instead
[8192] Constant NumberFormatter::TYPE_CURRENCY is deprecated since 8.3
$o->parse('1', NF::TYPE_CURRENCY) => ValueError: NumberFormatter::parse(): Argument #2 ($type) cannot be NumberFormatter::TYPE_CURRENCY constant, use NumberFormatter::parseCurrency() method instead
$o->getAttribute(99) => false {NumberFormatter::getAttribute(): Error getting attribute value: U_UNSUPPORTED_ERROR}
$o->setAttribute(99, 1) => false {NumberFormatter::setAttribute(): Error setting attribute value: U_UNSUPPORTED_ERROR}
$o->getSymbol(99) => false {NumberFormatter::getSymbol(): invalid symbol value: U_ILLEGAL_ARGUMENT_ERROR}
$o->setSymbol(99, 'a') => false {NumberFormatter::setSymbol(): invalid symbol value: U_ILLEGAL_ARGUMENT_ERROR}
$o->getTextAttribute(99) => false {NumberFormatter::getTextAttribute(): Error getting attribute value: U_UNSUPPORTED_ERROR}
$o->setTextAttribute(99, 'a') => false {NumberFormatter::setTextAttribute(): Error setting text attribute: U_UNSUPPORTED_ERROR}
$o->getLocale(9) => false {NumberFormatter::getLocale(): Error getting locale: U_ILLEGAL_ARGUMENT_ERROR}
new NF('en', 99) => IntlException: NumberFormatter::__construct(): number formatter creation failed {NumberFormatter::__construct(): number formatter creation failed: U_UNSUPPORTED_ERROR}
NF::create('en', 99) => NULL {NumberFormatter::create(): number formatter creation failed: U_UNSUPPORTED_ERROR}
new NF('xx_nope', 1) => ValueError: NumberFormatter::__construct(): Argument #1 ($locale) "xx_nope" is invalid
$o->__construct('en', 1) => Error: NumberFormatter object is already constructed
new class extends NF { function __construct() {} }->format(1) => Error: Found unconstructed NumberFormatter
clone new class extends NF { function __construct() {} } => Error: Cannot clone uninitialized NumberFormatter
[($o = new DF('de_DE', DF::FULL, DF::MEDIUM, 'Europe/Berlin'))->format(0), $o->format(1.5), $o->format('86400'), $o->format(new DateTime('2020-06-01 12:00 +02:00')), $o->format(['tm_year' => 100, 'tm_mon' => 1, 'tm_mday' => 3]), $o->getPattern(), $o->getTimeZoneId(), $o->getCalendar(), $o->getLocale(), $o->getDateType(), $o->isLenient()] => array ( 0 => 'Donnerstag, 1. Januar 1970 um 01:00:00', 1 => 'Donnerstag, 1. Januar 1970 um 01:00:01', 2 => 'Freitag, 2. Januar 1970 um 01:00:00', 3 => 'Montag, 1. Juni 2020 um 12:00:00', 4 => 'Donnerstag, 3. Februar 2000 um 00:00:00', 5 => 'EEEE, d. MMMM y \'um\' HH:mm:ss', 6 => 'Europe/Berlin', 7 => 1, 8 => 'de', 9 => 0, 10 => true,)
[$o->setPattern('yyyy-MM-dd HH:mm:ss'), $o->parse('2020-06-01 12:00:07'), $o->localtime('2020-06-01 12:00:07'), ($p = 1) ? $o->parse('x2020-06-01 12:00:07y', $p) : 0, $p, $o->setTimeZone(new DateTimeZone('+05:30')), $o->getTimeZoneId(), (clone $o)->format(0), $o->parseToCalendar('2020-06-01 12:00:07')] => array ( 0 => true, 1 => 1591005607, 2 =>  array ( 'tm_sec' => 7, 'tm_min' => 0, 'tm_hour' => 12, 'tm_year' => 120, 'tm_mday' => 1, 'tm_wday' => 1, 'tm_yday' => 153, 'tm_mon' => 5, 'tm_isdst' => 1, ), 3 => 1591005607, 4 => 20, 5 => true, 6 => 'GMT+05:30', 7 => '1970-01-01 05:30:00', 8 => 1590993007,)
[new DF('th_TH@calendar=buddhist', 3, -1, null, DF::TRADITIONAL, 'y')->format(0), new DF('th_TH@calendar=buddhist', 3, -1, null, DF::GREGORIAN, 'y')->format(0), new DF(null, -2, -2, null, null, 'QQQQ')->format(0), new IntlDatePatternGenerator('de')->getBestPattern('yMMMd'), DF::formatObject(new DateTime('2020-06-01 12:00 Asia/Tokyo'), 'HH VV'), DF::formatObject(new DateTime('2020-06-01'), [DF::LONG, DF::NONE], 'fr'), DF::formatObject(new DateTime('2020-06-01'), null, 'de')] => array ( 0 => '2513', 1 => '1970', 2 => '1st quarter', 3 => 'd. MMM y', 4 => '12 Asia/Tokyo', 5 => '1 juin 2020', 6 => '01.06.2020, 00:00:00',)
$o->parse('x') => false {IntlDateFormatter::parse(): Date parsing failed: U_PARSE_ERROR}
$o->localtime('x') => false {IntlDateFormatter::localtime(): Date parsing failed: U_PARSE_ERROR}
$o->format('x') => false {IntlDateFormatter::format(): string 'x' is not numeric, which would be required for it to be a valid date: U_ILLEGAL_ARGUMENT_ERROR}
$o->format(new stdClass) => false {IntlDateFormatter::format(): invalid object type for date/time (only IntlCalendar and DateTimeInterface permitted): U_ILLEGAL_ARGUMENT_ERROR}
$o->format(null) => false {IntlDateFormatter::format(): invalid PHP type for date: U_ILLEGAL_ARGUMENT_ERROR}
$o->format(['tm_year' => 'x']) => false {IntlDateFormatter::format(): date formatting failed: U_ILLEGAL_ARGUMENT_ERROR}
$o->setTimeZone('Nope') => IntlException: IntlDateFormatter::setTimeZone(): No such time zone: "Nope"
$o->setCalendar(5) => false {IntlDateFormatter::setCalendar(): Invalid value for calendar type; it must be one of IntlDateFormatter::TRADITIONAL (locale's default calendar) or IntlDateFormatter::GREGORIAN. Alternatively, it can be an IntlCalendar object: U_ILLEGAL_ARGUMENT_ERROR}
new DF('en', 9) => IntlException: IntlDateFormatter::__construct(): invalid date format style {IntlDateFormatter::__construct(): invalid date format style: U_ILLEGAL_ARGUMENT_ERROR}
new DF('en', 0, 9) => IntlException: IntlDateFormatter::__construct(): invalid time format style {IntlDateFormatter::__construct(): invalid time format style: U_ILLEGAL_ARGUMENT_ERROR}
new DF('en', -2, 0) => IntlException: IntlDateFormatter::__construct(): datefmt_create: time format must be IntlDateFormatter::PATTERN if date format is IntlDateFormatter::PATTERN {IntlDateFormatter::__construct(): datefmt_create: time format must be IntlDateFormatter::PATTERN if date format is IntlDateFormatter::PATTERN: U_ILLEGAL_ARGUMENT_ERROR}
DF::create('en', 0, 0, 'Nope') => IntlException: IntlDateFormatter::create(): No such time zone: "Nope"
new DF('en', 0, 0, null, 5) => IntlException: IntlDateFormatter::__construct(): Invalid value for calendar type; it must be one of IntlDateFormatter::TRADITIONAL (locale's default calendar) or IntlDateFormatter::GREGORIAN. Alternatively, it can be an IntlCalendar object {IntlDateFormatter::__construct(): Invalid value for calendar type; it must be one of IntlDateFormatter::TRADITIONAL (locale's default calendar) or IntlDateFormatter::GREGORIAN. Alternatively, it can be an IntlCalendar object: U_ILLEGAL_ARGUMENT_ERROR}
new DF('xx_nope') => ValueError: IntlDateFormatter::__construct(): Argument #1 ($locale) "xx_nope" is invalid
DF::formatObject(new stdClass) => false
DF::formatObject(new DateTime, [1]) => false {IntlDateFormatter::formatObject(): bad format; if array, it must have two elements: U_ILLEGAL_ARGUMENT_ERROR}
DF::formatObject(new DateTime, 99) => false {IntlDateFormatter::formatObject(): the date/time format type is invalid: U_ILLEGAL_ARGUMENT_ERROR}
DF::formatObject(new DateTime, '') => false {IntlDateFormatter::formatObject(): the format is empty: U_ILLEGAL_ARGUMENT_ERROR}
new class extends DF { function __construct() {} }->format(1) => Error: Found unconstructed IntlDateFormatter
[MF::formatMessage('en', "{0} {1,number,integer} {2,number,percent} {3,date,long} '{x}' it''s {4}", [1234.5, 7.9, .5, 0]), MF::formatMessage('de', '{n, plural, offset:1 =0 {none} one {# {who}} other {# {g, select, f {sie} other {er}}}}', ['n' => 1235, 'g' => 'f']), MF::formatMessage('en', '{n, selectordinal, one {#st} two {#nd} other {#th}} {n} {n,spellout}', ['n' => 22]), MF::formatMessage('en', '{0,choice,0#no|1#one|1<{0,number} many}', [3]), MF::formatMessage('en', '{a,number,::currency/EUR} {d,time,HH:mm} {b} {c}', ['a' => '3', 'd' => new DateTime('@3600'), 'b' => true, 'c' => null])] => array ( 0 => '1234.5 7 50% January 1, 1970 {x} it\'s {4}', 1 => '1.234 sie', 2 => false, 3 => '3 many', 4 => '€3.00 01:00 1 ',)
[($o = new MF('en', '{0,number,integer} of {1} and {2,number}'))->parse('4,560 of abc and 1.5'), $o->getPattern(), $o->getLocale(), $o->setPattern('{a}'), (clone $o)->format(['a' => 'x']), $o->format([])] => array ( 0 =>  array ( 0 => 4560, 1 => 'abc', 2 => 1.5, ), 1 => '{0,number,integer} of {1} and {2,number}', 2 => 'en', 3 => true, 4 => 'x', 5 => '{a}',)
$o->parse('x') => false {MessageFormatter::parse(): Parsing failed: U_ARGUMENT_TYPE_MISMATCH}
MF::parseMessage('en', 'a{0}', 'x') => false {MessageFormatter::parseMessage(): Parsing failed: U_MESSAGE_PARSE_ERROR}
[2] Array to string conversion
$o->format(['a' => []]) => 'Array'
$o->format(['a' => 1, 'b' => []]) => false {MessageFormatter::format(): No strategy to convert the value given for the argument with key 'b' is available: U_ILLEGAL_ARGUMENT_ERROR}
$o->format([-1 => 1]) => false {MessageFormatter::format(): Found negative or too large array key: U_ILLEGAL_ARGUMENT_ERROR}
new MF('en', '{a') => IntlException: MessageFormatter::__construct(): message formatter creation failed {MessageFormatter::__construct(): message formatter creation failed: U_UNMATCHED_BRACES}
new MF('en', 'ab {a,nope} c') => IntlException: MessageFormatter::__construct(): message formatter creation failed {MessageFormatter::__construct(): message formatter creation failed: U_ILLEGAL_ARGUMENT_ERROR}
new MF('en', 'ab {a,plural,one{x}} c') => IntlException: MessageFormatter::__construct(): message formatter creation failed {MessageFormatter::__construct(): message formatter creation failed: U_DEFAULT_KEYWORD_MISSING}
new MF('en', 'ab {a b} c') => IntlException: MessageFormatter::__construct(): pattern syntax error (parse error at offset 4, after "ab {", before or at "a b} c") {MessageFormatter::__construct(): pattern syntax error (parse error at offset 4, after "ab {", before or at "a b} c"): U_PATTERN_SYNTAX_ERROR}
MF::create('en', '') => NULL {MessageFormatter::create(): message formatter creation failed: U_ILLEGAL_ARGUMENT_ERROR}
MF::formatMessage('en', 'ab {a b} c', []) => false {MessageFormatter::formatMessage(): pattern syntax error (parse error at offset 4, after "ab {", before or at "a b} c"): U_PATTERN_SYNTAX_ERROR}
MF::formatMessage('en', '{a,number} {a,date}', ['a' => 1]) => false {MessageFormatter::formatMessage(): Inconsistent types declared for an argument: U_ARGUMENT_TYPE_MISMATCH}
MF::formatMessage('en', '{a,date}', ['a' => 'x']) => false {MessageFormatter::formatMessage(): The argument for key 'a' cannot be used as a date or time: U_ILLEGAL_ARGUMENT_ERROR}
MF::formatMessage('en', '{a,number} {b,plural,other{#}}', ['a' => 'x', 'b' => '3x']) => '0 3'
[new IntlListFormatter('en')->format([1, 'b', 'c']), new IntlListFormatter('de', IntlListFormatter::TYPE_OR)->format(['a', 'b'])] => array ( 0 => '1, b, and c', 1 => 'a oder b',)
new IntlListFormatter('xx_nope') => ValueError: IntlListFormatter::__construct(): Argument #1 ($locale) "xx_nope" is invalid
new IntlListFormatter('en', 9) => ValueError: IntlListFormatter::__construct(): Argument #2 ($type) must be one of IntlListFormatter::TYPE_AND, IntlListFormatter::TYPE_OR, or IntlListFormatter::TYPE_UNITS
new IntlListFormatter('en', 0, 9) => ValueError: IntlListFormatter::__construct(): Argument #3 ($width) must be one of IntlListFormatter::WIDTH_WIDE, IntlListFormatter::WIDTH_SHORT, or IntlListFormatter::WIDTH_NARROW
