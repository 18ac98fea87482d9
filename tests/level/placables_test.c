// Properties, looks, links and groups.
#include "commands/call.h"
#include "document/accessor.h"
#include "document/material.h"
#include "document/mesh.h"
#include "formats/types.h"
#include "level/links.h"
#include "level/look.h"
#include "level/world.h"
#include "support/levels.h"
#include "support/textures.h"

#define LINKED                                                                                               \
    "place --type button --name B\nplace --type magnet --name M --at 2,0,0\nplace --type door --name D --at 4,0,0\nlink --from B --to M --to D\n"

static const RgsNode *node(const RgsDocument *document, const char *name)
{
    return rgs_node_get(document, test_find(document, RGS_KIND_NODE, name));
}

// Every triangle faces the way of its normals.
static void assert_sound(const RgsDocument *document, const RgsPrimitive *part)
{
    g_autoptr(GBytes) points =
        rgs_accessor_floats(rgs_accessor_get(document, rgs_primitive_attribute(part, "POSITION", 0)));
    g_autoptr(GBytes) normals =
        rgs_accessor_floats(rgs_accessor_get(document, rgs_primitive_attribute(part, "NORMAL", 0)));
    g_autoptr(GBytes) indices = rgs_accessor_integers(rgs_accessor_get(document, part->indices));
    const vec3s *point = g_bytes_get_data(points, NULL), *normal = g_bytes_get_data(normals, NULL);
    const uint32_t *index = g_bytes_get_data(indices, NULL);
    for (size_t i = 0; i < g_bytes_get_size(indices) / sizeof *index; i += 3) {
        const vec3s face = glms_vec3_cross(glms_vec3_sub(point[index[i + 1]], point[index[i]]),
                                           glms_vec3_sub(point[index[i + 2]], point[index[i]]));
        g_assert_cmpfloat(glms_vec3_dot(face, normal[index[i]]), >, 0);
    }
}

static void test_every_built_in_type(void)
{
    RgsDocument *level = test_level("");
    const GPtrArray *types = rgs_types_built_in();
    for (uint32_t i = 0; i < types->len; i++) {
        const RgsType *type = types->pdata[i];
        if (!rgs_type_has_look(type))
            continue;
        test_run(level, "place --type %s --name %s", type->name, type->name);
        const RgsMesh *mesh = rgs_mesh_get(level, node(level, type->name)->mesh);
        for (uint32_t k = 0; k < mesh->primitives->len; k++)
            assert_sound(level, &g_array_index(mesh->primitives, RgsPrimitive, k));
    }
    g_assert_cmpuint(rgs_placable_count(level), ==, 9);
    g_assert_cmpstr(test_placable(level, "crate", "collision"), ==,
                    "{'shape':'box','center':[0,0.5,0],'size':[1,1,1]}");
    g_assert_cmpstr(test_placable(level, "exit", "collision"), ==, "{'shape':'none'}");
    assert_valid(test_save(level, "all.glb"), test_save(level, "all.gltf"), NULL);
}

static void test_a_look_follows_in_the_same_step(void)
{
    RgsDocument *level =
        test_level("place --type magnet --name M\nplace --type magnet --name N --set polarity=negative");
    const RgsId red = node(level, "M")->mesh;
    g_assert_cmpuint(node(level, "N")->mesh, !=, red);
    test_run(level, "set --node M --channel strength --channel range --value 7");
    g_assert_cmpuint(node(level, "M")->mesh, ==, red);
    g_assert_cmpfloat(rgs_look_range(node(level, "M")), ==, 7);
    test_run(level, "set --node M --channel polarity --value negative");
    g_assert_cmpuint(node(level, "M")->mesh, ==, node(level, "N")->mesh);
    g_assert_cmpuint(test_array_size(test_save(level, "one.glb"), "meshes"), ==, 1);
    rgs_document_undo(level);
    g_assert_cmpuint(node(level, "M")->mesh, ==, red);
    g_assert_cmpstr(test_get(level, "--node M --channel polarity"), ==, "'positive'");
}

static void test_a_belt_stretches(void)
{
    RgsDocument *level = test_level("place --type conveyor --name C --set end.x=6 --set end.z=0");
    g_assert_cmpstr(
        test_placable(level, "C", "collision"), ==,
        "{'shape':'box','center':[3,0.15,0],'size':[1.24,0.3,6.3],'rotation':[0,0.707107,0,0.707107]}");
    test_run(level, "place --type conveyor --set end.z=0");
    test_run(level, "place --type conveyor --set end.z=0 --set end.y=100000");
    assert_valid(test_save(level, "belts.glb"), NULL);
}

