/*
 * The syntax tree of a PHP file. Nodes live in the parser's arena; a Span points into that arena
 * or into the source text, and is not NUL-terminated. An absent Span has `data == NULL`.
 *
 * The tree holds whatever the grammar accepts. What PHP refuses later, while compiling (`$f() = 1`,
 * `[1, , 2]` as a value, `try` without `catch`), is for the compiler to refuse.
 *
 * Lines are those that PHP's compiler reports: a node has the line of its first operand, so
 * `return\n$x;` is on the line of `$x`, and a node without operands has the line of its own token.
 *
 * Depth: the chain of `binary.left` operands may be of any length (100,000 concatenated terms), so
 * walk it with a loop. Counting such a chain as one level, no tree is deeper than AST_MAX_DEPTH.
 */
#pragma once

#include "base/vec.h"

enum { AST_MAX_DEPTH = 5000 };

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct AstType AstType;
typedef struct AstFunction AstFunction;
typedef struct AstClass AstClass;

typedef VEC(Expr *) ExprList;
typedef VEC(Stmt *) StmtList;

/* ---- Names and types ---- */

typedef enum AstNameKind {
    AST_NAME_UNQUALIFIED,     /* Foo, and also self, parent, static, int, array, true */
    AST_NAME_QUALIFIED,       /* Foo\Bar */
    AST_NAME_FULLY_QUALIFIED, /* \Foo\Bar; the text lacks the first backslash */
    AST_NAME_RELATIVE,        /* namespace\Foo; the text lacks `namespace\` */
} AstNameKind;

typedef struct AstName {
    Span text;
    AstNameKind kind;
    uint32_t line;
} AstName;

typedef VEC(AstName) AstNameList;

typedef enum AstTypeKind {
    AST_TYPE_NAME, /* a class or a built-in type; the keywords array, callable and static are in lower case */
    AST_TYPE_UNION, /* its members are names and intersections */
    AST_TYPE_INTERSECTION,
} AstTypeKind;

struct AstType {
    AstTypeKind kind;
    uint32_t line;
    bool nullable; /* ?Name */
    AstName name;
    VEC(AstType *) members;
};

/* ---- Arguments and attributes ---- */

typedef struct AstArg {
    Expr *value;
    Span name; /* absent for a positional argument */
    bool unpack;
} AstArg;

typedef struct AstArgs {
    VEC(AstArg) list;
    bool first_class_callable; /* (...) */
} AstArgs;

typedef struct AstAttribute {
    AstName name;
    AstArgs args;
    bool has_parentheses;
    bool starts_group; /* the first within its #[ ] */
} AstAttribute;

typedef VEC(AstAttribute) AstAttributes;

/* ---- Expressions ---- */

typedef enum BinaryOp {
    BINARY_ADD,
    BINARY_SUB,
    BINARY_MUL,
    BINARY_DIV,
    BINARY_MOD,
    BINARY_POW,
    BINARY_CONCAT,
    BINARY_SHIFT_LEFT,
    BINARY_SHIFT_RIGHT,
    BINARY_BIT_AND,
    BINARY_BIT_OR,
    BINARY_BIT_XOR,
    BINARY_COALESCE, /* this and those above also have an assigning form */
    BINARY_EQUAL,
    BINARY_NOT_EQUAL,
    BINARY_IDENTICAL,
    BINARY_NOT_IDENTICAL,
    BINARY_LESS,
    BINARY_LESS_EQUAL,
    BINARY_GREATER,
    BINARY_GREATER_EQUAL,
    BINARY_SPACESHIP,
    BINARY_AND, /* && and `and` */
    BINARY_OR,  /* || and `or` */
    BINARY_XOR,
    BINARY_PIPE, /* |> */
} BinaryOp;

typedef enum UnaryOp { UNARY_PLUS, UNARY_MINUS, UNARY_NOT, UNARY_BIT_NOT } UnaryOp;

