#include "vm/builtin/shared_library.h"

#include "vm/object/exception.h"

#include <dlfcn.h>
#include <pthread.h>

static bool bind_symbols(const SharedLibrary *library)
{
    void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);
    void **field = library->table;
    for (const char *symbol = library->symbols; handle && *symbol; symbol += strlen(symbol) + 1) {
        *field = dlsym(handle, symbol);
        if (!*field++)
            return false;
    }
    return handle;
}

const char *shared_library_load(SharedLibrary *library)
{
    /* Recursive, since one library's set-up may load another. */
    static pthread_mutex_t loading = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    if (library->is_loaded)
        return NULL;
    pthread_mutex_lock(&loading);
    if (!library->is_loaded && bind_symbols(library)) {
        if (library->set_up)
            library->set_up();
        library->is_loaded = true;
    }
    const char *failure = library->is_loaded ? NULL : dlerror();
    pthread_mutex_unlock(&loading);
    return failure;
}

bool shared_library_require(SharedLibrary *library)
{
    const char *failure = shared_library_load(library);
    if (failure)
        throw_plain_error("Cannot load a library: %s", failure);
    return !failure;
}
