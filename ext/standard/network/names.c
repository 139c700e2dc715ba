/* The names of hosts, services and protocols. */
#include "ext/standard/network/names.stub.h"
#include "vm/array/array.h"
#include "vm/request/diagnostics.h"

#include <arpa/inet.h>
#include <netdb.h>

enum { LONGEST_HOST_NAME = 255, ENTRY_BUFFER_SIZE = 4096 };

/* A list of dotted quads; empty if there is none. */
static Array *ipv4_addresses(const String *hostname)
{
    Array *addresses = array_empty();
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM}, *found;
    if (hostname->length > LONGEST_HOST_NAME) {
        builtin_warning("Host name cannot be longer than %d characters", LONGEST_HOST_NAME);
    } else if (getaddrinfo(hostname->data, NULL, &wanted, &found) == 0) {
        for (const struct addrinfo *each = found; each; each = each->ai_next) {
            char text[INET_ADDRSTRLEN];
            if (getnameinfo(each->ai_addr, each->ai_addrlen, text, sizeof(text), NULL, 0, NI_NUMERICHOST) ==
                0)
                array_append(&addresses, value_from_chars(text));
        }
        freeaddrinfo(found);
    }
    return addresses;
}

Value php_gethostbyname(String *hostname)
{
    Array *addresses = ipv4_addresses(hostname);
    const Value *first = array_find_int(addresses, 0);
    Value result = value_retain(first ? *first : value_string(hostname));
    array_release(addresses);
    return result;
}

Value php_gethostbynamel(String *hostname)
{
    Array *addresses = ipv4_addresses(hostname);
    return array_count(addresses) ? value_array(addresses) : value_bool(false);
}

Value php_gethostbyaddr(String *ip)
{
    struct addrinfo wanted = {.ai_flags = AI_NUMERICHOST}, *found;
    if (getaddrinfo(ip->data, NULL, &wanted, &found) != 0) {
        builtin_warning("Address is not a valid IPv4 or IPv6 address");
        return value_bool(false);
    }
    char name[NI_MAXHOST];
    int status = getnameinfo(found->ai_addr, found->ai_addrlen, name, sizeof(name), NULL, 0, NI_NAMEREQD);
    freeaddrinfo(found);
    return status == 0 ? value_from_chars(name) : value_string(string_retain(ip));
}

Value php_getservbyname(String *service, String *protocol)
{
    char strings[ENTRY_BUFFER_SIZE];
    struct servent entry, *found = NULL;
    getservbyname_r(service->data, protocol->data, &entry, strings, sizeof(strings), &found);
    return found ? value_int(ntohs((uint16_t)found->s_port)) : value_bool(false);
}

Value php_getservbyport(int64_t port, String *protocol)
{
    char strings[ENTRY_BUFFER_SIZE];
    struct servent entry, *found = NULL;
    getservbyport_r(htons((uint16_t)port), protocol->data, &entry, strings, sizeof(strings), &found);
    return found ? value_from_chars(found->s_name) : value_bool(false);
}

Value php_getprotobyname(String *protocol)
{
    char strings[ENTRY_BUFFER_SIZE];
    struct protoent entry, *found = NULL;
    getprotobyname_r(protocol->data, &entry, strings, sizeof(strings), &found);
    return found ? value_int(found->p_proto) : value_bool(false);
}

Value php_getprotobynumber(int64_t protocol)
{
    char strings[ENTRY_BUFFER_SIZE];
    struct protoent entry, *found = NULL;
    getprotobynumber_r((int)protocol, &entry, strings, sizeof(strings), &found);
    return found ? value_from_chars(found->p_name) : value_bool(false);
}
