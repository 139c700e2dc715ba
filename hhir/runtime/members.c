#include "hhir/runtime/members.h"

#include "base/race_notes.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/object.h"
#include "vm/object/type_check.h"

/* No property lies at this offset. */
enum { ANSWER_DYNAMIC = 1 };

static const Value missing = {.integer = PROPERTY_UNINITIALIZED, .type = TYPE_UNDEF};

static _Atomic uint64_t *entry_for(MemberCache *cache, const Class *cls, uint32_t name_hash)
{
    note_taken_from_code(cache);
    return &cache->entries[(low_pointer(cls) ^ name_hash) * (uint32_t)MEMBER_HASH_MULTIPLIER >>
                           (32 - MEMBER_CACHE_BITS)];
}

void member_caches_clear(MemberCache *first)
{
    for (MemberCache *cache = first; cache; cache = cache->next) {
        for (size_t i = 0; i < COUNT_OF(cache->entries); i++)
            atomic_store_explicit(&cache->entries[i], 0, memory_order_relaxed);
    }
}

static uint32_t cached_answer(_Atomic uint64_t *entry, const Class *cls)
{
    uint64_t word = atomic_load_explicit(entry, memory_order_acquire);
    return (uint32_t)word == low_pointer(cls) ? (uint32_t)(word >> 32) : 0;
}

static uint32_t constant_position(const Class *cls, const ClassConstant *constant)
{
    uint32_t position = cls->constants.count;
    while (position && class_constant_at(cls, position - 1) != constant)
        position--;
    return position;
}

static bool has_same_classes(const TypeHint *hint, const TypeHint *other)
{
    for (uint32_t i = 0; i < hint->class_count; i++) {
        const HintClass *one = &hint->classes[i], *another = &other->classes[i];
        if (one->kind != CLASS_NAMED || another->kind != CLASS_NAMED ||
            one->name.name != another->name.name || one->joins_previous != another->joins_previous)
            return false;
    }
    return true;
}

/* Whether the checks that the site makes before a write are right for this property. */
static bool is_like_model(const MemberCache *cache, const Property *property)
{
    const Property *model = cache->model;
    if (!model || property == model)
        return model || !hint_is_declared(&property->type);
    return !((property->modifiers ^ model->modifiers) & MOD_READONLY) &&
           property->type.mask == model->type.mask && property->type.class_count == model->type.class_count &&
           has_same_classes(&property->type, &model->type);
}

static uint32_t static_cell(const MemberCache *cache, const Class *cls, String *name)
{
    bool writes = cache->use == MEMBER_STATIC_WRITE;
    const Property *property = static_property_resolve(cls, name, low_address(cache->accessor.scope), writes);
    bool is_plain = property && !(cls->flags & CLASS_TRAIT) && (!writes || is_like_model(cache, property));
    return is_plain ? property->cell.bytes : 0;
}

static uint32_t resolve(const MemberCache *cache, const Class *cls, String *name)
{
    if (cache->use == MEMBER_METHOD) {
        const Func *method = method_resolve(cls, name, low_address(cache->accessor.scope));
        return method && !(method->modifiers & MOD_STATIC) ? low_pointer(method) : 0;
    }
    if (cache->use == MEMBER_STATIC_METHOD) {
        const Func *method = static_method_resolve(cls, name, low_address(cache->accessor.scope));
        return method && method->modifiers & MOD_STATIC && !(cls->flags & CLASS_TRAIT) ? low_pointer(method)
                                                                                       : 0;
    }
    if (cache->use == MEMBER_CONSTANT)
        return constant_position(cls, class_constant_resolve(cls, name, low_address(cache->accessor.scope)));
    if (cache->use == MEMBER_STATIC_READ || cache->use == MEMBER_STATIC_WRITE)
        return static_cell(cache, cls, name);
    bool writes = cache->use == MEMBER_WRITE;
    const Property *property = (writes ? property_for_write : property_for_read)(cls, name, cache->accessor);
    bool is_checked_later = property && !cache->name && !(property->modifiers & MOD_READONLY);
    if (!property || (writes && !is_checked_later && !is_like_model(cache, property)))
        return 0;
    return (uint32_t)(offsetof(Object, properties) + property->slot * sizeof(Value));
}

static uint32_t remember(_Atomic uint64_t *entry, const Class *cls, uint32_t answer)
{
    atomic_store_explicit(entry, (uint64_t)answer << 32 | low_pointer(cls), memory_order_release);
    return answer;
}

uint64_t member_cache_miss(MemberCache *cache, const Class *cls)
{
    _Atomic uint64_t *entry = entry_for(cache, cls, 0);
    return remember(entry, cls, resolve(cache, cls, cache->name));
}

Func *member_find_method(MemberCache *cache, const Object *object, String *name)
{
    const Class *cls = object_class(object);
    _Atomic uint64_t *entry = entry_for(cache, cls, string_hash(name));
    Func *method = low_address(cached_answer(entry, cls));
    if (LIKELY(method && method->name == name))
        return method;
    /* A trampoline is not for a request that lacks its very name, which may be about to be freed. */
    if (method && string_equal(method->name, name) && !(method->decl->flags & FUNC_TRAMPOLINE))
        return method;
    return low_address(remember(entry, cls, resolve(cache, cls, name)));
}

