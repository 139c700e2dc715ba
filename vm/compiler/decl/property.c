/* Properties, promoted ones too, and their hooks. */
#include "vm/compiler/decl/declarations.h"
#include "vm/value/convert.h"

#define scratch_copy(c, object) arena_copy(&(c)->scratch, &(object), sizeof(object))

static Modifiers hook_modifiers(Compiler *c, const PropertyDecl *property, const AstFunction *hook)
{
    Modifiers modifiers = convert_modifiers(hook->modifiers);
    bool has_body = hook->body || hook->short_body;
    if (property->modifiers & MOD_STATIC)
        compile_error(c, "Cannot declare hooks for static property");
    if (modifiers & MOD_FINAL && property->modifiers & MOD_PRIVATE)
        compile_error(c, "Property hook cannot be both final and private");
    bool is_abstract =
        c->cls->decl->kind == KIND_INTERFACE || (property->modifiers & MOD_ABSTRACT && !has_body);
    if (!is_abstract && !has_body)
        compile_error(c, "Non-abstract property hook must have a body");
    if (!is_abstract)
        return modifiers;
    if (has_body)
        compile_error(c, "Abstract property hook cannot have body");
    if (property->modifiers & MOD_PRIVATE)
        compile_error(c, "Property hook cannot be both abstract and private");
    if (modifiers & MOD_FINAL)
        compile_error(c, "Property hook cannot be both abstract and final");
    return modifiers | MOD_ABSTRACT;
}

static void check_set_parameter(Compiler *c, const PropertyDecl *property, const AstFunction *hook)
{
    const char *cls = current_class_name(c), *name = property->name->data;
    if (hook->params.count != 1)
        compile_error(c, "%.*s hook of property %s::$%s must accept exactly one parameters",
                      SPAN_ARGS(hook->name), cls, name);
    const AstParam *param = hook->params.items;
    const char *fault = param->by_ref          ? "be pass-by-reference"
                        : param->variadic      ? "be variadic"
                        : param->default_value ? "have a default value"
                                               : NULL;
    if (fault)
        compile_error(c, "Parameter $%.*s of %.*s hook %s::$%s must not %s", SPAN_ARGS(param->name),
                      SPAN_ARGS(hook->name), cls, name, fault);
    if ((param->type != NULL) != hint_is_declared(&property->type))
        compile_error(c, "Type of parameter $%.*s of hook %s::$%s::set must be compatible with property type",
                      SPAN_ARGS(param->name), cls, name);
}

/* `$this->name = value` */
static Expr *backing_assignment(Compiler *c, String *name, Expr *value)
{
    Expr self = {EXPR_VARIABLE, .line = value->line, .string = SPAN("this")};
    Expr member = {EXPR_STRING, .line = value->line, .string = string_span(name)};
    Expr target = {EXPR_PROPERTY, .line = value->line,
                   .member = {scratch_copy(c, self), scratch_copy(c, member)}};
    Expr assignment = {EXPR_ASSIGN, .line = value->line,
                       .assign = {.target = scratch_copy(c, target), .value = value}};
    return scratch_copy(c, assignment);
}

/* Spells out what a set hook leaves implicit. */
static void complete_set_hook(Compiler *c, const PropertyDecl *property, AstType *type, AstFunction *hook)
{
    if (hook->has_param_list)
        check_set_parameter(c, property, hook);
    else
        vec_push(&c->scratch, &hook->params, (AstParam){SPAN("value"), hook->line, .type = type});
    AstType nothing = {AST_TYPE_NAME, .name = {SPAN("void")}};
    hook->return_type = scratch_copy(c, nothing);
    if (hook->short_body)
        hook->short_body = backing_assignment(c, property->name, hook->short_body);
}

static void compile_hook(Compiler *c, PropertyDecl *property, AstType *type, const AstFunction *written)
{
    AstFunction *hook = scratch_copy(c, *written);
    const char *cls = current_class_name(c), *name = property->name->data;
    c->line = hook->line;
    Modifiers modifiers = hook_modifiers(c, property, hook);
    bool is_get = is_word(hook->name, "get");
    if (!is_get && !is_word(hook->name, "set"))
        compile_error(c, "Unknown hook \"%.*s\" for property %s::$%s, expected \"get\" or \"set\"",
                      SPAN_ARGS(hook->name), cls, name);
    if (is_get && hook->has_param_list)
        compile_error(c, "get hook of property %s::$%s must not have a parameter list", cls, name);
    if (is_get)
        hook->return_type = type;
    else
        complete_set_hook(c, property, type, hook);

    const FuncDecl **slot = is_get ? &property->get_hook : &property->set_hook;
    if (*slot)
        compile_error(c, "Cannot redeclare property hook \"%.*s\"", SPAN_ARGS(hook->name));
    *slot = compile_function(c, hook, intern_printf(c, "$%s::%.*s", name, SPAN_ARGS(hook->name)), modifiers);
}

static void compile_hooks(Compiler *c, PropertyDecl *property, AstType *type, const AstHooks *hooks)
{
    if (!hooks->present)
        return;
    if (property->modifiers & MOD_READONLY)
        compile_error(c, "Hooked properties cannot be readonly");
    if (!hooks->list.count)
        compile_error(c, "Property hook list must not be empty");
    uint32_t line = c->line;
    c->cls->uses_backing_value = false;
    vec_each(hook, &hooks->list)
        compile_hook(c, property, type, *hook);
    if (!c->cls->uses_backing_value)
        property->modifiers |= MOD_VIRTUAL;
    c->line = line;
}

