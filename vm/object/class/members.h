/* Building and searching a MemberTable. */
#pragma once

#include "base/arena.h"
#include "vm/object/class.h"

/* Makes an empty table with room for `capacity` members. */
void members_init(MemberTable *table, Arena *arena, uint32_t capacity);
/* Members lie in low memory. These add at the end, or replace the member of that name where it stands. */
void members_put_method(MemberTable *table, Func *method);
void members_put_property(MemberTable *table, const Property *property);
void members_put_constant(MemberTable *table, const ClassConstant *constant);
