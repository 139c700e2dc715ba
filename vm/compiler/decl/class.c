/* Classes, interfaces, traits and enums. What depends on another class is left to the linker. */
#include "vm/compiler/decl/declarations.h"
#include "vm/object/link/linker.h"
#include "vm/value/convert.h"

static Modifiers written_modifiers(AstModifiers written)
{
    static const Modifiers by_bit[] = {MOD_PUBLIC,        MOD_PROTECTED,  MOD_PRIVATE,  MOD_STATIC,
                                       MOD_FINAL,         MOD_ABSTRACT,   MOD_READONLY, MOD_PUBLIC_SET,
                                       MOD_PROTECTED_SET, MOD_PRIVATE_SET};
    Modifiers modifiers = 0;
    for (size_t bit = 0; bit < COUNT_OF(by_bit); bit++)
        modifiers |= written & 1U << bit ? by_bit[bit] : 0;
    return modifiers;
}

Modifiers convert_modifiers(AstModifiers modifiers)
{
    return written_modifiers(modifiers & AST_VISIBILITY ? modifiers : modifiers | AST_PUBLIC);
}

/* Constants and cases */

static void add_constant(Compiler *c, ConstantDecl constant, const AstMember *member,
                         const AstBinding *binding)
{
    if (c->cls->decl->kind == KIND_INTERFACE && !(constant.modifiers & MOD_PUBLIC))
        compile_error(c, "Access type for interface constant %s::%s must be public", current_class_name(c),
                      constant.name->data);
    if (is_word(binding->name, "class"))
        compile_error(c,
                      "A class constant must not be called 'class'; it is reserved for class name fetching");
    if (map_get_text(c->cls->constants_by_name, binding->name))
        compile_error(c, "Cannot redefine class constant %s::%s", current_class_name(c), constant.name->data);
    constant.attributes = compile_attributes(c, member->attributes, TARGET_CLASS_CONSTANT, 0);
    constant.is_deprecated = attribute_find(constant.attributes, SPAN("deprecated")) != NULL;
    constant.doc_comment = intern_optional(c, binding->doc_comment);
    constant.line = binding->line;
    vec_push(&c->scratch, &c->cls->constants, constant);
    map_set_text(c->cls->constants_by_name, binding->name,
                 arena_copy(&c->scratch, &constant, sizeof(constant)));
}

static void compile_constants(Compiler *c, const AstMember *member)
{
    const char *cls = current_class_name(c);
    vec_each(binding, &member->bindings) {
        ConstantDecl constant = {intern(c, binding->name), convert_modifiers(member->modifiers),
                                 compile_hint(c, member->type)};
        const char *name = constant.name->data;
        if (constant.type.mask & (HINT_CALLABLE | HINT_VOID | HINT_NEVER))
            compile_error(c, "Class constant %s::%s cannot have type %s", cls, name,
                          hint_text(&constant.type));
        if (constant.modifiers & MOD_PRIVATE && constant.modifiers & MOD_FINAL)
            compile_error(c, "Private constant %s::%s cannot be final as it is not visible to other classes",
                          cls, name);
        constant.value = compile_initializer(c, binding->value, false);
        if (!hint_adapts_default(&constant.type, &constant.value.literal))
            compile_error(c, "Cannot use %s as value for class constant %s::%s of type %s",
                          value_type_name(constant.value.literal), cls, name, hint_text(&constant.type));
        add_constant(c, constant, member, binding);
    }
}

static void compile_case(Compiler *c, const AstMember *member)
{
    const AstBinding *binding = member->bindings.items;
    if (c->cls->decl->kind != KIND_ENUM)
        compile_error(c, "Case can only be used in enums");
    bool is_backed = c->cls->decl->backing_type != TYPE_UNDEF;
    if (is_backed && !binding->value)
        compile_error(c, "Case %.*s of backed enum %s must have a value", SPAN_ARGS(binding->name),
                      current_class_name(c));
    if (!is_backed && binding->value)
        compile_error(c, "Case %.*s of non-backed enum %s must not have a value", SPAN_ARGS(binding->name),
                      current_class_name(c));
    ConstantDecl constant = {intern(c, binding->name), MOD_PUBLIC, .is_case = true,
                             .value = compile_initializer(c, binding->value, false)};
    add_constant(c, constant, member, binding);
}

