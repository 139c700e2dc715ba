/*
 * Reading serialized arrays, objects and references.
 *
 * "R:5;" makes the fifth value, read long before, into a reference. Rather than keep pointers into arrays
 * and objects, which user code may move or free meanwhile, the reader first looks through the input for
 * every number that follows an "R:", and boxes those values when it reads them. A box that nothing else
 * comes to share behaves as a plain value.
 */
#include "ext/standard/serialize/reader.h"

#include "ext/standard/serialize/serialize.stub.h"
#include "ext/standard/string/part.h"
#include "ext/standard/string/search.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/core/interfaces.stub.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/type_check.h"
#include "vm/request/diagnostics.h"
#include "vm/request/ini.h"
#include "vm/value/convert.h"

#include <inttypes.h>

INI_SETTING(ini_unserialize_max_depth, .name = "unserialize_max_depth", .default_text = "4096",
            .extension = "standard");

/* The Unserializer that is calling a Serializable method, or NULL. */
static RequestState joinable_state = {.size = sizeof(Unserializer *)};

static Unserializer *set_joinable(Unserializer *joinable)
{
    Unserializer **current = request_state(&joinable_state);
    Unserializer *outer = *current;
    *current = joinable;
    return outer;
}

/* Most of any input is well-formed integers and strings. These read them with few tests, and decline all
 * else. */

/* From "i:" or "s:" to `last`, with at most 18 digits. Gives what follows, or NULL. */
ALWAYS_INLINE const char *scan_plain_number(const char *at, const char *end, char last, uint64_t *number)
{
    enum { MOST_DIGITS = 18 };
    const char *digits = at + 2;
    uint64_t total = 0;
    for (at = digits; at < end && char_is_digit(*at); at++)
        total = total * 10 + (unsigned)(*at - '0');
    *number = total;
    return at < end && *at == last && (size_t)(at - digits - 1) < MOST_DIGITS ? at + 1 : NULL;
}

ALWAYS_INLINE bool starts_with_tag(const Unserializer *reader, char tag)
{
    return reader->end - reader->at >= 2 && reader->at[0] == tag && reader->at[1] == ':';
}

ALWAYS_INLINE bool take_plain_int(Unserializer *reader, Value *value)
{
    uint64_t number;
    const char *after =
        starts_with_tag(reader, 'i') ? scan_plain_number(reader->at, reader->end, ';', &number) : NULL;
    if (!after)
        return false;
    reader->at = after;
    *value = value_int((int64_t)number);
    return true;
}

ALWAYS_INLINE bool take_plain_text(Unserializer *reader, Span *text)
{
    uint64_t length;
    const char *quote =
        starts_with_tag(reader, 's') ? scan_plain_number(reader->at, reader->end, ':', &length) : NULL;
    if (!quote || length + 3 > (size_t)(reader->end - quote) || *quote != '"' ||
        memcmp(quote + 1 + length, "\";", 2) != 0)
        return false;
    reader->at = quote + length + 3;
    *text = (Span){quote + 1, length};
    return true;
}

/* Members */

static Value read_value(Unserializer *reader);

ALWAYS_INLINE Value read_key(Unserializer *reader)
{
    Span text;
    Value number;
    if (take_plain_text(reader, &text))
        return value_string(recent_key(&reader->recent_keys, text));
    return take_plain_int(reader, &number) ? number : unserializer_read_scalar(reader);
}

ALWAYS_INLINE Value read_member_value(Unserializer *reader)
{
    Span text;
    Value value;
    if (UNLIKELY(array_count(reader->boxed_numbers) || exception_pending()))
        return read_value(reader);
    if (take_plain_text(reader, &text))
        value = value_string(string_of_span(text));
    else if (!take_plain_int(reader, &value))
        return read_value(reader);
    reader->count++;
    return value;
}

ALWAYS_INLINE void replace_member(Unserializer *reader, Value *slot, Value value)
{
    if (value_is_counted(*slot))
        array_append(&reader->replaced, *slot);
    value_store(slot, value);
}

