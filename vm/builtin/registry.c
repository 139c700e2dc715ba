/* Finds builtins in the static tables, and makes their declarations at first use. */
#include "vm/builtin/registry.h"

#include "base/arena.h"
#include "base/map.h"
#include "base/vec.h"
#include "vm/array/array.h"
#include "vm/builtin/tables.h"
#include "vm/object/class.h"
#include "vm/request/name.h"

#include <pthread.h>

const BuiltinTables *builtin_tables;

/* Both guarded by the lock. Declarations live as long as the process. */
static pthread_mutex_t making_lock = PTHREAD_MUTEX_INITIALIZER;
static Arena declarations;

/* By number plus one. Written only before the first request. */
static Map disabled[NAME_KIND_COUNT];
static VEC(const char *) remaining_extensions; /* empty unless some are disabled */

static const StubEntry *entry_at(NameKind kind, uint32_t index)
{
    return &builtin_tables->names[kind].entries[index];
}

static const StubModule *module_at(NameKind kind, uint32_t index)
{
    return builtin_tables->modules[entry_at(kind, index)->module];
}

static const StubMember *constant_at(uint32_t index)
{
    return &module_at(NAME_CONSTANT, index)->members[entry_at(NAME_CONSTANT, index)->row];
}

uint32_t builtin_count(NameKind kind)
{
    return builtin_tables ? builtin_tables->names[kind].count : 0;
}

const char *builtin_name(NameKind kind, uint32_t index)
{
    const StubModule *module = module_at(kind, index);
    uint16_t row = entry_at(kind, index)->row;
    switch (kind) {
    case NAME_FUNCTION: return module->text + module->functions[row].name;
    case NAME_CLASS: return module->text + module->classes[row].name;
    case NAME_CONSTANT: return module->text + module->members[row].name;
    }
    UNREACHABLE();
}

const char *builtin_extension(NameKind kind, uint32_t index)
{
    return module_at(kind, index)->extension;
}

static bool key_matches(NameKind kind, Span key, Span declared)
{
    if (!span_equal_folded(key, declared))
        return false;
    if (kind != NAME_CONSTANT)
        return true;
    const char *separator = memrchr(key.data, '\\', key.length);
    size_t start = separator ? (size_t)(separator - key.data) : 0;
    return memcmp(key.data + start, declared.data + start, key.length - start) == 0;
}

int32_t builtin_find(NameKind kind, Span key)
{
    if (!builtin_tables)
        return NO_BUILTIN;
    const StubIndex *names = &builtin_tables->names[kind];
    uint32_t hash = stub_hash(key);
    for (uint32_t bucket = hash; names->buckets[bucket & names->bucket_mask]; bucket++) {
        uint32_t index = names->buckets[bucket & names->bucket_mask] - 1U;
        if (names->entries[index].hash == hash && key_matches(kind, key, span_of(builtin_name(kind, index))))
            return builtin_is_disabled(kind, index) ? NO_BUILTIN : (int32_t)index;
    }
    return NO_BUILTIN;
}

uint32_t extension_count(void)
{
    return remaining_extensions.count ? remaining_extensions.count : builtin_tables->extension_count;
}

const char *extension_name(uint32_t index)
{
    return remaining_extensions.count ? remaining_extensions.items[index] : builtin_tables->extensions[index];
}

void extension_disable(const char *name)
{
    for (NameKind kind = 0; kind < (NameKind)NAME_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < builtin_count(kind); i++) {
            if (strcmp(builtin_extension(kind, i), name) == 0)
                builtin_disable(kind, span_of(builtin_name(kind, i)));
        }
    }
    __typeof__(remaining_extensions) others = {0};
    for (uint32_t i = 0; i < extension_count(); i++) {
        if (strcmp(extension_name(i), name) != 0)
            vec_push(&declarations, &others, extension_name(i));
    }
    remaining_extensions = others;
}

const char *extension_find(Span name)
{
    for (uint32_t i = 0; i < extension_count(); i++) {
        if (span_equal_folded(name, span_of(extension_name(i))))
            return extension_name(i);
    }
    return NULL;
}

static String *make_text(const StubModule *module, StubText text)
{
    return text ? string_intern(span_of(module->text + text)) : NULL;
}

