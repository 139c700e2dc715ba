/* The part of uriparser that is used. */
#pragma once

#include "vm/builtin/shared_library.h"

#include <uriparser/Uri.h>

// clang-format off
#define URIPARSER_SYMBOLS(X) \
    X(uriAddBaseUriExMmA) X(uriFreeUriMembersMmA) X(uriNormalizeSyntaxExMmA) X(uriParseSingleUriExMmA) \
    X(uriToStringA) X(uriToStringCharsRequiredA)
// clang-format on

SHARED_LIBRARY_DECLARE(uriparser, URIPARSER_SYMBOLS);
