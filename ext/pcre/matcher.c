#include "ext/pcre/matcher.h"

#include "ext/pcre/pcre.stub.h"
#include "ext/standard/encoding/utf8.h"
#include "vm/array/array.h"
#include "vm/request/ini.h"

#include <pthread.h>

enum { JIT_STACK_START = 32 << 10, JIT_STACK_LIMIT = 192 << 10, USUAL_GROUP_COUNT = 32 };

/* What PCRE2 needs for a match, kept by each thread from one request to the next. */
typedef struct Workspace {
    pcre2_match_data *data;
    const size_t *bounds;
    uint32_t group_capacity;
    bool uses_jit;
    bool has_settings; /* those of the current request */
    MatchError last_error;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
} Workspace;

static _Thread_local Workspace workspace __attribute__((tls_model("initial-exec")));

static bool notice_change(const IniValue *value)
{
    workspace.has_settings = false;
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
    workspace.has_settings = false;
    workspace.last_error = MATCH_NO_ERROR;
}

/* Has no contents: a request that touches it leaves nothing of its own in the workspace. */
static RequestState workspace_user = {.size = 1, .finish = forget_request};

static void free_workspace(void *own)
{
    Workspace *space = own;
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
    pthread_setspecific(workspace_key, &workspace);
    workspace.context = pcre2_match_context_create(NULL);
    if (!workspace.context)
        panic("out of memory");
    workspace.stack = pcre2_jit_stack_create(JIT_STACK_START, JIT_STACK_LIMIT, NULL);
    pcre2_jit_stack_assign(workspace.context, NULL, workspace.stack);
}

COLD static void prepare_workspace(uint32_t group_count)
{
    if (!workspace.context)
        create_workspace();
    if (group_count > workspace.group_capacity) {
        pcre2_match_data_free(workspace.data);
        workspace.group_capacity = MAX(group_count, USUAL_GROUP_COUNT);
        workspace.data = pcre2_match_data_create(workspace.group_capacity, NULL);
        if (!workspace.data)
            panic("out of memory");
        workspace.bounds = pcre2_get_ovector_pointer(workspace.data);
    }
    request_state(&workspace_user);
    pcre2_set_match_limit(workspace.context, (uint32_t)ini_int(&ini_backtrack_limit));
    pcre2_set_depth_limit(workspace.context, (uint32_t)ini_int(&ini_recursion_limit));
    workspace.uses_jit = ini_bool(&ini_pcre_jit);
    workspace.has_settings = true;
}

void match_error_set(MatchError error)
{
    if (error)
        request_state(&workspace_user);
    workspace.last_error = error;
}

const Pattern *pattern_require(const String *source)
{
    const Pattern *pattern = pattern_find(source);
    if (UNLIKELY(!pattern))
        match_error_set(MATCH_INTERNAL_ERROR);
    return pattern;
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

Matcher matcher_start(const Pattern *pattern, String *subject, size_t offset)
{
    workspace.last_error = MATCH_NO_ERROR;
    bool is_checked =
        !pattern->is_utf || (string_is_utf8(subject) && !utf8_is_continuation(subject->data[offset]));
    return (Matcher){.pattern = pattern, .subject = subject, .offset = offset, .is_checked = is_checked};
}

ALWAYS_INLINE int search(const Matcher *matcher, uint32_t options)
{
    const Pattern *pattern = matcher->pattern;
    PCRE2_SPTR text = (PCRE2_SPTR)matcher->subject->data;
    size_t length = matcher->subject->length;
    if (LIKELY(pattern->has_jit && workspace.uses_jit && matcher->is_checked && !(options & PCRE2_ANCHORED)))
        return pcre2_jit_match(pattern->code, text, length, matcher->offset, options, workspace.data,
                               workspace.context);
    options |= (matcher->is_checked ? PCRE2_NO_UTF_CHECK : 0) | (workspace.uses_jit ? 0 : PCRE2_NO_JIT);
    return pcre2_match(pattern->code, text, length, matcher->offset, options, workspace.data,
                       workspace.context);
}

/*
 * After an empty match, Perl tries for a longer one at the same place, then moves on by a character.
 * For most patterns that is a single search, and one that the JIT can run.
 */
NOINLINE static int search_after_empty_match(Matcher *matcher)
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

bool matcher_next(Matcher *matcher)
{
    if (UNLIKELY(!workspace.has_settings || matcher->pattern->group_count > workspace.group_capacity))
        prepare_workspace(matcher->pattern->group_count);
    int result =
        UNLIKELY(matcher->follows_empty_match) ? search_after_empty_match(matcher) : search(matcher, 0);
    if (result == PCRE2_ERROR_NOMATCH)
        return false;
    const size_t *bounds = workspace.bounds;
    if (UNLIKELY(result <= 0 || bounds[1] < bounds[0] || bounds[0] < matcher->offset)) {
        match_error_set(error_of(result));
        matcher->has_failed = true;
        return false;
    }
    matcher->bounds = bounds;
    matcher->count = (uint32_t)result;
    matcher->offset = bounds[1];
    matcher->follows_empty_match = bounds[0] == bounds[1];
    matcher->is_checked = true;
    return true;
}

const char *matcher_mark(const Matcher *matcher)
{
    return matcher->pattern->may_mark ? (const char *)pcre2_get_mark(workspace.data) : NULL;
}

Value capture_with_offset(Value text, int64_t offset)
{
    Array *pair = array_new(2);
    array_push_reserved(pair, text);
    array_push_reserved(pair, value_int(offset));
    return value_array(pair);
}

ALWAYS_INLINE Value capture(const Matcher *matcher, size_t group, CaptureFlags flags)
{
    bool is_set = matcher_has_group(matcher, group);
    Value text = is_set ? value_of_part(matcher->subject, matcher_group(matcher, group))
                 : flags & CAPTURE_UNMATCHED_AS_NULL ? value_null()
                                                     : value_string(string_empty());
    if (flags & CAPTURE_OFFSETS)
        return capture_with_offset(text, is_set ? (int64_t)matcher->bounds[2 * group] : -1);
    return text;
}

Value matcher_capture(const Matcher *matcher, size_t group, CaptureFlags flags)
{
    return capture(matcher, group, flags);
}

static Array *named_captures(const Matcher *matcher, uint32_t count, CaptureFlags flags)
{
    const Pattern *pattern = matcher->pattern;
    Array *captures = array_new_hash(count + MIN(count, pattern->name_count));
    for (uint32_t group = 0; group < count; group++) {
        Value value = capture(matcher, group, flags);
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
        for (uint32_t group = 0; group < count; group++)
            array_push_reserved(captures, capture(matcher, group, flags));
    }
    const char *mark = matcher_mark(matcher);
    if (mark)
        array_set_name(&captures, LITERAL("MARK"), value_from_chars(mark));
    return captures;
}

Value php_preg_last_error(void)
{
    return value_int(workspace.last_error);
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
    return value_from_chars(messages[workspace.last_error]);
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