/* Reads the value for `key`, an INT or STRING, into a container. */
typedef bool MemberReader(Unserializer *reader, void *container, Value key);

ALWAYS_INLINE bool read_members(Unserializer *reader, int64_t count, MemberReader *read_member,
                                void *container)
{
    Limits *limits = &reader->limits;
    if (limits->max_depth > 0 && limits->depth >= limits->max_depth) {
        builtin_warning("Maximum depth of %" PRId64
                        " exceeded. The depth limit can be changed using the max_depth "
                        "unserialize() option or the unserialize_max_depth ini setting",
                        limits->max_depth);
        return false;
    }
    bool is_ok = request_check_stack();
    limits->depth++;
    for (; is_ok && count > 0; count--) {
        Value key = read_key(reader);
        is_ok = (key.type == TYPE_INT || key.type == TYPE_STRING) && read_member(reader, container, key);
        value_release(key);
    }
    limits->depth--;
    return is_ok && expect(reader, SPAN("}"));
}

ALWAYS_INLINE bool read_element(Unserializer *reader, void *array, Value key)
{
    Value value = read_member_value(reader);
    if (value.type != TYPE_UNDEF)
        replace_member(
            reader,
            array_slot(array, key.type == TYPE_INT ? key_of_int(key.integer) : key_of_string(key.string)),
            value);
    return value.type != TYPE_UNDEF;
}

static Value read_elements(Unserializer *reader, int64_t count)
{
    enum { MOST_TRUSTED = 256 }; /* nested false counts must not reserve more than the input is worth */
    size_t room = (size_t)MIN(count, MOST_TRUSTED);
    Array *array = !count                            ? array_empty()
                   : peek(reader, reader->at) == 'i' ? array_new(room)
                                                     : array_new_hash(room);
    if (count ? read_members(reader, count, read_element, &array) : expect(reader, SPAN("}")))
        return value_array(array);
    array_release(array);
    return value_undef();
}

static Value read_array(Unserializer *reader)
{
    int64_t count;
    const char *start = scan_header(reader, SPAN(":{"), &count);
    if (!start)
        return value_undef();
    reader->at = start;
    return count > reader->end - start ? value_undef() : read_elements(reader, count);
}

/* The declared property that a key means, also if its visibility has changed since. */
static const Property *property_for_key(const Class *cls, String *key, Span owner, Span name)
{
    for (uint32_t slot = 0; owner.length && slot < cls->slot_count; slot++) {
        if (string_equal(cls->slots[slot]->mangled_name, key))
            return cls->slots[slot];
    }
    if (owner.length && owner.data[0] != '*' && !span_equal_folded(owner, string_span(cls->name)))
        return NULL;
    String *plain = value_of_part(key, name).string;
    const Property *property = class_find_property(cls, plain);
    string_release(plain);
    return property && !(property->modifiers & MOD_STATIC) ? property : NULL;
}

/* Takes the value. */
static bool store_property(Unserializer *reader, Object *object, const Property *property, Value value)
{
    Value *slot = &object->properties[property->slot];
    bool is_plain =
        value.type != TYPE_REF && slot->type != TYPE_REF && hint_mask_accepts(&property->type, value);
    if (!is_plain && hint_is_declared(&property->type)) {
        Value *inner = place_deref(&value);
        bool is_constrained = value.type == TYPE_REF && value.ref->constraints;
        Value coerced = value_retain(*inner);
        bool is_ok = property_coerce(property, &coerced, true);
        if (is_ok && is_constrained && coerced.type != inner->type)
            is_ok = !value_is_thrown(
                throw_type_error("Cannot share a reference between properties of different types"));
        place_replace(inner, coerced);
        if (!is_ok) {
            value_release(value);
            return false;
        }
        if (slot->type == TYPE_REF)
            ref_remove_constraint(slot->ref, property);
        if (value.type == TYPE_REF)
            ref_add_constraint(value.ref, property);
    }
    replace_member(reader, slot, value);
    return true;
}

