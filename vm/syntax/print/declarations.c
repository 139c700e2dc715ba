#include "vm/syntax/print/printer.h"

static void ast_print_type(Text *out, const AstType *type)
{
    Printer printer = {out, 0};
    put(&printer, type->nullable ? "?" : "");
    if (type->kind == AST_TYPE_NAME)
        print_name(&printer, type->name);
    for (uint32_t i = 0; i < type->members.count; i++) {
        put_separator(&printer, i, type->kind == AST_TYPE_UNION ? "|" : "&");
        ast_print_type(out, type->members.items[i]);
    }
}

static void print_optional_type(Printer *printer, const char *before, const AstType *type, const char *after)
{
    if (!type)
        return;
    put(printer, before);
    ast_print_type(printer->out, type);
    put(printer, after);
}

void print_attributes(Printer *printer, AstAttributes attributes, bool on_own_lines)
{
    for (uint32_t i = 0; i < attributes.count; i++) {
        const AstAttribute *attribute = &attributes.items[i];
        put(printer, attribute->starts_group ? "#[" : ", ");
        print_name(printer, attribute->name);
        if (attribute->has_parentheses)
            print_args(printer, &attribute->args);
        if (i + 1 < attributes.count && !attribute[1].starts_group)
            continue;
        put(printer, on_own_lines ? "]\n" : "] ");
        if (on_own_lines)
            put_indent(printer);
    }
}

