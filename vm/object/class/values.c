/* The values of a class that each request computes: constants, enum cases, and defaults that are expressions.
 */
#include "vm/object/class/values.h"
#include "vm/interp/frame.h"
#include "vm/object/attribute.h"
#include "vm/object/enum.h"
#include "vm/object/property/internal.h"

enum { BEING_EVALUATED = 1 }; /* the payload of a constant's UNDEF cell */

Value initializer_evaluate(const Initializer *initializer, Class *scope)
{
    if (!initializer->thunk)
        return value_retain(initializer->literal);
    if (!request_check_stack())
        return value_thrown();
    Func *thunk = func_for_scope(initializer->thunk, scope);
    return atomic_load(&thunk->entry)(thunk, context_of_class(scope), NULL, 0);
}

static Value evaluate_typed(const ClassConstant *constant)
{
    const ConstantDecl *decl = constant->decl;
    Value value = initializer_evaluate(&decl->value, constant->owner);
    if (value_is_thrown(value) || !hint_is_declared(&decl->type) ||
        hint_coerce(&decl->type, &value, (HintScope){constant->owner, constant->owner}, true))
        return value;
    String *type = hint_to_string(&decl->type, (HintScope){0});
    throw_type_error("Cannot assign %s to class constant %s::%s of type %s", value_type_name(value),
                     constant->owner->name->data, constant->name->data, type->data);
    string_release(type);
    return result_unless_thrown(value);
}

const Value *class_constant_value(const ClassConstant *constant)
{
    if (constant->literal.type != TYPE_UNDEF)
        return &constant->literal;
    Value *cell = cell_address(constant->cell);
    if (LIKELY(cell->type != TYPE_UNDEF))
        return cell;
    Value value = constant->decl->is_case ? enum_new_case(constant) : evaluate_typed(constant);
    if (value_is_thrown(value))
        return NULL;
    /* An autoloader may have evaluated it in the meantime. */
    if (cell->type != TYPE_UNDEF) {
        value_release(value);
        return cell;
    }
    cell_touch(constant->cell, sizeof(Value));
    value_store(cell, value);
    return cell;
}

bool class_constant_is_visible(const ClassConstant *constant, const Class *scope)
{
    Modifiers modifiers = constant->decl->modifiers;
    if (modifiers & MOD_PRIVATE)
        return constant->owner == scope;
    return !(modifiers & MOD_PROTECTED) || class_shares_protected(constant->owner, scope);
}

const ClassConstant *class_constant_resolve(const Class *cls, String *name, const Class *scope)
{
    const ClassConstant *constant = class_find_constant(cls, name);
    return constant && class_constant_is_visible(constant, scope) && !(cls->flags & CLASS_TRAIT) &&
                   !constant->decl->is_deprecated
               ? constant
               : NULL;
}

/* The constant whose deprecation is being worded, which may use the constant itself. */
static RequestState deprecating_state = {.size = sizeof(ClassConstant *)};

static bool warn_deprecated(const ClassConstant *constant)
{
    const ClassConstant **deprecating = request_state(&deprecating_state);
    const ClassConstant *outer = *deprecating;
    if (outer == constant)
        return true;
    *deprecating = constant;
    String *suffix = deprecation_suffix(constant->decl->attributes, constant->owner);
    if (suffix) {
        String *message =
            string_printf("%s %s::%s is deprecated", constant->decl->is_case ? "Enum case" : "Constant",
                          constant->owner->name->data, constant->name->data);
        message = string_append(message, string_span(suffix));
        string_release(suffix);
        raise_message(constant->owner->flags & CLASS_BUILTIN ? E_DEPRECATED : E_USER_DEPRECATED,
                      running_location(), message);
    }
    *deprecating = outer;
    return !exception_pending();
}

static bool keep_first_frame(const FrameView *view, void *data)
{
    *(FrameView *)data = *view;
    return false;
}

