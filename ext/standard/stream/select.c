/* stream_select, by poll, which has no limit on the numbers of descriptors. */
#include "ext/standard/network/socket.h"
#include "ext/standard/stream/streams.stub.h"
#include "vm/array/array.h"
#include "vm/object/exception.h"
#include "vm/request/output.h"

#include <errno.h>
#include <poll.h>

enum { SELECT_READ, SELECT_WRITE, SELECT_EXCEPT, SELECT_SET_COUNT };

/* Fills in one entry per element. Returns how many have a descriptor. */
static size_t watch(const Array *streams, short events, struct pollfd *entries, bool *has_buffered)
{
    size_t count = 0;
    array_each(entry, streams) {
        Value element = value_retain(entry_value(entry));
        Stream *stream = element.type == TYPE_RESOURCE && !exception_pending()
                             ? resource_fetch(element.resource, &stream_kind)
                             : NULL;
        *has_buffered |= stream && events == POLLIN && stream_has_pending(stream);
        int descriptor = stream ? stream_cast(stream, CAST_FOR_SELECT) : -1;
        *entries++ = (struct pollfd){descriptor, events};
        count += descriptor >= 0;
        value_release(element);
    }
    return count;
}

static Array *keep_ready(const Array *streams, const struct pollfd *entries)
{
    Array *ready = array_empty();
    array_each(entry, streams) {
        const Stream *stream = stream_of_value(entry_value(entry));
        bool is_for_reading = entries->events == POLLIN;
        int wanted = entries->events | (entries->events == POLLPRI ? 0 : POLLERR | POLLHUP);
        if (entries++->revents & wanted || (is_for_reading && stream && stream_has_pending(stream)))
            array_add_new(&ready, entry_key(entry), value_retain(entry_value(entry)));
    }
    return ready;
}

static Value select_among(Value *places[SELECT_SET_COUNT], Array *sets[SELECT_SET_COUNT],
                          const struct timespec *timeout)
{
    static const short events[SELECT_SET_COUNT] = {POLLIN, POLLOUT, POLLPRI};
    size_t starts[SELECT_SET_COUNT + 1] = {0};
    for (int set = 0; set < SELECT_SET_COUNT; set++)
        starts[set + 1] = starts[set] + array_count(sets[set]);
    size_t size = (starts[SELECT_SET_COUNT] + 1) * sizeof(struct pollfd);
    struct pollfd *entries = heap_alloc(size);
    size_t watched = 0;
    bool has_buffered = false;
    for (int set = 0; set < SELECT_SET_COUNT; set++)
        watched += watch(sets[set], events[set], entries + starts[set], &has_buffered);
    output_sync();
    Value result = value_int(0);
    if (exception_pending()) {
        result = value_thrown();
    } else if (!watched) {
        result = throw_value_error("No stream arrays were passed");
    } else if (ppoll(entries, starts[SELECT_SET_COUNT], has_buffered ? &(struct timespec){0} : timeout,
                     NULL) < 0) {
        builtin_warning("Unable to select [%d]: %s", errno, strerror(errno));
        result = value_bool(false);
    }
    for (int set = 0; set < SELECT_SET_COUNT && result.type == TYPE_INT; set++) {
        Array *ready = keep_ready(sets[set], entries + starts[set]);
        result.integer += array_count(ready);
        if (array_count(sets[set]))
            place_assign(places[set], value_array(ready));
    }
    heap_free(entries, size);
    return result;
}

Value php_stream_select(Value *read, Value *write, Value *except, Value seconds, Value microseconds)
{
    int64_t fraction = microseconds.type == TYPE_INT ? microseconds.integer : 0;
    if (seconds.type == TYPE_NULL && fraction)
        return throw_argument_value_error(5, "must be null when argument #4 ($seconds) is null");
    if (seconds.type == TYPE_INT && (seconds.integer < 0 || fraction < 0))
        return throw_negative_argument(seconds.integer < 0 ? 4 : 5);
    struct timespec timeout = {MIN(seconds.integer, INT32_MAX) + fraction / 1000000,
                               fraction % 1000000 * 1000};
    Value *places[SELECT_SET_COUNT] = {read, write, except};
    Array *sets[SELECT_SET_COUNT];
    for (int set = 0; set < SELECT_SET_COUNT; set++) {
        Value given = value_deref(*places[set]);
        sets[set] = given.type == TYPE_ARRAY ? array_retain(given.array) : array_empty();
    }
    Value result = select_among(places, sets, seconds.type == TYPE_INT ? &timeout : NULL);
    for (int set = 0; set < SELECT_SET_COUNT; set++)
        array_release(sets[set]);
    return result;
}
