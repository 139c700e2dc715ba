/* Discharging what building a class left to each request; see linker.h. */
#include "vm/object/link/variance.h"

#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/type_check.h"
#include "vm/request/diagnostics.h"

#define fail(obligation, ...) \
    raise_fatal_at(E_COMPILE_ERROR, (obligation)->place.file, (obligation)->place.line, __VA_ARGS__)

static void report_method(const Obligation *obligation, Verdict verdict, const Variance *variance)
{
    String *child = method_signature(obligation->child, obligation->child_scope);
    String *parent = method_signature(obligation->parent, obligation->parent_scope);
    if (verdict == VERDICT_UNDECIDED)
        fail(obligation, "Could not check compatibility between %s and %s, because class %s is not available",
             child->data, parent->data, variance->first_missing->data);
    if (verdict == VERDICT_INCOMPATIBLE)
        fail(obligation, "Declaration of %s must be compatible with %s", child->data, parent->data);
    raise_diagnostic_at(
        E_DEPRECATED, obligation->place.file, obligation->place.line,
        "Return type of %s should either be compatible with %s, or the #[\\ReturnTypeWillChange] "
        "attribute should be used to temporarily suppress the notice",
        child->data, parent->data);
    string_release(child);
    string_release(parent);
}

static _Noreturn void report_property(const Obligation *obligation)
{
    const Property *child = obligation->child;
    const Property *parent = obligation->parent;
    if (!hint_is_declared(&parent->type))
        fail(obligation, "Type of %s::$%s must be omitted to match the parent definition in class %s",
             child->owner->name->data, child->name->data, parent->owner->name->data);
    bool is_one_way = parent->modifiers & MOD_VIRTUAL && !parent->get_hook != !parent->set_hook;
    fail(obligation, "Type of %s::$%s must be %s%s (as in class %s)", child->owner->name->data,
         child->name->data,
         !is_one_way        ? ""
         : parent->get_hook ? "subtype of "
                            : "supertype of ",
         hint_to_string(&parent->type, (HintScope){parent->owner})->data, parent->owner->name->data);
}

static _Noreturn void report_composition(const Class *cls, const Obligation *obligation)
{
    bool is_constant = obligation->kind == OBLIGE_SAME_CONSTANT;
    const ClassConstant *constants[] = {obligation->child, obligation->parent};
    const Property *properties[] = {obligation->child, obligation->parent};
    const Class *first = is_constant ? trait_declaring(cls, NULL, constants[0]->decl)
                                     : trait_declaring(cls, properties[0]->decl, NULL);
    fail(obligation,
         "%s and %s define the same %s%s) in the composition of %s. However, the definition differs and is "
         "considered incompatible. Class was composed",
         first->name->data, (is_constant ? constants[1]->owner : properties[1]->owner)->name->data,
         is_constant ? "constant (" : "property ($",
         (is_constant ? constants[0]->name : properties[0]->name)->data, cls->name->data);
}

static void report(const Class *cls, const Obligation *obligation, Verdict verdict, const Variance *variance)
{
    const Property *property = obligation->child;
    const ClassConstant *parent = obligation->parent;
    switch (obligation->kind) {
    case OBLIGE_METHOD: report_method(obligation, verdict, variance); break;
    case OBLIGE_PROPERTY: report_property(obligation);
    case OBLIGE_CONSTANT:
        fail(obligation, "Type of %s::%s must be compatible with %s::%s of type %s", cls->name->data,
             parent->name->data, parent->owner->name->data, parent->name->data,
             hint_to_string(&parent->decl->type, (HintScope){parent->owner})->data);
    case OBLIGE_SET_HOOK:
        fail(obligation, "Type of parameter $%s of hook %s::$%s::set must be compatible with property type",
             property->decl->set_hook->params[0].name->data, cls->name->data, property->name->data);
    case OBLIGE_SET_TYPE:
        fail(obligation, "Set type of %s::$%s must be supertype of %s (as in %s %s)", cls->name->data,
             property->name->data,
             hint_to_string(&((const Property *)obligation->parent)->set_hook->decl->params[0].type,
                            (HintScope){obligation->parent_scope})
                 ->data,
             class_kind_name(obligation->parent_scope), obligation->parent_scope->name->data);
    case OBLIGE_SAME_DEFAULT:
    case OBLIGE_SAME_CONSTANT: report_composition(cls, obligation);
    case OBLIGE_WARNING:
    case OBLIGE_DEPRECATION:
        raise_diagnostic_at(obligation->kind == OBLIGE_WARNING ? E_COMPILE_WARNING : E_DEPRECATED,
                            obligation->place.file, obligation->place.line, "%s",
                            (const char *)obligation->child);
        break;
    case OBLIGE_FAILURE: fail(obligation, "%s", (const char *)obligation->child);
    }
}

static Value initial_value(Class *cls, ObligationKind kind, const void *member)
{
    if (kind == OBLIGE_SAME_CONSTANT)
        return initializer_evaluate(&((const ClassConstant *)member)->decl->value, cls);
    const Property *property = member;
    return property->decl->default_value.thunk ? initializer_evaluate(&property->decl->default_value, cls)
                                               : property_literal_default(property);
}

static bool have_same_value(Class *cls, const Obligation *obligation)
{
    Value first = initial_value(cls, obligation->kind, obligation->child);
    Value second = value_is_thrown(first) ? first : initial_value(cls, obligation->kind, obligation->parent);
    bool is_same = !value_is_thrown(second) && value_identical(first, second);
    value_release(first);
    value_release(second);
    return is_same;
}

bool obligations_are_decidable(Class *cls)
{
    vec_each(obligation, &cls->linkage->obligations) {
        Verdict verdict = obligation_judge(obligation, &(Variance){.uses_classes = true});
        if (verdict <= VERDICT_UNDECIDED)
            return verdict != VERDICT_UNDECIDED;
    }
    return true;
}

bool obligation_discharge(Class *cls, const Obligation *obligation, void (*on_missing)(NameRef name))
{
    Variance variance = {true, on_missing};
    Verdict verdict = obligation_judge(obligation, &variance);
    if (verdict == VERDICT_UNDECIDED && on_missing)
        return false;
    bool compares_values =
        obligation->kind == OBLIGE_SAME_CONSTANT || obligation->kind == OBLIGE_SAME_DEFAULT;
    if (verdict == VERDICT_COMPATIBLE && compares_values && !cls->linkage->has_failed &&
        !exception_pending() && !have_same_value(cls, obligation))
        verdict = VERDICT_INCOMPATIBLE;
    if (verdict < VERDICT_DEPRECATED || (verdict == VERDICT_DEPRECATED && !exception_pending()))
        report(cls, obligation, verdict, &variance);
    return true;
}
