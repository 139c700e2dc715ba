/* Discharging what building a class left to each request; see linker.h. */
#include "vm/object/link/variance.h"

#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/type_check.h"
#include "vm/request/diagnostics.h"

#define fail(obligation, ...) \
    raise_fatal_at(E_COMPILE_ERROR, (obligation)->place.file, (obligation)->place.line, __VA_ARGS__)

/* Half a declaration cannot be taken back, so an exception in the middle of one is fatal. */
static void check_nothing_threw(const String *name, const char *autoloaded)
{
    Object *exception = exception_take();
    if (!exception)
        return;
    if (!object_is_throwable(exception)) {
        request->exception = exception;
        return;
    }
    String *text = object_to_string(exception);
    raise_fatal("During inheritance of %s%s%s: Uncaught %s", name->data,
                autoloaded ? ", while autoloading " : "", autoloaded ? autoloaded : "",
                text ? text->data : "");
}

static void report_method(const Obligation *obligation, Verdict verdict, const Variance *variance)
{
    String *child = method_signature(obligation->child, obligation->child_scope);
    String *parent = method_signature(obligation->parent, obligation->parent_scope);
    if (verdict == VERDICT_UNDECIDED)
        fail(obligation, "Could not check compatibility between %s and %s, because class %s is not available",
             child->data, parent->data, variance->missing[0].written->data);
    if (verdict == VERDICT_INCOMPATIBLE)
        fail(obligation, "Declaration of %s must be compatible with %s", child->data, parent->data);
    raise_diagnostic_at(
        E_DEPRECATED, obligation->place.file, obligation->place.line,
        "Return type of %s should either be compatible with %s, or the #[\\ReturnTypeWillChange] "
        "attribute should be used to temporarily suppress the notice",
        child->data, parent->data);
    string_release(child);
    string_release(parent);
    check_nothing_threw(obligation->parent_scope->name, NULL);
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
    case OBLIGE_SAME_DEFAULT:
    case OBLIGE_SAME_CONSTANT: report_composition(cls, obligation);
    case OBLIGE_DEPRECATION:
        raise_diagnostic_at(E_DEPRECATED, obligation->place.file, obligation->place.line, "%s",
                            (const char *)obligation->child);
        check_nothing_threw(cls->name, NULL);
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

static Verdict judge(const Obligation *obligation, Variance *variance)
{
    variance->uses_classes = true;
    variance->missing_count = 0;
    return obligation_judge(obligation, variance);
}

bool obligations_are_decidable(Class *cls)
{
    Variance variance;
    vec_each(obligation, &cls->linkage->obligations) {
        Verdict verdict = judge(obligation, &variance);
        if (verdict <= VERDICT_UNDECIDED)
            return verdict != VERDICT_UNDECIDED;
    }
    return true;
}

/* False if the verdict waits for a class, and may. */
static bool discharge(Class *cls, const Obligation *obligation, bool may_wait)
{
    Variance variance;
    Verdict verdict = judge(obligation, &variance);
    if (verdict == VERDICT_UNDECIDED && may_wait)
        return false;
    if (verdict == VERDICT_COMPATIBLE && !cls->linkage->has_failed &&
        (obligation->kind == OBLIGE_SAME_CONSTANT || obligation->kind == OBLIGE_SAME_DEFAULT) &&
        !have_same_value(cls, obligation))
        verdict = VERDICT_INCOMPATIBLE;
    if (verdict != VERDICT_COMPATIBLE)
        report(cls, obligation, verdict, &variance);
    return true;
}

/* An autoloaded class may extend this one, which is why its name is defined by now. */
static void load_missing(const Class *cls, const Obligation *obligation)
{
    Variance variance;
    judge(obligation, &variance);
    for (uint32_t i = 0; i < variance.missing_count && !exception_pending(); i++) {
        class_lookup(&variance.missing[i], LOOKUP_AUTOLOAD);
        check_nothing_threw(cls->name, variance.missing[i].written->data);
    }
}

void obligations_discharge(Class *cls)
{
    const Obligation *obligations = cls->linkage->obligations.items;
    uint32_t count = cls->linkage->obligations.count;
    uint32_t *waiting = heap_alloc(count * sizeof(uint32_t));
    uint32_t waiting_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!discharge(cls, &obligations[i], true))
            waiting[waiting_count++] = i;
    }
    class_define(cls);
    for (uint32_t i = 0; i < waiting_count; i++)
        load_missing(cls, &obligations[waiting[i]]);
    for (uint32_t i = 0; i < waiting_count && !exception_pending(); i++)
        discharge(cls, &obligations[waiting[i]], false);
    heap_free(waiting, count * sizeof(uint32_t));
}
