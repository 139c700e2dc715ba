/* The part of OpenSSL that is used. libssl is loaded only for TLS. */
#pragma once

#include "vm/builtin/shared_library.h"

#include <openssl/pem.h> /* before cms.h, which declares its PEM functions only then */

#include <openssl/cms.h>
#include <openssl/conf.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/pkcs12.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

// clang-format off
#define CRYPTO_SYMBOLS(X) \
    X(ASN1_INTEGER_set_int64) X(ASN1_INTEGER_to_BN) X(ASN1_STRING_set) X(ASN1_STRING_to_UTF8) \
    X(ASN1_TIME_to_tm) X(BIO_clear_flags) X(BIO_ctrl) X(BIO_free_all) X(BIO_get_data) X(BIO_meth_new) \
    X(BIO_meth_set_ctrl) X(BIO_meth_set_read) X(BIO_meth_set_write) X(BIO_new) X(BIO_new_file) \
    X(BIO_new_mem_buf) X(BIO_printf) X(BIO_s_mem) X(BIO_set_data) X(BIO_set_flags) X(BIO_set_init) \
    X(BIO_write) X(BN_CTX_free) X(BN_CTX_new) X(BN_bin2bn) X(BN_bn2bin) X(BN_bn2binpad) X(BN_bn2hex) \
    X(BN_clear_free) X(BN_hex2bn) X(BN_mod_exp_mont_consttime) X(BN_new) X(BN_num_bits) \
    X(BN_to_ASN1_INTEGER) X(CMS_ContentInfo_free) X(CMS_decrypt) X(CMS_encrypt) X(CMS_get0_signers) \
    X(CMS_get1_certs) X(CMS_get1_crls) X(CMS_sign) X(CMS_verify) X(CRYPTO_free) X(EC_GROUP_free) \
    X(EC_GROUP_get_degree) X(EC_GROUP_new_from_params) X(EC_POINT_free) X(EC_POINT_mul) X(EC_POINT_new) \
    X(EC_POINT_point2oct) X(EC_get_builtin_curves) X(ERR_clear_error) X(ERR_error_string_n) X(ERR_get_error) \
    X(ERR_peek_error) X(ERR_pop_to_mark) X(ERR_set_mark) X(EVP_CIPHER_CTX_ctrl) X(EVP_CIPHER_CTX_free) \
    X(EVP_CIPHER_CTX_new) X(EVP_CIPHER_CTX_set_key_length) X(EVP_CIPHER_CTX_set_padding) \
    X(EVP_CIPHER_do_all_provided) X(EVP_CIPHER_get0_name) X(EVP_CIPHER_get_flags) \
    X(EVP_CIPHER_get_iv_length) X(EVP_CIPHER_get_key_length) X(EVP_CIPHER_get_mode) \
    X(EVP_CIPHER_names_do_all) X(EVP_CipherFinal_ex) X(EVP_CipherInit_ex) X(EVP_CipherUpdate) X(EVP_Digest) \
    X(EVP_DigestSign) X(EVP_DigestSignInit) X(EVP_DigestVerify) X(EVP_DigestVerifyInit) X(EVP_MD_CTX_free) \
    X(EVP_MD_CTX_new) X(EVP_OpenInit) X(EVP_PKEY_CTX_free) X(EVP_PKEY_CTX_new) X(EVP_PKEY_CTX_new_from_name) \
    X(EVP_PKEY_CTX_set_params) X(EVP_PKEY_CTX_set_rsa_oaep_md) X(EVP_PKEY_CTX_set_rsa_padding) \
    X(EVP_PKEY_copy_parameters) X(EVP_PKEY_decrypt) X(EVP_PKEY_decrypt_init) X(EVP_PKEY_derive) \
    X(EVP_PKEY_derive_init) X(EVP_PKEY_derive_set_peer) X(EVP_PKEY_encrypt) X(EVP_PKEY_encrypt_init) \
    X(EVP_PKEY_free) X(EVP_PKEY_fromdata) X(EVP_PKEY_fromdata_init) X(EVP_PKEY_generate) \
    X(EVP_PKEY_get_bits) X(EVP_PKEY_get_bn_param) X(EVP_PKEY_get_octet_string_param) X(EVP_PKEY_get_size) \
    X(EVP_PKEY_get_utf8_string_param) X(EVP_PKEY_is_a) X(EVP_PKEY_keygen_init) X(EVP_PKEY_new) \
    X(EVP_PKEY_paramgen_init) X(EVP_PKEY_set1_encoded_public_key) X(EVP_PKEY_sign) X(EVP_PKEY_sign_init) \
    X(EVP_PKEY_up_ref) X(EVP_PKEY_verify_recover) X(EVP_PKEY_verify_recover_init) X(EVP_SealInit) \
    X(EVP_get_cipherbyname) X(EVP_get_digestbyname) X(GENERAL_NAMES_free) X(GENERAL_NAME_print) \
    X(NCONF_free) X(NCONF_get_section) X(NCONF_get_string) X(NCONF_load) X(NCONF_new) \
    X(NETSCAPE_SPKI_b64_decode) X(NETSCAPE_SPKI_b64_encode) X(NETSCAPE_SPKI_free) X(NETSCAPE_SPKI_new) \
    X(NETSCAPE_SPKI_set_pubkey) X(NETSCAPE_SPKI_sign) X(NETSCAPE_SPKI_verify) X(OBJ_NAME_do_all_sorted) \
    X(OBJ_create) X(OBJ_ln2nid) X(OBJ_nid2ln) X(OBJ_nid2obj) X(OBJ_nid2sn) X(OBJ_obj2nid) X(OBJ_obj2txt) \
    X(OBJ_sn2nid) X(OBJ_txt2nid) X(OPENSSL_init_crypto) X(OPENSSL_sk_free) X(OPENSSL_sk_new_null) \
    X(OPENSSL_sk_num) X(OPENSSL_sk_pop_free) X(OPENSSL_sk_push) X(OPENSSL_sk_value) X(OSSL_PARAM_BLD_free) \
    X(OSSL_PARAM_BLD_new) X(OSSL_PARAM_BLD_push_BN) X(OSSL_PARAM_BLD_push_octet_string) \
    X(OSSL_PARAM_BLD_push_utf8_string) X(OSSL_PARAM_BLD_to_param) X(OSSL_PARAM_free) X(PEM_read_bio_CMS) \
    X(PEM_read_bio_PKCS7) X(PEM_read_bio_PUBKEY) X(PEM_read_bio_Parameters) X(PEM_read_bio_PrivateKey) \
    X(PEM_read_bio_X509) X(PEM_read_bio_X509_AUX) X(PEM_read_bio_X509_REQ) X(PEM_write_bio_CMS) \
    X(PEM_write_bio_PKCS7) X(PEM_write_bio_PUBKEY) X(PEM_write_bio_PrivateKey) X(PEM_write_bio_X509) \
    X(PEM_write_bio_X509_CRL) X(PEM_write_bio_X509_REQ) X(PKCS12_create) X(PKCS12_free) X(PKCS12_parse) \
    X(PKCS5_PBKDF2_HMAC) X(PKCS7_decrypt) X(PKCS7_encrypt) X(PKCS7_free) X(PKCS7_get0_signers) X(PKCS7_sign) \
    X(PKCS7_verify) X(SMIME_read_CMS) X(SMIME_read_PKCS7) X(SMIME_write_CMS) X(SMIME_write_PKCS7) \
    X(X509V3_EXT_REQ_add_nconf) X(X509V3_EXT_add_nconf) X(X509V3_EXT_d2i) X(X509V3_EXT_print) \
    X(X509V3_set_ctx) X(X509V3_set_nconf) X(X509_CRL_free) X(X509_EXTENSION_get_data) \
    X(X509_EXTENSION_get_object) X(X509_LOOKUP_ctrl) X(X509_LOOKUP_file) X(X509_LOOKUP_hash_dir) \
    X(X509_NAME_ENTRY_get_data) X(X509_NAME_ENTRY_get_object) X(X509_NAME_add_entry_by_NID) \
    X(X509_NAME_add_entry_by_txt) X(X509_NAME_entry_count) X(X509_NAME_get_entry) \
    X(X509_NAME_get_index_by_NID) X(X509_NAME_get_text_by_NID) X(X509_NAME_oneline) X(X509_PUBKEY_get0) \
    X(X509_PURPOSE_get0) X(X509_PURPOSE_get_count) X(X509_REQ_add1_attr_by_NID) X(X509_REQ_free) \
    X(X509_REQ_get0_pubkey) X(X509_REQ_get_subject_name) X(X509_REQ_new) X(X509_REQ_print) \
    X(X509_REQ_set_pubkey) X(X509_REQ_sign) X(X509_REQ_verify) X(X509_STORE_CTX_free) \
    X(X509_STORE_CTX_get_error) X(X509_STORE_CTX_get_error_depth) X(X509_STORE_CTX_get_ex_data) \
    X(X509_STORE_CTX_init) X(X509_STORE_CTX_new) X(X509_STORE_CTX_set_error) X(X509_STORE_CTX_set_purpose) \
    X(X509_STORE_add_cert) X(X509_STORE_add_lookup) X(X509_STORE_free) X(X509_STORE_load_file) \
    X(X509_STORE_load_path) X(X509_STORE_new) X(X509_alias_get0) X(X509_check_host) X(X509_check_ip_asc) \
    X(X509_check_private_key) X(X509_check_purpose) X(X509_digest) X(X509_dup) X(X509_free) \
    X(X509_get0_notAfter) X(X509_get0_notBefore) X(X509_get0_serialNumber) X(X509_get_default_cert_area) \
    X(X509_get_default_cert_dir) X(X509_get_default_cert_dir_env) X(X509_get_default_cert_file) \
    X(X509_get_default_cert_file_env) X(X509_get_default_private_dir) X(X509_get_ext) X(X509_get_ext_by_NID) \
    X(X509_get_ext_count) X(X509_get_issuer_name) X(X509_get_pubkey) X(X509_get_serialNumber) \
    X(X509_get_signature_nid) X(X509_get_subject_name) X(X509_get_version) X(X509_getm_notAfter) \
    X(X509_getm_notBefore) X(X509_new) X(X509_print) X(X509_set_issuer_name) X(X509_set_pubkey) \
    X(X509_set_subject_name) X(X509_set_version) X(X509_sign) X(X509_subject_name_hash) X(X509_time_adj_ex) \
    X(X509_up_ref) X(X509_verify) X(X509_verify_cert) X(d2i_CMS_bio) X(d2i_PKCS12_bio) X(d2i_X509_REQ_bio) \
    X(i2d_CMS_bio) X(i2d_PKCS12_bio) X(i2d_X509_REQ_bio) X(i2s_ASN1_INTEGER)
