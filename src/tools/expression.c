#include "tools/expression.h"

#include "document/error.h"

#include <math.h>

// What is known so far inside one pair of brackets.
typedef struct Level {
    double sum;
    double product; // The term that is being read.
    bool divides;   // By the next operand.
} Level;

typedef struct Parser {
    const char *rest;
    Level levels[RGS_MOST_BRACKETS + 1];
    int depth;
    bool wants_operand;
} Parser;

static bool take_operand(Parser *parser, double operand, GError **error)
{
    Level *level = &parser->levels[parser->depth];
    if (level->divides && operand == 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "Cannot divide by zero");
    level->product = level->divides ? level->product / operand : level->product * operand;
    parser->wants_operand = false;
    return true;
}

static bool refuse(const Parser *parser, const char *wanted, GError **error)
{
    if (!*parser->rest)
        return rgs_fail(error, RGS_ERROR_USAGE, "Expected %s at the end", wanted);
    g_autofree char *place = g_utf8_substring(parser->rest, 0, MIN(g_utf8_strlen(parser->rest, -1), 12));
    return rgs_fail(error, RGS_ERROR_USAGE, "Expected %s at '%s'", wanted, place);
}

static bool read_operand(Parser *parser, GError **error)
{
    const char next = *parser->rest;
    if (g_ascii_isdigit(next) || (next == '.' && g_ascii_isdigit(parser->rest[1])))
        return take_operand(parser, g_ascii_strtod(parser->rest, (char **)&parser->rest), error);
    if (next == '(' && parser->depth == RGS_MOST_BRACKETS)
        return rgs_fail(error, RGS_ERROR_LIMIT, "Brackets go at most %d deep", RGS_MOST_BRACKETS);
    if (next == '(')
        parser->levels[++parser->depth] = (Level){.product = 1};
    else if (next == '-')
        parser->levels[parser->depth].product *= -1;
    else if (next != '+')
        return refuse(parser, "a number", error);
    parser->rest++;
    return true;
}

static bool read_operator(Parser *parser, GError **error)
{
    Level *level = &parser->levels[parser->depth];
    const char next = *parser->rest;
    if (next == ')' && parser->depth > 0) {
        parser->rest++;
        parser->depth--;
        return take_operand(parser, level->sum + level->product, error);
    }
    if (next == '+' || next == '-')
        *level = (Level){level->sum + level->product, .product = next == '-' ? -1 : 1};
    else if (next == '*' || next == '/')
        level->divides = next == '/';
    else
        return refuse(parser, next ? "+, -, * or /" : "')'", error);
    parser->rest++;
    parser->wants_operand = true;
    return true;
}

static char read_assignment(Parser *parser)
{
    const char first = parser->rest[0];
    if (first != '=' && !(first && strchr("+-*/", first) && parser->rest[1] == '='))
        return 0;
    parser->rest += first == '=' ? 1 : 2;
    return first;
}

char *rgs_expression_plain(const char *text)
{
    static const char *const swaps[][2] = {{"\u2212", "-"}, {"\u00A0", " "}, {"\u202F", " "}, {"\uFEFF", ""}};
    char *plain = g_strdup(text);
    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++) {
        g_auto(GStrv) parts = g_strsplit(plain, swaps[i][0], -1);
        g_free(plain);
        plain = g_strjoinv(swaps[i][1], parts);
    }
    return plain;
}

bool rgs_expression_parse(const char *text, RgsExpression *expression, GError **error)
{
    g_autofree char *pointed = g_strdelimit(rgs_expression_plain(text), ",", '.');
    Parser parser = {g_strstrip(pointed), {{.product = 1}}, .wants_operand = true};
    expression->assignment = read_assignment(&parser);
    while (*parser.rest || parser.wants_operand || parser.depth > 0) {
        if (g_ascii_isspace(*parser.rest))
            parser.rest++;
        else if (!(parser.wants_operand ? read_operand(&parser, error) : read_operator(&parser, error)))
            return false;
    }
    expression->number = parser.levels[0].sum + parser.levels[0].product;
    if (expression->assignment == '/' && expression->number == 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "Cannot divide by zero");
    return isfinite((float)expression->number) || rgs_fail(error, RGS_ERROR_LIMIT, "The number is too large");
}

double rgs_expression_apply(RgsExpression expression, double value)
{
    switch (expression.assignment) {
    case '+':
        return value + expression.number;
    case '-':
        return value - expression.number;
    case '*':
        return value * expression.number;
    case '/':
        return value / expression.number;
    default:
        return expression.number;
    }
}
