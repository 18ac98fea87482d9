// The targets under libFuzzer. RIGSTEP_FUZZ names one; without it their names are printed. With
// RIGSTEP_FUZZ_SEEDS, its seeds and its dictionary are written to that folder. Paths must be absolute.
#include "fuzz.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum {
    SECONDS_FOR_AN_INPUT = 20, // Of processor time. The sanitizers make a job some twenty times as slow.
    LONGEST_WORD = 60,
    QUARK_BLOCK = 2048 * sizeof(char *),
};

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers give the names.
void __lsan_ignore_object(const void *block);
void __sanitizer_malloc_hook(const void *block, size_t size);

// GLib abandons its table of interned texts each time that it grows by a block. The stack ends at g_malloc,
// so only the size tells such a table from a leak of ours.
void __sanitizer_malloc_hook(const void *block, size_t size)
{
    if (size > 0 && size % QUARK_BLOCK == 0)
        __lsan_ignore_object(block);
}
// NOLINTEND(bugprone-reserved-identifier)

static FuzzStock *stock;

static void write_seeds(const char *folder)
{
    for (uint32_t i = 0; i < stock->seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/corpus/seed-%u", folder, i);
        GBytes *seed = stock->seeds->pdata[i];
        g_file_set_contents(path, g_bytes_get_data(seed, NULL), (gssize)g_bytes_get_size(seed), NULL);
    }
    g_autoptr(GString) dictionary = g_string_new("\"\\xEF\\xBB\\xBF\"\n");
    for (uint32_t i = 0; i < stock->words->len; i++) {
        const char *word = stock->words->pdata[i];
        if (strlen(word) > LONGEST_WORD)
            continue;
        g_string_append_c(dictionary, '"');
        for (; *word; word++)
            g_string_append_printf(dictionary, "\\x%02X", (guchar)*word);
        g_string_append(dictionary, "\"\n");
    }
    g_autofree char *path = g_build_filename(folder, "dictionary", NULL);
    g_file_set_contents(path, dictionary->str, -1, NULL);
}

// libFuzzer's own limit counts wall time, which a busy machine stretches.
static void end_slow_input(G_GNUC_UNUSED int number)
{
    abort();
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *count, G_GNUC_UNUSED char ***words)
{
    const FuzzTarget *const *target = fuzz_targets;
    while (*target && g_strcmp0((*target)->name, g_getenv("RIGSTEP_FUZZ")) != 0)
        target++;
    if (!*target) {
        for (target = fuzz_targets; *target; target++)
            puts((*target)->name);
        exit(g_getenv("RIGSTEP_FUZZ") ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    fuzz_scratch_enter();
    atexit(fuzz_scratch_leave);
    signal(SIGVTALRM, end_slow_input);
    stock = fuzz_stock_new(*target);
    if (g_getenv("RIGSTEP_FUZZ_SEEDS"))
        write_seeds(g_getenv("RIGSTEP_FUZZ_SEEDS"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = SECONDS_FOR_AN_INPUT}, NULL);
    fuzz_run(stock->target, data, size);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    if (size == 0 || fuzz_below(random, stock->target->shape == FUZZ_JSON ? 8 : 3) == 0)
        return LLVMFuzzerMutate(data, size, most);
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    g_autoptr(GBytes) result = fuzz_mutate(stock, input, random);
    const size_t length = MIN(g_bytes_get_size(result), most);
    if (length > 0)
        memcpy(data, g_bytes_get_data(result, NULL), length);
    return length;
}
