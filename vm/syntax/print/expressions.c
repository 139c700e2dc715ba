#include "base/chars.h"
#include "vm/syntax/print/printer.h"

#include <locale.h>
#include <math.h>

enum {
    PRIORITY_PRINT = 60,
    PRIORITY_YIELD = 70,
    PRIORITY_ARRAY_ITEM = 80,
    PRIORITY_YIELD_FROM = 85,
    PRIORITY_ASSIGN = 90,
    PRIORITY_CONDITIONAL = 100,
    PRIORITY_UNARY = 240,
    PRIORITY_SUBSCRIPT = 260,
};

typedef enum Grouping { GROUPS_LEFT, GROUPS_RIGHT, GROUPS_NEITHER } Grouping;

static const struct {
    const char *spelling;
    int priority;
    Grouping grouping;
} binary_operators[] = {
    [BINARY_ADD] = {"+", 200},
    [BINARY_SUB] = {"-", 200},
    [BINARY_MUL] = {"*", 210},
    [BINARY_DIV] = {"/", 210},
    [BINARY_MOD] = {"%", 210},
    [BINARY_POW] = {"**", 250, GROUPS_RIGHT},
    [BINARY_CONCAT] = {".", 185},
    [BINARY_SHIFT_LEFT] = {"<<", 190},
    [BINARY_SHIFT_RIGHT] = {">>", 190},
    [BINARY_BIT_AND] = {"&", 160},
    [BINARY_BIT_OR] = {"|", 140},
    [BINARY_BIT_XOR] = {"^", 150},
    [BINARY_COALESCE] = {"??", 110, GROUPS_RIGHT},
    [BINARY_EQUAL] = {"==", 170, GROUPS_NEITHER},
    [BINARY_NOT_EQUAL] = {"!=", 170, GROUPS_NEITHER},
    [BINARY_IDENTICAL] = {"===", 170, GROUPS_NEITHER},
    [BINARY_NOT_IDENTICAL] = {"!==", 170, GROUPS_NEITHER},
    [BINARY_LESS] = {"<", 180, GROUPS_NEITHER},
    [BINARY_LESS_EQUAL] = {"<=", 180, GROUPS_NEITHER},
    [BINARY_GREATER] = {">", 180, GROUPS_NEITHER},
    [BINARY_GREATER_EQUAL] = {">=", 180, GROUPS_NEITHER},
    [BINARY_SPACESHIP] = {"<=>", 180, GROUPS_NEITHER},
    [BINARY_AND] = {"&&", 130},
    [BINARY_OR] = {"||", 120},
    [BINARY_XOR] = {"xor", 40},
    [BINARY_PIPE] = {"|>", 183},
};

static const char *const unary_operators[] = {
    [UNARY_PLUS] = "+", [UNARY_MINUS] = "-", [UNARY_NOT] = "!", [UNARY_BIT_NOT] = "~"};

static const char *const casts[] = {
    [AST_CAST_INT] = "(int)",     [AST_CAST_FLOAT] = "(float)", [AST_CAST_STRING] = "(string)",
    [AST_CAST_BOOL] = "(bool)",   [AST_CAST_ARRAY] = "(array)", [AST_CAST_OBJECT] = "(object)",
    [AST_CAST_UNSET] = "(unset)", [AST_CAST_VOID] = "(void)",
};

static const char *const includes[] = {
    [AST_INCLUDE] = "include", [AST_INCLUDE_ONCE] = "include_once",
    [AST_REQUIRE] = "require", [AST_REQUIRE_ONCE] = "require_once",
    [AST_EVAL] = "eval",
};

static const char *const magic_constants[] = {
    [AST_MAGIC_LINE] = "__LINE__",
    [AST_MAGIC_FILE] = "__FILE__",
    [AST_MAGIC_DIR] = "__DIR__",
    [AST_MAGIC_CLASS] = "__CLASS__",
    [AST_MAGIC_TRAIT] = "__TRAIT__",
    [AST_MAGIC_METHOD] = "__METHOD__",
    [AST_MAGIC_FUNCTION] = "__FUNCTION__",
    [AST_MAGIC_PROPERTY] = "__PROPERTY__",
    [AST_MAGIC_NAMESPACE] = "__NAMESPACE__",
};

/* ---- Names and literals ---- */

void print_name(Printer *printer, AstName name)
{
    put(printer, name.kind == AST_NAME_FULLY_QUALIFIED ? "\\"
                 : name.kind == AST_NAME_RELATIVE      ? "namespace\\"
                                                       : "");
    put_span(printer, name.text);
}

