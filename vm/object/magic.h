/*
 * __get, __set and __isset for compiled code, which calls them itself. Such a method does not run again for
 * a name while it is running for that name, so each call lies between magic_begin and magic_end.
 */
#pragma once

#include "vm/object/class.h"

/* Pure: that method, if the access can mean nothing else but a dynamic property; otherwise NULL. */
Func *magic_method_for(const Class *cls, String *name, const Class *scope, SpecialMethod which);

/* False, and nothing to end, if this object's access does not go to the method after all. */
bool magic_begin(Object *object, String *name, SpecialMethod which);
void magic_end(Object *object, const String *name, SpecialMethod which);
