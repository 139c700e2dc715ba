/* Wrappers written in PHP. Each stream, and each operation on a path, gets its own instance of the class. */
#include "ext/standard/stream/wrapper.h"
#include "ext/standard/stream/wrappers/user_wrapper.stub.h"
#include "ext/standard/url/url.h"
#include "vm/array/array.h"
#include "vm/object/callable.h"
#include "vm/object/exception.h"
#include "vm/object/object.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"
#include "vm/value/convert.h"

#include <inttypes.h>
#include <sys/file.h>

enum { FLAG_IS_URL = 1, MKDIR_RECURSIVE = 1, OPEN_USES_URL = 16, OPEN_FOR_ENGINE = 0x4000 };

/* UNDEF if there is no such method; null if it threw. */
static Value call(Object *object, const char *name, const Value *args, uint32_t argc)
{
    const Class *cls = object_class(object);
    const Func *method = class_find_method(cls, span_of(name));
    if (exception_pending() || !request_check_stack())
        return value_null();
    if (!(method && method->modifiers & MOD_PUBLIC) && !cls->special[METHOD_CALL])
        return value_undef();
    Callable callable;
    if (!callable_of_method(&callable, object, string_intern(span_of(name)), NULL))
        return value_null();
    Value result = callable_call_borrowed(&callable, args, argc);
    callable_release(&callable);
    return value_is_thrown(result) ? value_null() : result;
}

static Value call_or_warn(Object *object, const char *name, const Value *args, uint32_t argc)
{
    const char *class_name = object_class(object)->name->data;
    Value result = call(object, name, args, argc);
    if (result.type == TYPE_UNDEF)
        builtin_warning("%s::%s is not implemented!", class_name, name);
    return result;
}

static bool take_truth(Value result)
{
    bool is_true = value_to_bool(result);
    value_release(result);
    return is_true;
}

static bool is_false(Value value)
{
    return value.type == TYPE_BOOL && !value.integer;
}

/* Streams */

static Object *instance_of(const Stream *stream)
{
    return stream->wrapper_data.object;
}

static const char *class_name_of(const Stream *stream)
{
    return object_class(instance_of(stream))->name->data;
}

static Value ask(Stream *stream, const char *name, const Value *args, uint32_t argc, bool is_required)
{
    return (is_required ? call_or_warn : call)(instance_of(stream), name, args, argc);
}

static bool has_ended(Stream *stream)
{
    Value answer = ask(stream, "stream_eof", NULL, 0, false);
    if (answer.type == TYPE_UNDEF)
        builtin_warning("%s::stream_eof is not implemented! Assuming EOF", class_name_of(stream));
    return answer.type == TYPE_UNDEF || take_truth(answer) || exception_pending();
}

static ssize_t read_stream(Stream *stream, char *bytes, size_t count)
{
    Value result = ask(stream, "stream_read", &(Value){.integer = (int64_t)count, .type = TYPE_INT}, 1, true);
    String *text =
        result.type == TYPE_UNDEF || is_false(result) || exception_pending() ? NULL : value_to_string(result);
    value_release(result);
    if (!text)
        return -1;
    if (text->length > count)
        builtin_warning("%s::stream_read - read %zu bytes more data than requested (%u read, %zu max) - "
                        "excess data will be lost",
                        class_name_of(stream), text->length - count, text->length, count);
    count = MIN(count, text->length);
    memcpy(bytes, text->data, count);
    string_release(text);
    stream->is_at_end = has_ended(stream);
    return exception_pending() ? -1 : (ssize_t)count;
}

static ssize_t write_stream(Stream *stream, Span bytes)
{
    bytes.length = MIN(bytes.length, stream->chunk_size);
    Value data = value_from_span(bytes);
    Value result = ask(stream, "stream_write", &data, 1, true);
    int64_t count =
        result.type == TYPE_UNDEF || is_false(result) || exception_pending() ? -1 : value_to_int(result);
    value_release(data);
    value_release(result);
    if (count <= (int64_t)bytes.length)
        return count;
    builtin_warning("%s::stream_write wrote %" PRId64 " bytes more data than requested (%" PRId64
                    " written, %zu max)",
                    class_name_of(stream), count - (int64_t)bytes.length, count, bytes.length);
    return (ssize_t)bytes.length;
}

