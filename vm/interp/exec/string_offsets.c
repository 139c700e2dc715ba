/* `$string[$offset]` */
#include "vm/interp/exec/shared.h"

#include <inttypes.h>

/* False if the key names no offset, which throws unless it is a string and the access is quiet. */
static bool offset_of_key(Value key, Access access, int64_t *offset)
{
    if (LIKELY(key.type == TYPE_INT)) {
        *offset = key.integer;
        return true;
    }
    if (key.type <= TYPE_FLOAT) {
        if (access != ACCESS_QUIET)
            raise_warning("String offset cast occurred");
        *offset = key.type == TYPE_FLOAT ? float_to_int(key.real) : value_to_int(key);
        return !exception_pending();
    }
    Numeric number = key.type == TYPE_STRING ? numeric_parse(string_span(key.string)) : (Numeric){0};
    if (number.type == TYPE_INT) {
        *offset = number.integer;
        return !number.has_trailing || raise_warning("Illegal string offset \"%s\"", key.string->data);
    }
    if (access != ACCESS_QUIET || key.type != TYPE_STRING)
        throw_type_error("Cannot access offset of type %s on string", value_type_name(key));
    return false;
}

static const char *byte_at(const String *string, int64_t offset)
{
    uint64_t index = (uint64_t)offset + (offset < 0 ? string->length : 0);
    return index < string->length ? &string->data[index] : NULL;
}

Value string_offset_get(String *string, Value key, Access access)
{
    int64_t offset;
    if (!offset_of_key(key, access, &offset))
        return value_null();
    const char *byte = byte_at(string, offset);
    if (LIKELY(byte))
        return value_string(string_of_byte((unsigned char)*byte));
    if (access == ACCESS_QUIET)
        return value_null();
    raise_warning("Uninitialized string offset %" PRId64, offset);
    return value_string(string_empty());
}

/* Unlike other coercions, this one adds the deprecation to the warning about a float out of range. */
static int64_t tested_offset(double number)
{
    int64_t offset = float_cast_to_int(number);
    if ((double)offset != number)
        deprecate_lossy_float(number);
    return offset;
}

bool string_offset_isset(const String *string, Value key, IssetMode mode)
{
    if (key.type == TYPE_FLOAT)
        key = value_int(tested_offset(key.real));
    else if (key.type == TYPE_STRING)
        key = numeric_value(string_span(key.string));
    else if (key.type <= TYPE_BOOL)
        key = value_int(value_to_int(key));
    const char *byte = key.type == TYPE_INT ? byte_at(string, key.integer) : NULL;
    return mode == ISSET_SET ? byte != NULL : !byte || *byte == '0';
}

static bool byte_to_assign(Value value, char *byte)
{
    String *text = value_to_string(value);
    if (!text)
        return false;
    *byte = text->data[0];
    size_t length = text->length;
    string_release(text);
    if (!length)
        throw_plain_error("Cannot assign an empty string to a string offset");
    else if (length > 1)
        raise_warning("Only the first byte will be assigned to the string offset");
    return !exception_pending();
}

static bool prepare_assignment(const String *string, Value key, Value value, size_t *index, char *byte)
{
    int64_t offset;
    if (!offset_of_key(key, ACCESS_WRITE, &offset) || string->header.count != 2)
        return false;
    if (offset < -(int64_t)string->length) {
        raise_warning("Illegal string offset %" PRId64, offset);
        return false;
    }
    *index = (size_t)(offset < 0 ? offset + string->length : offset);
    return byte_to_assign(value, byte);
}

/* Zero for text that the assignment will refuse. */
static int64_t offset_in_text(const String *text)
{
    Numeric number = numeric_parse(string_span(text));
    return number.type == TYPE_INT ? number.integer : 0;
}

void string_offset_prepare(Value *place, Value key)
{
    int64_t offset = key.type == TYPE_STRING                         ? offset_in_text(key.string)
                     : key.type == TYPE_FLOAT                        ? float_to_int(key.real)
                     : key.type == TYPE_INT || key.type == TYPE_BOOL ? key.integer
                                                                     : 0;
    uint32_t length = place->string->length;
    String *string = place->string =
        string_resize(place->string, offset < length ? length : (size_t)offset + 1);
    string->length = length;
    string->data[length] = '\0';
}

Value string_offset_set(String *string, Value key, Value value)
{
    if (key.type == TYPE_UNDEF)
        return string_offset_refuse(key, NULL);
    size_t index;
    char byte;
    if (!prepare_assignment(string, key, value, &index, &byte) || string->header.count != 2)
        return value_null();
    if (index >= string->length) {
        memset(string->data + string->length, ' ', index - string->length);
        string->length = (uint32_t)index + 1;
        string->data[index + 1] = '\0';
    }
    string->data[index] = byte;
    string->hash = 0;
    string->header.flags &= (uint8_t)~STRING_VALID_UTF8;
    return value_string(string_of_byte((unsigned char)byte));
}

Value string_offset_refuse(Value key, const char *message)
{
    int64_t offset;
    if (key.type == TYPE_UNDEF)
        throw_plain_error("[] operator not supported for strings");
    else if (offset_of_key(key, ACCESS_WRITE, &offset))
        throw_plain_error("%s", message);
    return value_thrown();
}
