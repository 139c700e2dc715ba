--TEST--
Normalizer, graphemes, IDN, Locale, Collator and Transliterator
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

array_map(show(...), explode("\n", <<<'CODE'
[bin2hex(normalizer_normalize("e\u{301}")), bin2hex(Normalizer::normalize("é", Normalizer::NFD)), Normalizer::normalize("Ａﬁ", Normalizer::NFKC_CF), Normalizer::isNormalized("e\u{301}"), Normalizer::getRawDecomposition("ﬁ", Normalizer::NFKC), Normalizer::getRawDecomposition("a")]
Normalizer::normalize("\xff")
Normalizer::isNormalized("\xff")
Normalizer::normalize("a", 3)
Normalizer::getRawDecomposition("ab")
Normalizer::getRawDecomposition("\xff")
[grapheme_strlen("a\r\nb"), grapheme_strlen("e\u{301}👩‍👩‍👧x"), grapheme_strpos("ae\u{301}xé", "é"), grapheme_strpos("ae\u{301}x", "e"), grapheme_stripos("aÉx", "é"), grapheme_strrpos("éaéa", "é", -1), grapheme_strripos("éaÉa", "é", -3), grapheme_strpos("éa", "", 1), grapheme_strrpos("éa", ""), grapheme_strrpos("éaa", "", -1), grapheme_strpos("abca", "a", -2), grapheme_stripos("straße", "SS")]
grapheme_strlen("\xff")
grapheme_strpos("\xff", "a")
grapheme_strpos("é", "\xff")
grapheme_strpos("é", "a", 2)
[grapheme_substr("ae\u{301}xyz", 1, 2), grapheme_substr("éab", -5, -1), grapheme_substr("éab", 5), grapheme_substr("éab", 2, -2), grapheme_strstr("aébc", "é"), grapheme_stristr("aÉbc", "é", true), grapheme_str_split("ae\u{301}xyz", 2), grapheme_str_split(""), grapheme_levenshtein("e\u{301}ab", "éb", 1, 1, 3)]
grapheme_substr("\xff", 0)
grapheme_substr("a", PHP_INT_MAX)
grapheme_str_split("a", 0)
grapheme_levenshtein("a", "b", 0)
[grapheme_extract("ae\u{301}xyz", 2, 0, 0, $p), $p, grapheme_extract("ae\u{301}xyz", 3, 1), grapheme_extract("ae\u{301}xyz", 3, 2), grapheme_extract("éxy", 1, 0, 1, $p), $p, grapheme_extract("abc", 1, 0, -1), grapheme_extract("abc", 0)]
grapheme_extract("abc", 1, 0, 3)
grapheme_extract("é", 1, 0, 1)
grapheme_extract("abc", 1, 5)
grapheme_extract("abc", -1)
[idn_to_ascii("faß.example"), idn_to_ascii("faß.example", IDNA_NONTRANSITIONAL_TO_ASCII), idn_to_utf8("xn--tst-qla.example"), idn_to_ascii("-ä..b", 0, 1, $p), $p]
idn_to_ascii("")
idn_to_ascii("a", 0, 0)
idn_to_ascii(str_repeat("a.", 200))
[intl_error_name(1), intl_is_failure(-128), intl_is_failure(1)]
[Locale::setDefault('de_CH'), Locale::getDefault(), ini_get('intl.default_locale'), Locale::getRegion(''), Locale::setDefault('en_US')]
array_map(fn($l) => implode('|', [Locale::getPrimaryLanguage($l), Locale::getScript($l), Locale::getRegion($l), Locale::canonicalize($l), json_encode(Locale::parseLocale($l)), json_encode(Locale::getAllVariants($l))]), ['zh-Hant-TW', 'sl-IT-nedis-x-a-b', 'i-klingon'])
array_map(fn($l) => implode('|', [Locale::getPrimaryLanguage($l), Locale::getScript($l), Locale::getRegion($l), Locale::canonicalize($l), json_encode(Locale::parseLocale($l)), json_encode(Locale::getAllVariants($l))]), ['x-foo-bar', 'de_DE@currency=EUR', 'de-1901-1996-a-b', 'root'])
[Locale::getKeywords('de@currency=EUR;collation=phonebook'), Locale::getKeywords('de'), Locale::getDisplayName('sl-Latn-IT-nedis', 'de'), Locale::getDisplayLanguage('fr'), Locale::getDisplayRegion('-CH', 'fr'), Locale::getDisplayScript('zh-Hant'), Locale::getDisplayVariant('sl-IT-nedis'), Locale::getDisplayName('i-klingon'), Locale::getDisplayRegion('i-klingon')]
[Locale::composeLocale(['language' => 'en', 'script' => 'Hans', 'region' => 'CN', 'variant0' => 'a', 'variant1' => 'b', 'private' => ['p', 'q'], 'extlang' => 'ex']), Locale::composeLocale(['grandfathered' => 'i-ami']), Locale::composeLocale([])]
Locale::composeLocale(['region' => 'US'])
Locale::composeLocale(['language' => 1])
[Locale::filterMatches('de-DEVA', 'de-DE'), Locale::filterMatches('de-DE_1996', 'de_de'), Locale::filterMatches('x', '*'), Locale::lookup(['de-DEVA', 'de-DE-1996', 'de'], 'de-DE-1996-x-prv1', true, 'en'), Locale::lookup(['de-DE', 'fr'], 'de-DE-1996'), Locale::lookup(['fr'], 'de'), Locale::lookup([], 'de', false, 'en'), Locale::lookup(['fr'], 'de', false, 'en')]
Locale::lookup([1], 'de')
[Locale::acceptFromHttp('xx, fr-CH;q=0.9, en;q=0.8'), Locale::acceptFromHttp('zz'), Locale::isRightToLeft('ar'), Locale::addLikelySubtags('zh_TW'), Locale::minimizeSubtags('en_Latn_US')]
Locale::acceptFromHttp(str_repeat('a', 200))
Locale::getRegion(str_repeat('a', 200))
Locale::getDisplayName(str_repeat('a', 200))
Locale::getRegion("a\0")
[($o = new Collator('sv_SE'))->compare('ä', 'z'), $o->getLocale(0), $o->getLocale(1), $o->getStrength(), $o->setAttribute(Collator::NUMERIC_COLLATION, Collator::ON), collator_compare($o, 'a10', 'a9'), $o->getAttribute(7), strlen($o->getSortKey('abc')), $o->getErrorMessage()]
[$p = ['b', 'Ä', '10', 9, 'a', '1e1', 2.5], $o->sort($p), $p, $o->asort($p, Collator::SORT_STRING), $p, $o->sortWithSortKeys($p), $p]
[$o->compare("\xff", 'a')]
$o->getAttribute(99)
$o->setAttribute(99, 1)
$o->getLocale(9)
clone $o
new Collator(str_repeat('a', 200))
new class extends Collator { function __construct() {} }->compare('a', 'b')
[($o = Transliterator::create('Any-Latin; Latin-ASCII; Lower'))->transliterate('Привет Ærø'), $o->id, (clone $o)->id, transliterator_transliterate('Upper', 'abcd', 1, 3), Transliterator::createFromRules('a <> b;', 1)->transliterate('ab'), Transliterator::create('Latin-Greek')->createInverse()->id, in_array('Latin-ASCII', Transliterator::listIDs())]
Transliterator::create('nope')
Transliterator::create('Upper', 5)
Transliterator::createFromRules('a b > ; $x')
transliterator_transliterate('nope', 'a')
$o->transliterate('abc', 5)
$o->transliterate('abc', 2, 1)
$o->transliterate('abc', -1)
$o->transliterate('abc', 0, -2)
$o->transliterate("\xff")
[ini_set('intl.error_level', E_WARNING), grapheme_strlen("\xff"), ini_set('intl.error_level', 0)]
[ini_set('intl.use_exceptions', 1), grapheme_strlen("\xff")]
CODE));
--EXPECTF--
[bin2hex(normalizer_normalize("e\u{301}")), bin2hex(Normalizer::normalize("é", Normalizer::NFD)), Normalizer::normalize("Ａﬁ", Normalizer::NFKC_CF), Normalizer::isNormalized("e\u{301}"), Normalizer::getRawDecomposition("ﬁ", Normalizer::NFKC), Normalizer::getRawDecomposition("a")] => array ( 0 => 'c3a9', 1 => '65cc81', 2 => 'afi', 3 => false, 4 => 'fi', 5 => NULL,)
Normalizer::normalize("\xff") => false {Normalizer::normalize(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND}
Normalizer::isNormalized("\xff") => false {Normalizer::isNormalized(): Error converting string to UTF-16.: U_INVALID_CHAR_FOUND}
Normalizer::normalize("a", 3) => ValueError: Normalizer::normalize(): Argument #2 ($form) must be a a valid normalization form
Normalizer::getRawDecomposition("ab") => NULL {Normalizer::getRawDecomposition(): Input string must be exactly one UTF-8 encoded code point long.: U_ILLEGAL_ARGUMENT_ERROR}
Normalizer::getRawDecomposition("\xff") => NULL {Normalizer::getRawDecomposition(): Code point out of range: U_ILLEGAL_ARGUMENT_ERROR}
[grapheme_strlen("a\r\nb"), grapheme_strlen("e\u{301}👩‍👩‍👧x"), grapheme_strpos("ae\u{301}xé", "é"), grapheme_strpos("ae\u{301}x", "e"), grapheme_stripos("aÉx", "é"), grapheme_strrpos("éaéa", "é", -1), grapheme_strripos("éaÉa", "é", -3), grapheme_strpos("éa", "", 1), grapheme_strrpos("éa", ""), grapheme_strrpos("éaa", "", -1), grapheme_strpos("abca", "a", -2), grapheme_stripos("straße", "SS")] => array ( 0 => 3, 1 => 3, 2 => 1, 3 => false, 4 => 1, 5 => 2, 6 => 0, 7 => 1, 8 => 2, 9 => 2, 10 => 3, 11 => false,)
grapheme_strlen("\xff") => NULL {grapheme_strlen(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND}
grapheme_strpos("\xff", "a") => false {grapheme_strpos(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND}
grapheme_strpos("é", "\xff") => false {grapheme_strpos(): Error converting needle string to UTF-16: U_INVALID_CHAR_FOUND}
grapheme_strpos("é", "a", 2) => ValueError: grapheme_strpos(): Argument #3 ($offset) must be contained in argument #1 ($haystack)
[grapheme_substr("ae\u{301}xyz", 1, 2), grapheme_substr("éab", -5, -1), grapheme_substr("éab", 5), grapheme_substr("éab", 2, -2), grapheme_strstr("aébc", "é"), grapheme_stristr("aÉbc", "é", true), grapheme_str_split("ae\u{301}xyz", 2), grapheme_str_split(""), grapheme_levenshtein("e\u{301}ab", "éb", 1, 1, 3)] => array ( 0 => 'éx', 1 => 'éa', 2 => '', 3 => '', 4 => 'ébc', 5 => 'a', 6 =>  array ( 0 => 'aé', 1 => 'xy', 2 => 'z', ), 7 =>  array ( ), 8 => 3,)
grapheme_substr("\xff", 0) => false {grapheme_substr(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND}
grapheme_substr("a", PHP_INT_MAX) => ValueError: grapheme_substr(): Argument #2 ($offset) is too large
grapheme_str_split("a", 0) => ValueError: grapheme_str_split(): Argument #2 ($length) must be greater than 0 and less than or equal to 1073741823
grapheme_levenshtein("a", "b", 0) => ValueError: grapheme_levenshtein(): Argument #3 ($insertion_cost) must be greater than 0 and less than or equal to 1073741823
[grapheme_extract("ae\u{301}xyz", 2, 0, 0, $p), $p, grapheme_extract("ae\u{301}xyz", 3, 1), grapheme_extract("ae\u{301}xyz", 3, 2), grapheme_extract("éxy", 1, 0, 1, $p), $p, grapheme_extract("abc", 1, 0, -1), grapheme_extract("abc", 0)] => array ( 0 => 'aé', 1 => 4, 2 => 'a', 3 => 'aé', 4 => 'x', 5 => 3, 6 => 'c', 7 => '',)
grapheme_extract("abc", 1, 0, 3) => false {grapheme_extract(): start not contained in string: U_ILLEGAL_ARGUMENT_ERROR}
grapheme_extract("é", 1, 0, 1) => false {grapheme_extract(): grapheme_extract: invalid input string: U_ILLEGAL_ARGUMENT_ERROR}
grapheme_extract("abc", 1, 5) => ValueError: grapheme_extract(): Argument #3 ($type) must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS
grapheme_extract("abc", -1) => ValueError: grapheme_extract(): Argument #2 ($size) must be greater than or equal to 0
[idn_to_ascii("faß.example"), idn_to_ascii("faß.example", IDNA_NONTRANSITIONAL_TO_ASCII), idn_to_utf8("xn--tst-qla.example"), idn_to_ascii("-ä..b", 0, 1, $p), $p] => array ( 0 => 'fass.example', 1 => 'xn--fa-hia.example', 2 => 'täst.example', 3 => false, 4 =>  array ( 'result' => 'xn----0fa..b', 'isTransitionalDifferent' => false, 'errors' => 9, ),)
idn_to_ascii("") => ValueError: idn_to_ascii(): Argument #1 ($domain) must not be empty
idn_to_ascii("a", 0, 0) => ValueError: idn_to_ascii(): Argument #2 ($flags) must be INTL_IDNA_VARIANT_UTS46
idn_to_ascii(str_repeat("a.", 200)) => false
[intl_error_name(1), intl_is_failure(-128), intl_is_failure(1)] => array ( 0 => 'U_ILLEGAL_ARGUMENT_ERROR', 1 => false, 2 => true,)
[Locale::setDefault('de_CH'), Locale::getDefault(), ini_get('intl.default_locale'), Locale::getRegion(''), Locale::setDefault('en_US')] => array ( 0 => true, 1 => 'de_CH', 2 => 'de_CH', 3 => 'CH', 4 => true,)
array_map(fn($l) => implode('|', [Locale::getPrimaryLanguage($l), Locale::getScript($l), Locale::getRegion($l), Locale::canonicalize($l), json_encode(Locale::parseLocale($l)), json_encode(Locale::getAllVariants($l))]), ['zh-Hant-TW', 'sl-IT-nedis-x-a-b', 'i-klingon']) => array ( 0 => 'zh|Hant|TW|zh_Hant_TW|{"language":"zh","script":"Hant","region":"TW"}|[]', 1 => 'sl||IT|sl_IT_NEDIS@x=a-b|{"language":"sl","region":"IT","variant0":"NEDIS","private0":"a"}|["NEDIS"]', 2 => 'i-klingon|||tlh|{"grandfathered":"i-klingon"}|[]',)
array_map(fn($l) => implode('|', [Locale::getPrimaryLanguage($l), Locale::getScript($l), Locale::getRegion($l), Locale::canonicalize($l), json_encode(Locale::parseLocale($l)), json_encode(Locale::getAllVariants($l))]), ['x-foo-bar', 'de_DE@currency=EUR', 'de-1901-1996-a-b', 'root']) => array ( 0 => 'x-foo||BAR|@x=foo-bar|{"private0":"foo","private1":"bar"}|[]', 1 => 'de||DE|de_DE@currency=EUR|{"language":"de","region":"DE"}|[]', 2 => 'de|||de__1901_1996|{"language":"de","variant0":"1901","variant1":"1996"}|["1901","1996"]', 3 => '||||[]|[]',)
[Locale::getKeywords('de@currency=EUR;collation=phonebook'), Locale::getKeywords('de'), Locale::getDisplayName('sl-Latn-IT-nedis', 'de'), Locale::getDisplayLanguage('fr'), Locale::getDisplayRegion('-CH', 'fr'), Locale::getDisplayScript('zh-Hant'), Locale::getDisplayVariant('sl-IT-nedis'), Locale::getDisplayName('i-klingon'), Locale::getDisplayRegion('i-klingon')] => array ( 0 =>  array ( 'collation' => 'phonebook', 'currency' => 'EUR', ), 1 => NULL, 2 => 'Slowenisch (Lateinisch, Italien, Natisone-Dialekt)', 3 => 'French', 4 => 'Suisse', 5 => 'Traditional Han', 6 => 'Natisone dialect', 7 => 'Klingon', 8 => false,)
[Locale::composeLocale(['language' => 'en', 'script' => 'Hans', 'region' => 'CN', 'variant0' => 'a', 'variant1' => 'b', 'private' => ['p', 'q'], 'extlang' => 'ex']), Locale::composeLocale(['grandfathered' => 'i-ami']), Locale::composeLocale([])] => array ( 0 => 'en_ex_Hans_CN_a_b_x_p_q', 1 => 'i-ami', 2 => false,)
Locale::composeLocale(['region' => 'US']) => ValueError: Locale::composeLocale(): Argument #1 ($subtags) must contain a "language" key
Locale::composeLocale(['language' => 1]) => false {Locale::composeLocale(): parameter array element is not a string: U_ILLEGAL_ARGUMENT_ERROR}
[Locale::filterMatches('de-DEVA', 'de-DE'), Locale::filterMatches('de-DE_1996', 'de_de'), Locale::filterMatches('x', '*'), Locale::lookup(['de-DEVA', 'de-DE-1996', 'de'], 'de-DE-1996-x-prv1', true, 'en'), Locale::lookup(['de-DE', 'fr'], 'de-DE-1996'), Locale::lookup(['fr'], 'de'), Locale::lookup([], 'de', false, 'en'), Locale::lookup(['fr'], 'de', false, 'en')] => array ( 0 => false, 1 => true, 2 => true, 3 => 'de_de_1996', 4 => 'de-DE', 5 => '', 6 => '', 7 => 'en',)
Locale::lookup([1], 'de') => TypeError: Locale::lookup(): Argument #2 ($locale) must only contain string values
[Locale::acceptFromHttp('xx, fr-CH;q=0.9, en;q=0.8'), Locale::acceptFromHttp('zz'), Locale::isRightToLeft('ar'), Locale::addLikelySubtags('zh_TW'), Locale::minimizeSubtags('en_Latn_US')] => array ( 0 => 'fr_CH', 1 => false, 2 => true, 3 => 'zh_Hant_TW', 4 => 'en',)
Locale::acceptFromHttp(str_repeat('a', 200)) => false {Locale::acceptFromHttp(): locale string too long: U_ILLEGAL_ARGUMENT_ERROR}
Locale::getRegion(str_repeat('a', 200)) => NULL {Locale::getRegion(): Locale string too long, should be no longer than 156 characters: U_ILLEGAL_ARGUMENT_ERROR}
Locale::getDisplayName(str_repeat('a', 200)) => false {Locale::getDisplayName(): name too long: U_ILLEGAL_ARGUMENT_ERROR}
Locale::getRegion("a\0") => ValueError: Locale::getRegion(): Argument #1 ($locale) must not contain any null bytes
[($o = new Collator('sv_SE'))->compare('ä', 'z'), $o->getLocale(0), $o->getLocale(1), $o->getStrength(), $o->setAttribute(Collator::NUMERIC_COLLATION, Collator::ON), collator_compare($o, 'a10', 'a9'), $o->getAttribute(7), strlen($o->getSortKey('abc')), $o->getErrorMessage()] => array ( 0 => 1, 1 => 'sv', 2 => 'sv', 3 => 2, 4 => true, 5 => 1, 6 => 17, 7 => 7, 8 => 'U_ZERO_ERROR',)
[$p = ['b', 'Ä', '10', 9, 'a', '1e1', 2.5], $o->sort($p), $p, $o->asort($p, Collator::SORT_STRING), $p, $o->sortWithSortKeys($p), $p] => array ( 0 =>  array ( 0 => 'b', 1 => 'Ä', 2 => '10', 3 => 9, 4 => 'a', 5 => '1e1', 6 => 2.5, ), 1 => true, 2 =>  array ( 0 => 2.5, 1 => 9, 2 => '10', 3 => '1e1', 4 => 'a', 5 => 'b', 6 => 'Ä', ), 3 => true, 4 =>  array ( 3 => '1e1', 0 => 2.5, 1 => 9, 2 => '10', 4 => 'a', 5 => 'b', 6 => 'Ä', ), 5 => true, 6 =>  array ( 0 => 2.5, 1 => 9, 2 => '1e1', 3 => '10', 4 => 'a', 5 => 'b', 6 => 'Ä', ),)
[$o->compare("\xff", 'a')] => array ( 0 => false,) {Collator::compare(): Error converting first argument to UTF-16: U_INVALID_CHAR_FOUND}
$o->getAttribute(99) => false {Collator::getAttribute(): Error getting attribute value: U_ILLEGAL_ARGUMENT_ERROR}
$o->setAttribute(99, 1) => false {Collator::setAttribute(): Error setting attribute value: U_ILLEGAL_ARGUMENT_ERROR}
$o->getLocale(9) => false {Collator::getLocale(): Error getting locale by type: U_ILLEGAL_ARGUMENT_ERROR}
clone $o => Error: Trying to clone an uncloneable object of class Collator
new Collator(str_repeat('a', 200)) => IntlException: Collator::__construct(): Locale string too long, should be no longer than 156 characters {Collator::__construct(): Locale string too long, should be no longer than 156 characters: U_ILLEGAL_ARGUMENT_ERROR}
new class extends Collator { function __construct() {} }->compare('a', 'b') => Error: Object not initialized
[($o = Transliterator::create('Any-Latin; Latin-ASCII; Lower'))->transliterate('Привет Ærø'), $o->id, (clone $o)->id, transliterator_transliterate('Upper', 'abcd', 1, 3), Transliterator::createFromRules('a <> b;', 1)->transliterate('ab'), Transliterator::create('Latin-Greek')->createInverse()->id, in_array('Latin-ASCII', Transliterator::listIDs())] => array ( 0 => 'privet aero', 1 => 'Any-Latin;Latin-ASCII;Lower', 2 => 'Any-Latin;Latin-ASCII;Lower', 3 => 'aBCd', 4 => 'aa', 5 => 'Greek-Latin', 6 => true,)
Transliterator::create('nope') => NULL {Transliterator::create(): unable to open ICU transliterator with id "nope": U_INVALID_ID}
Transliterator::create('Upper', 5) => ValueError: Transliterator::create(): Argument #2 ($direction) must be either Transliterator::FORWARD or Transliterator::REVERSE
Transliterator::createFromRules('a b > ; $x') => NULL {Transliterator::createFromRules(): unable to create ICU transliterator from rules (parse error at offset 8, after "a b > ; ", before or at "$x"): U_MISSING_OPERATOR}
[2] transliterator_transliterate(): Could not create transliterator with ID "nope" (transliterator_transliterate(): unable to open ICU transliterator with id "nope": U_INVALID_ID)
transliterator_transliterate('nope', 'a') => false {transliterator_transliterate(): unable to open ICU transliterator with id "nope": U_INVALID_ID}
$o->transliterate('abc', 5) => false {Transliterator::transliterate(): Neither "start" nor the "end" arguments can exceed the number of UTF-16 code units (in this case, 3): U_ILLEGAL_ARGUMENT_ERROR}
$o->transliterate('abc', 2, 1) => ValueError: Transliterator::transliterate(): Argument #2 ($start) must be less than or equal to argument #3 ($end)
$o->transliterate('abc', -1) => ValueError: Transliterator::transliterate(): Argument #2 ($start) must be greater than or equal to 0
$o->transliterate('abc', 0, -2) => ValueError: Transliterator::transliterate(): Argument #3 ($end) must be greater than or equal to -1
$o->transliterate("\xff") => false {Transliterator::transliterate(): String conversion of string to UTF-16 failed: U_INVALID_CHAR_FOUND}
[8192] ini_set(): Using a value different than 0 for intl.error_level is deprecated, as the intl.error_level INI setting is deprecated. Instead the intl.use_exceptions INI setting should be enabled to throw exceptions on errors or intl_get_error_code()/intl_get_error_message() should be used to manually deal with errors
[2] grapheme_strlen(): Error converting input string to UTF-16
[ini_set('intl.error_level', E_WARNING), grapheme_strlen("\xff"), ini_set('intl.error_level', 0)] => array ( 0 => '0', 1 => NULL, 2 => '2',) {grapheme_strlen(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND}
[ini_set('intl.use_exceptions', 1), grapheme_strlen("\xff")] => IntlException: grapheme_strlen(): Error converting input string to UTF-16 {grapheme_strlen(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND}
