#include "commands/recipe.h"
#include "commands/recipe_reader.h"
#include "commands/words.h"
#include "document/names.h"
#include "formats/json.h"
#include "rig/pose.h"
#include "support/edits.h"

static const char edits[] = "clip new --name 'Big wave' --rate 24\n"
                            "channel add --node hand_L --name grip_L --min 0 --max 1\n"
                            "key --clip 'Big wave' --time 0 --node upper_arm_L --node hand_L\n"
                            "key --clip 'Big wave' --time 1 --node upper_arm_L --channel rz --by 80\n"
                            "key --clip Walk --time 0.4 --node head --channel rx --value 30\n"
                            "key --clip Walk --time 0.3 --node head --channel ty --by 0.3 --tangent flat\n"
                            "set --node spine --channel sx --value 9\n"
                            "key --clip Walk --time 0.6 --node neck --channel ty --by 0.1\n"
                            "set --node spine --channel sx --value 1\n"
                            "set --node spine --channel ry --value 12\n"
                            "mirror --clip 'Big wave' --name Other\n"
                            "clip trim --clip Limp --start 0.2 --shift\n"
                            "add --name socket --parent hand_R --at 0,0.1,0\n"
                            "duplicate --node hand_R --keys\n"
                            "delete --node thumb_L\n"
                            "root-motion --clip Walk\n"
                            "rename --node neck --name collar\n"
                            "clip delete --clip Turn\n";

typedef bool (*Runner)(RgsDocument *, const char *, const char *, RgsReport *, GError **);

static bool run_from_file(RgsDocument *document, const char *name, const char *text, RgsReport *report,
                          GError **error)
{
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("run", NULL));
    call->recipe = g_strdup(test_write(name, text, -1));
    return rgs_call_run(call, document, report, error);
}

static const Runner runners[] = {rgs_recipe_run, rgs_recipe_replay, run_from_file};

static RgsDocument *run_on(const char *path, const char *text, Runner runner)
{
    RgsDocument *document = test_open(path);
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GError) error = NULL;
    runner(document, "edits.rigstep", text, report, &error);
    g_assert_no_error(error);
    return document;
}

static void assert_same_result(const char *path, const char *text, const char *plain)
{
    const char *want = test_save(run_on(path, plain, rgs_recipe_run), "want.glb");
    for (size_t i = 0; i < G_N_ELEMENTS(runners); i++)
        assert_same_bytes(test_save(run_on(path, text, runners[i]), "got.glb"), want);
}

static void test_words_split_as_in_a_shell(void)
{
    static const char *const cases[][2] = {
        {"a  b\tc\u00A0d", "a|b|c|d"},
        {"'a b'c \"d \\\" \\n\" e\\ f", "a bc|d \" \\n|e f"},
        {"$HOME `id` $(id) * ~ a;b", "$HOME|`id`|$(id)|*|~|a;b"},
        {"a#b '#c' # the rest", "a#b|#c"},
        {"$'a\\nb\\'' Bob’s ''", "a\nb'|Bob’s|"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) words = rgs_words_split(cases[i][0], NULL);
        g_autofree char *joined = g_strjoinv("|", words);
        g_assert_cmpstr(joined, ==, cases[i][1]);
    }
}

static char *random_name(GRand *random)
{
    static const char *const pieces[] = {
        "a",  "7",  " ",    "'",    "\"", "\\", "$", "#",      "--",     "-o",     "=",    "/",  "@",   "\n",
        "\r", "\t", "\033", "\177", "é",  "“",  "–", "\u00A0", "\u2028", "\uFEFF", "🙂", "%s", "undo"};
    GString *name = g_string_new(NULL);
    for (int i = g_rand_int_range(random, 1, 5); i > 0; i--)
        g_string_append(name, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(name, FALSE);
}

// With RGS_NONE the call names no node. False if the name is refused, as one that is taken is.
static bool call_with_name(RgsDocument *document, const char *command, RgsId node, const char *name)
{
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find(command, NULL));
    g_autoptr(RgsReport) report = rgs_report_new();
    rgs_call_put(call, "name", name);
    if (node)
        rgs_call_put_object(call, "node", document, node);
    return rgs_call_run(call, document, report, NULL);
}

static void test_any_name_survives_the_history(void)
{
    const char *path = test_write_json("bare.gltf", "{'asset':{'version':'2.0'}}");
    RgsDocument *document = test_open(path);
    GRand *random = test_random(5);
    uint32_t count = 0;
    for (int i = 0; i < 300; i++) {
        g_autofree char *name = random_name(random);
        if (!call_with_name(document, "add", RGS_NONE, name))
            continue;
        g_assert_cmpstr(rgs_node_at(document, count)->object.name, ==, name);
        g_assert_true(call_with_name(document, "channel add", rgs_id_make(RGS_KIND_NODE, count++), name));
        g_assert_true(call_with_name(document, "clip new", RGS_NONE, name));
    }
    g_assert_cmpuint(count, >, 200);
    g_autofree char *recipe = rgs_recipe_from_history(document, 0);
    assert_same_bytes(test_save(run_on(path, recipe, rgs_recipe_run), "replayed.glb"),
                      test_save(document, "edited.glb"));
}

