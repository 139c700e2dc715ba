#include "ext/core/constants.stub.h"
#include "vm/request/lifecycle.h"
#include "vm/value/string.h"

Value constant_PHP_SAPI(void)
{
    return value_from_chars(request_host()->sapi_name);
}

Value constant_PHP_BINARY(void)
{
    return value_from_chars(request_host()->binary);
}