typedef enum AstCastKind {
    AST_CAST_INT,
    AST_CAST_FLOAT,
    AST_CAST_STRING,
    AST_CAST_BOOL,
    AST_CAST_ARRAY,
    AST_CAST_OBJECT,
    AST_CAST_UNSET, /* for the compiler to refuse */
    AST_CAST_VOID,  /* only as a whole statement, or as an item in the header of a `for` */
} AstCastKind;

typedef enum AstIncludeKind {
    AST_INCLUDE,
    AST_INCLUDE_ONCE,
    AST_REQUIRE,
    AST_REQUIRE_ONCE,
    AST_EVAL,
} AstIncludeKind;

typedef enum AstMagicConstant {
    AST_MAGIC_LINE,
    AST_MAGIC_FILE,
    AST_MAGIC_DIR,
    AST_MAGIC_CLASS,
    AST_MAGIC_TRAIT,
    AST_MAGIC_METHOD,
    AST_MAGIC_FUNCTION,
    AST_MAGIC_PROPERTY,
    AST_MAGIC_NAMESPACE,
} AstMagicConstant;

typedef enum AstArraySyntax { AST_ARRAY_SHORT, AST_ARRAY_LONG, AST_ARRAY_LIST } AstArraySyntax;

typedef struct AstArrayItem {
    Expr *key;   /* or NULL */
    Expr *value; /* NULL for a hole, as in `[, $b]`; one trailing comma makes no hole */
    bool by_ref;
    bool unpack;
} AstArrayItem;

typedef struct AstMatchArm {
    ExprList conditions; /* empty for `default` */
    Expr *result;
    uint32_t line;
} AstMatchArm;

/*
 * Beside each kind stands the member of Expr that it uses. A "member name" is an EXPR_STRING when
 * written plainly (`->name`, `::name()`, `::$name`, `::NAME`), and otherwise the expression that
 * gives the name. A "class" is an EXPR_NAME, or any other expression that gives a string or object.
 */
typedef enum ExprKind {
    EXPR_INT,               /* integer */
    EXPR_FLOAT,             /* real */
    EXPR_STRING,            /* string: decoded; also a heredoc or nowdoc without variables */
    EXPR_INTERPOLATION,     /* parts: "a $b"; the literal parts are non-empty EXPR_STRINGs */
    EXPR_SHELL_EXEC,        /* operand: the EXPR_STRING or EXPR_INTERPOLATION between backticks */
    EXPR_ARRAY,             /* array: a literal, or a destructuring pattern */
    EXPR_CONSTANT,          /* name: true, false and null too */
    EXPR_MAGIC_CONSTANT,    /* magic */
    EXPR_NAME,              /* name: only as a class or as the callee of EXPR_CALL */
    EXPR_VARIABLE,          /* string: the name without `$`; also ${'name'} */
    EXPR_VARIABLE_VARIABLE, /* operand: $$x, ${expression} */
    EXPR_INDEX,             /* index */
    EXPR_PROPERTY,          /* member */
    EXPR_STATIC_PROPERTY,   /* member */
    EXPR_CLASS_CONSTANT,    /* member */
    EXPR_CLASS_NAME,        /* operand: the class in X::class */
    EXPR_CALL,              /* call; `exit` and `clone(a, b)` are calls of \exit and \clone */
    EXPR_METHOD_CALL,       /* call */
    EXPR_STATIC_CALL,       /* call */
    EXPR_NEW,               /* call */
    EXPR_ANONYMOUS_CLASS,   /* class_decl: only as the class of EXPR_NEW */
    EXPR_CLOSURE,           /* function: closures and arrow functions */
    EXPR_UNARY,             /* unary */
    EXPR_BINARY,            /* binary */
    EXPR_ASSIGN,            /* assign; the target may be an EXPR_ARRAY */
    EXPR_ASSIGN_REF,        /* assign */
    EXPR_ASSIGN_OP,         /* assign, with its op; `??=` too */
    EXPR_PRE_INCREMENT,     /* operand */
    EXPR_PRE_DECREMENT,     /* operand */
    EXPR_POST_INCREMENT,    /* operand */
    EXPR_POST_DECREMENT,    /* operand */
    EXPR_CONDITIONAL,       /* conditional */
    EXPR_MATCH,             /* match */
    EXPR_INSTANCEOF,        /* instance_of */
    EXPR_CAST,              /* cast */
    EXPR_ISSET,             /* parts */
    EXPR_EMPTY,             /* operand */
    EXPR_SILENCE,           /* operand: @ */
    EXPR_CLONE,             /* operand: `clone $a` and `clone($a)` */
    EXPR_PRINT,             /* operand */
    EXPR_THROW,             /* operand */
    EXPR_INCLUDE,           /* include */
    EXPR_YIELD,             /* yield */
    EXPR_YIELD_FROM,        /* operand */
} ExprKind;

