#include "vm/request/loader.h"

#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/environment.h"
#include "vm/request/error_handler.h"
#include "vm/request/ini.h"
#include "vm/request/internal.h"
#include "vm/request/names/unit_cache.h"
#include "vm/request/output.h"
#include "vm/request/path_cache.h"
#include "vm/value/convert.h"
#include "vm/value/intern.h"
#include "vm/value/string_builder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

LoaderHooks loader_hooks;

/* That of the thread's last request, so that the table seldom has to grow. */
static _Thread_local uint32_t usual_file_count;

enum { LARGEST_USUAL_FILE_COUNT = 2048 };

/* From the path of each included file to its halt offset. */
static void start_included(void *state)
{
    *(Array **)state = array_new_hash(usual_file_count);
}

static void note_file_count(void *state)
{
    usual_file_count = MIN(array_count(*(Array **)state), LARGEST_USUAL_FILE_COUNT);
}

static RequestState included_state = {
    .size = sizeof(Array *), .init = start_included, .finish = note_file_count};

static Array **included_files(void)
{
    return request_state(&included_state);
}

static void start_reached(void *state)
{
    *(Array **)state = array_empty();
}

/* The absolute paths, as written, by which include_once has reached a file; it need not look again. */
static RequestState reached_state = {.size = sizeof(Array *), .init = start_reached};

Array *loader_included_files(void)
{
    Array *paths = array_new(array_count(*included_files()));
    array_each(entry, *included_files())
        array_push_reserved(paths, value_retain(key_value(entry_key(entry))));
    return paths;
}

int64_t loader_halt_offset(const String *path)
{
    const Value *offset = array_find_name(*included_files(), path);
    return offset ? offset->integer : -1;
}

/* Searching */

/* A file that a search has found. */
typedef struct Candidate {
    String *path; /* absolute, or a wrapper's; owned */
    bool is_wrapped;
    const Unit *trusted; /* if set, the file has not been looked at */
    struct stat status;
} Candidate;

static bool is_wrapped(const String *path)
{
    return loader_hooks.claims && loader_hooks.claims(path);
}

/* Takes the path. */
static bool try_path(Candidate *candidate, String *path)
{
    candidate->is_wrapped = is_wrapped(path);
    if (!candidate->is_wrapped && path->data[0] != '/') {
        String *absolute =
            string_concat_spans(string_span(working_directory()), SPAN("/"), string_span(path));
        string_release(path);
        path = absolute;
    }
    candidate->trusted = candidate->is_wrapped ? NULL : unit_cache_find_trusted(path);
    bool exists = candidate->is_wrapped ? loader_hooks.exists(path)
                                        : candidate->trusted || stat(path->data, &candidate->status) == 0;
    if (exists)
        candidate->path = path;
    else
        string_release(path);
    return exists;
}

static bool try_in_directory(Candidate *candidate, Span directory, const String *path)
{
    return directory.length && !exception_pending() &&
           try_path(candidate, string_concat_spans(directory, SPAN("/"), string_span(path)));
}

static bool search_include_path(Candidate *candidate, const String *path)
{
    String *list = string_retain(ini_string(&ini_include_path));
    bool is_found = false;
    for (const char *start = list->data; *start && !is_found;) {
        size_t length = strcspn(start, ":");
        if (length > 1 && start[length - 1] != '.' && strncmp(start + length, "://", 3) == 0)
            length += 1 + strcspn(start + length + 1, ":");
        is_found = try_in_directory(candidate, (Span){start, length}, path);
        start += length + (start[length] == ':');
    }
    string_release(list);
    return is_found;
}

static bool search_beside_script(Candidate *candidate, const String *path)
{
    const String *script = running_location().file;
    const char *slash = script ? memrchr(script->data, '/', script->length) : NULL;
    return slash && try_in_directory(candidate, (Span){script->data, (size_t)(slash - script->data)}, path);
}

static bool is_anchored(const char *path)
{
    return path[0] == '/' || strncmp(path, "./", 2) == 0 || strncmp(path, "../", 3) == 0;
}

