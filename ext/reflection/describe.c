/* The texts that reflectors convert to. */
#include "ext/reflection/reflector.h"
#include "vm/object/enum.h"

static void put(StringBuilder *out, const char *text)
{
    builder_append_chars(out, text);
}

static void put_indent(StringBuilder *out, int indent)
{
    builder_append_repeated(out, ' ', (size_t)indent);
}

static void put_doc_comment(StringBuilder *out, const String *comment, int indent)
{
    if (comment)
        builder_printf(out, "%*s%s\n", indent, "", comment->data);
}

static void put_type(StringBuilder *out, const TypeHint *type, const char *after)
{
    if (!hint_is_declared(type))
        return;
    String *text = hint_to_string(type, (HintScope){0});
    builder_printf(out, "%s%s", text->data, after);
    string_release(text);
}

/* Values */

static void put_quoted(StringBuilder *out, const String *string)
{
    static const char escaped[] = "\n\r\t\f\v\\\033", letters[] = "nrtfv\\e";
    builder_append_char(out, '\'');
    for (uint32_t i = 0; i < string->length; i++) {
        unsigned char byte = (unsigned char)string->data[i];
        const char *special = byte ? strchr(escaped, byte) : NULL;
        if (special)
            builder_printf(out, "\\%c", letters[special - escaped]);
        else if (byte < ' ' || byte > '~')
            builder_printf(out, "\\x%02X", byte);
        else
            builder_append_char(out, (char)byte);
    }
    builder_append_char(out, '\'');
}

static void put_literal(StringBuilder *out, Value value);

static void put_array(StringBuilder *out, const Array *array)
{
    bool is_list = array_is_list(array);
    const char *separator = "";
    put(out, "[");
    array_each(entry, array) {
        put(out, separator);
        separator = ", ";
        if (!is_list) {
            put_literal(out, key_value(entry_key(entry)));
            put(out, " => ");
        }
        put_literal(out, entry_value(entry));
    }
    put(out, "]");
}

static void put_literal(StringBuilder *out, Value value)
{
    switch (value.type) {
    case TYPE_BOOL: return put(out, value.integer ? "true" : "false");
    case TYPE_INT: return builder_append_int(out, value.integer);
    case TYPE_FLOAT: return builder_append_float(out, value.real, float_precision(), true);
    case TYPE_STRING: return put_quoted(out, value.string);
    case TYPE_ARRAY: return put_array(out, value.array);
    case TYPE_OBJECT:
        if (object_is_enum(value.object))
            return builder_printf(out, "%s::%s", object_class(value.object)->name->data,
                                  enum_case_name(value.object)->data);
        return builder_printf(out, "object(%s)", object_class(value.object)->name->data);
    default: return put(out, "NULL");
    }
}

void describe_initializer(StringBuilder *out, const Initializer *initializer)
{
    if (!initializer->thunk)
        put_literal(out, initializer->literal);
    else if (initializer->thunk->source_text)
        builder_append_string(out, initializer->thunk->source_text);
    else
        put(out, "<default>");
}

void describe_constant_value(StringBuilder *out, Value value)
{
    if (value.type == TYPE_ARRAY || value.type == TYPE_OBJECT)
        put(out, value.type == TYPE_ARRAY ? "Array" : "Object");
    else
        builder_append_value(out, value);
}

/* Functions */

void describe_parameter(StringBuilder *out, Reflected function, uint32_t position)
{
    const FuncDecl *decl = function.func->decl;
    const Param *param = &decl->params[position];
    bool is_required = position < decl->required_count, is_variadic = param->flags & PARAM_VARIADIC;
    builder_printf(out, "Parameter #%u [ <%s> ", position, is_required ? "required" : "optional");
    put_type(out, &param->type, " ");
    builder_printf(out, "%s%s$%s", param->flags & PARAM_BY_REF ? "&" : "", is_variadic ? "..." : "",
                   param->name->data);
    if (!is_required && !is_variadic) {
        put(out, " = ");
        if (function.is_invoke || (!param->default_text && !initializer_is_present(&param->default_value)))
            put(out, "<default>");
        else if (param->default_text)
            builder_append_string(out, param->default_text);
        else if (!decl->unit && param->default_value.literal.type == TYPE_NULL)
            put(out, "null");
        else if (!decl->unit && param->default_value.literal.type == TYPE_STRING)
            builder_printf(out, "\"%s\"", param->default_value.literal.string->data);
        else
            describe_initializer(out, &param->default_value);
    }
    put(out, " ]");
}

