// Every clip of the shared characters, as they are and in disguise.
#include "document/names.h"
#include "formats/gltf.h"
#include "rig/pose.h"
#include "support/motion.h"
#include "support/support.h"

typedef struct Character {
    const char *file;
    const char *hips;
    const char *root;
} Character;

static const Character characters[] = {
    {"characters/CesiumMan.glb", "Skeleton_torso_joint_1", NULL},
    {"characters/Fox.glb", "b_Hip_01", "_rootJoint"},
    {"characters/RobotExpressive.glb", "Body", "Bone"},
    {"characters/gdquest_mannequiny.glb", "pelvis", NULL},
    {"characters/kaykit_knight.glb", "hips", "root"},
    {"characters/mannequin_cmu_locomotion.glb", "DEF-hips", "root"},
    {"characters/mesh2motion_horse.glb", "hips", "root"},
    {"characters/mesh2motion_human.glb", "pelvis", "root"},
    {"characters/pab_arnaud_locomotion.glb", "Hips", NULL},
    {"characters/quaternius_mannequin.glb", "DEF-hips", "root"},
    {"gltf/RiggedFigure.glb", "torso_joint_1", NULL},
};

// `axes` has a rotation for each node, and the identity last, for no parent.
static void turn_track(const RgsDocument *document, RgsTrack *track, const versors *axes, uint32_t slots)
{
    const RgsId parent = rgs_node_get(document, track->object)->parent;
    const versors back = glms_quat_conjugate(axes[parent ? rgs_id_slot(parent) : slots]);
    size_t size = 0;
    void *values = g_bytes_unref_to_data(track->values, &size);
    for (size_t i = 0; i < size / sizeof(float) / track->width; i++) {
        if (track->property == RGS_PROPERTY_TRANSLATION)
            ((vec3s *)values)[i] = glms_quat_rotatev(back, ((vec3s *)values)[i]);
        else
            ((versors *)values)[i] =
                glms_quat_mul(back, glms_quat_mul(((versors *)values)[i], axes[rgs_id_slot(track->object)]));
    }
    track->values = g_bytes_new_take(values, size);
}

// No names, random axes on every node, and the whole turned and scaled by 0.01. Only the joints' paths stay
// right, which is all that root motion reads.
static void disguise(RgsDocument *document)
{
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    GRand *random = test_random(11);
    g_autofree versors *axes = g_new(versors, slots + 1);
    for (uint32_t slot = 0; slot <= slots; slot++)
        axes[slot] = slot < slots ? test_random_rotation(random) : glms_quat_identity();
    rgs_document_begin(document);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        GArray *tracks = rgs_clip_edit(document, rgs_id_make(RGS_KIND_CLIP, slot))->tracks;
        for (uint32_t i = 0; i < tracks->len; i++) {
            if (g_array_index(tracks, RgsTrack, i).property <= RGS_PROPERTY_ROTATION)
                turn_track(document, &g_array_index(tracks, RgsTrack, i), axes, slots);
        }
    }
    RgsNode *holder = rgs_node_create(document, NULL, RGS_NONE);
    holder->rest = (RgsTransform){.rotation = glms_quatv(2, GLMS_YUP), .scale = {{0.01F, 0.01F, 0.01F}}};
    for (uint32_t slot = 0; slot < slots; slot++) {
        RgsNode *node = rgs_node_edit(document, rgs_id_make(RGS_KIND_NODE, slot));
        const versors back = glms_quat_conjugate(axes[node->parent ? rgs_id_slot(node->parent) : slots]);
        node->rest.translation = glms_quat_rotatev(back, node->rest.translation);
        node->rest.rotation = glms_quat_mul(back, glms_quat_mul(node->rest.rotation, axes[slot]));
        rgs_object_set_name(&node->object, NULL);
        if (!node->parent)
            rgs_node_set_parent(document, node->object.id, holder->object.id);
    }
    rgs_document_commit(document, "Disguise", NULL);
}

