/* What the parts of intl share: error state, UTF-16 text, and objects around a handle of ICU's. */
#pragma once

#include "ext/intl/icu.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

enum { INTL_MAX_LOCALE_LENGTH = ULOC_FULLNAME_CAPACITY - 1 };

/* Errors. The request remembers its last one, and so does each object. */

typedef struct IntlError {
    UErrorCode code;
    String *message; /* or NULL */
} IntlError;

/* Loads ICU; false if that threw. The second also forgets the request's last error. */
bool intl_load(void);
bool intl_begin(void);
/* Notes the failure in the request and in `own`, which may be NULL; warns or throws if so set. Gives false.
 */
Value intl_fail(IntlError *own, UErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
/* True, or as intl_fail. */
bool intl_check(IntlError *own, UErrorCode code, const char *message);
/* With the request's last error, such as "f(): what went wrong: U_PARSE_ERROR". */
String *intl_last_message(void);
/* For a constructor that failed: makes the request's last error an IntlException, if nothing was thrown. */
Value intl_throw_last(void);
/* For a factory: takes the object, and gives it, or null if it is not constructed. */
Value intl_object_or_null(Object *object, bool is_constructed);
String *describe_parse_error(const UParseError *where);
/* Of a method's argument, which comes one later if the method was called as its function. */
uint32_t method_position(uint32_t position);

/* UTF-16 text on the request's heap. */

typedef struct Wide {
    UChar *units;
    int32_t length, capacity;
    UErrorCode status; /* of making it */
} Wide;

void wide_free(Wide *text);
/* Declares one that is freed at the end of its scope. */
#define SCOPED_WIDE __attribute__((cleanup(wide_free))) Wide

Wide wide_of_span(Span utf8);
/* Empty, with some room, for WIDE_FILL. */
Wide wide_new(void);
void wide_append(Wide *text, const UChar *units, int32_t count);
/* If the call that filled it lacked room, makes room. */
bool wide_must_retry(Wide *text);
/* WIDE_FILL(text, icu.udat_toPattern(format, false, text.units, text.capacity, &text.status)); */
#define WIDE_FILL(text, call) \
    do \
        (text).length = (call); \
    while (wide_must_retry(&(text)))

/* A lone surrogate becomes U+FFFD. */
String *string_of_units(const UChar *units, int32_t count);
/* The text as a string, or as intl_fail if making it failed. */
Value wide_result(const Wide *text, IntlError *own, const char *complaint);

bool is_ascii(const String *string);
/* False after intl_fail. */
bool is_one_code_point(const String *string, UChar32 *point);

static inline Wide wide_of(const String *utf8)
{
    return wide_of_span(string_span(utf8));
}

static inline bool fits_int32(int64_t number)
{
    return number >= INT32_MIN && number <= INT32_MAX;
}

static inline int32_t clamp_to_int32(int64_t number)
{
    return (int32_t)MAX(MIN(number, INT32_MAX), INT32_MIN);
}

/* Objects */

typedef struct IntlObject {
    void *handle; /* NULL until it is constructed */
    IntlError error;
} IntlObject;

static inline IntlObject *intl_state(Object *object)
{
    return NATIVE_STATE(IntlObject, object);
}

static inline IntlError *error_of(Object *object)
{
    return &intl_state(object)->error;
}

/* Starts a method: forgets the last errors. NULL after throwing "Found unconstructed NAME". */
void *intl_handle(Object *object, const char *name);
/* Starts a constructor. False if it threw. */
bool intl_begin_constructing(Object *object, const char *name);
/* For a NativeClass's `free`: gives up the state, and returns the handle for the caller to close. */
void *intl_take_handle(Object *object);
/* For a NativeClass's `clone`: the original's handle, or NULL after throwing. */
void *intl_handle_to_clone(Object *original, const char *name);

#define INTL_CLASS(free_hook, ...) \
    { \
        .size = sizeof(IntlObject), .holds_external_memory = true, .free = (free_hook), __VA_ARGS__ \
    }

/* Locales */

const char *default_locale(void);
/* The default for NULL and for the empty string. The second gives the root locale for a malformed name. */
const char *locale_as_given(const String *locale);
const char *locale_or_default(const String *locale);
/* False after intl_fail. The second also throws for an unknown language, which is the first argument's. */
bool check_locale_length(const char *locale);
bool check_locale(const char *locale);

/* Takes the enumeration, and gives a list of its strings. */
Array *list_of_enumeration(UEnumeration *items);
