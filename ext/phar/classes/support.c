#include "ext/phar/classes/support.h"

#include "ext/spl/files/file_info.h"
#include "ext/standard/serialize/serialize.stub.h"
#include "vm/object/type_check.h"

Value unless_problem(Problem problem, Class *cls, Value result)
{
    return problem ? throw_object(exception_new(cls, problem, 0)) : result;
}

Archive *archive_of(Object *self)
{
    const Resource *handle = file_info_of(self)->handle;
    Archive *archive = handle && handle->kind == &stream_kind ? archive_of_directory(handle->data) : NULL;
    if (!archive)
        throw_bad_call("Cannot call method on an uninitialized Phar object");
    return archive;
}

Archive *writable_archive_of(Object *self, Class *cls, const char *refusal)
{
    Archive *archive = archive_of(self);
    if (!archive || !archive_is_read_only(archive))
        return archive;
    throw_error(cls, "%s", refusal);
    return NULL;
}

Value metadata_read(String *metadata, Array *options)
{
    if (!metadata)
        return value_null();
    Value value = php_unserialize(string_retain(metadata), options);
    string_release(metadata);
    return value;
}

String *metadata_write(Value metadata)
{
    Value text = php_serialize(metadata);
    if (!exception_pending())
        return text.string;
    value_release(text);
    return NULL;
}

String *string_argument(Value given, uint32_t position)
{
    Value value = value_retain(given);
    if (value.type == TYPE_STRING || hint_coerce_scalar(HINT_STRING, &value, false))
        return value.string;
    if (!exception_pending())
        throw_argument_type_error(position, "must be of type string, %s given", value_name(value));
    value_release(value);
    return NULL;
}
