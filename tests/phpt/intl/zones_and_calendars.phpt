--TEST--
IntlTimeZone, IntlCalendar, and the types of a message's arguments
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
date_default_timezone_set("UTC"); Locale::setDefault("en_US"); class_alias("IntlTimeZone", "TZ"); class_alias("IntlCalendar", "C"); class_alias("IntlGregorianCalendar", "G");class_alias("MessageFormatter", "MF");
array_map(show(...), explode("\n", <<<'CODE'
MF::formatMessage('en', '{n, plural, other {# {n}}} {n}', ['n' => 2222])
MF::formatMessage('en', '{n,selectordinal,other{#th}} {n,spellout}', ['n' => 2222])
MF::formatMessage('en', '{n,number,integer} {n,number}', ['n' => 2222.5])
MF::formatMessage('en', '{n,number,integer} {m,number,integer}', ['n' => 2223.7, 'm' => 1e12])
$o = TZ::createTimeZone('Europe/Lisbon')
preg_replace('~currentOffset. => \d+~', '', print_r($o, true))
print_r(TZ::createTimeZone('nope'), true)
[TZ::getGMT()->getID(), TZ::createTimeZone('GMT+1')->getID(), TZ::countEquivalentIDs('Europe/Lisbon'), TZ::getEquivalentID('Europe/Lisbon', 1), TZ::getEquivalentID('Europe/Lisbon', 9), TZ::getRegion('Europe/Lisbon'), $o->useDaylightTime(), $o->getDSTSavings(), $o->hasSameRules(TZ::createTimeZone('Portugal')), $o->toDateTimeZone()->getName(), TZ::createTimeZone('GMT-1:30')->toDateTimeZone()->getName(), TZ::fromDateTimeZone(new DateTimeZone('CEST'))?->getID(), TZ::fromDateTimeZone(new DateTimeZone('EST'))?->getID()]
array_map(fn($s) => $o->getDisplayName(false, $s) . '|' . $o->getDisplayName(true, $s), range(1, 8))
$o->getDisplayName(false, 9)
TZ::getRegion('nope')
TZ::getCanonicalID('nope')
TZ::getWindowsID('nope')
TZ::getIDForWindowsID('nope')
TZ::createTimeZoneIDEnumeration(9)
TZ::createTimeZone("\xff")
TZ::getUnknown()->toDateTimeZone()
[iterator_to_array(TZ::createEnumeration('PT')), iterator_to_array(TZ::createTimeZoneIDEnumeration(1, 'PT', 0)), TZ::createEnumeration('PT')->valid()]
($o = C::fromDateTime('2020-02-29 12:00:01.5 Europe/Lisbon', 'pt_PT'))->getTime()
preg_replace('~currentOffset. => \d+~', '', print_r($o, true))
$o->get(99)
$o->add(1, PHP_INT_MAX)
$o->set(99, 1)
$o->set(1, 1, 1, 1)
$o->roll(2, true)
$o->getLocale(5)
$o->getDayOfWeekType(0)
$o->setFirstDayOfWeek(0)
$o->setMinimalDaysInFirstWeek(0)
$o->setRepeatedWallTimeOption(2)
$o->setSkippedWallTimeOption(3)
$o->getWeekendTransition(3)
$o->clear(99)
$o->setDate(PHP_INT_MAX, 1, 1)
new G(1, 2, 3, 4)
new G(2020, 1, 3)->getTime()
intlgregcal_create_instance()::class
C::fromDateTime('nope')
[$o->toDateTime()->format('c e u'), $o == clone $o, TZ::getGMT() == TZ::getGMT()]
CODE));
--EXPECTF--
MF::formatMessage('en', '{n, plural, other {# {n}}} {n}', ['n' => 2222]) => false {MessageFormatter::formatMessage(): Inconsistent types declared for an argument: U_ARGUMENT_TYPE_MISMATCH}
MF::formatMessage('en', '{n,selectordinal,other{#th}} {n,spellout}', ['n' => 2222]) => '2,222th two thousand two hundred twenty-two'
MF::formatMessage('en', '{n,number,integer} {n,number}', ['n' => 2222.5]) => false {MessageFormatter::formatMessage(): Inconsistent types declared for an argument: U_ARGUMENT_TYPE_MISMATCH}
MF::formatMessage('en', '{n,number,integer} {m,number,integer}', ['n' => 2223.7, 'm' => 1e12]) => '2,223 1,000,000,000,000'
$o = TZ::createTimeZone('Europe/Lisbon') => \IntlTimeZone::__set_state(array())
preg_replace('~currentOffset. => \d+~', '', print_r($o, true)) => 'IntlTimeZone Object( [valid] => 1 [id] => Europe/Lisbon [rawOffset] => 0 [)'
print_r(TZ::createTimeZone('nope'), true) => 'IntlTimeZone Object( [valid] => 1 [id] => Etc/Unknown [rawOffset] => 0 [currentOffset] => 0)'
[TZ::getGMT()->getID(), TZ::createTimeZone('GMT+1')->getID(), TZ::countEquivalentIDs('Europe/Lisbon'), TZ::getEquivalentID('Europe/Lisbon', 1), TZ::getEquivalentID('Europe/Lisbon', 9), TZ::getRegion('Europe/Lisbon'), $o->useDaylightTime(), $o->getDSTSavings(), $o->hasSameRules(TZ::createTimeZone('Portugal')), $o->toDateTimeZone()->getName(), TZ::createTimeZone('GMT-1:30')->toDateTimeZone()->getName(), TZ::fromDateTimeZone(new DateTimeZone('CEST'))?->getID(), TZ::fromDateTimeZone(new DateTimeZone('EST'))?->getID()] => array ( 0 => 'GMT', 1 => 'GMT+01:00', 2 => 2, 3 => 'Portugal', 4 => '', 5 => 'PT', 6 => true, 7 => 3600000, 8 => true, 9 => 'Europe/Lisbon', 10 => '-01:30', 11 => NULL, 12 => 'EST',)
array_map(fn($s) => $o->getDisplayName(false, $s) . '|' . $o->getDisplayName(true, $s), range(1, 8)) => array ( 0 => 'GMT|GMT+1', 1 => 'Western European Standard Time|Western European Summer Time', 2 => 'Portugal Time|Portugal Time', 3 => 'Western European Time|Western European Time', 4 => '+0000|+0100', 5 => 'GMT|GMT+01:00', 6 => 'GMT|GMT+1', 7 => 'Portugal Time|Portugal Time',)
$o->getDisplayName(false, 9) => false {IntlTimeZone::getDisplayName(): wrong display type: U_ILLEGAL_ARGUMENT_ERROR}
TZ::getRegion('nope') => false {IntlTimeZone::getRegion(): error obtaining region: U_ILLEGAL_ARGUMENT_ERROR}
TZ::getCanonicalID('nope') => false {IntlTimeZone::getCanonicalID(): error obtaining canonical ID: U_ILLEGAL_ARGUMENT_ERROR}
TZ::getWindowsID('nope') => false {IntlTimeZone::getWindowsID(): unknown system timezone: U_ILLEGAL_ARGUMENT_ERROR}
TZ::getIDForWindowsID('nope') => false {IntlTimeZone::getIDForWindowsID(): unknown windows timezone: U_ILLEGAL_ARGUMENT_ERROR}
TZ::createTimeZoneIDEnumeration(9) => ValueError: IntlTimeZone::createTimeZoneIDEnumeration(): Argument #1 ($type) must be one of IntlTimeZone::TYPE_ANY, IntlTimeZone::TYPE_CANONICAL, or IntlTimeZone::TYPE_CANONICAL_LOCATION
TZ::createTimeZone("\xff") => NULL {IntlTimeZone::createTimeZone(): could not convert time zone id to UTF-16: U_INVALID_CHAR_FOUND}
TZ::getUnknown()->toDateTimeZone() => IntlException: DateTimeZone constructor threw exception
[iterator_to_array(TZ::createEnumeration('PT')), iterator_to_array(TZ::createTimeZoneIDEnumeration(1, 'PT', 0)), TZ::createEnumeration('PT')->valid()] => array ( 0 =>  array ( 0 => 'Atlantic/Azores', 1 => 'Atlantic/Madeira', 2 => 'Europe/Lisbon', 3 => 'Portugal', ), 1 =>  array ( 0 => 'Atlantic/Madeira', 1 => 'Europe/Lisbon', ), 2 => false,)
($o = C::fromDateTime('2020-02-29 12:00:01.5 Europe/Lisbon', 'pt_PT'))->getTime() => 1582977601000.0
preg_replace('~currentOffset. => \d+~', '', print_r($o, true)) => 'IntlGregorianCalendar Object( [valid] => 1 [type] => gregorian [timeZone] => Array ( [valid] => 1 [id] => Europe/Lisbon [rawOffset] => 0 [ ) [locale] => pt_PT [fields] => Array ( [era] => 1 [year] => 2020 [month] => 1 [week of year] => 9 [week of month] => 4 [day of year] => 60 [day of month] => 29 [day of week] => 7 [day of week in month] => 5 [AM/PM] => 1 [hour] => 0 [hour of day] => 12 [minute] => 0 [second] => 1 [millisecond] => 0 [zone offset] => 0 [DST offset] => 0 [year for week of year] => 2020 [localized day of week] => 7 [extended year] => 2020 [julian day] => 2458909 [milliseconds in day] => 43201000 [is leap month] => 0 ))'
$o->get(99) => ValueError: IntlCalendar::get(): Argument #1 ($field) must be a valid field
$o->add(1, PHP_INT_MAX) => ValueError: IntlCalendar::add(): Argument #2 ($value) must be between -2147483648 and 2147483647
$o->set(99, 1) => ValueError: IntlCalendar::set(): Argument #1 ($year) must be a valid field
[8192] Calling IntlCalendar::set() with more than 2 arguments is deprecated, use either IntlCalendar::setDate() or IntlCalendar::setDateTime() instead
$o->set(1, 1, 1, 1) => ArgumentCountError: IntlCalendar::set() has no variant with exactly 4 parameters
[8192] IntlCalendar::roll(): Passing bool is deprecated, use 1 or -1 instead
$o->roll(2, true) => true
$o->getLocale(5) => ValueError: IntlCalendar::getLocale(): Argument #1 ($type) must be either Locale::ACTUAL_LOCALE or Locale::VALID_LOCALE
$o->getDayOfWeekType(0) => ValueError: IntlCalendar::getDayOfWeekType(): Argument #1 ($dayOfWeek) must be a valid day of the week
$o->setFirstDayOfWeek(0) => ValueError: IntlCalendar::setFirstDayOfWeek(): Argument #1 ($dayOfWeek) must be a valid day of the week
$o->setMinimalDaysInFirstWeek(0) => ValueError: IntlCalendar::setMinimalDaysInFirstWeek(): Argument #1 ($days) must be between 1 and 7
$o->setRepeatedWallTimeOption(2) => ValueError: IntlCalendar::setRepeatedWallTimeOption(): Argument #1 ($option) must be either IntlCalendar::WALLTIME_FIRST or IntlCalendar::WALLTIME_LAST
$o->setSkippedWallTimeOption(3) => ValueError: IntlCalendar::setSkippedWallTimeOption(): Argument #1 ($option) must be one of IntlCalendar::WALLTIME_FIRST, IntlCalendar::WALLTIME_LAST, or IntlCalendar::WALLTIME_NEXT_VALID
$o->getWeekendTransition(3) => false {IntlCalendar::getWeekendTransition(): Error calling ICU method: U_ILLEGAL_ARGUMENT_ERROR}
$o->clear(99) => ValueError: IntlCalendar::clear(): Argument #1 ($field) must be a valid field
$o->setDate(PHP_INT_MAX, 1, 1) => ValueError: IntlCalendar::setDate(): Argument #1 ($year) must be between -2147483648 and 2147483647
[8192] Calling IntlGregorianCalendar::__construct() with more than 2 arguments is deprecated, use either IntlGregorianCalendar::createFromDate() or IntlGregorianCalendar::createFromDateTime() instead
new G(1, 2, 3, 4) => ArgumentCountError: No variant with 4 arguments (excluding trailing NULLs)
[8192] Calling IntlGregorianCalendar::__construct() with more than 2 arguments is deprecated, use either IntlGregorianCalendar::createFromDate() or IntlGregorianCalendar::createFromDateTime() instead
new G(2020, 1, 3)->getTime() => 1580688000000.0
[8192] Function intlgregcal_create_instance() is deprecated since 8.4, use IntlGregorianCalendar::__construct(), IntlGregorianCalendar::createFromDate(), or IntlGregorianCalendar::createFromDateTime() instead
intlgregcal_create_instance()::class => 'IntlGregorianCalendar'
C::fromDateTime('nope') => DateMalformedStringException: Failed to parse time string (nope) at position 0 (n): The timezone could not be found in the database
[$o->toDateTime()->format('c e u'), $o == clone $o, TZ::getGMT() == TZ::getGMT()] => array ( 0 => '2020-03-29T12:00:01+01:00 Europe/Lisbon 000000', 1 => true, 2 => true,)