static bool search(Candidate *candidate, String *path)
{
    if (strncasecmp(path->data, "file:///", strlen("file:///")) == 0 && !is_wrapped(path))
        return try_path(candidate, string_from_chars(path->data + strlen("file://")));
    String *packed =
        path->data[0] != '/' && loader_hooks.find_in_archive ? loader_hooks.find_in_archive(path) : NULL;
    if (packed)
        return try_path(candidate, packed);
    if (is_anchored(path->data))
        return try_path(candidate, string_retain(path));
    return search_include_path(candidate, path) || search_beside_script(candidate, path);
}

String *loader_resolve(String *path)
{
    String *known = path->data[0] == '/' && !is_wrapped(path) ? cached_real_path(path) : NULL;
    if (known)
        return known;
    Candidate candidate;
    if ((is_wrapped(path) && !is_anchored(path->data)) || !search(&candidate, path))
        return NULL;
    if (candidate.is_wrapped)
        return candidate.path;
    String *resolved = candidate.trusted ? candidate.trusted->path : real_path(candidate.path->data);
    string_release(candidate.path);
    return resolved;
}

/* Compiling and defining */

static void raise_diagnostics(const Unit *unit)
{
    for (uint32_t i = 0; i < unit->diagnostic_count; i++) {
        const UnitDiagnostic *diagnostic = &unit->diagnostics[i];
        raise_message(diagnostic->level, (SourceLocation){unit->path, diagnostic->line}, diagnostic->message);
    }
}

/* NULL if it threw. */
static const Unit *compile(String *path, Span text, SourceMode mode)
{
    String *recoded = ini_bool(&ini_multibyte) && loader_hooks.recode
                          ? loader_hooks.recode(path, text, mode == SOURCE_EVAL)
                          : NULL;
    CompileResult result = unit_cache_compile(path, recoded ? string_span(recoded) : text, mode);
    string_release_nullable(recoded);
    if (result.failure == COMPILE_SUCCEEDED)
        return result.unit;
    raise_diagnostics(result.unit);
    unit_free(result.unit);
    if (result.failure == COMPILE_FATAL_ERROR)
        raise_fatal_at(E_COMPILE_ERROR, path, result.line, "%s", result.message->data);
    Class *cls = result.failure == COMPILE_PARSE_ERROR ? class_ParseError() : class_CompileError();
    Object *error = exception_new(cls, result.message, 0);
    exception_set_location(error, path, result.line);
    throw_object(error);
    return NULL;
}

/* Gives the unit, or NULL if that is NULL or something threw. */
static const Unit *define_contents(const Unit *unit)
{
    if (!unit)
        return NULL;
    /* An error handler must find the file's declarations there, or it might load the file once more. */
    bool is_handled = unit->diagnostic_count && handler_current(HANDLER_OF_ERRORS).type > TYPE_NULL;
    if (!is_handled)
        raise_diagnostics(unit);
    for (uint32_t i = 0; i < unit->function_count; i++)
        function_declare(unit->functions[i]);
    for (uint32_t i = 0; i < unit->class_count && !exception_pending(); i++)
        class_bind_early(unit->classes[i]);
    if (is_handled && !exception_pending())
        raise_diagnostics(unit);
    return exception_pending() ? NULL : unit;
}

/* NULL, with errno set, on failure. */
static String *read_file(const char *path, const struct stat *status)
{
    StringBuilder contents = {0};
    builder_reserve(&contents,
                    (size_t)status->st_size + 1); /* may end the request, so before there is a descriptor */
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        builder_discard(&contents);
        return NULL;
    }
    ssize_t count;
    do {
        char *room = builder_reserve(&contents, 1);
        count = read(file, room, contents.capacity - contents.length - 1);
        contents.length += count > 0 ? (size_t)count : 0;
    } while (count > 0 || (count < 0 && errno == EINTR));
    int failure = errno;
    close(file);
    if (count == 0)
        return builder_finish(&contents);
    builder_discard(&contents);
    errno = failure;
    return NULL;
}

/* Including */

typedef enum Outcome { OUTCOME_COMPILED, OUTCOME_INCLUDED_BEFORE, OUTCOME_UNREADABLE } Outcome;

typedef struct Inclusion {
    String *written;
    bool is_once;
    const Unit *unit; /* with OUTCOME_COMPILED, unless that threw */
} Inclusion;

static bool was_included(const Inclusion *inclusion, const String *path)
{
    return inclusion->is_once && array_find_name(*included_files(), path);
}