static bool allows_dynamic_property(const Object *object, String *key, Span name)
{
    const Class *cls = object_class(object);
    const Array *dynamic = object_dynamic_properties(object);
    if (cls->flags & CLASS_NO_DYNAMIC_PROPERTIES)
        throw_plain_error("Cannot create dynamic property %s::$%.*s", cls->name->data, SPAN_ARGS(name));
    else if (!(cls->flags & CLASS_ALLOWS_DYNAMIC_PROPERTIES) && !(dynamic && array_find_string(dynamic, key)))
        raise_deprecated("Creation of dynamic property %s::$%.*s is deprecated", cls->name->data,
                         SPAN_ARGS(name));
    return !exception_pending();
}

static bool read_named_property(Unserializer *reader, Object *object, String *key)
{
    const Class *cls = object_class(object);
    Span owner;
    Span name;
    if (!property_unmangle(string_span(key), &owner, &name)) {
        if (cls->properties.count) {
            raise_notice(key->length < 3 || !key->data[1] ? "Illegal member variable name"
                                                          : "Corrupt member variable name");
            return false;
        }
        owner = SPAN("");
        name = string_span(key);
    }
    const Property *property = property_for_key(cls, key, owner, name);
    if (property && property->slot == NO_SLOT) {
        builtin_warning("Cannot unserialize value for virtual property %s::$%s", property->owner->name->data,
                        property->name->data);
        return false;
    }
    if (!property && !allows_dynamic_property(object, key, name))
        return false;
    Value value = read_member_value(reader);
    if (value.type == TYPE_UNDEF)
        return false;
    if (property)
        return store_property(reader, object, property, value);
    replace_member(reader, array_slot_string(object_dynamic_table(object), key), value);
    return true;
}

static bool read_property(Unserializer *reader, void *object, Value key)
{
    String *name = value_to_string(key);
    bool is_ok = read_named_property(reader, object, name);
    string_release(name);
    return is_ok;
}

/* Objects */

/* Lets later values refer to the one being read, which is the latest. */
static void register_object(Unserializer *reader, Object *object)
{
    Value *target = array_slot_int(&reader->targets, reader->count);
    place_replace(place_deref(target), value_object(object_retain(object)));
}

/* Without a class, it is incomplete. */
static Object *instantiate(Unserializer *reader, Class *cls, String *name)
{
    Object *object = object_new(cls ? cls : class___PHP_Incomplete_Class());
    if (object && !cls)
        array_set_name(object_dynamic_table(object), INCOMPLETE_NAME_PROPERTY,
                       value_string(string_retain(name)));
    if (object)
        register_object(reader, object);
    return object;
}

/* Takes the argument. */
static void delay_call(Unserializer *reader, Object *object, Value argument)
{
    array_append(&reader->delayed, value_object(object_retain(object)));
    array_append(&reader->delayed, argument);
}

static bool fill_object(Unserializer *reader, Object *object, int64_t count)
{
    const Class *cls = object_class(object);
    bool takes_array = cls->special[METHOD_UNSERIALIZE];
    bool wakes_up = takes_array || class_find_method(cls, SPAN("__wakeup"));
    Value argument = takes_array                                          ? read_elements(reader, count)
                     : read_members(reader, count, read_property, object) ? value_null()
                                                                          : value_undef();
    if (wakes_up && argument.type == TYPE_UNDEF)
        object_skip_destructor(object);
    else if (wakes_up)
        delay_call(reader, object, argument);
    return argument.type != TYPE_UNDEF;
}

/* Moves past the number after a class's name, which may have no digits. */
static int64_t read_size(Unserializer *reader)
{
    int64_t size;
    bool overflows;
    const char *end = scan_int(reader, reader->at, &size, &overflows);
    if (overflows)
        builtin_warning("Numerical result out of range");
    reader->at = end ? end : reader->at;
    return size;
}

