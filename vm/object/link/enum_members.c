/* The properties and methods that an enum has without declaring them. */
#include "vm/object/link/linker.h"

#include "vm/builtin/builtin.h"
#include "vm/object/callable.h"
#include "vm/object/class/values.h"
#include "vm/object/core/interfaces.stub.h"

static void add_property(Linker *linker, String *name, ValueType type)
{
    PropertyDecl *decl = arena_new(linker->arena, PropertyDecl);
    *decl = (PropertyDecl){name, MOD_PUBLIC | MOD_READONLY, {.mask = 1U << type}};
    members_put_property(&linker->cls->properties, link_new_property(linker, decl));
}

/* It has the interface's signature. */
static void add_method(Linker *linker, const Class *interface, Span name, const Builtin *body)
{
    const Func *declared = class_find_method(interface, name);
    if (class_find_method(linker->cls, name))
        link_fail(linker, "Cannot redeclare %s::%s()", linker->cls->name->data,
                  string_to_lower(string_intern(name))->data);
    FuncDecl *decl = arena_copy(linker->arena, declared->decl, sizeof(FuncDecl));
    decl->modifiers &= ~MOD_ABSTRACT;
    decl->builtin = body;
    decl->instances = NULL;
    members_put_method(&linker->cls->methods, func_new(decl, linker->cls));
}

static Value call_cases(CallContext context, Value *args, uint32_t argc, const Value *extra)
{
    return enum_method_cases(context_class(context));
}

static Value call_from(CallContext context, Value *args, uint32_t argc, const Value *extra)
{
    return enum_method_from(context_class(context), args[0]);
}

static Value call_try_from(CallContext context, Value *args, uint32_t argc, const Value *extra)
{
    return enum_method_try_from(context_class(context), args[0]);
}

static const NativeKind kinds[] = {NATIVE_VALUE};
static const uint16_t masks[] = {HINT_INT | HINT_STRING};
static const Value defaults[2];

#define ENUM_METHOD(body, call, count) \
    { \
        .function = (void (*)(void))(body), .kinds = kinds, .quick_min_count = (count), \
        .quick_max_count = (count), .quick_masks = masks, .thunk = (call), .defaults = defaults \
    }

void link_enum_members(Linker *linker)
{
    static const Builtin cases = ENUM_METHOD(enum_method_cases, call_cases, 0);
    static const Builtin from = ENUM_METHOD(enum_method_from, call_from, 1);
    static const Builtin try_from = ENUM_METHOD(enum_method_try_from, call_try_from, 1);
    add_property(linker, LITERAL("name"), TYPE_STRING);
    add_method(linker, class_UnitEnum(), SPAN("cases"), &cases);
    if (linker->decl->backing_type == TYPE_UNDEF)
        return;
    add_property(linker, LITERAL("value"), linker->decl->backing_type);
    add_method(linker, class_BackedEnum(), SPAN("from"), &from);
    add_method(linker, class_BackedEnum(), SPAN("tryFrom"), &try_from);
}
