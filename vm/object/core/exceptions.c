/* The methods of Exception and Error, and the report of one that nothing caught. */
#include "vm/object/core/exceptions.stub.h"

#include "vm/array/array.h"
#include "vm/interp/backtrace.h"
#include "vm/interp/frame.h"
#include "vm/object/exception.h"
#include "vm/object/instance/internal.h"
#include "vm/object/property.h"
#include "vm/request/diagnostics.h"
#include "vm/value/string_builder.h"

#include <inttypes.h>

static const Class *root_of(const Object *exception)
{
    return low_address(object_class(exception)->ancestors[0]);
}

/* A subclass may have unset the property, or given it hooks. */
static bool is_plain(const Object *exception, uint32_t slot)
{
    ValueType type = exception->properties[slot].type;
    return type != TYPE_UNDEF && type != TYPE_REF && !(object_class(exception)->flags & CLASS_HAS_HOOKS);
}

static Value read_field(Object *exception, uint32_t slot, Access access)
{
    if (LIKELY(is_plain(exception, slot)))
        return value_retain(exception->properties[slot]);
    return property_get(exception, object_class(exception)->slots[slot]->name,
                        accessor_in(root_of(exception)), access);
}

/* Borrows the value. */
static void write_field(Object *exception, uint32_t slot, Value value)
{
    if (LIKELY(is_plain(exception, slot)))
        place_replace(&exception->properties[slot], value_retain(value));
    else if (!exception_pending())
        value_release(property_set(exception, object_class(exception)->slots[slot]->name,
                                   accessor_in(root_of(exception)), value));
}

/* Takes the value. Never NULL: empty if something threw. */
static String *as_text(Value value)
{
    String *text = value_is_thrown(value) ? NULL : value_to_string(value);
    value_release(value);
    return text ? text : string_empty();
}

static int64_t line_of(Object *exception, Access access)
{
    Value line = read_field(exception, THROWABLE_LINE, access);
    int64_t number = value_is_thrown(line) ? 0 : value_to_int(line);
    value_release(line);
    return number;
}

Value php_Exception___clone(Object *self)
{
    return throw_exception("Cannot clone object using __clone()");
}

static bool read_has_arguments(const FrameView *view, void *data)
{
    *(bool *)data = view->read_slot(view, SLOT_ARGUMENTS).integer != 0;
    return false;
}

/* An empty message replaces a subclass's default only if it was passed. */
static bool overrides_default_message(Object *self)
{
    Value message = exception_field(self, THROWABLE_MESSAGE);
    bool has_arguments = false;
    if (message.type != TYPE_STRING || message.string->length)
        frames_walk(read_has_arguments, &has_arguments);
    return has_arguments;
}

Value php_Exception___construct(Object *self, String *message, int64_t code, Object *previous)
{
    if (message->length || overrides_default_message(self))
        write_field(self, THROWABLE_MESSAGE, value_string(message));
    if (code)
        write_field(self, THROWABLE_CODE, value_int(code));
    if (previous)
        write_field(self, THROWABLE_PREVIOUS, value_object(previous));
    return value_null();
}

static void unset_unless(Object *self, ThrowableSlot slot, ValueType type)
{
    ValueType found = exception_field(self, slot).type;
    if (found != TYPE_NULL && found != type)
        value_release(object_take_slot(self, slot, PROPERTY_UNSET));
}

Value php_Exception___wakeup(Object *self)
{
    unset_unless(self, THROWABLE_MESSAGE, TYPE_STRING);
    unset_unless(self, THROWABLE_CODE, TYPE_INT);
    return value_null();
}

Value php_Exception_getMessage(Object *self)
{
    return value_string(as_text(read_field(self, THROWABLE_MESSAGE, ACCESS_READ)));
}

Value php_Exception_getCode(Object *self)
{
    return read_field(self, THROWABLE_CODE, ACCESS_READ);
}

Value php_Exception_getFile(Object *self)
{
    return value_string(as_text(read_field(self, THROWABLE_FILE, ACCESS_READ)));
}

Value php_Exception_getLine(Object *self)
{
    return value_int(line_of(self, ACCESS_READ));
}

Value php_Exception_getTrace(Object *self)
{
    return read_field(self, THROWABLE_TRACE, ACCESS_READ);
}

