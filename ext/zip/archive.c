/* ZipArchive: opening, closing, and what concerns the archive as a whole. */
#include "ext/standard/stream/plain.h"
#include "ext/zip/zip.h"
#include "ext/zip/zip.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"
#include "vm/request/path_cache.h"
#include "vm/request/shield.h"
#include "vm/value/convert.h"

#include <unistd.h>

/* Debian kept the older name until version 1.11. */
SHARED_LIBRARY_DEFINE(libzip, ZIP_SYMBOLS, LIBZIP_VERSION_MINOR < 11 ? "libzip.so.4" : "libzip.so.5", NULL);

Value constant_ZipArchive_LIBZIP_VERSION(void)
{
    return value_from_chars(LIBZIP_VERSION);
}

zip_t *zip_of(Object *self)
{
    const ZipArchive *archive = zip_state(self);
    if (archive->zip && !archive->is_closing)
        return archive->zip;
    throw_value_error("Invalid or uninitialized Zip object");
    return NULL;
}

static void forget_callbacks(ZipArchive *archive)
{
    Callable callbacks[] = {archive->on_progress, archive->on_cancel};
    archive->on_progress = archive->on_cancel = (Callable){0};
    for (size_t i = 0; i < COUNT_OF(callbacks); i++)
        callable_release(&callbacks[i]);
}

/* Writes the changes. Gives libzip's complaint, or NULL. */
static String *close_archive(ZipArchive *archive)
{
    bool is_new = access(archive->path->data, F_OK) != 0;
    bool was_cut_short = archive->is_closing; /* a callback suspended its fiber, which was then freed */
    archive->is_closing = true;
    String *complaint = NULL;
    archive->status = archive->system_status = 0;
    if (was_cut_short || libzip.zip_close(archive->zip) != 0) {
        zip_error_t *error = libzip.zip_get_error(archive->zip);
        archive->status = libzip.zip_error_code_zip(error);
        archive->system_status = libzip.zip_error_code_system(error);
        complaint = string_from_chars(libzip.zip_error_strerror(error));
        libzip.zip_discard(archive->zip);
    } else if (is_new && request_has_own_umask()) {
        chmod(archive->path->data, 0666 & ~request_umask());
    }
    path_cache_forget_status();
    string_release(archive->path);
    array_release_nullable(archive->contents);
    archive->zip = NULL;
    archive->path = NULL;
    archive->contents = NULL;
    archive->is_closing = false;
    shield_resume();
    forget_callbacks(archive);
    return complaint;
}

static void start_archive(Object *object)
{
    zip_state(object)->last_id = -1;
}

static void free_archive(Object *object)
{
    ZipArchive *archive = zip_state(object);
    forget_callbacks(archive);
    String *complaint = archive->zip ? close_archive(archive) : NULL;
    if (complaint && !request->is_shutting_down)
        raise_warning("Cannot destroy the zip context: %s", complaint->data);
    string_release_nullable(complaint);
}

static void visit_children(Object *object, ChildVisitor *visit, void *data)
{
    callable_visit_children(&zip_state(object)->on_progress, visit, data);
    callable_visit_children(&zip_state(object)->on_cancel, visit, data);
}

static int status_of(const ZipArchive *archive, bool of_system)
{
    if (!archive->zip)
        return of_system ? archive->system_status : archive->status;
    return (of_system ? libzip.zip_error_code_system
                      : libzip.zip_error_code_zip)(libzip.zip_get_error(archive->zip));
}

static Value comment_of(zip_t *zip, int64_t flags)
{
    int length = 0;
    const char *comment = libzip.zip_get_archive_comment(zip, &length, (zip_flags_t)flags);
    return comment ? value_from_span((Span){comment, (size_t)length}) : value_bool(false);
}

static Value get_property(Object *object, String *name, Access access)
{
    const ZipArchive *archive = zip_state(object);
    if (string_is(name, "lastId"))
        return value_int(archive->zip ? archive->last_id : -1);
    if (string_is(name, "status") || string_is(name, "statusSys"))
        return value_int(status_of(archive, string_is(name, "statusSys")));
    if (string_is(name, "numFiles"))
        return value_int(archive->zip ? libzip.zip_get_num_entries(archive->zip, 0) : 0);
    if (string_is(name, "filename"))
        return value_string(archive->path ? string_retain(archive->path) : string_empty());
    if (!string_is(name, "comment"))
        return value_undef();
    Value comment = archive->zip ? comment_of(archive->zip, 0) : value_bool(false);
    return comment.type == TYPE_STRING ? comment : value_string(string_empty());
}

