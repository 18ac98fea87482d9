// The surface commands, and the geometry that an engine gets.
#include "support/edits.h"
#include "support/surfaces.h"

#include "document/mesh.h"
#include "level/surface_floors.h"
#include "level/surface_mesh.h"
#include "level/surface_palette.h"

// Its walls are wall_2 at z = 0, wall_3 at x = 6, wall_4 at z = 4 and wall_5 at x = 0.
static RgsDocument *new_room(void)
{
    RgsDocument *document = rgs_document_new();
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    test_run(document, "surface room --from 6,0,0 --to 0,0,4");
    return document;
}

static void test_room(void)
{
    RgsDocument *document = new_room();
    const char *path = test_save(document, "room.gltf");
    assert_valid(path, NULL);
    const RgsDocument *opened = test_open(path);
    assert_floors(opened, "0,0,0 6,0,4 Tiles");
    assert_ceilings(opened, "0,3,0 6,3,4 Plaster");
    assert_walls(opened,
                 "0,0,0 0,3,4 Plaster; 0,0,0 6,3,0 Plaster; 0,0,4 6,3,4 Plaster; 6,0,0 6,3,4 Plaster");
    const json_t *json = test_read_json(path);
    g_assert_cmpstr(test_json_at(json, "nodes/1/extras/placable/type"), ==, "'wall'");
    g_assert_nonnull(strstr(test_json_at(json, "nodes/0/extras/placable/collision"), "box"));
    g_assert_nonnull(strstr(test_json_at(json, "nodes/1/extras/placable/collision"), "mesh"));
    // Opposite walls are alike.
    g_assert_cmpuint(json_array_size(json_object_get(json, "meshes")), ==, 4);
}

static void test_rooms_share_a_wall(void)
{
    RgsDocument *document = new_room();
    test_run(document, "surface doorway --at 6,0,2 --width 1");
    test_run(document, "surface room --from 6,0,1 --to 9,0,6 --walls brick --no-ceiling");
    assert_has_wall(
        document,
        "6,0,0 6,3,1 Plaster; 6,0,1 6,3,4 Plaster/Brick [0.5 1.5]; 6,0,1 9,3,1 Brick; 6,0,4 6,3,6 Brick;");
    assert_ceilings(document, "0,3,0 6,3,4 Plaster");
    test_refuse(document, "surface wall --from 6,0,5 --to 6,0,0", "a wall there already");
    test_run(document, "surface floor --from 5,0,0 --to 7,0,6 --material Wood");
    assert_floors(document, "0,0,0 5,0,4 Tiles; 5,0,0 7,0,6 Wood; 7,0,1 9,0,6 Tiles");
}

static void test_doorways(void)
{
    RgsDocument *document = new_room();
    test_run(document, "duplicate --node wall_2 --name lining");
    test_run(document, "set --node lining --channel tz --value -0.2");
    test_run(document, "surface wall --from 6,0,0 --to 9,0,0");
    test_run(document, "surface doorway --at 2,0,0");
    assert_has_wall(document,
                    "0,0,-0.2 6,3,-0.2 Plaster [1 3]; 0,0,0 0,3,4 Plaster; 0,0,0 6,3,0 Plaster [1 3];");
    test_run(document, "surface doorway --at 3.5,0,0");
    test_run(document, "surface doorway --at 6.5,0,0");
    assert_has_wall(document, "0,0,0 6,3,0 Plaster [1 4.5] [5.5 6];");
    assert_has_wall(document, "6,0,0 9,3,0 Plaster [0 1.5]");
    assert_valid(test_save(document, "doorways.glb"), NULL);
    test_run(document, "surface doorway --at 7,0,0 --fill");
    test_run(document, "surface doorway --at 2,0,0 --fill");
    g_assert_null(strchr(test_surfaces(document, RGS_SURFACE_WALL), '['));
    test_refuse(document, "surface doorway --at 2,0,0 --fill", "no doorway at 2,0,0");
    test_refuse(document, "surface doorway --at 2,0,2", "no wall stands at 2,0,2");
    test_refuse(document, "surface doorway --at 2,3,0", "no wall stands");
}

