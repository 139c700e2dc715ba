/*
 * Methods such as PDO::sqliteCreateFunction, which no class declares: an object has those of its driver.
 * Each is a deprecated copy of its successor, made once in a process.
 */
#include "ext/pdo/pdo.h"

#include <stdlib.h>

typedef struct LegacyDeclaration {
    FuncDecl decl;
    Attribute deprecation;
    AttributeArgument arguments[2];
} LegacyDeclaration;

static Func *make(const PdoDriver *driver, const LegacyMethod *method)
{
    Class *subclass = driver->subclass();
    LegacyDeclaration *made = checked_calloc(1, sizeof *made);
    String *advice = string_printf("use %s::%s() instead", subclass->name->data, method->successor);
    made->arguments[0] = (AttributeArgument){LITERAL("since"), {value_string(LITERAL("8.5"))}};
    made->arguments[1] =
        (AttributeArgument){LITERAL("message"), {value_string(string_intern(string_span(advice)))}};
    string_release(advice);
    NameRef name = {LITERAL("Deprecated"), name_intern(NAME_CLASS, SPAN("Deprecated"))};
    made->deprecation = (Attribute){name, 0, COUNT_OF(made->arguments), made->arguments};
    memcpy(&made->decl, class_find_method(subclass, span_of(method->successor))->decl, sizeof made->decl);
    made->decl.name = string_intern(span_of(method->name));
    made->decl.flags |= FUNC_DEPRECATED;
    made->decl.attributes = (AttributeList){1, &made->deprecation};
    made->decl.instances = NULL;
    return func_new(&made->decl, class_PDO());
}

Func *pdo_find_legacy_method(Object *object, const String *name)
{
    const Session *session = database_state(object)->session;
    LegacyMethod *method = session ? session->driver->legacy_methods : NULL;
    while (method && method->name && !span_equal_folded(span_of(method->name), string_span(name)))
        method++;
    if (!method || !method->name)
        return NULL;
    Func *none = NULL;
    if (!atomic_load(&method->func)) /* of two threads that get here at once, one wastes its copy */
        atomic_compare_exchange_strong(&method->func, &none, make(session->driver, method));
    return atomic_load(&method->func);
}
