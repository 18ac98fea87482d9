#include "rig/sides.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const char *const side_words[][2] = {
    {"left", "right"}, {"Left", "Right"}, {"LEFT", "RIGHT"}, {"l", "r"}, {"L", "R"},
};

typedef struct Word {
    size_t length;
    RgsSide side;
    const char *opposite;
} Word;

// Bytes beyond ASCII count as small letters, so that the L of `Lèvre` is no word.
static bool is_small(char letter)
{
    return g_ascii_islower(letter) || (unsigned char)letter >= 0x80;
}

// A run of capitals leaves its last to the word that follows: `LHip` is `L` and `Hip`.
static size_t word_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isupper(text[length]))
        length++;
    if (length > 1)
        return is_small(text[length]) ? length - 1 : length;
    while (is_small(text[length]))
        length++;
    return MAX(length, 1);
}

static Word read_word(const char *text)
{
    const size_t length = word_length(text);
    for (size_t i = 0; i < G_N_ELEMENTS(side_words); i++) {
        for (int right = 0; right < 2; right++) {
            if (strlen(side_words[i][right]) == length && memcmp(text, side_words[i][right], length) == 0)
                return (Word){length, right ? RGS_SIDE_RIGHT : RGS_SIDE_LEFT, side_words[i][!right]};
        }
    }
    return (Word){.length = length};
}

RgsSide rgs_side_of_name(const char *name)
{
    Word word = {0};
    for (; name && *name && !word.opposite; name += word.length)
        word = read_word(name);
    return word.side;
}

char *rgs_side_swap_name(const char *name)
{
    if (rgs_side_of_name(name) == RGS_SIDE_CENTRE)
        return NULL;
    GString *swapped = g_string_new(NULL);
    while (*name) {
        const Word word = read_word(name);
        if (word.opposite)
            g_string_append(swapped, word.opposite);
        else
            g_string_append_len(swapped, name, (gssize)word.length);
        name += word.length;
    }
    return g_string_free(swapped, FALSE);
}

const char *rgs_side_mirror_name(const char *name)
{
    g_autofree char *opposite = rgs_side_swap_name(name);
    return g_intern_string(opposite ? opposite : name);
}
