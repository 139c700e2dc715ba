/* The 32-bit Mersenne Twister of Matsumoto and Nishimura. */
#pragma once

#include "ext/random/random.h"

enum { MT_WORDS = 624 };
enum { MT_MODE_STANDARD, MT_MODE_LEGACY };

typedef struct Mt19937 {
    RandomEngine engine;
    uint32_t used;
    bool is_legacy; /* MT_RAND_PHP: with the faulty twist of PHP 5 */
    uint32_t words[MT_WORDS];
} Mt19937;

void mt19937_seed(Mt19937 *state, uint32_t seed);
/* The legacy mode is deprecated. */
void mt19937_seed_in_mode(Mt19937 *state, uint32_t seed, int64_t mode);
RandomBits mt19937_next(RandomEngine *engine);
/* The biased scaling of one draw that rand() and MT_RAND_PHP use. */
int64_t mt19937_scaled(Mt19937 *state, int64_t min, int64_t max);