Value php_Exception_getPrevious(Object *self)
{
    return value_retain(exception_field(self, THROWABLE_PREVIOUS));
}

Value php_Exception_getTraceAsString(Object *self)
{
    Array *trace = array_retain(exception_trace(self));
    String *text = backtrace_to_string(trace, true);
    array_release(trace);
    return value_string(text);
}

static String *describe_one(Object *exception)
{
    const Class *cls = object_class(exception);
    String *message = as_text(read_field(exception, THROWABLE_MESSAGE, ACCESS_READ));
    String *file = as_text(read_field(exception, THROWABLE_FILE, ACCESS_READ));
    int64_t line = line_of(exception, ACCESS_READ);
    String *trace = php_Exception_getTraceAsString(exception).string;
    StringBuilder text = {0};
    builder_printf(&text, "%s%s", cls->name->data, message->length ? ": " : "");
    builder_append_string(&text, message);
    if ((cls == class_TypeError() || cls == class_ArgumentCountError()) &&
        strstr(message->data, ", called in "))
        builder_append_chars(&text, " and defined");
    builder_printf(&text, " in %s:%" PRId64 "\nStack trace:\n", file->data, line);
    builder_append_string(&text, trace);
    string_release(message);
    string_release(file);
    string_release(trace);
    return builder_finish(&text);
}

Value php_Exception___toString(Object *self)
{
    /* Keyed by id, which also ends a chain that is a ring. */
    Array *chain = array_new_hash(4);
    for (Value link = value_object(self); link.type == TYPE_OBJECT && !array_find_int(chain, link.object->id);
         link = exception_field(link.object, THROWABLE_PREVIOUS))
        array_set_int(&chain, link.object->id, value_retain(link));
    StringBuilder text = {0};
    for (ArrayPosition position = array_end(chain); position-- > 0 && !exception_pending();) {
        String *part = describe_one(array_value_at(chain, position)->object);
        builder_append_string(&text, part);
        builder_append_chars(&text, position ? "\n\nNext " : "");
        string_release(part);
    }
    array_release(chain);
    Value result = value_string(builder_finish(&text));
    write_field(self, THROWABLE_STRING, result);
    return result;
}

enum { SEVERITY_SLOT = THROWABLE_PREVIOUS + 1 };

Value php_ErrorException___construct(Object *self, String *message, int64_t code, int64_t severity,
                                     String *filename, Value line, Object *previous)
{
    php_Exception___construct(self, message, code, previous);
    write_field(self, SEVERITY_SLOT, value_int(severity));
    if (filename)
        write_field(self, THROWABLE_FILE, value_string(filename));
    if (filename || line.type == TYPE_INT)
        write_field(self, THROWABLE_LINE, line.type == TYPE_INT ? line : value_int(0));
    return value_null();
}

Value php_ErrorException_getSeverity(Object *self)
{
    return read_field(self, SEVERITY_SLOT, ACCESS_READ);
}

/* Takes the message. */
static void report_at(Object *exception, ErrorLevel level, String *message)
{
    String *file = as_text(read_field(exception, THROWABLE_FILE, ACCESS_QUIET));
    SourceLocation where = {file->length ? file : NULL, (uint32_t)line_of(exception, ACCESS_QUIET)};
    if (level == E_WARNING)
        raise_message(level, where, message);
    else
        report_fatal(level, where, message);
    string_release(file);
}

static void report_uncaught(Object *exception, ErrorLevel level)
{
    const Class *cls = object_class(exception);
    if (cls == class_ParseError() || cls == class_CompileError()) {
        report_at(exception, cls == class_ParseError() ? E_PARSE : E_COMPILE_ERROR,
                  as_text(read_field(exception, THROWABLE_MESSAGE, ACCESS_READ)));
    } else if (object_is_throwable(exception)) {
        String *text = object_to_string(exception);
        if (text)
            report_at(exception, level,
                      string_concat_spans(SPAN("Uncaught "), string_span(text), SPAN("\n  thrown")));
        else if (request_check_stack())
            report_uncaught(exception_take(), level);
        string_release_nullable(text);
    }
    object_release(exception);
}

void exception_report_uncaught(Object *exception)
{
    report_uncaught(exception, E_ERROR);
}

void exception_warn_uncaught(Object *exception)
{
    report_uncaught(exception, E_WARNING);
}