static void test_one_step_or_many_give_the_same_bytes(void)
{
    const char *path = test_demo_file("demo.glb");
    RgsDocument *document = run_on(path, edits, rgs_recipe_replay);
    g_assert_cmpuint(rgs_document_steps_done(document), ==, 1);
    g_autofree char *recipe = rgs_recipe_from_history(document, 0);
    assert_same_result(path, recipe, edits);
    assert_valid(test_scratch("want.glb"), NULL);
    rgs_document_undo(document);
    assert_same_bytes(test_save(document, "undone.glb"), path);
}

static void test_undo_and_redo_are_lines(void)
{
    static const char *const cases[][2] = {
        {"add --name A\nadd --name B\nundo\nundo\nredo\nadd --name C", "add --name A\nadd --name C"},
        {"add --name A\nget --node A\nundo", ""},
        // The second line changes nothing, and is still the one that is undone.
        {"add --name A\nset --node A --channel tx --value 0\nundo", "add --name A"},
    };
    const char *path = test_demo_file("demo.glb");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_same_result(path, cases[i][0], cases[i][1]);
}

static void test_a_recipe_cannot_undo_what_came_before_it(void)
{
    RgsDocument *document = run_on(test_demo_file("demo.glb"), "add --name A", rgs_recipe_run);
    g_autoptr(RgsReport) report = rgs_report_new();
    g_assert_false(rgs_recipe_run(document, "edits.rigstep", "undo", report, NULL));
    g_assert_cmpuint(rgs_document_steps_done(document), ==, 1);
}

static void test_text_as_people_save_it(void)
{
    static const char *const texts[] = {
        "\uFEFFadd --name 'A b'\r\nset --node 'A b' --channel tx --value -1\r\n",
        "add --name \"A b\"\rset --node A\\ b --channel=tx --value=-1e0",
        "\n  # Rigstep recipe 1, in Latin-1: \xE9\n\trigstep add --name 'A b'  # why\n\n\uFEFFset\u00A0--node 'A b' --channel tx --value -1.0 \n",
    };
    const char *path = test_demo_file("demo.glb");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_same_result(path, texts[i], "add --name 'A b' --at -1,0,0");
}

static void test_accents_match_in_either_encoding(void)
{
    assert_same_result(
        test_demo_file("demo.glb"),
        "add --name Tête\nclip new --name Été\nkey --clip E\u0301te\u0301 --time 0 --node Te\u0302te",
        "add --name Tête\nclip new --name Été\nkey --clip Été --time 0 --node Tête");
}

static void test_errors_name_their_line(void)
{
    static const char *const cases[][2] = {
        {"set --node hipz --channel tx --value 1", "there is no node 'hipz'; did you mean 'hips'?"},
        {"redo", "there is nothing to redo"},
        {"undo 2", "undo takes nothing after it"},
        {"udno", "there is no command 'udno'; did you mean 'undo'?"},
        {"add --nmae B", "add has no option --nmae; did you mean --name?"},
        {"add --name 'B", "a quote is not closed"},
        {"add --name “B”", "“ is a typographic quote"},
        {"add –name B", "– is a typographic dash"},
        {"add --name B \\", "the line ends in \\"},
        {"add --name B C", "'C' is not an option of add"},
        {"add --name B -o out.glb", "-o belongs to 'rigstep run'"},
        {"add --name \xE9", "this is not UTF-8 text"},
        {"add --name $'\\351'", "the value of --name is not UTF-8 text"},
        {"render", "render writes a file of its own"},
        {"run", "run writes a file of its own"},
        {"clip", "'clip' must be followed by one of new, "},
        {RGS_RECIPE_HEADING "2", "this recipe is of version 2"},
    };
    const char *path = test_demo_file("demo.glb");
    for (size_t i = 0; i < G_N_ELEMENTS(cases) * 3; i++) {
        g_autofree char *text =
            g_strconcat("# first\r\nadd --name A\r\n\r\n", cases[i / 3][0], "\r\nadd", NULL);
        g_autofree char *message = g_strconcat("edits.rigstep:4: ", cases[i / 3][1], NULL);
        RgsDocument *document = test_open(path);
        g_autoptr(RgsReport) report = rgs_report_new();
        g_autoptr(GError) error = NULL;
        g_assert_false(runners[i % 3](document, "edits.rigstep", text, report, &error));
        assert_error_holds(error, message);
        if (runners[i % 3] == rgs_recipe_replay)
            g_assert_cmpuint(rgs_names_first(document, RGS_KIND_NODE, "A"), ==, RGS_NONE);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_recipe_read(test_write("wide.rigstep", "\xFF\xFEu\0n\0d\0o\0", 10), &error));
    assert_error_holds(error, "must be saved as UTF-8");
}

