/* Writes one stub's header and tables. */
#include "vm/builtin/stubgen/stubgen.h"

#include <inttypes.h>

/* The initializers of one C array. */
typedef struct Table {
    Text rows;
    uint32_t count;
} Table;

typedef struct Writer {
    Library *library;
    const Symbol *site;
    Text *header;
    Text includes, definitions, text;
    uint32_t text_size;
    Map text_offsets;
    Table functions, params, classes, members, attributes, arguments, code, natives, computed;
} Writer;

typedef struct FlagWord {
    const char *word;
    uint32_t flag;
} FlagWord;

static PRINTF_LIKE(2, 3) uint32_t add_row(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_append(&table->rows, SPAN("    "));
    text_vprintf(&table->rows, format, arguments);
    text_append(&table->rows, SPAN(",\n"));
    va_end(arguments);
    return table->count++;
}

/* The rows added since `first`, as a StubRange's initializer. */
static const char *range_since(Writer *writer, const Table *table, uint32_t first)
{
    return library_printf(writer->library, "{%u, %u}", first, table->count - first).data;
}

static StubText add_text(Writer *writer, Span text)
{
    if (!text.length)
        return 0;
    const StubText *known = map_get_text(&writer->text_offsets, text);
    if (known)
        return *known;
    StubText offset = writer->text_size;
    Arena *arena = &writer->library->arena;
    map_set_text(&writer->text_offsets, arena_copy_span(arena, text),
                 arena_copy(arena, &offset, sizeof(offset)));
    writer->text_size += (uint32_t)text.length + 1;
    text_printf(&writer->text, "\n    \"");
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];
        text_printf(&writer->text, c < ' ' || c > '~' || strchr("\"\\?", c) ? "\\%03o" : "%c", c);
    }
    text_printf(&writer->text, "\\0\"");
    return offset;
}

static const char *value_of(Writer *writer, const Expr *expr)
{
    Folded value = fold_expression(writer->library, writer->site, expr);
    uint64_t bits = value.kind == STUB_STRING ? value.text.length : (uint64_t)value.integer;
    return library_printf(writer->library, "{%u, %u, %#" PRIx64 "U}", value.kind,
                          add_text(writer, value.text), bits)
        .data;
}

static const char *constant_value_of(Writer *writer, AstAttributes attributes, Span c_name, const Expr *expr)
{
    if (!find_attribute(attributes, "Kiln\\Computed"))
        return value_of(writer, expr);
    text_printf(writer->header, "Value constant_%.*s(void);\n", SPAN_ARGS(c_name));
    uint32_t row = add_row(&writer->computed, "constant_%.*s", SPAN_ARGS(c_name));
    return library_printf(writer->library, "{%u, 0, %u}", STUB_COMPUTED, row).data;
}

/* Types */

static uint32_t builtin_type_mask(Span name)
{
    static const FlagWord types[] = {
        {"null", HINT_NULL},     {"bool", HINT_BOOL},         {"int", HINT_INT},
        {"float", HINT_FLOAT},   {"string", HINT_STRING},     {"array", HINT_ARRAY},
        {"object", HINT_OBJECT}, {"mixed", HINT_MIXED},       {"false", HINT_FALSE},
        {"true", HINT_TRUE},     {"callable", HINT_CALLABLE}, {"static", HINT_STATIC},
        {"void", HINT_VOID},     {"never", HINT_NEVER},       {"iterable", HINT_ITERABLE | HINT_ARRAY},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (span_equal(name, span_of(types[i].word)))
            return types[i].flag;
    }
    return 0;
}

static uint32_t gather_type(Writer *writer, const AstType *type, char separator, Text *classes)
{
    uint32_t mask = type->nullable ? HINT_NULL : 0;
    if (type->kind != AST_TYPE_NAME) {
        for (uint32_t i = 0; i < type->members.count; i++)
            mask |= gather_type(writer, type->members.items[i],
                                i && type->kind == AST_TYPE_INTERSECTION ? '&' : '|', classes);
        return mask;
    }
    uint32_t builtin = builtin_type_mask(type->name.text);
    if (!builtin) {
        bool is_self = span_equal(type->name.text, SPAN("self"));
        Span name = is_self ? writer->site->name : resolve_name(writer->library, writer->site, type->name);
        text_printf(classes, "%c%.*s", separator, SPAN_ARGS(name));
    }
    return mask | builtin;
}