/* What stands between the angle brackets. */
static void put_origin(StringBuilder *out, Reflected function)
{
    const Class *scope = function_scope(function);
    const char *extension = function_extension(function);
    put(out, function_unit(function) ? "user" : "internal");
    put(out, function.func->decl->flags & FUNC_DEPRECATED ? ", deprecated" : "");
    if (extension)
        builder_printf(out, ":%s", extension);
    if (!function.cls || !scope)
        return;
    const Func *overridden =
        scope->parent ? class_find_method(scope->parent, string_span(function.func->name)) : NULL;
    if (scope != function.cls)
        builder_printf(out, ", inherits %s", scope->name->data);
    else if (overridden && !(overridden->modifiers & MOD_PRIVATE))
        builder_printf(out, ", overwrites %s", overridden->scope->name->data);
    if (method_prototype(function))
        builder_printf(out, ", prototype %s", method_prototype(function)->scope->name->data);
    if (!function.is_invoke && scope->special[METHOD_CONSTRUCT] == function.func)
        put(out, ", ctor");
}

static void put_bound_variables(StringBuilder *out, Reflected function, int indent)
{
    Array *variables = function_static_variables(function);
    if (array_count(variables)) {
        builder_printf(out, "\n%*s- Bound Variables [%u] {\n", indent, "", array_count(variables));
        uint32_t number = 0;
        array_each(entry, variables)
            builder_printf(out, "%*s    Variable #%u [ $%s ]\n", indent, "", number++,
                           entry_key(entry).string->data);
        builder_printf(out, "%*s}\n", indent, "");
    }
    array_release(variables);
}

static void put_signature(StringBuilder *out, Reflected function, int indent)
{
    const FuncDecl *decl = function.func->decl;
    uint32_t count = declared_param_count(decl);
    if (count || hint_is_declared(&decl->return_type) || (!decl->unit && !function.is_invoke)) {
        builder_printf(out, "\n%*s- Parameters [%u] {\n", indent, "", count);
        for (uint32_t i = 0; i < count; i++) {
            put_indent(out, indent + 2);
            describe_parameter(out, function, i);
            put(out, "\n");
        }
        builder_printf(out, "%*s}\n", indent, "");
    }
    if (hint_is_declared(&decl->return_type)) {
        builder_printf(out, "%*s- %s [ ", indent, "",
                       decl->flags & FUNC_TENTATIVE_RETURN ? "Tentative return" : "Return");
        put_type(out, &decl->return_type, " ]\n");
    }
}

void describe_function(StringBuilder *out, Reflected function, int indent)
{
    const FuncDecl *decl = function.func->decl;
    const Unit *unit = function_unit(function);
    Modifiers modifiers = function_modifiers(function);
    bool is_closure = held_closure(function) || (decl->flags & FUNC_CLOSURE && !function.is_invoke);
    put_doc_comment(out, unit ? decl->doc_comment : NULL, indent);
    builder_printf(out, "%*s%s [ <", indent, "",
                   is_closure                 ? "Closure"
                   : function_scope(function) ? "Method"
                                              : "Function");
    put_origin(out, function);
    builder_printf(out, "> %s%s%s", modifiers & MOD_ABSTRACT ? "abstract " : "",
                   modifiers & MOD_FINAL ? "final " : "", modifiers & MOD_STATIC ? "static " : "");
    if (function_scope(function))
        builder_printf(out, "%s method ", is_closure ? "public" : visibility_name(modifiers));
    else
        put(out, "function ");
    builder_printf(out, "%s%s ] {\n", decl->flags & FUNC_RETURNS_REF ? "&" : "",
                   function_name(function)->data);
    if (unit)
        builder_printf(out, "%*s  @@ %s %u - %u\n", indent, "", unit->path->data, decl->first_line,
                       decl->last_line);
    if (is_closure)
        put_bound_variables(out, function, indent + 2);
    put_signature(out, function, indent + 2);
    builder_printf(out, "%*s}\n", indent, "");
}

