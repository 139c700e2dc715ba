--TEST--
IntlChar, ResourceBundle and Spoofchecker
--FILE--
<?php
function say(string $text): void
{
    echo preg_replace(['/:\d{4,5}\b/', '/%3A\d{4,5}/', '~/[\w/]*kiln-network-\w+~'], [':PORT', ':PORT', 'FOLDER'], $text), "\n";
}
function show(string $code): void
{
    extract($GLOBALS, EXTR_SKIP);
    global $o, $p;
    try {
        $result = eval("return $code;");
        $shown = json_encode($result, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR);
    } catch (Throwable $e) {
        $shown = $e::class . ': ' . $e->getMessage();
    }
    say("$code\n    => $shown");
}
set_error_handler(fn($level, $message) => say("[$level] " . rtrim($message)));
function extra() { $e = intl_get_error_code() ? intl_get_error_message() : ""; normalizer_normalize(""); return $e; } class_alias("IntlChar", "C");
array_map(show(...), explode("\n", <<<'CODE'
[C::chr(0x1F600), C::ord('é'), C::chr(-1), extra(), C::ord('ab'), extra(), C::toupper('é'), C::tolower(65), C::totitle('ǆ'), C::foldCase('I', 1), C::charMirror('('), C::getBidiPairedBracket(91), C::isalpha('é'), C::isdigit(0x110000), C::ispunct('!'), C::isUWhiteSpace(' ')]
[C::charName('é'), C::charName(0, C::EXTENDED_CHAR_NAME), C::charFromName('SNOWMAN'), C::charFromName('nope'), C::charAge('☃'), count(C::getUnicodeVersion()), C::digit('f', 16), C::digit('z', 10), extra(), C::forDigit(11, 16), C::getNumericValue('½'), C::getFC_NFKC_Closure("\u{2121}"), C::charType('a'), C::getBlockCode('é'), C::getCombiningClass("\u{301}")]
[C::hasBinaryProperty('a', C::PROPERTY_ALPHABETIC), C::getIntPropertyValue('a', C::PROPERTY_SCRIPT), C::getIntPropertyMinValue(C::PROPERTY_BIDI_CLASS), C::getIntPropertyMaxValue(C::PROPERTY_BIDI_CLASS), C::getPropertyName(C::PROPERTY_BIDI_CLASS), C::getPropertyName(-5), extra(), C::getPropertyEnum('bc'), C::getPropertyValueName(C::PROPERTY_BLOCK, 8), C::getPropertyValueName(-5, 1), extra(), C::getPropertyValueEnum(C::PROPERTY_BLOCK, 'greek')]
[C::enumCharNames('a', 'c', function (...$a) use (&$p) { $p[] = $a; }), $p]
C::enumCharTypes(fn(...$a) => $a[0] ? throw new Exception(implode(',', $a)) : null)
[($o = new ResourceBundle('de', 'ICUDATA-region'))['Countries']['CH'], $o->get('nope'), $o->getErrorMessage(), $o->get(99), $o->getErrorMessage(), count($o['Countries']) > 200, key(iterator_to_array($o['Countries'])), in_array('de', ResourceBundle::getLocales('')), resourcebundle_count($o) === count($o)]
[iterator_to_array(ResourceBundle::create('de', null)['calendar']['gregorian']['quarters']['format']['wide']), ResourceBundle::create('de', 'nope'), extra(), ResourceBundle::create('de_XX', null, false), extra(), ResourceBundle::create('supplementalData', null, false)['weekData']['DE']]
new ResourceBundle('de', 'nope')
$o->get('')
$o[[]]
$o->get(PHP_INT_MAX)
$o['a'] = 1
[($o = new Spoofchecker)->isSuspicious('example'), $o->isSuspicious("p\u{430}ypal", $p), $p, $o->areConfusable('HELLO', 'HELL0', $p), $p, $o->setAllowedLocales('en'), (clone $o)->isSuspicious('日本'), $o->setAllowedChars('[a-c]'), $o->isSuspicious('d'), $o->setChecks(Spoofchecker::INVISIBLE), $o->isSuspicious('d'), $o->setRestrictionLevel(Spoofchecker::ASCII), $o->isSuspicious('é')]
$o->setChecks(1 << 25)
$o->setRestrictionLevel(1)
$o->setAllowedChars('a')
$o->setAllowedChars('[a]', 99)
$o->setAllowedChars('[[a]')
$o->isSuspicious("\xff")
CODE));
--EXPECT--
[C::chr(0x1F600), C::ord('é'), C::chr(-1), extra(), C::ord('ab'), extra(), C::toupper('é'), C::tolower(65), C::totitle('ǆ'), C::foldCase('I', 1), C::charMirror('('), C::getBidiPairedBracket(91), C::isalpha('é'), C::isdigit(0x110000), C::ispunct('!'), C::isUWhiteSpace(' ')]
    => ["\ud83d\ude00",233,null,"IntlChar::chr(): Codepoint out of range: U_ILLEGAL_ARGUMENT_ERROR",null,"IntlChar::ord(): Passing a UTF-8 character for codepoint requires a string which is exactly one UTF-8 codepoint long.: U_ILLEGAL_ARGUMENT_ERROR","\u00c9",97,"\u01c5","\u0131",")",93,true,null,true,true]
[C::charName('é'), C::charName(0, C::EXTENDED_CHAR_NAME), C::charFromName('SNOWMAN'), C::charFromName('nope'), C::charAge('☃'), count(C::getUnicodeVersion()), C::digit('f', 16), C::digit('z', 10), extra(), C::forDigit(11, 16), C::getNumericValue('½'), C::getFC_NFKC_Closure("\u{2121}"), C::charType('a'), C::getBlockCode('é'), C::getCombiningClass("\u{301}")]
    => ["LATIN SMALL LETTER E WITH ACUTE","<control-0000>",9731,null,[1,1,0,0],4,15,false,"IntlChar::digit(): Invalid digit: U_ILLEGAL_ARGUMENT_ERROR",98,0.5,"tel",2,2,230]
