/* Generators, as Reflection sees them. Their methods are in generator/generator.stub.php. */
#pragma once

#include "vm/interp/backtrace.h"
#include "vm/interp/frame.h"
#include "vm/interp/generator/generator.stub.h"

/* The frame, whose pc is where it stopped; NULL once the generator has finished. */
Frame *generator_frame(Object *generator);
/* The generator's function, also after it has finished. */
Func *generator_function(Object *generator);
/* The generator at the end of its chain of `yield from`, which runs next; borrowed. */
Object *generator_innermost(Object *generator);
/* The calls from the innermost generator out to this one, which has not finished. */
Array *generator_backtrace(Object *generator, BacktraceOptions options);
