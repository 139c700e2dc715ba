/* TLS for sockets, with the context options of the wrapper "ssl". */
#include "ext/standard/network/tls.h"

#include "ext/openssl/openssl.h"
#include "ext/openssl/openssl.stub.h"
#include "ext/standard/stream/wrapper.h"
#include "vm/request/ini.h"
#include "vm/request/name.h"

#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>

INI_SETTING(ini_openssl_cafile, .name = "openssl.cafile", .extension = "openssl", .access = INI_PERDIR);
INI_SETTING(ini_openssl_capath, .name = "openssl.capath", .extension = "openssl", .access = INI_PERDIR);

enum { DEFAULT_VERIFY_DEPTH = 9, LONGEST_PROTOCOL_LIST = 512 };

/* It may outlive the request, so nothing in it is on the request's heap. */
struct TlsSession {
    SSL *connection;
    int descriptor;
    bool is_server, allows_self_signed, has_failed;
    int64_t greatest_depth;
    char *peer_name; /* or NULL */
    unsigned char protocols[LONGEST_PROTOCOL_LIST];
    unsigned protocols_length;
    SSL_CTX **named_contexts; /* a server's other certificates */
    char **names;
    size_t named_count;
};

/* A BIO that never blocks and raises no SIGPIPE, whatever the socket's mode. */

static BIO_METHOD *socket_method;

static int note_retry(BIO *bio, ssize_t result, int direction)
{
    crypto.BIO_clear_flags(bio, BIO_FLAGS_RWS | BIO_FLAGS_SHOULD_RETRY);
    if (result < 0 && (errno == EAGAIN || errno == EINTR || errno == ENOTCONN))
        crypto.BIO_set_flags(bio, direction | BIO_FLAGS_SHOULD_RETRY);
    return (int)result;
}

static int read_bio(BIO *bio, char *bytes, int count)
{
    const TlsSession *session = crypto.BIO_get_data(bio);
    return note_retry(bio, recv(session->descriptor, bytes, (size_t)count, MSG_DONTWAIT), BIO_FLAGS_READ);
}

static int write_bio(BIO *bio, const char *bytes, int count)
{
    const TlsSession *session = crypto.BIO_get_data(bio);
    return note_retry(bio, send(session->descriptor, bytes, (size_t)count, MSG_DONTWAIT | MSG_NOSIGNAL),
                      BIO_FLAGS_WRITE);
}

static long control_bio(BIO *bio, int command, long number, void *pointer)
{
    return command == BIO_CTRL_FLUSH;
}

static void set_up_library(void)
{
    socket_method = crypto.BIO_meth_new(BIO_TYPE_SOURCE_SINK, "socket stream");
    crypto.BIO_meth_set_read(socket_method, read_bio);
    crypto.BIO_meth_set_write(socket_method, write_bio);
    crypto.BIO_meth_set_ctrl(socket_method, control_bio);
}

SHARED_LIBRARY_DEFINE(ssl, SSL_SYMBOLS, "libssl.so.3", set_up_library);

/* Setting up */

typedef struct Setup {
    Scope *scope;
    const Array *options;
    TlsSession *session;
} Setup;

/* Held by the scope, since a warning may change the context. */
static const Array *options_of(Scope *scope, const Resource *context)
{
    Array *options = array_retain(context_options(context, "ssl"));
    array_append(&scope->held, value_array(options));
    return options;
}

static bool flag_option(const Setup *setup, const char *name, bool otherwise)
{
    Value option = option_named(setup->options, name);
    return option.type == TYPE_UNDEF ? otherwise : value_to_bool(option);
}

static const String *text_option(const Setup *setup, const char *name)
{
    Value option = option_named(setup->options, name);
    return option.type <= TYPE_NULL ? NULL : scope_own_string(setup->scope, value_to_string(option));
}

static TlsSession *session_of(const SSL *connection)
{
    return ssl.SSL_get_ex_data(connection, 0);
}

