/* IP addresses as text, numbers and bytes. */
#include "ext/standard/url/address.stub.h"

#include "vm/value/string.h"

#include <arpa/inet.h>

static Value format_address(int family, const void *bytes)
{
    char text[INET6_ADDRSTRLEN];
    return value_from_chars(inet_ntop(family, bytes, text, sizeof(text)));
}

Value php_ip2long(String *ip)
{
    uint32_t address;
    return inet_pton(AF_INET, ip->data, &address) == 1 ? value_int(ntohl(address)) : value_bool(false);
}

Value php_long2ip(int64_t ip)
{
    return format_address(AF_INET, &(uint32_t){htonl((uint32_t)ip)});
}

Value php_inet_pton(String *ip)
{
    char bytes[sizeof(struct in6_addr)];
    bool is_ipv6 = strchr(ip->data, ':');
    if (inet_pton(is_ipv6 ? AF_INET6 : AF_INET, ip->data, bytes) != 1)
        return value_bool(false);
    return value_from_span((Span){bytes, is_ipv6 ? sizeof(struct in6_addr) : sizeof(struct in_addr)});
}

Value php_inet_ntop(String *ip)
{
    if (ip->length != sizeof(struct in_addr) && ip->length != sizeof(struct in6_addr))
        return value_bool(false);
    return format_address(ip->length == sizeof(struct in_addr) ? AF_INET : AF_INET6, ip->data);
}