void print_names(Printer *printer, AstNameList names, const char *separator)
{
    for (uint32_t i = 0; i < names.count; i++) {
        put_separator(printer, i, separator);
        put_span(printer, names.items[i].text);
    }
}

/* With PHP's default precision, and always recognizable as a float. */
static void print_float(Printer *printer, double value)
{
    char digits[32];
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(c_locale);
    strfromd(digits, sizeof digits, "%.14G", value);
    uselocale(previous);
    freelocale(c_locale);

    Span mantissa = {digits, strcspn(digits, "E")};
    put_span(printer, mantissa);
    if (isfinite(value) && !strchr(digits, '.'))
        put(printer, ".0");
    if (digits[mantissa.length])
        text_printf(printer->out, "E%+ld", strtol(digits + mantissa.length + 1, NULL, 10));
}

static void print_single_quoted(Printer *printer, Span text)
{
    put(printer, "'");
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\'' || text.data[i] == '\\')
            put(printer, "\\");
        text_append_char(printer->out, text.data[i]);
    }
    put(printer, "'");
}

static void print_escaped(Printer *printer, Span text, char quote)
{
    static const char letters[' '] = {
        ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't', ['\f'] = 'f', ['\v'] = 'v', [0x1B] = 'e'};
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (c < ' ' && letters[c])
            text_printf(printer->out, "\\%c", letters[c]);
        else if (c < ' ')
            text_printf(printer->out, "\\%03o", c);
        else
            text_printf(printer->out, "%s%c", (char)c == quote || c == '$' || c == '\\' ? "\\" : "", c);
    }
}

static bool is_label_character(char c)
{
    return c == '_' || (unsigned char)c >= 0x7F || char_is_alnum(c);
}

static bool is_label(Span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!is_label_character(text.data[i]))
            return false;
    return text.length && (text.data[0] < '0' || text.data[0] > '9');
}

static bool would_extend_variable(const Expr *part)
{
    return part->kind == EXPR_STRING &&
           (is_label_character(part->string.data[0]) || part->string.data[0] == '[');
}

static void print_interpolation(Printer *printer, const Expr *expr, char quote)
{
    text_append_char(printer->out, quote);
    if (expr->kind == EXPR_STRING)
        print_escaped(printer, expr->string, quote);
    for (uint32_t i = 0; expr->kind == EXPR_INTERPOLATION && i < expr->parts.count; i++) {
        const Expr *part = expr->parts.items[i];
        if (part->kind == EXPR_STRING) {
            print_escaped(printer, part->string, quote);
            continue;
        }
        bool is_bare = part->kind == EXPR_VARIABLE &&
                       !(i + 1 < expr->parts.count && would_extend_variable(expr->parts.items[i + 1]));
        put(printer, is_bare ? "" : "{");
        print_expr(printer, part, PRIORITY_ANY);
        put(printer, is_bare ? "" : "}");
    }
    text_append_char(printer->out, quote);
}

static void print_string(Printer *printer, const Expr *expr)
{
    for (size_t i = 0; i < expr->string.length; i++) {
        if ((unsigned char)expr->string.data[i] < ' ') {
            print_interpolation(printer, expr, '"');
            return;
        }
    }
    print_single_quoted(printer, expr->string);
}

static void print_array(Printer *printer, const Expr *expr)
{
    put(printer, "[");
    for (uint32_t i = 0; i < expr->array.items.count; i++) {
        const AstArrayItem *item = &expr->array.items.items[i];
        put_separator(printer, i, ", ");
        if (item->key) {
            print_expr(printer, item->key, PRIORITY_ARRAY_ITEM);
            put(printer, " => ");
        }
        put(printer, item->by_ref ? "&" : item->unpack ? "..." : "");
        if (item->value)
            print_expr(printer, item->value, item->unpack ? PRIORITY_ANY : PRIORITY_ARRAY_ITEM);
    }
    put(printer, "]");
}

/* ---- Variables, members and calls ---- */

static void print_label_or_braced(Printer *printer, Span name)
{
    put(printer, is_label(name) ? "" : "{");
    put_span(printer, name);
    put(printer, is_label(name) ? "" : "}");
}

static void print_member_name(Printer *printer, const Expr *name)
{
    if (name->kind == EXPR_STRING) {
        print_label_or_braced(printer, name->string);
        return;
    }
    bool is_variable = name->kind == EXPR_VARIABLE || name->kind == EXPR_VARIABLE_VARIABLE;
    put(printer, is_variable ? "" : "{");
    print_expr(printer, name, PRIORITY_ANY);
    put(printer, is_variable ? "" : "}");
}

