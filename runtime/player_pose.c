#include "runtime/player.h"
#include "runtime/pose.h"

static double total_weight(const RgsPlayer *player, uint32_t layer)
{
    double total = 0;
    for (uint32_t i = 0; i < player->playing_count; i++)
        total += player->playing[i].options.layer == layer ? player->playing[i].weight : 0;
    return total;
}

static void add(RgsPlayer *player, const RgsPlaying *playing, const RgsWeightedPose *input,
                RgsLocalPose *pose)
{
    RgsLocalPose *reference = NULL;
    if (player->layers[playing->options.layer].mode == RGS_LAYER_ADD) {
        reference = player->poses[player->options.most_playbacks];
        rgs_sample_unchecked(playing->animation, 0, playing->options.flags, reference);
    }
    rgs_local_pose_add(pose, input, reference);
}

// The weights are scaled down before the mask, so that a half-masked joint is half-way whatever their sum.
static void apply_layer(RgsPlayer *player, uint32_t index, RgsLocalPose *pose)
{
    const RgsLayer *layer = &player->layers[index];
    const double factor = rgs_layer_factor(layer, total_weight(player, index));
    uint32_t count = 0;
    for (uint32_t i = 0; i < player->playing_count; i++) {
        const RgsPlaying *playing = &player->playing[i];
        const RgsWeightedPose input = {player->poses[count], (float)(playing->weight * factor),
                                       rgs_layer_mask(layer)};
        if (playing->options.layer != index || input.weight == 0)
            continue;
        rgs_sample_unchecked(playing->animation, rgs_playing_time(playing), playing->options.flags,
                             player->poses[count]);
        if (layer->mode == RGS_LAYER_BLEND)
            player->inputs[count++] = input;
        else
            add(player, playing, &input, pose);
    }
    if (count == 1 && player->inputs[0].weight == 1 && !layer->is_masked)
        rgs_local_pose_copy(pose, player->poses[0]);
    else if (count > 0)
        rgs_blend_unchecked(pose, pose->floats, player->inputs, count);
}

RgsStatus rgs_player_pose(RgsPlayer *player, RgsLocalPose *pose)
{
    if (!pose || pose->rig != player->rig)
        return pose ? RGS_OTHER_RIG : RGS_OUT_OF_RANGE;
    rgs_local_pose_reset(pose);
    for (uint32_t layer = 0; layer < player->options.layer_count; layer++)
        apply_layer(player, layer, pose);
    return RGS_OK;
}