static bool set_property(Object *object, String *name, Value value)
{
    Value own = get_property(object, name, ACCESS_READ);
    value_release(own);
    if (own.type != TYPE_UNDEF)
        throw_plain_error("Cannot write read-only property %s::$%s", object_class(object)->name->data,
                          name->data);
    return own.type != TYPE_UNDEF;
}

static bool has_property(Object *object, String *name, PresenceTest test, bool *answer)
{
    Value own = get_property(object, name, ACCESS_READ);
    *answer = test != PRESENCE_NOT_EMPTY || value_to_bool(own);
    value_release(own);
    return own.type != TYPE_UNDEF;
}

static Array *list_properties(Object *object, PropertyPurpose purpose)
{
    static const char *const names[] = {"lastId", "status", "statusSys", "numFiles", "filename", "comment"};
    Array *properties = array_empty();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        String *name = string_intern(span_of(names[i]));
        array_set_name(&properties, name, get_property(object, name, ACCESS_READ));
    }
    Array *others = object_plain_properties(object);
    array_add_missing(&properties, others);
    array_release(others);
    return properties;
}

const NativeClass native_ZipArchive = {.size = sizeof(ZipArchive),
                                       .init = start_archive,
                                       .free = free_archive,
                                       .holds_external_memory = true,
                                       .children = visit_children,
                                       .get_property = get_property,
                                       .set_property = set_property,
                                       .has_property = has_property,
                                       .properties = list_properties};

static bool refuse_while_busy(const ZipArchive *archive)
{
    if (archive->is_closing || archive->users)
        throw_plain_error("Cannot close a ZipArchive that is in use");
    return exception_pending();
}

/* True, false, or libzip's code. */
Value php_ZipArchive_open(Object *self, String *filename, int64_t flags)
{
    if (!filename->length)
        return throw_empty_argument(1);
    ZipArchive *archive = zip_state(self);
    if (!SHARED_LIBRARY_REQUIRE(libzip) || !path_is_permitted(filename->data))
        return value_bool(false);
    PathBuffer buffer;
    struct stat status;
    if (!(flags & (ZIP_TRUNCATE | ZIP_RDONLY)) && stat(system_path(&buffer, filename->data), &status) == 0 &&
        !status.st_size) {
        builtin_deprecated("Using empty file as ZipArchive is deprecated");
        flags |= ZIP_TRUNCATE;
    }
    while (archive->zip && !refuse_while_busy(archive))
        string_release_nullable(close_archive(archive));
    if (exception_pending())
        return value_thrown();
    String *path = real_path(filename->data);
    path = path ? path : absolute_path(filename->data);
    if (!path_is_permitted_quietly(path->data)) {
        string_release(path);
        return value_bool(false);
    }
    int error = 0;
    archive->zip = libzip.zip_open(path->data, (int)flags, &error);
    archive->last_id = -1;
    if (archive->zip)
        archive->path = path;
    else
        string_release(path);
    return archive->zip ? value_bool(true) : value_int(error);
}

Object *zip_open_for_reading(const String *path, int *error)
{
    Object *object = object_new(class_ZipArchive());
    Value result = php_ZipArchive_open(object, (String *)path, ZIP_RDONLY);
    *error = (int)int_or(result, 0);
    if (zip_state(object)->zip)
        return object;
    object_release(object);
    return NULL;
}

Value php_ZipArchive_close(Object *self)
{
    if (!zip_of(self) || refuse_while_busy(zip_state(self)))
        return value_thrown();
    String *complaint = close_archive(zip_state(self));
    if (complaint && !exception_pending())
        builtin_warning("%s", complaint->data);
    string_release_nullable(complaint);
    return value_bool(!complaint);
}

Value php_ZipArchive_count(Object *self)
{
    zip_t *zip = zip_of(self);
    return zip ? value_int(libzip.zip_get_num_entries(zip, 0)) : value_thrown();
}

Value php_ZipArchive_setPassword(Object *self, String *password)
{
    zip_t *zip = zip_of(self);
    return value_bool(zip && password->length && libzip.zip_set_default_password(zip, password->data) == 0);
}

Value php_ZipArchive_getStatusString(Object *self)
{
    if (!SHARED_LIBRARY_REQUIRE(libzip))
        return value_thrown();
    zip_error_t error;
    libzip.zip_error_init_with_code(&error, 0);
    libzip.zip_error_set(&error, status_of(zip_state(self), false), status_of(zip_state(self), true));
    Value text = value_from_chars(libzip.zip_error_strerror(&error));
    libzip.zip_error_fini(&error);
    return text;
}

