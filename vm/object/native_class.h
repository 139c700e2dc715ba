/*
 * The C side of a builtin class, which its subclasses inherit. Every hook is optional; where one is
 * missing the object behaves as a plain one. Hooks follow the usual rules of ownership and failure.
 */
#pragma once

#include "vm/object/class.h"
#include "vm/value/compare.h"

typedef struct Iterator Iterator;

/* Is shown each counted value that an object owns, once for each count that it holds. */
typedef void ChildVisitor(Value child, void *data);

/* Why an object's properties are wanted as an array. */
typedef enum PropertyPurpose {
    PURPOSE_DEBUG, /* var_dump, print_r, debug_zval_dump: honours __debugInfo */
    PURPOSE_ARRAY_CAST,
    PURPOSE_SERIALIZE,
    PURPOSE_VAR_EXPORT, /* runs get hooks */
    PURPOSE_JSON,       /* runs get hooks; has only the public ones */
    PURPOSE_OBJECT_VARS,
} PropertyPurpose;

typedef enum PresenceTest {
    PRESENCE_ISSET,     /* there, and not null */
    PRESENCE_NOT_EMPTY, /* there, and true */
    PRESENCE_EXISTS,    /* there */
} PresenceTest;

/* Values side by side, none of them a REF. */
typedef struct NativeElements {
    Value *values;
    size_t size;
} NativeElements;

struct NativeClass {
    size_t size; /* of the C state, which starts zeroed */
    /* When the object is made, also as a clone, after its properties have their defaults. */
    void (*init)(Object *object);
    /* Releases what the state owns. */
    void (*free)(Object *object);
    /* Set if `free` must also run for an object that is still alive when the request ends. */
    bool holds_external_memory;
    /* Runs once where a destructor would, and may run PHP code. */
    void (*destruct)(Object *object);
    /* Copies the state. A class that has state and no such hook cannot be cloned. */
    void (*clone)(Object *copy, Object *original);
    bool is_uncloneable; /* for one without state */
    void (*children)(Object *object, ChildVisitor *visit, void *data);
    /* If set, `new` throws an Error with this message; C code may still call object_new. */
    const char *refuses_new;

    /* In place of ArrayAccess, also in subclasses. `key` is UNDEF for `[]`. For a write, a REF may result. */
    Value (*get_dim)(Object *object, Value key, Access access);
    bool (*set_dim)(Object *object, Value key, Value value);
    bool (*has_dim)(Object *object, Value key, PresenceTest test);
    bool (*unset_dim)(Object *object, Value key);
    /* For binding an element by reference; NULL declines. Runs no PHP code. */
    Value *(*place_dim)(Object *object, Value key);
    /* The state is a NativeElements, and unless ArrayAccess is overridden, `[i]` is just its element i. */
    bool has_elements;

    /*
     * For names that the class does not declare, or declares virtual. Each may decline, by UNDEF, NULL
     * or false, and the usual rules then apply. Without place_property, a write through a name that
     * get_property answers goes to a copy.
     */
    Value (*get_property)(Object *object, String *name, Access access);
    /* Reads a virtual property that a builtin class declares, without a second look at its name. */
    Value (*get_virtual)(Object *object, const Property *property);
    bool (*set_property)(Object *object, String *name, Value value);
    Value *(*place_property)(Object *object, String *name, Access access);
    /* Whether that place is a typed property of another object, where no other reference may be put. */
    bool (*places_typed_property)(Object *object, String *name);
    bool (*has_property)(Object *object, String *name, PresenceTest test, bool *answer);
    bool (*unset_property)(Object *object, String *name);
    /* Whether those also serve a declared property while it is unset or inaccessible. */
    bool (*serves_absent_properties)(Object *object);

    /* NULL to decline. object_plain_properties gives the usual table to add to. */
    Array *(*properties)(Object *object, PropertyPurpose purpose);
    /* Gives their values to the slots that `init` marked PROPERTY_DEFERRED. Runs no PHP code. */
    void (*fill_deferred)(Object *object);

    /* At least one operand is an object of this class. object_compare_plain is the usual rule. */
    int (*compare)(Value left, Value right);
    /* Likewise, for + - * / % and **, which is '^'. UNDEF to decline. */
    Value (*operate)(char symbol, Value left, Value right);
    /* To BOOL, INT, FLOAT or STRING; UNDEF to decline. */
    Value (*cast)(Object *object, ValueType type);
    /* In place of Countable::count, unless a subclass overrides that. */
    int64_t (*count)(Object *object);
    /* Sets iterator->ops and its state, unless a subclass overrides the methods that it stands for. */
    bool (*iterate)(Object *object, Iterator *iterator, bool by_ref);
    /* The object, borrowed, that receives calls of methods which this one lacks; or NULL. May throw. */
    Object *(*delegate)(Object *object);
    /* A method that this object has although its class does not; or NULL. */
    Func *(*find_method)(Object *object, const String *name);
};

/* The state of an object whose NativeClass has `.size = sizeof(Type)`, and the way back. */
#define NATIVE_STATE(Type, object) ((Type *)((char *)(object)-align_up(sizeof(Type), 16)))
#define OBJECT_OF_STATE(state) ((Object *)((char *)(state) + align_up(sizeof(*(state)), 16)))

/* A class of the engine's own, which no program can name: `static HiddenClass x = {"Name", &native};` */
typedef struct HiddenClass {
    const char *name;
    const NativeClass *native;
    ClassDecl decl;
} HiddenClass;

Class *class_hidden(HiddenClass *hidden);
