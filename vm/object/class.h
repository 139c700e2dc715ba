/*
 * Linked classes and their members. A Class lies in low memory, is immutable, and is shared by all
 * requests; what a request can change lives in cells. Functions marked "pure" read only shared
 * data, so the JIT's compiler thread may call them.
 */
#pragma once

#include "vm/bytecode/func.h"
#include "vm/object/layout.h"

typedef struct NativeClass NativeClass;

/* A declared property, static or not. A class shares its parent's unless it redeclares it. */
struct Property {
    String *name;
    Class *owner; /* the class that declares it, or that uses the trait that does */
    TypeHint type;
    Modifiers modifiers;       /* with the implied ones: readonly is protected(set), private(set) is final */
    uint32_t slot;             /* its index in Object.properties, or NO_SLOT if static or virtual */
    CellOffset cell;           /* of a static: a Value, UNDEF until its class is initialized and it has one */
    Func *get_hook, *set_hook; /* its own or inherited; perhaps abstract */
    String *mangled_name;      /* its key in an array cast */
    const PropertyDecl *decl;
    const Property *prototype; /* the topmost declaration that it overrides, or itself */
    bool shadows_private;      /* an ancestor has a private property of this name */
};

enum { NO_SLOT = INT32_MAX };

typedef struct ClassConstant {
    String *name;
    Class *owner;
    Value literal;   /* UNDEF for an enum case or an expression, whose value is in the cell */
    CellOffset cell; /* a Value, UNDEF until it is evaluated */
    const ConstantDecl *decl;
} ClassConstant;

/* Members in the order that Reflection lists them, with an index by name. See members.c. */
typedef struct MemberTable {
    void **items; /* Func *, Property * or ClassConstant * */
    uint32_t count;
    uint32_t mask;
    struct MemberBucket *buckets;
} MemberTable;

typedef enum ClassFlags {
    /*
     * Making an instance is a pop from the free list of `size_class`, object_take_id, the header and
     * a copy of `defaults`, provided that class_is_initialized.
     */
    CLASS_PLAIN_NEW = 1 << 0,
    /*
     * Freeing an instance whose header has no flags runs no destructor or native code of its own: it
     * releases the slots (a REF in one needs object_destroy), then returns the id and the block.
     */
    CLASS_PLAIN_FREE = 1 << 1,
    CLASS_NEEDS_INITIALIZING = 1 << 2, /* has constants or defaults, static or not, that are expressions */
    CLASS_INTERFACE = 1 << 3,
    CLASS_TRAIT = 1 << 4,
    CLASS_ENUM = 1 << 5,
    CLASS_ABSTRACT = 1 << 6,
    CLASS_FINAL = 1 << 7,
    CLASS_READONLY = 1 << 8,
    CLASS_BUILTIN = 1 << 9,
    CLASS_HAS_HOOKS = 1 << 10,
    CLASS_ALLOWS_DYNAMIC_PROPERTIES = 1 << 11, /* without a deprecation */
    CLASS_NO_DYNAMIC_PROPERTIES = 1 << 12,
    CLASS_NOT_SERIALIZABLE = 1 << 13,
    CLASS_NATIVE_PROPERTIES = 1 << 14, /* its NativeClass sees accesses to undeclared properties */
    CLASS_TRAVERSABLE = 1 << 15,       /* these five say which core interfaces it implements */
    CLASS_ITERATOR = 1 << 16,
    CLASS_ARRAY_ACCESS = 1 << 17,
    CLASS_COUNTABLE = 1 << 18,
    CLASS_THROWABLE = 1 << 19,
    CLASS_CLOSURE = 1 << 20,
    CLASS_LITERAL_DEFAULTS = 1 << 21, /* `defaults` is complete */
    CLASS_SHADOWS_PRIVATE = 1 << 22,  /* it, or an ancestor, has a method named like a private one above */
    CLASS_NOT_INSTANTIABLE = CLASS_INTERFACE | CLASS_TRAIT | CLASS_ENUM | CLASS_ABSTRACT,
} ClassFlags;