static void record_inclusion(String *path, const Unit *unit)
{
    array_set_name(included_files(), path, value_int(unit ? unit->halt_offset : -1));
}

/* Takes the path and the contents. */
static Outcome compile_file(Inclusion *inclusion, String *path, String *contents)
{
    bool is_repeated = was_included(inclusion, path);
    if (!is_repeated) {
        inclusion->unit = compile(path, string_span(contents), SOURCE_FILE);
        record_inclusion(path, inclusion->unit);
    }
    string_release(path);
    string_release(contents);
    return is_repeated ? OUTCOME_INCLUDED_BEFORE : OUTCOME_COMPILED;
}

static Outcome read_wrapped(Inclusion *inclusion, String *path)
{
    if (was_included(inclusion, path))
        return OUTCOME_INCLUDED_BEFORE;
    String *opened_path = NULL;
    String *contents = loader_hooks.read(path, &opened_path);
    if (contents)
        return compile_file(inclusion, opened_path ? opened_path : string_retain(path), contents);
    string_release_nullable(opened_path);
    return OUTCOME_UNREADABLE;
}

static Outcome load_known(Inclusion *inclusion, const Unit *unit)
{
    if (was_included(inclusion, unit->path))
        return OUTCOME_INCLUDED_BEFORE;
    record_inclusion(unit->path, inclusion->unit = unit);
    return OUTCOME_COMPILED;
}

static Outcome load_wrapped(Inclusion *inclusion, String *path)
{
    struct stat status;
    String *identity = loader_hooks.identify(path, &status);
    if (!identity)
        return read_wrapped(inclusion, path);
    const Unit *unit = unit_cache_find_file(string_span(identity), &status);
    Outcome outcome = unit ? load_known(inclusion, unit) : read_wrapped(inclusion, path);
    if (!unit && inclusion->unit)
        unit_cache_remember_file(string_span(identity), &status, inclusion->unit);
    string_release(identity);
    return outcome;
}

/* Leaves errno set with OUTCOME_UNREADABLE. */
static Outcome load_plain(Inclusion *inclusion, const Candidate *file)
{
    const Unit *unit =
        file->trusted ? file->trusted : unit_cache_find_file(string_span(file->path), &file->status);
    if (unit)
        return load_known(inclusion, unit);
    String *contents = read_file(file->path->data, &file->status);
    if (!contents)
        return OUTCOME_UNREADABLE;
    String *unpacked = loader_hooks.unpack ? loader_hooks.unpack(file->path, contents) : NULL;
    if (unpacked) {
        string_release(contents);
        contents = unpacked;
    }
    String *resolved = real_path(file->path->data);
    /* A file that was included by another path is remembered by this one too, or each request would read it.
     */
    if (resolved && was_included(inclusion, resolved))
        unit = unit_cache_find_file(string_span(resolved), &file->status);
    Outcome outcome = compile_file(inclusion, resolved ? resolved : string_retain(file->path), contents);
    unit = unit ? unit : inclusion->unit;
    if (unit)
        unit_cache_remember_file(string_span(file->path), &file->status, unit);
    return outcome;
}

static Outcome load(Inclusion *inclusion)
{
    String *path = inclusion->written;
    if (string_has_nul(path)) {
        builtin_warning("Filename cannot contain null bytes");
        return OUTCOME_UNREADABLE;
    }
    const Unit *trusted = path->data[0] == '/' && !is_wrapped(path) ? unit_cache_find_trusted(path) : NULL;
    if (trusted && path_is_permitted_quietly(path->data))
        return load_known(inclusion, trusted);
    Candidate file = {0};
    bool is_url = is_wrapped(path) && (strstr(path->data, ":") || is_anchored(path->data));
    bool is_found = !is_url && search(&file, path);
    if (!is_found && is_wrapped(path))
        return load_wrapped(inclusion, path);
    is_found = is_found || try_path(&file, string_retain(path));
    Outcome outcome = OUTCOME_UNREADABLE;
    int reason = errno;
    if (!is_found && path_is_permitted(path->data)) /* or the message would tell what exists outside */
        errno = reason;
    if (is_found && (file.is_wrapped || path_is_permitted(file.path->data)))
        outcome = file.is_wrapped ? load_wrapped(inclusion, file.path) : load_plain(inclusion, &file);
    if (outcome == OUTCOME_UNREADABLE && !file.is_wrapped)
        builtin_warning_about(path->data, "Failed to open stream: %s", strerror(errno));
    string_release_nullable(file.path);
    return outcome;
}