static int64_t seek_stream(Stream *stream, int64_t offset, int whence)
{
    Value moved = ask(stream, "stream_seek", (Value[]){value_int(offset), value_int(whence)}, 2, false);
    stream->is_seekable = moved.type != TYPE_UNDEF;
    if (!take_truth(moved))
        return -1;
    Value position = ask(stream, "stream_tell", NULL, 0, true);
    value_release(position);
    return position.type == TYPE_INT ? position.integer : -1;
}

static bool flush_stream(Stream *stream)
{
    return take_truth(ask(stream, "stream_flush", NULL, 0, false));
}

static void close_stream(Stream *stream)
{
    value_release(ask(stream, stream->ops->read_entry ? "dir_closedir" : "stream_close", NULL, 0, false));
}

static int64_t stat_field(const Array *fields, const char *name)
{
    const Value *field = array_find_span(fields, span_of(name));
    return field ? value_to_int(*field) : 0;
}

/* Takes the result of stream_stat or url_stat. */
static bool take_status(Value result, struct stat *status)
{
    if (result.type == TYPE_ARRAY) {
        const Array *fields = result.array;
        status->st_dev = (dev_t)stat_field(fields, "dev");
        status->st_ino = (ino_t)stat_field(fields, "ino");
        status->st_mode = (mode_t)stat_field(fields, "mode");
        status->st_nlink = (nlink_t)stat_field(fields, "nlink");
        status->st_uid = (uid_t)stat_field(fields, "uid");
        status->st_gid = (gid_t)stat_field(fields, "gid");
        status->st_rdev = (dev_t)stat_field(fields, "rdev");
        status->st_size = stat_field(fields, "size");
        status->st_atime = stat_field(fields, "atime");
        status->st_mtime = stat_field(fields, "mtime");
        status->st_ctime = stat_field(fields, "ctime");
        status->st_blksize = (blksize_t)stat_field(fields, "blksize");
        status->st_blocks = stat_field(fields, "blocks");
    }
    value_release(result);
    return result.type == TYPE_ARRAY;
}

static bool stat_stream(Stream *stream, struct stat *status)
{
    return take_status(ask(stream, "stream_stat", NULL, 0, true), status);
}

static bool truncate_stream(Stream *stream, int64_t size)
{
    const char *class_name = class_name_of(stream);
    Value result = ask(stream, "stream_truncate", &(Value){.integer = size, .type = TYPE_INT}, 1, false);
    if (result.type == TYPE_UNDEF)
        builtin_warning("Can't truncate this stream!");
    else if (result.type != TYPE_BOOL && !exception_pending())
        builtin_warning("%s::stream_truncate value must be of type bool, %s given", class_name,
                        value_type_name(result));
    return take_truth(result) && result.type == TYPE_BOOL;
}

static bool lock_stream(Stream *stream, int operation)
{
    Value code = value_int((operation & LOCK_UN   ? 3
                            : operation & LOCK_EX ? 2
                                                  : 1) |
                           (operation & LOCK_NB ? 4 : 0));
    Value result = ask(stream, "stream_lock", &code, 1, true);
    return take_truth(result) && result.type == TYPE_BOOL;
}

static bool set_stream_option(Stream *stream, StreamOption option, int64_t first, Value second)
{
    Value args[] = {value_int(option), value_int(first), second};
    bool is_for_include = strncmp(running_function_name(), "stream_", strlen("stream_")) != 0;
    return take_truth(ask(stream, "stream_set_option", args, COUNT_OF(args), !is_for_include));
}

static int cast_stream(Stream *stream, StreamCast purpose)
{
    Value answer = ask(stream, "stream_cast", (Value[]){value_int(purpose)}, 1, true);
    Stream *inner = stream_of_value(answer);
    int descriptor = -1;
    if (inner == stream)
        builtin_warning("%s::stream_cast must not return itself", class_name_of(stream));
    else if (inner)
        descriptor = stream_cast(inner, purpose);
    else if (value_to_bool(answer))
        throw_type_error("%s(): supplied %s is not a valid stream resource", running_function_name(),
                         answer.type == TYPE_RESOURCE ? "resource" : "argument");
    value_release(answer);
    return descriptor;
}

