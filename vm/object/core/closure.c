/* Closures, and the methods of their class. */
#include "vm/object/core/closure.stub.h"

#include "vm/array/array.h"
#include "vm/interp/frame.h"
#include "vm/object/call/trampoline.h"
#include "vm/object/closure.h"
#include "vm/object/exception.h"
#include "vm/object/instance/internal.h"
#include "vm/request/diagnostics.h"

static uint32_t capture_count(const Closure *closure)
{
    return closure->func->decl->capture_count;
}

ALWAYS_INLINE Closure *allocate(Func *func, Value context)
{
    Closure *closure = counted_alloc(HEAP_OBJECT, closure_size(func));
    closure->cls = low_pointer(class_Closure());
    closure->func = func;
    closure->statics = NULL;
    if (context.type == TYPE_OBJECT && func->modifiers & MOD_STATIC)
        context = value_pointer(object_class(context.object));
    value_store(&closure->context, value_retain(context));
    return closure;
}

Closure *closure_new(Func *func, Value context)
{
    Closure *closure = allocate(func, context);
    closure->id = object_take_id(closure_object(closure));
    return closure;
}

Closure *closure_new_unlisted(Func *func, Value context)
{
    Closure *closure = allocate(func, context);
    closure->id = 0;
    return closure;
}

static Object *fill_from(Closure *copy, const Closure *original)
{
    for (uint32_t i = 0; i < capture_count(original); i++)
        value_store(&copy->captures[i], value_retain(original->captures[i]));
    if (original->statics)
        copy->statics = array_copy(original->statics);
    return closure_object(copy);
}

Object *closure_copy(Closure *closure)
{
    return fill_from(closure_new(closure->func, closure->context), closure);
}

Object *closure_from_callee(Func *func, CallContext context)
{
    if (!(func->decl->flags & FUNC_CLOSURE))
        return closure_object(closure_new(func, context_to_value(context)));
    Object *closure = context_object(context);
    return closure->id ? object_retain(closure) : closure_copy(closure_of(closure));
}

bool closure_is_from_callable(const Closure *closure)
{
    return (closure->func->decl->flags & (FUNC_CLOSURE | FUNC_TRAMPOLINE)) != FUNC_CLOSURE;
}

String *closure_function_name(const Closure *closure)
{
    return closure_is_from_callable(closure) && capture_count(closure) ? closure->captures[0].string
                                                                       : closure->func->name;
}

static bool refuse_binding(const char *what)
{
    raise_warning("Cannot %s, this will be an error in PHP 9", what);
    return false;
}

static bool may_bind_this(const Closure *closure, const Object *self)
{
    const Func *func = closure->func;
    bool is_method = closure_is_from_callable(closure) && func->scope;
    if (self && func->modifiers & MOD_STATIC)
        return refuse_binding("bind an instance to a static closure");
    if (self && is_method && !object_is_a(self, func->scope)) {
        raise_warning("Cannot bind method %s::%s() to object of class %s, this will be an error in PHP 9",
                      func->scope->name->data, closure_function_name(closure)->data,
                      object_class(self)->name->data);
        return false;
    }
    if (!self && is_method && !(func->modifiers & MOD_STATIC))
        return refuse_binding("unbind $this of method");
    if (!self && !closure_is_from_callable(closure) && closure->context.type == TYPE_OBJECT &&
        func->decl->flags & FUNC_USES_THIS)
        return refuse_binding("unbind $this of closure using $this");
    return true;
}

static bool may_bind(const Closure *closure, const Object *self, const Class *scope)
{
    if (!may_bind_this(closure, self))
        return false;
    if (scope == closure->func->scope)
        return true;
    if (scope && scope->flags & CLASS_BUILTIN) {
        raise_warning("Cannot bind closure to scope of internal class %s, this will be an error in PHP 9",
                      scope->name->data);
        return false;
    }
    return !closure_is_from_callable(closure) ||
           refuse_binding(closure->func->scope ? "rebind scope of closure created from method"
                                               : "rebind scope of closure created from function");
}