/* Members */

void describe_property(StringBuilder *out, const Property *property, String *name, int indent)
{
    if (!property)
        return builder_printf(out, "%*sProperty [ <dynamic> public $%s ]\n", indent, "", name->data);
    Modifiers modifiers = property->modifiers;
    put_doc_comment(out, property->decl->doc_comment, indent);
    builder_printf(out, "%*sProperty [ %s%s%s ", indent, "", modifiers & MOD_ABSTRACT ? "abstract " : "",
                   modifiers & MOD_FINAL ? "final " : "", visibility_name(modifiers));
    put(out, modifiers & MOD_PRIVATE_SET     ? "private(set) "
             : modifiers & MOD_PROTECTED_SET ? "protected(set) "
                                             : "");
    put(out, modifiers & MOD_STATIC ? "static " : "");
    put(out, modifiers & MOD_READONLY ? "readonly " : "");
    put(out, modifiers & MOD_VIRTUAL ? "virtual " : "");
    put_type(out, &property->type, " ");
    builder_printf(out, "$%s", name->data);
    Initializer initializer = property_default(property);
    if (initializer_is_present(&initializer)) {
        put(out, " = ");
        Value evaluated = value_undef();
        if (initializer.thunk && !(modifiers & MOD_STATIC) && class_is_initialized(property->owner))
            initializer = (Initializer){evaluated = initializer_evaluate(&initializer, property->owner)};
        describe_initializer(out, &initializer);
        value_release(evaluated);
    }
    if (property->get_hook || property->set_hook) {
        put(out, " {");
        if (property->get_hook)
            put(out, property->get_hook->modifiers & MOD_FINAL ? " final get;" : " get;");
        if (property->set_hook)
            put(out, property->set_hook->modifiers & MOD_FINAL ? " final set;" : " set;");
        put(out, " }");
    }
    put(out, " ]\n");
}

void describe_class_constant(StringBuilder *out, const ClassConstant *constant, int indent)
{
    const ConstantDecl *decl = constant->decl;
    const Value *value = exception_pending() ? NULL : class_constant_value(constant);
    if (!value)
        return;
    put_doc_comment(out, decl->doc_comment, indent);
    builder_printf(out, "%*sConstant [ %s%s ", indent, "", decl->modifiers & MOD_FINAL ? "final " : "",
                   visibility_name(decl->modifiers));
    if (hint_is_declared(&decl->type))
        put_type(out, &decl->type, "");
    else
        put(out, value_type_name(*value));
    builder_printf(out, " %s ] { ", constant->name->data);
    describe_constant_value(out, *value);
    put(out, " }\n");
}

static void describe_case(StringBuilder *out, const ClassConstant *constant, int indent)
{
    const Value *value = exception_pending() ? NULL : class_constant_value(constant);
    put_doc_comment(out, constant->decl->doc_comment, indent);
    builder_printf(out, "%*sCase %s", indent, "", constant->name->data);
    if (value && enum_is_backed(constant->owner)) {
        put(out, " = ");
        builder_append_value(out, enum_case_value(value->object));
    }
    put(out, "\n");
}

/* Classes */

/* A section's heading has a count, so its items are gathered first. */
typedef struct Section {
    StringBuilder items;
    uint32_t count;
} Section;

static void put_section(StringBuilder *out, const char *title, Section section, int indent)
{
    builder_printf(out, "\n%*s  - %s [%u] {\n", indent, "", title, section.count);
    builder_append(out, builder_span(&section.items));
    builder_printf(out, "%*s  }\n", indent, "");
    builder_discard(&section.items);
}

static Section constant_section(const Class *cls, bool of_cases, int indent)
{
    Section section = {0};
    for (uint32_t i = 0; i < cls->constants.count; i++) {
        const ClassConstant *constant = class_constant_at(cls, i);
        if (constant->decl->is_case != of_cases)
            continue;
        (of_cases ? describe_case : describe_class_constant)(&section.items, constant, indent + 4);
        section.count++;
    }
    return section;
}

