/* Making a server notice changed files. Outside HTTP each inclusion looks at its file, and these give false.
 */
#include "ext/standard/web/opcache.stub.h"
#include "vm/request/environment.h"
#include "vm/request/lifecycle.h"
#include "vm/request/names/unit_cache.h"
#include "vm/request/path_cache.h"
#include "vm/value/string.h"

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
