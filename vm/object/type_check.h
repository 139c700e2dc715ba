/* Declared types: checking and coercing values, printing types, and references that properties constrain. */
#pragma once

#include "vm/object/class.h"

/* What `self`, `parent` and `static` mean, and from where a `callable` is judged. Either may be NULL. */
typedef struct HintScope {
    Class *self;
    Class *called;
} HintScope;

/* The quick test. Failing it decides nothing. */
ALWAYS_INLINE bool hint_mask_accepts(const TypeHint *hint, Value value)
{
    return (hint->mask >> value.type) & 1;
}

/* Whether the value, which is no REF, has the type as it is. Only `callable` can autoload. */
bool hint_accepts(const TypeHint *hint, Value value, HintScope scope);
/* Whether every instance of `cls` has the type by its named classes, self or parent: an answer to cache. */
bool hint_accepts_class(const TypeHint *hint, const Class *cls, const Class *self);
/*
 * Checks *value, which is owned and no REF, and replaces it if PHP's rules coerce it. On false it is
 * unchanged and the caller throws its TypeError, unless an exception is pending already.
 */
bool hint_coerce(const TypeHint *hint, Value *value, HintScope scope, bool is_strict);
/* The second half of that: scalar coercion of a value that a type with this mask does not accept. */
bool hint_coerce_scalar(uint32_t mask, Value *value, bool is_strict);

/* As PHP prints it. With a scope, self and parent, and static if `called` is set, become class names. */
String *hint_to_string(const TypeHint *hint, HintScope scope);

/* Coerces the owned *value for the property, or throws and leaves it unchanged. */
bool property_coerce(const Property *property, Value *value, bool is_strict);

/* Typed references: those with `constraints`. */

/* Assigns, taking `value` even if it throws. The first takes strictness from the running code. */
bool ref_assign_constrained(Ref *ref, Value value);
bool ref_assign_checked(Ref *ref, Value value, bool is_strict);
/* `ref op= operand`, and `++` and its kin. They give the expression's value. */
Value ref_assign_op_constrained(Ref *ref, Opcode op, Value operand, bool is_strict);
Value ref_inc_dec_constrained(Ref *ref, IncDec mode, bool is_strict);
/* Whether its null or false may turn into an array; throws if not. */
bool ref_allows_array(const Ref *ref);

/* A typed property starts, or stops, holding the reference. The last removal frees the list. */
void ref_add_constraint(Ref *ref, const Property *property);
void ref_remove_constraint(Ref *ref, const Property *property);