/* The deprecated spellings of a variable within a string. */
typedef enum AstDollarBrace {
    AST_DOLLAR_BRACE_NONE,
    AST_DOLLAR_BRACE_NAME,       /* "${name}" and "${name[1]}" */
    AST_DOLLAR_BRACE_EXPRESSION, /* "${expression}" */
} AstDollarBrace;

struct Expr {
    ExprKind kind : 8;
    AstDollarBrace dollar_brace : 8;
    bool parenthesized;
    uint32_t line;
    uint32_t note; /* zero; for whoever reads the tree to use */
    union {
        int64_t integer;
        double real;
        Span string;
        AstName name;
        AstMagicConstant magic;
        Expr *operand;
        ExprList parts;
        AstFunction *function;
        AstClass *class_decl;
        struct {
            VEC(AstArrayItem) items;
            AstArraySyntax syntax;
        } array;
        struct {
            Expr *base;
            Expr *key; /* NULL in $a[] */
        } index;
        struct {
            Expr *base; /* the object or class */
            Expr *name; /* a member name */
            bool nullsafe;
        } member;
        struct {
            Expr *target; /* the function, object or class */
            Expr *method; /* a member name; NULL in EXPR_CALL and EXPR_NEW */
            AstArgs args;
            bool nullsafe;
        } call;
        struct {
            UnaryOp op;
            Expr *operand;
        } unary;
        struct {
            BinaryOp op;
            Expr *left;
            Expr *right;
        } binary;
        struct {
            BinaryOp op;
            Expr *target;
            Expr *value;
        } assign;
        struct {
            Expr *condition;
            Expr *if_true; /* NULL in `a ?: b` */
            Expr *if_false;
        } conditional;
        struct {
            Expr *subject;
            VEC(AstMatchArm) arms;
        } match;
        struct {
            Expr *value;
            Expr *class_ref;
        } instance_of;
        struct {
            AstCastKind to;
            Expr *operand;
        } cast;
        struct {
            AstIncludeKind kind;
            Expr *operand;
        } include;
        struct {
            Expr *key;   /* or NULL */
            Expr *value; /* or NULL */
        } yield;
    };
};

/* ---- Declarations ---- */

/* As written: nothing is implied. The parser refuses repeated, clashing and misplaced modifiers. */
typedef enum AstModifiers {
    AST_PUBLIC = 1 << 0,
    AST_PROTECTED = 1 << 1,
    AST_PRIVATE = 1 << 2,
    AST_STATIC = 1 << 3,
    AST_FINAL = 1 << 4,
    AST_ABSTRACT = 1 << 5,
    AST_READONLY = 1 << 6,
    AST_PUBLIC_SET = 1 << 7,
    AST_PROTECTED_SET = 1 << 8,
    AST_PRIVATE_SET = 1 << 9,

    AST_VISIBILITY = AST_PUBLIC | AST_PROTECTED | AST_PRIVATE,
    AST_SET_VISIBILITY = AST_PUBLIC_SET | AST_PROTECTED_SET | AST_PRIVATE_SET,
} AstModifiers;