static bool is_object_and_name(const Array *array)
{
    const Value *pair = array_list_values(array);
    return pair && array_count(array) == 2 && pair[0].type == TYPE_OBJECT && pair[1].type == TYPE_STRING;
}

Func *member_find_method_of_pair(MemberCache *cache, const Array *array)
{
    const Value *pair = array_list_values(array);
    return is_object_and_name(array) ? member_find_method(cache, pair[0].object, pair[1].string) : NULL;
}

bool member_borrow_callable(MemberCache *cache, Callable *out, Value value)
{
    if (value.type != TYPE_ARRAY)
        return callable_borrow(out, value);
    Func *method = member_find_method_of_pair(cache, value.array);
    const Value *pair = array_list_values(value.array);
    if (!method && is_object_and_name(value.array))
        method =
            method_resolve(object_class(pair[0].object), pair[1].string, low_address(cache->accessor.scope));
    if (!method || method->decl->flags & FUNC_TRAMPOLINE)
        return false;
    *out = (Callable){method,
                      method->modifiers & MOD_STATIC ? context_of_class(object_class(pair[0].object))
                                                     : context_of_object(pair[0].object),
                      value};
    return true;
}

static Value *find_dynamic(const MemberCache *cache, Object *object, String *name)
{
    if (object->header.flags & OBJECT_LAZY)
        return NULL;
    const Array *table = object_dynamic_properties(object);
    Value *found = table ? array_find_string(table, name) : NULL;
    if (cache->use == MEMBER_READ)
        return found ? found : (Value *)&missing;
    if (found && table->header.count == 1)
        return found;
    if (!found && !(cache->creates && object_class(object)->flags & CLASS_ALLOWS_DYNAMIC_PROPERTIES))
        return NULL;
    return dynamic_variable(object, name);
}

static NOINLINE uint32_t resolve_property(const MemberCache *cache, _Atomic uint64_t *entry, const Class *cls,
                                          String *name)
{
    if (property_is_plain_dynamic(cls, name, low_address(cache->accessor.scope)))
        return cache->name ? remember(entry, cls, ANSWER_DYNAMIC) : ANSWER_DYNAMIC;
    return remember(entry, cls, resolve(cache, cls, name));
}

static const Property *property_at(const Class *cls, uint32_t offset)
{
    return cls->slots[(offset - offsetof(Object, properties)) / sizeof(Value)];
}

ALWAYS_INLINE uint32_t find_answer(MemberCache *cache, const Class *cls, String *name)
{
    _Atomic uint64_t *entry = entry_for(cache, cls, string_hash(name));
    uint32_t answer = cached_answer(entry, cls);
    if (UNLIKELY(!answer || (!cache->name && !string_equal(property_at(cls, answer)->name, name))))
        answer = resolve_property(cache, entry, cls, name);
    return answer;
}

ALWAYS_INLINE Value *variable_for(const MemberCache *cache, Object *object, String *name, uint32_t answer)
{
    if (answer == ANSWER_DYNAMIC)
        return find_dynamic(cache, object, name);
    return answer ? (Value *)((char *)object + answer) : NULL;
}

Value *member_find_property(MemberCache *cache, Object *object, String *name)
{
    return variable_for(cache, object, name, find_answer(cache, object_class(object), name));
}

static bool accepts(const Property *property, Value value)
{
    if (!hint_is_declared(&property->type) || hint_mask_accepts(&property->type, value))
        return true;
    return value.type == TYPE_OBJECT &&
           hint_accepts_class(&property->type, object_class(value.object), property->owner);
}

Value *member_find_property_to_write(MemberCache *cache, Object *object, String *name, Value assigned)
{
    const Class *cls = object_class(object);
    uint32_t answer = find_answer(cache, cls, name);
    if (answer > ANSWER_DYNAMIC && !accepts(property_at(cls, answer), assigned))
        return NULL;
    return variable_for(cache, object, name, answer);
}

const Value *member_find_constant(MemberCache *cache, const Class *cls)
{
    uint32_t answer = cached_answer(entry_for(cache, cls, 0), cls);
    if (UNLIKELY(!answer) && !(answer = (uint32_t)member_cache_miss(cache, cls)))
        return &missing;
    const ClassConstant *constant = class_constant_at(cls, answer - 1);
    return constant->literal.type != TYPE_UNDEF ? &constant->literal : cell_address(constant->cell);
}

const Value *member_find_static(MemberCache *cache, const Class *cls)
{
    uint32_t cell = cached_answer(entry_for(cache, cls, 0), cls);
    if (UNLIKELY(!cell))
        cell = (uint32_t)member_cache_miss(cache, cls);
    return cell && class_is_initialized(cls) ? cell_address((CellOffset){cell}) : &missing;
}
