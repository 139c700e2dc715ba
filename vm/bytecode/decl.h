/*
 * What the compiler makes of a file: a unit and its declarations. They are immutable and shared
 * by all requests; their strings are interned and their values uncounted. Builtin functions and
 * classes have the same declarations, made from static tables at first use.
 */
#pragma once

#include "vm/bytecode/insn.h"
#include "vm/request/name.h"

/* The values that Reflection shows. */
typedef enum Modifiers {
    MOD_PUBLIC = 1,
    MOD_PROTECTED = 2,
    MOD_PRIVATE = 4,
    MOD_STATIC = 16,
    MOD_FINAL = 32,
    MOD_ABSTRACT = 64,
    MOD_READONLY = 128,
    MOD_VIRTUAL = 512,
    MOD_PUBLIC_SET = 1024,
    MOD_PROTECTED_SET = 2048,
    MOD_PRIVATE_SET = 4096,
} Modifiers;

/* The builtin members of a declared type. A value's type t passes at once if bit t is set. */
typedef enum HintMask {
    HINT_NULL = 1 << TYPE_NULL,
    HINT_BOOL = 1 << TYPE_BOOL,
    HINT_INT = 1 << TYPE_INT,
    HINT_FLOAT = 1 << TYPE_FLOAT,
    HINT_STRING = 1 << TYPE_STRING,
    HINT_ARRAY = 1 << TYPE_ARRAY,
    HINT_OBJECT = 1 << TYPE_OBJECT,
    HINT_RESOURCE = 1 << TYPE_RESOURCE, /* only as part of mixed */
    HINT_MIXED = HINT_NULL | HINT_BOOL | HINT_INT | HINT_FLOAT | HINT_STRING | HINT_ARRAY | HINT_OBJECT |
                 HINT_RESOURCE,
    HINT_FALSE = 1 << 16,
    HINT_TRUE = 1 << 17,
    HINT_CALLABLE = 1 << 18,
    HINT_ITERABLE = 1 << 19, /* set together with HINT_ARRAY */
    HINT_STATIC = 1 << 20,
    HINT_VOID = 1 << 21,
    HINT_NEVER = 1 << 22,
} HintMask;

typedef struct HintClass {
    ClassRef kind; /* named, self or parent */
    NameRef name;
    bool joins_previous; /* by &; otherwise it starts a new member of the union */
} HintClass;

/* A declared type; all zeroes where none was declared. */
typedef struct TypeHint {
    uint32_t mask;
    uint32_t class_count;
    const HintClass *classes;
} TypeHint;

static inline bool hint_is_declared(const TypeHint *hint)
{
    return hint->mask || hint->class_count;
}

/* A constant expression: a literal, or else a function to call in the class's scope; or neither. */
typedef struct Initializer {
    Value literal;
    const FuncDecl *thunk;
} Initializer;

typedef struct AttributeArgument {
    String *name; /* NULL if positional */
    Initializer value;
} AttributeArgument;

typedef struct Attribute {
    NameRef name;
    uint32_t line;
    uint32_t argument_count;
    const AttributeArgument *arguments;
    const Unit *unit;      /* NULL on a builtin */
    String *delayed_error; /* what newInstance throws, under #[\DelayedTargetValidation] */
} Attribute;

typedef struct AttributeList {
    uint32_t count;
    const Attribute *items;
} AttributeList;

typedef enum ParamFlags {
    PARAM_BY_REF = 1,
    PARAM_PREFER_REF = 2, /* with PARAM_BY_REF, in a builtin that also takes a plain value */
    PARAM_VARIADIC = 4,
    PARAM_PROMOTED = 8,
    PARAM_SENSITIVE = 16,
    PARAM_UNCHECKED = 128, /* a builtin's, whose C function judges the argument itself */
} ParamFlags;

typedef struct Param {
    String *name;
    TypeHint type;
    ParamFlags flags;
    Initializer default_value; /* for Reflection and builtins; a PHP body computes its own */
    String *default_text;      /* of a default that is no literal */
    AttributeList attributes;
    String *default_constant; /* `NAME` or `Class::NAME`, if that is all of the default */
} Param;

/* On a throw in [start, end), slots from `slot` up are released and `slot` receives the exception. */
typedef struct Handler {
    uint32_t start, end, target;
    Slot slot;
} Handler;

typedef struct SwitchTable {
    ValueType type;   /* INT or STRING */
    Array *distances; /* from each label to its case's INT distance from the SWITCH */
} SwitchTable;

typedef enum FuncFlags {
    FUNC_RETURNS_REF = 1 << 0,
    FUNC_VARIADIC = 1 << 1,
    FUNC_HAS_REF_PARAMS = 1 << 2,
    FUNC_GENERATOR = 1 << 3,
    FUNC_CLOSURE = 1 << 4,
    FUNC_STRICT_TYPES = 1 << 5,
    FUNC_TOP_LEVEL = 1 << 6,    /* a file or eval, whose locals are those of its includer or the globals */
    FUNC_DYNAMIC_VARS = 1 << 7, /* top-level, or uses $$x, include, eval, compact, extract and their kin */
    FUNC_USES_THIS = 1 << 8,
    FUNC_THUNK = 1 << 9, /* an Initializer's; backtraces leave it out */
    FUNC_DEPRECATED = 1 << 10,
    FUNC_NO_DISCARD = 1 << 11,
    FUNC_TENTATIVE_RETURN = 1 << 12,
    FUNC_HOOK = 1 << 13,
    FUNC_TRAMPOLINE = 1 << 14,       /* stands for one name that __call or __callStatic will receive */
    FUNC_HAS_SERIES_ENTRY = 1 << 15, /* its last entry point; see call_series.h */
    FUNC_HEEDS_DISCARD = 1 << 29,    /* it may return an object that nothing else holds; see ARGC_DISCARDS */
} FuncFlags;