static void test_push(void)
{
    RgsDocument *document = new_room();
    test_run(document, "surface doorway --at 3,0,0");
    test_run(document, "surface room --from 0,3,0 --to 6,3,4");
    test_run(document, "surface push --node wall_5 --by -2");
    assert_floors(document, "-2,0,0 6,0,4 Tiles; 0,3,0 6,3,4 Tiles");
    assert_ceilings(document, "-2,3,0 6,3,4 Plaster; 0,6,0 6,6,4 Plaster");
    assert_has_wall(document,
                    "-2,0,0 -2,3,4 Plaster; -2,0,0 6,3,0 Plaster [4 6]; -2,0,4 6,3,4 Plaster; 0,3,0 0,6,4");
    test_refuse(document, "surface push --node wall_5 --by 8", "a side of 0 m");
    test_refuse(document, "surface push --node floor_1 --side top --by 1", "a floor has no top");
    test_run(document, "surface push --node wall_8 --side top --by 1.5");
    assert_ceilings(document, "-2,3,0 6,3,4 Plaster; 0,7.5,0 6,7.5,4 Plaster");
    assert_has_wall(document, "0,3,0 0,7.5,4 Plaster; 0,3,0 6,7.5,0 Plaster; 0,3,4 6,7.5,4 Plaster");
    test_run(document, "surface push --node wall_3 --side right --by -1");
    assert_has_wall(document, "6,0,0 6,3,3 Plaster");
}

static void test_push_beside_a_room(void)
{
    RgsDocument *document = new_room();
    test_run(document, "surface room --from 6,0,0 --to 10,0,4");
    test_run(document, "surface push --node floor_1 --side right --by 1");
    assert_floors(document, "0,0,0 7,0,4 Tiles; 7,0,0 10,0,4 Tiles");
    test_run(document, "surface push --node wall_2 --by 1");
    assert_floors(document, "0,0,1 7,0,4 Tiles; 7,0,0 10,0,4 Tiles");
    // The other room still needs all of it.
    assert_has_wall(document, "7,0,0 7,3,4 Plaster");
}

static void test_fittings_go_along(void)
{
    RgsDocument *document = new_room();
    test_run(document, "place --type door --name gate --at 6,0,2");
    test_run(document, "place --type button --name switch --at 5.9,1,3");
    test_run(document, "place --type crate --name box --at 5.4,0,1");
    test_run(document, "place --type door --name side --at 3,0,0");
    test_run(document, "surface push --node floor_1 --side right --by 2");
    const char *const names[] = {"gate", "switch", "box", "side"};
    const float wanted[] = {8, 7.9F, 5.4F, 3};
    for (int i = 0; i < 4; i++)
        assert_near(rgs_node_get(document, test_find(document, RGS_KIND_NODE, names[i]))->rest.translation.x,
                    wanted[i], 1e-5);
}

static void test_erase_and_paint(void)
{
    RgsDocument *document = new_room();
    test_run(document, "surface erase --node floor_1 --from 2,0,1 --to 3,0,2");
    assert_floors(document, "0,0,0 2,0,4 Tiles; 2,0,0 3,0,1 Tiles; 2,0,2 3,0,4 Tiles; 3,0,0 6,0,4 Tiles");
    test_run(document, "surface erase --node wall_2 --from 1,0,0 --to 2,0,0");
    const RgsReport *report = test_run(document, "surface erase --node wall_4");
    g_assert_cmpstr(test_json_at(report->json, ""), ==, "{'added':[],'changed':[],'erased':1}");
    test_run(document, "material new --name Velvet");
    test_run(document, "surface paint --node wall_2 --node wall_3 --side back --material Velvet");
    assert_walls(
        document,
        "0,0,0 0,3,4 Plaster; 0,0,0 1,3,0 Plaster/Velvet; 2,0,0 6,3,0 Plaster; 6,0,0 6,3,4 Plaster/Velvet");
    test_refuse(document, "surface paint --node wall_2 --material Brik", "did you mean 'Brick'");
    test_run(document, "add --name marker");
    test_refuse(document, "surface paint --node marker --material Brick", "'marker' is not a floor");
    test_refuse(document, "surface floor --from 0,0,0 --to 0,0,4", "0 by 4 m");
    test_refuse(document, "surface wall --from 0,0,0 --to 4,3,0", "the same Y");
    test_refuse(document, "surface room --from 1e30,0,0 --to 1,0,4", "within 10000 m");
}

