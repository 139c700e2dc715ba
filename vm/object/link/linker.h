/*
 * Linking: from a declaration and the classes that it names to a Class.
 *
 * Building depends only on the declaration, the parent, the traits and the interfaces, so its result
 * is cached under those and shared by all requests. Whatever depends on more is left as an obligation,
 * which each request discharges when it declares the class: a signature whose compatibility turns on
 * other classes, a diagnostic, a comparison of constant expressions. Most classes have none. A
 * declaration that is invalid is cached too, with its fatal error as the last obligation.
 */
#pragma once

#include "base/vec.h"
#include "vm/object/attribute.h"
#include "vm/object/class/members.h"
#include "vm/request/diagnostics.h"
#include "vm/value/intern.h"
#include "vm/value/string.h"

#include <setjmp.h>

enum {
    VISIBILITY_MASK = MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE,
    SET_VISIBILITY_MASK = MOD_PUBLIC_SET | MOD_PROTECTED_SET | MOD_PRIVATE_SET,
};

typedef enum ObligationKind {
    OBLIGE_METHOD, /* the child's signature is compatible with the parent's */
    OBLIGE_PROPERTY,
    OBLIGE_CONSTANT,
    OBLIGE_SET_HOOK,     /* the child, a property, has a set hook that takes its type */
    OBLIGE_SET_TYPE,     /* the child, a plain property, takes all that the parent's abstract set hook does */
    OBLIGE_SAME_DEFAULT, /* two properties that meet in a composition of traits have one value */
    OBLIGE_SAME_CONSTANT, /* likewise */
    OBLIGE_DEPRECATION,   /* the child is the message */
    OBLIGE_WARNING,       /* likewise */
    OBLIGE_FAILURE,       /* likewise */
} ObligationKind;

typedef struct Obligation {
    ObligationKind kind;
    const void *child, *parent;
    Class *child_scope, *parent_scope; /* what `self` means on each side */
    SourceLocation place;
} Obligation;

typedef struct ReservedCell {
    CellOffset offset;
    uint32_t size;
} ReservedCell;

/*
 * All that declaring a class again needs, in one place, since each request declares hundreds and the
 * time goes to cache misses. A class has one if it has no obligations and uses no deprecated trait.
 */
typedef struct LinkShortcut {
    LowPointer cls, name;
    CellOffset cell; /* of its name */
    uint32_t count;
    struct {
        CellOffset cell;
        LowPointer cls;
    } named[];
} LinkShortcut;

typedef struct ClassLinkage {
    Arena arena;           /* all of the class that is not in low memory */
    _Atomic(Class *) next; /* linked from the same declaration */
    Class **named;         /* the parent or NULL, the traits, then the interfaces as written */
    VEC(Obligation) obligations;
    VEC(void *) low_blocks; /* the class's own, and those of its properties and constants */
    VEC(ReservedCell) cells;
    StringHolder strings;         /* those that its declaration does not have */
    const LinkShortcut *shortcut; /* or NULL */
    bool has_failed;
} ClassLinkage;

typedef struct Linker {
    Class *cls;
    const ClassDecl *decl;
    Arena *arena;
    Class *parent;
    Class *const *interfaces;     /* as written */
    VEC(const void *) overriding; /* the members with #[\Override] that do override something */
    struct TraitPlan *trait_plan;
    jmp_buf on_failure;
} Linker;

static inline uint32_t class_named_count(const ClassDecl *decl)
{
    return 1 + decl->trait_count + decl->interface_count;
}

/* By name, since the builtin class that is meant may be the very one being built. */
static inline bool class_is_core(const Class *cls, const char *name)
{
    return cls->flags & CLASS_BUILTIN && strcmp(cls->name->data, name) == 0;
}

/* An integer that initializes a float is one. */
static inline Value literal_for_type(Value literal, const TypeHint *type)
{
    bool widens = literal.type == TYPE_INT && (type->mask & (HINT_INT | HINT_FLOAT)) == HINT_FLOAT;
    return widens ? value_float((double)literal.integer) : literal;
}

/* cache.c: builds the class, unless it has been. `named` is as in ClassLinkage. */
Class *link_class(const ClassDecl *decl, Class *const *named);

/* build.c: under the lock that link_class takes. */
Class *link_build(const ClassDecl *decl, Class *const *named);

/* linker.c: what every step of building may ask for. */

/* These two are freed with the class. */
void *link_low_alloc(Linker *linker, size_t size);
CellOffset link_reserve_cell(Linker *linker, uint32_t size);
SourceLocation place_of_class(const Class *cls);
SourceLocation place_of_method(const Linker *linker, const Func *method);
_Noreturn void link_fail_at(Linker *linker, SourceLocation place, const char *format, ...) PRINTF_LIKE(3, 4);
#define link_fail(linker, ...) link_fail_at(linker, place_of_class((linker)->cls), __VA_ARGS__)
void link_oblige(Linker *linker, Obligation obligation);
void link_note_override(Linker *linker, const void *member, AttributeList attributes);
bool link_lacks_override(const Linker *linker, const void *member, AttributeList attributes);

/* methods.c */
void link_own_methods(Linker *linker);
void link_inherit_methods(Linker *linker, const Class *from);
void link_check_override(Linker *linker, Func *child, const Func *parent);
void link_check_trait_requirement(Linker *linker, const Func *existing, const Func *required);
void link_finish_methods(Linker *linker);
void link_check_abstract(Linker *linker);
void link_check_override_attributes(Linker *linker);

/* properties.c */
Property *link_new_property(Linker *linker, const PropertyDecl *decl);
void link_inherit_properties(Linker *linker, const Class *from);
void link_finish_properties(Linker *linker);

/* constants.c */
ClassConstant *link_new_constant(Linker *linker, const ConstantDecl *decl);
void link_inherit_constants(Linker *linker, const Class *from);

/* traits.c */
/* The first of its traits to have that property or constant, or else the class itself. */
const Class *trait_declaring(const Class *cls, const PropertyDecl *property, const ConstantDecl *constant);
void link_use_traits(Linker *linker);
void link_require_trait_methods(Linker *linker);

/* interfaces.c */
bool class_decl_is_stringable(const ClassDecl *decl);
void link_list_interfaces(Linker *linker);
void link_inherit_interfaces(Linker *linker);
void link_interface_methods(Linker *linker);

/* core_interfaces.c */
void link_check_core_interfaces(Linker *linker);

/* enum_members.c */
void link_enum_members(Linker *linker);

/* signature.c */
String *method_signature(const Func *method, Class *scope);

/* verify.c */
/* Whether every obligation can be decided with the classes that are loaded. */
bool obligations_are_decidable(Class *cls);
/*
 * A failure is a fatal error. With `on_missing`, a verdict may wait for the classes that it is told of,
 * and the result is then false.
 */
bool obligation_discharge(Class *cls, const Obligation *obligation, void (*on_missing)(NameRef name));

/* declare.c */

/* A declaration in progress, which others may name as a type while its parent is being loaded. */
typedef struct PendingClass {
    const ClassDecl *decl;
    Class *cls;        /* once it is built */
    bool is_relied_on; /* by another class's signatures, so that it may no longer fail to appear */
} PendingClass;

/* Its `decl` is NULL if there is none. */
PendingClass class_pending(const Name *name);
bool class_is_being_declared(const String *name);
