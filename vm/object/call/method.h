/* What method calls and callable values share. */
#pragma once

#include "vm/object/call/trampoline.h"

/* What an instance of `cls` has under the name: the scope's own private method wins. It may not be visible.
 */
Func *method_seen_from(const Class *cls, Span name, const Class *scope);
/* The way from `cls::name` to __call, if the caller's $this is a `cls`, or else to __callStatic. */
bool callable_of_static_fallback(Callable *out, Class *cls, String *name, Object *self, Class *called);
/* That of a closure, or of an object with __invoke. */
bool callable_of_invokable(Callable *out, Object *object);
/* An object for an instance method, and otherwise the called class. */
Callable callable_of_found(Func *method, Object *object, Class *called);
/* Splits "A::m" at its last "::". */
bool split_method_name(Span text, Span *class_name, Span *method_name);