/* An object without a scope gets the class Closure for one. */
static Func *func_in_scope(const Closure *closure, const Object *self, Class *scope)
{
    if (closure_is_from_callable(closure))
        return closure->func;
    return func_for_scope(closure->func->decl, self && !scope ? class_Closure() : scope);
}

/* Closure::bind; `self` and `scope` may be NULL. NULL, after a warning, if PHP refuses. */
static Object *closure_bind(Closure *closure, Object *self, Class *scope)
{
    if (!may_bind(closure, self, scope))
        return NULL;
    Value context = context_to_value(self ? context_of_object(self) : context_of_class(scope));
    return fill_from(closure_new(func_in_scope(closure, self, scope), context), closure);
}

Array *closure_variables(Closure *closure)
{
    const FuncDecl *decl = closure->func->decl;
    Array *variables = array_empty();
    for (uint32_t i = 0; i < capture_count(closure) && !closure_is_from_callable(closure); i++) {
        if (closure->captures[i].type != TYPE_UNDEF)
            array_set_name(&variables, decl->slot_names[decl->closure_slot + 1 + i],
                           value_copy_element(closure->captures[i]));
    }
    for (uint32_t i = 0; i < decl->static_count; i++) {
        const Value *variable = closure->statics ? array_find_int(closure->statics, i) : NULL;
        Value value = variable ? *variable : decl->static_defaults[i].literal;
        array_set_name(&variables, decl->static_names[i],
                       value.type == TYPE_UNDEF ? value_null() : value_copy_element(value));
    }
    return variables;
}

static void free_closure(Object *object)
{
    Closure *closure = closure_of(object);
    for (uint32_t i = 0, count = capture_count(closure); i < count; i++)
        place_replace(&closure->captures[i], value_null());
    Array *statics = closure->statics;
    closure->statics = NULL;
    array_release_nullable(statics);
    place_replace(&closure->context, value_null());
}

static void closure_children(Object *object, ChildVisitor *visit, void *data)
{
    Closure *closure = closure_of(object);
    for (uint32_t i = 0; i < capture_count(closure); i++) {
        if (value_is_counted(closure->captures[i]))
            visit(closure->captures[i], data);
    }
    if (closure->statics)
        visit(value_array(closure->statics), data);
    if (closure->context.type == TYPE_OBJECT)
        visit(closure->context, data);
}

static Array *describe_parameters(const FuncDecl *decl)
{
    Array *parameters = array_empty();
    for (uint32_t i = 0; i < decl->param_count + !!(decl->flags & FUNC_VARIADIC); i++) {
        const Param *param = &decl->params[i];
        String *name = string_printf("%s$%s", param->flags & PARAM_BY_REF ? "&" : "", param->name->data);
        array_set_name(
            &parameters, name,
            value_string(i < decl->required_count ? LITERAL("<required>") : LITERAL("<optional>")));
        string_release(name);
    }
    return parameters;
}

static void add_unless_empty(Array **table, String *key, Array *value)
{
    if (array_count(value))
        array_set_literal(table, key, value_array(value));
    else
        array_release(value);
}

static Array *closure_properties(Object *object, PropertyPurpose purpose)
{
    Closure *closure = closure_of(object);
    const Func *func = closure->func;
    Array *table = array_empty();
    if (purpose == PURPOSE_ARRAY_CAST)
        array_append(&table, value_object(object_retain(object)));
    if (purpose != PURPOSE_DEBUG)
        return table;
    if (closure_is_from_callable(closure)) {
        Span scope = func->scope ? string_span(func->scope->name) : SPAN("");
        String *name = string_concat_spans(scope, func->scope ? SPAN("::") : SPAN(""),
                                           string_span(closure_function_name(closure)));
        array_set_field(&table, "function", value_string(name));
    } else {
        array_set_field(&table, "name", value_string(func->name));
        array_set_field(&table, "file", value_string(func->decl->unit->path));
        array_set_field(&table, "line", value_int(func->decl->first_line));
    }
    add_unless_empty(&table, LITERAL("static"), closure_variables(closure));
    if (closure->context.type == TYPE_OBJECT)
        array_set_field(&table, "this", value_retain(closure->context));
    add_unless_empty(&table, LITERAL("parameter"), describe_parameters(func->decl));
    return table;
}

