#include "formats/json.h"
#include "rig/bake.h"
#include "support/files.h"
#include "support/support.h"

#include <locale.h>
#include <string.h>

static void assert_rewritten(const char *text, const char *want)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) json = rgs_json_parse(text, strlen(text), &error);
    g_assert_no_error(error);
    g_autoptr(GString) out = g_string_new(NULL);
    rgs_json_write(out, json, 0);
    g_assert_cmpstr(out->str, ==, want ? want : text);
}

static void test_values_read_back_the_same(void)
{
    assert_rewritten("[0.1,0.30000000000000004,1.0,-0.0,1e+300,-9223372036854775808,true,null]", NULL);
    assert_rewritten("{\"z\":\"größe \\\"1\\\"\\n\\\\\\u0000\\u001f\",\"a\":{},\"m\":[]}", NULL);
    assert_rewritten("[18446744073709551615,\"12345678901234567890\",-100000000000000000000,1.5]", NULL);
    assert_rewritten("\xEF\xBB\xBF {\r\n\t\"a\" : \"\\u00e9\\/\" }\r\n", "{\"a\":\"é/\"}");
}

static void test_it_agrees_with_jansson(void)
{
    static const char sound[] =
        "{\"a\\n\":[0,-1.5e+3,8191,8192,true,false,null,\"é\\u00e9\\\\\",\"\",[]], \"b\":{\"ab\":\"ab\",\"\":\"b\"}}";
    static const char letters[] = "\"\\{}[],:-+.eE019 \n\tnu\xC3\x7F";
    GRand *random = test_random(2);
    int accepted = 0;
    for (int round = 0; round < 4000; round++) {
        const size_t length = round % 10 ? strlen(sound) : 1 + g_rand_int(random) % strlen(sound);
        g_autofree char *text = g_memdup2(sound, length);
        for (int i = 0; i < round % 3; i++)
            text[g_rand_int(random) % length] = letters[g_rand_int(random) % strlen(letters)];
        g_autoptr(json_t) ours = rgs_json_parse(text, length, NULL);
        g_autoptr(json_t) theirs = json_loadb(text, length, JSON_DECODE_ANY, NULL);
        g_assert_true(ours ? json_equal(ours, theirs) : !theirs);
        accepted += ours != NULL;
    }
    g_assert_cmpint(accepted, >, 1300);
}

static void test_floats_take_the_fewest_digits(void)
{
    g_autoptr(json_t) few = rgs_json_floats((const float[]){0.1F, 2, -1e-7F, NAN}, 4);
    g_assert_cmpstr(test_json_at(few, ""), ==, "[0.1,2,-1e-07,null]");
    GRand *random = test_random(1);
    for (int i = 0; i < 5000; i++) {
        const float value = ldexpf(test_random_between(random, -1, 1), i % 200 - 100);
        g_autoptr(json_t) json = rgs_json_float(value);
        g_assert_cmpfloat((float)json_number_value(json), ==, value);
    }
}

static void test_faults_have_a_place(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_json_parse("{\n\"a\": NaN}", 11, &error));
    assert_error_holds(error, "line 2");
    for (size_t depth = RGS_JSON_DEEPEST + 1; depth < 1000000; depth *= 100) {
        g_clear_error(&error);
        g_autofree char *deep = g_strnfill(2 * depth, ']');
        memset(deep, '[', depth);
        g_assert_null(rgs_json_parse(deep, 2 * depth, &error));
        assert_error_holds(error, "nested more than");
    }
}

static void test_a_change_leaves_shared_values_alone(void)
{
    g_autoptr(json_t) source = json_pack("{s:{s:{s:i},s:i}}", "a", "b", "c", 1, "d", 2);
    g_autoptr(json_t) copy = json_copy(source);
    rgs_json_put(copy, "a/b/c", NULL);
    rgs_json_put(copy, "e/f", json_true());
    g_assert_cmpstr(test_json_at(copy, ""), ==, "{'a':{'d':2},'e':{'f':true}}");
    g_assert_cmpstr(test_json_at(source, ""), ==, "{'a':{'b':{'c':1},'d':2}}");
}

static const char *edited_demo(const char *folder)
{
    g_autofree char *name = g_build_filename(folder, "demo.gltf", NULL);
    RgsDocument *document = test_open(test_demo_file(name));
    test_run(document, "convert --scale 1.5");
    return test_save(document, name);
}

static void test_a_german_locale_gives_the_same_bytes(void)
{
    if (!g_test_subprocess()) {
        g_autofree char *command =
            g_strdup_printf("localedef -i de_DE -f ISO-8859-1 '%s'", test_scratch("locales/de_DE"));
        g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL));
        g_setenv("LOCPATH", test_scratch("locales"), TRUE);
        // glibc leaks its copy of LOCPATH.
        g_setenv("ASAN_OPTIONS", "detect_leaks=0", TRUE);
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    const char *plain = edited_demo("plain");
    g_autoptr(GBytes) baked = rgs_bake(test_open(plain), NULL, RGS_BAKE_DEFAULTS, NULL, NULL);
    g_assert_nonnull(setlocale(LC_ALL, "de_DE"));
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    assert_same_bytes(edited_demo("german"), plain);
    g_autoptr(GBytes) german = rgs_bake(test_open(plain), NULL, RGS_BAKE_DEFAULTS, NULL, NULL);
    g_assert_true(g_bytes_equal(german, baked));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/json/values-read-back-the-same", test_values_read_back_the_same);
    g_test_add_func("/json/it-agrees-with-jansson", test_it_agrees_with_jansson);
    g_test_add_func("/json/floats-take-the-fewest-digits", test_floats_take_the_fewest_digits);
    g_test_add_func("/json/faults-have-a-place", test_faults_have_a_place);
    g_test_add_func("/json/a-change-leaves-shared-values-alone", test_a_change_leaves_shared_values_alone);
    g_test_add_func("/json/a-german-locale-gives-the-same-bytes", test_a_german_locale_gives_the_same_bytes);
    return g_test_run();
}
