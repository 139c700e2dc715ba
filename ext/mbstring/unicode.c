#include "ext/mbstring/unicode.h"

#include "base/chars.h"
#include "ext/standard/encoding/utf8.h"
#include "vm/request/diagnostics.h"

#include <dlfcn.h>
#include <pthread.h>
#include <unicase.h>
#include <unictype.h>

// clang-format off
#define LIBRARY_FUNCTIONS(X) \
    X(uc_toupper) \
    X(uc_tolower) \
    X(uc_totitle) \
    X(u32_toupper) \
    X(u32_tolower) \
    X(u32_totitle) \
    X(u32_casefold) \
    X(uc_is_property_cased) \
    X(uc_is_property_case_ignorable)
// clang-format on

#define DECLARE_POINTER(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses): a name */

typedef struct Library {
    LIBRARY_FUNCTIONS(DECLARE_POINTER)
    bool is_loaded;
} Library;

static Library loaded;

static void load_library(void)
{
    void *handle = dlopen("libunistring.so.5", RTLD_LAZY);
    if (!handle)
        handle = dlopen("libunistring.so.2", RTLD_LAZY);
    loaded.is_loaded = handle != NULL;
#define LOAD_POINTER(name) \
    loaded.is_loaded = loaded.is_loaded && (*(void **)&loaded.name = dlsym(handle, #name));
    LIBRARY_FUNCTIONS(LOAD_POINTER)
}

static const Library *library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    if (!loaded.is_loaded)
        raise_fatal("%s() needs libunistring, which could not be loaded", running_function_name());
    return &loaded;
}

/* Covers every character that some mapping turns into several; the others take the cheaper simple mapping. */
static bool may_expand(uint32_t code)
{
    return code == 0xDF || code == 0x130 || code == 0x149 || code == 0x1F0 || code == 0x390 ||
           code == 0x3B0 || code == 0x587 || (code >= 0x1E96 && code <= 0x1FFC) ||
           (code >= 0xFB00 && code <= 0xFB17);
}

static size_t map_fully(uint32_t code, CaseMode mode, uint32_t result[static MAX_CASE_EXPANSION])
{
    const Library *unistring = library();
    __typeof__(u32_toupper) *map = mode == CASE_UPPER   ? unistring->u32_toupper
                                   : mode == CASE_LOWER ? unistring->u32_tolower
                                   : mode == CASE_TITLE ? unistring->u32_totitle
                                                        : unistring->u32_casefold;
    size_t count = MAX_CASE_EXPANSION;
    map(&code, 1, NULL, NULL, result, &count);
    return count;
}

/* For the letters that got their other case in Unicode 16 and 17, which the library may not know; else zero.
 */
static uint32_t map_recent(uint32_t code, bool wants_capital)
{
    static const struct {
        uint32_t capital, small, count;
    } pairs[] = {
        {0xA7DC, 0x19B, 1},     {0xA7CB, 0x264, 1},     {0x1C89, 0x1C8A, 1}, {0xA7CC, 0xA7CD, 1},
        {0xA7CE, 0xA7CF, 1},    {0xA7D2, 0xA7D3, 1},    {0xA7D4, 0xA7D5, 1}, {0xA7DA, 0xA7DB, 1},
        {0x10D50, 0x10D70, 22}, {0x16EA0, 0x16EBB, 25},
    };
    for (size_t i = 0; i < COUNT_OF(pairs) && (code <= 0x264 || code >= 0x1C89); i++) {
        uint32_t offset = MIN(code - pairs[i].capital, code - pairs[i].small);
        if (offset < pairs[i].count)
            return (wants_capital ? pairs[i].capital : pairs[i].small) + offset;
    }
    return 0;
}

size_t unicode_map_case(uint32_t code, CaseMode mode, uint32_t result[static MAX_CASE_EXPANSION])
{
    enum { DOTTED_CAPITAL_I = 0x130 };
    CaseMode kind = mode & ~CASE_SIMPLE;
    result[0] = code;
    if (code < 0x80) {
        result[0] = (uint32_t)(kind == CASE_UPPER || kind == CASE_TITLE ? ascii_upper((char)code)
                                                                        : ascii_lower((char)code));
    } else if (code >= 0xC0 && code < 0xFF && code != 0xD7 && code != 0xDF && code != 0xF7) {
        /* These letters of Latin-1 pair up as ASCII's do, which spares most European text the library. */
        result[0] = kind == CASE_UPPER || kind == CASE_TITLE ? code & ~0x20U : code | 0x20;
    } else if (code > UNICODE_MAX || (code == 0xDF && kind == CASE_LOWER)) {
        return 1;
    } else if (map_recent(code, false)) {
        result[0] = map_recent(code, kind == CASE_UPPER || kind == CASE_TITLE);
    } else if (kind == CASE_FOLD || (mode == kind && may_expand(code))) {
        size_t count = map_fully(code, kind, result);
        if (count == 1 || mode == kind)
            return count;
        result[0] = code == DOTTED_CAPITAL_I ? code : library()->uc_tolower(code);
    } else {
        const Library *unistring = library();
        result[0] = (kind == CASE_UPPER   ? unistring->uc_toupper
                     : kind == CASE_LOWER ? unistring->uc_tolower
                                          : unistring->uc_totitle)(code);
    }
    return 1;
}

bool unicode_is_cased(uint32_t code)
{
    return code < 0x80 ? char_is_alpha((char)code)
                       : code <= UNICODE_MAX && library()->uc_is_property_cased(code);
}

bool unicode_is_case_ignorable(uint32_t code)
{
    if (code < 0x80)
        return code == '\'' || code == '.' || code == ':' || code == '^' || code == '`';
    return library()->uc_is_property_case_ignorable(code);
}

typedef struct CodeRange {
    uint32_t first, last;
} CodeRange;

#include "ext/mbstring/wide.def"

size_t unicode_width(uint32_t code)
{
    size_t low = 0;
    for (size_t high = code < wide_ranges[0].first ? 0 : COUNT_OF(wide_ranges) - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (code < wide_ranges[middle].first)
            high = middle;
        else if (code > wide_ranges[middle].last)
            low = middle + 1;
        else
            return 2;
    }
    return 1;
}