static int compare_closures(Value left, Value right)
{
    if (left.type != right.type || left.object->cls != right.object->cls)
        return object_compare_plain(left, right);
    Closure *a = closure_of(left.object);
    Closure *b = closure_of(right.object);
    bool is_equal = closure_is_from_callable(a) && closure_is_from_callable(b) &&
                    callable_equal(&(Callable){a->func, closure_call_context(a)},
                                   &(Callable){b->func, closure_call_context(b)});
    return is_equal ? 0 : UNCOMPARABLE;
}

const NativeClass native_Closure = {
    .free = free_closure,
    .children = closure_children,
    .refuses_new = "Instantiation of class Closure is not allowed",
    .properties = closure_properties,
    .compare = compare_closures,
};

Value php_Closure___construct(Object *self)
{
    return throw_plain_error("%s", native_Closure.refuses_new);
}

Value php_Closure_bindTo(Object *self, Object *new_this, Value new_scope)
{
    Class *scope = new_scope.type == TYPE_OBJECT ? object_class(new_scope.object) : NULL;
    if (new_scope.type == TYPE_STRING && string_is(new_scope.string, "static")) {
        scope = closure_of(self)->func->scope;
    } else if (new_scope.type == TYPE_STRING) {
        scope = class_lookup_string(new_scope.string, LOOKUP_AUTOLOAD);
        if (!scope) {
            raise_warning("Class \"%s\" not found", new_scope.string->data);
            return value_null();
        }
    }
    Object *bound = closure_bind(closure_of(self), new_this, scope);
    return bound ? value_object(bound) : value_null();
}

Value php_Closure_bind(Class *called, Object *closure, Object *new_this, Value new_scope)
{
    return php_Closure_bindTo(closure, new_this, new_scope);
}

Value php_Closure_call(Object *self, Object *new_this, NamedVarArgs args)
{
    Closure *closure = closure_of(self);
    Class *scope = object_class(new_this);
    if (!may_bind(closure, new_this, scope))
        return value_null();
    Func *func = func_in_scope(closure, new_this, scope);
    /* Only a generator keeps the closure, and only then does PHP give it an id. */
    bool is_kept = func->decl->flags & FUNC_GENERATOR;
    Closure *bound = (is_kept ? closure_new : closure_new_unlisted)(func, value_object(new_this));
    fill_from(bound, closure);
    Value result = callable_call_named(&(Callable){func, closure_call_context(bound)}, args.values,
                                       args.count, args.named);
    if (!is_kept && bound->statics) {
        Array *old_statics = closure->statics;
        closure->statics = array_retain(bound->statics);
        array_release_nullable(old_statics);
    }
    object_release(closure_object(bound));
    return result;
}

Value php_Closure_fromCallable(Class *called, Value callback)
{
    if (callback.type == TYPE_OBJECT && object_is_closure(callback.object))
        return value_retain(callback);
    Callable callable;
    String *error = NULL;
    if (!callable_resolve(&callable, callback, &error)) {
        if (!exception_pending())
            throw_type_error("Failed to create closure from callable: %s", error->data);
        string_release(error);
        return value_thrown();
    }
    Object *closure = closure_from_callee(callable.func, callable.context);
    callable_release(&callable);
    return value_object(closure);
}

typedef struct CurrentClosure {
    bool is_past_builtin;
    Object *closure;
} CurrentClosure;

static bool find_current(const FrameView *view, void *data)
{
    CurrentClosure *current = data;
    const FuncDecl *decl = view->func->decl;
    if (!current->is_past_builtin) {
        current->is_past_builtin = true;
        return true;
    }
    if (decl->flags & FUNC_CLOSURE)
        current->closure = (Object *)view->read_slot(view, decl->closure_slot).pointer;
    return false;
}

Value php_Closure_getCurrent(Class *called)
{
    CurrentClosure current = {0};
    frames_walk(find_current, &current);
    if (!current.closure)
        return throw_plain_error("Current function is not a closure");
    return value_object(
        closure_from_callee(closure_of(current.closure)->func, context_of_object(current.closure)));
}