static RgsDocument *open_character(const char *path, bool is_disguised)
{
    g_autoptr(GError) error = NULL;
    RgsDocument *document = rgs_gltf_read(path, (RgsReadOptions){0}, NULL, &error);
    g_assert_no_error(error);
    if (is_disguised)
        disguise(document);
    return document;
}

static RgsReport *check_extraction(const char *path, bool is_disguised, RgsBody wanted)
{
    g_autoptr(RgsDocument) before = open_character(path, is_disguised);
    g_autoptr(RgsDocument) after = open_character(path, is_disguised);
    const RgsBody found = rgs_body_find(before, RGS_NONE);
    g_assert_cmphex(found.hips, ==, wanted.hips);
    g_assert_cmphex(found.root, ==, wanted.root);
    RgsReport *report = test_root_motion(after, "", NULL);
    test_assert_same_look(before, after, rgs_body_find(after, RGS_NONE).root, 8);
    const uint64_t revision = rgs_document_revision(after);
    rgs_report_free(test_root_motion(after, "", NULL));
    g_assert_cmpuint(rgs_document_revision(after), ==, revision);
    return report;
}

static void test_character(const void *data)
{
    const Character *character = data;
    const char *path = test_asset(character->file);
    if (!path)
        return;
    g_autoptr(RgsDocument) document = open_character(path, false);
    const RgsBody wanted = {
        .hips = rgs_names_first(document, RGS_KIND_NODE, character->hips),
        .root = character->root ? rgs_names_first(document, RGS_KIND_NODE, character->root) : RGS_NONE,
    };
    g_autoptr(RgsReport) plain = check_extraction(path, false, wanted);
    g_autoptr(RgsReport) disguised = check_extraction(path, true, wanted);
    for (uint32_t clip = 0; clip < rgs_document_slots(document, RGS_KIND_CLIP); clip++) {
        assert_near(test_clip_number(disguised, clip, "distance") * 100,
                    test_clip_number(plain, clip, "distance"), 0.002);
        assert_near(test_clip_number(disguised, clip, "turn"), test_clip_number(plain, clip, "turn"), 0.1);
    }
}

// These are no characters, so the node to follow is given: whichever the first track moves.
static void check_odd_skin(const char *path, bool is_disguised)
{
    g_autoptr(RgsDocument) before = open_character(path, is_disguised);
    g_autoptr(RgsDocument) after = open_character(path, is_disguised);
    const RgsClip *clip = rgs_clip_at(before, 0);
    if (!clip)
        return;
    const RgsId hips = rgs_clip_track(clip, 0)->object;
    g_autofree char *options = g_strdup_printf("--force --axes xy --hips @%u", rgs_id_slot(hips));
    g_autoptr(RgsReport) report = test_root_motion(after, options, NULL);
    g_assert_nonnull(report);
    test_assert_same_look(before, after, rgs_body_find(after, hips).root, 8);
}

static void check_odd_skins_in(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name = g_dir_read_name(files); name; name = g_dir_read_name(files)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const bool is_model = g_str_has_suffix(name, ".gltf") || g_str_has_suffix(name, ".glb");
        if (is_model && (strstr(name, "Skin") || strstr(name, "Skeleton"))) {
            check_odd_skin(path, false);
            check_odd_skin(path, true);
        }
    }
}

static void test_odd_skins(void)
{
    static const char *const folders[] = {"gltf", "gltf/asset-generator/Animation_Skin",
                                          "gltf/asset-generator/Animation_SkinType"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        const char *folder = test_asset(folders[i]);
        if (!folder)
            return;
        check_odd_skins_in(folder);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(characters); i++) {
        g_autofree char *path = g_strconcat("/root-motion/", characters[i].file, NULL);
        g_test_add_data_func(path, &characters[i], test_character);
    }
    g_test_add_func("/root-motion/odd-skins", test_odd_skins);
    return g_test_run();
}