static NameRef make_class_name(Span name)
{
    return (NameRef){string_intern(name), name_intern(NAME_CLASS, name)};
}

static Value make_literal(const StubModule *module, const StubValue *value)
{
    switch (value->kind) {
    case STUB_NULL: return value_null();
    case STUB_BOOL: return value_bool(value->bits);
    case STUB_INT: return value_int((int64_t)value->bits);
    case STUB_FLOAT: return (Value){.integer = (int64_t)value->bits, .type = TYPE_FLOAT};
    case STUB_STRING: return value_string(string_intern((Span){module->text + value->text, value->bits}));
    case STUB_EMPTY_ARRAY: return value_array(array_empty());
    default: return value_undef();
    }
}

/* The thunks of initializers that are no literal; `extra` is their Builtin's `defaults`. */

static Value evaluate_computed(CallContext context, Value *args, uint32_t argc, const Value *extra)
{
    Value (*const *compute)(void) = extra[0].pointer;
    return (*compute)();
}

static Value evaluate_deferred(CallContext context, Value *args, uint32_t argc, const Value *extra)
{
    const char *name = extra[0].pointer;
    const char *member = strstr(name, "::");
    if (!member)
        return value_retain(constant_peek(span_of(name)));
    Class *cls = name_class(name_intern(NAME_CLASS, (Span){name, (size_t)(member - name)}));
    return class_constant_get(cls, string_intern(span_of(member + 2)), cls);
}

static const FuncDecl *make_thunk(BuiltinThunk *evaluate, const void *operand)
{
    Value *extra = arena_new(&declarations, Value);
    *extra = value_pointer(operand);
    Builtin *builtin = arena_new(&declarations, Builtin);
    *builtin = (Builtin){.thunk = evaluate, .defaults = extra};
    FuncDecl *decl = arena_new(&declarations, FuncDecl);
    *decl = (FuncDecl){.flags = FUNC_THUNK, .name = string_empty(), .builtin = builtin};
    return decl;
}

static Initializer make_initializer(const StubModule *module, const StubValue *value)
{
    if (value->kind == STUB_COMPUTED)
        return (Initializer){.thunk = make_thunk(evaluate_computed, &module->computed[value->bits])};
    if (value->kind == STUB_DEFERRED)
        return (Initializer){.thunk = make_thunk(evaluate_deferred, module->text + value->text)};
    return (Initializer){.literal = make_literal(module, value)};
}

/* In the tables' lists of class names, a separator precedes each name. */
static const char list_separators[] = "|&,";

static uint32_t list_length(const char *list)
{
    uint32_t count = 0;
    for (; (list = strpbrk(list, list_separators)); list++)
        count++;
    return count;
}

static Span list_take(const char **list)
{
    Span name = {*list + 1, strcspn(*list + 1, list_separators)};
    *list = name.data + name.length;
    return name;
}

static TypeHint make_type(const StubModule *module, StubType type)
{
    if (!type.classes)
        return (TypeHint){type.mask};
    const char *list = module->text + type.classes;
    uint32_t count = list_length(list);
    HintClass *classes = arena_array(&declarations, HintClass, count);
    for (uint32_t i = 0; i < count; i++) {
        bool joins_previous = *list == '&';
        classes[i] = (HintClass){CLASS_NAMED, make_class_name(list_take(&list)), joins_previous};
    }
    return (TypeHint){type.mask, count, classes};
}

static AttributeList make_attributes(const StubModule *module, StubRange range)
{
    if (!range.count)
        return (AttributeList){0};
    Attribute *attributes = arena_array(&declarations, Attribute, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        const StubAttribute *row = &module->attributes[range.first + i];
        AttributeArgument *arguments = arena_array(&declarations, AttributeArgument, row->arguments.count);
        for (uint32_t j = 0; j < row->arguments.count; j++) {
            const StubArgument *argument = &module->arguments[row->arguments.first + j];
            arguments[j] = (AttributeArgument){make_text(module, argument->name),
                                               make_initializer(module, &argument->value)};
        }
        attributes[i] = (Attribute){make_class_name(span_of(module->text + row->name)), 0,
                                    row->arguments.count, arguments};
    }
    return (AttributeList){range.count, attributes};
}

