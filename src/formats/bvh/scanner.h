// The words of a BVH file. Keywords may be in any letter case, and braces need no blanks around them.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct RgsBvhScanner {
    const char *at; // A zero byte ends the text.
    uint32_t line;
} RgsBvhScanner;

// Move on to the next word: of this line, or of any. False if there is none.
bool rgs_bvh_skip_blanks(RgsBvhScanner *scanner);
bool rgs_bvh_skip_lines(RgsBvhScanner *scanner);

// Of the word at which the scanner stands.
size_t rgs_bvh_word_length(const RgsBvhScanner *scanner);

// Takes the next word if it is that one.
bool rgs_bvh_accept(RgsBvhScanner *scanner, const char *word);

// Sets an error that shows the next word, and gives false.
bool rgs_bvh_unexpected(RgsBvhScanner *scanner, const char *expected, GError **error);
bool rgs_bvh_expect(RgsBvhScanner *scanner, const char *word, GError **error);
bool rgs_bvh_number(RgsBvhScanner *scanner, double *number, GError **error);