static int judge_certificate(int is_good, X509_STORE_CTX *store)
{
    const TlsSession *session =
        session_of(crypto.X509_STORE_CTX_get_ex_data(store, ssl.SSL_get_ex_data_X509_STORE_CTX_idx()));
    if (crypto.X509_STORE_CTX_get_error_depth(store) > session->greatest_depth) {
        crypto.X509_STORE_CTX_set_error(store, X509_V_ERR_CERT_CHAIN_TOO_LONG);
        return false;
    }
    return is_good || (session->allows_self_signed &&
                       crypto.X509_STORE_CTX_get_error(store) == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT);
}

/* By any wrapper that is not remote, so that it may lie in an archive. */
static bool trust_file(const Setup *setup, SSL_CTX *context, const String *path)
{
    const StreamWrapper *wrapper = !string_has_nul(path) && path->length ? wrapper_for(path, false) : NULL;
    if (wrapper && wrapper->is_url)
        return complain("remote cafile streams are disabled for security purposes");
    const String *pem = wrapper ? scope_own_string(setup->scope, stream_read_file((String *)path, 0)) : NULL;
    BIO *input = pem ? open_bytes(setup->scope, string_span(pem)) : NULL;
    if (!input) {
        raise_warning("failed loading cafile stream: `%s'", path->data);
        return false;
    }
    int count = 0;
    for (X509 *next; (next = crypto.PEM_read_bio_X509_AUX(input, NULL, give_passphrase, NULL)); count++) {
        crypto.X509_STORE_add_cert(ssl.SSL_CTX_get_cert_store(context), next);
        if (setup->session->is_server)
            ssl.SSL_CTX_add_client_CA(context, next);
        crypto.X509_free(next);
    }
    crypto.ERR_clear_error();
    return count || complain("no valid certs found cafile stream: `%s'", path->data);
}

static bool set_up_verification(const Setup *setup, SSL_CTX *context)
{
    bool is_server = setup->session->is_server;
    if (!flag_option(setup, "verify_peer", !is_server))
        return true;
    setup->session->allows_self_signed = flag_option(setup, "allow_self_signed", false);
    ssl.SSL_CTX_set_verify(context, SSL_VERIFY_PEER, judge_certificate);
    setup->session->greatest_depth =
        int_or(option_named(setup->options, "verify_depth"), DEFAULT_VERIFY_DEPTH);

    const String *file = text_option(setup, "cafile"), *folder = text_option(setup, "capath");
    const char *own_file = ini_string(&ini_openssl_cafile)->data;
    const char *path = folder ? checked_path(setup->scope, folder, 0) : ini_string(&ini_openssl_capath)->data;
    if (!path || (file && !trust_file(setup, context, file)))
        return false;
    if (!file && *own_file && !ssl.SSL_CTX_load_verify_file(context, own_file))
        return complain("failed loading cafile stream: `%s'", own_file);
    if (*path)
        return ssl.SSL_CTX_load_verify_dir(context, path);
    return file || *own_file || ssl.SSL_CTX_set_default_verify_paths(context) ||
           complain("Unable to set default verify locations and no CA settings specified");
}

static bool use_certificate(const Setup *setup, SSL_CTX *context, const String *chain, const String *key)
{
    const char *chain_path = checked_path(setup->scope, chain, 0);
    const char *key_path = key ? checked_path(setup->scope, key, 0) : chain_path;
    ssl.SSL_CTX_set_default_passwd_cb(context, give_passphrase);
    if (!chain_path || ssl.SSL_CTX_use_certificate_chain_file(context, chain_path) != 1)
        return complain("Unable to set local cert chain file `%s'; Check that your cafile/capath settings "
                        "include details of your certificate and its issuer",
                        chain->data);
    ssl.SSL_CTX_set_default_passwd_cb_userdata(context, (void *)text_option(setup, "passphrase"));
    bool is_read = key_path && ssl.SSL_CTX_use_PrivateKey_file(context, key_path, SSL_FILETYPE_PEM) == 1;
    ssl.SSL_CTX_set_default_passwd_cb_userdata(context, NULL);
    return is_read || complain("Unable to set private key file `%s'", (key ? key : chain)->data);
}

