/* Keys as the numbers that they consist of: openssl_pkey_get_details, and the way back. */
#include "ext/openssl/keys/key.stub.h"
#include "ext/openssl/settings.h"

typedef struct Component {
    const char *name, *parameter; /* PHP's and OpenSSL's */
} Component;

static const Component rsa_components[] = {{"n", OSSL_PKEY_PARAM_RSA_N},
                                           {"e", OSSL_PKEY_PARAM_RSA_E},
                                           {"d", OSSL_PKEY_PARAM_RSA_D},
                                           {"p", OSSL_PKEY_PARAM_RSA_FACTOR1},
                                           {"q", OSSL_PKEY_PARAM_RSA_FACTOR2},
                                           {"dmp1", OSSL_PKEY_PARAM_RSA_EXPONENT1},
                                           {"dmq1", OSSL_PKEY_PARAM_RSA_EXPONENT2},
                                           {"iqmp", OSSL_PKEY_PARAM_RSA_COEFFICIENT1},
                                           {0}};
static const Component field_components[] = {
    {"p", OSSL_PKEY_PARAM_FFC_P},         {"q", OSSL_PKEY_PARAM_FFC_Q},
    {"g", OSSL_PKEY_PARAM_FFC_G},         {"priv_key", OSSL_PKEY_PARAM_PRIV_KEY},
    {"pub_key", OSSL_PKEY_PARAM_PUB_KEY}, {0}};
static const Component point_components[] = {
    {"x", OSSL_PKEY_PARAM_EC_PUB_X}, {"y", OSSL_PKEY_PARAM_EC_PUB_Y}, {"d", OSSL_PKEY_PARAM_PRIV_KEY}, {0}};
static const Component curve_components[] = {{"p", OSSL_PKEY_PARAM_EC_P},
                                             {"a", OSSL_PKEY_PARAM_EC_A},
                                             {"b", OSSL_PKEY_PARAM_EC_B},
                                             {"order", OSSL_PKEY_PARAM_EC_ORDER},
                                             {"cofactor", OSSL_PKEY_PARAM_EC_COFACTOR},
                                             {0}};
static const Component raw_components[] = {
    {"priv_key", OSSL_PKEY_PARAM_PRIV_KEY}, {"pub_key", OSSL_PKEY_PARAM_PUB_KEY}, {0}};

static size_t byte_count(const BIGNUM *number)
{
    return ((size_t)crypto.BN_num_bits(number) + 7) / 8;
}

static void describe_curve(Array **fields, const EVP_PKEY *key)
{
    char text[80];
    if (!crypto.EVP_PKEY_get_utf8_string_param(key, OSSL_PKEY_PARAM_GROUP_NAME, text, sizeof(text), NULL))
        return;
    array_set_field(fields, "curve_name", value_from_chars(text));
    const ASN1_OBJECT *id = crypto.OBJ_nid2obj(crypto.OBJ_sn2nid(text));
    if (id && crypto.OBJ_obj2txt(text, sizeof(text), id, true) > 0)
        array_set_field(fields, "curve_oid", value_from_chars(text));
}

static Array *describe_key(Scope *scope, const EVP_PKEY *key, KeyType type)
{
    Array *fields = array_empty();
    if (type == KEY_EC)
        describe_curve(&fields, key);
    const Component *each = type == KEY_RSA  ? rsa_components
                            : type < KEY_EC  ? field_components
                            : type == KEY_EC ? point_components
                                             : raw_components;
    for (; each->name; each++) {
        BIGNUM *number = NULL;
        unsigned char raw[64];
        size_t length;
        if (type > KEY_EC &&
            crypto.EVP_PKEY_get_octet_string_param(key, each->parameter, raw, sizeof(raw), &length))
            array_set_span(&fields, span_of(each->name), value_from_bytes(raw, length));
        if (type > KEY_EC || (type == KEY_DH && *each->name == 'q') ||
            !crypto.EVP_PKEY_get_bn_param(key, each->parameter, &number))
            continue;
        String *bytes = string_alloc(byte_count(OWN(scope, number, crypto.BN_clear_free)));
        crypto.BN_bn2bin(number, bytes_of(bytes));
        array_set_span(&fields, span_of(each->name), value_string(bytes));
    }
    return fields;
}

Value php_openssl_pkey_get_details(Object *key)
{
    SCOPED scope = {0};
    const EVP_PKEY *subject = key_in_object(key);
    BIO *pem = scope_begin(&scope) ? open_memory(&scope) : NULL;
    if (!pem || !crypto.PEM_write_bio_PUBKEY(pem, subject))
        return value_bool(false);
    Array *details = array_empty();
    array_set_field(&details, "bits", value_int(crypto.EVP_PKEY_get_bits(subject)));
    array_set_field(&details, "key", contents_of(pem));
    int type = crypto.EVP_PKEY_is_a(subject, "SM2") ? KEY_EC : -1;
    for (int i = 0; i < KEY_TYPE_COUNT; i++)
        type = crypto.EVP_PKEY_is_a(subject, key_type_names[i]) ? i : type;
    crypto.ERR_set_mark();
    if (type >= 0)
        array_set_span(&details, span_of(key_type_names[type]),
                       value_array(describe_key(&scope, subject, type)));
    crypto.ERR_pop_to_mark();
    array_set_field(&details, "type", value_int(type));
    return value_array(details);
}

