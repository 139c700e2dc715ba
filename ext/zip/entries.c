/* ZipArchive: the properties of single entries. A method that takes a name finds the index, and goes on by
 * it. */
#include "ext/zip/zip.h"
#include "ext/zip/zip.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

int64_t zip_find(Object *self, const String *name, int64_t flags)
{
    zip_t *zip = zip_of(self);
    if (zip && !name->length)
        throw_empty_argument(1);
    return exception_pending() ? -1 : libzip.zip_name_locate(zip, name->data, (zip_flags_t)flags);
}

/* The archive, if it is open and has that entry; otherwise NULL. */
static zip_t *zip_with(Object *self, int64_t index)
{
    zip_t *zip = exception_pending() ? NULL : zip_of(self);
    zip_stat_t facts;
    return zip && libzip.zip_stat_index(zip, (uint64_t)index, 0, &facts) == 0 ? zip : NULL;
}

/* For the second half of a method that takes a name: a failure to find it must stay the archive's status. */
#define BY_INDEX(index, call) ((index) < 0 ? value_bool(false) : (call))

Value php_ZipArchive_locateName(Object *self, String *name, int64_t flags)
{
    int64_t index = zip_of(self) && name->length ? zip_find(self, name, flags) : -1;
    return BY_INDEX(index, value_int(index));
}

Value php_ZipArchive_getNameIndex(Object *self, int64_t index, int64_t flags)
{
    zip_t *zip = zip_of(self);
    const char *name = zip ? libzip.zip_get_name(zip, (uint64_t)index, (zip_flags_t)flags) : NULL;
    return name ? value_from_chars(name) : value_bool(false);
}

Value php_ZipArchive_statIndex(Object *self, int64_t index, int64_t flags)
{
    zip_t *zip = zip_of(self);
    zip_stat_t facts;
    if (!zip || libzip.zip_stat_index(zip, (uint64_t)index, (zip_flags_t)flags, &facts) != 0)
        return value_bool(false);
    Array *result = array_empty();
    array_set_field(&result, "name", value_from_chars(facts.name));
    array_set_field(&result, "index", value_int((int64_t)facts.index));
    array_set_field(&result, "crc", value_int(facts.crc));
    array_set_field(&result, "size", value_int((int64_t)facts.size));
    array_set_field(&result, "mtime", value_int(facts.mtime));
    array_set_field(&result, "comp_size", value_int((int64_t)facts.comp_size));
    array_set_field(&result, "comp_method", value_int(facts.comp_method));
    array_set_field(&result, "encryption_method", value_int(facts.encryption_method));
    return value_array(result);
}

Value php_ZipArchive_statName(Object *self, String *name, int64_t flags)
{
    int64_t index = zip_find(self, name, flags);
    return BY_INDEX(index, php_ZipArchive_statIndex(self, index, flags));
}

Value php_ZipArchive_renameIndex(Object *self, int64_t index, String *new_name)
{
    zip_t *zip = zip_of(self);
    if (zip && !new_name->length)
        return throw_empty_argument(2);
    return value_bool(zip && index >= 0 &&
                      libzip.zip_file_rename(zip, (uint64_t)index, new_name->data, 0) == 0);
}

Value php_ZipArchive_renameName(Object *self, String *name, String *new_name)
{
    int64_t index = zip_find(self, name, 0);
    return exception_pending() ? value_thrown() : php_ZipArchive_renameIndex(self, index, new_name);
}

Value php_ZipArchive_deleteIndex(Object *self, int64_t index)
{
    zip_t *zip = zip_of(self);
    return value_bool(zip && index >= 0 && libzip.zip_delete(zip, (uint64_t)index) == 0);
}

Value php_ZipArchive_deleteName(Object *self, String *name)
{
    int64_t index = zip_of(self) && name->length ? zip_find(self, name, 0) : -1;
    return BY_INDEX(index, php_ZipArchive_deleteIndex(self, index));
}

Value php_ZipArchive_unchangeIndex(Object *self, int64_t index)
{
    zip_t *zip = zip_of(self);
    return value_bool(zip && index >= 0 && libzip.zip_unchange(zip, (uint64_t)index) == 0);
}

Value php_ZipArchive_unchangeName(Object *self, String *name)
{
    int64_t index = zip_of(self) && name->length ? zip_find(self, name, 0) : -1;
    return BY_INDEX(index, php_ZipArchive_unchangeIndex(self, index));
}