Value php_ZipArchive_clearError(Object *self)
{
    ZipArchive *archive = zip_state(self);
    if (archive->zip)
        libzip.zip_error_clear(archive->zip);
    archive->status = archive->system_status = 0;
    return value_null();
}

Value php_ZipArchive_setArchiveComment(Object *self, String *comment)
{
    zip_t *zip = zip_of(self);
    if (zip && comment->length > UINT16_MAX)
        return throw_argument_value_error(1, "must be less than %d bytes", UINT16_MAX);
    return value_bool(zip &&
                      libzip.zip_set_archive_comment(zip, comment->data, (uint16_t)comment->length) == 0);
}

Value php_ZipArchive_getArchiveComment(Object *self, int64_t flags)
{
    zip_t *zip = zip_of(self);
    return zip ? comment_of(zip, flags) : value_thrown();
}

Value php_ZipArchive_setArchiveFlag(Object *self, int64_t flag, int64_t value)
{
    zip_t *zip = zip_of(self);
    return value_bool(zip && libzip.zip_set_archive_flag(zip, (zip_flags_t)flag, (int)value) == 0);
}

Value php_ZipArchive_getArchiveFlag(Object *self, int64_t flag, int64_t flags)
{
    zip_t *zip = zip_of(self);
    return zip ? value_int(libzip.zip_get_archive_flag(zip, (zip_flags_t)flag, (zip_flags_t)flags))
               : value_thrown();
}

Value php_ZipArchive_unchangeArchive(Object *self)
{
    zip_t *zip = zip_of(self);
    return value_bool(zip && libzip.zip_unchange_archive(zip) == 0);
}

Value php_ZipArchive_unchangeAll(Object *self)
{
    zip_t *zip = zip_of(self);
    return value_bool(zip && libzip.zip_unchange_all(zip) == 0);
}

static void report_progress(zip_t *zip, double progress, void *data)
{
    const Callable *callback = &((ZipArchive *)data)->on_progress;
    if (callback->func && !exception_pending())
        SHIELDED(value_release(callable_call(callback, (Value[]){value_float(progress)}, 1)));
}

static bool wants_to_cancel(const Callable *callback)
{
    if (!callback->func || exception_pending())
        return callback->func != NULL;
    Value answer = callable_call(callback, NULL, 0);
    if (answer.type != TYPE_INT && !exception_pending())
        throw_type_error("Return value of callback provided to ZipArchive::registerCancelCallback() must be "
                         "of type int, %s returned",
                         value_name(answer));
    value_release(answer);
    return answer.type != TYPE_INT || answer.integer;
}

static int ask_to_cancel(zip_t *zip, void *data)
{
    volatile bool cancels = true;
    SHIELDED(cancels = wants_to_cancel(&((ZipArchive *)data)->on_cancel));
    return cancels;
}

static Value replace_callback(Callable *place, const Callable *callback, int status)
{
    Callable old = *place;
    *place = callable_copy(callback);
    callable_release(&old);
    return value_bool(status == 0);
}

Value php_ZipArchive_registerProgressCallback(Object *self, double rate, const Callable *callback)
{
    ZipArchive *archive = zip_state(self);
    return zip_of(self) ? replace_callback(&archive->on_progress, callback,
                                           libzip.zip_register_progress_callback_with_state(
                                               archive->zip, rate, report_progress, NULL, archive))
                        : value_thrown();
}

Value php_ZipArchive_registerCancelCallback(Object *self, const Callable *callback)
{
    ZipArchive *archive = zip_state(self);
    return zip_of(self) ? replace_callback(&archive->on_cancel, callback,
                                           libzip.zip_register_cancel_callback_with_state(
                                               archive->zip, ask_to_cancel, NULL, archive))
                        : value_thrown();
}

Value php_ZipArchive_isCompressionMethodSupported(Class *called, int64_t method, bool encodes)
{
    return value_bool(SHARED_LIBRARY_REQUIRE(libzip) &&
                      libzip.zip_compression_method_supported((int32_t)method, encodes));
}

Value php_ZipArchive_isEncryptionMethodSupported(Class *called, int64_t method, bool encodes)
{
    return value_bool(SHARED_LIBRARY_REQUIRE(libzip) &&
                      libzip.zip_encryption_method_supported((uint16_t)method, encodes));
}
