// Making a player, and setting up its layers.
#include "runtime/player.h"

#include <string.h>

static uint32_t or_default(uint32_t given, uint32_t fallback)
{
    return given ? given : fallback;
}

static bool allocate_parts(RgsPlayer *player)
{
    const RgsAllocator *allocator = &player->rig->allocator;
    const size_t most = player->options.most_playbacks;
    player->layers = rgs_allocate(allocator, player->options.layer_count, sizeof *player->layers);
    player->playing = rgs_allocate(allocator, most, sizeof *player->playing);
    // If that fits, `most + 1` cannot wrap round.
    player->poses = player->playing ? rgs_allocate(allocator, most + 1, sizeof *player->poses) : NULL;
    player->inputs = rgs_allocate(allocator, most, sizeof *player->inputs);
    player->events = rgs_allocate(allocator, player->options.most_events, sizeof *player->events);
    bool is_whole = player->layers && player->playing && player->poses && player->inputs && player->events;
    for (uint32_t i = 0; is_whole && i < player->options.layer_count; i++) {
        player->layers[i] = (RgsLayer){RGS_LAYER_BLEND, 1, rgs_mask_new(player->rig), false};
        is_whole = player->layers[i].mask != NULL;
    }
    for (size_t i = 0; is_whole && i <= most; i++) {
        player->poses[i] = rgs_local_pose_new(player->rig);
        is_whole = player->poses[i] != NULL;
    }
    return is_whole;
}

RgsPlayer *rgs_player_new(const RgsRig *rig, const RgsPlayerOptions *options)
{
    const RgsPlayerOptions given = options ? *options : (RgsPlayerOptions){0};
    RgsPlayer *player = rgs_allocate(&rig->allocator, 1, sizeof *player);
    if (!player)
        return NULL;
    player->rig = rig;
    player->options =
        (RgsPlayerOptions){or_default(given.layer_count, 4), or_default(given.most_playbacks, 8),
                           or_default(given.most_events, 32)};
    if (allocate_parts(player))
        return player;
    rgs_player_free(player);
    return NULL;
}

void rgs_player_free(RgsPlayer *player)
{
    if (!player)
        return;
    for (uint32_t i = 0; player->layers && i < player->options.layer_count; i++)
        rgs_mask_free(player->layers[i].mask);
    for (size_t i = 0; player->poses && i <= player->options.most_playbacks; i++)
        rgs_local_pose_free(player->poses[i]);
    const RgsAllocator *allocator = &player->rig->allocator;
    rgs_release(allocator, player->layers);
    rgs_release(allocator, player->playing);
    rgs_release(allocator, player->poses);
    rgs_release(allocator, player->inputs);
    rgs_release(allocator, player->events);
    rgs_release(allocator, player);
}

RgsStatus rgs_player_set_layer(RgsPlayer *player, uint32_t layer, RgsLayerMode mode, float weight)
{
    if (layer >= player->options.layer_count || (uint32_t)mode > RGS_LAYER_ADD_FROM_REST)
        return RGS_OUT_OF_RANGE;
    const RgsStatus status = rgs_check_weight(weight, 1);
    if (status == RGS_OK) {
        player->layers[layer].mode = mode;
        player->layers[layer].weight = weight;
    }
    return status;
}

RgsStatus rgs_player_limit_layer(RgsPlayer *player, uint32_t layer, uint32_t start_joint)
{
    if (layer >= player->options.layer_count ||
        (start_joint != RGS_ALL_JOINTS && start_joint >= player->rig->header.joint_count))
        return RGS_OUT_OF_RANGE;
    player->layers[layer].is_masked = start_joint != RGS_ALL_JOINTS;
    rgs_mask_set_branch(player->layers[layer].mask, RGS_ALL_JOINTS, 0);
    return rgs_mask_set_branch(player->layers[layer].mask, start_joint, 1);
}

RgsStatus rgs_player_mask_layer(RgsPlayer *player, uint32_t layer, const RgsMask *mask)
{
    const RgsRig *rig = player->rig;
    if (layer >= player->options.layer_count)
        return RGS_OUT_OF_RANGE;
    if (mask && mask->rig != rig)
        return RGS_OTHER_RIG;
    player->layers[layer].is_masked = mask != NULL;
    if (mask)
        memcpy(player->layers[layer].mask->weights, mask->weights,
               (rgs_first_value_weight(rig) + rig->header.value_count) * sizeof(float));
    return RGS_OK;
}
