// Loading characters, making a shot, and exporting, in the window.
#include "support/scene.h"
#include "tools/jobs.h"
#include "ui.h"

static const char *saved_parts(const RgsEditor *editor)
{
    ui_press("ctrl+s");
    ui_wait_until(!rgs_session_is_modified(editor->session));
    return test_json_at(test_run(test_open(editor->session->path), "character list")->json, "shots/0/parts");
}

static void type_into(const char *target, const char *text)
{
    ui_click(target);
    ui_fill("character-entry", text);
    ui_press("Return");
}

static void test_shot(void)
{
    const char *guard = ui_demo_file("guard.glb");
    const RgsEditor *editor = ui_open(ui_demo_file("scene.glb"));
    ui_click("Cast");
    ui_choose("Character", "Load Character…");
    ui_choose_file(guard);
    ui_click("character-name-hips");
    type_into("character-rename", "hero");
    ui_choose("character-clip-guard", "Wave");
    type_into("character-start-guard", "15");
    ui_picture("characters", "characters-shot");
    g_assert_cmpstr(
        saved_parts(editor), ==,
        "[{'character':'hero','clip':'hero:Walk','start':0},{'character':'guard','clip':'guard:Wave','start':0.5}]");

    ui_run_line("key --clip Shot --time 1 --node guard:thigh_L --channel rx --value -50");
    ui_click("character-name-guard");
    ui_choose("Clip", "Mirror Clip…");
    ui_click("Apply");
    ui_wait_until(!editor->session->busy);
    g_assert_cmpstr(ui_peek("form-problem") ? ui_text("form-problem") : "", ==, "");
    g_assert_cmpstr(rgs_document_get(editor->session->document, editor->session->clip)->name, ==,
                    "guard:Wave_mirrored");
    ui_click("character-export");
    ui_click("export-all");
    ui_click("Wave");
    ui_picture("form", "characters-export");
    ui_click("Choose File…");
    const char *out = test_scratch("out.glb");
    ui_choose_file(out);
    ui_wait_until(g_file_test(out, G_FILE_TEST_EXISTS) && !editor->session->busy);
    assert_valid(out, NULL);
    g_assert_cmpuint(test_count(out, "animations"), ==, 1);
    g_assert_cmpstr(test_get(test_open(out), "--clip Wave --time 0.5 --node thigh_L --channel rx"), ==,
                    "-50");

    ui_click("character-remove");
    g_assert_cmpstr(saved_parts(editor), ==, "[{'character':'hero','clip':'hero:Walk','start':0}]");
    ui_press("ctrl+z");
    ui_find("character-name-guard");
    ui_wait_until(ui_is_asleep());
}

static void test_reload_asks(void)
{
    const char *source = test_demo_file("rigs/hero.glb");
    const char *scene = test_save(test_two_characters(source), "shots/scene.glb");
    RgsDocument *changed = test_open(source);
    test_run(changed, "add --name hat --parent head");
    test_save(changed, "rigs/hero.glb");
    const RgsEditor *editor = ui_open(scene);
    ui_click("Cast");
    ui_click("character-name-guard");
    ui_click("character-reload");
    ui_picture("question", "characters-reload");
    ui_click("Cancel");
    g_assert_false(rgs_session_is_modified(editor->session));
    ui_click("character-reload");
    ui_click("Take It In");
    saved_parts(editor);
    test_find(test_open(scene), RGS_KIND_NODE, "guard:hat");
}

static void test_clip_search(void)
{
    RgsDocument *document = test_open(test_demo_file("hero.glb"));
    for (int i = 0; i < 70; i++)
        test_run(document, "clip duplicate --clip Walk --name Take_%02d_Run", i);
    const RgsEditor *editor = ui_open(test_save(document, "hero.glb"));
    ui_click("Cast");
    ui_click("character-clip-hips");
    g_assert_true(GTK_IS_EDITABLE(gtk_window_get_focus(editor->window)));
    ui_type("42_r");
    ui_press("Return");
    g_assert_cmpstr(saved_parts(editor), ==, "[{'character':'hips','clip':'Take_42_Run','start':0}]");
}

static void test_real_characters(void)
{
    const char *knight = test_asset("characters/kaykit_knight.glb");
    if (!knight)
        return;
    const RgsEditor *editor = ui_open(NULL);
    ui_press("ctrl+i");
    ui_choose_file(knight);
    ui_click("Cast");
    ui_click("character-load");
    ui_choose_file(test_asset("characters/quaternius_mannequin.glb"));
    ui_find("character-name-quaternius_mannequin");
    ui_click("character-clip-kaykit_knight");
    ui_picture("viewport", "characters-choosing");
    ui_click("2H_Melee_Idle");
    ui_run_line("shot set --clip Shot --play quaternius_mannequin:Walk_Loop --start 0.5");
    ui_press("space");
    ui_wait_until(editor->session->time > 0.6);
    ui_press("space");
    ui_picture("viewport", "characters-real");
    g_assert_cmpstr(ui_text("character-start-quaternius_mannequin"), !=, "0");
    g_assert_true(rgs_job_save(editor->session, test_scratch("scene.glb")));
    g_assert_cmpstr(test_json_at(test_run(test_open(test_scratch("scene.glb")), "character list")->json,
                                 "shots/0/parts/0/clip"),
                    ==, "'kaykit_knight:2H_Melee_Idle'");
}

int main(int count, char **words)
{
    ui_init(&count, &words);
    g_test_add_func("/characters/shot", test_shot);
    g_test_add_func("/characters/reload-asks", test_reload_asks);
    g_test_add_func("/characters/clip-search", test_clip_search);
    g_test_add_func("/characters/real", test_real_characters);
    return ui_run();
}
