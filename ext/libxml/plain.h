/*
 * Writing the commonest XML: elements, attributes, text and comments, in UTF-8 and without indentation.
 *
 * The library spends most of its time here in passing each few bytes through its buffers. These give the text
 * that its current versions do, or NULL for whatever else a tree or the options hold, which is then left to
 * the library.
 */
#pragma once

#include "ext/libxml/libxml.h"

String *xml_plain_document(const xmlDoc *tree, int options);
String *xml_plain_node(const xmlNode *node, int options);
