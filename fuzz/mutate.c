// Changes to words, lines and numbers, with the parts of the seeds as the material.
#include "fuzz.h"

#include "formats/glb.h"
#include "formats/json.h"

#include <string.h>

#define SEPARATORS " \t\r\n,:=\"{}[]"

double fuzz_odd_number(GRand *random)
{
    static const double numbers[] = {
        0,     1,     2,    3,    4,    16,   255,        256,          65535,        65536,
        0.5,   90,    180,  1000, 1e5,  1e7,  2147483647, 2147483648.0, 4294967295.0, 4294967296.0,
        1e-45, 1e-20, 1e-7, 1e-3, 1e15, 1e19, 1e30,       3.4e38,       1e300,        9007199254740993.0,
    };
    const double number = numbers[fuzz_below(random, G_N_ELEMENTS(numbers))];
    return fuzz_below(random, 4) ? number : -number;
}

// The JSON of a GLB, or else of the whole file. NULL if there is none.
static json_t *parse(GBytes *file, RgsGlb *parts)
{
    if (rgs_glb_is(file) && !rgs_glb_split(file, parts, NULL))
        return NULL;
    size_t size = 0;
    const char *data = g_bytes_get_data(parts->json ? parts->json : file, &size);
    g_autoptr(GString) text = g_string_new_len(data, (gssize)size);
    return rgs_json_parse(text->str, text->len, NULL);
}

static void add_parts(GPtrArray *parts, const char *text, const char *separators)
{
    g_auto(GStrv) found = g_strsplit_set(text, separators, -1);
    for (char **part = found; *part; part++) {
        if (**part && !g_ptr_array_find_with_equal_func(parts, *part, g_str_equal, NULL))
            g_ptr_array_add(parts, g_strdup(*part));
    }
}

static void take_stock(FuzzStock *stock, GBytes *seed)
{
    RgsGlb parts = {0};
    g_autoptr(json_t) root = parse(seed, &parts);
    g_autoptr(GPtrArray) containers = g_ptr_array_new();
    fuzz_list_containers(root, containers);
    for (uint32_t i = 0; i < containers->len; i++) {
        if (json_object_size(containers->pdata[i]) > 0)
            g_ptr_array_add(stock->objects, json_incref(containers->pdata[i]));
    }
    GBytes *written = parts.json ? parts.json : seed;
    g_autofree char *text = g_strndup(g_bytes_get_data(written, NULL), g_bytes_get_size(written));
    add_parts(stock->words, text, SEPARATORS);
    add_parts(stock->lines, text, "\r\n");
    rgs_glb_clear(&parts);
}

FuzzStock *fuzz_stock_new(const FuzzTarget *target)
{
    FuzzStock *stock = g_new(FuzzStock, 1);
    *stock = (FuzzStock){target, g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                         g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                         g_ptr_array_new_with_free_func((GDestroyNotify)json_decref)};
    target->seed(stock->seeds);
    fuzz_scratch_sweep();
    for (uint32_t i = 0; i < stock->seeds->len; i++)
        take_stock(stock, stock->seeds->pdata[i]);
    return stock;
}

void fuzz_stock_free(FuzzStock *stock)
{
    g_ptr_array_unref(stock->seeds);
    g_ptr_array_unref(stock->words);
    g_ptr_array_unref(stock->lines);
    g_ptr_array_unref(stock->objects);
    g_free(stock);
}

static GBytes *mutate_binary(GBytes *input, GRand *random)
{
    const size_t size = g_bytes_get_size(input);
    uint32_t *words = g_memdup2(g_bytes_get_data(input, NULL), size);
    if (size >= sizeof *words) {
        uint32_t *word = &words[fuzz_below(random, size / sizeof *words)];
        const double number = fuzz_odd_number(random);
        const float single = fabs(number) > FLT_MAX ? NAN : (float)number;
        uint32_t choices[] = {*word + 1, *word - 1, *word ^ 1U << fuzz_below(random, 32),
                              (uint32_t)(int64_t)CLAMP(number, -1e10, 1e10), 0};
        memcpy(&choices[4], &single, sizeof single);
        *word = choices[fuzz_below(random, G_N_ELEMENTS(choices))];
    }
    return g_bytes_new_take(words, size);
}

