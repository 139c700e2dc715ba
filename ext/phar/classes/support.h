/* What the methods of Phar, PharData and PharFileInfo share. */
#pragma once

#include "ext/phar/classes/phar.stub.h"
#include "ext/phar/streams.h"
#include "ext/spl/exceptions.stub.h"
#include "vm/object/exception.h"
#include "vm/request/diagnostics.h"

#define throw_bad_call(...) throw_error(class_BadMethodCallException(), __VA_ARGS__)
#define throw_unexpected(...) throw_error(class_UnexpectedValueException(), __VA_ARGS__)

/* The two usual refusals of a change. */
#define SETTING_FORBIDS_WRITING "Write operations disabled by the php.ini setting phar.readonly"
#define ARCHIVE_IS_READ_ONLY "Cannot write out phar archive, phar is read-only"

/* That of a Phar or PharData, which its directory's stream keeps open. NULL after a throw. */
Archive *archive_of(Object *self);
/* The same, but throws `refusal` as that class if phar.readonly forbids a change. */
Archive *writable_archive_of(Object *self, Class *cls, const char *refusal);

/* Throws the problem, which it takes, if there is one; otherwise gives `result`. */
Value unless_problem(Problem problem, Class *cls, Value result);

static inline Value save_and_give(Archive *archive, Value result)
{
    return unless_problem(archive_save(archive), class_PharException(), result);
}

/* Only ever on request, since it may make objects. `metadata` may be NULL. */
Value metadata_read(String *metadata, Array *options);
/* NULL after a throw. */
String *metadata_write(Value metadata);

/* A stub whose index files are named so, or index.php for NULL. NULL after a throw. */
String *checked_default_stub(const String *index, const String *web_index, Class *cls);
/* The name under which a file may be added at this path; NULL after a throw. */
String *name_for_new_file(Archive *archive, const String *path);
/* For a parameter without a type that PHP takes as a string. NULL after a throw. */
String *string_argument(Value given, uint32_t position);
/* The archive whose stub is running, under this alias, which may be NULL. NULL after a throw. */
Archive *map_running_file(String *alias);
