/* The static methods of Phar, other than those for the web. */
#include "ext/phar/archive/formats.h"
#include "ext/phar/classes/support.h"
#include "ext/standard/stream/plain.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/loader.h"
#include "vm/request/name.h"
#include "vm/request/path_cache.h"

#include <unistd.h>

enum { LONGEST_INDEX = 400 };

Value php_Phar_apiVersion(Class *called)
{
    return value_string(LITERAL("1.1.1"));
}

Value php_Phar_canCompress(Class *called, int64_t compression)
{
    return value_bool(compression != COMPRESSION_BZ2 || compression_is_available(COMPRESSION_BZ2));
}

Value php_Phar_canWrite(Class *called)
{
    return value_bool(!archive_is_read_only(NULL));
}

Value php_Phar_getSupportedCompression(Class *called)
{
    Value names[] = {value_string(LITERAL("GZ")), value_string(LITERAL("BZIP2"))};
    return value_array(array_new_list(names, 1 + compression_is_available(COMPRESSION_BZ2)));
}

Value php_Phar_getSupportedSignatures(Class *called)
{
    Array *names = array_empty();
    for (int kind = 0;
         kind <= (function_find(LITERAL("openssl_sign")) ? SIGNATURE_OPENSSL_SHA512 : SIGNATURE_SHA512);
         kind++) {
        if (signature_name(kind))
            array_append(&names, value_from_chars(signature_name(kind)));
    }
    return value_array(names);
}

String *checked_default_stub(const String *index, const String *web_index, Class *cls)
{
    Span main = index ? string_span(index) : SPAN("index.php");
    Span web = web_index ? string_span(web_index) : SPAN("index.php");
    if (MAX(main.length, web.length) <= LONGEST_INDEX)
        return default_stub(main, web);
    throw_error(cls,
                "Illegal %sfilename passed in for stub creation, was %zu characters long, and only 400 or "
                "less is allowed",
                main.length > LONGEST_INDEX ? "" : "web ",
                main.length > LONGEST_INDEX ? main.length : web.length);
    return NULL;
}

Value php_Phar_createDefaultStub(Class *called, String *index, String *web_index)
{
    return value_string_or_false(checked_default_stub(index, web_index, class_PharException()));
}

Value php_Phar_interceptFileFuncs(Class *called)
{
    intercept_file_functions();
    return value_null();
}

Value php_Phar_isValidPharFilename(Class *called, String *filename, bool executable)
{
    return value_bool(executable ? name_is_executable(string_span(filename))
                                 : name_is_data(string_span(filename)));
}

/* NULL after a throw. */
static Archive *load(const String *path, String *alias)
{
    Archive *archive;
    Problem problem = archive_open(path, &archive);
    problem = problem ? problem : archive_use_alias(archive, alias);
    unless_problem(problem, class_PharException(), value_null());
    if (problem)
        return NULL;
    archive->is_pinned = true;
    return archive;
}

Value php_Phar_loadPhar(Class *called, String *filename, String *alias)
{
    return value_bool(load(filename, alias));
}

Archive *map_running_file(String *alias)
{
    const String *file = running_location().file;
    Location location;
    if (file && location_find(&location, file, NULL)) {
        location_release(&location);
        return load(location.archive->path, alias);
    }
    if (file && (loader_halt_offset(file) >= 0 || archive_with_path(string_span(file))))
        return load(file, alias);
    throw_error(class_PharException(), HALT_TOKEN " must be declared in a phar");
    return NULL;
}

Value php_Phar_mapPhar(Class *called, String *alias, int64_t offset)
{
    return value_bool(map_running_file(alias));
}

Value php_Phar_running(Class *called, bool return_phar)
{
    Location location;
    if (!location_of_running_code(&location))
        return value_string(string_empty());
    String *path = string_concat(return_phar ? LITERAL(PHAR_SCHEME) : string_empty(), location.archive->path);
    location_release(&location);
    return value_string(path);
}

static bool mount(Archive *archive, Span inner_path, String *outer_path)
{
    String *name = path_confine(inner_path);
    String *outer = is_phar_url(outer_path) ? string_retain(outer_path) : absolute_path(outer_path->data);
    struct stat status;
    archive->is_pinned = true;
    bool is_possible = path_stat(outer, STAT_QUIETLY, &status) && !entry_name_fault(string_span(name)) &&
                       !entry_name_is_magic(string_span(name)) && !archive_find(archive, name) &&
                       !array_find_name(archive->mounts, name);
    if (is_possible)
        archive_mount(archive, name, outer);
    string_release(outer);
    string_release(name);
    return is_possible;
}

Value php_Phar_mount(Class *called, String *phar_path, String *external_path)
{
    Location location;
    const String *file = running_location().file;
    bool is_running = location_of_running_code(&location);
    if (!is_running && file && archive_with_path(string_span(file)))
        is_running = location_split(&location, string_span(file), NULL);
    if (!is_running && !location_find(&location, phar_path, NULL))
        return throw_error(class_PharException(), "Mounting of %s to %s failed", phar_path->data,
                           external_path->data);
    const String *inner = is_running ? phar_path : location.name;
    if (is_running && is_phar_url(phar_path))
        throw_error(
            class_PharException(),
            "Can only mount internal paths within a phar archive, use a relative path instead of \"%s\"",
            phar_path->data);
    else if (!mount(location.archive, string_span(inner), external_path))
        throw_error(class_PharException(), "Mounting of %s to %s within phar %s failed", inner->data,
                    external_path->data, location.archive->path->data);
    location_release(&location);
    return value_null();
}

Value php_Phar_unlinkArchive(Class *called, String *filename)
{
    if (!filename->length)
        return throw_error(class_PharException(), "Unknown phar archive \"\"");
    Location running;
    bool is_running = location_of_running_code(&running);
    Archive *archive;
    Problem problem = archive_open(filename, &archive);
    if (problem)
        throw_error(class_PharException(), "Unknown phar archive \"%s\": %s", filename->data, problem->data);
    else if (is_running && running.archive == archive)
        throw_error(class_PharException(), "phar archive \"%s\" cannot be unlinked from within itself",
                    filename->data);
    else if (archive->users)
        throw_error(class_PharException(),
                    "phar archive \"%s\" has open file handles or objects.  fclose() all file handles, and "
                    "unset() all objects prior to calling unlinkArchive()",
                    filename->data);
    string_release_nullable(problem);
    if (is_running)
        location_release(&running);
    if (exception_pending())
        return value_thrown();
    unlink(archive->path->data);
    path_cache_forget_status();
    archive_close(archive);
    return value_bool(true);
}
