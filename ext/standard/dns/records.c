#include "ext/standard/dns/records.h"

#include "vm/array/array.h"
#include "vm/value/string_builder.h"

#include <arpa/inet.h>
#include <resolv.h>

/* Forms: b, w and d are numbers of 1, 2 and 4 bytes; n a domain name; s a counted string; r the rest; 4 and 6
 * addresses; t the strings of a text; x the address of RFC 2874. */
static const RecordType record_types[] = {
    {"A", ns_t_a, 0x1, "4ip\0"},
    {"HINFO", ns_t_hinfo, 0x1000, "scpu\0sos\0"},
    {"NS", ns_t_ns, 0x2, "ntarget\0"},
    {"CNAME", ns_t_cname, 0x10, "ntarget\0"},
    {"SOA", ns_t_soa, 0x20, "nmname\0nrname\0dserial\0drefresh\0dretry\0dexpire\0dminimum-ttl\0"},
    {"PTR", ns_t_ptr, 0x800, "ntarget\0"},
    {"MX", ns_t_mx, 0x4000, "wpri\0ntarget\0"},
    {"TXT", ns_t_txt, 0x8000, "ttxt\0"},
    {"AAAA", ns_t_aaaa, 0x8000000, "6ipv6\0"},
    {"SRV", ns_t_srv, 0x2000000, "wpri\0wweight\0wport\0ntarget\0"},
    {"NAPTR", ns_t_naptr, 0x4000000, "worder\0wpref\0sflags\0sservices\0sregex\0nreplacement\0"},
    {"A6", ns_t_a6, 0x1000000, "xipv6\0"},
    {"CAA", ns_t_caa, 0x2000, "bflags\0stag\0rvalue\0"},
};

const RecordType *record_type_at(size_t index)
{
    return index < COUNT_OF(record_types) ? &record_types[index] : NULL;
}

typedef struct Reader {
    Span message;
    size_t at, end; /* of the part being read */
    bool has_failed;
} Reader;

static Span read_bytes(Reader *reader, size_t count)
{
    reader->has_failed |= count > reader->end - reader->at;
    Span bytes = {reader->message.data + reader->at, reader->has_failed ? 0 : count};
    reader->at += bytes.length;
    return bytes;
}

static uint32_t read_number(Reader *reader, size_t size)
{
    Span bytes = read_bytes(reader, size);
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.length; i++)
        number = number << 8 | (unsigned char)bytes.data[i];
    return number;
}

static Value read_name(Reader *reader)
{
    const unsigned char *start = (const unsigned char *)reader->message.data;
    char name[NS_MAXDNAME] = "";
    int length = dn_expand(start, start + reader->message.length, start + reader->at, name, sizeof(name));
    read_bytes(reader, length < 0 ? SIZE_MAX : (size_t)length);
    return value_from_chars(reader->has_failed ? "" : name);
}

/* The last `size` bytes of an address that starts with zeroes. */
static Value read_address(Reader *reader, int family, size_t size)
{
    char address[sizeof(struct in6_addr)] = {0}, text[INET6_ADDRSTRLEN];
    Span bytes = read_bytes(reader, size);
    memcpy(address + (family == AF_INET6 ? sizeof(address) - size : 0), bytes.data, bytes.length);
    return value_from_chars(inet_ntop(family, address, text, sizeof(text)));
}

static void read_text(Reader *reader, Array **record)
{
    StringBuilder joined = {0};
    Array *entries = array_empty();
    while (reader->at < reader->end) {
        size_t length = read_number(reader, 1);
        Span entry = read_bytes(reader, MIN(length, reader->end - reader->at));
        builder_append(&joined, entry);
        if (entry.length)
            array_append(&entries, value_from_span(entry));
        if (reader->has_failed)
            break;
    }
    array_set_field(record, "txt", value_string(builder_finish(&joined)));
    array_set_field(record, "entries", value_array(entries));
}

static void read_chained_address(Reader *reader, Array **record)
{
    enum { ADDRESS_BITS = 128 };
    uint32_t prefix_bits = read_number(reader, 1);
    array_set_field(record, "masklen", value_int(prefix_bits));
    size_t size = prefix_bits < ADDRESS_BITS ? (ADDRESS_BITS - prefix_bits + 7) / 8 : 0;
    array_set_field(record, "ipv6", read_address(reader, AF_INET6, size));
    if (reader->at < reader->end)
        array_set_field(record, "chain", read_name(reader));
}

static Value read_field(Reader *reader, char form)
{
    switch (form) {
    case 'b': return value_int(read_number(reader, 1));
    case 'w': return value_int(read_number(reader, 2));
    case 'd': return value_int(read_number(reader, 4));
    case 'n': return read_name(reader);
    case 's': return value_from_span(read_bytes(reader, read_number(reader, 1)));
    case '4': return read_address(reader, AF_INET, sizeof(struct in_addr));
    case '6': return read_address(reader, AF_INET6, sizeof(struct in6_addr));
    default: return value_from_span(read_bytes(reader, reader->end - reader->at));
    }
}

/* False for a type that it does not know. */
static bool read_data(Reader *reader, Array **record, int number)
{
    const RecordType *type = record_types;
    while (type < record_types + COUNT_OF(record_types) && type->number != number)
        type++;
    if (type == record_types + COUNT_OF(record_types))
        return false;
    array_set_field(record, "type", value_from_chars(type->name));
    for (const char *field = type->fields; *field; field += strlen(field) + 1) {
        if (*field == 't')
            read_text(reader, record);
        else if (*field == 'x')
            read_chained_address(reader, record);
        else
            array_set_span(record, span_of(field + 1), read_field(reader, *field));
    }
    return true;
}

static void read_record(Reader *reader, Array **list, int wanted, bool is_raw)
{
    Array *record = array_empty();
    array_set_field(&record, "host", read_name(reader));
    int type = (int)read_number(reader, 2);
    read_number(reader, 2);
    array_set_field(&record, "class", value_from_chars("IN"));
    array_set_field(&record, "ttl", value_int(read_number(reader, 4)));
    Span data = read_bytes(reader, read_number(reader, 2));
    Reader fields = {reader->message, reader->at - data.length, reader->at};
    bool is_kept = *list && data.length && (wanted == ns_t_any || wanted == type);
    if (is_raw) {
        array_set_field(&record, "type", value_int(type));
        array_set_field(&record, "data", value_from_span(data));
    } else {
        is_kept = is_kept && read_data(&fields, &record, type);
    }
    reader->has_failed |= fields.has_failed;
    if (is_kept && !reader->has_failed)
        array_append(list, value_array(record));
    else
        array_release(record);
}

bool records_read(Records *records, Span message, int type)
{
    enum { ID_AND_FLAGS_SIZE = 4 };
    Reader reader = {message, 0, message.length};
    read_bytes(&reader, ID_AND_FLAGS_SIZE);
    uint32_t question_count = read_number(&reader, 2);
    Array **sections[] = {&records->answers, &records->authorities, &records->additions};
    uint32_t counts[COUNT_OF(sections)];
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        counts[i] = read_number(&reader, 2);
    for (; question_count && !reader.has_failed; question_count--) {
        value_release(read_name(&reader));
        read_bytes(&reader, NS_QFIXEDSZ);
    }
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        for (; counts[i] && !reader.has_failed && reader.at < reader.end; counts[i]--)
            read_record(&reader, sections[i], i == 0 ? type : ns_t_any, records->is_raw);
    }
    return !reader.has_failed;
}