static String *read_entry(Stream *stream)
{
    Value result = ask(stream, "dir_readdir", NULL, 0, true);
    String *name = result.type == TYPE_UNDEF || result.type == TYPE_BOOL || exception_pending()
                       ? NULL
                       : value_to_string(result);
    value_release(result);
    return name;
}

static int64_t rewind_directory(Stream *stream, int64_t offset, int whence)
{
    value_release(ask(stream, "dir_rewinddir", NULL, 0, false));
    return 0;
}

static const StreamOps stream_ops = {
    .type = "user-space",
    .read = read_stream,
    .write = write_stream,
    .seek = seek_stream,
    .flush = flush_stream,
    .close = close_stream,
    .stat = stat_stream,
    .truncate = truncate_stream,
    .lock = lock_stream,
    .set_option = set_stream_option,
    .has_ended = has_ended,
    .cast = cast_stream,
};
static const StreamOps directory_ops = {"user-space-dir", .seek = rewind_directory, .close = close_stream,
                                        .read_entry = read_entry};

/* The wrapper */

static Object *instantiate(const StreamWrapper *wrapper, Resource *context)
{
    Object *object =
        wrapper->cls->flags & CLASS_NOT_INSTANTIABLE || exception_pending() ? NULL : object_new(wrapper->cls);
    if (!object)
        return NULL;
    Func *constructor = wrapper->cls->special[METHOD_CONSTRUCT];
    if (property_update(object, SPAN("context"),
                        context ? value_resource(resource_retain(context)) : value_null()) &&
        constructor)
        value_release(object_call(object, constructor, NULL, 0));
    return object;
}

/* The path that a wrapper is opening, so that it cannot go on opening that forever. */
static RequestState opening_state = {.size = sizeof(String *)};

static Stream *open_with(const StreamWrapper *self, Opening *opening, const StreamOps *ops, const Value *args,
                         uint32_t argc)
{
    const char *method = ops == &stream_ops ? "stream_open" : "dir_opendir";
    String **being_opened = request_state(&opening_state);
    if (*being_opened && string_equal(*being_opened, opening->path)) {
        opening->failure = LITERAL("infinite recursion prevented");
        return NULL;
    }
    string_release_nullable(*being_opened);
    *being_opened = string_retain(opening->path);
    Object *object = instantiate(self, opening->context);
    Value result = object ? call(object, method, args, argc) : value_null();
    string_release_nullable(*being_opened);
    *being_opened = NULL;
    if (take_truth(result)) {
        Stream *stream = stream_new(ops, NULL, opening->mode);
        stream->wrapper_data = value_object(object);
        return stream;
    }
    if (object) {
        opening->failure = string_printf("\"%s::%s\" %s", self->cls->name->data, method,
                                         result.type == TYPE_UNDEF ? "is not implemented" : "call failed");
        object_release(object);
    }
    return NULL;
}

static Stream *open_stream(const StreamWrapper *self, Opening *opening)
{
    int64_t options = (opening->options & ~OPEN_REPORTS_ERRORS) | OPEN_USES_URL |
                      (opening->options & OPEN_FOR_INCLUDE ? OPEN_FOR_ENGINE : 0);
    Value args[] = {value_string(opening->path), value_from_chars(opening->mode), value_int(options),
                    value_ref(ref_new(value_null()))};
    Stream *stream = open_with(self, opening, &stream_ops, args, COUNT_OF(args));
    if (args[3].ref->value.type == TYPE_STRING)
        opening->opened_path = string_retain(args[3].ref->value.string);
    value_release(args[1]);
    value_release(args[3]);
    return stream;
}

static Stream *open_directory(const StreamWrapper *self, Opening *opening)
{
    return open_with(self, opening, &directory_ops, (Value[]){value_string(opening->path), value_int(0)}, 2);
}

static Value call_new_instance(const StreamWrapper *self, Resource *context, const char *name,
                               const Value *args, uint32_t argc)
{
    Object *object = instantiate(self, context);
    if (!object)
        return value_null();
    Value result = call_or_warn(object, name, args, argc);
    object_release(object);
    return result;
}

static bool perform(const StreamWrapper *self, Resource *context, const char *name, const Value *args,
                    uint32_t argc)
{
    Value result = call_new_instance(self, context, name, args, argc);
    return take_truth(result) && result.type == TYPE_BOOL;
}

