#include "ext/mbstring/regex/engine.h"

#include "ext/mbstring/regex/regex.stub.h"
#include "ext/mbstring/settings.h"
#include "ext/standard/encoding/settings.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

enum { CACHE_LIMIT = 4096 };

INI_SETTING(ini_regex_stack_limit, .name = "mbstring.regex_stack_limit", .default_text = "100000",
            .extension = "mbstring");
INI_SETTING(ini_regex_retry_limit, .name = "mbstring.regex_retry_limit", .default_text = "1000000",
            .extension = "mbstring");

typedef struct RegexEncoding {
    const char *names;
    const char *symbol; /* after "OnigEncoding" */
} RegexEncoding;

#define ISO_8859(part) \
    { \
        "ISO-8859-" #part "\0ISO8859-" #part "\0ISO_8859_" #part "\0ISO8859_" #part "\0", "ISO_8859_" #part \
    }

static const RegexEncoding regex_encodings[] = {
    {"UTF-8\0UTF8\0", "UTF8"},
    {"EUC-JP\0eucJP\0X-EUC-JP\0UJIS\0EUCJP-WIN\0", "EUC_JP"},
    {"UTF-16\0UTF-16BE\0", "UTF16_BE"},
    {"UTF-16LE\0", "UTF16_LE"},
    {"UCS-4\0UTF-32\0UTF-32BE\0", "UTF32_BE"},
    {"UCS-4LE\0UTF-32LE\0", "UTF32_LE"},
    {"SJIS\0CP932\0MS932\0SHIFT_JIS\0SJIS-WIN\0WINDOWS-31J\0", "SJIS"},
    {"BIG5\0BIG-5\0BIGFIVE\0CN-BIG5\0BIG-FIVE\0", "BIG5"},
    {"EUC-CN\0EUC_CN\0EUCCN\0GB-2312\0GB_2312\0", "EUC_CN"},
    {"EUC-TW\0EUCTW\0EUC_TW\0", "EUC_TW"},
    {"EUC-KR\0EUCKR\0EUC_KR\0", "EUC_KR"},
    {"KOI8R\0KOI8-R\0KOI-8R\0", "KOI8_R"},
    {"ASCII\0US-ASCII\0US_ASCII\0ISO646\0", "ASCII"},
    ISO_8859(1),
    ISO_8859(2),
    ISO_8859(3),
    ISO_8859(4),
    ISO_8859(5),
    ISO_8859(6),
    ISO_8859(7),
    ISO_8859(8),
    ISO_8859(9),
    ISO_8859(10),
    ISO_8859(11),
    ISO_8859(13),
    ISO_8859(14),
    ISO_8859(15),
    ISO_8859(16),
};

static const char syntax_letters[] = "jugcrzbd";
static const char *const syntax_symbols[] = {"Java", "GnuRegex", "Grep",       "Emacs",
                                             "Ruby", "Perl_NT",  "PosixBasic", "PosixExtended"};

static void initialize_library(void)
{
    oniguruma.onig_initialize(NULL, 0);
}

SHARED_LIBRARY_DEFINE(oniguruma, ONIGURUMA_SYMBOLS, "libonig.so.5", initialize_library);

/* Its encodings and syntaxes are variables. */
static void *library_variable(const char *kind, const char *name)
{
    char symbol[64];
    snprintf(symbol, sizeof(symbol), "Onig%s%s", kind, name);
    void *handle = dlopen(oniguruma_library.file, RTLD_LAZY | RTLD_NOLOAD);
    void *address = dlsym(handle, symbol);
    dlclose(handle);
    return address;
}

Value constant_MB_ONIGURUMA_VERSION(void)
{
    return value_string(string_intern(
        shared_library_load(&oniguruma_library) ? SPAN("") : span_of(oniguruma.onig_version())));
}

typedef struct Options {
    OnigOptionType flags;
    int syntax; /* its letter */
} Options;

typedef struct RegexState {
    const RegexEncoding *encoding; /* NULL to follow the settings */
    const Encoding *checked_as;
    Options defaults;
    Array *patterns;
    OnigRegion *region;
    OnigMatchParam *limits;
} RegexState;