static StubType type_of(Writer *writer, const AstType *type)
{
    Text classes = {0};
    uint32_t mask = type ? gather_type(writer, type, '|', &classes) : 0;
    StubType result = {mask, add_text(writer, text_span(&classes))};
    text_free(&classes);
    return result;
}

static NativeKind native_kind_of(const AstParam *param, StubType type)
{
    if (param->variadic)
        return find_attribute(param->attributes, "Kiln\\ExtraNamed") ? NATIVE_NAMED_VARARGS : NATIVE_VARARGS;
    if (param->by_ref)
        return NATIVE_PLACE;
    if (find_attribute(param->attributes, "Kiln\\Resource"))
        return NATIVE_RESOURCE;
    const Expr *absent = param->default_value;
    if (absent && absent->kind == EXPR_CONSTANT && span_equal(absent->name.text, SPAN("UNKNOWN")) &&
        (type.mask == HINT_INT || type.mask == HINT_FLOAT || type.mask == HINT_BOOL))
        return NATIVE_VALUE; /* a C scalar could not say that it was left out */
    if (find_attribute(param->attributes, "Kiln\\Unchecked"))
        return NATIVE_VALUE;
    if (type.classes)
        return type.mask & ~(uint32_t)HINT_NULL ? NATIVE_VALUE : NATIVE_OBJECT;
    switch (type.mask & ~(uint32_t)HINT_NULL) {
    case HINT_INT: return type.mask & HINT_NULL ? NATIVE_VALUE : NATIVE_INT;
    case HINT_FLOAT: return type.mask & HINT_NULL ? NATIVE_VALUE : NATIVE_FLOAT;
    case HINT_BOOL: return type.mask & HINT_NULL ? NATIVE_VALUE : NATIVE_BOOL;
    case HINT_STRING: return find_attribute(param->attributes, "Kiln\\Path") ? NATIVE_PATH : NATIVE_STRING;
    case HINT_ARRAY: return NATIVE_ARRAY;
    case HINT_OBJECT: return NATIVE_OBJECT;
    case HINT_CALLABLE: return NATIVE_CALLABLE;
    default: return NATIVE_VALUE;
    }
}

/* Modifiers and attributes */

static Modifiers modifiers_of(AstModifiers written)
{
    static const struct {
        AstModifiers written;
        Modifiers meant;
    } pairs[] = {
        {AST_PUBLIC, MOD_PUBLIC},
        {AST_PROTECTED, MOD_PROTECTED},
        {AST_PRIVATE, MOD_PRIVATE},
        {AST_STATIC, MOD_STATIC},
        {AST_FINAL, MOD_FINAL},
        {AST_ABSTRACT, MOD_ABSTRACT},
        {AST_READONLY, MOD_READONLY},
        {AST_PUBLIC_SET, MOD_PUBLIC_SET},
        {AST_PRIVATE_SET, MOD_PRIVATE_SET},
        {AST_PROTECTED_SET, MOD_PROTECTED_SET},
    };
    Modifiers result = 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        result |= written & pairs[i].written ? pairs[i].meant : 0;
    return result;
}

static Modifiers member_modifiers_of(AstModifiers written)
{
    return modifiers_of(written & AST_VISIBILITY ? written : written | AST_PUBLIC);
}

static uint32_t flag_if(AstAttributes attributes, const char *name, uint32_t flag)
{
    return find_attribute(attributes, name) ? flag : 0;
}

