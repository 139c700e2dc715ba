/* Attributes, and the rules for those that the engine itself understands. */
#include "vm/compiler/decl/declarations.h"

/* Each gives an interned message if the attribute does not suit the current declaration, or NULL. */
typedef String *Validator(Compiler *c, AttributeTarget target);

static const char *kind_word(ClassKind kind)
{
    return kind == KIND_INTERFACE ? "interface"
           : kind == KIND_TRAIT   ? "trait"
           : kind == KIND_ENUM    ? "enum"
                                  : "class";
}

/* Refuses all but a class without the modifier `refused`. */
static String *require_plain_class(Compiler *c, const char *attribute, Modifiers refused,
                                   const char *refused_kind)
{
    const ClassDecl *decl = c->cls->decl;
    if (decl->kind == KIND_CLASS && !(decl->modifiers & refused))
        return NULL;
    return intern_printf(c, "Cannot apply #[\\%s] to %s %s", attribute,
                         decl->kind == KIND_CLASS ? refused_kind : kind_word(decl->kind),
                         current_class_name(c));
}

static String *validate_attribute(Compiler *c, AttributeTarget target)
{
    return require_plain_class(c, "Attribute", MOD_ABSTRACT, "abstract class");
}

static String *validate_dynamic_properties(Compiler *c, AttributeTarget target)
{
    String *error = require_plain_class(c, "AllowDynamicProperties", MOD_READONLY, "readonly class");
    if (!error)
        c->cls->decl->flags |= DECL_ALLOWS_DYNAMIC_PROPERTIES;
    return error;
}

static String *validate_deprecated(Compiler *c, AttributeTarget target)
{
    if (target != TARGET_CLASS)
        return NULL;
    if (c->cls->decl->kind != KIND_TRAIT)
        return intern_printf(c, "Cannot apply #[\\Deprecated] to %s %s", kind_word(c->cls->decl->kind),
                             current_class_name(c));
    c->cls->decl->flags |= DECL_DEPRECATED;
    return NULL;
}

static String *validate_no_discard(Compiler *c, AttributeTarget target)
{
    if (c->fn->decl->flags & FUNC_HOOK)
        return LITERAL("#[\\NoDiscard] is not supported for property hooks");
    c->fn->decl->flags |= FUNC_NO_DISCARD;
    return NULL;
}

typedef struct EngineAttribute {
    const char *key;
    AttributeTarget targets;
    Validator *validate;
} EngineAttribute;

static const EngineAttribute *engine_attribute(const Attribute *attribute)
{
    static const EngineAttribute known[] = {
        {"attribute", TARGET_CLASS, validate_attribute},
        {"returntypewillchange", TARGET_METHOD},
        {"allowdynamicproperties", TARGET_CLASS, validate_dynamic_properties},
        {"sensitiveparameter", TARGET_PARAMETER},
        {"override", TARGET_METHOD | TARGET_PROPERTY},
        {"deprecated", TARGET_ALL & ~(TARGET_PROPERTY | TARGET_PARAMETER), validate_deprecated},
        {"nodiscard", TARGET_FUNCTION | TARGET_METHOD, validate_no_discard},
        {"delayedtargetvalidation", TARGET_ALL},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (string_equal_span(attribute->name.name->key, span_of(known[i].key)))
            return &known[i];
    }
    return NULL;
}

static void validate(Compiler *c, AttributeList list, Attribute *attribute, AttributeTarget target)
{
    const EngineAttribute *rules = engine_attribute(attribute);
    if (!rules)
        return;
    bool is_delayed = attribute_find(list, SPAN("delayedtargetvalidation")) != NULL;
    if (!(rules->targets & target) && !is_delayed)
        compile_error(c, "%s", attribute_target_error(attribute, target, rules->targets)->data);
    if (attribute_is_repeated(list, attribute))
        compile_error(c, "Attribute \"%s\" must not be repeated", attribute->name.written->data);
    if (!(rules->targets & target))
        attribute->delayed_error =
            string_hold(c->strings, attribute_target_error(attribute, target, rules->targets));
    else if (rules->validate)
        attribute->delayed_error = rules->validate(c, target);
    if (attribute->delayed_error && !is_delayed)
        compile_error(c, "%s", attribute->delayed_error->data);
}

static const AttributeArgument *compile_arguments(Compiler *c, const AstArgs *args)
{
    if (args->first_class_callable)
        compile_error(c, "Cannot create Closure as attribute argument");
    AttributeArgument *arguments = unit_array(c, AttributeArgument, args->list.count);
    Map *names = NULL;
    for (uint32_t i = 0; i < args->list.count; i++) {
        const AstArg *arg = &args->list.items[i];
        if (arg->unpack)
            compile_error(c, "Cannot use unpacking in attribute argument list");
        if (!arg->name.data && names)
            compile_error(c, "Cannot use positional argument after named argument");
        if (arg->name.data) {
            names = names ? names : scratch_map(c);
            if (map_get_text(names, arg->name))
                compile_error(c, "Duplicate named parameter $%.*s", SPAN_ARGS(arg->name));
            map_set_text(names, arg->name, &arguments[i]);
        }
        arguments[i] =
            (AttributeArgument){intern_optional(c, arg->name), compile_initializer(c, arg->value, true)};
    }
    return arguments;
}

AttributeList compile_attributes(Compiler *c, AstAttributes ast, AttributeTarget target, AttributeTarget also)
{
    if (!ast.count)
        return (AttributeList){0};
    Attribute *items = unit_array(c, Attribute, ast.count);
    AttributeList list = {0, items};
    vec_each(written, &ast) {
        Attribute attribute = {*resolve_class(c, written->name), written->name.line, written->args.list.count,
                               compile_arguments(c, &written->args), c->unit};
        const EngineAttribute *rules = engine_attribute(&attribute);
        bool is_for_the_other = rules && !(rules->targets & target) && rules->targets & also;
        if (!is_for_the_other)
            items[list.count++] = attribute;
    }
    for (uint32_t i = 0; i < list.count; i++)
        validate(c, list, &items[i], target);
    return list;
}
