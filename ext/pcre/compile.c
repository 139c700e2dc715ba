/* From PHP's delimited syntax to PCRE2's machine code. */
#include "ext/pcre/pattern.h"

#include "ext/standard/string/search.h"
#include "vm/request/diagnostics.h"

#include <stdlib.h>

/* The closing delimiter, or NULL. Brackets nest. */
static const char *find_closer(Span text, char opener, char closer)
{
    size_t depth = 1;
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\\')
            i++;
        else if (text.data[i] == closer && --depth == 0)
            return text.data + i;
        else if (text.data[i] == opener)
            depth++;
    }
    return NULL;
}

static bool split_source(Span source, Span *body, Span *modifiers)
{
    while (source.length && char_is_space(source.data[0]))
        source = span_from(source, 1);
    if (!source.length) {
        builtin_warning("Empty regular expression");
        return false;
    }
    char opener = source.data[0];
    if (char_is_alnum(opener) || opener == '\\' || opener == '\0') {
        builtin_warning("Delimiter must not be alphanumeric, backslash, or NUL byte");
        return false;
    }
    const char *bracket = strchr("([{<", opener) ? strchr("()[]{}<>", opener) : NULL;
    char closer = bracket ? bracket[1] : opener;
    const char *end = find_closer(span_from(source, 1), opener, closer);
    if (!end) {
        builtin_warning("No ending %sdelimiter '%c' found", bracket ? "matching " : "", closer);
        return false;
    }
    *body = span_between(source.data + 1, end);
    *modifiers = span_between(end + 1, span_end(source));
    return true;
}

static bool parse_modifiers(Span modifiers, uint32_t *options)
{
    for (size_t i = 0; i < modifiers.length; i++) {
        switch (modifiers.data[i]) {
        case 'i': *options |= PCRE2_CASELESS; break;
        case 'm': *options |= PCRE2_MULTILINE; break;
        case 'n': *options |= PCRE2_NO_AUTO_CAPTURE; break;
        case 's': *options |= PCRE2_DOTALL; break;
        case 'x': *options |= PCRE2_EXTENDED; break;
        case 'u': *options |= PCRE2_UTF | PCRE2_UCP; break;
        case 'A': *options |= PCRE2_ANCHORED; break;
        case 'D': *options |= PCRE2_DOLLAR_ENDONLY; break;
        case 'J': *options |= PCRE2_DUPNAMES; break;
        case 'U': *options |= PCRE2_UNGREEDY; break;
        case 'S':
        case 'X':
        case ' ':
        case '\n':
        case '\r': break;
        case '\0': builtin_warning("NUL byte is not a valid modifier"); return false;
        default: builtin_warning("Unknown modifier '%c'", modifiers.data[i]); return false;
        }
    }
    return true;
}

static pcre2_code *compile_body(Span body, uint32_t options)
{
    int error;
    size_t offset;
    if (options & PCRE2_UTF)
        options |= PCRE2_NEVER_BACKSLASH_C; /* it could end a match inside a character */
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)body.data, body.length, options, &error, &offset, NULL);
    if (!code) {
        char message[256] = "using \\C is incompatible with the 'u' modifier";
        if (error != PCRE2_ERROR_BACKSLASH_C_CALLER_DISABLED)
            pcre2_get_error_message(error, (PCRE2_UCHAR *)message, sizeof(message));
        builtin_warning("Compilation failed: %s at offset %zu", message, offset);
    }
    return code;
}

static uint32_t code_property(const pcre2_code *code, uint32_t what)
{
    uint32_t answer = 0;
    pcre2_pattern_info(code, what, &answer);
    return answer;
}

/* For "(?=a)b?a", PCRE2 10.42 concludes that a match needs two of "a", and skips subjects that have one. */
static bool may_miss_matches(const pcre2_code *code, Span body)
{
    return code_property(code, PCRE2_INFO_FIRSTCODETYPE) == 1 &&
           code_property(code, PCRE2_INFO_LASTCODETYPE) == 1 &&
           (code_property(code, PCRE2_INFO_FIRSTCODEUNIT) | 0x20) ==
               (code_property(code, PCRE2_INFO_LASTCODEUNIT) | 0x20) &&
           span_find(body, SPAN("(?="));
}

