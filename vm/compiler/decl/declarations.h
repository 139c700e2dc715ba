/* Compiling functions, classes and their parts. */
#pragma once

#include "vm/bytecode/attribute.h"
#include "vm/compiler/expr/expr.h"

/* function.c */

/* Those at the top level take effect when the unit is loaded. */
void compile_function_declaration(Compiler *c, const AstFunction *ast, bool is_top_level);
Operand compile_closure(Compiler *c, const AstFunction *ast);
/* Of any kind. A hook belongs to the class's current property. */
FuncDecl *compile_function(Compiler *c, const AstFunction *ast, String *name, Modifiers modifiers);
/* "f" or "A::f", for messages. */
const char *function_title(Compiler *c);

/* params.c */

/* Declares the parameters as the first locals. */
void declare_params(Compiler *c);
/* The code that checks them and fills in their defaults. */
void compile_params(Compiler *c);
void compile_promotions(Compiler *c);

/* class.c */

void compile_class_declaration(Compiler *c, const AstClass *ast, bool is_top_level);
/* Gives the class's POINTER. */
Operand compile_anonymous_class(Compiler *c, const AstClass *ast);
/* With MOD_PUBLIC if no visibility is written. */
Modifiers convert_modifiers(AstModifiers modifiers);

static inline const char *current_class_name(const Compiler *c)
{
    return c->cls->decl->name.written->data;
}

/* method.c */

void compile_method(Compiler *c, const AstFunction *ast);

/* property.c */

void compile_properties(Compiler *c, const AstMember *member);
void declare_promoted_property(Compiler *c, const AstParam *ast, const Param *param);

/* hint.c */

/* `ast` may be NULL. */
TypeHint compile_hint(Compiler *c, const AstType *ast);
bool hint_accepts_literal(const TypeHint *hint, Value literal);
/* Whether a literal may be the default for the type; an int becomes a float if need be. */
bool hint_adapts_default(const TypeHint *hint, Value *literal);
const char *hint_text(const TypeHint *hint);

/* initializer.c */

void check_constant_expression(Compiler *c, Expr *expr, bool allows_new);
/* Compiles one that has been checked. */
Operand compile_constant_expression(Compiler *c, Expr *expr);
/* As Reflection prints it; interned. */
String *constant_expression_text(Compiler *c, const Expr *expr);
/* Checks it too. `expr` may be NULL. */
Initializer compile_initializer(Compiler *c, Expr *expr, bool allows_new);

/* attributes.c */

/* `also` is the other target of a promoted parameter, or zero. */
AttributeList compile_attributes(Compiler *c, AstAttributes ast, AttributeTarget target,
                                 AttributeTarget also);
