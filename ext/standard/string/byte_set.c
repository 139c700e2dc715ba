#include "ext/standard/string/byte_set.h"

#include "vm/request/diagnostics.h"

static const char *range_complaint(const unsigned char *dots, const unsigned char *start,
                                   const unsigned char *end)
{
    if (dots == start)
        return ", no character to the left of '..'";
    if (dots + 2 >= end)
        return ", no character to the right of '..'";
    return dots[-1] > dots[2] ? ", '..'-range needs to be incrementing" : "";
}

ByteSet byte_set_of_ranges(Span list)
{
    ByteSet set = {0};
    const unsigned char *start = (const unsigned char *)list.data;
    const unsigned char *end = start + list.length;
    for (const unsigned char *at = start; at < end; at++) {
        if (LIKELY(at[0] != '.' && (end - at < 4 || at[1] != '.'))) {
            byte_set_add(&set, (char)*at);
        } else if (end - at >= 4 && at[1] == '.' && at[2] == '.' && at[3] >= at[0]) {
            for (unsigned byte = at[0]; byte <= at[3]; byte++)
                byte_set_add(&set, (char)byte);
            at += 3;
        } else if (end - at >= 2 && at[0] == '.' && at[1] == '.') {
            builtin_warning("Invalid '..'-range%s", range_complaint(at, start, end));
        } else {
            byte_set_add(&set, (char)*at);
        }
    }
    return set;
}