static const Unit *include_file(IncludeKind kind, String *path, Value *result)
{
    if (!path->length) {
        throw_value_error("Path must not be empty");
        return NULL;
    }
    Inclusion inclusion = {path, kind == INCLUDE_ONCE || kind == REQUIRE_ONCE};
    Array **reached = inclusion.is_once && path->data[0] == '/' ? request_state(&reached_state) : NULL;
    Outcome outcome = reached && array_find_name(*reached, path) ? OUTCOME_INCLUDED_BEFORE : load(&inclusion);
    if (reached && outcome != OUTCOME_UNREADABLE)
        array_slot_name(reached, path);
    request->heap.last_resource_id += outcome == OUTCOME_COMPILED; /* PHP opens a stream for it */
    *result = value_bool(outcome == OUTCOME_INCLUDED_BEFORE);
    if (outcome != OUTCOME_UNREADABLE || exception_pending())
        return inclusion.unit;
    const char *directories = ini_string(&ini_include_path)->data;
    if (kind == REQUIRE || kind == REQUIRE_ONCE)
        throw_plain_error("Failed opening required '%s' (include_path='%s')", path->data, directories);
    else
        builtin_warning("Failed opening '%s' for inclusion (include_path='%s')", path->data, directories);
    return NULL;
}

static const Unit *compile_eval(const String *code)
{
    SourceLocation where = running_location();
    String *path = string_printf("%s(%u) : eval()'d code", where.file->data, where.line);
    const Unit *unit = compile(path, string_span(code), SOURCE_EVAL);
    string_release(path);
    return unit;
}

const Unit *loader_include(IncludeKind kind, Value operand, Value *result)
{
    const Unit *unit = NULL;
    String *text = value_to_string(operand);
    if (text && !exception_pending())
        unit = kind == INCLUDE_EVAL ? compile_eval(text) : include_file(kind, text, result);
    string_release_nullable(text);
    if (unit && unit->sole_class && class_declare_at_once(unit->sole_class)) {
        *result = value_int(1);
        return NULL;
    }
    unit = define_contents(unit);
    if (exception_pending())
        *result = value_thrown();
    return unit;
}

static void enter_script_directory(const String *path, const String *real)
{
    const char *slash = memrchr(path->data, '/', path->length);
    String *directory = string_new((Span){path->data, (size_t)MAX(slash - path->data, 1)});
    String *resolved = string_equal(path, real) ? string_retain(directory) : real_path(directory->data);
    if (resolved)
        working_directory_set(resolved);
    string_release(directory);
}

void loader_announce_script(const RequestScript *script)
{
    String *real = script->source.data ? NULL : real_path(script->path);
    if (!real)
        return;
    record_inclusion(real, NULL);
    String *path = script->path[0] == '/' ? string_from_chars(script->path) : string_retain(real);
    if (script->enters_directory)
        enter_script_directory(path, real);
    string_release(path);
    string_release(real);
}

const Unit *loader_load_script(const RequestScript *script)
{
    if (script->source.data)
        return define_contents(compile(string_intern_briefly(span_of(script->path)), script->source,
                                       script->starts_as_code ? SOURCE_EVAL : SOURCE_FILE));
    String *path = string_from_chars(script->path);
    Candidate file = {0};
    Inclusion inclusion = {path};
    if (!try_path(&file, string_retain(path)) ||
        (file.is_wrapped ? load_wrapped(&inclusion, file.path) : load_plain(&inclusion, &file)) ==
            OUTCOME_UNREADABLE) {
        String *message = string_printf("Could not open input file: %s\n", script->path);
        output_error(string_span(message));
        string_release(message);
        request_set_exit_status(EXIT_FAILURE);
    }
    if (inclusion.unit && script->enters_directory && !file.is_wrapped)
        enter_script_directory(file.path, inclusion.unit->path);
    string_release_nullable(file.path);
    string_release(path);
    return define_contents(inclusion.unit);
}