typedef struct AstHooks {
    VEC(AstFunction *) list;
    bool present; /* there are braces, perhaps empty */
} AstHooks;

typedef struct AstParam {
    Span name; /* without `$` */
    uint32_t line;
    AstModifiers modifiers; /* of a promoted property */
    AstType *type;          /* or NULL */
    Expr *default_value;    /* or NULL */
    bool by_ref;
    bool variadic;
    AstHooks hooks;
    AstAttributes attributes;
    Span doc_comment;
} AstParam;

typedef struct AstClosureUse {
    Span name;
    uint32_t line;
    bool by_ref;
} AstClosureUse;

typedef enum AstFunctionKind {
    AST_FUNCTION_NAMED,
    AST_FUNCTION_METHOD,
    AST_FUNCTION_CLOSURE,
    AST_FUNCTION_ARROW,
    AST_FUNCTION_HOOK,
} AstFunctionKind;

struct AstFunction {
    AstFunctionKind kind;
    Span name;              /* absent for closures and arrow functions */
    AstModifiers modifiers; /* AST_STATIC also marks a static closure */
    uint32_t line;
    uint32_t end_line;
    bool returns_ref;
    bool is_generator;   /* its own body has a yield */
    bool has_param_list; /* false only for a hook without parentheses */
    VEC(AstParam) params;
    VEC(AstClosureUse) uses;
    AstType *return_type; /* or NULL */
    Stmt *body;           /* a STMT_BLOCK; NULL after `;` and `=>` */
    Expr *short_body;     /* what follows `=>` in an arrow function or hook, or NULL */
    AstAttributes attributes;
    Span doc_comment;
};

/* One `name = value` of a constant, property, static variable, enum case or declare directive. */
typedef struct AstBinding {
    Span name; /* without `$` */
    uint32_t line;
    Expr *value;    /* or NULL */
    AstHooks hooks; /* of a property */
    Span doc_comment;
} AstBinding;

typedef VEC(AstBinding) AstBindings;

typedef struct AstTraitRule {
    AstName trait; /* its text is absent in `method as alias` */
    Span method;
    uint32_t line;
    AstNameList instead_of; /* empty for an `as` rule */
    Span alias;             /* may be absent */
    AstModifiers modifiers;
} AstTraitRule;

typedef enum AstMemberKind {
    AST_MEMBER_CONSTANTS,  /* bindings, type */
    AST_MEMBER_PROPERTIES, /* bindings, type; `var` gives AST_PUBLIC */
    AST_MEMBER_CASE,       /* bindings: exactly one */
    AST_MEMBER_METHOD,     /* method */
    AST_MEMBER_TRAIT_USE,  /* traits, rules */
} AstMemberKind;

typedef struct AstMember {
    AstMemberKind kind;
    uint32_t line;
    AstModifiers modifiers;   /* a method has these too */
    AstAttributes attributes; /* a method has these too */
    AstType *type;            /* or NULL */
    AstBindings bindings;
    AstFunction *method;
    AstNameList traits;
    VEC(AstTraitRule) rules;
} AstMember;

typedef enum AstClassKind { AST_CLASS, AST_INTERFACE, AST_TRAIT, AST_ENUM } AstClassKind;

struct AstClass {
    AstClassKind kind;
    Span name; /* absent for an anonymous class */
    AstModifiers modifiers;
    uint32_t line;
    uint32_t end_line;
    AstName parent;         /* its text is absent if there is none */
    AstNameList interfaces; /* what a class implements, or an interface extends */
    AstType *backing_type;  /* of an enum, or NULL */
    VEC(AstMember) members;
    AstAttributes attributes;
    Span doc_comment;
};

/* ---- Statements ---- */