/* Methods that the engine calls by itself. Those of an interface are set only if it is implemented. */
typedef enum SpecialMethod {
    METHOD_CONSTRUCT,
    METHOD_DESTRUCT,
    METHOD_CLONE,
    METHOD_GET,
    METHOD_SET,
    METHOD_ISSET,
    METHOD_UNSET,
    METHOD_CALL,
    METHOD_CALL_STATIC,
    METHOD_INVOKE,
    METHOD_TO_STRING,
    METHOD_DEBUG_INFO,
    METHOD_SERIALIZE, /* __serialize */
    METHOD_UNSERIALIZE,
    METHOD_OFFSET_GET,
    METHOD_OFFSET_SET,
    METHOD_OFFSET_EXISTS,
    METHOD_OFFSET_UNSET,
    METHOD_COUNT,
    METHOD_GET_ITERATOR,
    METHOD_REWIND,
    METHOD_VALID,
    METHOD_CURRENT,
    METHOD_KEY,
    METHOD_NEXT,
    SPECIAL_METHOD_COUNT
} SpecialMethod;

typedef struct InterfaceEntry {
    LowPointer interface;
    uint32_t first_method; /* in Class.interface_methods */
} InterfaceEntry;

enum { CLASS_MIN_ANCESTORS = 8 };

/* The vtable lies just before the struct and grows downwards; see class_vtable_method. */
struct Class {
    ClassFlags flags;
    uint32_t slot_count;
    uint32_t native_size;   /* the bytes of C state before an instance's header */
    uint32_t instance_size; /* of the whole block */
    uint8_t size_class;     /* valid with CLASS_PLAIN_NEW or CLASS_PLAIN_FREE */
    uint8_t interface_shift;
    uint32_t interface_multiplier;
    const InterfaceEntry *interface_table; /* a perfect hash; see class_interface_entry */
    const LowPointer *interface_methods;
    const Value *defaults; /* per slot, uncounted; UNDEF where there is none, or an expression */
    CellOffset ready;      /* a `const Value *`: the request's defaults, once the class is initialized */
    uint32_t depth;        /* the number of its ancestors */
    String *name;
    Class *parent;
    const ClassDecl *decl;
    const NativeClass *native; /* its own or inherited; or NULL */
    const Property **slots;    /* the declaration in force for each slot, ancestors' private ones too */
    const Property **listed;   /* those and the virtual ones, in the order that foreach gives them */
    uint32_t listed_count;
    MemberTable methods, properties, constants; /* with inherited ones; private constants are not */
    Class **interfaces;                         /* all of them, in PHP's order */
    Class **traits;                             /* those that it uses itself */
    uint32_t interface_count, trait_count, vtable_size;
    Func *special[SPECIAL_METHOD_COUNT];
    struct ClassLinkage *linkage; /* private to the linker */
    /* From the root down to itself, then zeroes up to CLASS_MIN_ANCESTORS. */
    LowPointer ancestors[];
};

/* Subtyping; all pure. */

/* Whether `cls` is `base` or descends from it. */
ALWAYS_INLINE bool class_extends(const Class *cls, const Class *base)
{
    return base->depth <= cls->depth && cls->ancestors[base->depth] == low_pointer(base);
}

ALWAYS_INLINE const InterfaceEntry *class_interface_entry(const Class *cls, const Class *interface)
{
    return &cls->interface_table[(low_pointer(interface) * cls->interface_multiplier) >>
                                 cls->interface_shift];
}

/* An interface implements itself. */
ALWAYS_INLINE bool class_implements(const Class *cls, const Class *interface)
{
    return class_interface_entry(cls, interface)->interface == low_pointer(interface);
}

ALWAYS_INLINE bool class_is_a(const Class *cls, const Class *target)
{
    return target->flags & CLASS_INTERFACE ? class_implements(cls, target) : class_extends(cls, target);
}

ALWAYS_INLINE bool object_is_a(const Object *object, const Class *target)
{
    return class_is_a(object_class(object), target);
}

/* Whether code in `scope` (or NULL) may use a protected member whose topmost declarer is `root`. */
static inline bool class_shares_protected(const Class *root, const Class *scope)
{
    return scope && (class_extends(scope, root) || class_extends(root, scope));
}

/* Members by name, whatever their visibility; all pure. NULL if there is none. */

Func *class_find_method(const Class *cls, Span name);
const Property *class_find_property(const Class *cls, String *name);
const ClassConstant *class_find_constant(const Class *cls, String *name);

// clang-format off
static inline Func *class_method_at(const Class *cls, uint32_t i) { return cls->methods.items[i]; }
static inline const Property *class_property_at(const Class *cls, uint32_t i) { return cls->properties.items[i]; }
static inline const ClassConstant *class_constant_at(const Class *cls, uint32_t i) { return cls->constants.items[i]; }
// clang-format on

