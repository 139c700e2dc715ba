/* The part of libcurl that is used. */
#pragma once

#include "vm/builtin/shared_library.h"

/* Its macros for checking types cannot stand for fields, and PHP still offers what it has deprecated. */
#define CURL_DISABLE_TYPECHECK
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>
#undef curl_easy_setopt
#undef curl_easy_getinfo
#undef curl_multi_setopt
#undef curl_share_setopt

// clang-format off
#define CURL_SYMBOLS(X) \
    X(curl_easy_cleanup) X(curl_easy_getinfo) X(curl_easy_init) X(curl_easy_option_by_id) X(curl_easy_pause) \
    X(curl_easy_perform) X(curl_easy_reset) X(curl_easy_setopt) X(curl_easy_strerror) X(curl_easy_upkeep) \
    X(curl_global_init) X(curl_mime_addpart) X(curl_mime_data) X(curl_mime_data_cb) X(curl_mime_filename) \
    X(curl_mime_free) X(curl_mime_init) X(curl_mime_name) X(curl_mime_type) X(curl_multi_add_handle) \
    X(curl_multi_cleanup) X(curl_multi_info_read) X(curl_multi_init) X(curl_multi_perform) \
    X(curl_multi_remove_handle) X(curl_multi_setopt) X(curl_multi_strerror) X(curl_multi_wait) \
    X(curl_pushheader_bynum) X(curl_share_cleanup) X(curl_share_init) X(curl_share_setopt) \
    X(curl_share_strerror) X(curl_slist_append) X(curl_slist_free_all) X(curl_version_info)
// clang-format on

SHARED_LIBRARY_DECLARE(curl, CURL_SYMBOLS);