static Object *read_plain_object(Unserializer *reader, Class *cls, String *name)
{
    if (reader->at == reader->end) {
        reader->at -= 2;
        raise_warning("Bad unserialize data");
        return NULL;
    }
    const char *start = reader->at;
    int64_t count = read_size(reader);
    if (count < 0 || count > reader->end - start + 2 || !expect(reader, SPAN(":{")))
        return NULL;
    if (cls && !cls->special[METHOD_UNSERIALIZE] && class_implements(cls, class_Serializable())) {
        raise_warning("Erroneous data format for unserializing '%s'", cls->name->data);
        return NULL;
    }
    Object *object = instantiate(reader, cls, name);
    if (!object || fill_object(reader, object, count))
        return object;
    object_release(object);
    return NULL;
}

static Object *read_custom_object(Unserializer *reader, Class *cls, String *name)
{
    int64_t size = read_size(reader);
    if (reader->end - reader->at < 2 || !expect(reader, SPAN(":{")))
        return NULL;
    if (size < 0 || size >= reader->end - reader->at) {
        raise_warning("Insufficient data for unserializing - %" PRId64 " required, %td present", size,
                      reader->end - reader->at);
        return NULL;
    }
    Span data = {reader->at, (size_t)size};
    reader->at += size;
    if (!expect(reader, SPAN("}")))
        return NULL;
    bool is_serializable = cls && class_implements(cls, class_Serializable());
    if (!is_serializable)
        raise_warning("Class %s has no unserializer",
                      (cls ? cls : class___PHP_Incomplete_Class())->name->data);
    Object *object = instantiate(reader, cls, name);
    if (object && is_serializable) {
        Value argument = value_from_span(data);
        set_joinable(reader);
        value_release(object_call_named(object, SPAN("unserialize"), &argument, 1));
        set_joinable(NULL);
        value_release(argument);
    }
    return object;
}

static Value read_object(Unserializer *reader)
{
    const char *start = reader->at;
    Span text;
    if (!read_quoted(reader, ':', &text))
        return value_undef();
    if (text.data[0] == '\\' || !is_well_formed_class_name(text)) {
        reader->at = start + (text.data[0] == '\\' || !text.data[0] ? 2 : 0);
        return value_undef();
    }
    String *name = string_new(text);
    Class *cls = unserializer_find_class(reader, name);
    if (cls && cls->flags & (CLASS_NOT_SERIALIZABLE | CLASS_ENUM))
        throw_exception("Unserialization of '%s' is not allowed", cls->name->data);
    Object *object = exception_pending()
                         ? NULL
                         : (*start == 'C' ? read_custom_object : read_plain_object)(reader, cls, name);
    string_release(name);
    return object ? value_object(object) : value_undef();
}

static Value read_enum(Unserializer *reader)
{
    const char *start = reader->at;
    Span text;
    if (!read_quoted(reader, ';', &text))
        return value_undef();
    const char *colon = memchr(text.data, ':', text.length);
    String *name = string_new(colon ? span_between(text.data, colon) : text);
    Class *cls = colon && is_well_formed_class_name(string_span(name))
                     ? class_lookup_string(name, LOOKUP_AUTOLOAD)
                     : NULL;
    Object *object = NULL;
    if (cls && cls->flags & CLASS_ENUM) {
        object = unserializer_find_case(cls, span_between(colon + 1, span_end(text)));
    } else {
        reader->at = start;
        builtin_warning(!colon ? "Invalid enum name '%s' (missing colon)"
                        : cls  ? "Class '%s' is not an enum"
                               : "Class '%s' not found",
                        name->data);
    }
    string_release(name);
    if (object)
        register_object(reader, object);
    return object ? value_object(object_retain(object)) : value_undef();
}

/* Values */

/* "R:5;" shares the fifth value's box, and "r:5;" its object. */
static Value read_repeat(Unserializer *reader)
{
    bool is_reference = *reader->at == 'R';
    int64_t number;
    const char *end = scan_header(reader, SPAN(";"), &number);
    if (!end)
        return value_undef();
    reader->at = end;
    const Value *target = array_find_int(reader->targets, number);
    Value value = !target ? value_undef() : is_reference ? *target : value_deref(*target);
    if (value.type != (is_reference ? TYPE_REF : TYPE_OBJECT))
        return value_undef();
    if (!is_reference)
        register_object(reader, value.object);
    return value_retain(value);
}