/* A star stands for one label, or for part of one. */
static bool name_matches(const char *pattern, const char *name)
{
    const char *star = strchr(pattern, '*');
    if (!star || memchr(pattern, '.', (size_t)(star - pattern)))
        return strcasecmp(pattern, name) == 0;
    size_t head = (size_t)(star - pattern), tail = strlen(star + 1), length = strlen(name);
    return length >= head + tail && strncasecmp(pattern, name, head) == 0 &&
           strcasecmp(star + 1, name + length - tail) == 0 && !memchr(name + head, '.', length - head - tail);
}

static int choose_certificate(SSL *connection, int *alert, void *unused)
{
    const TlsSession *session = session_of(connection);
    const char *wanted = ssl.SSL_get_servername(connection, TLSEXT_NAMETYPE_host_name);
    for (size_t i = 0; wanted && i < session->named_count; i++) {
        if (name_matches(session->names[i], wanted))
            return ssl.SSL_set_SSL_CTX(connection, session->named_contexts[i]) ? SSL_TLSEXT_ERR_OK
                                                                               : SSL_TLSEXT_ERR_ALERT_FATAL;
    }
    return SSL_TLSEXT_ERR_NOACK;
}

static int choose_protocol(SSL *connection, const unsigned char **chosen, unsigned char *length,
                           const unsigned char *offered, unsigned offered_length, void *unused)
{
    const TlsSession *session = session_of(connection);
    return session->protocols_length && offered_length &&
                   ssl.SSL_select_next_proto((unsigned char **)chosen, length, session->protocols,
                                             session->protocols_length, offered,
                                             offered_length) == OPENSSL_NPN_NEGOTIATED
               ? SSL_TLSEXT_ERR_OK
               : SSL_TLSEXT_ERR_NOACK;
}

static bool add_named_certificates(const Setup *setup, SSL_CTX *context)
{
    Value certificates = option_named(setup->options, "SNI_server_certs");
    if (certificates.type == TYPE_UNDEF || !flag_option(setup, "SNI_enabled", true))
        return true;
    if (certificates.type != TYPE_ARRAY || !array_count(certificates.array))
        return complain("SNI_server_certs requires an array mapping host names to cert paths");
    TlsSession *session = setup->session;
    session->names = (char **)checked_calloc(array_count(certificates.array), sizeof(char *));
    session->named_contexts = (SSL_CTX **)checked_calloc(array_count(certificates.array), sizeof(SSL_CTX *));
    array_each(entry, certificates.array) {
        Value given = entry_value(entry);
        const Array *pair = given.type == TYPE_ARRAY ? given.array : NULL;
        const String *chain = given.type == TYPE_STRING ? given.string : string_option(pair, "local_cert");
        if (!entry_key(entry).string || !chain)
            return complain(chain ? "SNI_server_certs array requires string host name keys"
                                  : "local_cert not present in the array");
        session->names[session->named_count] = strdup(entry_key(entry).string->data);
        SSL_CTX *named = session->named_contexts[session->named_count++] =
            ssl.SSL_CTX_new(ssl.TLS_server_method());
        ssl.SSL_CTX_set_alpn_select_cb(named, choose_protocol, NULL);
        ssl.SSL_CTX_set1_cert_store(named, ssl.SSL_CTX_get_cert_store(context));
        if (!use_certificate(setup, named, chain, string_option(pair, "local_pk")))
            return false;
    }
    return ssl.SSL_CTX_callback_ctrl(context, SSL_CTRL_SET_TLSEXT_SERVERNAME_CB,
                                     (void (*)(void))choose_certificate);
}

