/* Lazy objects: ghosts, which initialize themselves at first use, and proxies, which then forward. */
#pragma once

#include "vm/object/callable.h"

/* The first two have the values of ReflectionClass's constants. */
typedef enum LazyOptions {
    LAZY_SKIP_INITIALIZATION_ON_SERIALIZE = 8,
    LAZY_SKIP_DESTRUCTOR = 16,
    LAZY_PROXY = 1,
} LazyOptions;

/* A new lazy instance of `cls`; or, if `object` is not NULL, that object reset. NULL if it threw. */
Object *lazy_make(Class *cls, Object *object, const Callable *initializer, LazyOptions options);
/* Runs the initializer if it has not run. Gives the object or a proxy's instance, borrowed; NULL if it threw.
 */
Object *lazy_initialize(Object *object);
/* Ends a lazy object's laziness without its initializer: lazy properties get their defaults. */
void lazy_mark_initialized(Object *object);

bool lazy_is_uninitialized(const Object *object);
bool lazy_is_proxy(const Object *object);
/* Borrowed: the instance of an initialized proxy, or NULL; the initializer of an uninitialized object, or
 * null. */
Object *lazy_proxy_instance(const Object *object);
/* The object itself or, behind any initialized proxies, the one that has its properties; borrowed. */
Object *lazy_innermost(Object *object);
Value lazy_initializer(const Object *object);

/* ReflectionProperty::skipLazyInitialization and ::setRawValueWithoutLazyInitialization, for one with a slot.
 */
void lazy_skip_property(Object *object, const Property *property);
bool lazy_set_raw_value(Object *object, const Property *property, Value value);