/* Within a constant expression, a constant must not be needed again while it is being evaluated. */
const Value *class_constant_for_access(Class *cls, const ClassConstant *constant)
{
    FrameView running = {0};
    frames_walk(keep_first_frame, &running);
    if (!running.func || !(running.func->decl->flags & FUNC_THUNK)) {
        bool needs_all_cases =
            cls->flags & CLASS_ENUM && enum_is_backed(cls) && !(cls->flags & CLASS_BUILTIN);
        return needs_all_cases && !class_initialize(cls) ? NULL : class_constant_value(constant);
    }
    Value *cell = cell_address(constant->cell);
    if (cell->integer == BEING_EVALUATED) {
        throw_plain_error("Cannot declare self-referencing constant %s::%s",
                          running.pc && running.pc->mode == CLASS_SELF ? "self" : cls->name->data,
                          constant->name->data);
        return NULL;
    }
    cell_touch(constant->cell, sizeof(Value));
    cell->integer = BEING_EVALUATED;
    const Value *value = class_constant_value(constant);
    if (cell->type == TYPE_UNDEF)
        cell->integer = 0;
    return value;
}

Value class_constant_get(Class *cls, String *name, Class *scope)
{
    const ClassConstant *constant = class_find_constant(cls, name);
    if (!constant)
        return throw_plain_error("Undefined constant %s::%s", cls->name->data, name->data);
    if (!class_constant_is_visible(constant, scope))
        return throw_plain_error("Cannot access %s constant %s::%s",
                                 visibility_name(constant->decl->modifiers), cls->name->data, name->data);
    if (cls->flags & CLASS_TRAIT)
        return throw_plain_error("Cannot access trait constant %s::%s directly", cls->name->data, name->data);
    if (constant->decl->is_deprecated && !warn_deprecated(constant))
        return value_thrown();
    const Value *value = constant->cell.bytes ? cell_address(constant->cell) : &constant->literal;
    if (value->type == TYPE_UNDEF)
        value = class_constant_for_access(cls, constant);
    return value ? value_retain(*value) : value_thrown();
}

static Value evaluate_default(const Property *property)
{
    Value value = initializer_evaluate(&property->decl->default_value, property->owner);
    if (!value_is_thrown(value))
        property_coerce(property, &value, true);
    return result_unless_thrown(value);
}

static void free_defaults(const Class *cls, Value *defaults, uint32_t filled)
{
    for (uint32_t slot = 0; slot < filled; slot++)
        value_release(defaults[slot]);
    heap_free(defaults, cls->slot_count * sizeof(Value));
}

static Value *evaluate_defaults(const Class *cls)
{
    Value *defaults = heap_alloc(cls->slot_count * sizeof(Value));
    for (uint32_t slot = 0; slot < cls->slot_count; slot++) {
        const Property *property = cls->slots[slot];
        defaults[slot] =
            property->decl->default_value.thunk ? evaluate_default(property) : cls->defaults[slot];
        if (value_is_thrown(defaults[slot])) {
            free_defaults(cls, defaults, slot);
            return NULL;
        }
    }
    return defaults;
}

static bool evaluate_statics(const Class *cls)
{
    for (uint32_t i = 0; i < cls->properties.count; i++) {
        const Property *property = class_property_at(cls, i);
        Value *cell = cell_address(property->cell);
        if (!(property->modifiers & MOD_STATIC) || !property->decl->default_value.thunk ||
            cell->type != TYPE_UNDEF)
            continue;
        Value value = evaluate_default(property);
        if (value_is_thrown(value))
            return false;
        cell_touch(property->cell, sizeof(Value));
        place_replace(cell, value);
    }
    return true;
}

bool class_initialize(Class *cls)
{
    if (class_is_initialized(cls))
        return true;
    if (cls->parent && !class_initialize(cls->parent))
        return false;
    for (uint32_t i = 0; i < cls->constants.count; i++) {
        if (!class_constant_value(class_constant_at(cls, i)))
            return false;
    }
    bool is_literal = cls->flags & CLASS_LITERAL_DEFAULTS;
    Value *defaults = is_literal ? (Value *)cls->defaults : evaluate_defaults(cls);
    if (!defaults)
        return false;
    ClassValues *values = cell_address(cls->ready);
    cell_touch(cls->ready, sizeof(ClassValues));
    bool is_ready = evaluate_statics(cls) && (!(cls->flags & CLASS_ENUM) || enum_index_cases(cls, values));
    if (is_ready && !values->defaults)
        values->defaults = defaults;
    else if (!is_literal)
        free_defaults(cls, defaults, cls->slot_count);
    return is_ready;
}

const Value *class_defaults(Class *cls)
{
    if (!(cls->flags & CLASS_NEEDS_INITIALIZING))
        return cls->defaults;
    return class_initialize(cls) ? ((const ClassValues *)cell_address(cls->ready))->defaults : NULL;
}
