/* PHP's view of the cycle collector. */
#include "ext/core/gc.stub.h"
#include "vm/array/array.h"
#include "vm/heap/collector.h"
#include "vm/request/ini.h"

Value php_gc_collect_cycles(void)
{
    int64_t freed = collector_run();
    if (freed)
        heap_trim();
    return value_int(freed);
}

Value php_gc_enable(void)
{
    ini_change(&ini_enable_gc, string_of_byte('1'));
    return value_null();
}

Value php_gc_disable(void)
{
    ini_change(&ini_enable_gc, string_of_byte('0'));
    return value_null();
}

Value php_gc_enabled(void)
{
    return value_bool(ini_bool(&ini_enable_gc));
}

Value php_gc_mem_caches(void)
{
    return value_int((int64_t)heap_trim());
}

enum { TYPICAL_OBJECT_BYTES = 128 };

/* There is no root buffer, so it is always empty. Programs read the threshold as a number of objects. */
Value php_gc_status(void)
{
    CollectorStatus status = collector_status();
    Array *result = array_empty();
    array_set_field(&result, "running", value_bool(status.is_running));
    array_set_field(&result, "protected", value_bool(false));
    array_set_field(&result, "full", value_bool(false));
    array_set_field(&result, "runs", value_int((int64_t)status.runs));
    array_set_field(&result, "collected", value_int((int64_t)status.collected));
    array_set_field(&result, "threshold", value_int((int64_t)status.threshold / TYPICAL_OBJECT_BYTES));
    array_set_field(&result, "buffer_size", value_int(0));
    array_set_field(&result, "roots", value_int(0));
    array_set_field(&result, "application_time", value_float(status.application_seconds));
    array_set_field(&result, "collector_time", value_float(status.collector_seconds));
    array_set_field(&result, "destructor_time", value_float(status.destructor_seconds));
    array_set_field(&result, "free_time", value_float(status.free_seconds));
    return value_array(result);
}