static bool set_up_server(const Setup *setup, SSL_CTX *context)
{
    const String *curve = text_option(setup, "ecdh_curve"), *parameters = text_option(setup, "dh_param");
    if (curve && !ssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_GROUPS_LIST, 0, (void *)curve->data))
        return complain("Invalid ecdh_curve specified");
    BIO *file = parameters ? open_file(setup->scope, parameters, "rb", 0) : NULL;
    EVP_PKEY *group = file ? crypto.PEM_read_bio_Parameters(file, NULL) : NULL;
    if (parameters && !(group && ssl.SSL_CTX_set0_tmp_dh_pkey(context, group))) {
        crypto.EVP_PKEY_free(group);
        return complain("Failed reading DH params");
    }
    ssl.SSL_CTX_set_options(
        context, SSL_OP_NO_RENEGOTIATION |
                     (flag_option(setup, "honor_cipher_order", true) ? SSL_OP_CIPHER_SERVER_PREFERENCE : 0));
    /* Each connection has a context of its own, so no ticket could ever be redeemed. */
    ssl.SSL_CTX_set_num_tickets(context, 0);
    ssl.SSL_CTX_set_alpn_select_cb(context, choose_protocol, NULL);
    return add_named_certificates(setup, context);
}

/* From "h2,http/1.1" to the form on the wire, where each name follows its length. */
static bool read_protocols(const Setup *setup)
{
    const String *list = text_option(setup, "alpn_protocols");
    TlsSession *session = setup->session;
    for (const char *name = list ? list->data : ""; *name; name += *name == ',') {
        size_t length = strcspn(name, ",");
        if (!length || length > UCHAR_MAX || list->length >= LONGEST_PROTOCOL_LIST)
            return complain("Failed parsing comma-separated TLS ALPN protocol list");
        session->protocols[session->protocols_length] = (unsigned char)length;
        memcpy(session->protocols + session->protocols_length + 1, name, length);
        session->protocols_length += (unsigned)length + 1;
        name += length;
    }
    return true;
}

/* From the oldest to the newest version that is asked for. */
static bool limit_versions(const Setup *setup, SSL_CTX *context, int64_t method)
{
    int64_t least = int_or(option_named(setup->options, "min_proto_version"), 0),
            most = int_or(option_named(setup->options, "max_proto_version"), 0);
    int oldest = 0, newest = 0;
    for (int version = TLS1_VERSION; version <= TLS1_3_VERSION; version++) {
        int64_t bit = (int64_t)CRYPTO_TLS_1_0 << (version - TLS1_VERSION);
        if (least ? bit == least : !oldest && method & bit)
            oldest = version;
        if (most ? bit == most : method & bit)
            newest = version;
    }
    if (!newest)
        return complain("SSLv2 and SSLv3 are not supported");
    return ssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_MIN_PROTO_VERSION, oldest, NULL) &&
           ssl.SSL_CTX_ctrl(context, SSL_CTRL_SET_MAX_PROTO_VERSION, newest, NULL);
}

static SSL_CTX *make_context(const Setup *setup, int64_t method)
{
    bool is_server = setup->session->is_server;
    SSL_CTX *context =
        OWN(setup->scope, ssl.SSL_CTX_new(is_server ? ssl.TLS_server_method() : ssl.TLS_client_method()),
            ssl.SSL_CTX_free);
    if (!context)
        return NULL;
    ssl.SSL_CTX_set_options(context,
                            SSL_OP_ALL | (flag_option(setup, "no_ticket", false) ? SSL_OP_NO_TICKET : 0));
    ssl.SSL_CTX_ctrl(context, SSL_CTRL_MODE,
                     SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER, NULL);
    Value level = option_named(setup->options, "security_level");
    if (level.type != TYPE_UNDEF)
        ssl.SSL_CTX_set_security_level(context, (int)value_to_int(level));
    const String *ciphers = text_option(setup, "ciphers"), *chain = text_option(setup, "local_cert");
    if (!ciphers && flag_option(setup, "verify_peer", true))
        ciphers = constant_peek(SPAN("OPENSSL_DEFAULT_STREAM_CIPHERS")).string;
    bool is_ready = limit_versions(setup, context, method) && set_up_verification(setup, context) &&
                    (!ciphers || ssl.SSL_CTX_set_cipher_list(context, ciphers->data)) &&
                    (!chain || use_certificate(setup, context, chain, text_option(setup, "local_pk"))) &&
                    read_protocols(setup) && (!is_server || set_up_server(setup, context));
    return is_ready && !exception_pending() ? context : NULL;
}

