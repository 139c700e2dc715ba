/* MessageFormatter; see message.h. */
#include "ext/intl/format/message.h"
#include "ext/intl/format/message_formatter.stub.h"
#include "ext/intl/time/time.h"

typedef struct Message {
    String *locale, *pattern; /* which ICU has accepted */
} Message;

static Cursor cursor_over(const Wide *text)
{
    return (Cursor){text->units, text->units + text->length};
}

/* False after intl_fail. */
static bool check_pattern(const char *locale, const String *pattern, IntlError *own, const char *complaint)
{
    SCOPED_WIDE text = wide_of(pattern);
    if (!intl_check(own, text.status, "error converting pattern to UTF-16"))
        return false;
    if (message_nests_too_deeply(cursor_over(&text))) {
        intl_fail(own, U_INDEX_OUTOFBOUNDS_ERROR, "pattern nests more than %d arguments", MAX_ARGUMENT_DEPTH);
        return false;
    }
    UParseError where = {0};
    icu.umsg_close(icu.umsg_open(text.length ? text.units : NULL, text.length, locale, &where, &text.status));
    if (text.status != U_PATTERN_SYNTAX_ERROR)
        return intl_check(own, text.status, complaint);
    String *reason = describe_parse_error(&where);
    intl_fail(own, text.status, "pattern syntax error (%s)", reason->data);
    string_release(reason);
    return false;
}

/* Arguments: each is converted once, to the type that the pattern uses it as. */

typedef enum Usage { USED_AS_TEXT, USED_AS_FLOAT, USED_AS_INT, USED_AS_TIME } Usage;

static Usage usage_of(const Argument *argument)
{
    if (argument->kind == ARGUMENT_PLAIN || argument->kind == ARGUMENT_SELECT)
        return USED_AS_TEXT;
    if (argument->kind == ARGUMENT_DATE || argument->kind == ARGUMENT_TIME)
        return USED_AS_TIME;
    return argument->kind == ARGUMENT_NUMBER && cursor_is(argument->style, "integer") ? USED_AS_INT
                                                                                      : USED_AS_FLOAT;
}

/* False if an argument is used in two ways. */
static bool collect_usages(Cursor message, ArgumentKind parent, Array **usages)
{
    Argument argument;
    for (Token token; (token = message_next(&message, parent, NULL, &argument)) != TOKEN_END;) {
        if (token != TOKEN_ARGUMENT)
            continue;
        String *key = argument_key(&argument);
        Value *known = array_slot_string(usages, key);
        string_release(key);
        if (known->type == TYPE_INT && known->integer != usage_of(&argument))
            return false;
        *known = value_int(usage_of(&argument));
        plural_offset(&argument.style);
        for (Branch branch;
             argument.kind >= ARGUMENT_CHOICE && branch_next(&argument.style, argument.kind, &branch);) {
            if (!collect_usages(branch.message, argument.kind, usages))
                return false;
        }
    }
    return true;
}

/* These give false after a failure. */

static Value convert_text(Value value, IntlError *own)
{
    String *string = value_to_string(value);
    if (!string)
        return value_bool(false);
    SCOPED_WIDE text = wide_of(string);
    if (U_SUCCESS(text.status))
        return value_string(string);
    intl_fail(own, text.status, "Invalid UTF-8 data in string argument: '%s'", string->data);
    string_release(string);
    return value_bool(false);
}

static Value convert(Value value, const Value *usage, const String *key, IntlError *own)
{
    if (!usage && value.type > TYPE_STRING)
        return intl_fail(own, U_ILLEGAL_ARGUMENT_ERROR,
                         "No strategy to convert the value given for the argument with key '%s' is available",
                         key->data);
    if (!usage)
        return value_null();
    UDate time;
    switch ((Usage)usage->integer) {
    case USED_AS_TEXT: return convert_text(value, own);
    case USED_AS_FLOAT: return value_float(value_to_float(value));
    case USED_AS_INT:
        if (value.type == TYPE_FLOAT && !float_fits_int(value.real))
            return intl_fail(own, U_ILLEGAL_ARGUMENT_ERROR,
                             "Found PHP float with absolute value too large for 64 bit integer argument");
        return value_int(value_to_int(value));
    default:
        if (milliseconds_of_value(value, own, &time))
            return value_float(time);
        return intl_fail(own, U_ILLEGAL_ARGUMENT_ERROR,
                         "The argument for key '%s' cannot be used as a date or time", key->data);
    }
}

