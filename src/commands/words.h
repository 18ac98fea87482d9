// A line of a recipe as words, quoted as in a shell. Nothing is ever expanded.
#pragma once

#include <glib.h>

// Knows '...', "...", $'...' with C's escapes, a backslash, and a comment from a word that starts with #.
// `line` is UTF-8. NULL on an error; else free with g_strfreev.
char **rgs_words_split(const char *line, GError **error);

// One line of text that rgs_words_split, and Bash, read back as that one word.
char *rgs_word_quote(const char *word);
