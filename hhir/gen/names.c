/* What names and declared types mean, as far as shared data and a few guards can tell. */
#include "hhir/gen/gen.h"

#include "vm/object/type_check.h"

const void *gen_meaning(Gen *g, const Name *name)
{
    if (name->is_builtin)
        return name_builtin_meaning(name);
    const void *meaning = atomic_load(&name->last_meaning);
    if (meaning)
        emit_full(g, IR_CHECK_CELL, type_of(0), EXTRA(Cell, name->cell), ARGS(ir_pointer(g->unit, meaning)));
    return meaning;
}

Instr *gen_load_cell(Gen *g, CellOffset cell)
{
    return emit_field(g, FIELD_CELL_POINTER, emit_address(g, g->request, ALIAS_CELL, cell.bytes), T_POINTER);
}

Instr *gen_cell_is_set(Gen *g, CellOffset cell)
{
    return emit_compare(g, CMP_NE, gen_load_cell(g, cell), ir_pointer(g->unit, NULL));
}

Instr *gen_cell_has_value(Gen *g, CellOffset cell)
{
    return emit_is_type(g, emit_load(g, g->request, memory_at(ALIAS_CELL, cell.bytes), type_of(T_VARIABLE)),
                        T_VARIABLE & ~T_UNDEF);
}

void gen_guard_undefined(Gen *g, const Name *name)
{
    emit_guard_unseen(g, emit1(g, IR_NOT, gen_cell_is_set(g, name->cell)));
}

void gen_prepare(Gen *g, Instr *is_ready, HelperId helper, const void *first, const void *second)
{
    if (gen_site(g)->flags & SITE_LOADS)
        gen_after_call(g, emit_call(g, IR_PREPARE, type_of(0), EXTRA(Helper, helper),
                                    ARGS(is_ready, ir_pointer(g->unit, first), ir_pointer(g->unit, second))));
}

/* instanceof loads nothing, and no object has a class that is not loaded. */
static const Class *class_named(Gen *g, const NameRef *ref)
{
    const Class *cls = ref->name->is_builtin ? NULL : atomic_load(&ref->name->last_meaning);
    if (cls && gen_insn(g)->opcode != OP_INSTANCE_OF) {
        gen_prepare(g, gen_cell_is_set(g, ref->name->cell), HELPER_LOAD_CLASS, ref, NULL);
    } else if (cls && gen_site(g)->flags & SITE_LOADS && cls->decl->name.name == ref->name) {
        Instr *expected = ir_pointer(g->unit, cls);
        Instr *meaning =
            emit_select(g, gen_cell_is_set(g, ref->name->cell), gen_load_cell(g, ref->name->cell), expected);
        emit_guard(g, emit_compare(g, CMP_EQ, meaning, expected));
        return cls;
    }
    return gen_meaning(g, ref->name);
}

static void guard_zero(Gen *g, const void *word)
{
    Instr *value = emit_field(g, FIELD_CELL_POINTER, ir_pointer(g->unit, word), T_POINTER);
    emit_guard_unseen(g, emit1(g, IR_NOT, emit_nonzero(g, value)));
}

/* The two plain cases of function_at_site. */
Func *gen_function_named(Gen *g, const NameRef *ref)
{
    InlineCache *site = &g->frame->func->caches[gen_insn(g)->x];
    if (!ref->fallback || ref->name->is_builtin)
        return (Func *)gen_meaning(g, ref->name);
    if (!atomic_load(&ref->name->last_meaning) && gen_site(g)->count) {
        guard_zero(g, &ref->name->last_meaning);
        return (Func *)gen_meaning(g, ref->fallback);
    }
    if (atomic_load(site))
        return NULL;
    guard_zero(g, site);
    return (Func *)gen_meaning(g, ref->name);
}

/* An instance of a class proves, for its request, the names of that class and of its supertypes. */
static const Class *find_supertype(const Class *cls, const Name *name)
{
    for (const Class *ancestor = cls; ancestor; ancestor = ancestor->parent) {
        if (ancestor->decl->name.name == name)
            return ancestor;
    }
    for (uint32_t i = 0; cls && i < cls->interface_count; i++) {
        if (cls->interfaces[i]->decl->name.name == name)
            return cls->interfaces[i];
    }
    return NULL;
}