/* What overrides, in `cls`, a non-private method of an ancestor class that has this vtable_slot. */
static inline Func *class_vtable_method(const Class *cls, uint32_t slot)
{
    return low_address(((const LowPointer *)cls)[-1 - (ptrdiff_t)slot]);
}

/* What implements, in `cls`, a method whose scope is one of its interfaces. */
static inline Func *class_interface_method(const Class *cls, const Func *method)
{
    uint32_t first = class_interface_entry(cls, method->scope)->first_method;
    return low_address(cls->interface_methods[first + method->vtable_slot]);
}

/* "class", "interface", "trait" or "enum"; and the same with a capital. */
const char *class_kind_name(const Class *cls);
const char *class_kind_title(const Class *cls);
/* "public", "protected" or "private". */
const char *visibility_name(Modifiers modifiers);

/* Finding classes. */

typedef enum ClassLookup {
    LOOKUP_LOADED,   /* no autoloading, no error */
    LOOKUP_AUTOLOAD, /* NULL if it is missing or an autoloader threw */
    LOOKUP_REQUIRE,  /* autoloads, then throws `Class "X" not found` */
} ClassLookup;

Class *class_lookup(const NameRef *name, ClassLookup how);
/* By a name computed at run time, which may start with a backslash. Interns nothing. */
Class *class_lookup_string(String *name, ClassLookup how);
/* Also understands "self", "parent" and "static", throwing where they mean nothing. */
Class *class_lookup_relative(String *name, Class *scope, Class *called, ClassLookup how);

/* The autoloader stack. Registering copies the callable, and ignores one that is there already. */
void autoloader_register(const Callable *loader, bool prepend);
bool autoloader_unregister(const Callable *loader);
uint32_t autoloader_count(void);
const Callable *autoloader_at(uint32_t position);
/* Calls the loaders in turn until the class exists; NULL if it never does. */
Class *autoloaders_run(String *name);

/* Declaring classes. An invalid declaration is a fatal error. */

/* DECLARE_CLASS. Gives the class at once if this request bound it early, or it is anonymous and known. */
Class *class_declare(const ClassDecl *decl);
/* Declares it if that needs no loading, no linking and no check, and so cannot fail. Otherwise NULL. */
Class *class_declare_at_once(const ClassDecl *decl);
/* At the loading of a unit, for each of its classes in order: declares it if PHP would by then. */
void class_bind_early(const ClassDecl *decl);
/* The one Class of a builtin declaration. Needs no request, and is thread-safe. */
Class *class_link_builtin(const ClassDecl *decl);
/* False, after a warning, if the name is taken. */
bool class_declare_alias(String *alias, Class *cls);

typedef struct DeclaredClass {
    Class *cls;
    const Name *name;        /* not the class's own if it is an alias */
    bool awaits_declaration; /* it was bound early, and its DECLARE_CLASS is yet to run */
} DeclaredClass;

/* The classes that this request's code has declared, in order; valid until the next declaration. */
const DeclaredClass *classes_declared(uint32_t *count);

/* Values that each request computes. */

/* Runs a constant expression in `scope`, which may be NULL. UNDEF if the initializer is empty. */
Value initializer_evaluate(const Initializer *initializer, Class *scope);

static inline bool initializer_is_present(const Initializer *initializer)
{
    return initializer->thunk || initializer->literal.type != TYPE_UNDEF;
}

static inline bool class_is_initialized(const Class *cls)
{
    return !(cls->flags & CLASS_NEEDS_INITIALIZING) || *(const Value **)cell_address(cls->ready);
}

/* Pure: the default of a property without a thunk; UNDEF if it starts uninitialized. */
Value property_literal_default(const Property *property);

/* Evaluates its constants and defaults, as PHP does before the first instance or use of a static. */
bool class_initialize(Class *cls);
/* The defaults per slot, borrowed, after initializing the class; NULL if that threw. */
const Value *class_defaults(Class *cls);

/* The value, borrowed; evaluated if need be, without a check of visibility or deprecation. NULL if it threw.
 */
const Value *class_constant_value(const ClassConstant *constant);
/* The same for the instruction that names it, which also notices a constant that needs itself. */
const Value *class_constant_for_access(Class *cls, const ClassConstant *constant);
/* Pure: the constant if `scope` may read `cls::name` without any diagnostic, or else NULL. */
const ClassConstant *class_constant_resolve(const Class *cls, String *name, const Class *scope);
bool class_constant_is_visible(const ClassConstant *constant, const Class *scope);
/* `cls::name` with all its errors and deprecations. */
Value class_constant_get(Class *cls, String *name, Class *scope);
