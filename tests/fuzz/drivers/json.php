<?php
$value = json_decode(input(), true);
$isValid = json_last_error() == JSON_ERROR_NONE;
if (json_validate(input()) != $isValid) {
    throw new LogicException('json_validate disagrees with json_decode');
}
json_encode($value);
json_decode(input(), false, 8, JSON_BIGINT_AS_STRING | JSON_INVALID_UTF8_SUBSTITUTE);
json_decode(input(), false, 512, JSON_INVALID_UTF8_IGNORE);