/* An entry of PCRE2's table is a big-endian group number and a name; they are sorted by name. */
static void read_names(Pattern *pattern)
{
    const unsigned char *entry;
    uint32_t entry_size = code_property(pattern->code, PCRE2_INFO_NAMEENTRYSIZE);
    pcre2_pattern_info(pattern->code, PCRE2_INFO_NAMETABLE, &entry);
    pattern->names = checked_calloc(pattern->group_count, sizeof(String *));
    const String *previous = NULL;
    for (uint32_t i = 0; i < pattern->name_count; i++, entry += entry_size) {
        String *name = string_intern_for(&pattern->strings, span_of((const char *)entry + 2));
        pattern->names[entry[0] << 8 | entry[1]] = name;
        pattern->may_repeat_names |= name == previous;
        previous = name;
    }
}

/* Most tries of an anchored pattern fail at the first byte, and need not enter PCRE2 at all. */
static ByteSet possible_first_bytes(const pcre2_code *code)
{
    ByteSet set;
    memset(&set, 0xFF, sizeof(set));
    if (!(code_property(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_ANCHORED))
        return set;
    const uint8_t *bitmap = NULL;
    uint32_t unit = code_property(code, PCRE2_INFO_FIRSTCODEUNIT);
    pcre2_pattern_info(code, PCRE2_INFO_FIRSTBITMAP, &bitmap);
    if (bitmap) {
        memcpy(&set, bitmap, sizeof(set));
    } else if (code_property(code, PCRE2_INFO_FIRSTCODETYPE) == 1 && unit < 0x80) {
        /* PCRE2 does not say whether case matters, and "k" has a third case beyond ASCII. */
        set.words[0] = set.words[1] = 0;
        byte_set_add(&set, ascii_lower((char)unit));
        byte_set_add(&set, ascii_upper((char)unit));
    }
    return set;
}

/* Zero unless it is ASCII in each of its cases, which "k" and "s" are not in Unicode. */
static char required_byte(const Pattern *pattern, uint32_t type, uint32_t which)
{
    uint32_t unit = code_property(pattern->code, which) | 0x20;
    bool is_plain = unit < 0x80 && !(pattern->is_utf && (unit == 'k' || unit == 's'));
    return code_property(pattern->code, type) == 1 && is_plain ? (char)unit : '\0';
}

static void find_required_bytes(Pattern *pattern)
{
    if (pattern->may_mark || code_property(pattern->code, PCRE2_INFO_ALLOPTIONS) & PCRE2_NO_START_OPTIMIZE)
        return;
    char first = required_byte(pattern, PCRE2_INFO_FIRSTCODETYPE, PCRE2_INFO_FIRSTCODEUNIT);
    char last = required_byte(pattern, PCRE2_INFO_LASTCODETYPE, PCRE2_INFO_LASTCODEUNIT);
    pattern->required[0] = (char)(first ? first : last);
    pattern->required[1] = (char)(last ? last : first);
}

Pattern *pattern_compile(const String *source)
{
    Span body;
    Span modifiers;
    uint32_t options = 0;
    if (!split_source(string_span(source), &body, &modifiers) || !parse_modifiers(modifiers, &options))
        return NULL;
    pcre2_code *code = compile_body(body, options);
    if (code && may_miss_matches(code, body)) {
        pcre2_code_free(code);
        code = compile_body(body, options | PCRE2_NO_START_OPTIMIZE);
    }
    if (!code)
        return NULL;

    Pattern *pattern = checked_calloc(1, sizeof(Pattern) + source->length);
    pattern->code = code;
    pattern->group_count = code_property(code, PCRE2_INFO_CAPTURECOUNT) + 1;
    pattern->name_count = code_property(code, PCRE2_INFO_NAMECOUNT);
    pattern->is_utf = code_property(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_UTF;
    pattern->may_mark = span_find(body, SPAN("(*"));
    pattern->depends_on_start = code_property(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_ANCHORED ||
                                pattern->may_mark || span_find(body, SPAN("\\G")) ||
                                span_find(body, SPAN("\\K"));
    pattern->first_bytes = possible_first_bytes(code);
    find_required_bytes(pattern);
    pattern->owners = 1;
    pattern->source_length = source->length;
    memcpy(pattern->source, source->data, source->length);
    if (pattern->name_count)
        read_names(pattern);

    size_t jit_size = 0;
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &jit_size);
    pattern->has_jit = jit_size > 0;
    pattern->run = pattern->has_jit ? run_pattern_new(body, options, code) : NULL;
    return pattern;
}

void pattern_release(Pattern *pattern)
{
    if (atomic_fetch_sub(&pattern->owners, 1) > 1)
        return;
    pcre2_code_free(pattern->code);
    string_holder_release(&pattern->strings);
    free(pattern->names);
    free(pattern->run);
    free(pattern);
}