/* Each is followed by a space. */
static void print_modifiers(Printer *printer, AstModifiers modifiers)
{
    static const struct {
        AstModifiers modifier;
        const char *text;
    } spellings[] = {
        {AST_PUBLIC, "public "},
        {AST_PROTECTED, "protected "},
        {AST_PRIVATE, "private "},
        {AST_PUBLIC_SET, "public(set) "},
        {AST_PROTECTED_SET, "protected(set) "},
        {AST_PRIVATE_SET, "private(set) "},
        {AST_STATIC, "static "},
        {AST_ABSTRACT, "abstract "},
        {AST_FINAL, "final "},
        {AST_READONLY, "readonly "},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (modifiers & spellings[i].modifier)
            put(printer, spellings[i].text);
}

static AstModifiers public_by_default(AstModifiers modifiers)
{
    return modifiers & AST_VISIBILITY ? modifiers : modifiers | AST_PUBLIC;
}

static void print_hook(Printer *printer, const AstFunction *hook)
{
    put_indent(printer);
    print_modifiers(printer, hook->modifiers);
    put_span(printer, hook->name);
    print_optional(printer, " => ", hook->short_body);
    if (hook->body)
        print_braced(printer, hook->body);
    put(printer, hook->body ? "\n" : ";\n");
}

static void print_hooks(Printer *printer, AstHooks hooks)
{
    if (!hooks.present)
        return;
    put(printer, " {\n");
    vec_each(hook, &hooks.list)
        print_hook(&(Printer){printer->out, printer->indent + 1}, *hook);
    put_indent(printer);
    put(printer, "}");
}

void print_bindings(Printer *printer, AstBindings bindings, const char *sigil)
{
    for (uint32_t i = 0; i < bindings.count; i++) {
        const AstBinding *binding = &bindings.items[i];
        text_printf(printer->out, "%s%s%.*s", i ? ", " : "", sigil, SPAN_ARGS(binding->name));
        print_optional(printer, " = ", binding->value);
        print_hooks(printer, binding->hooks);
    }
}

/* ---- Functions ---- */

static void print_param(Printer *printer, const AstParam *param)
{
    print_attributes(printer, param->attributes, false);
    print_modifiers(printer, param->modifiers & ~AST_READONLY);
    print_optional_type(printer, "", param->type, " ");
    text_printf(printer->out, "%s%s$%.*s", param->by_ref ? "&" : "", param->variadic ? "..." : "",
                SPAN_ARGS(param->name));
    print_optional(printer, " = ", param->default_value);
    print_hooks(printer, param->hooks);
}

static void print_signature(Printer *printer, const AstFunction *function)
{
    put(printer, "(");
    for (uint32_t i = 0; i < function->params.count; i++) {
        put_separator(printer, i, ", ");
        print_param(printer, &function->params.items[i]);
    }
    for (uint32_t i = 0; i < function->uses.count; i++) {
        const AstClosureUse *use = &function->uses.items[i];
        text_printf(printer->out, "%s%s$%.*s", i ? ", " : ") use(", use->by_ref ? "&" : "",
                    SPAN_ARGS(use->name));
    }
    put(printer, ")");
    print_optional_type(printer, ": ", function->return_type, "");
}

void print_function(Printer *printer, const AstFunction *function)
{
    bool has_name = function->name.data != NULL;
    print_attributes(printer, function->attributes, has_name);
    print_modifiers(printer, function->kind == AST_FUNCTION_METHOD ? public_by_default(function->modifiers)
                                                                   : function->modifiers);
    put(printer, function->kind == AST_FUNCTION_ARROW ? "fn" : "function ");
    put(printer, function->returns_ref ? "&" : "");
    put_span(printer, function->name);
    print_signature(printer, function);
    if (function->body)
        print_braced(printer, function->body);
    else if (function->short_body)
        print_optional(printer, " => ", function->short_body);
    else
        put(printer, ";");
}

/* ---- Classes ---- */

static void print_trait_rule(Printer *printer, const AstTraitRule *rule)
{
    put_indent(printer);
    if (rule->trait.text.data)
        text_printf(printer->out, "%.*s::", SPAN_ARGS(rule->trait.text));
    put_span(printer, rule->method);
    AstModifiers visibility = rule->modifiers & AST_VISIBILITY;
    put(printer, rule->instead_of.count ? " insteadof " : visibility || rule->alias.data ? " as " : "");
    print_names(printer, rule->instead_of, ", ");
    print_modifiers(printer, visibility);
    put_span(printer, rule->alias);
    if (visibility && !rule->alias.data)
        printer->out->length--; /* the space after the modifier */
    put(printer, ";\n");
}

static void print_trait_use(Printer *printer, const AstMember *member)
{
    put(printer, "use ");
    print_names(printer, member->traits, ", ");
    if (!member->rules.count) {
        put(printer, ";");
        return;
    }
    put(printer, " {\n");
    vec_each(rule, &member->rules)
        print_trait_rule(&(Printer){printer->out, printer->indent + 1}, rule);
    put_indent(printer);
    put(printer, "}");
}

static void print_data_member(Printer *printer, const AstMember *member)
{
    bool is_constant = member->kind == AST_MEMBER_CONSTANTS;
    print_attributes(printer, member->attributes, true);
    print_modifiers(printer, is_constant ? public_by_default(member->modifiers & AST_VISIBILITY)
                                         : member->modifiers & ~(AST_ABSTRACT | AST_FINAL));
    put(printer, is_constant ? "const " : member->kind == AST_MEMBER_CASE ? "case " : "");
    print_optional_type(printer, "", member->type, " ");
    print_bindings(printer, member->bindings, member->kind == AST_MEMBER_PROPERTIES ? "$" : "");
    put(printer, member->bindings.items[0].hooks.present ? "" : ";");
}

static void print_class_body(Printer *printer, const AstClass *class_decl)
{
    if (class_decl->parent.text.data) {
        put(printer, " extends ");
        print_name(printer, class_decl->parent);
    }
    if (class_decl->interfaces.count)
        put(printer, " implements ");
    print_names(printer, class_decl->interfaces, ", ");
    put(printer, " {\n");
    printer->indent++;
    vec_each(member, &class_decl->members) {
        put_indent(printer);
        if (member->kind == AST_MEMBER_METHOD)
            print_function(printer, member->method);
        else if (member->kind == AST_MEMBER_TRAIT_USE)
            print_trait_use(printer, member);
        else
            print_data_member(printer, member);
        put(printer, member->kind == AST_MEMBER_METHOD ? "\n\n" : "\n");
    }
    printer->indent--;
    put_indent(printer);
    put(printer, "}");
}

void print_class(Printer *printer, const AstClass *class_decl)
{
    static const char *const keywords[] = {
        [AST_CLASS] = "class ", [AST_INTERFACE] = "interface ", [AST_TRAIT] = "trait ", [AST_ENUM] = "enum "};
    print_attributes(printer, class_decl->attributes, true);
    print_modifiers(printer, class_decl->modifiers);
    put(printer, keywords[class_decl->kind]);
    put_span(printer, class_decl->name);
    print_optional_type(printer, ": ", class_decl->backing_type, "");
    print_class_body(printer, class_decl);
}

void print_anonymous_class(Printer *printer, const AstClass *class_decl, const AstArgs *args)
{
    print_attributes(printer, class_decl->attributes, false);
    put(printer, "class");
    if (args->list.count || args->first_class_callable)
        print_args(printer, args);
    print_class_body(printer, class_decl);
}