static bool is_private_attribute(const Writer *writer, const AstAttribute *attribute)
{
    static const char *const known[] = {
        "Pure",     "Leaf",     "ReadsFrame",          "Alias",     "Tentative", "PreferRef",
        "Resource", "Path",     "ExtraNamed",          "Unchecked", "Native",    "NotSerializable",
        "Virtual",  "Computed", "NoDynamicProperties",
    };
    Span name = attribute->name.text;
    Span prefix = SPAN("Kiln\\");
    if (name.length < prefix.length || memcmp(name.data, prefix.data, prefix.length) != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (span_equal((Span){name.data + prefix.length, name.length - prefix.length}, span_of(known[i])))
            return true;
    }
    stub_fail(writer->site->stub, attribute->name.line, "there is no attribute %.*s", SPAN_ARGS(name));
}

static const char *add_attributes(Writer *writer, AstAttributes attributes)
{
    uint32_t first = writer->attributes.count;
    vec_each(attribute, &attributes) {
        if (is_private_attribute(writer, attribute))
            continue;
        uint32_t first_argument = writer->arguments.count;
        vec_each(argument, &attribute->args.list) {
            StubText name = add_text(writer, argument->name);
            add_row(&writer->arguments, "{%u, %s}", name, value_of(writer, argument->value));
        }
        add_row(&writer->attributes, "{%u, %s}",
                add_text(writer, resolve_name(writer->library, writer->site, attribute->name)),
                range_since(writer, &writer->arguments, first_argument));
    }
    return range_since(writer, &writer->attributes, first);
}

/* Functions */

static NativeKind add_param(Writer *writer, const AstParam *param)
{
    StubType type = type_of(writer, param->type);
    NativeKind kind = native_kind_of(param, type);
    ParamFlags flags = (param->by_ref ? PARAM_BY_REF : 0) | (param->variadic ? PARAM_VARIADIC : 0) |
                       flag_if(param->attributes, "Kiln\\PreferRef", PARAM_PREFER_REF) |
                       flag_if(param->attributes, "Kiln\\Unchecked", PARAM_UNCHECKED) |
                       flag_if(param->attributes, "SensitiveParameter", PARAM_SENSITIVE);
    Text spelling = {0};
    bool is_spelled = param->default_value && print_expression(&spelling, param->default_value);
    StubText default_text = is_spelled ? add_text(writer, text_span(&spelling)) : 0;
    text_free(&spelling);
    StubText name = add_text(writer, param->name);
    const char *attributes = add_attributes(writer, param->attributes);
    add_row(&writer->params, "{%u, {%#x, %u}, %u, %u, %u, %s, %s}", name, type.mask, type.classes, flags,
            kind, default_text, attributes, value_of(writer, param->default_value));
    return kind;
}

/* A function that has C code of its own keeps the name A_b, and the method A::b is then A_method_b. */
static Span c_name_of(Library *library, Span owner, Span method)
{
    Span name = c_identifier(library, owner, method);
    const Symbol *rival = method.length ? library_find(library, NAME_FUNCTION, name) : NULL;
    if (!rival || find_attribute(rival->function->attributes, "Kiln\\Alias"))
        return name;
    return c_identifier(library, owner, library_printf(library, "method_%.*s", SPAN_ARGS(method)));
}

/* The C name of what Kiln\Alias names, whose header it includes. */
static Span alias_target(Writer *writer, const AstAttribute *alias)
{
    const Expr *operand = alias->args.list.count == 1 ? alias->args.list.items[0].value : NULL;
    Span name = fold_expression(writer->library, writer->site, operand).text;
    const char *colon = name.length ? memchr(name.data, ':', name.length) : NULL;
    Span owner = {name.data, colon ? (size_t)(colon - name.data) : name.length};
    const Symbol *target = library_find(writer->library, colon ? NAME_CLASS : NAME_FUNCTION, owner);
    if (!target)
        stub_fail(writer->site->stub, alias->name.line, "no stub declares %.*s", SPAN_ARGS(name));
    if (target->stub != writer->site->stub)
        text_printf(&writer->includes, "#include \"%.*s.stub.h\"\n", SPAN_ARGS(target->stub->stem));
    return c_name_of(writer->library, owner,
                     colon ? (Span){colon + 2, name.length - owner.length - 2} : SPAN(""));
}