static bool stat_path(const StreamWrapper *self, String *path, StatOptions options, struct stat *status)
{
    enum { BYPASSES_CACHE = 4 };
    Value args[] = {value_string(path), value_int(options | BYPASSES_CACHE)};
    return take_status(call_new_instance(self, NULL, "url_stat", args, COUNT_OF(args)), status);
}

static bool unlink_path(const StreamWrapper *self, String *path, Resource *context)
{
    return perform(self, context, "unlink", (Value[]){value_string(path)}, 1);
}

static bool rename_path(const StreamWrapper *self, String *from, String *to, Resource *context)
{
    return perform(self, context, "rename", (Value[]){value_string(from), value_string(to)}, 2);
}

static bool make_directory(const StreamWrapper *self, String *path, int64_t mode, bool is_recursive,
                           Resource *context)
{
    Value args[] = {value_string(path), value_int(mode),
                    value_int(OPEN_REPORTS_ERRORS | (is_recursive ? MKDIR_RECURSIVE : 0))};
    return perform(self, context, "mkdir", args, COUNT_OF(args));
}

static bool remove_directory(const StreamWrapper *self, String *path, Resource *context)
{
    return perform(self, context, "rmdir", (Value[]){value_string(path), value_int(OPEN_REPORTS_ERRORS)}, 2);
}

static bool set_metadata(const StreamWrapper *self, String *path, Metadata what, Value value)
{
    return perform(self, NULL, "stream_metadata", (Value[]){value_string(path), value_int(what), value}, 3);
}

static void start_made_wrappers(void *state)
{
    *(Array **)state = array_empty();
}

/* Open streams may outlast a registration, so each class's wrapper is made once and stays. */
static RequestState made_wrappers_state = {.size = sizeof(Array *), .init = start_made_wrappers};

static const StreamWrapper *wrapper_of_class(Class *cls, bool is_url)
{
    Value *made = array_slot_int(request_state(&made_wrappers_state), (int64_t)low_pointer(cls) + is_url);
    if (made->type != TYPE_POINTER) {
        StreamWrapper *wrapper = heap_alloc(sizeof(StreamWrapper));
        *wrapper = (StreamWrapper){"user-space",   is_url,           cls,         open_stream,
                                   open_directory, stat_path,        unlink_path, rename_path,
                                   make_directory, remove_directory, set_metadata};
        *made = value_pointer(wrapper);
    }
    return made->pointer;
}

Value php_stream_wrapper_register(String *protocol, String *class_name, int64_t flags)
{
    Class *cls = class_lookup_string(class_name, LOOKUP_AUTOLOAD);
    if (!cls)
        return throw_argument_type_error(2, "must be a valid class name, %s given", class_name->data);
    if (array_find_string(*wrapper_table(), protocol)) {
        builtin_warning("Protocol %s:// is already defined.", protocol->data);
        return value_bool(false);
    }
    if (!url_is_scheme(string_span(protocol))) {
        builtin_warning("Invalid protocol scheme specified. Unable to register wrapper class %s to %s://",
                        cls->name->data, protocol->data);
        return value_bool(false);
    }
    request->heap.last_resource_id++; /* in PHP a registration is a resource */
    array_set_string(wrapper_table(), protocol, value_pointer(wrapper_of_class(cls, flags & FLAG_IS_URL)));
    return value_bool(true);
}

Value php_stream_wrapper_unregister(String *protocol)
{
    if (array_remove(wrapper_table(), key_of_string(protocol)))
        return value_bool(true);
    builtin_warning("Unable to unregister URL wrapper for %s://", protocol->data);
    return value_bool(false);
}

Value php_stream_wrapper_restore(String *protocol)
{
    const StreamWrapper *original = original_wrapper(string_span(protocol));
    const Value *current = array_find_string(*wrapper_table(), protocol);
    if (!original)
        builtin_warning("%s:// never existed, nothing to restore", protocol->data);
    else if (current && current->pointer == original)
        builtin_notice("%s:// was never changed, nothing to restore", protocol->data);
    else
        array_set_string(wrapper_table(), protocol, value_pointer(original));
    return value_bool(original);
}