/* Building a key */

typedef struct Recipe {
    Scope *scope;
    const Array *given;
    OSSL_PARAM_BLD *builder;
    KeyType type;
} Recipe;

static BIGNUM *number_named(const Recipe *recipe, const char *name)
{
    const String *bytes = string_option(recipe->given, name);
    return bytes && bytes->length < INT32_MAX
               ? OWN(recipe->scope, crypto.BN_bin2bn(bytes_of(bytes), (int)bytes->length, NULL),
                     crypto.BN_clear_free)
               : NULL;
}

static void add_numbers(const Recipe *recipe, const Component *components)
{
    for (; components->name; components++) {
        const BIGNUM *number = number_named(recipe, components->name);
        if (number)
            crypto.OSSL_PARAM_BLD_push_BN(recipe->builder, components->parameter, number);
    }
}

static void add_bytes(const Recipe *recipe, const char *parameter, const String *bytes)
{
    if (bytes && bytes->length)
        crypto.OSSL_PARAM_BLD_push_octet_string(recipe->builder, parameter, bytes->data, bytes->length);
}

static OSSL_PARAM *finish_recipe(const Recipe *recipe)
{
    return OWN(recipe->scope, crypto.OSSL_PARAM_BLD_to_param(recipe->builder), crypto.OSSL_PARAM_free);
}

static EVP_PKEY *cook(const Recipe *recipe, const char *name, OSSL_PARAM *parameters)
{
    EVP_PKEY_CTX *context =
        OWN(recipe->scope, crypto.EVP_PKEY_CTX_new_from_name(NULL, name, NULL), crypto.EVP_PKEY_CTX_free);
    EVP_PKEY *key = NULL;
    if (context && parameters && crypto.EVP_PKEY_fromdata_init(context) > 0)
        crypto.EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, parameters);
    return OWN(recipe->scope, key, crypto.EVP_PKEY_free);
}

static Value build_rsa(const Recipe *recipe)
{
    if (!string_option(recipe->given, "n") || !string_option(recipe->given, "d"))
        return value_bool(false);
    /* OpenSSL takes the factors only with all three numbers that follow from them. */
    bool is_complete = true;
    for (const Component *each = rsa_components; each->name; each++)
        is_complete &= string_option(recipe->given, each->name) != NULL;
    add_numbers(recipe, is_complete
                            ? rsa_components
                            : (Component[]){rsa_components[0], rsa_components[1], rsa_components[2], {0}});
    return new_key_object(cook(recipe, "RSA", finish_recipe(recipe)), KEY_PRIVATE);
}

static Value build_over_field(const Recipe *recipe)
{
    BIGNUM *prime = number_named(recipe, "p"), *generator = number_named(recipe, "g"),
           *secret = number_named(recipe, "priv_key");
    bool has_public = string_option(recipe->given, "pub_key");
    if (!prime || !generator || (recipe->type == KEY_DSA && !string_option(recipe->given, "q")))
        return value_bool(false);
    add_numbers(recipe, field_components);
    if (secret && !has_public) {
        BIGNUM *power = OWN(recipe->scope, crypto.BN_new(), crypto.BN_clear_free);
        if (!crypto.BN_mod_exp_mont_consttime(power, generator, secret, prime,
                                              OWN(recipe->scope, crypto.BN_CTX_new(), crypto.BN_CTX_free),
                                              NULL))
            return value_bool(false);
        crypto.OSSL_PARAM_BLD_push_BN(recipe->builder, OSSL_PKEY_PARAM_PUB_KEY, power);
    }
    EVP_PKEY *key = cook(recipe, key_type_names[recipe->type], finish_recipe(recipe));
    return new_key_object(secret || has_public ? key : generate_key_like(recipe->scope, key),
                          has_public && !secret ? KEY_PUBLIC : KEY_PRIVATE);
}

/* In the uncompressed form; NULL unless both coordinates are there and fit. */
static String *encode_point(const Recipe *recipe, const char *x_name, const char *y_name, size_t size)
{
    const BIGNUM *x = number_named(recipe, x_name), *y = number_named(recipe, y_name);
    String *point = scope_own_string(recipe->scope, string_alloc(1 + 2 * size));
    point->data[0] = POINT_CONVERSION_UNCOMPRESSED;
    return x && y && crypto.BN_bn2binpad(x, bytes_of(point) + 1, (int)size) > 0 &&
                   crypto.BN_bn2binpad(y, bytes_of(point) + 1 + size, (int)size) > 0
               ? point
               : NULL;
}