/* Traits and ancestors */

static const NameRef *resolve_all(Compiler *c, AstNameList names, const char *use)
{
    NameRef *resolved = names.count ? unit_array(c, NameRef, names.count) : NULL;
    for (uint32_t i = 0; i < names.count; i++)
        resolved[i] = *resolve_declared_class(c, names.items[i], use);
    return resolved;
}

static TraitRule compile_trait_rule(Compiler *c, const AstTraitRule *ast)
{
    if (ast->modifiers & (AST_STATIC | AST_ABSTRACT))
        compile_error(c, "Cannot use \"%s\" as method modifier in trait alias",
                      ast->modifiers & AST_STATIC ? "static" : "abstract");
    TraitRule rule = {.method = intern(c, ast->method),
                      .alias = intern_optional(c, ast->alias),
                      .modifiers = written_modifiers(ast->modifiers),
                      .excluded_count = ast->instead_of.count};
    if (ast->trait.text.data)
        rule.trait = *resolve_declared_class(c, ast->trait, "trait name");
    rule.excluded = resolve_all(c, ast->instead_of, "trait name");
    return rule;
}

static void compile_trait_use(Compiler *c, const AstMember *member)
{
    vec_each(name, &member->traits) {
        if (c->cls->decl->kind == KIND_INTERFACE)
            compile_error(c, "Cannot use traits inside of interfaces. %.*s is used in %s",
                          SPAN_ARGS(name->text), current_class_name(c));
        vec_push(&c->scratch, &c->cls->traits, *resolve_declared_class(c, *name, "trait name"));
    }
    vec_each(rule, &member->rules)
        vec_push(&c->scratch, &c->cls->trait_rules, compile_trait_rule(c, rule));
}

/* The class */

static ValueType compile_backing_type(Compiler *c, const AstType *ast)
{
    TypeHint type = compile_hint(c, ast);
    if (type.class_count || (type.mask != HINT_INT && type.mask != HINT_STRING))
        compile_error(c, "Enum backing type must be int or string, %s given", hint_text(&type));
    return type.mask == HINT_INT ? TYPE_INT : TYPE_STRING;
}

static void compile_member(Compiler *c, const AstMember *member)
{
    c->line = member->line;
    switch (member->kind) {
    case AST_MEMBER_CONSTANTS: return compile_constants(c, member);
    case AST_MEMBER_PROPERTIES: return compile_properties(c, member);
    case AST_MEMBER_CASE: return compile_case(c, member);
    case AST_MEMBER_METHOD: return compile_method(c, member->method);
    case AST_MEMBER_TRAIT_USE: return compile_trait_use(c, member);
    }
}

static void store_members(Compiler *c, const ClassBuilder *builder)
{
    ClassDecl *decl = builder->decl;
    decl->methods = unit_copy_vec(c, &builder->methods);
    decl->method_count = builder->methods.count;
    decl->properties = unit_copy_vec(c, &builder->properties);
    decl->property_count = builder->properties.count;
    decl->constants = unit_copy_vec(c, &builder->constants);
    decl->constant_count = builder->constants.count;
    decl->traits = unit_copy_vec(c, &builder->traits);
    decl->trait_count = builder->traits.count;
    decl->trait_rules = unit_copy_vec(c, &builder->trait_rules);
    decl->trait_rule_count = builder->trait_rules.count;
}