static bool convert_all(Array **converted, const Array *values, const Array *usages, IntlError *own)
{
    array_each(entry, values) {
        ArrayKey key = entry_key(entry);
        if (!key.string && (key.integer < 0 || key.integer > INT32_MAX))
            return intl_check(own, U_ILLEGAL_ARGUMENT_ERROR, "Found negative or too large array key");
        String *name = value_to_string(key_value(key));
        Value value = convert(entry_value(entry), array_find(usages, key), name, own);
        string_release(name);
        array_set(converted, key, value);
        if (value.type == TYPE_BOOL || exception_pending())
            return false;
    }
    return true;
}

/* Formatting */

typedef struct Rendering {
    Wide output;
    const char *locale;
    Array *values;
} Rendering;

static bool has_text(Cursor selector, const Wide *text)
{
    return selector.end - selector.at == text->length &&
           memcmp(selector.at, text->units, (size_t)text->length * sizeof(UChar)) == 0;
}

static Cursor choose_by_limit(Cursor style, double number)
{
    Cursor chosen = {0};
    for (Branch branch; branch_next(&style, ARGUMENT_CHOICE, &branch); chosen = branch.message) {
        double limit = cursor_number(branch.selector);
        if (chosen.at && !(branch.selector.end[-1] == '<' ? number > limit : number >= limit))
            break;
    }
    return chosen;
}

/* An exact value wins over the keyword, and that over "other". */
static Cursor choose_by_keyword(Cursor style, ArgumentKind kind, const Wide *keyword, double number)
{
    Cursor matching = {0}, other = {0};
    for (Branch branch; branch_next(&style, kind, &branch);) {
        Cursor selector = branch.selector;
        if (*selector.at == '=' && cursor_number((Cursor){selector.at + 1, selector.end}) == number)
            return branch.message;
        if (!matching.at && has_text(selector, keyword))
            matching = branch.message;
        if (!other.at && cursor_is(selector, "other"))
            other = branch.message;
    }
    return matching.at ? matching : other;
}

static void render(Rendering *rendering, Cursor message, ArgumentKind parent, double count);

static void render_argument(Rendering *rendering, Argument *argument, Value value)
{
    ArgumentKind kind = argument->kind;
    if (kind == ARGUMENT_PLAIN || kind == ARGUMENT_SELECT) {
        SCOPED_WIDE text = wide_of(value.string);
        if (kind == ARGUMENT_PLAIN)
            wide_append(&rendering->output, text.units, text.length);
        else
            render(rendering, choose_by_keyword(argument->style, kind, &text, 0), kind, 0);
    } else if (kind == ARGUMENT_CHOICE) {
        render(rendering, choose_by_limit(argument->style, value.real), kind, 0);
    } else if (kind > ARGUMENT_CHOICE) {
        double count = value.real - plural_offset(&argument->style);
        SCOPED_WIDE category = plural_category(kind, rendering->locale, count);
        render(rendering, choose_by_keyword(argument->style, kind, &category, value.real), kind, count);
    } else {
        append_formatted(&rendering->output, argument, rendering->locale, value);
    }
}

/* `count` is what # stands for. */
static void render(Rendering *rendering, Cursor message, ArgumentKind parent, double count)
{
    Wide *output = &rendering->output;
    Argument argument;
    for (Token token; (token = message_next(&message, parent, output, &argument)) != TOKEN_END;) {
        if (token == TOKEN_NUMBER_SIGN) {
            append_formatted(output, &(Argument){.kind = ARGUMENT_NUMBER}, rendering->locale,
                             value_float(count));
            continue;
        }
        String *key = argument_key(&argument);
        const Value *value = array_find_string(rendering->values, key);
        string_release(key);
        if (value) {
            render_argument(rendering, &argument, *value);
            continue;
        }
        wide_append(output, u"{", 1);
        wide_append(output, argument.name.at, (int32_t)(argument.name.end - argument.name.at));
        wide_append(output, u"}", 1);
    }
}

