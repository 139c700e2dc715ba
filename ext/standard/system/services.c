/* The system's log, its keys for shared objects, the scheduler and the network interfaces. */
#include "ext/standard/system/services.stub.h"

#include "vm/array/array.h"
#include "vm/request/diagnostics.h"
#include "vm/request/environment.h"
#include "vm/request/output.h"
#include "vm/request/system_log.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/ipc.h>
#include <unistd.h>

Value php_openlog(String *prefix, int64_t flags, int64_t facility)
{
    system_log_open(prefix, (int)flags, (int)facility);
    return value_bool(true);
}

Value php_closelog(void)
{
    system_log_close();
    return value_bool(true);
}

Value php_syslog(int64_t priority, String *message)
{
    output_sync(); /* with LOG_PERROR, the entry goes to the terminal too */
    system_log_write((int)priority, string_span(message));
    return value_bool(true);
}

Value php_ftok(String *filename, String *project_id)
{
    if (!filename->length)
        return throw_empty_argument(1);
    if (project_id->length != 1)
        return throw_argument_value_error(2, "must be a single character");
    if (!path_is_permitted(filename->data))
        return value_int(-1);
    PathBuffer buffer;
    key_t key = ftok(system_path(&buffer, filename->data), project_id->data[0]);
    if (key == -1)
        builtin_warning("ftok() failed - %s", strerror(errno));
    return value_int(key);
}

/* On Linux this changes the calling thread alone. */
Value php_proc_nice(int64_t priority)
{
    errno = 0;
    if (nice((int)priority) != -1 || !errno)
        return value_bool(true);
    builtin_warning("Only a super user may attempt to increase the priority of a process");
    return value_bool(false);
}

static void add_address(Array **fields, Span key, const struct sockaddr *address)
{
    char text[INET6_ADDRSTRLEN];
    if (!address || (address->sa_family != AF_INET && address->sa_family != AF_INET6))
        return;
    const void *bytes = address->sa_family == AF_INET
                            ? (const void *)&((const struct sockaddr_in *)address)->sin_addr
                            : &((const struct sockaddr_in6 *)address)->sin6_addr;
    array_set_span(fields, key, value_from_chars(inet_ntop(address->sa_family, bytes, text, sizeof(text))));
}

static Value describe_address(const struct ifaddrs *entry)
{
    Array *fields = array_empty();
    array_set_field(&fields, "flags", value_int(entry->ifa_flags));
    if (entry->ifa_addr)
        array_set_field(&fields, "family", value_int(entry->ifa_addr->sa_family));
    add_address(&fields, SPAN("address"), entry->ifa_addr);
    add_address(&fields, SPAN("netmask"), entry->ifa_netmask);
    add_address(&fields, SPAN("broadcast"), entry->ifa_flags & IFF_BROADCAST ? entry->ifa_broadaddr : NULL);
    add_address(&fields, SPAN("ptp"), entry->ifa_flags & IFF_POINTOPOINT ? entry->ifa_dstaddr : NULL);
    return value_array(fields);
}

Value php_net_get_interfaces(void)
{
    struct ifaddrs *entries;
    if (getifaddrs(&entries) != 0) {
        builtin_warning("getifaddrs() failed %d: %s", errno, strerror(errno));
        return value_bool(false);
    }
    Array *interfaces = array_empty();
    for (const struct ifaddrs *entry = entries; entry; entry = entry->ifa_next) {
        Value *interface = array_slot_string(&interfaces, string_intern(span_of(entry->ifa_name)));
        if (interface->type != TYPE_ARRAY) {
            *interface = value_array(array_empty());
            array_set_field(&interface->array, "unicast", value_array(array_empty()));
            array_set_field(&interface->array, "up", value_bool(entry->ifa_flags & IFF_UP));
        }
        array_append(&array_slot_name(&interface->array, LITERAL("unicast"))->array, describe_address(entry));
    }
    freeifaddrs(entries);
    return value_array(interfaces);
}
