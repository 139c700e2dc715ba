/* Questions to the system's resolver. */
#include "ext/standard/dns/dns.stub.h"

#include "ext/standard/dns/records.h"
#include "vm/array/array.h"
#include "vm/request/output.h"

#include <netdb.h>
#include <resolv.h>

enum { FLAG_ANY = 0x10000000 };

/* The answer; or NULL, with the reason in *error as h_errno would have it. */
static String *ask(const String *name, int type, int *error)
{
    String *answer = string_alloc(NS_MAXMSG);
    struct __res_state resolver = {0};
    int length = -1;
    *error = NO_RECOVERY;
    output_sync();
    if (res_ninit(&resolver) == 0) {
        length = res_nsearch(&resolver, name->data, ns_c_in, type, (unsigned char *)answer->data, NS_MAXMSG);
        *error = resolver.res_h_errno;
        res_nclose(&resolver);
    }
    if (length >= 0)
        return string_shrink(answer, (size_t)MIN(length, NS_MAXMSG));
    string_release(answer);
    return NULL;
}

static int type_named(const String *name)
{
    for (size_t i = 0; record_type_at(i); i++) {
        if (span_equal_folded(string_span(name), span_of(record_type_at(i)->name)))
            return record_type_at(i)->number;
    }
    return span_equal_folded(string_span(name), SPAN("ANY")) ? ns_t_any : ns_t_invalid;
}

Value php_dns_check_record(String *hostname, String *type)
{
    if (!hostname->length)
        return throw_empty_argument(1);
    if (type_named(type) == ns_t_invalid)
        return throw_argument_value_error(2, "must be a valid DNS record type");
    String *answer = ask(hostname, type_named(type), &(int){0});
    HEADER header = {0};
    if (answer && answer->length >= sizeof(header))
        memcpy(&header, answer->data, sizeof(header));
    string_release_nullable(answer);
    return value_bool(header.ancount != 0);
}

/* False after a warning. That a name has no such records is no failure. */
static bool collect(Records *records, const String *hostname, int type)
{
    int error;
    String *answer = ask(hostname, type, &error);
    if (!answer) {
        if (error == NO_DATA || error == HOST_NOT_FOUND)
            return true;
        builtin_warning(error == NO_RECOVERY ? "An unexpected server failure occurred."
                        : error == TRY_AGAIN ? "A temporary server error occurred."
                                             : "DNS Query failed");
        return false;
    }
    bool is_read = records_read(records, string_span(answer), type);
    string_release(answer);
    if (!is_read)
        builtin_warning("Unable to parse DNS data received");
    return is_read;
}

static bool collect_all(Records *records, const String *hostname, int64_t flags)
{
    if (records->is_raw || flags == FLAG_ANY)
        return collect(records, hostname, records->is_raw ? (int)flags : ns_t_any);
    for (size_t i = 0; record_type_at(i); i++) {
        if (flags & record_type_at(i)->flag && !collect(records, hostname, record_type_at(i)->number))
            return false;
    }
    return true;
}

static bool are_known_flags(int64_t flags)
{
    for (size_t i = 0; record_type_at(i); i++)
        flags &= ~record_type_at(i)->flag;
    return !flags;
}

Value php_dns_get_record(String *hostname, int64_t type, Value *authoritative_name_servers,
                         Value *additional_records, bool raw)
{
    if (raw && (type < 1 || type > UINT16_MAX))
        return throw_argument_value_error(2, "must be between 1 and 65535 when argument #5 ($raw) is true");
    if (!raw && type != FLAG_ANY && !are_known_flags(type))
        return throw_argument_value_error(2, "must be a DNS_* constant");
    Records records = {array_empty(), authoritative_name_servers ? array_empty() : NULL,
                       additional_records ? array_empty() : NULL, raw};
    bool is_complete = collect_all(&records, hostname, type);
    if (authoritative_name_servers)
        place_assign(authoritative_name_servers, value_array(records.authorities));
    if (additional_records)
        place_assign(additional_records, value_array(records.additions));
    if (is_complete)
        return value_array(records.answers);
    array_release(records.answers);
    return value_bool(false);
}

static Value column_of(const Array *records, Span key)
{
    Array *column = array_new(array_count(records));
    array_each(entry, records)
        array_push_reserved(column, value_retain(*array_find_span(entry_value(entry).array, key)));
    return value_array(column);
}

Value php_dns_get_mx(String *hostname, Value *hosts, Value *weights)
{
    Records records = {array_empty()};
    String *answer = ask(hostname, ns_t_mx, &(int){0});
    bool is_found =
        answer && records_read(&records, string_span(answer), ns_t_mx) && array_count(records.answers);
    string_release_nullable(answer);
    if (place_assign(hosts, column_of(records.answers, SPAN("target"))) && weights)
        place_assign(weights, column_of(records.answers, SPAN("pri")));
    array_release(records.answers);
    return value_bool(is_found);
}
