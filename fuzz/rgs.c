// The target for the runtime: an .rgs file is loaded, sampled and played, at each width of vector.
#include "fuzz.h"

#include "formats/gltf.h"
#include "rig/bake.h"
#include "runtime/format.h"

#include <string.h>

static void add_baked(GPtrArray *seeds, RgsDocument *document, const char *recipe)
{
    fuzz_do(document, recipe);
    g_autoptr(GError) error = NULL;
    g_ptr_array_add(seeds, rgs_bake(document, NULL, RGS_BAKE_DEFAULTS, NULL, &error));
    g_assert_no_error(error);
    rgs_document_free(document);
}

static void seed_rgs(GPtrArray *seeds)
{
    g_autoptr(GBytes) glb = fuzz_sampler_glb();
    add_baked(seeds, rgs_gltf_decode(glb, "sampler.glb", (RgsReadOptions){0}, NULL, NULL), "");
    add_baked(seeds, fuzz_figure(),
              "event add --clip Walk --name foot_l --time 0.05\n"
              "channel add --node Head --name mood --type choice --choices calm,angry\n"
              "key --clip Walk --time 0.07 --node Head --channel mood --value angry\n"
              "key --clip Walk --time 0.04 --node Hips --channel ry --value 100\n"
              "clip new --name Still");
}

// What a game would print. The sanitizer checks that each name ends within the rig.
static size_t read_names(const RgsRig *rig)
{
    size_t length = 0;
    for (uint32_t i = 0; i < rgs_rig_joint_count(rig); i++)
        length += strlen(rgs_rig_joint(rig, i).name);
    for (uint32_t i = 0; i < rgs_rig_value_count(rig); i++)
        length += strlen(rgs_rig_value(rig, i).name);
    for (uint32_t i = 0; i < rgs_rig_skin_count(rig); i++)
        length += strlen(rgs_rig_skin(rig, i).name);
    for (uint32_t i = 0; i < rgs_rig_animation_count(rig); i++) {
        const RgsAnimation *animation = rgs_rig_animation(rig, i);
        length += strlen(rgs_animation_info(animation).name);
        for (uint32_t k = 0; k < rgs_animation_info(animation).event_count; k++)
            length += strlen(rgs_animation_event(animation, k).name) +
                      strlen(rgs_animation_event(animation, k).mirrored_name);
    }
    return length;
}

static void use_pose(const RgsRig *rig, RgsLocalPose *pose, RgsMatrix *models)
{
    rgs_local_pose_mirror(pose);
    rgs_local_pose_reach(pose, &(RgsReach){1, 2, 3, {0, 1, 1}, .weight = 1}, NULL);
    rgs_local_pose_to_model(pose, NULL, models);
    for (uint32_t i = 0; i < rgs_rig_skin_count(rig); i++) {
        g_autofree RgsMatrix *matrices = g_new(RgsMatrix, rgs_rig_skin(rig, i).joint_count);
        rgs_rig_skin_matrices(rig, i, models, matrices);
    }
}

static void play(const RgsRig *rig, const RgsAnimation *animation, uint32_t flags)
{
    g_autoptr(RgsLocalPose) pose = rgs_local_pose_new(rig);
    g_autofree RgsMatrix *models = g_new(RgsMatrix, rgs_rig_joint_count(rig));
    const float duration = rgs_animation_info(animation).duration;
    for (int quarter = -1; quarter <= 5; quarter++)
        rgs_animation_sample(animation, duration * (float)quarter / 4, flags, pose);
    rgs_animation_motion(animation, duration / 3, duration / 2, -1000, flags, &(RgsMotion){0});
    RgsCrowd *crowd = rgs_crowd_new(rig);
    const RgsCrowdMember members[] = {
        {{{animation, duration / 3, 1, 0}}, .models = models},
        {{{animation, 0, 0.3F, flags}, {animation, duration, 0.7F, 0}}, .models = models}};
    rgs_crowd_evaluate(crowd, members, G_N_ELEMENTS(members));
    rgs_crowd_free(crowd);
    g_autoptr(RgsPlayer) player = rgs_player_new(rig, NULL);
    rgs_player_set_layer(player, 1, RGS_LAYER_ADD, 0.5F);
    rgs_player_limit_layer(player, 1, 1);
    rgs_player_play(player, animation,
                    &(RgsPlayOptions){.flags = flags, .weight = 1, .speed = 1, .sync_group = 1}, NULL);
    rgs_player_play(player, rgs_rig_animation(rig, 0),
                    &(RgsPlayOptions){.weight = 1, .speed = 2, .sync_group = 1}, NULL);
    rgs_player_cross_fade(player, 1, animation, 0.1F, NULL);
    static const float steps[] = {0.016F, 0.2F, -0.05F, 1e6F};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        rgs_player_update(player, steps[i], &(RgsPlayerStep){0});
        rgs_player_pose(player, pose);
    }
    use_pose(rig, pose, models);
}

static bool run_rgs(GBytes *input)
{
    // Hardly any change would get past the size and the checksum, so both are made to fit.
    const size_t size = g_bytes_get_size(input) / 4 * 4;
    if (size < sizeof(RgsFileHeader))
        return rgs_rig_load(g_bytes_get_data(input, NULL), size, NULL, NULL) != NULL;
    g_autofree RgsFileHeader *file = g_memdup2(g_bytes_get_data(input, NULL), size);
    file->size = (uint32_t)size;
    file->checksum = rgs_file_checksum(file, size);
    const RgsLoadOptions options = {.most_lanes = (uint32_t[]){1, 4, 8, 16}[file->checksum % 4]};
    g_autoptr(RgsRig) rig = rgs_rig_load(file, size, &options, NULL);
    if (!rig)
        return false;
    g_assert(read_names(rig) < size * size);
    for (uint32_t i = 0; i < MIN(rgs_rig_animation_count(rig), 4); i++)
        play(rig, rgs_rig_animation(rig, i), file->checksum / 4 % (2 * RGS_MIRRORED));
    return true;
}

const FuzzTarget fuzz_rgs = {"rgs", FUZZ_BINARY, 1000, seed_rgs, run_rgs};
