#include "base/shared_library.h"

#include <dlfcn.h>

const char *shared_library_load(const char *file, const char *const *names, size_t count, void *table)
{
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return strdup(dlerror());
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(library, names[i]);
        if (!function)
            return strdup(dlerror());
        ((void **)table)[i] = function;
    }
    return NULL;
}
