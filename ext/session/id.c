/* Session ids: making them, finding the client's, and passing them on without a cookie. */
#include "base/chars.h"
#include "ext/random/random.h"
#include "ext/session/session.h"
#include "ext/standard/url/rewriter.h"
#include "ext/standard/web/web.h"
#include "vm/array/array.h"
#include "vm/bytecode/decl.h"
#include "vm/interp/variables.h"
#include "vm/request/name.h"

bool session_id_is_valid(const String *id)
{
    for (size_t i = 0; i < id->length; i++) {
        if (!char_is_alnum(id->data[i]) && id->data[i] != ',' && id->data[i] != '-')
            return false;
    }
    return id->length && id->length <= MAX_SESSION_ID_LENGTH;
}

String *session_random_id(void)
{
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ,-";
    String *id = string_alloc((size_t)ini_int(&ini_session_id_length));
    if (!random_fill_secure(id->data, id->length)) {
        string_release(id);
        return NULL;
    }
    for (size_t i = 0; i < id->length; i++)
        id->data[i] = digits[(unsigned char)id->data[i] % (1U << ini_int(&ini_session_id_bits))];
    return id;
}

/* As the script has left it. Borrowed; NULL if there is none. */
static String *id_in(String *superglobal)
{
    const Value *variables = variables_find(globals_table(), superglobal);
    if (!variables || value_deref(*variables).type != TYPE_ARRAY)
        return NULL;
    const Value *id = array_find_string(value_deref(*variables).array, ini_string(&ini_session_name));
    return id && value_deref(*id).type == TYPE_STRING ? value_deref(*id).string : NULL;
}

static bool comes_from_elsewhere(void)
{
    const String *wanted = ini_string(&ini_session_referer_check),
                 *referer = server_variable(SPAN("HTTP_REFERER"));
    return wanted->length && referer && referer->length && !strstr(referer->data, wanted->data);
}

String *session_offered_id(IdSource *source)
{
    String *id = ini_bool(&ini_session_use_cookies) ? id_in(LITERAL("_COOKIE")) : NULL;
    *source = id ? ID_FROM_COOKIE : ID_FROM_FORM;
    if (!ini_bool(&ini_session_only_cookies)) {
        id = id ? id : id_in(LITERAL("_GET"));
        id = id ? id : id_in(LITERAL("_POST"));
        id = id && !comes_from_elsewhere() ? id : NULL;
    }
    if (!id)
        *source = ID_FROM_NOWHERE;
    return id ? string_retain(id) : NULL;
}

typedef struct Deprecation {
    AttributeList list;
    Attribute attribute;
    AttributeArgument arguments[2];
} Deprecation;

static void start_deprecation(void *state)
{
    Deprecation *note = state;
    note->arguments[0] = (AttributeArgument){LITERAL("since"), {value_string(LITERAL("8.4"))}};
    note->arguments[1] = (AttributeArgument){LITERAL("message"),
                                             {value_string(LITERAL("as GET/POST sessions were deprecated"))}};
    NameRef name = {LITERAL("Deprecated"), name_intern(NAME_CLASS, SPAN("Deprecated"))};
    note->attribute = (Attribute){name, 0, COUNT_OF(note->arguments), note->arguments};
    note->list = (AttributeList){1, &note->attribute};
}

static RequestState deprecation_state = {.size = sizeof(Deprecation), .init = start_deprecation};

/* Compiled code counts on a constant, so SID keeps the first value that a request gives it. */
void session_publish_id(String *id, bool is_in_cookie)
{
    String *name = ini_string(&ini_session_name);
    bool may_be_in_urls = !ini_bool(&ini_session_only_cookies);
    if (constant_peek(SPAN("SID")).type == TYPE_UNDEF) {
        String *pair =
            may_be_in_urls && !is_in_cookie ? string_printf("%s=%s", name->data, id->data) : string_empty();
        constant_declare(LITERAL("SID"), value_string(pair), request_state(&deprecation_state));
    }
    bool has_cookie = ini_bool(&ini_session_use_cookies) && id_in(LITERAL("_COOKIE"));
    if (may_be_in_urls && ini_bool(&ini_session_trans_sid) && !has_cookie) {
        rewriter_reset_variables(REWRITER_OF_SESSION);
        rewriter_add_variable(REWRITER_OF_SESSION, name, id);
    }
}
