/* Keeping the engine's hidden objects from showing in the ids of others. */
#pragma once

#include "vm/object/object.h"

/* From now on the object, whose class is hidden, is as if made by object_allocate_unlisted. */
void object_give_up_id(Object *object);
