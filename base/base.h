/* The vocabulary that every file shares: integer types, compiler hints and last-resort failure. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define FALLTHROUGH __attribute__((fallthrough))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))

/* Reports a fault in the engine itself and aborts. Nothing a PHP program does may lead here. */
_Noreturn void panic(const char *format, ...) PRINTF_LIKE(1, 2);

#ifdef NDEBUG
#define UNREACHABLE() __builtin_unreachable()
#else
#define UNREACHABLE() panic("%s:%d: unreachable", __FILE__, __LINE__)
#endif

/* malloc and its kin, which panic rather than return NULL. Release with free(). */
void *checked_malloc(size_t size) __attribute__((returns_nonnull, malloc));
void *checked_calloc(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
void *checked_realloc(void *block, size_t size) __attribute__((returns_nonnull));

static inline size_t align_up(size_t size, size_t power_of_two)
{
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

/* Bytes owned by someone else; not NUL-terminated. Print with "%.*s" and SPAN_ARGS. */
typedef struct Span {
    const char *data;
    size_t length;
} Span;

#define SPAN(literal) ((Span){"" literal, sizeof(literal) - 1})
#define SPAN_ARGS(span) (int)(span).length, (span).data

static inline Span span_of(const char *text)
{
    return (Span){text, strlen(text)};
}

static inline Span span_from(Span span, size_t start)
{
    return (Span){span.data + start, span.length - start};
}

static inline bool span_equal(Span a, Span b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline Span span_between(const char *start, const char *end)
{
    return (Span){start, (size_t)(end - start)};
}

static inline const char *span_end(Span span)
{
    return span.data + span.length;
}

static inline bool span_starts_with(Span span, Span prefix)
{
    return span.length >= prefix.length && memcmp(span.data, prefix.data, prefix.length) == 0;
}

static inline bool span_ends_with(Span span, Span suffix)
{
    return span.length >= suffix.length && span_equal(span_from(span, span.length - suffix.length), suffix);
}

static inline bool span_has_nul(Span span)
{
    return memchr(span.data, '\0', span.length);
}

static inline char ascii_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}

static inline char ascii_upper(char c)
{
    return c >= 'a' && c <= 'z' ? (char)(c - ('a' - 'A')) : c;
}

/* Equality that ignores ASCII case, whatever the locale. */
bool span_equal_folded(Span a, Span b);

static inline uint64_t hash_combine(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}
