/* All builtin functions, classes and constants, each kind numbered in order of declaration. Thread-safe. */
#pragma once

#include "vm/bytecode/decl.h"

enum { NO_BUILTIN = -1 };

uint32_t builtin_count(NameKind kind);
/* The number of the builtin whose Name has this key, or NO_BUILTIN. */
int32_t builtin_find(NameKind kind, Span key);
/* As it is declared. */
const char *builtin_name(NameKind kind, uint32_t index);
const char *builtin_extension(NameKind kind, uint32_t index);

/* For a function or constant, before the first request: builtin_find then no longer knows it. */
void builtin_disable(NameKind kind, Span name);
bool builtin_is_disabled(NameKind kind, uint32_t index);

/* Made at first use. */
const FuncDecl *builtin_function_decl(uint32_t index);
const ClassDecl *builtin_class_decl(uint32_t index);

/* The value, borrowed; a Kiln\Computed one is UNDEF. */
Value builtin_constant_literal(uint32_t index);
/* The owned value of a Kiln\Computed constant; needs a request. */
Value builtin_constant_compute(uint32_t index);
/* One of them is #[\Deprecated] if the constant is. */
AttributeList builtin_constant_attributes(uint32_t index);
bool builtin_constant_is_deprecated(uint32_t index);

/* The extensions, named as get_loaded_extensions names them. */
uint32_t extension_count(void);
const char *extension_name(uint32_t index);
/* Whatever the case; NULL if there is none. */
const char *extension_find(Span name);
/* With all that it declares; before the first request. */
void extension_disable(const char *name);
