/* RegexIterator. */
#include "ext/pcre/pcre.stub.h"
#include "ext/spl/iterators/outer.h"
#include "ext/spl/iterators/regex.stub.h"

enum { USE_KEY = 1, INVERT_MATCH = 2 };
enum { MODE_MATCH, MODE_GET_MATCH, MODE_ALL_MATCHES, MODE_SPLIT, MODE_REPLACE };
enum { REPLACEMENT_SLOT };

static bool check_mode(int64_t mode, uint32_t position)
{
    if (mode >= MODE_MATCH && mode <= MODE_REPLACE)
        return true;
    throw_argument_value_error(
        position, "must be RegexIterator::MATCH, RegexIterator::GET_MATCH, RegexIterator::ALL_MATCHES, "
                  "RegexIterator::SPLIT, or RegexIterator::REPLACE");
    return false;
}

Value php_RegexIterator___construct(Object *self, Object *iterator, String *pattern, int64_t mode,
                                    int64_t flags, int64_t preg_flags)
{
    if (!check_mode(mode, 3))
        return value_thrown();
    Class *usual = warnings_throw_as(class_InvalidArgumentException());
    php_preg_match(pattern, string_empty(), NULL, 0, 0);
    warnings_throw_as(usual);
    Outer *outer = exception_pending() ? NULL : outer_construct(self, iterator);
    if (outer) {
        outer->pattern = value_string(string_retain(pattern));
        outer->mode = mode;
        outer->flags = flags;
        outer->preg_flags = preg_flags;
    }
    return value_null();
}

static Outer *matcher_of(Object *self)
{
    Outer *outer = NATIVE_STATE(Outer, self);
    if (outer->is_constructed && outer->pattern.type == TYPE_STRING)
        return outer;
    throw_invalid_state();
    return NULL;
}

static bool replace(Object *self, Outer *outer, String *subject)
{
    Value replacement = value_deref(self->properties[REPLACEMENT_SLOT]);
    Value count = value_null();
    Value result = php_preg_replace(
        outer->pattern, replacement.type == TYPE_STRING ? replacement : value_string(string_empty()),
        value_string(subject), -1, &count);
    if (result.type == TYPE_STRING)
        place_replace(outer->flags & USE_KEY ? &outer->key : &outer->current, result);
    return value_to_bool(count);
}

static bool apply(Object *self, Outer *outer, String *subject)
{
    String *pattern = outer->pattern.string;
    Value found = value_null();
    bool is_accepted = true;
    switch (outer->mode) {
    case MODE_MATCH: return is_true_result(php_preg_match(pattern, subject, NULL, 0, 0));
    case MODE_REPLACE: return replace(self, outer, subject);
    case MODE_GET_MATCH:
        is_accepted = is_true_result(php_preg_match(pattern, subject, &found, outer->preg_flags, 0));
        break;
    case MODE_ALL_MATCHES:
        is_accepted = is_true_result(php_preg_match_all(pattern, subject, &found, outer->preg_flags, 0));
        break;
    default:
        found = php_preg_split(pattern, subject, -1, outer->preg_flags);
        is_accepted = found.type == TYPE_ARRAY && array_count(found.array) > 1;
    }
    place_replace(&outer->current, value_is_thrown(found) ? value_null() : found);
    return is_accepted;
}

Value php_RegexIterator_accept(Object *self)
{
    Outer *outer = matcher_of(self);
    if (!outer || outer->current.type == TYPE_UNDEF ||
        (!(outer->flags & USE_KEY) && outer->current.type == TYPE_ARRAY))
        return value_bool(false);
    String *subject = value_to_string(outer->flags & USE_KEY ? outer->key : outer->current);
    if (!subject)
        return value_thrown();
    bool is_match = apply(self, outer, subject);
    string_release(subject);
    return value_bool(is_match != !!(outer->flags & INVERT_MATCH));
}

Value php_RegexIterator_getMode(Object *self)
{
    const Outer *outer = matcher_of(self);
    return outer ? value_int(outer->mode) : value_thrown();
}

Value php_RegexIterator_setMode(Object *self, int64_t mode)
{
    Outer *outer = check_mode(mode, 1) ? matcher_of(self) : NULL;
    if (outer)
        outer->mode = mode;
    return value_null();
}

Value php_RegexIterator_getFlags(Object *self)
{
    const Outer *outer = matcher_of(self);
    return outer ? value_int(outer->flags) : value_thrown();
}

Value php_RegexIterator_setFlags(Object *self, int64_t flags)
{
    Outer *outer = matcher_of(self);
    if (outer)
        outer->flags = flags;
    return value_null();
}

Value php_RegexIterator_getRegex(Object *self)
{
    const Outer *outer = matcher_of(self);
    return outer ? value_retain(outer->pattern) : value_thrown();
}

Value php_RegexIterator_getPregFlags(Object *self)
{
    const Outer *outer = matcher_of(self);
    return outer ? value_int(outer->preg_flags) : value_thrown();
}

Value php_RegexIterator_setPregFlags(Object *self, int64_t preg_flags)
{
    Outer *outer = matcher_of(self);
    if (outer)
        outer->preg_flags = preg_flags;
    return value_null();
}

Value php_RecursiveRegexIterator_accept(Object *self)
{
    const Outer *outer = matcher_of(self);
    if (outer && outer->current.type == TYPE_ARRAY)
        return value_bool(array_count(outer->current.array));
    return outer ? php_RegexIterator_accept(self) : value_thrown();
}

Value php_RecursiveRegexIterator_getChildren(Object *self)
{
    const Outer *outer = matcher_of(self);
    if (!outer)
        return value_thrown();
    Value args[] = {value_undef(), outer->pattern, value_int(outer->mode), value_int(outer->flags),
                    value_int(outer->preg_flags)};
    return outer_wrap_children(self, args, COUNT_OF(args));
}