static bool is_ip_address(const char *name)
{
    struct in6_addr address;
    return inet_pton(AF_INET, name, &address) == 1 || inet_pton(AF_INET6, name, &address) == 1;
}

static void set_up_client(const Setup *setup, const TlsSession *resumed)
{
    TlsSession *session = setup->session;
    if (session->peer_name && !is_ip_address(session->peer_name) && flag_option(setup, "SNI_enabled", true))
        ssl.SSL_ctrl(session->connection, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
                     session->peer_name);
    if (session->protocols_length)
        ssl.SSL_set_alpn_protos(session->connection, session->protocols, session->protocols_length);
    if (resumed && resumed->connection)
        ssl.SSL_set_session(session->connection, ssl.SSL_get_session(resumed->connection));
    ssl.SSL_set_connect_state(session->connection);
}

static bool start(TlsSession **result, const TlsRequest *wish)
{
    SCOPED scope = {0};
    if (!scope_begin(&scope) || !SHARED_LIBRARY_REQUIRE(ssl))
        return false;
    TlsSession *session = *result = checked_calloc(1, sizeof(TlsSession));
    *session = (TlsSession){.descriptor = wish->descriptor, .is_server = !(wish->method & CRYPTO_CLIENT)};
    Setup setup = {&scope, options_of(&scope, wish->context), session};
    const String *name = text_option(&setup, "peer_name");
    name = name || session->is_server ? name : wish->host;
    session->peer_name = name && !string_has_nul(name) ? strdup(name->data) : NULL;
    SSL_CTX *context = make_context(&setup, wish->method);
    session->connection = context ? ssl.SSL_new(context) : NULL;
    if (!session->connection)
        return false;
    BIO *bio = crypto.BIO_new(socket_method);
    crypto.BIO_set_data(bio, session);
    crypto.BIO_set_init(bio, true);
    ssl.SSL_set_bio(session->connection, bio, bio);
    ssl.SSL_set_ex_data(session->connection, 0, session);
    if (session->is_server)
        ssl.SSL_set_accept_state(session->connection);
    else
        set_up_client(&setup, wish->resumed);
    return true;
}

/* Running */

static void report_failure(int kind, int failure)
{
    if (!crypto.ERR_peek_error()) {
        builtin_warning("SSL: %s", failure ? strerror(failure) : "The connection was closed");
        return;
    }
    StringBuilder lines = {0};
    for (unsigned long code; (code = crypto.ERR_get_error());) {
        char line[256];
        crypto.ERR_error_string_n(code, line, sizeof(line));
        builder_printf(&lines, "\n%s", line);
    }
    builtin_warning("SSL operation failed with code %d. OpenSSL Error messages:%.*s", kind,
                    SPAN_ARGS(builder_span(&lines)));
    builder_discard(&lines);
}

static void begin_step(void)
{
    crypto.ERR_clear_error();
    errno = 0;
}

