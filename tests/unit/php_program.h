/* For tests that need real classes, functions or profiles: what a PHP program leaves in the process. */
#pragma once

#include "host/kiln.h"
#include "vm/lattice/lattice.h"
#include "vm/object/class.h"
#include "vm/request/name.h"

#include <criterion/criterion.h>

/* Once per test, since a process has one engine. `mode` is the value of kiln.jit. */
static inline void run_php(const char *mode, const char *source)
{
    KilnEngine *engine = kiln_engine_new();
    cr_assert_null(kiln_engine_set(engine, "kiln.jit", mode));
    KilnRequest job = {"test.php", source, strlen(source), .starts_as_code = true};
    cr_assert_eq(kiln_run(engine, &job), 0);
}

static inline const Class *find_class(Span name)
{
    const Name *record = name_find(NAME_CLASS, name);
    return record ? record->last_meaning : NULL;
}

/* A function, or Class::method. */
static inline Func *find_func(Span name)
{
    const char *colons = memmem(name.data, name.length, "::", 2);
    if (!colons) {
        const Name *record = name_find(NAME_FUNCTION, name);
        return record ? (Func *)record->last_meaning : NULL;
    }
    size_t length = (size_t)(colons - name.data);
    const Class *cls = find_class((Span){name.data, length});
    return cls ? class_find_method(cls, (Span){colons + 2, name.length - length - 2}) : NULL;
}