/* A string that names a class or a function reads as the fully qualified name. */
static void print_reference(Printer *printer, const Expr *reference)
{
    if (reference->kind == EXPR_STRING)
        print_name(printer, (AstName){reference->string, AST_NAME_FULLY_QUALIFIED});
    else
        print_expr(printer, reference, PRIORITY_ANY);
}

static void print_object_member(Printer *printer, const Expr *object, bool nullsafe, const Expr *name)
{
    print_expr(printer, object, PRIORITY_ANY);
    put(printer, nullsafe ? "?->" : "->");
    print_member_name(printer, name);
}

static void print_class_member(Printer *printer, const Expr *class_ref, const char *separator,
                               const Expr *name)
{
    print_reference(printer, class_ref);
    put(printer, separator);
    print_member_name(printer, name);
}

static void print_class_constant(Printer *printer, const Expr *expr)
{
    print_reference(printer, expr->member.base);
    put(printer, "::");
    if (expr->member.name->kind == EXPR_STRING)
        put_span(printer, expr->member.name->string);
    else
        print_expr(printer, expr->member.name, PRIORITY_ANY);
}

void print_args(Printer *printer, const AstArgs *args)
{
    put(printer, args->first_class_callable ? "(..." : "(");
    for (uint32_t i = 0; i < args->list.count; i++) {
        const AstArg *arg = &args->list.items[i];
        put_separator(printer, i, ", ");
        if (arg->name.data)
            text_printf(printer->out, "%.*s: ", SPAN_ARGS(arg->name));
        put(printer, arg->unpack ? "..." : "");
        print_expr(printer, arg->value, arg->unpack ? PRIORITY_ANY : PRIORITY_LIST_ITEM);
    }
    put(printer, ")");
}

static void print_call(Printer *printer, const Expr *expr)
{
    const Expr *target = expr->call.target;
    if (expr->kind == EXPR_NEW)
        put(printer, "new ");
    if (target->kind == EXPR_ANONYMOUS_CLASS) {
        print_anonymous_class(printer, target->class_decl, &expr->call.args);
        return;
    }
    if (expr->kind == EXPR_METHOD_CALL) {
        print_object_member(printer, target, expr->call.nullsafe, expr->call.method);
    } else if (expr->kind == EXPR_STATIC_CALL) {
        print_class_member(printer, target, "::", expr->call.method);
    } else {
        bool is_closure = target->kind == EXPR_CLOSURE && target->function->kind == AST_FUNCTION_CLOSURE;
        put(printer, is_closure ? "(" : "");
        print_reference(printer, target);
        put(printer, is_closure ? ")" : "");
    }
    print_args(printer, &expr->call.args);
}

static void print_function_like(Printer *printer, const char *keyword, const Expr *operand)
{
    text_printf(printer->out, "%s(", keyword);
    print_expr(printer, operand, PRIORITY_ANY);
    put(printer, ")");
}

/* ---- Operators ---- */

/* INT32_MAX for what never needs parentheses. */
static int priority_of(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_BINARY: return binary_operators[expr->binary.op].priority;
    case EXPR_ASSIGN ... EXPR_ASSIGN_OP: return PRIORITY_ASSIGN;
    case EXPR_PRE_INCREMENT ... EXPR_POST_DECREMENT:
    case EXPR_UNARY:
    case EXPR_SILENCE: return PRIORITY_UNARY;
    case EXPR_CAST: return expr->cast.to == AST_CAST_VOID ? INT32_MAX : PRIORITY_UNARY;
    case EXPR_CONDITIONAL: return PRIORITY_CONDITIONAL;
    case EXPR_PRINT: return PRIORITY_PRINT;
    case EXPR_YIELD: return PRIORITY_YIELD;
    case EXPR_YIELD_FROM: return PRIORITY_YIELD_FROM;

    case EXPR_CLOSURE:
        return expr->parenthesized && expr->function->kind == AST_FUNCTION_ARROW ? -1 : INT32_MAX;
    case EXPR_ISSET: return expr->parts.count > 1 ? binary_operators[BINARY_AND].priority : INT32_MAX;
    default: return INT32_MAX;
    }
}

static int left_priority(BinaryOp op)
{
    return binary_operators[op].priority + (binary_operators[op].grouping != GROUPS_LEFT);
}

