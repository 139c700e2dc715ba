/* What SPL's classes have in common. */
#pragma once

#include "ext/spl/exceptions.stub.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/object/iterator.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

static inline void visit_if_counted(Value child, ChildVisitor *visit, void *data)
{
    if (value_is_counted(child))
        visit(child, data);
}

/* A ChildVisitor by which a class's `children` hook can serve as its `free`. */
static inline void release_child(Value child, void *data)
{
    value_release(child);
}

/* Drops a pending exception, unless it is an exit. False if one is still pending. */
bool catch_throwable(void);
/* Takes a call's result. */
bool is_true_result(Value result);
/* A method by name, without arguments; THROWN, and no call, if an exception is pending. */
Value call_by_name(Object *object, Span name);
/* The method, if a PHP subclass has replaced the builtin one; otherwise NULL. */
Func *find_override(const Class *cls, Span name);
/* Likewise, for one that the object's class is sure to have. */
static inline Func *special_override(const Object *object, SpecialMethod which)
{
    Func *method = object_class(object)->special[which];
    return method->decl->builtin ? NULL : method;
}

/* An overriding offsetGet or offsetSet, called from a NativeClass's hook. */
Value call_getter(Object *object, Func *getter, Value key, Access access);
bool call_setter(Object *object, Func *setter, Value key, Value value);
/* The owned result of `new cls(...args)`, or THROWN. */
Value construct_value(Class *cls, const Value *args, uint32_t argc);
/* The class that an argument names; NULL after a TypeError unless it is `base` or derives from it. */
Class *class_of_argument(String *name, const Class *base, uint32_t position, bool is_nullable);

/* For __debugInfo: adds a private property of `owner`. Takes the value. */
void add_private_property(Array **properties, const char *owner, const char *name, Value value);
/* For __unserialize: assigns a table of properties under mangled names. */
bool load_properties(Object *object, const Array *properties);
Value throw_ill_typed_data(void);

/* The steps of an Iterator, which they keep alive. With an exception pending they do nothing. */
void cursor_rewind(Iterator *cursor);
bool cursor_valid(Iterator *cursor);
/* These two give UNDEF if they threw. */
Value cursor_current(Iterator *cursor);
Value cursor_key(Iterator *cursor, int64_t position);
void cursor_next(Iterator *cursor);