static Section property_section(const Class *cls, Modifiers staticness, int indent)
{
    Section section = {0};
    for (uint32_t i = 0; i < cls->properties.count; i++) {
        const Property *property = class_property_at(cls, i);
        if ((property->modifiers & MOD_STATIC) != staticness ||
            is_inherited_private(cls, property->owner, property->modifiers))
            continue;
        describe_property(&section.items, property, property->name, indent + 4);
        section.count++;
    }
    return section;
}

static Section dynamic_section(Value object, int indent)
{
    Array *names = dynamic_property_names(object);
    Section section = {0};
    array_each(entry, names) {
        if (class_find_property(object_class(object.object), entry_value(entry).string))
            continue;
        describe_property(&section.items, NULL, entry_value(entry).string, indent + 4);
        section.count++;
    }
    array_release(names);
    return section;
}

static Section method_section(Class *cls, Modifiers staticness, int indent)
{
    Section section = {0};
    for (uint32_t i = 0; i < cls->methods.count; i++) {
        Func *method = class_method_at(cls, i);
        if ((method->modifiers & MOD_STATIC) != staticness ||
            is_inherited_private(cls, method->scope, method->modifiers))
            continue;
        put(&section.items, section.count++ ? "\n" : "");
        describe_function(&section.items, (Reflected){.cls = cls, .func = method}, indent + 4);
    }
    return section;
}

static void put_class_heading(StringBuilder *out, const Class *cls)
{
    const ClassDecl *decl = cls->decl;
    if (decl->unit)
        put(out, "<user> ");
    else
        builder_printf(out, "<internal:%s> ", decl->extension);
    put(out,
        cls->flags & CLASS_HAS_HOOKS || (cls->flags & CLASS_TRAVERSABLE && !(cls->flags & CLASS_INTERFACE))
            ? "<iterateable> "
            : "");
    if (decl->kind == KIND_CLASS)
        builder_printf(out, "%s%s%s", class_is_abstract(cls) ? "abstract " : "",
                       cls->flags & CLASS_FINAL ? "final " : "",
                       cls->flags & CLASS_READONLY ? "readonly " : "");
    builder_printf(out, "%s %s", class_kind_name(cls), cls->name->data);
    if (cls->parent)
        builder_printf(out, " extends %s", cls->parent->name->data);
    if (enum_is_backed(cls))
        builder_printf(out, ": %s", type_name(decl->backing_type));
    for (uint32_t i = 0; i < cls->interface_count; i++) {
        put(out, i ? ", " : cls->flags & CLASS_INTERFACE ? " extends " : " implements ");
        put(out, cls->interfaces[i]->name->data);
    }
}

void describe_class(StringBuilder *out, Class *cls, Value object, int indent)
{
    const ClassDecl *decl = cls->decl;
    put_doc_comment(out, decl->doc_comment, indent);
    builder_printf(out, "%*s%s [ ", indent, "",
                   object.type == TYPE_OBJECT ? "Object of class" : class_kind_title(cls));
    put_class_heading(out, cls);
    put(out, " ] {\n");
    if (decl->unit)
        builder_printf(out, "%*s  @@ %s %u-%u\n", indent, "", decl->unit->path->data, decl->first_line,
                       decl->last_line);

    Section cases = constant_section(cls, true, indent);
    if (cases.count)
        put_section(out, "Enum cases", cases, indent);
    put_section(out, "Constants", constant_section(cls, false, indent), indent);
    put_section(out, "Static properties", property_section(cls, MOD_STATIC, indent), indent);
    put_section(out, "Static methods", method_section(cls, MOD_STATIC, indent), indent);
    put_section(out, "Properties", property_section(cls, 0, indent), indent);
    if (object.type == TYPE_OBJECT)
        put_section(out, "Dynamic properties", dynamic_section(object, indent), indent);
    put_section(out, "Methods", method_section(cls, 0, indent), indent);
    builder_printf(out, "%*s}\n", indent, "");
}
