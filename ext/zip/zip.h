/* libzip, loaded at first use, and what the extension's files share. */
#pragma once

#include "ext/standard/stream/wrapper.h"
#include "vm/builtin/shared_library.h"
#include "vm/object/callable.h"
#include "vm/object/object.h"

#include <zip.h>

// clang-format off
#define ZIP_SYMBOLS(X) \
    X(zip_open) X(zip_close) X(zip_discard) X(zip_get_error) X(zip_error_clear) X(zip_error_init_with_code) \
    X(zip_error_set) X(zip_error_strerror) X(zip_error_fini) X(zip_error_code_zip) X(zip_error_code_system) \
    X(zip_get_num_entries) X(zip_name_locate) X(zip_get_name) X(zip_stat_index) X(zip_set_default_password) \
    X(zip_fopen_index) X(zip_fread) X(zip_fseek) X(zip_ftell) X(zip_fclose) X(zip_file_strerror) \
    X(zip_source_buffer) X(zip_source_file) X(zip_source_filep) X(zip_source_free) X(zip_file_add) \
    X(zip_file_replace) X(zip_dir_add) X(zip_file_rename) X(zip_delete) X(zip_unchange) X(zip_unchange_all) \
    X(zip_unchange_archive) X(zip_get_archive_comment) X(zip_set_archive_comment) X(zip_get_archive_flag) \
    X(zip_set_archive_flag) X(zip_file_get_comment) X(zip_file_set_comment) X(zip_file_set_mtime) \
    X(zip_file_get_external_attributes) X(zip_file_set_external_attributes) X(zip_set_file_compression) \
    X(zip_file_set_encryption) X(zip_register_progress_callback_with_state) \
    X(zip_register_cancel_callback_with_state) X(zip_compression_method_supported) \
    X(zip_encryption_method_supported)
// clang-format on

SHARED_LIBRARY_DECLARE(libzip, ZIP_SYMBOLS);

/* The state of a ZipArchive. */
typedef struct ZipArchive {
    zip_t *zip;      /* NULL while it is closed */
    String *path;    /* likewise */
    Array *contents; /* the strings that libzip will read as it closes; or NULL */
    int64_t last_id;
    int status, system_status; /* of the last close */
    uint32_t users;            /* methods that are running PHP code */
    bool is_closing;
    Callable on_progress, on_cancel;
} ZipArchive;

static inline ZipArchive *zip_state(Object *object)
{
    return NATIVE_STATE(ZipArchive, object);
}

/* NULL after a throw. */
zip_t *zip_of(Object *self);
/* A ZipArchive that reads this file; or NULL, with libzip's code in *error unless it threw. */
Object *zip_open_for_reading(const String *path, int *error);
/* The index of an entry; negative if there is none, or after a throw. */
int64_t zip_find(Object *self, const String *name, int64_t flags);