/* Many peers close without a word, and so that counts as the end. */
static TlsStep outcome_of(TlsSession *session, int result, bool complains)
{
    int failure = errno, kind = ssl.SSL_get_error(session->connection, result);
    if (result > 0)
        return (TlsStep){result};
    if (kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE)
        return (TlsStep){-1, kind == SSL_ERROR_WANT_READ ? POLLIN : POLLOUT};
    if (kind == SSL_ERROR_ZERO_RETURN || (kind == SSL_ERROR_SYSCALL && !failure && !crypto.ERR_peek_error()))
        return (TlsStep){0};
    session->has_failed = true;
    if (complains)
        report_failure(kind, failure);
    crypto.ERR_clear_error();
    return (TlsStep){-1};
}

static TlsStep read_bytes(TlsSession *session, char *bytes, size_t count, bool peeks)
{
    begin_step();
    return outcome_of(
        session, (peeks ? ssl.SSL_peek : ssl.SSL_read)(session->connection, bytes, (int)MIN(count, INT_MAX)),
        !peeks);
}

static TlsStep write_bytes(TlsSession *session, Span bytes)
{
    begin_step();
    return outcome_of(session,
                      ssl.SSL_write(session->connection, bytes.data, (int)MIN(bytes.length, INT_MAX)), true);
}

static bool has_fingerprint(const X509 *certificate, const char *digest, Value expected)
{
    String *actual =
        expected.type == TYPE_STRING ? certificate_fingerprint(certificate, digest, false) : NULL;
    bool matches = actual && string_equal_folded(actual, expected.string);
    string_release_nullable(actual);
    return matches;
}

static bool check_fingerprints(const X509 *certificate, Value expected)
{
    bool matches = expected.type == TYPE_ARRAY && array_count(expected.array);
    if (expected.type == TYPE_STRING)
        matches = has_fingerprint(certificate, expected.string->length == 32 ? "md5" : "sha1", expected);
    array_each(entry, expected.type == TYPE_ARRAY ? expected.array : array_empty())
        matches = matches && entry_key(entry).string &&
                  has_fingerprint(certificate, entry_key(entry).string->data, entry_value(entry));
    return matches || complain("peer_fingerprint match failure");
}

static bool check_name(X509 *certificate, const char *name)
{
    if (!name)
        return complain("Unable to verify the peer's name, since none is known; set peer_name");
    if (is_ip_address(name) ? crypto.X509_check_ip_asc(certificate, name, 0) == 1
                            : crypto.X509_check_host(certificate, name, 0, 0, NULL) == 1)
        return true;

    char common[256] = "";
    int length = crypto.X509_NAME_get_text_by_NID(crypto.X509_get_subject_name(certificate), NID_commonName,
                                                  common, sizeof(common));
    if (length != (int)strlen(name) || strcasecmp(common, name) != 0)
        return complain("Peer certificate CN=`%s' did not match expected CN=`%s'", common, name);
    return crypto.X509_get_ext_by_NID(certificate, NID_subject_alt_name, -1) < 0 ||
           complain("Peer certificate subjectAltName did not match expected name `%s'", name);
}

static void capture_certificates(const Setup *setup, Resource *context, X509 *certificate)
{
    if (certificate && flag_option(setup, "capture_peer_cert", false))
        context_set_option(context, "ssl", "peer_certificate", new_certificate_object(certificate));
    if (!flag_option(setup, "capture_peer_cert_chain", false))
        return;
    const CertificateStack *chain = ssl.SSL_get_peer_cert_chain(setup->session->connection);
    Array *list = array_empty();
    for (int i = 0; i < stack_count(chain); i++)
        array_append(&list, new_certificate_object(stack_item(chain, i)));
    context_set_option(context, "ssl", "peer_certificate_chain",
                       array_count(list) ? value_array(list) : value_null());
}