static const Class *relative_class(ClassRef kind, const Class *self)
{
    return self && kind == CLASS_PARENT ? self->parent : self;
}

static const Class *class_of_pointer(Gen *g, Instr *pointer)
{
    if (ir_is_const(pointer))
        return type_value(pointer->type).pointer;
    const Class *seen = gen_seen_targets(g) ? target_single(gen_seen_targets(g)) : NULL;
    if (seen)
        emit_guard(g, emit_compare(g, CMP_EQ, pointer, ir_pointer(g->unit, seen)));
    return seen;
}

static Instr *class_pointer_of(Gen *g, Instr *value)
{
    if (type_is(value->type, T_OBJECT))
        return emit_field(g, FIELD_OBJECT_CLASS, value, T_POINTER);
    return type_is(value->type, T_POINTER) ? value : NULL;
}

Instr *gen_called_class(Gen *g)
{
    const Class *scope = g->frame->func->scope;
    bool is_method = scope && !(g->frame->decl->flags & (FUNC_CLOSURE | FUNC_THUNK | FUNC_TOP_LEVEL));
    if (is_method && scope->flags & CLASS_FINAL)
        return ir_pointer(g->unit, scope);
    Instr *context = slot_value(g, gen_slot(g, SLOT_CONTEXT));
    if (!scope || type_has_one_tag(context->type))
        return class_pointer_of(g, context);
    const ValueProfile *seen = &site_slots(g->frame->region->profile->sites)[SLOT_CONTEXT];
    return seen->bits == T_OBJECT || seen->bits == T_POINTER
               ? class_pointer_of(g, emit_check_type(g, context, type_of(seen->bits)))
               : NULL;
}

Instr *gen_varying_class(Gen *g, ClassRef kind, unsigned position)
{
    if (kind == CLASS_STATIC)
        return gen_called_class(g);
    Instr *value = kind == CLASS_DYNAMIC ? gen_read(g, position, false).value : NULL;
    if (value && type_is(value->type, T_STRING) && !(gen_site(g)->flags & SITE_LOADS)) {
        Instr *cls = emit_helper(g, HELPER_LOADED_CLASS, type_of(T_POINTER), ARGS(value));
        emit_guard(g, emit_compare(g, CMP_NE, cls, ir_pointer(g->unit, NULL)));
        return cls;
    }
    return value ? class_pointer_of(g, value) : NULL;
}

const Class *gen_class_operand(Gen *g, ClassRef kind, unsigned position)
{
    const Class *scope = g->frame->func->scope;
    switch (kind) {
    case CLASS_NAMED: {
        const NameRef *name = gen_constant_operand(g, position).pointer;
        const Class *known = find_supertype(scope, name->name);
        return known ? known : class_named(g, name);
    }
    case CLASS_SELF:
    case CLASS_PARENT: return relative_class(kind, scope);
    case CLASS_STATIC:
    case CLASS_DYNAMIC: break;
    }
    Instr *pointer = gen_varying_class(g, kind, position);
    return pointer ? class_of_pointer(g, pointer) : NULL;
}

static bool is_subclass_of_member(const Class *cls, const HintClass *member, const Class *self)
{
    if (member->kind == CLASS_NAMED)
        return find_supertype(cls, member->name.name);
    const Class *wanted = relative_class(member->kind, self);
    return wanted && class_is_a(cls, wanted);
}

static bool class_has_type(const Class *cls, const TypeHint *hint, const Class *self)
{
    if ((hint->mask & HINT_CALLABLE && cls->flags & CLASS_CLOSURE) ||
        (hint->mask & HINT_ITERABLE && cls->flags & CLASS_TRAVERSABLE))
        return true;
    bool fits = false;
    for (const HintClass *member = hint->classes; member < hint->classes + hint->class_count; member++) {
        if (fits && !member->joins_previous)
            return true;
        fits = (fits || !member->joins_previous) && is_subclass_of_member(cls, member, self);
    }
    return fits;
}