static Value format(const char *locale, const String *source, const Array *values, IntlError *own)
{
    SCOPED_WIDE pattern = wide_of(source);
    String *own_locale = string_from_chars(locale); /* a conversion may change the default one */
    Rendering rendering = {wide_new(), own_locale->data, array_empty()};
    Array *usages = array_empty();
    Value result = value_bool(false);
    if (!collect_usages(cursor_over(&pattern), ARGUMENT_PLAIN, &usages)) {
        intl_fail(own, U_ARGUMENT_TYPE_MISMATCH, "Inconsistent types declared for an argument");
    } else if (convert_all(&rendering.values, values, usages, own)) {
        render(&rendering, cursor_over(&pattern), ARGUMENT_PLAIN, 0);
        result = wide_result(&rendering.output, own, "The call to ICU MessageFormat::format has failed");
    }
    wide_free(&rendering.output);
    array_release(rendering.values);
    array_release(usages);
    string_release(own_locale);
    return result;
}

/* Parsing. Each step gives UNDEF if the text does not fit. */

static bool take_text(Cursor *input, const Wide *text)
{
    bool is_there = input->end - input->at >= text->length &&
                    has_text((Cursor){input->at, input->at + text->length}, text);
    input->at += is_there ? text->length : 0;
    return is_there;
}

/* It runs up to the literal text that follows it in the pattern. */
static Value parse_plain(Cursor *input, Cursor rest_of_pattern)
{
    SCOPED_WIDE ending = wide_new();
    message_next(&rest_of_pattern, ARGUMENT_PLAIN, &ending, &(Argument){0});
    const UChar *start = input->at;
    const UChar *end =
        ending.length ? icu.u_strFindFirst(start, (int32_t)(input->end - start), ending.units, ending.length)
                      : input->end;
    if (!end)
        return value_undef();
    input->at = end;
    return value_string(string_of_units(start, (int32_t)(end - start)));
}

static Value number_value(double number)
{
    return float_is_integral(number) ? value_int((int64_t)number) : value_float(number);
}

/* The limit of the longest branch that matches. */
static Value parse_choice(Cursor *input, Cursor style)
{
    Value limit = value_undef();
    Cursor start = *input;
    for (Branch branch; branch_next(&style, ARGUMENT_CHOICE, &branch);) {
        SCOPED_WIDE text = wide_new();
        Cursor attempt = start;
        if (message_next(&branch.message, ARGUMENT_CHOICE, &text, &(Argument){0}) == TOKEN_END &&
            take_text(&attempt, &text) && attempt.at > input->at) {
            *input = attempt;
            limit = value_float(cursor_number(branch.selector));
        }
    }
    return limit;
}

static Value parse_formatted(Cursor *input, const Argument *argument, const char *locale)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t used = 0, length = (int32_t)(input->end - input->at);
    Value value;
    if (usage_of(argument) == USED_AS_TIME) {
        UDateFormat *dates = open_date_format(argument, locale, &status);
        value = number_value(icu.udat_parse(dates, input->at, length, &used, &status) / U_MILLIS_PER_SECOND);
        icu.udat_close(dates);
    } else {
        UNumberFormat *numbers = open_number_format(argument, locale, &status);
        value = U_SUCCESS(status)
                    ? number_value(icu.unum_parseDouble(numbers, input->at, length, &used, &status))
                    : value_undef();
        icu.unum_close(numbers);
    }
    if (U_FAILURE(status))
        return value_undef();
    input->at += used;
    return value;
}

static UErrorCode parse_into(Array **values, Cursor pattern, Cursor input, const char *locale)
{
    for (;;) {
        SCOPED_WIDE literal = wide_new();
        Argument argument;
        Token token = message_next(&pattern, ARGUMENT_PLAIN, &literal, &argument);
        if (token != TOKEN_END && (*argument.name.at < '0' || *argument.name.at > '9'))
            return U_ARGUMENT_TYPE_MISMATCH;
        if (!take_text(&input, &literal))
            return U_MESSAGE_PARSE_ERROR;
        if (token == TOKEN_END)
            return U_ZERO_ERROR;
        if (argument.kind > ARGUMENT_CHOICE)
            return U_UNSUPPORTED_ERROR;
        Value value = argument.kind == ARGUMENT_PLAIN    ? parse_plain(&input, pattern)
                      : argument.kind == ARGUMENT_CHOICE ? parse_choice(&input, argument.style)
                                                         : parse_formatted(&input, &argument, locale);
        if (value.type == TYPE_UNDEF)
            return U_MESSAGE_PARSE_ERROR;
        int64_t index = (int64_t)cursor_number(argument.name);
        while (array_count(*values) < index)
            array_append(values, value_int(0));
        array_set_int(values, index, value);
    }
}

