/*
 * Access to one property, with all of PHP's rules: visibility, types, readonly, hooks, magic methods,
 * dynamic properties and lazy objects. Values passed in are borrowed and never REFs.
 *
 * Fast paths cache what property_for_read or property_for_write gives for a class. They may use a
 * slot directly when it is not UNDEF, and come here for everything else.
 */
#pragma once

#include "vm/object/native_class.h"

/* The code that makes an access. All zeroes: weakly typed code outside any class. */
typedef struct Accessor {
    LowPointer scope;
    bool is_strict;
    bool on_this;     /* the source says `$this->` */
    String *own_hook; /* if the code is a hook, its property, which it sees without hooks on $this */
} Accessor;

static inline Accessor accessor_of(const Func *func, bool on_this)
{
    const FuncDecl *decl = func->decl;
    return (Accessor){low_pointer(func->scope), decl->flags & FUNC_STRICT_TYPES, on_this,
                      decl->hooked_property};
}

static inline Accessor accessor_in(const Class *scope)
{
    return (Accessor){.scope = low_pointer(scope)};
}

/* Resolving; all pure. */

typedef enum PropertyStatus {
    PROPERTY_DECLARED,
    PROPERTY_DYNAMIC,      /* no declaration that the scope can see */
    PROPERTY_INACCESSIBLE, /* `property` is private or protected; or NULL, for a name that starts with NUL */
    PROPERTY_IS_STATIC,    /* a notice, and then as PROPERTY_DYNAMIC */
} PropertyStatus;

typedef struct PropertyLookup {
    const Property *property;
    PropertyStatus status;
} PropertyLookup;

PropertyLookup property_resolve(const Class *cls, String *name, const Class *scope);
bool property_is_visible(const Property *property, const Class *scope);
/* By its set visibility alone. */
bool property_is_settable(const Property *property, const Class *scope);
COLD Value throw_readonly_change(const Class *cls, const char *name);
COLD Value throw_readonly_reference(const Property *property);

/* The property, if reading it is loading its slot whenever that is not UNDEF; otherwise NULL. */
const Property *property_for_read(const Class *cls, String *name, Accessor accessor);
/*
 * The property, if assigning it is storing a value of its type; otherwise NULL. The store is allowed
 * when the slot is UNDEF with the payload PROPERTY_UNINITIALIZED, and, unless the property has
 * MOD_READONLY, when it holds anything but UNDEF or a REF.
 */
const Property *property_for_write(const Class *cls, String *name, Accessor accessor);
/* Whether all that the name can mean is an entry in the dynamic table of an instance that is not lazy. */
static inline bool property_is_plain_dynamic(const Class *cls, String *name, const Class *scope)
{
    bool has_magic = cls->special[METHOD_GET] || cls->special[METHOD_SET] || cls->special[METHOD_ISSET];
    return !has_magic && !(cls->flags & CLASS_NATIVE_PROPERTIES) &&
           property_resolve(cls, name, scope).status == PROPERTY_DYNAMIC;
}
/* The static property, if `scope` may read it, or write it too; otherwise NULL. See Property.cell. */
const Property *static_property_resolve(const Class *cls, String *name, const Class *scope, bool for_write);

/* Properties of an object */

/* With ACCESS_READ or ACCESS_QUIET. Never a REF. */
Value property_get(Object *object, String *name, Accessor accessor, Access access);
/* Gives the value of the assignment, which is `value` after any coercion. */
Value property_set(Object *object, String *name, Accessor accessor, Value value);
/* The variable of a dynamic property that exists and that no handler guards; otherwise NULL. */
Value *property_find_dynamic(const Object *object, String *name);
/* The variable of a dynamic property, ready to be written; added as null if it is missing. */
Value *dynamic_variable(Object *object, String *name);
/* False also if it threw. */
bool property_has(Object *object, String *name, Accessor accessor, PresenceTest test);
bool property_unset(Object *object, String *name, Accessor accessor);
/*
 * For PLACE_PROP: a PLACE; or an owned value, perhaps a REF, where a hook, __get or readonly gives only
 * that; or THROWN. For USE_REF and USE_LIST_REF a PLACE holds a REF. For ACCESS_UNSET it may hold UNDEF.
 */
Value property_place(Object *object, String *name, Accessor accessor, Access access, PlaceUse use);
/* `object->name op= operand`, and `++` and its kin. They give the expression's value. */
Value property_assign_op(Object *object, String *name, Accessor accessor, Opcode op, Value operand);
Value property_inc_dec(Object *object, String *name, Accessor accessor, IncDec mode);
/*
 * If the handler of a warning has thrown, PHP still computes `old op= operand`. Kiln does where that runs no
 * PHP code: then this takes the exception, for the caller to restore. Otherwise it gives NULL.
 */
COLD Object *update_despite_exception(Opcode op, Value old, Value operand);
/* Checks, and boxes if need be, the variable of a declared or, with a NULL property, dynamic one. */
bool variable_prepare(const Property *property, Value *variable, PlaceUse use);
/* `object->name =& ref` */
bool property_bind(Object *object, String *name, Accessor accessor, Ref *ref);

/* For C code that knows the slot: takes `value`, and checks nothing. */
void property_store(Object *object, uint32_t slot, Value value);
/* Assigns as code of the object's own class would, and takes `value`. */
bool property_update(Object *object, Span name, Value value);
/* For `parent::$name::get()` and `::set()`: the hook, or a function that uses the slot. NULL if it threw. */
Func *property_parent_hook(Class *scope, String *name, bool is_set);

/* Static properties, likewise */

/* With ACCESS_QUIET, null for one that is missing, hidden or uninitialized. */
Value static_property_get(Class *cls, String *name, Accessor accessor, Access access);
Value static_property_set(Class *cls, String *name, Accessor accessor, Value value);
Value static_property_place(Class *cls, String *name, Accessor accessor, Access access, PlaceUse use);
Value static_property_assign_op(Class *cls, String *name, Accessor accessor, Opcode op, Value operand);
Value static_property_inc_dec(Class *cls, String *name, Accessor accessor, IncDec mode);
bool static_property_bind(Class *cls, String *name, Accessor accessor, Ref *ref);
/* Its variable, UNDEF only if typed and unassigned, after initializing `cls`; NULL if that threw. */
Value *static_property_cell(Class *cls, const Property *property);
