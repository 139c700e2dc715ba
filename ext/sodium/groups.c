/* Arithmetic on Curve25519, and in the group ristretto255. */
#include "ext/sodium/library.h"
#include "ext/sodium/sodium.stub.h"

Value php_sodium_crypto_scalarmult(String *n, String *p)
{
    if (!HAS_SIZE(n, 1, crypto_scalarmult_SCALARBYTES) || !HAS_SIZE(p, 2, crypto_scalarmult_BYTES))
        return value_thrown();
    String *output = string_alloc(crypto_scalarmult_BYTES);
    return output_or_fail(output, sodium.crypto_scalarmult(bytes_of(output), bytes_of(n), bytes_of(p)));
}

Value php_sodium_crypto_scalarmult_ristretto255(String *n, String *p)
{
    if (!HAS_SIZE(n, 1, crypto_scalarmult_ristretto255_SCALARBYTES) ||
        !HAS_SIZE(p, 2, crypto_scalarmult_ristretto255_BYTES))
        return value_thrown();
    String *output = string_alloc(crypto_scalarmult_ristretto255_BYTES);
    Value result = output_or_false(
        output, sodium.crypto_scalarmult_ristretto255(bytes_of(output), bytes_of(n), bytes_of(p)));
    return result.type == TYPE_STRING ? result : sodium_fail("Result is identity element");
}

Value php_sodium_crypto_scalarmult_ristretto255_base(String *n)
{
    if (!HAS_SIZE(n, 1, crypto_scalarmult_ristretto255_SCALARBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_scalarmult_ristretto255_BYTES);
    Value result =
        output_or_false(output, sodium.crypto_scalarmult_ristretto255_base(bytes_of(output), bytes_of(n)));
    return result.type == TYPE_STRING ? result : sodium_refuse(1, "must not be zero");
}

Value php_sodium_crypto_core_ristretto255_add(String *p, String *q)
{
    if (!HAS_SIZE(p, 1, crypto_core_ristretto255_BYTES) || !HAS_SIZE(q, 2, crypto_core_ristretto255_BYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_BYTES);
    return output_or_fail(output,
                          sodium.crypto_core_ristretto255_add(bytes_of(output), bytes_of(p), bytes_of(q)));
}

Value php_sodium_crypto_core_ristretto255_sub(String *p, String *q)
{
    if (!HAS_SIZE(p, 1, crypto_core_ristretto255_BYTES) || !HAS_SIZE(q, 2, crypto_core_ristretto255_BYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_BYTES);
    return output_or_fail(output,
                          sodium.crypto_core_ristretto255_sub(bytes_of(output), bytes_of(p), bytes_of(q)));
}

Value php_sodium_crypto_core_ristretto255_from_hash(String *s)
{
    if (!HAS_SIZE(s, 1, crypto_core_ristretto255_HASHBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_BYTES);
    return output_or_fail(output, sodium.crypto_core_ristretto255_from_hash(bytes_of(output), bytes_of(s)));
}

Value php_sodium_crypto_core_ristretto255_is_valid_point(String *s)
{
    if (!HAS_SIZE(s, 1, crypto_core_ristretto255_BYTES))
        return value_thrown();
    return value_bool(sodium.crypto_core_ristretto255_is_valid_point(bytes_of(s)));
}

Value php_sodium_crypto_core_ristretto255_random(void)
{
    if (!load_sodium())
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_BYTES);
    sodium.crypto_core_ristretto255_random(bytes_of(output));
    return value_string(output);
}

Value php_sodium_crypto_core_ristretto255_scalar_random(void)
{
    if (!load_sodium())
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_SCALARBYTES);
    sodium.crypto_core_ristretto255_scalar_random(bytes_of(output));
    return value_string(output);
}

Value php_sodium_crypto_core_ristretto255_scalar_add(String *x, String *y)
{
    if (!HAS_SIZE(x, 1, crypto_core_ristretto255_SCALARBYTES) ||
        !HAS_SIZE(y, 2, crypto_core_ristretto255_SCALARBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_SCALARBYTES);
    sodium.crypto_core_ristretto255_scalar_add(bytes_of(output), bytes_of(x), bytes_of(y));
    return value_string(output);
}

Value php_sodium_crypto_core_ristretto255_scalar_sub(String *x, String *y)
{
    if (!HAS_SIZE(x, 1, crypto_core_ristretto255_SCALARBYTES) ||
        !HAS_SIZE(y, 2, crypto_core_ristretto255_SCALARBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_SCALARBYTES);
    sodium.crypto_core_ristretto255_scalar_sub(bytes_of(output), bytes_of(x), bytes_of(y));
    return value_string(output);
}

Value php_sodium_crypto_core_ristretto255_scalar_mul(String *x, String *y)
{
    if (!HAS_SIZE(x, 1, crypto_core_ristretto255_SCALARBYTES) ||
        !HAS_SIZE(y, 2, crypto_core_ristretto255_SCALARBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_SCALARBYTES);
    sodium.crypto_core_ristretto255_scalar_mul(bytes_of(output), bytes_of(x), bytes_of(y));
    return value_string(output);
}

Value php_sodium_crypto_core_ristretto255_scalar_complement(String *s)
{
    if (!HAS_SIZE(s, 1, crypto_core_ristretto255_SCALARBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_SCALARBYTES);
    sodium.crypto_core_ristretto255_scalar_complement(bytes_of(output), bytes_of(s));
    return value_string(output);
}

Value php_sodium_crypto_core_ristretto255_scalar_negate(String *s)
{
    if (!HAS_SIZE(s, 1, crypto_core_ristretto255_SCALARBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_SCALARBYTES);
    sodium.crypto_core_ristretto255_scalar_negate(bytes_of(output), bytes_of(s));
    return value_string(output);
}

Value php_sodium_crypto_core_ristretto255_scalar_reduce(String *s)
{
    if (!HAS_SIZE(s, 1, crypto_core_ristretto255_NONREDUCEDSCALARBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_SCALARBYTES);
    sodium.crypto_core_ristretto255_scalar_reduce(bytes_of(output), bytes_of(s));
    return value_string(output);
}

Value php_sodium_crypto_core_ristretto255_scalar_invert(String *s)
{
    if (!HAS_SIZE(s, 1, crypto_core_ristretto255_SCALARBYTES))
        return value_thrown();
    String *output = string_alloc(crypto_core_ristretto255_SCALARBYTES);
    Value result =
        output_or_false(output, sodium.crypto_core_ristretto255_scalar_invert(bytes_of(output), bytes_of(s)));
    return result.type == TYPE_STRING ? result : sodium_refuse(1, "must not be zero");
}