static void init_state(void *data)
{
    *(RegexState *)data = (RegexState){.defaults = {ONIG_OPTION_MULTILINE | ONIG_OPTION_SINGLELINE, 'r'},
                                       .patterns = array_empty()};
}

static void finish_state(void *data)
{
    RegexState *state = data;
    if (state->region)
        oniguruma.onig_region_free(state->region, true);
    if (state->limits)
        oniguruma.onig_free_match_param(state->limits);
}

static RequestState regex_state = {.size = sizeof(RegexState), .init = init_state, .finish = finish_state};

static RegexState *state(void)
{
    return request_state(&regex_state);
}

static const RegexEncoding *regex_encoding_named(Span name)
{
    for (size_t i = 0; i < COUNT_OF(regex_encodings); i++) {
        if (name_list_has(regex_encodings[i].names, name))
            return &regex_encodings[i];
    }
    return NULL;
}

static const RegexEncoding *current_encoding(void)
{
    const RegexEncoding *encoding = state()->encoding
                                        ? state()->encoding
                                        : regex_encoding_named(string_span(internal_encoding_setting()));
    return encoding ? encoding : &regex_encodings[0];
}

Value php_mb_regex_encoding(String *name)
{
    if (!name)
        return value_from_chars(current_encoding()->names);
    const RegexEncoding *encoding = regex_encoding_named(span_of(name->data));
    if (!encoding)
        return throw_argument_value_error(1, "must be a valid encoding, \"%s\" given", name->data);
    state()->encoding = encoding;
    state()->checked_as = encoding_named(span_of(name->data));
    return value_bool(true);
}

bool regex_accepts(String *text)
{
    const RegexEncoding *own = current_encoding();
    const Encoding *encoding = own == &regex_encodings[0] ? encoding_utf8() : state()->checked_as;
    if (!encoding)
        encoding = encoding_named(span_of(own->names));
    return !encoding || encoding_is_valid(encoding, text);
}

static const struct {
    char letter;
    OnigOptionType flags;
} option_letters[] = {
    {'i', ONIG_OPTION_IGNORECASE},
    {'x', ONIG_OPTION_EXTEND},
    {'p', ONIG_OPTION_MULTILINE | ONIG_OPTION_SINGLELINE},
    {'m', ONIG_OPTION_MULTILINE},
    {'s', ONIG_OPTION_SINGLELINE},
    {'l', ONIG_OPTION_FIND_LONGEST},
    {'n', ONIG_OPTION_FIND_NOT_EMPTY},
};

static bool parse_options(Options *options, const String *letters)
{
    *options = letters ? (Options){0, 'r'} : state()->defaults;
    for (size_t i = 0; letters && i < letters->length; i++) {
        char c = letters->data[i];
        size_t index = 0;
        while (index < COUNT_OF(option_letters) && option_letters[index].letter != c)
            index++;
        if (index < COUNT_OF(option_letters)) {
            options->flags |= option_letters[index].flags;
        } else if (c && strchr(syntax_letters, c)) {
            options->syntax = (unsigned char)c;
        } else {
            throw_value_error("Option \"%c\" is not supported", c);
            return false;
        }
    }
    return true;
}

bool regex_check_options(const String *options)
{
    return parse_options(&(Options){0}, options);
}

Value php_mb_regex_set_options(String *letters)
{
    Options old = state()->defaults, options;
    if (!parse_options(&options, letters))
        return value_thrown();
    state()->defaults = options;
    StringBuilder shown = {0};
    for (size_t i = 0; i < COUNT_OF(option_letters); i++) {
        if ((old.flags & option_letters[i].flags) == option_letters[i].flags) {
            builder_append_char(&shown, option_letters[i].letter);
            old.flags &= ~option_letters[i].flags;
        }
    }
    builder_append_char(&shown, (char)old.syntax);
    return value_string(builder_finish(&shown));
}

static void free_pattern(Resource *resource)
{
    oniguruma.onig_free(resource->data);
}

