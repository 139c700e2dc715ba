/* Values as PHP source. */
#pragma once

#include "vm/value/string_builder.h"

/* Appends what var_export prints. */
void var_export_append(StringBuilder *text, Value value);