static bool left_needs_parentheses(const Expr *expr)
{
    return expr->binary.left->kind == EXPR_BINARY &&
           priority_of(expr->binary.left) < left_priority(expr->binary.op);
}

/* Walks the chain of left operands with a loop, since it may be of any length. */
static void print_binary(Printer *printer, const Expr *expr)
{
    VEC(const Expr *) chain = {0};
    for (; expr->kind == EXPR_BINARY; expr = expr->binary.left) {
        vec_push(NULL, &chain, expr);
        put(printer, left_needs_parentheses(expr) ? "(" : "");
    }
    print_expr(printer, expr, left_priority(vec_last(&chain)->binary.op));
    while (chain.count) {
        const Expr *link = vec_pop(&chain);
        BinaryOp op = link->binary.op;
        text_printf(printer->out, "%s %s ", left_needs_parentheses(link) ? ")" : "",
                    binary_operators[op].spelling);
        print_expr(printer, link->binary.right,
                   binary_operators[op].priority + (binary_operators[op].grouping != GROUPS_RIGHT));
    }
    vec_free(&chain);
}

static void print_prefixed(Printer *printer, const char *prefix, const Expr *operand, int priority)
{
    put(printer, prefix);
    print_expr(printer, operand, priority + 1);
}

static void print_assignment(Printer *printer, const Expr *expr)
{
    print_expr(printer, expr->assign.target, PRIORITY_ASSIGN + 1);
    text_printf(printer->out, " %s=%s ",
                expr->kind == EXPR_ASSIGN_OP ? binary_operators[expr->assign.op].spelling : "",
                expr->kind == EXPR_ASSIGN_REF ? "&" : "");
    print_expr(printer, expr->assign.value, PRIORITY_ASSIGN);
}

static void print_conditional(Printer *printer, const Expr *expr)
{
    print_expr(printer, expr->conditional.condition, PRIORITY_CONDITIONAL);
    if (expr->conditional.if_true)
        print_prefixed(printer, " ? ", expr->conditional.if_true, PRIORITY_CONDITIONAL);
    print_prefixed(printer, expr->conditional.if_true ? " : " : " ?: ", expr->conditional.if_false,
                   PRIORITY_CONDITIONAL);
}

static void print_match(Printer *printer, const Expr *expr)
{
    print_function_like(printer, "match ", expr->match.subject);
    put(printer, " {\n");
    printer->indent++;
    vec_each(arm, &expr->match.arms) {
        put_indent(printer);
        print_exprs(printer, arm->conditions);
        put(printer, arm->conditions.count ? " => " : "default => ");
        print_expr(&(Printer){printer->out, 0}, arm->result, PRIORITY_ANY);
        put(printer, ",\n");
    }
    printer->indent--;
    put_indent(printer);
    put(printer, "}");
}

static void print_yield(Printer *printer, const Expr *expr)
{
    put(printer, "yield ");
    if (expr->yield.key) {
        print_expr(printer, expr->yield.key, PRIORITY_YIELD);
        put(printer, " => ");
    }
    if (expr->yield.value)
        print_expr(printer, expr->yield.value, PRIORITY_YIELD);
}

