/* Making a server notice changed files. Outside HTTP each inclusion looks at its file, and these give false.
 */
#include "ext/standard/file/handles.stub.h"
#include "ext/standard/web/opcache.stub.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"
#include "vm/request/ini.h"
#include "vm/request/lifecycle.h"
#include "vm/request/loader.h"
#include "vm/request/names/unit_cache.h"
#include "vm/request/path_cache.h"
#include "vm/value/string.h"

/* Libraries read this and opcache.enable to learn whether they must call opcache_invalidate. */
INI_SETTING(ini_opcache_enable_cli, .name = "opcache.enable_cli", .default_text = "0", .access = INI_SYSTEM);

Value php_opcache_invalidate(String *filename, bool force)
{
    if (!request_host()->web)
        return value_bool(false);
    String *resolved = real_path(filename->data);
    unit_cache_distrust(resolved ? resolved : filename);
    bool exists = resolved;
    string_release_nullable(resolved);
    return value_bool(exists);
}

Value php_opcache_reset(void)
{
    path_cache_forget_all();
    if (request_host()->web)
        unit_cache_distrust(NULL);
    return value_bool(request_host()->web);
}

Value php_opcache_is_script_cached(String *filename)
{
    String *path = request_host()->web ? loader_resolve(filename) : NULL;
    struct stat status;
    bool is_cached =
        path && stat(path->data, &status) == 0 && unit_cache_find_file(string_span(path), &status);
    string_release_nullable(path);
    return value_bool(is_cached);
}

static bool compile_file(String *path)
{
    struct stat status;
    bool is_plain = stat(path->data, &status) == 0;
    Value text = php_file_get_contents(path, false, NULL, 0, value_null());
    if (text.type != TYPE_STRING)
        return false;
    CompileResult result = unit_cache_compile(path, string_span(text.string), SOURCE_FILE);
    value_release(text);
    if (result.failure == COMPILE_SUCCEEDED) {
        if (is_plain)
            unit_cache_remember_file(string_span(path), &status, result.unit);
        return true;
    }
    unit_free(result.unit);
    Class *cls = result.failure == COMPILE_PARSE_ERROR ? class_ParseError() : class_CompileError();
    Object *error = exception_new(cls, result.message, 0);
    exception_set_location(error, path, result.line);
    throw_object(error);
    return false;
}

Value php_opcache_compile_file(String *filename)
{
    if (!request_host()->web) {
        raise_notice("Zend OPcache has not been properly started, can't compile file");
        return value_bool(false);
    }
    String *path = loader_resolve(filename);
    if (!path)
        builtin_warning("Failed opening '%s' for inclusion (include_path='%s')", filename->data,
                        ini_string(&ini_include_path)->data);
    bool is_compiled = path && compile_file(path);
    string_release_nullable(path);
    return value_bool(is_compiled);
}