static void test_sizes_are_channels(void)
{
    RgsDocument *document = new_room();
    test_run(document, "set --node wall_2 --channel length --value 4");
    const RgsId mesh = rgs_node_get(document, test_find(document, RGS_KIND_NODE, "wall_2"))->mesh;
    g_assert_cmpuint(mesh, ==, rgs_node_get(document, test_find(document, RGS_KIND_NODE, "wall_3"))->mesh);
}

static void test_palette(void)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    for (int i = 0; rgs_finishes[i].name; i++)
        test_run(document, "surface floor --from %d,0,0 --to %d,0,1 --material %s", i, i + 1,
                 rgs_finishes[i].name);
    g_assert_cmpuint(rgs_document_slots(document, RGS_KIND_IMAGE), ==, 12);
    assert_valid(test_save(document, "palette.glb"), NULL);
}

// By the divergence theorem, which holds only if the faces close it and look outward.
static float volume_of(const RgsSurface *surface)
{
    g_autoptr(RgsSurfaceGeometry) geometry = rgs_surface_geometry_new(surface);
    float volume = 0;
    for (const RgsSurfacePart *part = geometry->parts; part < geometry->parts + RGS_SURFACE_PART_COUNT;
         part++) {
        const vec3s *points = (const vec3s *)part->positions->data;
        const vec2s *coordinates = (const vec2s *)part->coordinates->data;
        for (uint32_t i = 0; i < part->indices->len; i += 3) {
            const uint32_t *corners = &g_array_index(part->indices, uint32_t, i);
            volume += glms_vec3_dot(glms_vec3_adds(points[corners[0]], 1),
                                    glms_vec3_cross(glms_vec3_sub(points[corners[1]], points[corners[0]]),
                                                    glms_vec3_sub(points[corners[2]], points[corners[0]]))) /
                      6;
            for (int k = 0; k < 3; k++)
                assert_near(glms_vec2_distance(coordinates[corners[k]], coordinates[corners[(k + 1) % 3]]),
                            glms_vec3_distance(points[corners[k]], points[corners[(k + 1) % 3]]), 1e-4);
        }
    }
    return volume;
}

static void test_geometry_is_closed_and_not_stretched(void)
{
    assert_near(volume_of(&(RgsSurface){.size = {{5, 0, 3}}, .kind = RGS_SURFACE_FLOOR}), 5 * 3 * 0.08, 1e-3);
    RgsSurface wall = {.size = {{7, 3, 0}}, .kind = RGS_SURFACE_WALL};
    const float bevels = 2 * 0.09F * (0.2F + 0.02F) / 2 * 3;
    assert_near(volume_of(&wall), 7 * 3 * 0.2F + bevels, 1e-3);
    rgs_surface_open(&wall, (RgsDoorway){1, 3, 2});
    rgs_surface_open(&wall, (RgsDoorway){4, 5, 9});
    assert_near(volume_of(&wall), (7 * 3 - 2 * 2.1F - 3) * 0.2F + bevels, 1e-3);
}

