/* Keys that are the same for English words that sound alike. */
#include "ext/standard/string/phonetic.stub.h"

#include "base/chars.h"
#include "vm/request/diagnostics.h"
#include "vm/value/string_builder.h"

Value php_soundex(String *string)
{
    /* By letter. One without a digit separates equal digits. */
    static const char digits[] = ".123.12..22455.12623.1.2.2";
    char key[] = "0000";
    size_t length = 0;
    char last = '\0';
    for (size_t i = 0; i < string->length && length < 4; i++) {
        char letter = ascii_upper(string->data[i]);
        if (!char_is_upper(letter))
            continue;
        char digit = digits[letter - 'A'];
        if (!length)
            key[length++] = letter;
        else if (digit != last && char_is_digit(digit))
            key[length++] = digit;
        last = digit;
    }
    return value_from_chars(key);
}

/* Lawrence Philips's Metaphone. */

typedef struct Word {
    const char *text;
    ptrdiff_t length;
    ptrdiff_t at;
} Word;

/* In upper case; NUL outside the word. */
static char letter_at(const Word *word, ptrdiff_t distance)
{
    ptrdiff_t index = word->at + distance;
    return index >= 0 && index < word->length ? ascii_upper(word->text[index]) : '\0';
}

static bool is_among(const Word *word, ptrdiff_t distance, const char *letters)
{
    return letter_at(word, distance) && strchr(letters, letter_at(word, distance));
}

static bool comes_next(const Word *word, const char *letters)
{
    for (ptrdiff_t i = 0; letters[i]; i++) {
        if (letter_at(word, i + 1) != letters[i])
            return false;
    }
    return true;
}

static const char vowels[] = "AEIOU";
static const char softeners[] = "EIY";

/* A key's next piece, and how many of the following letters it also stands for. */
typedef struct Sound {
    const char *key;
    int absorbed;
} Sound;

static Sound sound_of_c(const Word *word)
{
    if (is_among(word, 1, softeners))
        return (Sound){comes_next(word, "IA") ? "X" : is_among(word, -1, "S") ? "" : "S"};
    return comes_next(word, "H") ? (Sound){"X", 1} : (Sound){"K"};
}

static Sound sound_of_g(const Word *word)
{
    if (comes_next(word, "H"))
        return is_among(word, -3, "BDH") || is_among(word, -4, "H") ? (Sound){""} : (Sound){"F", 1};
    if (comes_next(word, "N"))
        return (Sound){!char_is_alpha(letter_at(word, 2)) || comes_next(word, "NED") ? "" : "K"};
    return (Sound){is_among(word, 1, softeners) && !is_among(word, -1, "G") ? "J" : "K"};
}

static Sound sound_of_t(const Word *word)
{
    if (comes_next(word, "IO") || comes_next(word, "IA"))
        return (Sound){"X"};
    if (comes_next(word, "H"))
        return (Sound){"0", 1};
    return (Sound){comes_next(word, "CH") ? "" : "T"};
}

/* A NULL key stands for the letter itself. */
static Sound sound_at(const Word *word)
{
    switch (letter_at(word, 0)) {
    case 'B': return (Sound){is_among(word, -1, "M") ? "" : "B"};
    case 'C': return sound_of_c(word);
    case 'D': return comes_next(word, "G") && is_among(word, 2, softeners) ? (Sound){"J", 1} : (Sound){"T"};
    case 'G': return sound_of_g(word);
    case 'H': return (Sound){is_among(word, 1, vowels) && !is_among(word, -1, "CGPST") ? "H" : ""};
    case 'K': return (Sound){is_among(word, -1, "C") ? "" : "K"};
    case 'P': return (Sound){comes_next(word, "H") ? "F" : "P"};
    case 'Q': return (Sound){"K"};
    case 'S':
        if (comes_next(word, "H"))
            return (Sound){"X", 1};
        return (Sound){comes_next(word, "IO") || comes_next(word, "IA") ? "X" : "S"};
    case 'T': return sound_of_t(word);
    case 'V': return (Sound){"F"};
    case 'W':
    case 'Y': return (Sound){is_among(word, 1, vowels) ? NULL : ""};
    case 'X': return (Sound){"KS"};
    case 'Z': return (Sound){"S"};
    default: return (Sound){is_among(word, 0, "FJLMNR") ? NULL : ""};
    }
}

static Sound initial_sound(const Word *word)
{
    char letter = letter_at(word, 0);
    if (letter == 'A' && comes_next(word, "E"))
        return (Sound){"E", 1};
    if (is_among(word, 0, "GKP") && comes_next(word, "N"))
        return (Sound){"N", 1};
    if (letter == 'W' && (is_among(word, 1, "RH") || is_among(word, 1, vowels)))
        return (Sound){comes_next(word, "R") ? "R" : "W", 1};
    if (letter == 'X')
        return (Sound){"S"};
    return is_among(word, 0, vowels) ? (Sound){NULL} : sound_at(word);
}

Value php_metaphone(String *string, int64_t max_phonemes)
{
    if (max_phonemes < 0)
        return throw_negative_argument(2);
    Word word = {string->data, (ptrdiff_t)strlen(string->data), 0};
    StringBuilder key = {0};
    bool is_initial = true;
    for (; word.at < word.length && (!max_phonemes || (int64_t)key.length < max_phonemes); word.at++) {
        char letter = letter_at(&word, 0);
        if (!char_is_alpha(letter) || (letter == letter_at(&word, -1) && letter != 'C'))
            continue;
        Sound sound = is_initial ? initial_sound(&word) : sound_at(&word);
        builder_append(&key, sound.key ? span_of(sound.key) : (Span){&letter, 1});
        word.at += sound.absorbed;
        is_initial = false;
    }
    return value_string(builder_finish(&key));
}