static ClassDecl *new_class(Compiler *c, const AstClass *ast)
{
    static const ClassKind kinds[] = {[AST_CLASS] = KIND_CLASS,
                                      [AST_INTERFACE] = KIND_INTERFACE,
                                      [AST_TRAIT] = KIND_TRAIT,
                                      [AST_ENUM] = KIND_ENUM};
    ClassDecl *decl = unit_new(c, ClassDecl);
    decl->kind = kinds[ast->kind];
    decl->modifiers = written_modifiers(ast->modifiers) | (ast->kind == AST_ENUM ? MOD_FINAL : 0);
    decl->doc_comment = intern_optional(c, ast->doc_comment);
    decl->unit = c->unit;
    decl->first_line = ast->line;
    decl->last_line = ast->end_line;
    if (ast->parent.text.data)
        decl->parent = *resolve_declared_class(c, ast->parent, "class name");
    decl->interfaces = resolve_all(c, ast->interfaces, "interface name");
    decl->interface_count = ast->interfaces.count;
    return decl;
}

static bool has_interfaces_or_traits(const ClassDecl *decl)
{
    return decl->interface_count || decl->trait_count || decl->kind == KIND_ENUM ||
           class_decl_is_stringable(decl);
}

static void compile_class_body(Compiler *c, ClassDecl *decl, const AstClass *ast)
{
    ClassBuilder *outer = c->cls;
    c->cls = arena_new(&c->scratch, ClassBuilder);
    *c->cls = (ClassBuilder){decl, .method_names = scratch_map(c), .property_names = scratch_map(c),
                             .constants_by_name = scratch_map(c)};
    decl->attributes = compile_attributes(c, ast->attributes, TARGET_CLASS, 0);
    if (ast->backing_type)
        decl->backing_type = compile_backing_type(c, ast->backing_type);
    vec_each(member, &ast->members)
        compile_member(c, member);
    store_members(c, c->cls);
    decl->flags |= has_interfaces_or_traits(decl) ? DECL_NEVER_BOUND_EARLY : 0;
    c->cls = outer;
    c->line = ast->line;
}

void compile_class_declaration(Compiler *c, const AstClass *ast, bool is_top_level)
{
    static const char *const uses[] = {[AST_CLASS] = "a class name",
                                       [AST_INTERFACE] = "an interface name",
                                       [AST_TRAIT] = "a trait name",
                                       [AST_ENUM] = "an enum name"};
    c->line = ast->line;
    if (c->cls)
        compile_error(c, "Class declarations may not be nested");
    check_class_name(c, ast->name, uses[ast->kind]);
    String *name = names_declare(c, NAME_CLASS, ast->name);
    ClassDecl *decl = new_class(c, ast);
    decl->name = *name_ref(c, NAME_CLASS, string_span(name));
    compile_class_body(c, decl, ast);
    if (is_top_level)
        vec_push(&c->scratch, &c->classes, decl);
    emit(c, (Insn){OP_DECLARE_CLASS, .a = NO_OPERAND, .b = constant(c, value_pointer(decl))});
}

/* The number keeps apart those on one line, and those of evals, which share a path. */
static Span anonymous_name(Compiler *c, const ClassDecl *decl)
{
    static _Atomic uint32_t count;
    Span base = decl->parent.written    ? string_span(decl->parent.written)
                : decl->interface_count ? string_span(decl->interfaces[0].written)
                                        : SPAN("class");
    String *place =
        intern_printf(c, "%s:%u$%x", c->unit->path->data, decl->first_line, atomic_fetch_add(&count, 1));
    return scratch_join(c, base, SPAN("@anonymous\0"), string_span(place));
}

Operand compile_anonymous_class(Compiler *c, const AstClass *ast)
{
    c->line = ast->line;
    ClassDecl *decl = new_class(c, ast);
    decl->flags = DECL_ANONYMOUS | DECL_NOT_SERIALIZABLE;
    decl->name = *name_ref(c, NAME_CLASS, anonymous_name(c, decl));
    compile_class_body(c, decl, ast);
    return emit_value(c, temp_mark(c), (Insn){OP_DECLARE_CLASS, .b = constant(c, value_pointer(decl))});
}
