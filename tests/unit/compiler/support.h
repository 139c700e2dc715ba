/* What the compiler's tests share. */
#pragma once

#include "ext/library.h"
#include "tests/unit/data/support.h"
#include "vm/compiler/compiler.h"
#include "vm/value/string.h"

static inline CompileResult compile_code(const char *code)
{
    return compile_source(&(CompileInput){span_of(code), LITERAL("test.php"), SOURCE_EVAL});
}