/* False after a warning. */
static bool add_curve(const Recipe *recipe, const String *name)
{
    if (name && crypto.OBJ_sn2nid(name->data) == NID_undef)
        return complain("Unknown elliptic curve (short) name %s", name->data);
    if (name)
        return crypto.OSSL_PARAM_BLD_push_utf8_string(recipe->builder, OSSL_PKEY_PARAM_GROUP_NAME, name->data,
                                                      0);
    const BIGNUM *prime = number_named(recipe, "p");
    if (!prime || !string_option(recipe->given, "a") || !string_option(recipe->given, "b") ||
        !string_option(recipe->given, "order"))
        return complain(prime ? "Missing params: curve_name or p, a, b, order"
                              : "Missing params: curve_name");
    const String *generator = string_option(recipe->given, "generator");
    generator = generator ? generator : encode_point(recipe, "g_x", "g_y", byte_count(prime));
    if (!generator)
        return complain("Missing params: generator or g_x and g_y");
    add_numbers(recipe, curve_components);
    add_bytes(recipe, OSSL_PKEY_PARAM_EC_GENERATOR, generator);
    add_bytes(recipe, OSSL_PKEY_PARAM_EC_SEED, string_option(recipe->given, "seed"));
    return crypto.OSSL_PARAM_BLD_push_utf8_string(recipe->builder, OSSL_PKEY_PARAM_EC_FIELD_TYPE,
                                                  SN_X9_62_prime_field, 0);
}

static String *public_point(const Recipe *recipe, const EC_GROUP *group, const BIGNUM *secret)
{
    size_t size = ((size_t)crypto.EC_GROUP_get_degree(group) + 7) / 8;
    if (!secret)
        return encode_point(recipe, "x", "y", size);
    EC_POINT *point = OWN(recipe->scope, crypto.EC_POINT_new(group), crypto.EC_POINT_free);
    String *bytes = scope_own_string(recipe->scope, string_alloc(1 + 2 * size));
    return crypto.EC_POINT_mul(group, point, secret, NULL, NULL, NULL) &&
                   crypto.EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED, bytes_of(bytes),
                                             bytes->length, NULL) == bytes->length
               ? bytes
               : NULL;
}

static Value build_on_curve(const Recipe *recipe)
{
    const String *name = string_option(recipe->given, "curve_name");
    name = name && name->length ? name : NULL;
    const OSSL_PARAM *curve = add_curve(recipe, name) ? finish_recipe(recipe) : NULL;
    EC_GROUP *group =
        curve ? OWN(recipe->scope, crypto.EC_GROUP_new_from_params(curve, NULL, NULL), crypto.EC_GROUP_free)
              : NULL;
    if (!group || !add_curve(recipe, name))
        return value_bool(false);
    const BIGNUM *secret = number_named(recipe, "d");
    const String *point = public_point(recipe, group, secret);
    if (!point && (secret || string_option(recipe->given, "x")))
        return value_bool(false);
    if (secret)
        crypto.OSSL_PARAM_BLD_push_BN(recipe->builder, OSSL_PKEY_PARAM_PRIV_KEY, secret);
    add_bytes(recipe, OSSL_PKEY_PARAM_PUB_KEY, point);
    EVP_PKEY *key = cook(recipe, name && string_is(name, "SM2") ? "SM2" : "EC", finish_recipe(recipe));
    return new_key_object(point ? key : generate_key_like(recipe->scope, key),
                          point && !secret ? KEY_PUBLIC : KEY_PRIVATE);
}

static Value build_raw(const Recipe *recipe)
{
    const String *secret = string_option(recipe->given, "priv_key"),
                 *known = string_option(recipe->given, "pub_key");
    if (!secret && !known)
        return new_key_object(generate_key(recipe->scope, &(Settings){.key_type = recipe->type}),
                              KEY_PRIVATE);
    add_bytes(recipe, OSSL_PKEY_PARAM_PRIV_KEY, secret);
    add_bytes(recipe, OSSL_PKEY_PARAM_PUB_KEY, known);
    return new_key_object(cook(recipe, key_type_names[recipe->type], finish_recipe(recipe)),
                          secret ? KEY_PRIVATE : KEY_PUBLIC);
}

Value php_openssl_pkey_new(Array *options)
{
    SCOPED scope = {0};
    if (!scope_begin(&scope))
        return value_thrown();
    for (KeyType type = 0; type < KEY_TYPE_COUNT; type++) {
        Value given = option_named(options, key_type_names[type]);
        if (given.type != TYPE_ARRAY)
            continue;
        Recipe recipe = {&scope, given.array,
                         OWN(&scope, crypto.OSSL_PARAM_BLD_new(), crypto.OSSL_PARAM_BLD_free), type};
        return (type == KEY_RSA  ? build_rsa
                : type < KEY_EC  ? build_over_field
                : type == KEY_EC ? build_on_curve
                                 : build_raw)(&recipe);
    }
    Settings settings;
    return new_key_object(settings_read(&scope, &settings, options) ? generate_key(&scope, &settings) : NULL,
                          KEY_PRIVATE);
}
