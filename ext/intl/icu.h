/* The part of ICU's C API that is used. Its common library comes in with the other. */
#pragma once

#include "vm/builtin/shared_library.h"

#include <unicode/ubrk.h>
#include <unicode/ucal.h>
#include <unicode/uchar.h>
#include <unicode/ucol.h>
#include <unicode/udat.h>
#include <unicode/udatpg.h>
#include <unicode/uidna.h>
#include <unicode/ulistformatter.h>
#include <unicode/uloc.h>
#include <unicode/umsg.h>
#include <unicode/unorm2.h>
#include <unicode/unum.h>
#include <unicode/unumberformatter.h>
#include <unicode/upluralrules.h>
#include <unicode/ures.h>
#include <unicode/usearch.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

// clang-format off
#define ICU_SYMBOLS(X) \
    X(u_charAge) X(u_charDigitValue) X(u_charDirection) X(u_charFromName) X(u_charMirror) X(u_charName) \
    X(u_charType) X(u_digit) X(u_enumCharNames) X(u_enumCharTypes) X(u_errorName) X(u_foldCase) \
    X(u_forDigit) X(u_getBidiPairedBracket) X(u_getCombiningClass) X(u_getFC_NFKC_Closure) \
    X(u_getIntPropertyMaxValue) X(u_getIntPropertyMinValue) X(u_getIntPropertyValue) X(u_getNumericValue) \
    X(u_getPropertyEnum) X(u_getPropertyName) X(u_getPropertyValueEnum) X(u_getPropertyValueName) \
    X(u_getUnicodeVersion) X(u_hasBinaryProperty) X(u_isIDIgnorable) X(u_isIDPart) X(u_isIDStart) \
    X(u_isISOControl) X(u_isJavaIDPart) X(u_isJavaIDStart) X(u_isJavaSpaceChar) X(u_isMirrored) \
    X(u_isUAlphabetic) X(u_isULowercase) X(u_isUUppercase) X(u_isUWhiteSpace) X(u_isWhitespace) X(u_isalnum) \
    X(u_isalpha) X(u_isbase) X(u_isblank) X(u_iscntrl) X(u_isdefined) X(u_isdigit) X(u_isgraph) X(u_islower) \
    X(u_isprint) X(u_ispunct) X(u_isspace) X(u_istitle) X(u_isupper) X(u_isxdigit) X(u_strFindFirst) \
    X(u_strFromUTF8) X(u_strToUTF8WithSub) X(u_strchr) X(u_strcmp) X(u_strlen) X(u_tolower) X(u_totitle) \
    X(u_toupper) X(ublock_getCode) X(ubrk_close) X(ubrk_next) X(ubrk_open) X(ubrk_setText) X(ubrk_setUText) \
    X(ucal_add) X(ucal_clear) X(ucal_clearField) X(ucal_clone) X(ucal_close) X(ucal_countAvailable) \
    X(ucal_equivalentTo) X(ucal_get) X(ucal_getAttribute) X(ucal_getAvailable) \
    X(ucal_getCanonicalTimeZoneID) X(ucal_getDayOfWeekType) X(ucal_getDefaultTimeZone) \
    X(ucal_getFieldDifference) X(ucal_getGregorianChange) X(ucal_getKeywordValuesForLocale) X(ucal_getLimit) \
    X(ucal_getLocaleByType) X(ucal_getMillis) X(ucal_getNow) X(ucal_getTZDataVersion) X(ucal_getTimeZoneID) \
    X(ucal_getTimeZoneIDForWindowsID) X(ucal_getTimeZoneOffsetFromLocal) X(ucal_getTimeZoneTransitionDate) \
    X(ucal_getType) X(ucal_getWeekendTransition) X(ucal_getWindowsTimeZoneID) X(ucal_inDaylightTime) \
    X(ucal_isSet) X(ucal_isWeekend) X(ucal_open) X(ucal_openTimeZoneIDEnumeration) X(ucal_roll) X(ucal_set) \
    X(ucal_setAttribute) X(ucal_setGregorianChange) X(ucal_setMillis) X(ucal_setTimeZone) X(ucol_close) \
    X(ucol_equal) X(ucol_getAttribute) X(ucol_getLocaleByType) X(ucol_getSortKey) X(ucol_open) \
    X(ucol_setAttribute) X(ucol_setStrength) X(ucol_strcoll) X(ucol_strcollUTF8) X(udat_applyPattern) \
    X(udat_clone) X(udat_close) X(udat_format) X(udat_getCalendar) X(udat_getLocaleByType) X(udat_isLenient) \
    X(udat_open) X(udat_parse) X(udat_parseCalendar) X(udat_setCalendar) X(udat_setLenient) \
    X(udat_toPattern) X(udatpg_clone) X(udatpg_close) X(udatpg_getBestPattern) X(udatpg_open) X(uenum_close) \
    X(uenum_unext) X(uidna_close) X(uidna_nameToASCII_UTF8) X(uidna_nameToUnicodeUTF8) X(uidna_openUTS46) \
    X(ulistfmt_close) X(ulistfmt_format) X(ulistfmt_openForType) X(uloc_acceptLanguageFromHTTP) \
    X(uloc_addLikelySubtags) X(uloc_canonicalize) X(uloc_getCountry) X(uloc_getDefault) \
    X(uloc_getDisplayCountry) X(uloc_getDisplayLanguage) X(uloc_getDisplayName) X(uloc_getDisplayScript) \
    X(uloc_getDisplayVariant) X(uloc_getISO3Language) X(uloc_getKeywordValue) X(uloc_getLanguage) \
    X(uloc_getScript) X(uloc_getVariant) X(uloc_isRightToLeft) X(uloc_minimizeSubtags) X(uloc_openKeywords) \
    X(umsg_close) X(umsg_open) X(unorm2_getNFCInstance) X(unorm2_getNFDInstance) \
    X(unorm2_getNFKCCasefoldInstance) X(unorm2_getNFKCInstance) X(unorm2_getNFKDInstance) \
    X(unorm2_getRawDecomposition) X(unorm2_isNormalized) X(unorm2_normalize) X(unum_applyPattern) \
    X(unum_clone) X(unum_close) X(unum_formatDouble) X(unum_formatDoubleCurrency) X(unum_formatInt64) \
    X(unum_getAttribute) X(unum_getDoubleAttribute) X(unum_getLocaleByType) X(unum_getSymbol) \
    X(unum_getTextAttribute) X(unum_open) X(unum_parse) X(unum_parseDouble) X(unum_parseDoubleCurrency) \
    X(unum_parseInt64) X(unum_setAttribute) X(unum_setDoubleAttribute) X(unum_setSymbol) \
    X(unum_setTextAttribute) X(unum_toPattern) X(unumf_close) X(unumf_closeResult) X(unumf_formatDouble) \
    X(unumf_openForSkeletonAndLocale) X(unumf_openResult) X(unumf_resultToString) X(uplrules_close) \
    X(uplrules_openForType) X(uplrules_selectFormatted) X(ures_close) X(ures_getBinary) X(ures_getByIndex) \
    X(ures_getByKey) X(ures_getInt) X(ures_getIntVector) X(ures_getKey) X(ures_getSize) X(ures_getString) \
    X(ures_getStringByIndex) X(ures_getType) X(ures_open) X(ures_openAvailableLocales) X(ures_openDirect) \
    X(usearch_close) X(usearch_following) X(usearch_getCollator) X(usearch_next) X(usearch_open) \
    X(usearch_reset) X(usearch_setAttribute) X(uset_close) X(uset_openPatternOptions) \
    X(uspoof_areConfusableUTF8) X(uspoof_check2UTF8) X(uspoof_clone) X(uspoof_close) X(uspoof_open) \
    X(uspoof_setAllowedChars) X(uspoof_setAllowedLocales) X(uspoof_setChecks) X(uspoof_setRestrictionLevel) \
    X(utext_close) X(utext_openUTF8) X(utrans_clone) X(utrans_close) X(utrans_getUnicodeID) \
    X(utrans_openIDs) X(utrans_openInverse) X(utrans_openU) X(utrans_transUChars)
// clang-format on

SHARED_LIBRARY_DECLARE(icu, ICU_SYMBOLS);
