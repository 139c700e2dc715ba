/* A version is a series of numbers and words; a dot or other mark, or a change between the two, parts them.
 */
#include "ext/standard/system/version.stub.h"
#include "vm/request/diagnostics.h"
#include "vm/value/compare.h"

#include <ctype.h>
#include <stdlib.h>

enum { RANK_UNKNOWN = -1, RANK_NUMBER = 4 };

typedef struct VersionPart {
    int rank;
    int64_t number;
} VersionPart;

static int rank_of_word(const char *word)
{
    static const struct {
        const char *start;
        int rank;
    } forms[] = {{"dev", 0}, {"a", 1}, {"b", 2}, {"RC", 3}, {"rc", 3}, {"#", RANK_NUMBER}, {"p", 5}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strncmp(word, forms[i].start, strlen(forms[i].start)) == 0)
            return forms[i].rank;
    }
    return RANK_UNKNOWN;
}

static VersionPart take_part(const char **cursor)
{
    const char *next = *cursor;
    bool is_number = isdigit((unsigned char)*next);
    VersionPart part = {is_number ? RANK_NUMBER : rank_of_word(next),
                        is_number ? strtoll(next, NULL, 10) : -1};
    for (next++; is_number ? isdigit((unsigned char)*next) : isalpha((unsigned char)*next);)
        next++;
    while (*next && !isalnum((unsigned char)*next))
        next++;
    *cursor = next;
    return part;
}

/* Of a version that goes on with `rest`, against one that has ended. */
static int compare_with_end(const char *rest)
{
    while (*rest) {
        VersionPart part = take_part(&rest);
        if (part.number >= 0 || part.rank != RANK_NUMBER)
            return part.rank >= RANK_NUMBER ? 1 : -1;
    }
    return 0;
}

static int compare_versions(const char *left, const char *right)
{
    if (!*left || !*right)
        return (*left != '\0') - (*right != '\0');
    while (*left && *right) {
        VersionPart a = take_part(&left);
        VersionPart b = take_part(&right);
        int order =
            a.number >= 0 && b.number >= 0 ? int_compare(a.number, b.number) : int_compare(a.rank, b.rank);
        if (order)
            return order;
    }
    return *left ? compare_with_end(left) : -compare_with_end(right);
}

Value php_version_compare(String *version1, String *version2, String *relation)
{
    static const struct {
        const char *spelling;
        bool holds[3]; /* if less, equal, greater */
    } relations[] = {
        {"<", {1, 0, 0}},  {"lt", {1, 0, 0}}, {"<=", {1, 1, 0}}, {"le", {1, 1, 0}}, {">", {0, 0, 1}},
        {"gt", {0, 0, 1}}, {">=", {0, 1, 1}}, {"ge", {0, 1, 1}}, {"==", {0, 1, 0}}, {"=", {0, 1, 0}},
        {"eq", {0, 1, 0}}, {"!=", {1, 0, 1}}, {"<>", {1, 0, 1}}, {"ne", {1, 0, 1}},
    };
    int order = compare_versions(version1->data, version2->data);
    if (!relation)
        return value_int(order);
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (string_equal_span(relation, span_of(relations[i].spelling)))
            return value_bool(relations[i].holds[order + 1]);
    }
    return throw_argument_value_error(3, "must be a valid comparison operator");
}