static void print_bare(Printer *printer, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_INT: text_printf(printer->out, "%lld", (long long)expr->integer); break;
    case EXPR_FLOAT: print_float(printer, expr->real); break;
    case EXPR_STRING: print_string(printer, expr); break;
    case EXPR_INTERPOLATION: print_interpolation(printer, expr, '"'); break;
    case EXPR_SHELL_EXEC: print_interpolation(printer, expr->operand, '`'); break;
    case EXPR_ARRAY: print_array(printer, expr); break;
    case EXPR_CONSTANT:
    case EXPR_NAME:
        print_name(printer, printer->resolver
                                ? printer->resolver->resolve(expr, printer->parent, printer->resolver->data)
                                : expr->name);
        break;
    case EXPR_MAGIC_CONSTANT: put(printer, magic_constants[expr->magic]); break;
    case EXPR_VARIABLE:
        put(printer, "$");
        print_label_or_braced(printer, expr->string);
        break;
    case EXPR_VARIABLE_VARIABLE:
        put(printer, "$");
        print_member_name(printer, expr->operand);
        break;
    case EXPR_INDEX:
        print_expr(printer, expr->index.base, PRIORITY_SUBSCRIPT);
        put(printer, "[");
        print_optional(printer, "", expr->index.key);
        put(printer, "]");
        break;
    case EXPR_PROPERTY:
        print_object_member(printer, expr->member.base, expr->member.nullsafe, expr->member.name);
        break;
    case EXPR_STATIC_PROPERTY:
        print_class_member(printer, expr->member.base, "::$", expr->member.name);
        break;
    case EXPR_CLASS_CONSTANT: print_class_constant(printer, expr); break;
    case EXPR_CLASS_NAME:
        print_reference(printer, expr->operand);
        put(printer, "::class");
        break;
    case EXPR_CALL ... EXPR_NEW: print_call(printer, expr); break;
    case EXPR_ANONYMOUS_CLASS: print_anonymous_class(printer, expr->class_decl, &(AstArgs){0}); break;
    case EXPR_CLOSURE: print_function(printer, expr->function); break;
    case EXPR_UNARY:
        print_prefixed(printer, unary_operators[expr->unary.op], expr->unary.operand, PRIORITY_UNARY);
        break;
    case EXPR_BINARY: print_binary(printer, expr); break;
    case EXPR_ASSIGN ... EXPR_ASSIGN_OP: print_assignment(printer, expr); break;
    case EXPR_PRE_INCREMENT: print_prefixed(printer, "++", expr->operand, PRIORITY_UNARY); break;
    case EXPR_PRE_DECREMENT: print_prefixed(printer, "--", expr->operand, PRIORITY_UNARY); break;
    case EXPR_POST_INCREMENT:
    case EXPR_POST_DECREMENT:
        print_expr(printer, expr->operand, PRIORITY_SUBSCRIPT);
        put(printer, expr->kind == EXPR_POST_INCREMENT ? "++" : "--");
        break;
    case EXPR_CONDITIONAL: print_conditional(printer, expr); break;
    case EXPR_MATCH: print_match(printer, expr); break;
    case EXPR_INSTANCEOF:
        print_expr(printer, expr->instance_of.value, PRIORITY_ANY);
        put(printer, " instanceof ");
        print_reference(printer, expr->instance_of.class_ref);
        break;
    case EXPR_CAST:
        print_prefixed(printer, casts[expr->cast.to], expr->cast.operand,
                       expr->cast.to == AST_CAST_VOID ? PRIORITY_ANY : PRIORITY_UNARY);
        break;
    case EXPR_ISSET:
        for (uint32_t i = 0; i < expr->parts.count; i++)
            print_function_like(printer, i ? " && isset" : "isset", expr->parts.items[i]);
        break;
    case EXPR_EMPTY: print_function_like(printer, "empty", expr->operand); break;
    case EXPR_SILENCE: print_prefixed(printer, "@", expr->operand, PRIORITY_UNARY); break;
    case EXPR_CLONE: print_function_like(printer, "\\clone", expr->operand); break;
    case EXPR_PRINT: print_prefixed(printer, "print ", expr->operand, PRIORITY_PRINT); break;
    case EXPR_THROW: print_optional(printer, "throw ", expr->operand); break;
    case EXPR_INCLUDE:
        print_function_like(printer, includes[expr->include.kind], expr->include.operand);
        break;
    case EXPR_YIELD: print_yield(printer, expr); break;
    case EXPR_YIELD_FROM: print_prefixed(printer, "yield from ", expr->operand, PRIORITY_YIELD_FROM); break;
    }
}

void print_expr(Printer *printer, const Expr *expr, int priority)
{
    bool needs_parentheses = priority_of(expr) < priority;
    put(printer, needs_parentheses ? "(" : "");
    const Expr *parent = printer->parent;
    printer->parent = expr->kind == EXPR_NAME ? parent : expr;
    print_bare(printer, expr);
    printer->parent = parent;
    put(printer, needs_parentheses ? ")" : "");
}

void print_optional(Printer *printer, const char *before, const Expr *expr)
{
    if (!expr)
        return;
    put(printer, before);
    print_expr(printer, expr, PRIORITY_ANY);
}

void print_exprs(Printer *printer, ExprList exprs)
{
    for (uint32_t i = 0; i < exprs.count; i++) {
        put_separator(printer, i, ", ");
        print_expr(printer, exprs.items[i], PRIORITY_LIST_ITEM);
    }
}

void ast_print_resolved(Text *out, const Expr *expr, const AstResolver *resolver)
{
    print_expr(&(Printer){out, 0, resolver}, expr, PRIORITY_ANY);
}

void ast_print_expr(Text *out, const Expr *expr)
{
    print_expr(&(Printer){out, 0}, expr, PRIORITY_ANY);
}