// An option of the command on that line, which no example need have, with some value.
static char *any_option(const FuzzStock *stock, const char *line, GRand *random)
{
    const RgsCommand *const *command = rgs_commands;
    while (*command &&
           !(g_str_has_prefix(line, (*command)->name) && strchr(" \n", line[strlen((*command)->name)])))
        command++;
    size_t count = 0;
    while (*command && (*command)->arguments && (*command)->arguments[count].name)
        count++;
    if (count == 0)
        return g_strdup(" undo");
    const RgsArgument *argument = &(*command)->arguments[fuzz_below(random, count)];
    const double x = fuzz_odd_number(random), y = fuzz_odd_number(random), z = fuzz_odd_number(random);
    if (argument->type == RGS_ARGUMENT_FLAG)
        return g_strdup_printf(" --%s", argument->name);
    if (argument->type == RGS_ARGUMENT_NUMBER || argument->type == RGS_ARGUMENT_INTEGER)
        return g_strdup_printf(" --%s %.10g", argument->name, x);
    if (argument->type == RGS_ARGUMENT_VECTOR)
        return g_strdup_printf(" --%s %g,%g,%g", argument->name, x, y, z);
    return g_strdup_printf(
        " --%s %s", argument->name,
        argument->choices ? argument->choices[fuzz_below(random, g_strv_length((char **)argument->choices))]
                          : (const char *)fuzz_any(random, stock->words));
}

static size_t start_of(const GString *text, size_t at, const char *separators)
{
    while (at > 0 && !strchr(separators, text->str[at - 1]))
        at--;
    return at;
}

static void replace(GString *text, size_t at, size_t length, const char *part)
{
    g_string_insert(g_string_erase(text, (gssize)at, (gssize)length), (gssize)at, part);
}

static GBytes *mutate_text(const FuzzStock *stock, GBytes *input, GRand *random)
{
    GString *text = g_string_new_len(g_bytes_get_data(input, NULL), (gssize)g_bytes_get_size(input));
    const size_t at = fuzz_below(random, text->len);
    const size_t word = start_of(text, at, SEPARATORS), line = start_of(text, at, "\n");
    const size_t digit = at + strcspn(text->str + at, "0123456789"),
                 number = start_of(text, digit, SEPARATORS);
    const size_t line_length = strcspn(text->str + line, "\n");
    const uint32_t choice = fuzz_below(random, stock->target == &fuzz_recipe ? 10 : 7);
    g_autofree char *part = choice < 3    ? g_strdup_printf("%.17g", fuzz_odd_number(random))
                            : choice == 3 ? g_strdup(fuzz_any(random, stock->words))
                            : choice < 6  ? g_strconcat(fuzz_any(random, stock->lines), "\n", NULL)
                            : choice == 6 ? g_strdup("")
                                          : any_option(stock, text->str + line, random);
    if (choice < 4)
        replace(text, choice < 3 ? number : word,
                strcspn(text->str + (choice < 3 ? number : word), SEPARATORS), part);
    else if (choice < 7)
        replace(text, choice == 5 ? text->len : line, choice == 6 ? line_length : 0, part);
    else
        replace(text, line + line_length, 0, part);
    return g_string_free_to_bytes(text);
}

// NULL if the input is no JSON.
static GBytes *mutate_structure(const FuzzStock *stock, GBytes *input, GRand *random)
{
    RgsGlb parts = {0};
    g_autoptr(json_t) root = parse(input, &parts);
    GBytes *result = NULL;
    if (root && parts.binary && fuzz_below(random, 5) == 0) {
        g_autoptr(GBytes) binary = mutate_binary(parts.binary, random);
        result = rgs_glb_join(&(RgsGlb){parts.json, binary, parts.rest}, NULL);
    } else if (root) {
        fuzz_mutate_json(stock, root, random);
        GString *text = g_string_new(NULL);
        rgs_json_write(text, root, 0);
        g_autoptr(GBytes) json = g_string_free_to_bytes(text);
        result =
            parts.json ? rgs_glb_join(&(RgsGlb){json, parts.binary, parts.rest}, NULL) : g_bytes_ref(json);
    }
    rgs_glb_clear(&parts);
    return result;
}

GBytes *fuzz_mutate(const FuzzStock *stock, GBytes *input, GRand *random)
{
    GBytes *result = stock->target->shape == FUZZ_JSON ? mutate_structure(stock, input, random) : NULL;
    if (result)
        return result;
    const size_t size = g_bytes_get_size(input);
    const bool is_text =
        stock->target->shape != FUZZ_BINARY && (size == 0 || !memchr(g_bytes_get_data(input, NULL), 0, size));
    return is_text ? mutate_text(stock, input, random) : mutate_binary(input, random);
}