// clang-format on

// clang-format off
#define SSL_SYMBOLS(X) \
    X(SSL_CIPHER_get_bits) X(SSL_CIPHER_get_name) X(SSL_CIPHER_get_version) X(SSL_CTX_add_client_CA) \
    X(SSL_CTX_callback_ctrl) X(SSL_CTX_ctrl) X(SSL_CTX_free) X(SSL_CTX_get_cert_store) \
    X(SSL_CTX_load_verify_dir) X(SSL_CTX_load_verify_file) X(SSL_CTX_new) X(SSL_CTX_set0_tmp_dh_pkey) \
    X(SSL_CTX_set1_cert_store) X(SSL_CTX_set_alpn_select_cb) X(SSL_CTX_set_cipher_list) \
    X(SSL_CTX_set_default_passwd_cb) X(SSL_CTX_set_default_passwd_cb_userdata) \
    X(SSL_CTX_set_default_verify_paths) X(SSL_CTX_set_num_tickets) X(SSL_CTX_set_options) \
    X(SSL_CTX_set_security_level) X(SSL_CTX_set_verify) X(SSL_CTX_use_PrivateKey_file) \
    X(SSL_CTX_use_certificate_chain_file) X(SSL_ctrl) X(SSL_do_handshake) X(SSL_free) \
    X(SSL_get0_alpn_selected) X(SSL_get0_peer_certificate) X(SSL_get_current_cipher) X(SSL_get_error) \
    X(SSL_get_ex_data) X(SSL_get_ex_data_X509_STORE_CTX_idx) X(SSL_get_peer_cert_chain) \
    X(SSL_get_servername) X(SSL_get_session) X(SSL_get_version) X(SSL_new) X(SSL_peek) X(SSL_pending) \
    X(SSL_read) X(SSL_select_next_proto) X(SSL_set_SSL_CTX) X(SSL_set_accept_state) X(SSL_set_alpn_protos) \
    X(SSL_set_bio) X(SSL_set_connect_state) X(SSL_set_ex_data) X(SSL_set_session) X(SSL_shutdown) \
    X(SSL_write) X(TLS_client_method) X(TLS_server_method)
// clang-format on

SHARED_LIBRARY_DECLARE(crypto, CRYPTO_SYMBOLS);
SHARED_LIBRARY_DECLARE(ssl, SSL_SYMBOLS);