struct FuncDecl {
    /* The body; a builtin or an abstract method has no code. */
    const Insn *code;
    const Value *constants;
    uint32_t param_count; /* without a variadic one, which comes next in `params` and in the slots */
    uint32_t required_count;
    Slot first_temp; /* the end of the locals */
    uint32_t slot_count;
    FuncFlags flags;
    Modifiers modifiers;
    /* A closure has its POINTER in this slot, after the parameters, and its captures in the next ones. */
    Slot closure_slot;
    uint32_t capture_count;
    Slot discard_slot; /* with FUNC_HEEDS_DISCARD: true if the call had ARGC_DISCARDS, and otherwise UNDEF */
    uint32_t code_length, constant_count, cache_count, handler_count;
    uint32_t entry_count; /* entry point 0 is the start; most others are loop headers and resumptions */
    uint32_t static_count;
    const uint32_t *lines;   /* per instruction */
    const Handler *handlers; /* inner before outer; each target lies after its range */
    const SwitchTable *switch_tables;
    String *const *slot_names; /* up to first_temp; NULL for a slot without a name */
    String *const *static_names;
    const Initializer *static_defaults; /* for Reflection */
    const bool *capture_is_ref;

    String *name;
    const Param *params;
    TypeHint return_type;
    AttributeList attributes;
    String *doc_comment;
    String *hooked_property; /* of a hook */
    String *source_text;     /* of a thunk, with its names resolved */
    const Unit *unit;        /* NULL for a builtin */
    const Builtin *builtin;
    uint32_t first_line, last_line;
    _Atomic(Func *) instances; /* see func_for_scope */
};

static inline uint32_t series_entry(const FuncDecl *decl)
{
    return decl->entry_count - 1;
}

static inline bool is_series_entry(const FuncDecl *decl, uint32_t entry)
{
    return decl->flags & FUNC_HAS_SERIES_ENTRY && entry == series_entry(decl);
}

typedef struct PropertyDecl {
    String *name;
    Modifiers modifiers;
    TypeHint type;
    Initializer default_value;
    const FuncDecl *get_hook, *set_hook;
    bool is_promoted;
    AttributeList attributes;
    String *doc_comment;
    uint32_t line;
} PropertyDecl;

typedef struct ConstantDecl {
    String *name;
    Modifiers modifiers;
    TypeHint type;
    Initializer value; /* of an enum case: its backing value, if any */
    bool is_case;
    bool is_deprecated;
    AttributeList attributes;
    String *doc_comment;
    uint32_t line;
} ConstantDecl;

/* `trait::method insteadof ...` if it has exclusions; otherwise `[trait::]method as [modifiers] [alias]`. */
typedef struct TraitRule {
    NameRef trait; /* all NULL if not given */
    String *method;
    String *alias;
    Modifiers modifiers;
    uint32_t excluded_count;
    const NameRef *excluded;
} TraitRule;

typedef enum ClassKind { KIND_CLASS, KIND_INTERFACE, KIND_TRAIT, KIND_ENUM } ClassKind;

typedef enum ClassDeclFlags {
    DECL_ANONYMOUS = 1,
    DECL_ALLOWS_DYNAMIC_PROPERTIES = 2,
    DECL_NO_DYNAMIC_PROPERTIES = 4,
    DECL_NOT_SERIALIZABLE = 8,
    DECL_DEPRECATED = 16,
    DECL_NEVER_BOUND_EARLY = 32, /* it has interfaces, if only implied ones, or traits */
} ClassDeclFlags;

struct ClassDecl {
    _Atomic(const struct LinkShortcut *) shortcut; /* see declare.c */
    NameRef name;
    ClassKind kind;
    Modifiers modifiers;
    ClassDeclFlags flags;
    ValueType backing_type; /* of a backed enum */
    NameRef parent;         /* all NULL if none */
    uint32_t interface_count, trait_count, trait_rule_count, method_count, property_count, constant_count;
    const NameRef *interfaces; /* as written; linking adds Stringable, UnitEnum and BackedEnum */
    const NameRef *traits;
    const TraitRule *trait_rules;
    const FuncDecl *const *methods;
    const PropertyDecl *properties;
    const ConstantDecl *constants;
    AttributeList attributes;
    String *doc_comment;
    const Unit *unit;                 /* NULL for a builtin */
    const struct NativeClass *native; /* a builtin's C side, if it has one */
    const char *extension;            /* a builtin's */
    uint32_t first_line, last_line;
    _Atomic(Class *) linked; /* the classes linked from it so far */
};

/* A warning or deprecation from compiling, raised each time that the unit is loaded. */
typedef struct UnitDiagnostic {
    int level;
    uint32_t line;
    String *message;
} UnitDiagnostic;

struct Unit {
    String *path;
    uint64_t content_hash;
    const FuncDecl *main;
    const ClassDecl *sole_class; /* if loading and running the unit does nothing but declare that */
    /* Declared at top level: defined at loading, classes as far as PHP binds them early. */
    uint32_t function_count, class_count, diagnostic_count;
    const FuncDecl *const *functions;
    const ClassDecl *const *classes; /* each also has a DECLARE_CLASS, which does nothing once it is bound */
    const UnitDiagnostic *diagnostics;
    int64_t halt_offset; /* or -1 */
};