static void check_set_visibility(Compiler *c, PropertyDecl *property)
{
    enum { SET_SHIFT = 10, VISIBILITIES = MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE };
    uint32_t get = property->modifiers & VISIBILITIES, set = property->modifiers >> SET_SHIFT & VISIBILITIES;
    if (!set)
        return;
    if (!hint_is_declared(&property->type))
        compile_error(c, "Property with asymmetric visibility %s::$%s must have type", current_class_name(c),
                      property->name->data);
    if (get > set)
        compile_error(c, "Visibility of property %s::$%s must not be weaker than set visibility",
                      current_class_name(c), property->name->data);
    if (get == set && !(set == MOD_PUBLIC && property->modifiers & MOD_READONLY))
        property->modifiers &= ~(set << SET_SHIFT);
}

/* The rules that hold whether or not it is promoted. */
static void check_property(Compiler *c, PropertyDecl *property)
{
    const char *cls = current_class_name(c), *name = property->name->data;
    if (property->type.mask & (HINT_VOID | HINT_NEVER | HINT_CALLABLE))
        compile_error(c, "Property %s::$%s cannot have type %s", cls, name, hint_text(&property->type));
    if (map_get_text(c->cls->property_names, string_span(property->name)))
        compile_error(c, "Cannot redeclare %s::$%s", cls, name);
    map_set_text(c->cls->property_names, string_span(property->name), property->name);

    property->modifiers |= c->cls->decl->modifiers & MOD_READONLY;
    if (property->modifiers & MOD_READONLY && !hint_is_declared(&property->type))
        compile_error(c, "Readonly property %s::$%s must have type", cls, name);
    check_set_visibility(c, property);
}

static void compile_default(Compiler *c, PropertyDecl *property, Expr *expr)
{
    const char *cls = current_class_name(c), *name = property->name->data;
    property->default_value = compile_initializer(c, expr, false);
    Value *literal = &property->default_value.literal;
    const TypeHint *type = &property->type;
    if (!hint_adapts_default(type, literal)) {
        bool is_intersection =
            !type->mask && type->class_count > 1 && type->classes[type->class_count - 1].joins_previous;
        TypeHint nullable = {type->mask | HINT_NULL, type->class_count, type->classes};
        if (literal->type == TYPE_NULL && !is_intersection)
            compile_error(c,
                          "Default value for property of type %s may not be null. "
                          "Use the nullable type %s to allow null default value",
                          hint_text(type), hint_text(&nullable));
        compile_error(c, "Cannot use %s as default value for property %s::$%s of type %s",
                      value_type_name(*literal), cls, name, hint_text(type));
    }
    if (property->modifiers & MOD_READONLY && expr)
        compile_error(c, "Readonly property %s::$%s cannot have default value", cls, name);
    if (property->modifiers & MOD_READONLY && property->modifiers & MOD_STATIC)
        compile_error(c, "Static property %s::$%s cannot be readonly", cls, name);
}

static Modifiers property_modifiers(Compiler *c, AstModifiers written)
{
    Modifiers modifiers = convert_modifiers(written);
    if (c->cls->decl->kind == KIND_ENUM)
        compile_error(c, "Enum %s cannot include properties", current_class_name(c));
    if (modifiers & MOD_FINAL && modifiers & MOD_PRIVATE)
        compile_error(c, "Property cannot be both final and private");
    if (c->cls->decl->kind != KIND_INTERFACE)
        return modifiers;
    if (modifiers & MOD_FINAL)
        compile_error(c, "Property in interface cannot be final");
    if (!(modifiers & MOD_PUBLIC))
        compile_error(c, "Property in interface cannot be protected or private");
    if (modifiers & MOD_ABSTRACT)
        compile_error(c, "Property in interface cannot be explicitly abstract. All interface members are "
                         "implicitly abstract");
    return modifiers | MOD_ABSTRACT;
}

void compile_properties(Compiler *c, const AstMember *member)
{
    Modifiers modifiers = property_modifiers(c, member->modifiers);
    vec_each(binding, &member->bindings) {
        if (!binding->hooks.present && c->cls->decl->kind == KIND_INTERFACE)
            compile_error(c, "Interfaces may only include hooked properties");
        if (!binding->hooks.present && modifiers & MOD_ABSTRACT)
            compile_error(c, "Only hooked properties may be declared abstract");
        PropertyDecl property = {intern(c, binding->name), modifiers, compile_hint(c, member->type),
                                 .doc_comment = intern_optional(c, binding->doc_comment),
                                 .line = binding->line};
        c->cls->property = property.name;
        check_property(c, &property);
        compile_default(c, &property, binding->value);
        compile_hooks(c, &property, member->type, &binding->hooks);
        property.attributes = compile_attributes(c, member->attributes, TARGET_PROPERTY, 0);
        c->cls->property = NULL;
        vec_push(&c->scratch, &c->cls->properties, property);
    }
}

void declare_promoted_property(Compiler *c, const AstParam *ast, const Param *param)
{
    const AstFunction *function = c->fn->ast;
    if (function->kind != AST_FUNCTION_METHOD || !is_word(function->name, "__construct"))
        compile_error(c, "Cannot declare promoted property outside a constructor");
    if (!function->body)
        compile_error(c, "Cannot declare promoted property in an abstract constructor");
    if (ast->variadic)
        compile_error(c, "Cannot declare variadic promoted property");
    PropertyDecl property = {param->name,
                             convert_modifiers(ast->modifiers),
                             param->type,
                             .is_promoted = true,
                             .doc_comment = intern_optional(c, ast->doc_comment),
                             .line = ast->line};
    c->cls->property = property.name;
    check_property(c, &property);
    compile_hooks(c, &property, ast->type, &ast->hooks);
    property.attributes = compile_attributes(c, ast->attributes, TARGET_PROPERTY, TARGET_PARAMETER);
    c->cls->property = NULL;
    vec_push(&c->scratch, &c->cls->properties, property);
}