static void assert_no_overlap(const GArray *layout)
{
    for (uint32_t i = 0; i < layout->len * layout->len; i++) {
        const RgsSurface *pair[] = {rgs_layout_at(layout, i / layout->len),
                                    rgs_layout_at(layout, i % layout->len)};
        RgsExtent extent;
        if (pair[0] >= pair[1] || pair[0]->kind != pair[1]->kind || pair[0]->is_erased ||
            !rgs_surface_extent(pair[1], glms_mat4_inv(pair[0]->world), &extent))
            continue;
        int shared = 0;
        for (int axis = 0; axis < 3; axis++)
            shared += rgs_extent_overlap(extent, (RgsExtent){.high = pair[0]->size}, axis) >
                      (axis == rgs_surface_normal_axis(pair[0]->kind) ? -0.01F : 0.01F);
        g_assert_cmpint(shared, <, 3);
    }
}

// Wherever the floor ends, a wall stands.
static void assert_closed(const GArray *layout)
{
    g_autoptr(RgsFloors) floors = rgs_floors_new(layout);
    for (int i = 0; i < 2 * 40 * 40; i++) {
        const vec3s middle = {{(float)(i % 40) - 14.5F, 0.5F, (float)(i / 40 % 40) - 14.5F}};
        const vec3s way = {{(float)(i < 40 * 40), 0, (float)(i >= 40 * 40)}};
        if (rgs_floors_lie_under(floors, middle, 1) !=
            rgs_floors_lie_under(floors, glms_vec3_add(middle, way), 1))
            g_assert_cmpint(rgs_layout_wall_at(layout, glms_vec3_muladds(way, 0.5F, middle)), >=, 0);
    }
}

static void change_at_random(GArray **layout, GRand *random, bool adds)
{
    const vec3s from = {
        {(float)g_rand_int_range(random, 0, 4) * 2, 0, (float)g_rand_int_range(random, 0, 4) * 2}};
    const vec3s size = {{(float)g_rand_int_range(random, 2, 6), 0, (float)g_rand_int_range(random, 2, 6)}};
    if (adds) {
        g_assert_true(rgs_layout_add_room(
            *layout, &(RgsBuilding){from, glms_vec3_add(from, size), 3, .is_open = false}, NULL));
        return;
    }
    const uint32_t index = (uint32_t)g_rand_int_range(random, 0, (int)(*layout)->len);
    const RgsSurface *surface = rgs_layout_at(*layout, index);
    const RgsSurfaceSide side =
        surface->kind == RGS_SURFACE_WALL ? RGS_SURFACE_FACE : (RgsSurfaceSide)g_rand_int_range(random, 1, 5);
    g_autoptr(GArray) before = g_array_copy(*layout);
    if (!surface->is_erased &&
        !rgs_layout_push(*layout, index, side, (float)g_rand_int_range(random, -3, 4), NULL)) {
        g_array_unref(*layout);
        *layout = g_steal_pointer(&before);
    }
}

static void test_rooms_stay_closed_and_single(void)
{
    GRand *random = test_random(8);
    for (int round = 0; round < 60; round++) {
        g_autoptr(GArray) layout = g_array_new(FALSE, FALSE, sizeof(RgsSurface));
        for (int step = 0; step < 7; step++) {
            change_at_random(&layout, random, step < 3);
            assert_no_overlap(layout);
            assert_closed(layout);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/surfaces/room", test_room);
    g_test_add_func("/surfaces/rooms-share-a-wall", test_rooms_share_a_wall);
    g_test_add_func("/surfaces/doorways", test_doorways);
    g_test_add_func("/surfaces/push", test_push);
    g_test_add_func("/surfaces/push-beside-a-room", test_push_beside_a_room);
    g_test_add_func("/surfaces/fittings-go-along", test_fittings_go_along);
    g_test_add_func("/surfaces/erase-and-paint", test_erase_and_paint);
    g_test_add_func("/surfaces/sizes-are-channels", test_sizes_are_channels);
    g_test_add_func("/surfaces/palette", test_palette);
    g_test_add_func("/surfaces/geometry-is-closed-and-not-stretched",
                    test_geometry_is_closed_and_not_stretched);
    g_test_add_func("/surfaces/rooms-stay-closed-and-single", test_rooms_stay_closed_and_single);
    return g_test_run();
}
