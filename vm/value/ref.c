#include "vm/value/ref.h"

#include "vm/object/type_check.h"

bool ref_assign(Ref *ref, Value value)
{
    if (UNLIKELY(ref->constraints))
        return ref_assign_constrained(ref, value);
    place_replace(&ref->value, value);
    return true;
}
