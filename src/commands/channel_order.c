// `channel order`: the order of a node's three angles, which decides where gimbal lock lies.
#include "commands/channel_targets.h"

#include "document/keying.h"
#include "document/names.h"

// Degrees by which an order must beat an earlier one, so that rounding does not choose.
#define WORTH_A_CHANGE 1.0F

// Gimbal lock is where the middle angle is a quarter turn.
static RgsRotationOrder furthest_from_lock(versors rotation)
{
    RgsRotationOrder best = RGS_ORDER_XYZ;
    float least = INFINITY;
    for (RgsRotationOrder order = 0; order < RGS_ORDER_COUNT; order++) {
        const vec3s angles = rgs_rotation_to_euler(rotation, order, (vec3s){0});
        const float middle = fabsf(angles.raw[rgs_rotation_order_names[order][1] - 'x']);
        const float tilt = fminf(middle, 180 - middle);
        if (tilt < least - WORTH_A_CHANGE) {
            least = tilt;
            best = order;
        }
    }
    return best;
}

// Curves of the old angles cannot be said in the new ones, so their baked keys take over.
static void keep_only_keys(RgsDocument *document, RgsId node, RgsReport *report)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        const RgsTrack *track = clip ? rgs_clip_find_track(clip, node, RGS_PROPERTY_ROTATION) : NULL;
        if (!track || !track->curves)
            continue;
        const RgsId id = rgs_id_make(RGS_KIND_CLIP, slot);
        RgsTrack baked = rgs_track_copy(track);
        rgs_track_replace_values(&baked, g_bytes_ref(track->values));
        rgs_clip_put_track(rgs_clip_edit(document, id), baked);
        g_autofree char *node_name = rgs_names_label(document, node);
        g_autofree char *clip_name = rgs_names_label(document, id);
        rgs_report_warn(report, "the rotation of '%s' in '%s' plays as before, but now has baked keys",
                        node_name, clip_name);
    }
}

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, G_GNUC_UNUSED GError **error)
{
    rgs_keying_settle(document);
    g_autoptr(GArray) nodes = rgs_call_ids(call, "node");
    json_t *entries = json_array();
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsId id = rgs_ids_at(nodes, i);
        const RgsRotationOrder order = rgs_call_has(call, "order")
                                           ? (RgsRotationOrder)rgs_call_choice(call, "order")
                                           : furthest_from_lock(rgs_node_get(document, id)->rest.rotation);
        if (order != rgs_node_get(document, id)->order) {
            keep_only_keys(document, id, report);
            RgsNode *node = rgs_node_edit(document, id);
            node->order = order;
            node->has_euler = false;
        }
        g_autofree char *name = rgs_names_label(document, id);
        rgs_report_say(report, "%s rotates in the order %s.", name, rgs_rotation_order_names[order]);
        json_array_append_new(entries, json_pack("{s:o,s:s}", "node", rgs_report_name(document, id), "order",
                                                 rgs_rotation_order_names[order]));
    }
    json_object_set_new(report->json, "nodes", entries);
    return true;
}

const RgsCommand rgs_command_channel_order = {
    .name = "channel order",
    .title = "Rotation Order",
    .menu = "Channels",
    .summary = "Set the order of a node's rotation angles",
    .details =
        "Nothing moves: the rest pose and every clip are given in the new angles. Curves that were edited "
        "become baked keys, so choose the order before you animate.",
    .examples = (const char *const[]){"rigstep channel order hero.glb --node head --order zxy -o hero.glb",
                                      "rigstep channel order hero.glb --select isArm -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_NODES("The node."),
            {.name = "order",
             .title = "Order",
             .type = RGS_ARGUMENT_CHOICE,
             .choices = rgs_rotation_order_names,
             .help = "The first letter's axis turns first. Without it, each node takes the order that leaves "
                     "its rest pose furthest from gimbal lock."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run,
};