static Resource *compile(const String *pattern, Options options)
{
    static const ResourceKind pattern_kind = {"mbregex", free_pattern};
    static pthread_mutex_t lock =
        PTHREAD_MUTEX_INITIALIZER; /* the library sets up each encoding at its first use */
    OnigEncoding encoding = library_variable("Encoding", current_encoding()->symbol);
    OnigSyntaxType *syntax =
        library_variable("Syntax", syntax_symbols[strchr(syntax_letters, options.syntax) - syntax_letters]);
    const OnigUChar *start = (const OnigUChar *)pattern->data;
    OnigRegex regex;
    OnigErrorInfo detail;
    pthread_mutex_lock(&lock);
    int status =
        oniguruma.onig_new(&regex, start, start + pattern->length, options.flags, encoding, syntax, &detail);
    pthread_mutex_unlock(&lock);
    if (status == ONIG_NORMAL)
        return resource_new_hidden(&pattern_kind, regex);
    OnigUChar message[ONIG_MAX_ERROR_MESSAGE_LEN];
    oniguruma.onig_error_code_to_str(message, status, &detail);
    builtin_warning("mbregex compile err: %s", message);
    return NULL;
}

Resource *regex_compile(String *pattern, const String *letters, OnigOptionType extra)
{
    Options options;
    if (!parse_options(&options, letters) || !SHARED_LIBRARY_REQUIRE(oniguruma))
        return NULL;
    if (!regex_accepts(pattern)) {
        builtin_warning("Pattern is not valid under %s encoding", current_encoding()->names);
        return NULL;
    }
    options.flags |= extra;
    String *key = string_concat_spans(span_of(current_encoding()->symbol),
                                      (Span){(const char *)&options, sizeof(options)}, string_span(pattern));
    const Value *known = array_find_name(state()->patterns, key);
    if (known && !known->resource->kind) /* the request is ending, and has closed it */
        known = NULL;
    Resource *compiled = known ? resource_retain(known->resource) : compile(pattern, options);
    if (compiled && !known) {
        if (array_count(state()->patterns) == CACHE_LIMIT) {
            array_release(state()->patterns);
            state()->patterns = array_empty();
        }
        array_set_name(&state()->patterns, key, value_resource(resource_retain(compiled)));
    }
    string_release(key);
    return compiled;
}

static OnigMatchParam *current_limits(void)
{
    RegexState *own = state();
    if (!own->limits &&
        !((own->region = oniguruma.onig_region_new()) && (own->limits = oniguruma.onig_new_match_param())))
        raise_fatal("%s(): Out of memory", running_function_name());
    oniguruma.onig_initialize_match_param(own->limits);
    if ((uint64_t)ini_int(&ini_regex_stack_limit) <= UINT32_MAX)
        oniguruma.onig_set_match_stack_limit_size_of_match_param(own->limits,
                                                                 (unsigned)ini_int(&ini_regex_stack_limit));
    if ((uint64_t)ini_int(&ini_regex_retry_limit) <= UINT32_MAX)
        oniguruma.onig_set_retry_limit_in_match_of_match_param(own->limits,
                                                               (unsigned)ini_int(&ini_regex_retry_limit));
    return own->limits;
}

RegexMatch regex_search(const Resource *pattern, const String *subject, size_t offset, bool is_anchored)
{
    OnigMatchParam *limits = current_limits();
    OnigRegion *region = state()->region;
    RegexMatch match = {pattern->data, subject, region, ONIG_MISMATCH};
    offset = align_up(offset, (size_t)oniguruma.onig_get_encoding(match.regex)->min_enc_len);
    if (offset > subject->length || subject->length > INT32_MAX)
        return match;
    const OnigUChar *start = (const OnigUChar *)subject->data, *end = start + subject->length;
    match.status = is_anchored ? oniguruma.onig_match_with_param(match.regex, start, end, start + offset,
                                                                 region, 0, limits)
                               : oniguruma.onig_search_with_param(match.regex, start, end, start + offset,
                                                                  end, region, 0, limits);
    return match;
}

bool regex_has_failed(const RegexMatch *match, const char *place)
{
    if (match->status >= ONIG_MISMATCH)
        return false;
    OnigUChar message[ONIG_MAX_ERROR_MESSAGE_LEN];
    oniguruma.onig_error_code_to_str(message, match->status);
    builtin_warning("mbregex search failure in %s(): %s", place, message);
    return true;
}