static void test_what_a_type_rules_out(void)
{
    RgsDocument *level = test_level(LINKED "place --type crate --name C\nadd --name Plain");
    test_refuse(level, "set --node C --channel sx --value 2", "does not allow");
    test_refuse(level, "place --type crate --rotate 10,0,0", "rotate.x");
    test_refuse(level, "set --node C --channel mass --value 0", "minimum");
    test_refuse(level, "place --type magnet --set polarity=up", "positive, negative");
    test_refuse(level, "place --type magent", "'magnet'");
    test_refuse(level, "link --from B --to C", "does nothing");
    test_refuse(level, "link --from B --to Plain", "no placable");
    test_refuse(level, "link --from M --to D", "has no links");
}

static void test_properties_have_no_keys(void)
{
    RgsDocument *level = test_level(LINKED "key --clip Lift --time 1 --node M");
    g_assert_cmpuint(
        test_run(level, "key --clip Lift --time 1 --node M --channel strength --value 3")->warnings->len, ==,
        1);
    g_assert_cmpstr(test_placable(level, "M", "strength"), ==, "3");
    assert_valid(test_save(level, "keyed.glb"), NULL);
}

static void test_copies_link_each_other(void)
{
    const char *types = test_write_json(
        "relay.types.json",
        "{'version':1,'types':{'relay':{'properties':{'next':{'type':'links'}},'on_link':{}}}}");
    RgsDocument *level = test_level("");
    for (const char *name = "ABC"; *name; name++)
        test_run(level, "place --type relay --types %s --name %c", types, *name);
    test_run(level, "link --from A --to B --to C");
    test_run(level, "link --from B --to A --to C --to A");
    test_run(level, "duplicate --node A --node B");
    g_assert_cmpstr(test_placable(level, "A_2", "id"), ==, "4");
    g_assert_cmpstr(test_placable(level, "A_2", "next"), ==, "[5,3]");
    g_assert_cmpstr(test_placable(level, "B_2", "next"), ==, "[4,3]");
    g_assert_cmpstr(test_placable(level, "A", "next"), ==, "[2,3]");
}

static void test_a_link_goes_with_its_target(void)
{
    RgsDocument *level = test_level(LINKED "delete --node M");
    g_assert_cmpstr(test_placable(level, "B", "targets"), ==, "[3]");
    rgs_document_undo(level);
    g_assert_cmpstr(test_placable(level, "B", "targets"), ==, "[2,3]");
    g_assert_cmpstr(test_json_at(test_run(level, "unlink --from B --to D")->json, "targets"), ==, "['M']");
    test_run(level, "unlink --from B");
    g_assert_cmpstr(test_placable(level, "B", "targets"), ==, "[]");
    test_run(level, "place --type crate");
    rgs_document_undo(level);
    test_run(level, "place --type crate");
    test_run(level, "duplicate --node crate_4");
    g_assert_cmpstr(test_placable(level, "crate_5", "id"), ==, "5");
}

static void test_a_press_is_only_shown(void)
{
    RgsDocument *level = test_level(LINKED "place --type conveyor --name C\nlink --from B --to C");
    const uint64_t revision = rgs_document_revision(level);
    g_assert_cmpstr(test_json_at(test_run(level, "press --node B")->json, "effects/2"), ==,
                    "{'node':'C','channel':'speed','value':-1}");
    const json_t *report = test_run(level, "press --node B")->json;
    g_assert_cmpstr(test_json_at(report, "effects/0/value"), ==, "'negative'");
    g_assert_cmpstr(test_json_at(report, "effects/1/value"), ==, "true");
    g_assert_cmpuint(rgs_document_revision(level), ==, revision);
    g_assert_cmpstr(test_placable(level, "D", "open"), ==, "false");
}

static void test_groups_keep_places(void)
{
    RgsDocument *level =
        test_level(LINKED "group --node M --node D --name G\nset --node G --channel ry --value 90");
    const RgsId door = node(level, "D")->object.id;
    assert_vec3_near(glms_vec3(rgs_world_of(level, door).col[3]), ((vec3s){{2, 0, -2}}), 1e-5);
    test_run(level, "duplicate --node G");
    g_assert_cmpstr(test_placable(level, "D_2", "id"), ==, "5");
    test_run(level, "ungroup --node G");
    g_assert_cmpuint(node(level, "D")->parent, ==, RGS_NONE);
    assert_vec3_near(node(level, "D")->rest.translation, ((vec3s){{2, 0, -2}}), 1e-5);
    g_assert_cmpstr(test_placable(level, "B", "targets"), ==, "[2,3]");
    test_refuse(level, "ungroup --node D", "no group");
    test_run(level, "key --clip Slide --time 0 --node D");
    test_refuse(level, "group --node D --node B", "has keys");
}

