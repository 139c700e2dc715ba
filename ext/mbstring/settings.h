/* What a request has chosen for mbstring. */
#pragma once

#include "ext/mbstring/encoding.h"
#include "vm/request/ini.h"

typedef struct EncodingList {
    size_t count;
    const Encoding *items[MAX_ENCODINGS];
} EncodingList;

typedef enum SubstituteMode {
    SUBSTITUTE_CHARACTER,
    SUBSTITUTE_NONE,
    SUBSTITUTE_LONG,
    SUBSTITUTE_ENTITY
} SubstituteMode;

typedef struct Substitute {
    SubstituteMode mode;
    uint32_t code;
} Substitute;

/* By name: the character set of mail, and the transfer encodings of its headers and its body. */
typedef struct MailEncodings {
    const char *charset, *header, *body;
} MailEncodings;

extern IniSetting ini_mb_strict_detection;

const Encoding *internal_encoding(void);
/* What the settings name as that, whatever mb_internal_encoding has chosen. Borrowed. */
const String *internal_encoding_setting(void);
/* NULL for "pass". */
const Encoding *output_encoding(void);
/* The encodings that a request's input may have; empty for "pass", and then false if the setting is invalid.
 */
bool current_input_encodings(EncodingList *list);
/* How often a substitute has been written. */
int64_t *illegal_character_count(void);
/* Those of the current language. */
const MailEncodings *mail_encodings(void);
Substitute current_substitute(void);
void current_detect_order(EncodingList *list);

/* From an array of names or a string of them with commas, the argument at `position`. False if it threw. */
bool encoding_list_parse(EncodingList *list, Value names, uint32_t position);
/* The same for a setting; empty if it has an unknown name. */
void encoding_list_of_setting(EncodingList *list, const String *names);
/* The only one, or else the one in which the bytes read best; NULL if none fits. */
const Encoding *encoding_list_choose(const EncodingList *list, String *bytes);