/* The class that every object of a declared type belongs to, where `self` shows which that is. */
static const Class *proven_bound(const TypeHint *hint, const Class *self)
{
    if (hint->mask & (HINT_OBJECT | HINT_CALLABLE | HINT_ITERABLE | HINT_STATIC) || hint->class_count != 1)
        return NULL;
    const HintClass *member = hint->classes;
    if (member->kind != CLASS_NAMED)
        return relative_class(member->kind, self);
    return member->name.name->is_builtin ? name_builtin_meaning(member->name.name)
                                         : find_supertype(self, member->name.name);
}

static Type with_class(TypeBits bits, const Class *cls, bool is_exact)
{
    Type type = cls ? type_of_class(cls, is_exact) : type_of(0);
    type.bits = bits;
    return type_restrict(type, T_ANY);
}

Type gen_hint_type(const TypeHint *hint, const Class *self)
{
    return with_class(type_of_hint(hint).bits, proven_bound(hint, self), false);
}

/* A class of the hint to test objects against. Passing the test proves what its name means. */
static const Class *guess_bound(const TypeHint *hint, const Class *self)
{
    if (hint->class_count != 1)
        return NULL;
    const HintClass *member = hint->classes;
    const Class *bound = proven_bound(hint, self);
    if (!bound && member->kind == CLASS_NAMED)
        bound = atomic_load(&member->name.name->last_meaning);
    return bound && class_has_type(bound, hint, self) ? bound : NULL;
}

static Instr *check_static(Gen *g, Instr *value)
{
    Instr *called = gen_called_class(g);
    if (!called || !type_is(value->type, T_OBJECT))
        return NULL;
    if (ir_root(value) != ir_root(slot_value(g, gen_slot(g, SLOT_CONTEXT))))
        emit_guard(g, emit_compare(g, CMP_EQ, emit_field(g, FIELD_OBJECT_CLASS, value, T_POINTER), called));
    return value;
}

static Instr *check_objects(Gen *g, Instr *value, const TypeHint *hint, const Class *self,
                            const ValueProfile *seen)
{
    TypeBits bits = value->type.bits;
    if (value->type.cls && class_has_type(low_address(value->type.cls), hint, self))
        return value;
    const Class *only = seen->cls > PROFILE_MANY ? low_address(seen->cls) : NULL;
    if (only && !value->type.is_exact && class_has_type(only, hint, self))
        return emit_check_type(g, value, with_class(bits, only, true));
    if (hint->mask & HINT_STATIC)
        return check_static(g, value);
    const Class *bound = value->type.is_exact ? NULL : guess_bound(hint, self);
    return bound ? emit_check_type(g, value, with_class(bits, bound, false)) : NULL;
}

Instr *gen_check_hint(Gen *g, Instr *value, const TypeHint *hint, const Class *self, const ValueProfile *seen)
{
    if (!hint_is_declared(hint))
        return value;
    TypeBits accepted = type_bits_of_tags(hint->mask & HINT_MIXED);
    TypeBits expected = value->type.bits & seen->bits ? value->type.bits & seen->bits : value->type.bits;
    if (expected & T_INT && !(expected & ~T_NUMBER) && accepted & T_FLOAT && !(accepted & T_INT))
        return gen_as_float(g, emit_check_type(g, value, type_of(expected)));
    if (type_is(value->type, T_BOOL) && !(accepted & T_BOOL) && hint->mask & (HINT_FALSE | HINT_TRUE)) {
        emit_guard(g, hint->mask & HINT_TRUE ? value : emit1(g, IR_NOT, value));
        return value;
    }
    if (expected & ~(accepted | T_OBJECT))
        return NULL;
    value = emit_check_type(g, value, type_of(accepted | (expected & T_OBJECT)));
    if (accepted & T_OBJECT || !type_maybe(value->type, T_OBJECT))
        return value;
    return check_objects(g, value, hint, self, seen);
}