static Value parse(const char *locale, const String *source, const String *string, IntlError *own)
{
    SCOPED_WIDE pattern = wide_of(source), input = wide_of(string);
    if (!intl_check(own, input.status, "Converting parse string failed"))
        return value_bool(false);
    Array *values = array_empty();
    if (intl_check(own, parse_into(&values, cursor_over(&pattern), cursor_over(&input), locale),
                   "Parsing failed"))
        return value_array(values);
    array_release(values);
    return value_bool(false);
}

/* The class */

static void free_message(Object *object)
{
    Message *message = intl_take_handle(object);
    if (!message)
        return;
    string_release(message->locale);
    string_release(message->pattern);
    heap_free(message, sizeof(*message));
}

static void store(Object *object, const char *locale, String *pattern)
{
    Message *message = intl_state(object)->handle = heap_alloc_zeroed(sizeof(Message));
    *message = (Message){string_from_chars(locale), string_retain(pattern)};
}

static void clone_message(Object *copy, Object *original)
{
    const Message *message = intl_handle_to_clone(original, "MessageFormatter");
    if (message)
        store(copy, message->locale->data, message->pattern);
}

const NativeClass native_MessageFormatter = {
    .size = sizeof(IntlObject), .free = free_message, .clone = clone_message};

static Message *message_of(Object *self)
{
    return intl_handle(self, "MessageFormatter");
}

static bool construct(Object *self, const String *locale, String *pattern)
{
    if (!intl_begin_constructing(self, "MessageFormatter") || !check_locale_length(locale->data) ||
        !check_pattern(locale_or_default(locale), pattern, NULL, "message formatter creation failed"))
        return false;
    store(self, locale_or_default(locale), pattern);
    return true;
}

Value php_MessageFormatter___construct(Object *self, String *locale, String *pattern)
{
    return construct(self, locale, pattern) ? value_null() : intl_throw_last();
}

Value php_msgfmt_create(String *locale, String *pattern)
{
    Object *object = object_new(class_MessageFormatter());
    return intl_object_or_null(object, construct(object, locale, pattern));
}

static bool begin_once(const String *locale, const String *pattern)
{
    return intl_begin() && check_locale_length(locale->data) &&
           check_pattern(locale_or_default(locale), pattern, NULL, "Creating message formatter failed");
}

Value php_msgfmt_format_message(String *locale, String *pattern, Array *values)
{
    return begin_once(locale, pattern) ? format(locale_or_default(locale), pattern, values, NULL)
                                       : value_bool(false);
}

Value php_msgfmt_parse_message(String *locale, String *pattern, String *message)
{
    return begin_once(locale, pattern) ? parse(locale_or_default(locale), pattern, message, NULL)
                                       : value_bool(false);
}

Value php_MessageFormatter_format(Object *self, Array *values)
{
    const Message *message = message_of(self);
    return message ? format(message->locale->data, message->pattern, values, error_of(self)) : value_thrown();
}

Value php_MessageFormatter_parse(Object *self, String *string)
{
    const Message *message = message_of(self);
    return message ? parse(message->locale->data, message->pattern, string, error_of(self)) : value_thrown();
}

Value php_MessageFormatter_setPattern(Object *self, String *pattern)
{
    Message *message = message_of(self);
    if (!message ||
        !check_pattern(message->locale->data, pattern, error_of(self), "Error setting symbol value"))
        return value_bool(false);
    string_release(message->pattern);
    message->pattern = string_retain(pattern);
    return value_bool(true);
}

Value php_MessageFormatter_getPattern(Object *self)
{
    const Message *message = message_of(self);
    return message ? value_string(string_retain(message->pattern)) : value_thrown();
}

Value php_MessageFormatter_getLocale(Object *self)
{
    const Message *message = message_of(self);
    return message ? value_string(string_retain(message->locale)) : value_thrown();
}