static bool names_method(Writer *writer, const AstAttribute *alias)
{
    Span name = fold_expression(writer->library, writer->site, alias->args.list.items[0].value).text;
    return memchr(name.data, ':', name.length);
}

static int add_code(Writer *writer, const AstFunction *function, const NativeKind *kinds, bool is_static)
{
    bool is_method = function->kind == AST_FUNCTION_METHOD;
    const AstAttribute *alias = find_attribute(function->attributes, "Kiln\\Alias");
    Signature signature = {
        alias ? alias_target(writer, alias)
              : c_name_of(writer->library, writer->site->name, is_method ? function->name : SPAN("")),
        function, is_method, kinds};
    /* A static method that shares a function's code passes no class, which only its thunk knows. */
    bool drops_class = is_static && alias && !names_method(writer, alias);
    signature.is_method &= !drops_class;
    if (!alias)
        write_prototype(writer->header, &signature);
    write_thunk(&writer->definitions, &signature, writer->code.count);
    if (drops_class)
        return (int)add_row(&writer->code, "{NULL, thunk_%u}", writer->code.count);
    return (int)add_row(&writer->code, "{(void (*)(void))php_%.*s, thunk_%u}", SPAN_ARGS(signature.c_name),
                        writer->code.count);
}

/* Whether PHP code may run beneath a library that the extension has called. */
static bool is_called_back_by_library(const Stub *stub)
{
    static const char *const extensions[] = {"curl", "dom",        "libxml",    "openssl",
                                             "PDO",  "pdo_sqlite", "SimpleXML", "sqlite3",
                                             "xml",  "xmlreader",  "xmlwriter", "zip"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (strcmp(stub->extension, extensions[i]) == 0)
            return true;
    }
    return false;
}

static FuncFlags function_flags_of(const AstFunction *function)
{
    FuncFlags flags = (function->returns_ref ? FUNC_RETURNS_REF : 0) |
                      flag_if(function->attributes, "Deprecated", FUNC_DEPRECATED) |
                      flag_if(function->attributes, "NoDiscard", FUNC_NO_DISCARD) |
                      flag_if(function->attributes, "Kiln\\Tentative", FUNC_TENTATIVE_RETURN);
    vec_each(param, &function->params)
        flags |= (param->by_ref ? FUNC_HAS_REF_PARAMS : 0) | (param->variadic ? FUNC_VARIADIC : 0);
    return flags;
}

static uint32_t add_function(Writer *writer, const AstFunction *function, Span name, Modifiers modifiers)
{
    uint32_t first_param = writer->params.count;
    uint32_t required_count = 0;
    NativeKind *kinds = arena_array(&writer->library->arena, NativeKind, function->params.count);
    for (uint32_t i = 0; i < function->params.count; i++) {
        const AstParam *param = &function->params.items[i];
        kinds[i] = add_param(writer, param);
        if (!param->default_value && !param->variadic)
            required_count = i + 1;
    }
    BuiltinEffects effects = flag_if(function->attributes, "Kiln\\Pure", BUILTIN_PURE) |
                             flag_if(function->attributes, "Kiln\\Leaf", BUILTIN_LEAF) |
                             flag_if(function->attributes, "Kiln\\ReadsFrame", BUILTIN_READS_FRAME);
    if (!effects && is_called_back_by_library(writer->site->stub))
        effects = BUILTIN_LINKS_FRAME;
    int code = modifiers & MOD_ABSTRACT ? -1 : add_code(writer, function, kinds, modifiers & MOD_STATIC);
    StubType result = type_of(writer, function->return_type);
    StubText text = add_text(writer, name);
    return add_row(&writer->functions, "{%u, %#x, %#x, %u, %s, %u, %d, {%#x, %u}, %s}", text,
                   function_flags_of(function), modifiers, effects,
                   range_since(writer, &writer->params, first_param), required_count, code, result.mask,
                   result.classes, add_attributes(writer, function->attributes));
}

/* Classes and constants */

