// A short run of each target with the same mutations every time. It needs no libFuzzer.
#include "fuzz.h"

#include "formats/disk.h"

static void test_target(const void *data)
{
    const FuzzTarget *target = data;
    g_autoptr(FuzzStock) stock = fuzz_stock_new(target);
    // What the reader took is mutated further, so that changes add up.
    g_autoptr(GPtrArray) taken = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (uint32_t i = 0; i < stock->seeds->len; i++) {
        GBytes *seed = stock->seeds->pdata[i];
        if (fuzz_run(target, g_bytes_get_data(seed, NULL), g_bytes_get_size(seed)))
            g_ptr_array_add(taken, g_bytes_ref(seed));
    }
    // Some examples of commands name files or nodes of their own.
    g_assert_cmpuint(taken->len, >=, target == &fuzz_recipe ? stock->seeds->len / 2 : stock->seeds->len);
    const uint32_t sound = taken->len;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t run = 0; run < target->test_runs; run++) {
        g_autoptr(GBytes) input = fuzz_mutate(stock, fuzz_any(random, taken), random);
        if (fuzz_run(target, g_bytes_get_data(input, NULL), g_bytes_get_size(input)))
            g_ptr_array_add(taken, g_steal_pointer(&input));
    }
    g_test_message("%u of %u mutations were taken", taken->len - sound, target->test_runs);
    g_assert_cmpuint(taken->len, >, sound);
    g_assert_cmpuint(taken->len, <, sound + target->test_runs);
}

static void test_confinement(void)
{
    g_autoptr(GDir) above = g_dir_open("..", 0, NULL);
    g_assert_null(above);
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_disk_read("../no-such-file", &error));
    g_assert_cmpstr(error->message, ==, "the path lies outside the scratch folder");
    static const char line[] = "add --name ../a";
    g_assert_false(fuzz_run(&fuzz_recipe, line, sizeof line - 1));
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    fuzz_scratch_enter();
    g_test_add_func("/fuzz/confinement", test_confinement);
    for (const FuzzTarget *const *target = fuzz_targets; *target; target++) {
        g_autofree char *path = g_strconcat("/fuzz/", (*target)->name, NULL);
        g_test_add_data_func(path, *target, test_target);
    }
    const int status = g_test_run();
    fuzz_scratch_leave();
    return status;
}
