#include "ext/pcre/matcher.h"

#include "ext/pcre/pcre.stub.h"
#include "ext/standard/encoding/utf8.h"
#include "vm/array/array.h"
#include "vm/request/ini.h"

#include <pthread.h>

enum { JIT_STACK_START = 32 << 10, JIT_STACK_LIMIT = 192 << 10, USUAL_GROUP_COUNT = 32 };

_Thread_local MatchWorkspace match_workspace __attribute__((tls_model("initial-exec")));

static bool notice_change(const IniValue *value)
{
    match_workspace.has_settings = false;
    match_workspace.direct_capacity = 0;
    return true;
}

INI_SETTING(ini_backtrack_limit, .name = "pcre.backtrack_limit", .default_text = "1000000",
            .extension = "pcre", .accept = notice_change);
INI_SETTING(ini_recursion_limit, .name = "pcre.recursion_limit", .default_text = "100000",
            .extension = "pcre", .accept = notice_change);
INI_SETTING(ini_pcre_jit, .name = "pcre.jit", .default_text = "1", .extension = "pcre",
            .accept = notice_change);

static void forget_request(void *unused)
{
    match_workspace.has_settings = false;
    match_workspace.direct_capacity = 0;
    match_workspace.last_error = MATCH_NO_ERROR;
}

/* Has no contents: a request that touches it leaves nothing of its own in the workspace. */
static RequestState workspace_user = {.size = 1, .finish = forget_request};

static void free_workspace(void *own)
{
    MatchWorkspace *space = own;
    pcre2_match_data_free(space->data);
    pcre2_match_context_free(space->context);
    pcre2_jit_stack_free(space->stack);
}

static pthread_key_t workspace_key;

static void create_workspace_key(void)
{
    pthread_key_create(&workspace_key, free_workspace);
}

static void create_workspace(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_workspace_key);
    pthread_setspecific(workspace_key, &match_workspace);
    match_workspace.context = pcre2_match_context_create(NULL);
    if (!match_workspace.context)
        panic("out of memory");
    match_workspace.stack = pcre2_jit_stack_create(JIT_STACK_START, JIT_STACK_LIMIT, NULL);
    pcre2_jit_stack_assign(match_workspace.context, NULL, match_workspace.stack);
}

COLD static void prepare_workspace(uint32_t group_count)
{
    if (!match_workspace.context)
        create_workspace();
    if (group_count > match_workspace.group_capacity) {
        pcre2_match_data_free(match_workspace.data);
        match_workspace.group_capacity = MAX(group_count, USUAL_GROUP_COUNT);
        match_workspace.data = pcre2_match_data_create(match_workspace.group_capacity, NULL);
        if (!match_workspace.data)
            panic("out of memory");
        match_workspace.bounds = pcre2_get_ovector_pointer(match_workspace.data);
    }
    request_state(&workspace_user);
    pcre2_set_match_limit(match_workspace.context, (uint32_t)ini_int(&ini_backtrack_limit));
    pcre2_set_depth_limit(match_workspace.context, (uint32_t)ini_int(&ini_recursion_limit));
    match_workspace.uses_jit = ini_bool(&ini_pcre_jit);
    match_workspace.has_settings = true;
    match_workspace.direct_capacity = match_workspace.uses_jit ? match_workspace.group_capacity : 0;
}

void match_error_set(MatchError error)
{
    if (error)
        request_state(&workspace_user);
    match_workspace.last_error = error;
}

static MatchError error_of(int code)
{
    switch (code) {
    case PCRE2_ERROR_MATCHLIMIT: return MATCH_BACKTRACK_LIMIT;
    case PCRE2_ERROR_DEPTHLIMIT: return MATCH_RECURSION_LIMIT;
    case PCRE2_ERROR_BADUTFOFFSET: return MATCH_BAD_UTF8_OFFSET;
    case PCRE2_ERROR_JIT_STACKLIMIT: return MATCH_JIT_STACK_LIMIT;
    default:
        return code <= PCRE2_ERROR_UTF8_ERR1 && code >= PCRE2_ERROR_UTF8_ERR21 ? MATCH_BAD_UTF8
                                                                               : MATCH_INTERNAL_ERROR;
    }
}

ALWAYS_INLINE int search(const Matcher *matcher, uint32_t options)
{
    const Pattern *pattern = matcher->pattern;
    PCRE2_SPTR text = (PCRE2_SPTR)matcher->subject->data;
    size_t length = matcher->subject->length;
    if (LIKELY(pattern->has_jit && match_workspace.uses_jit && matcher->is_checked &&
               !(options & PCRE2_ANCHORED)))
        return pcre2_jit_match(pattern->code, text, length, matcher->offset, options, match_workspace.data,
                               match_workspace.context);
    options |= (matcher->is_checked ? PCRE2_NO_UTF_CHECK : 0) | (match_workspace.uses_jit ? 0 : PCRE2_NO_JIT);
    return pcre2_match(pattern->code, text, length, matcher->offset, options, match_workspace.data,
                       match_workspace.context);
}