static Param make_param(const StubModule *module, const StubParam *row)
{
    return (Param){
        .name = make_text(module, row->name),
        .type = make_type(module, row->type),
        .flags = row->flags,
        .default_value = make_initializer(module, &row->default_value),
        .default_text = make_text(module, row->default_text),
        .attributes = make_attributes(module, row->attributes),
    };
}

/* The types of argument that the C function can be given without a closer look. */
static uint16_t quick_mask(const Param *param, NativeKind kind)
{
    bool is_typed = hint_is_declared(&param->type);
    if (param->flags & PARAM_BY_REF)
        return is_typed && (param->type.mask & HINT_MIXED) != HINT_MIXED ? 0 : 1 << TYPE_REF;
    if (kind == NATIVE_RESOURCE)
        return HINT_RESOURCE;
    if (kind == NATIVE_PATH || kind == NATIVE_CALLABLE)
        return param->type.mask & HINT_NULL;
    return is_typed ? param->type.mask & HINT_MIXED : HINT_MIXED;
}

enum { QUICK_VARIADIC_ARGUMENTS = 12 };

static const Builtin *make_builtin(const StubModule *module, const StubFunction *row, const FuncDecl *decl)
{
    uint32_t count = row->params.count;
    uint32_t quick_max = decl->param_count + (decl->flags & FUNC_VARIADIC ? QUICK_VARIADIC_ARGUMENTS : 0);
    uint32_t quick_min = decl->required_count;
    NativeKind *kinds = arena_array(&declarations, NativeKind, count);
    Value *defaults = arena_array(&declarations, Value, count);
    uint16_t *masks = arena_array(&declarations, uint16_t, quick_max);
    for (uint32_t i = 0; i < count; i++) {
        kinds[i] = module->params[row->params.first + i].kind;
        defaults[i] = decl->params[i].default_value.literal;
        if (decl->params[i].default_value.thunk)
            quick_min = i + 1;
    }
    for (uint32_t i = 0; i < quick_max; i++)
        masks[i] = quick_mask(&decl->params[MIN(i, count - 1)], kinds[MIN(i, count - 1)]);

    const StubCode *code = &module->code[row->code];
    Builtin *builtin = arena_new(&declarations, Builtin);
    *builtin =
        (Builtin){code->function, kinds, row->effects, quick_min, quick_max, masks, code->thunk, defaults};
    return builtin;
}

static const FuncDecl *make_function(const StubModule *module, const StubFunction *row)
{
    Param *params = arena_array(&declarations, Param, row->params.count);
    for (uint32_t i = 0; i < row->params.count; i++)
        params[i] = make_param(module, &module->params[row->params.first + i]);
    FuncDecl *decl = arena_new(&declarations, FuncDecl);
    *decl = (FuncDecl){
        .param_count = row->params.count - (row->flags & FUNC_VARIADIC ? 1U : 0U),
        .required_count = row->required_count,
        .flags = row->flags,
        .modifiers = row->modifiers,
        .name = make_text(module, row->name),
        .params = params,
        .return_type = make_type(module, row->return_type),
        .attributes = make_attributes(module, row->attributes),
    };
    if (row->code >= 0)
        decl->builtin = make_builtin(module, row, decl);
    return decl;
}

static const PropertyDecl *make_properties(const StubModule *module, StubRange range)
{
    PropertyDecl *properties = arena_array(&declarations, PropertyDecl, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        const StubMember *row = &module->members[range.first + i];
        properties[i] = (PropertyDecl){
            .name = make_text(module, row->name),
            .modifiers = row->modifiers,
            .type = make_type(module, row->type),
            .default_value = make_initializer(module, &row->value),
            .attributes = make_attributes(module, row->attributes),
        };
    }
    return properties;
}

static const ConstantDecl *make_class_constants(const StubModule *module, StubRange range)
{
    ConstantDecl *constants = arena_array(&declarations, ConstantDecl, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        const StubMember *row = &module->members[range.first + i];
        constants[i] = (ConstantDecl){
            .name = make_text(module, row->name),
            .modifiers = row->modifiers,
            .type = make_type(module, row->type),
            .value = make_initializer(module, &row->value),
            .is_case = row->is_case,
            .is_deprecated = row->is_deprecated,
            .attributes = make_attributes(module, row->attributes),
        };
    }
    return constants;
}