typedef struct AstIfBranch {
    Expr *condition; /* NULL for the final `else` */
    Stmt *body;
    bool after_else; /* written `else if` */
} AstIfBranch;

typedef struct AstSwitchCase {
    Expr *value; /* NULL for `default` */
    StmtList body;
    uint32_t line;
    bool ends_in_semicolon; /* the deprecated `case 1;` */
} AstSwitchCase;

typedef struct AstCatch {
    AstNameList classes;
    Span variable; /* may be absent */
    Stmt *body;
    uint32_t line;
} AstCatch;

typedef enum AstUseKind { AST_USE_CLASS, AST_USE_FUNCTION, AST_USE_CONSTANT } AstUseKind;

typedef struct AstUse {
    AstUseKind kind;
    uint32_t line;
    Span name;  /* whole, with a group's prefix, and without a leading backslash */
    Span alias; /* may be absent */
} AstUse;

/* Beside each kind stands the member of Stmt that it uses. */
typedef enum StmtKind {
    STMT_EMPTY,         /* `;` or `?>`; may stand in any list or as any body */
    STMT_BLOCK,         /* block */
    STMT_EXPRESSION,    /* expr */
    STMT_ECHO,          /* exprs; also text outside the PHP tags, as one EXPR_STRING */
    STMT_IF,            /* branches: `elseif` and `else if` chains are flat */
    STMT_WHILE,         /* loop */
    STMT_DO_WHILE,      /* loop */
    STMT_FOR,           /* for_loop */
    STMT_FOREACH,       /* foreach */
    STMT_SWITCH,        /* switch_on */
    STMT_BREAK,         /* expr, or NULL */
    STMT_CONTINUE,      /* expr, or NULL */
    STMT_RETURN,        /* expr, or NULL */
    STMT_GOTO,          /* label */
    STMT_LABEL,         /* label */
    STMT_TRY,           /* try_catch */
    STMT_GLOBAL,        /* exprs: EXPR_VARIABLE or EXPR_VARIABLE_VARIABLE */
    STMT_STATIC,        /* statics */
    STMT_UNSET,         /* exprs */
    STMT_DECLARE,       /* declare */
    STMT_FUNCTION,      /* function */
    STMT_CLASS,         /* class_decl */
    STMT_CONSTANTS,     /* constants */
    STMT_NAMESPACE,     /* namespace_decl */
    STMT_USE,           /* uses */
    STMT_HALT_COMPILER, /* halt_offset: the value of __COMPILER_HALT_OFFSET__ */
} StmtKind;

struct Stmt {
    StmtKind kind;
    uint32_t line;
    union {
        StmtList block;
        Expr *expr;
        ExprList exprs;
        VEC(AstIfBranch) branches;
        Span label;
        AstBindings statics;
        AstFunction *function;
        AstClass *class_decl;
        VEC(AstUse) uses;
        size_t halt_offset;
        struct {
            Expr *condition;
            Stmt *body;
        } loop;
        struct {
            ExprList init;
            ExprList conditions;
            ExprList step;
            Stmt *body;
        } for_loop;
        struct {
            Expr *subject;
            Expr *key;   /* or NULL */
            Expr *value; /* a variable or an EXPR_ARRAY */
            Stmt *body;
            bool key_by_ref; /* for the compiler to refuse */
            bool by_ref;
        } foreach;
        struct {
            Expr *subject;
            VEC(AstSwitchCase) cases;
        } switch_on;
        struct {
            Stmt *body;
            VEC(AstCatch) catches;
            Stmt *finally; /* or NULL */
        } try_catch;
        struct {
            AstBindings directives;
            Stmt *body; /* NULL in `declare(...);` */
        } declare;
        struct {
            AstBindings bindings;
            AstAttributes attributes;
        } constants;
        struct {
            Span name;  /* absent in `namespace { }` */
            Stmt *body; /* a STMT_BLOCK; NULL in `namespace Name;` */
        } namespace_decl;
    };
};
