/* What a name in the source means, given the namespace and its imports. */
#pragma once

#include "vm/compiler/context.h"

#define is_word(span, literal) span_equal_folded(span, SPAN(literal))
#define is_exactly(span, literal) span_equal(span, SPAN(literal))

/* Forgets the imports, as at the start of a namespace. */
void names_reset(Compiler *c);
void names_import(Compiler *c, const AstUse *use);
/* The full name of something that is declared here. Refuses one that an import has taken. */
String *names_declare(Compiler *c, NameKind kind, Span name);
/* The full name that `alias` is imported as, or NULL. */
String *names_find_import(Compiler *c, NameKind kind, Span alias);

/* CLASS_SELF, CLASS_PARENT or CLASS_STATIC for those words, otherwise CLASS_NAMED. */
ClassRef class_ref_of_text(Span text);
ClassRef class_ref_of(AstName name);
/* Refuses self, parent or static where it certainly means nothing. */
void check_class_ref(Compiler *c, ClassRef ref);
/* Refuses a reserved word. `use` is such as "a class name". */
void check_class_name(Compiler *c, Span name, const char *use);

/* These live in the unit. */
const NameRef *name_ref(Compiler *c, NameKind kind, Span full_name);
const NameRef *resolve_class(Compiler *c, AstName name);
/* Where self, parent and static may not stand. `use` is such as "interface name". */
const NameRef *resolve_declared_class(Compiler *c, AstName name, const char *use);
/* Of a function or a constant. */
const NameRef *resolve_name(Compiler *c, NameKind kind, AstName name);

bool is_superglobal(Span name);
/* true, false or null if the name is one of them, otherwise UNDEF. */
Value keyword_constant(Span name);