static uint32_t add_member(Writer *writer, const AstMember *member, Span name, const char *value)
{
    StubType type = type_of(writer, member->type);
    StubText text = add_text(writer, name);
    Modifiers modifiers =
        member_modifiers_of(member->modifiers) | flag_if(member->attributes, "Kiln\\Virtual", MOD_VIRTUAL);
    return add_row(&writer->members, "{%u, %#x, {%#x, %u}, %s, %d, %u, %s}", text, modifiers, type.mask,
                   type.classes, add_attributes(writer, member->attributes), member->kind == AST_MEMBER_CASE,
                   flag_if(member->attributes, "Deprecated", true), value);
}

static const char *add_members(Writer *writer, const AstClass *cls, bool properties)
{
    uint32_t first = writer->members.count;
    vec_each(member, &cls->members) {
        if ((member->kind == AST_MEMBER_PROPERTIES) != properties)
            continue;
        vec_each(binding, &member->bindings) {
            Span c_name = c_identifier(writer->library, writer->site->name, binding->name);
            bool starts_null = properties && !member->type && !binding->value;
            add_member(writer, member, binding->name,
                       starts_null ? "{STUB_NULL}"
                                   : constant_value_of(writer, member->attributes, c_name, binding->value));
        }
    }
    return range_since(writer, &writer->members, first);
}

static const char *add_methods(Writer *writer, const AstClass *cls)
{
    uint32_t first = writer->functions.count;
    vec_each(member, &cls->members) {
        if (member->kind == AST_MEMBER_TRAIT_USE)
            stub_fail(writer->site->stub, member->line, "a builtin class cannot use a trait");
        if (member->kind == AST_MEMBER_METHOD)
            add_function(writer, member->method, member->method->name,
                         member_modifiers_of(member->modifiers) |
                             (cls->kind == AST_INTERFACE ? MOD_ABSTRACT : 0));
    }
    return range_since(writer, &writer->functions, first);
}

static StubText add_supertype(Writer *writer, AstName name, Text *list)
{
    Span resolved = resolve_name(writer->library, writer->site, name);
    if (!library_find(writer->library, NAME_CLASS, resolved))
        stub_fail(writer->site->stub, name.line, "no stub declares %.*s", SPAN_ARGS(resolved));
    if (list)
        text_printf(list, ",%.*s", SPAN_ARGS(resolved));
    return list ? 0 : add_text(writer, resolved);
}

static void write_class_getter(Writer *writer, Span c_name, StubText name)
{
    text_printf(writer->header, "\nClass *class_%.*s(void);\n", SPAN_ARGS(c_name));
    text_printf(&writer->definitions,
                "Class *class_%.*s(void)\n{\n    static _Atomic(Class *) cache;\n    Class *cls = cache;\n"
                "    return LIKELY(cls) ? cls : builtin_class_into(&cache, text + %u);\n}\n\n",
                SPAN_ARGS(c_name), name);
}

static uint32_t add_class(Writer *writer, const AstClass *cls)
{
    static const ClassKind kinds[] = {[AST_CLASS] = KIND_CLASS,
                                      [AST_INTERFACE] = KIND_INTERFACE,
                                      [AST_TRAIT] = KIND_TRAIT,
                                      [AST_ENUM] = KIND_ENUM};
    Span c_name = c_identifier(writer->library, writer->site->name, SPAN(""));
    StubText name = add_text(writer, writer->site->name);
    write_class_getter(writer, c_name, name);
    int native = -1;
    if (find_attribute(cls->attributes, "Kiln\\Native")) {
        text_printf(writer->header, "extern const struct NativeClass native_%.*s;\n", SPAN_ARGS(c_name));
        native = (int)add_row(&writer->natives, "&native_%.*s", SPAN_ARGS(c_name));
    }
    StubText parent = cls->parent.text.data ? add_supertype(writer, cls->parent, NULL) : 0;
    Text list = {0};
    vec_each(interface, &cls->interfaces)
        add_supertype(writer, *interface, &list);
    StubText interfaces = add_text(writer, text_span(&list));
    text_free(&list);

    ClassDeclFlags flags =
        flag_if(cls->attributes, "AllowDynamicProperties", DECL_ALLOWS_DYNAMIC_PROPERTIES) |
        flag_if(cls->attributes, "Kiln\\NoDynamicProperties", DECL_NO_DYNAMIC_PROPERTIES) |
        flag_if(cls->attributes, "Kiln\\NotSerializable", DECL_NOT_SERIALIZABLE);
    uint32_t backing_mask = type_of(writer, cls->backing_type).mask;
    Modifiers modifiers = modifiers_of(cls->modifiers);
    const char *methods = add_methods(writer, cls);
    const char *properties = add_members(writer, cls, true);
    const char *constants = add_members(writer, cls, false);
    return add_row(&writer->classes, "{%u, %u, %u, %u, %#x, %#x, %d, %d, %s, %s, %s, %s}", name, parent,
                   interfaces, kinds[cls->kind], modifiers, flags,
                   backing_mask ? __builtin_ctz(backing_mask) : TYPE_UNDEF, native, methods, properties,
                   constants, add_attributes(writer, cls->attributes));
}