static Value read_unboxed(Unserializer *reader)
{
    switch (peek(reader, reader->at + 1) == ':' ? *reader->at : '\0') {
    case 'a': return read_array(reader);
    case 'O':
    case 'C': return read_object(reader);
    case 'E': return read_enum(reader);
    case 'r': return read_repeat(reader);
    default: return unserializer_read_scalar(reader);
    }
}

static Value read_value(Unserializer *reader)
{
    if (peek(reader, reader->at) == 'R' && peek(reader, reader->at + 1) == ':')
        return read_repeat(reader);
    int64_t number = ++reader->count;
    Ref *box = NULL;
    if (array_count(reader->boxed_numbers) && array_find_int(reader->boxed_numbers, number)) {
        /* Only arrays and objects can be referred to before they are complete. */
        box = ref_new(value_array(array_empty()));
        array_set_int(&reader->targets, number, value_ref(box));
    }
    Value value = read_unboxed(reader);
    if (value.type == TYPE_UNDEF || exception_pending()) {
        value_release(value);
        array_remove(&reader->targets, key_of_int(number));
        return value_undef();
    }
    if (!box)
        return value;
    return ref_assign(box, value) ? value_retain(value_ref(box)) : value_undef();
}

Unserializer *unserializer_open(Span input)
{
    Unserializer *reader = *(Unserializer **)request_state(&joinable_state);
    if (!reader) {
        reader = heap_alloc(sizeof(Unserializer));
        reader->at = reader->end = NULL;
        reader->count = reader->users = 0;
        memset(reader->recent_keys.filled, 0, sizeof(reader->recent_keys.filled));
        reader->boxed_numbers = reader->targets = reader->delayed = reader->replaced = array_empty();
        reader->limits = (Limits){.max_depth = ini_int(&ini_unserialize_max_depth)};
    }
    reader->users++;
    Unserializer scanner; /* only its cursor is used */
    scanner.end = span_end(input);
    for (scanner.at = input.data; (scanner.at = span_find(span_between(scanner.at, scanner.end), SPAN("R:")));
         scanner.at += 2) {
        int64_t number;
        if (scan_header(&scanner, SPAN(";"), &number))
            array_slot_int(&reader->boxed_numbers, number);
    }
    return reader;
}

Value unserializer_read(Unserializer *reader, const char **cursor, const char *end)
{
    const char *outer_at = reader->at;
    const char *outer_end = reader->end;
    Unserializer *joinable = set_joinable(NULL);
    reader->at = *cursor;
    reader->end = end;
    Value value = read_value(reader);
    *cursor = reader->at;
    reader->at = outer_at;
    reader->end = outer_end;
    set_joinable(joinable);
    return value;
}

/* Once one has thrown, the other objects never come to life. */
static void run_delayed_calls(const Array *delayed)
{
    for (uint32_t i = 0; i < array_count(delayed); i += 2) {
        Object *object = array_find_int(delayed, i)->object;
        const Value *argument = array_find_int(delayed, i + 1);
        bool takes_array = argument->type == TYPE_ARRAY;
        if (!exception_pending())
            value_release(object_call_named(object, takes_array ? SPAN("__unserialize") : SPAN("__wakeup"),
                                            argument, takes_array));
        if (exception_pending())
            object_skip_destructor(object);
    }
}

void unserializer_close(Unserializer *reader)
{
    if (--reader->users)
        return;
    recent_keys_release(&reader->recent_keys);
    array_release(reader->boxed_numbers);
    array_release(reader->targets);
    run_delayed_calls(reader->delayed);
    array_release(reader->delayed);
    array_release(reader->replaced);
    heap_free(reader, sizeof(Unserializer));
}