/*
 * After an empty match, Perl tries for a longer one at the same place, then moves on by a character.
 * For most patterns that is a single search, and one that the JIT can run.
 */
static int search_after_empty_match(Matcher *matcher)
{
    if (!matcher->pattern->depends_on_start)
        return search(matcher, PCRE2_NOTEMPTY_ATSTART);
    int result = search(matcher, PCRE2_NOTEMPTY_ATSTART | PCRE2_ANCHORED);
    if (result != PCRE2_ERROR_NOMATCH || matcher->offset >= matcher->subject->length)
        return result;
    do
        matcher->offset++;
    while (matcher->pattern->is_utf && utf8_is_continuation(matcher->subject->data[matcher->offset]));
    return search(matcher, 0);
}

int matcher_search(Matcher *matcher)
{
    if (!match_workspace.has_settings || matcher->pattern->group_count > match_workspace.group_capacity)
        prepare_workspace(matcher->pattern->group_count);
    return matcher->follows_empty_match ? search_after_empty_match(matcher) : search(matcher, 0);
}

void match_error_from_code(int code)
{
    match_error_set(error_of(code));
}

Value capture_with_offset(Value text, int64_t offset)
{
    Array *pair = array_new(2);
    array_push_reserved(pair, text);
    array_push_reserved(pair, value_int(offset));
    return value_array(pair);
}

static Array *named_captures(const Matcher *matcher, uint32_t count, CaptureFlags flags)
{
    const Pattern *pattern = matcher->pattern;
    Array *captures = array_new_hash(count + MIN(count, pattern->name_count));
    for (uint32_t group = 0; group < count; group++) {
        Value value = matcher_capture(matcher, group, flags);
        String *name = pattern->names[group];
        if (name && !pattern->may_repeat_names)
            array_add_new(&captures, key_of_name(name), value_retain(value));
        else if (name && (matcher_has_group(matcher, group) || !array_find_name(captures, name)))
            array_set_name(&captures, name, value_retain(value));
        array_add_new(&captures, key_of_int(group), value);
    }
    return captures;
}

Array *matcher_captures(const Matcher *matcher, CaptureFlags flags)
{
    uint32_t count = flags & CAPTURE_UNMATCHED_AS_NULL ? matcher->pattern->group_count : matcher->count;
    Array *captures;
    if (matcher->pattern->names) {
        captures = named_captures(matcher, count, flags);
    } else {
        captures = array_new(count);
        Value *to = array_push_slots(captures, count);
        for (uint32_t group = 0; group < count; group++)
            value_store(to++, matcher_capture(matcher, group, flags));
    }
    const char *mark = matcher_mark(matcher);
    if (mark)
        array_set_name(&captures, LITERAL("MARK"), value_from_chars(mark));
    return captures;
}

Value php_preg_last_error(void)
{
    return value_int(match_workspace.last_error);
}

Value php_preg_last_error_msg(void)
{
    static const char *const messages[] = {
        [MATCH_NO_ERROR] = "No error",
        [MATCH_INTERNAL_ERROR] = "Internal error",
        [MATCH_BACKTRACK_LIMIT] = "Backtrack limit exhausted",
        [MATCH_RECURSION_LIMIT] = "Recursion limit exhausted",
        [MATCH_BAD_UTF8] = "Malformed UTF-8 characters, possibly incorrectly encoded",
        [MATCH_BAD_UTF8_OFFSET] =
            "The offset did not correspond to the beginning of a valid UTF-8 code point",
        [MATCH_JIT_STACK_LIMIT] = "JIT stack limit exhausted",
    };
    return value_from_chars(messages[match_workspace.last_error]);
}

Value constant_PCRE_VERSION(void)
{
    char version[64];
    pcre2_config(PCRE2_CONFIG_VERSION, version);
    return value_from_chars(version);
}

Value constant_PCRE_VERSION_MAJOR(void)
{
    return value_int(PCRE2_MAJOR);
}

Value constant_PCRE_VERSION_MINOR(void)
{
    return value_int(PCRE2_MINOR);
}

Value constant_PCRE_JIT_SUPPORT(void)
{
    uint32_t has_jit = 0;
    pcre2_config(PCRE2_CONFIG_JIT, &has_jit);
    return value_bool(has_jit);
}