Value php_ZipArchive_setCommentIndex(Object *self, int64_t index, String *comment)
{
    if (comment->length > UINT16_MAX)
        return throw_argument_value_error(2, "must be less than %d bytes", UINT16_MAX);
    zip_t *zip = zip_with(self, index);
    return value_bool(zip && libzip.zip_file_set_comment(zip, (uint64_t)index, comment->data,
                                                         (uint16_t)comment->length, 0) == 0);
}

Value php_ZipArchive_setCommentName(Object *self, String *name, String *comment)
{
    int64_t index = zip_find(self, name, 0);
    return BY_INDEX(index, php_ZipArchive_setCommentIndex(self, index, comment));
}

Value php_ZipArchive_getCommentIndex(Object *self, int64_t index, int64_t flags)
{
    zip_t *zip = zip_with(self, index);
    uint32_t length = 0;
    const char *comment =
        zip ? libzip.zip_file_get_comment(zip, (uint64_t)index, &length, (zip_flags_t)flags) : NULL;
    return comment ? value_from_span((Span){comment, length}) : value_bool(false);
}

Value php_ZipArchive_getCommentName(Object *self, String *name, int64_t flags)
{
    int64_t index = zip_find(self, name, 0);
    return BY_INDEX(index, php_ZipArchive_getCommentIndex(self, index, flags));
}

Value php_ZipArchive_setMtimeIndex(Object *self, int64_t index, int64_t timestamp, int64_t flags)
{
    zip_t *zip = zip_with(self, index);
    return value_bool(zip &&
                      libzip.zip_file_set_mtime(zip, (uint64_t)index, timestamp, (zip_flags_t)flags) == 0);
}

Value php_ZipArchive_setMtimeName(Object *self, String *name, int64_t timestamp, int64_t flags)
{
    int64_t index = zip_find(self, name, 0);
    return BY_INDEX(index, php_ZipArchive_setMtimeIndex(self, index, timestamp, flags));
}

Value php_ZipArchive_setExternalAttributesIndex(Object *self, int64_t index, int64_t system,
                                                int64_t attributes, int64_t flags)
{
    zip_t *zip = zip_with(self, index);
    return value_bool(zip &&
                      libzip.zip_file_set_external_attributes(zip, (uint64_t)index, (zip_flags_t)flags,
                                                              (uint8_t)system, (uint32_t)attributes) == 0);
}

Value php_ZipArchive_setExternalAttributesName(Object *self, String *name, int64_t system, int64_t attributes,
                                               int64_t flags)
{
    int64_t index = zip_find(self, name, 0);
    return BY_INDEX(index, php_ZipArchive_setExternalAttributesIndex(self, index, system, attributes, flags));
}

Value php_ZipArchive_getExternalAttributesIndex(Object *self, int64_t index, Value *system_place,
                                                Value *attributes_place, int64_t flags)
{
    zip_t *zip = zip_with(self, index);
    uint8_t system;
    uint32_t attributes;
    return value_bool(zip &&
                      libzip.zip_file_get_external_attributes(zip, (uint64_t)index, (zip_flags_t)flags,
                                                              &system, &attributes) == 0 &&
                      place_assign(system_place, value_int(system)) &&
                      place_assign(attributes_place, value_int(attributes)));
}

Value php_ZipArchive_getExternalAttributesName(Object *self, String *name, Value *system, Value *attributes,
                                               int64_t flags)
{
    int64_t index = zip_find(self, name, 0);
    return BY_INDEX(index, php_ZipArchive_getExternalAttributesIndex(self, index, system, attributes, flags));
}

Value php_ZipArchive_setCompressionIndex(Object *self, int64_t index, int64_t method, int64_t level)
{
    zip_t *zip = zip_of(self);
    return value_bool(
        zip && libzip.zip_set_file_compression(zip, (uint64_t)index, (int32_t)method, (uint32_t)level) == 0);
}

Value php_ZipArchive_setCompressionName(Object *self, String *name, int64_t method, int64_t level)
{
    int64_t index = zip_find(self, name, 0);
    return BY_INDEX(index, php_ZipArchive_setCompressionIndex(self, index, method, level));
}

Value php_ZipArchive_setEncryptionIndex(Object *self, int64_t index, int64_t method, String *password)
{
    zip_t *zip = zip_of(self);
    return value_bool(zip && libzip.zip_file_set_encryption(zip, (uint64_t)index, (uint16_t)method,
                                                            password ? password->data : NULL) == 0);
}

Value php_ZipArchive_setEncryptionName(Object *self, String *name, int64_t method, String *password)
{
    int64_t index = zip_find(self, name, 0);
    return BY_INDEX(index, php_ZipArchive_setEncryptionIndex(self, index, method, password));
}