// Gives each node that the JSON names the number that it has when they are counted from the other end.
static void renumber(json_t *json, bool names_nodes, json_int_t last)
{
    static const char *const keys[] = {"children", "joints", "skeleton", "node", "nodes", NULL};
    for (size_t i = 0; i < json_array_size(json); i++) {
        json_t *element = json_array_get(json, i);
        if (names_nodes && json_is_integer(element))
            json_array_set_new(json, i, json_integer(last - json_integer_value(element)));
        else
            renumber(element, false, last);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        json_t *member = json_object_iter_value(at);
        const bool is_reference = g_strv_contains(keys, json_object_iter_key(at));
        if (is_reference && json_is_integer(member))
            json_object_iter_set_new(json, at, json_integer(last - json_integer_value(member)));
        else
            renumber(member, is_reference, last);
    }
}

static const char *demo_in_reverse(void)
{
    json_t *json = test_read_json(test_demo_file("reversed.gltf"));
    renumber(json, false, (json_int_t)json_array_size(json_object_get(json, "nodes")) - 1);
    for (const char *const *key = (const char *const[]){"nodes", "animations", NULL}; *key; key++) {
        json_t *reversed = json_array();
        for (size_t i = json_array_size(json_object_get(json, *key)); i-- > 0;)
            json_array_append(reversed, json_array_get(json_object_get(json, *key), i));
        json_object_set_new(json, *key, reversed);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, json, 0);
    return test_write("reversed.gltf", text->str, -1);
}

static void assert_same_pose(const RgsDocument *a, const RgsDocument *b, const char *clip)
{
    g_autoptr(RgsPose) in_a = rgs_pose_new(a);
    g_autoptr(RgsPose) in_b = rgs_pose_new(b);
    rgs_pose_evaluate(in_a, a, test_find(a, RGS_KIND_CLIP, clip), 0.45F);
    rgs_pose_evaluate(in_b, b, test_find(b, RGS_KIND_CLIP, clip), 0.45F);
    g_assert_cmpuint(in_a->order->len, ==, in_b->order->len);
    for (uint32_t i = 0; i < in_a->order->len; i++) {
        const RgsObject *node = rgs_document_get(a, rgs_ids_at(in_a->order, i));
        const mat4s got = rgs_pose_world(in_b, test_find(b, RGS_KIND_NODE, node->name));
        for (int column = 0; column < 4; column++)
            assert_near(glms_vec4_distance(got.col[column], rgs_pose_world(in_a, node->id).col[column]), 0,
                        1e-4);
    }
}

static void test_a_fresh_export_takes_the_recipe(void)
{
    const RgsDocument *edited = run_on(test_demo_file("demo.glb"), edits, rgs_recipe_run);
    g_autofree char *recipe = rgs_recipe_from_history(edited, 0);
    const RgsDocument *fresh =
        test_open(test_save(run_on(demo_in_reverse(), recipe, rgs_recipe_run), "fresh.glb"));
    g_assert_cmpstr(rgs_node_at(fresh, 0)->object.name, ==, "Face");
    for (const char *const *clip = (const char *const[]){"Walk", "Limp", "Big wave", "Other", NULL}; *clip;
         clip++)
        assert_same_pose(edited, fresh, *clip);
}

// Both commands rewrite keys, and curves left from before would undo that at the next edit.
static void test_no_stale_curves_outlive_mirror_and_root_motion(void)
{
    const char *path = test_demo_file("demo.glb");
    const char *start =
        "key --clip Walk --time 0.4 --node hips --node thigh_L --channel ry --by 25 --channel tx --by 0.1\n"
        "mirror --clip Walk --name Other\nroot-motion --clip Walk --clip Other\n";
    const RgsDocument *want = run_on(path, start, rgs_recipe_run);
    RgsDocument *got = test_open(test_save(want, "edited.glb"));
    g_assert_cmpstr(test_get(got, "--clip Walk --time 0.4 --node hips --channel tx"), ==, "0");
    for (const char *const *clip = (const char *const[]){"Walk", "Other", NULL}; *clip; clip++) {
        test_run(got, "key --clip %s --time 0 --node hips --node thigh_L --node thigh_R", *clip);
        assert_same_pose(want, got, *clip);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recipe/words-split-as-in-a-shell", test_words_split_as_in_a_shell);
    g_test_add_func("/recipe/any-name-survives-the-history", test_any_name_survives_the_history);
    g_test_add_func("/recipe/one-step-or-many-give-the-same-bytes",
                    test_one_step_or_many_give_the_same_bytes);
    g_test_add_func("/recipe/undo-and-redo-are-lines", test_undo_and_redo_are_lines);
    g_test_add_func("/recipe/a-recipe-cannot-undo-what-came-before-it",
                    test_a_recipe_cannot_undo_what_came_before_it);
    g_test_add_func("/recipe/text-as-people-save-it", test_text_as_people_save_it);
    g_test_add_func("/recipe/accents-match-in-either-encoding", test_accents_match_in_either_encoding);
    g_test_add_func("/recipe/errors-name-their-line", test_errors_name_their_line);
    g_test_add_func("/recipe/a-fresh-export-takes-the-recipe", test_a_fresh_export_takes_the_recipe);
    g_test_add_func("/recipe/no-stale-curves-outlive-mirror-and-root-motion",
                    test_no_stale_curves_outlive_mirror_and_root_motion);
    return g_test_run();
}