static const ClassDecl *make_class(const StubModule *module, const StubClass *row)
{
    const char *list = module->text + row->interfaces;
    uint32_t interface_count = list_length(list);
    NameRef *interfaces = arena_array(&declarations, NameRef, interface_count);
    for (uint32_t i = 0; i < interface_count; i++)
        interfaces[i] = make_class_name(list_take(&list));
    const FuncDecl **methods = arena_array(&declarations, const FuncDecl *, row->methods.count);
    for (uint32_t i = 0; i < row->methods.count; i++)
        methods[i] = make_function(module, &module->functions[row->methods.first + i]);

    ClassDecl *decl = arena_new(&declarations, ClassDecl);
    *decl = (ClassDecl){
        .name = make_class_name(span_of(module->text + row->name)),
        .kind = row->kind,
        .modifiers = row->modifiers,
        .flags = row->flags,
        .backing_type = row->backing_type,
        .parent = row->parent ? make_class_name(span_of(module->text + row->parent)) : (NameRef){0},
        .interface_count = interface_count,
        .method_count = row->methods.count,
        .property_count = row->properties.count,
        .constant_count = row->constants.count,
        .interfaces = interfaces,
        .methods = methods,
        .properties = make_properties(module, row->properties),
        .constants = make_class_constants(module, row->constants),
        .attributes = make_attributes(module, row->attributes),
        .native = row->native < 0 ? NULL : module->natives[row->native],
        .extension = module->extension,
    };
    return decl;
}

static const void *make_declaration(NameKind kind, const StubModule *module, uint16_t row)
{
    if (kind == NAME_FUNCTION)
        return make_function(module, &module->functions[row]);
    if (kind == NAME_CLASS)
        return make_class(module, &module->classes[row]);
    AttributeList attributes = make_attributes(module, module->members[row].attributes);
    return arena_copy(&declarations, &attributes, sizeof(attributes));
}

static const void *declaration_of(NameKind kind, uint32_t index)
{
    _Atomic(const void *) *made = &builtin_tables->names[kind].made[index];
    const void *declaration = atomic_load_explicit(made, memory_order_acquire);
    if (declaration)
        return declaration;
    pthread_mutex_lock(&making_lock);
    if (!*made)
        *made = make_declaration(kind, module_at(kind, index), entry_at(kind, index)->row);
    pthread_mutex_unlock(&making_lock);
    return *made;
}

const FuncDecl *builtin_function_decl(uint32_t index)
{
    return declaration_of(NAME_FUNCTION, index);
}

const ClassDecl *builtin_class_decl(uint32_t index)
{
    return declaration_of(NAME_CLASS, index);
}

Class *builtin_class_into(_Atomic(Class *) *cache, const char *name)
{
    int32_t index = builtin_find(NAME_CLASS, span_of(name));
    if (index == NO_BUILTIN)
        panic("the builtin class %s is needed before the library is installed", name);
    Class *cls = class_link_builtin(builtin_class_decl((uint32_t)index));
    *cache = cls;
    return cls;
}

Value builtin_constant_literal(uint32_t index)
{
    return make_literal(module_at(NAME_CONSTANT, index), &constant_at(index)->value);
}

Value builtin_constant_compute(uint32_t index)
{
    const StubModule *module = module_at(NAME_CONSTANT, index);
    const StubValue *value = &constant_at(index)->value;
    if (value->kind == STUB_COMPUTED)
        return module->computed[value->bits]();
    Value name = value_pointer(module->text + value->text);
    return evaluate_deferred((CallContext){0}, NULL, 0, &name);
}

AttributeList builtin_constant_attributes(uint32_t index)
{
    return *(const AttributeList *)declaration_of(NAME_CONSTANT, index);
}

bool builtin_constant_is_deprecated(uint32_t index)
{
    return constant_at(index)->is_deprecated;
}

void builtin_disable(NameKind kind, Span name)
{
    int32_t index = builtin_find(kind, name);
    if (index != NO_BUILTIN)
        map_set_word(&disabled[kind], (uint64_t)index + 1, disabled);
}

bool builtin_is_disabled(NameKind kind, uint32_t index)
{
    return disabled[kind].count && map_get_word(&disabled[kind], index + 1ULL);
}