static uint32_t add_symbol(Writer *writer, const Symbol *symbol)
{
    writer->site = symbol;
    if (symbol->kind == NAME_FUNCTION)
        return add_function(writer, symbol->function, symbol->name, 0);
    if (symbol->kind == NAME_CLASS)
        return add_class(writer, symbol->cls);
    Span c_name = c_identifier(writer->library, symbol->name, SPAN(""));
    return add_member(writer, &(AstMember){.attributes = symbol->attributes}, symbol->name,
                      constant_value_of(writer, symbol->attributes, c_name, symbol->value));
}

/* Writes the table, unless it is empty, and its name as a field of the module. */
static void write_table(Text *source, Text *fields, Table *table, const char *before, const char *name,
                        const char *after)
{
    if (table->count) {
        text_printf(source, "static %s%s[]%s = {\n%s};\n\n", before, name, after, text_chars(&table->rows));
        text_printf(fields, "    .%s = %s,\n", name, name);
    }
    text_free(&table->rows);
}

void write_module(Library *library, Stub *stub, Text *header, Text *source)
{
    Writer writer = {.library = library, .header = header, .text_size = 1};
    text_printf(header, "/* Generated from %s. */\n#pragma once\n\n#include \"vm/builtin/builtin.h\"\n\n",
                stub->path);
    vec_each(symbol, &stub->symbols)
        (*symbol)->row = (uint16_t)add_symbol(&writer, *symbol);

    text_printf(source,
                "/* Generated from %s. */\n#include \"%.*s.stub.h\"\n#include \"vm/builtin/tables.h\"\n%s\n"
                "static const char text[] = \"\\0\"%s;\n\n%s",
                stub->path, SPAN_ARGS(stub->stem), text_chars(&writer.includes), text_chars(&writer.text),
                text_chars(&writer.definitions));
    Text fields = {0};
    write_table(source, &fields, &writer.functions, "const StubFunction ", "functions", "");
    write_table(source, &fields, &writer.params, "const StubParam ", "params", "");
    write_table(source, &fields, &writer.classes, "const StubClass ", "classes", "");
    write_table(source, &fields, &writer.members, "const StubMember ", "members", "");
    write_table(source, &fields, &writer.attributes, "const StubAttribute ", "attributes", "");
    write_table(source, &fields, &writer.arguments, "const StubArgument ", "arguments", "");
    write_table(source, &fields, &writer.code, "const StubCode ", "code", "");
    write_table(source, &fields, &writer.natives, "const struct NativeClass *const ", "natives", "");
    write_table(source, &fields, &writer.computed, "Value (*const ", "computed", ")(void)");
    text_printf(source, "const StubModule module_%s = {\n    .extension = \"%s\",\n    .text = text,\n%s};\n",
                c_identifier(library, stub->stem, SPAN("")).data, stub->extension, text_chars(&fields));
    text_free(&fields);
    text_free(&writer.includes);
    text_free(&writer.definitions);
    text_free(&writer.text);
    map_free(&writer.text_offsets);
}