[C::hasBinaryProperty('a', C::PROPERTY_ALPHABETIC), C::getIntPropertyValue('a', C::PROPERTY_SCRIPT), C::getIntPropertyMinValue(C::PROPERTY_BIDI_CLASS), C::getIntPropertyMaxValue(C::PROPERTY_BIDI_CLASS), C::getPropertyName(C::PROPERTY_BIDI_CLASS), C::getPropertyName(-5), extra(), C::getPropertyEnum('bc'), C::getPropertyValueName(C::PROPERTY_BLOCK, 8), C::getPropertyValueName(-5, 1), extra(), C::getPropertyValueEnum(C::PROPERTY_BLOCK, 'greek')]
    => [true,25,0,22,"Bidi_Class",false,"IntlChar::getPropertyName(): Failed to get property name: U_ILLEGAL_ARGUMENT_ERROR",4096,"Greek_And_Coptic",false,"IntlChar::getPropertyValueName(): Failed to get property name: U_ILLEGAL_ARGUMENT_ERROR",8]
[C::enumCharNames('a', 'c', function (...$a) use (&$p) { $p[] = $a; }), $p]
    => [true,[[97,0,"LATIN SMALL LETTER A"],[98,0,"LATIN SMALL LETTER B"]]]
C::enumCharTypes(fn(...$a) => $a[0] ? throw new Exception(implode(',', $a)) : null)
    => Exception: 32,33,12
[($o = new ResourceBundle('de', 'ICUDATA-region'))['Countries']['CH'], $o->get('nope'), $o->getErrorMessage(), $o->get(99), $o->getErrorMessage(), count($o['Countries']) > 200, key(iterator_to_array($o['Countries'])), in_array('de', ResourceBundle::getLocales('')), resourcebundle_count($o) === count($o)]
    => ["Schweiz",null,"ResourceBundle::get(): Cannot load resource element 'nope': U_MISSING_RESOURCE_ERROR",null,"ResourceBundle::get(): Cannot load resource element 99: U_MISSING_RESOURCE_ERROR",true,"001",true,true]
[iterator_to_array(ResourceBundle::create('de', null)['calendar']['gregorian']['quarters']['format']['wide']), ResourceBundle::create('de', 'nope'), extra(), ResourceBundle::create('de_XX', null, false), extra(), ResourceBundle::create('supplementalData', null, false)['weekData']['DE']]
    => [["1. Quartal","2. Quartal","3. Quartal","4. Quartal"],null,"ResourceBundle::create(): Cannot load libICU resource bundle: U_MISSING_RESOURCE_ERROR",null,"ResourceBundle::create(): Cannot load libICU resource bundle: U_MISSING_RESOURCE_ERROR",[2,4,7,0,1,86400000]]
new ResourceBundle('de', 'nope')
    => IntlException: ResourceBundle::__construct(): Cannot load libICU resource bundle
$o->get('')
    => ValueError: ResourceBundle::get(): Argument #1 ($index) must not be empty
$o[[]]
    => TypeError: Cannot access offset of type array on ResourceBundle
$o->get(PHP_INT_MAX)
    => ValueError: ResourceBundle::get(): Argument #1 ($index) index must be between -2147483648 and 2147483647
$o['a'] = 1
    => Error: Cannot use object of type ResourceBundle as array
[($o = new Spoofchecker)->isSuspicious('example'), $o->isSuspicious("p\u{430}ypal", $p), $p, $o->areConfusable('HELLO', 'HELL0', $p), $p, $o->setAllowedLocales('en'), (clone $o)->isSuspicious('日本'), $o->setAllowedChars('[a-c]'), $o->isSuspicious('d'), $o->setChecks(Spoofchecker::INVISIBLE), $o->isSuspicious('d'), $o->setRestrictionLevel(Spoofchecker::ASCII), $o->isSuspicious('é')]
    => [false,true,16,true,1,null,true,null,true,null,false,null,true]
[2] Spoofchecker::setChecks(): (1) U_ILLEGAL_ARGUMENT_ERROR
$o->setChecks(1 << 25)
    => null
$o->setRestrictionLevel(1)
    => ValueError: Spoofchecker::setRestrictionLevel(): Argument #1 ($level) must be one of Spoofchecker::ASCII, Spoofchecker::SINGLE_SCRIPT_RESTRICTIVE, Spoofchecker::HIGHLY_RESTRICTIVE, Spoofchecker::MODERATELY_RESTRICTIVE, Spoofchecker::MINIMALLY_RESTRICTIVE, or Spoofchecker::UNRESTRICTIVE
$o->setAllowedChars('a')
    => ValueError: Spoofchecker::setAllowedChars(): Argument #1 ($pattern) must be a valid regular expression character set pattern
$o->setAllowedChars('[a]', 99)
    => ValueError: Spoofchecker::setAllowedChars(): Argument #2 ($patternOptions) must be a valid pattern option, 0 or (SpoofChecker::IGNORE_SPACE|(<none> or SpoofChecker::CASE_INSENSITIVE or SpoofChecker::ADD_CASE_MAPPINGS or SpoofChecker::SIMPLE_CASE_INSENSITIVE))
$o->setAllowedChars('[[a]')
    => ValueError: Spoofchecker::setAllowedChars(): Argument #1 ($pattern) must be a valid regular expression character set pattern (65538) U_MALFORMED_SET
$o->isSuspicious("\xff")
    => true