static void test_paste_into_another_level(void)
{
    RgsDocument *from = test_level(
        LINKED "group --node M --name G\nset --node G --channel ty --value 3\nplace --type light --name L");
    const char *text =
        json_string_value(json_object_get(test_run(from, "copy --node B --node M --node L")->json, "text"));
    RgsDocument *level = test_level("place --type magnet --name M\nplace --type crate\nplace --type exit");
    test_run(level, "paste --text %s", text);
    g_assert_cmpstr(test_placable(level, "B", "targets"), ==, "[5]");
    g_assert_cmpstr(test_placable(level, "M_2", "id"), ==, "5");
    g_assert_cmpuint(node(level, "M_2")->mesh, ==, node(level, "M")->mesh);
    assert_vec3_near(node(level, "M_2")->rest.translation, ((vec3s){{2, 3, 0}}), 0);
    const char *file = test_save(level, "pasted.glb");
    g_assert_cmpuint(test_array_size(file, "extensions/KHR_lights_punctual/lights"), ==, 1);
    assert_valid(file, NULL);
    test_refuse(level, "paste --text hello", "no copy");
    test_refuse(level, "paste --text rigstep-level-2:AAAA", "newer");
    test_refuse(level, "paste --text rigstep-level-1:", "empty");
}

static void test_a_repainted_one_stays_apart(void)
{
    RgsDocument *level = test_level(
        "place --type crate --name A\nmaterial new --name Gold\nmaterial assign --material Gold --node A\n"
        "place --type crate --name B\nset --node A --channel mass --value 5");
    const RgsId gold = test_find(level, RGS_KIND_MATERIAL, "Gold");
    g_assert_cmpuint(
        g_array_index(rgs_mesh_get(level, node(level, "A")->mesh)->primitives, RgsPrimitive, 0).material, ==,
        gold);
    g_assert_cmpuint(
        g_array_index(rgs_mesh_get(level, node(level, "B")->mesh)->primitives, RgsPrimitive, 0).material, !=,
        gold);
}

static void test_a_recipe_has_steps_only_where_it_undoes(void)
{
    RgsDocument *level = test_level("");
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("run", NULL));
    g_autoptr(RgsReport) report = rgs_report_new();
    call->recipe = g_strdup(test_write(
        "steps.rigstep",
        LINKED "delete --node M\nundo\npress --node B\nredo\nplace --type crate\nplace --type exit", -1));
    const uint32_t before = rgs_document_step_count(level);
    g_assert_true(rgs_call_run(call, level, report, NULL));
    g_assert_cmpuint(rgs_document_step_count(level) - before, ==, 3);
    g_assert_cmpstr(test_placable(level, "B", "targets"), ==, "[3]");
    g_assert_cmpuint(rgs_placable_count(level), ==, 4);
}

static void test_a_shape_takes_a_texture(void)
{
    RgsDocument *level = test_level("place --type magnet --name M");
    test_run(level, "material texture --material 'Shape #3c4048' --slot base-color --image %s",
             test_image("rust.png", 4, 0x806040ff));
    test_run(level, "place --type button");
    assert_valid(test_save(level, "textured.glb"), NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/placables/every-built-in-type", test_every_built_in_type);
    g_test_add_func("/placables/a-look-follows-in-the-same-step", test_a_look_follows_in_the_same_step);
    g_test_add_func("/placables/a-belt-stretches", test_a_belt_stretches);
    g_test_add_func("/placables/what-a-type-rules-out", test_what_a_type_rules_out);
    g_test_add_func("/placables/properties-have-no-keys", test_properties_have_no_keys);
    g_test_add_func("/placables/copies-link-each-other", test_copies_link_each_other);
    g_test_add_func("/placables/a-link-goes-with-its-target", test_a_link_goes_with_its_target);
    g_test_add_func("/placables/a-press-is-only-shown", test_a_press_is_only_shown);
    g_test_add_func("/placables/groups-keep-places", test_groups_keep_places);
    g_test_add_func("/placables/paste-into-another-level", test_paste_into_another_level);
    g_test_add_func("/placables/a-repainted-one-stays-apart", test_a_repainted_one_stays_apart);
    g_test_add_func("/placables/a-recipe-has-steps-only-where-it-undoes",
                    test_a_recipe_has_steps_only_where_it_undoes);
    g_test_add_func("/placables/a-shape-takes-a-texture", test_a_shape_takes_a_texture);
    return g_test_run();
}
