/* Linking class constants. */
#include "vm/object/link/linker.h"

ClassConstant *link_new_constant(Linker *linker, const ConstantDecl *decl)
{
    ClassConstant *constant = link_low_alloc(linker, sizeof(ClassConstant));
    *constant = (ClassConstant){decl->name, linker->cls, decl->value.literal, .decl = decl};
    if (decl->is_case || decl->value.thunk) {
        constant->literal = value_undef();
        constant->cell = link_reserve_cell(linker, sizeof(Value));
        linker->cls->flags |= CLASS_NEEDS_INITIALIZING;
    } else {
        constant->literal = literal_for_type(constant->literal, &decl->type);
    }
    return constant;
}

static void redeclare(Linker *linker, const ClassConstant *child, const ClassConstant *parent,
                      bool by_interface)
{
    const Class *cls = linker->cls;
    const char *name = child->name->data;
    const char *owner = parent->owner->name->data;
    Modifiers modifiers = parent->decl->modifiers;
    if (modifiers & MOD_PRIVATE)
        return;
    if (!by_interface && (child->decl->modifiers & VISIBILITY_MASK) > (modifiers & VISIBILITY_MASK))
        link_fail(linker, "Access level to %s::%s must be %s (as in class %s)%s", cls->name->data, name,
                  visibility_name(modifiers), owner, modifiers & MOD_PUBLIC ? "" : " or weaker");
    if (modifiers & MOD_FINAL)
        link_fail(linker, "%s::%s cannot override final constant %s::%s", child->owner->name->data, name,
                  owner, name);
    if (child->owner != cls)
        link_fail(linker, "%s %s inherits both %s::%s and %s::%s, which is ambiguous", class_kind_title(cls),
                  cls->name->data, child->owner->name->data, name, owner, name);
    if (by_interface && child->decl->modifiers & (MOD_PROTECTED | MOD_PRIVATE))
        link_fail(linker, "Access level to %s::%s must be public (as in interface %s)", cls->name->data, name,
                  owner);
    if (hint_is_declared(&parent->decl->type))
        link_oblige(linker, (Obligation){OBLIGE_CONSTANT, child, parent, child->owner, parent->owner});
}

void link_inherit_constants(Linker *linker, const Class *from)
{
    Class *cls = linker->cls;
    cls->flags |= from->flags & CLASS_NEEDS_INITIALIZING;
    for (uint32_t i = 0; i < from->constants.count; i++) {
        const ClassConstant *inherited = class_constant_at(from, i);
        const ClassConstant *own = class_find_constant(cls, inherited->name);
        if (own && own != inherited)
            redeclare(linker, own, inherited, from->flags & CLASS_INTERFACE);
        else if (!own && !(inherited->decl->modifiers & MOD_PRIVATE))
            members_put_constant(&cls->constants, inherited);
    }
}
