#include "formats/bvh/scanner.h"

#include "document/error.h"
#include "formats/bvh.h"

#include <math.h>
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

enum {
    LONGEST_NUMBER = 63,
    LONGEST_QUOTE = 40,
};

// The last is the mark with which DOS ended a text.
static size_t blank_length(const char *at)
{
    if (at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1])
        return 2;
    return *at == ' ' || *at == '\t' || *at == '\f' || *at == '\x1A';
}

static bool ends_line(char letter)
{
    return letter == '\0' || letter == '\r' || letter == '\n';
}

bool rgs_bvh_skip_blanks(RgsBvhScanner *scanner)
{
    while (blank_length(scanner->at) > 0)
        scanner->at += blank_length(scanner->at);
    return !ends_line(*scanner->at);
}

bool rgs_bvh_skip_lines(RgsBvhScanner *scanner)
{
    while (!rgs_bvh_skip_blanks(scanner) && *scanner->at) {
        scanner->at += scanner->at[0] == '\r' && scanner->at[1] == '\n' ? 2 : 1;
        scanner->line++;
    }
    return *scanner->at != '\0';
}

static bool is_mark(char letter)
{
    return letter == '{' || letter == '}' || letter == ':';
}

size_t rgs_bvh_word_length(const RgsBvhScanner *scanner)
{
    const char *end = scanner->at;
    while (!ends_line(*end) && !is_mark(*end) && blank_length(end) == 0)
        end++;
    return is_mark(*scanner->at) ? 1 : (size_t)(end - scanner->at);
}

bool rgs_bvh_accept(RgsBvhScanner *scanner, const char *word)
{
    rgs_bvh_skip_lines(scanner);
    const size_t length = rgs_bvh_word_length(scanner);
    if (length != strlen(word) || g_ascii_strncasecmp(scanner->at, word, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

bool rgs_bvh_unexpected(RgsBvhScanner *scanner, const char *expected, GError **error)
{
    if (!rgs_bvh_skip_lines(scanner))
        return rgs_fail(error, RGS_ERROR_INVALID, "the file ends where %s should follow", expected);
    g_autofree char *word =
        g_utf8_make_valid(scanner->at, (gssize)MIN(rgs_bvh_word_length(scanner), LONGEST_QUOTE));
    return rgs_fail(error, RGS_ERROR_INVALID, "expected %s, not '%s'", expected, word);
}

bool rgs_bvh_expect(RgsBvhScanner *scanner, const char *word, GError **error)
{
    return rgs_bvh_accept(scanner, word) || rgs_bvh_unexpected(scanner, word, error);
}

// Blanks part the numbers, so a comma can only be the decimal one that a localised exporter wrote.
bool rgs_bvh_number(RgsBvhScanner *scanner, double *number, GError **error)
{
    rgs_bvh_skip_lines(scanner);
    const size_t length = rgs_bvh_word_length(scanner);
    char digits[LONGEST_NUMBER + 1] = {0};
    for (size_t i = 0; i < MIN(length, LONGEST_NUMBER); i++)
        digits[i] = (char)(scanner->at[i] == ',' ? '.' : scanner->at[i]);
    char *end = NULL;
    *number = g_ascii_strtod(digits, &end);
    if (length == 0 || (size_t)(end - digits) != length || !isfinite(*number))
        return rgs_bvh_unexpected(scanner, "a number", error);
    if (fabs(*number) > RGS_BVH_LARGEST_NUMBER)
        return rgs_fail(error, RGS_ERROR_LIMIT, "%s is past the limit of %g", digits, RGS_BVH_LARGEST_NUMBER);
    scanner->at += length;
    return true;
}
