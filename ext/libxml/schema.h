/* Compiling schemas, from a path or from their text. Errors are queued; the result is NULL after one. */
#pragma once

#include "ext/libxml/libxml.h"

xmlSchema *xml_compile_schema(String *source, bool is_file);
xmlRelaxNG *xml_compile_relax_ng(String *source, bool is_file);