/* The chain was verified during the handshake. */
static bool accept_peer(TlsSession *session, Resource *context)
{
    SCOPED scope = {0};
    if (!scope_begin(&scope))
        return false;
    Setup setup = {&scope, options_of(&scope, context), session};
    X509 *certificate = ssl.SSL_get0_peer_certificate(session->connection);
    capture_certificates(&setup, context, certificate);
    Value fingerprints = option_named(setup.options, "peer_fingerprint");
    bool checks_name = flag_option(&setup, "verify_peer_name", !session->is_server) &&
                       (!session->is_server || session->peer_name);
    if (!certificate)
        return !(checks_name || fingerprints.type != TYPE_UNDEF ||
                 flag_option(&setup, "verify_peer", !session->is_server)) ||
               complain("Could not get peer certificate");
    return (fingerprints.type == TYPE_UNDEF || check_fingerprints(certificate, fingerprints)) &&
           (!checks_name || check_name(certificate, session->peer_name));
}

static TlsStep shake_hands(TlsSession *session, Resource *context)
{
    begin_step();
    TlsStep step = outcome_of(session, ssl.SSL_do_handshake(session->connection), true);
    return step.count > 0 && !accept_peer(session, context) ? (TlsStep){-1} : step;
}

static bool has_pending(const TlsSession *session)
{
    return ssl.SSL_pending(session->connection) > 0;
}

static Array *describe(const TlsSession *session)
{
    const SSL_CIPHER *cipher = ssl.SSL_get_current_cipher(session->connection);
    const unsigned char *protocol;
    unsigned length;
    ssl.SSL_get0_alpn_selected(session->connection, &protocol, &length);
    Array *facts = array_empty();
    array_set_field(&facts, "protocol", value_from_chars(ssl.SSL_get_version(session->connection)));
    array_set_field(&facts, "cipher_name", value_from_chars(ssl.SSL_CIPHER_get_name(cipher)));
    array_set_field(&facts, "cipher_bits", value_int(ssl.SSL_CIPHER_get_bits(cipher, NULL)));
    array_set_field(&facts, "cipher_version", value_from_chars(ssl.SSL_CIPHER_get_version(cipher)));
    if (length)
        array_set_field(&facts, "alpn_protocol", value_from_bytes(protocol, length));
    return facts;
}

static void end(TlsSession *session)
{
    if (session->connection && !session->has_failed)
        ssl.SSL_shutdown(session->connection);
    crypto.ERR_clear_error();
    ssl.SSL_free(session->connection);
    for (size_t i = 0; i < session->named_count; i++) {
        ssl.SSL_CTX_free(session->named_contexts[i]);
        free(session->names[i]);
    }
    free((void *)session->named_contexts);
    free((void *)session->names);
    free(session->peer_name);
    free(session);
}

/* A weak reference links nothing in; the builtin below brings this file along. */
const TlsProvider tls_provider = {start, shake_hands, read_bytes, write_bytes, has_pending, describe, end};

Value php_openssl_get_cert_locations(void)
{
    if (!SHARED_LIBRARY_REQUIRE(crypto))
        return value_thrown();
    Array *locations = array_empty();
    array_set_field(&locations, "default_cert_file", value_from_chars(crypto.X509_get_default_cert_file()));
    array_set_field(&locations, "default_cert_file_env",
                    value_from_chars(crypto.X509_get_default_cert_file_env()));
    array_set_field(&locations, "default_cert_dir", value_from_chars(crypto.X509_get_default_cert_dir()));
    array_set_field(&locations, "default_cert_dir_env",
                    value_from_chars(crypto.X509_get_default_cert_dir_env()));
    array_set_field(&locations, "default_private_dir",
                    value_from_chars(crypto.X509_get_default_private_dir()));
    array_set_field(&locations, "default_default_cert_area",
                    value_from_chars(crypto.X509_get_default_cert_area()));
    array_set_field(&locations, "ini_cafile", value_string(string_retain(ini_string(&ini_openssl_cafile))));
    array_set_field(&locations, "ini_capath", value_string(string_retain(ini_string(&ini_openssl_capath))));
    return value_array(locations);
}
