// Text FBX: `Name: value, value { children }`. An array is `*count { a: numbers }`, and `;` starts a comment.
#include "import/fbx/records.h"

#include "document/error.h"

#include <string.h>

typedef struct Scanner {
    char *at;
    const char *fault;
} Scanner;

static char next_letter(Scanner *scanner)
{
    for (scanner->at += strspn(scanner->at, ", \t\r\n"); *scanner->at == ';';
         scanner->at += strspn(scanner->at, ", \t\r\n"))
        scanner->at += strcspn(scanner->at, "\r\n");
    return *scanner->at;
}

static size_t word_size(const Scanner *scanner)
{
    return strcspn(scanner->at, ":,;{}\" \t\r\n");
}

// What lies between the next `opening` and `closing`.
static RgsFbxValue take_enclosed(Scanner *scanner, RgsFbxValue value, char opening, char closing)
{
    const char *start = strchr(scanner->at, opening);
    char *end = start ? strchr(start + 1, closing) : NULL;
    if (!end) {
        scanner->fault = "a text or an array does not end";
        return value;
    }
    value.data = start + 1;
    value.size = (size_t)(end - value.data);
    scanner->at = end + 1;
    return value;
}

static RgsFbxValue take_value(Scanner *scanner)
{
    const char *start = scanner->at;
    if (*start == '"')
        return take_enclosed(scanner, (RgsFbxValue){.type = 'S'}, '"', '"');
    if (*start == '*') {
        const uint32_t count = (uint32_t)g_ascii_strtoull(start + 1, NULL, 10);
        return take_enclosed(scanner, (RgsFbxValue){.type = 't', .count = count}, '{', '}');
    }
    scanner->at += word_size(scanner);
    return (RgsFbxValue){.type = 'N',
                         .integer = g_ascii_strtoll(start, NULL, 10),
                         .number = g_ascii_strtod(start, NULL),
                         .data = ""};
}

static void take_values(Scanner *scanner, RgsFbxRecord *record)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(RgsFbxValue));
    while (!scanner->fault && !strchr("{}", next_letter(scanner)) && scanner->at[word_size(scanner)] != ':') {
        const RgsFbxValue value = take_value(scanner);
        g_array_append_val(values, value);
    }
    record->value_count = values->len;
    record->values = (RgsFbxValue *)g_array_free(values, FALSE);
}

static void take_children(Scanner *scanner, RgsFbxRecord *parent, int depth)
{
    if (depth > RGS_FBX_DEEPEST_RECORD)
        scanner->fault = "its records nest too deep";
    for (RgsFbxRecord **link = &parent->first; !scanner->fault; link = &(*link)->next) {
        const char letter = next_letter(scanner);
        if (letter == (depth > 0 ? '}' : '\0')) {
            scanner->at += depth > 0;
            return;
        }
        const size_t size = word_size(scanner);
        if (size == 0 || scanner->at[size] != ':') {
            scanner->fault = letter ? "a name and a colon should stand there" : "it is cut off";
            return;
        }
        *link = g_new(RgsFbxRecord, 1);
        **link = (RgsFbxRecord){.name = scanner->at, .name_size = size};
        scanner->at += size + 1;
        take_values(scanner, *link);
        if (*scanner->at == '{') {
            scanner->at++;
            take_children(scanner, *link, depth + 1);
        }
    }
}

RgsFbxRecord *rgs_fbx_parse_text(char *data, size_t size, GError **error)
{
    Scanner scanner = {0};
    scanner.at = data;
    RgsFbxRecord *root = g_new0(RgsFbxRecord, 1);
    take_children(&scanner, root, 0);
    if (!scanner.fault && scanner.at != data + size)
        scanner.fault = "it holds a zero byte";
    if (!scanner.fault)
        return root;
    size_t line = 1;
    for (const char *letter = data; letter < scanner.at; letter++)
        line += *letter == '\n';
    g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID, "it is damaged, or not FBX: at line %zu, %s", line,
                scanner.fault);
    return NULL;
}
