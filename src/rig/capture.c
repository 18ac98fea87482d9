#include "rig/capture.h"

#include "document/error.h"
#include "document/keying.h"
#include "document/trim.h"
#include "rig/controls.h"
#include "rig/retarget/item.h"

typedef struct Capture {
    const RgsDocument *document;
    const RgsTags *tags;
    RgsSubject subject;
    RgsId clip;
    RgsTimeRange range;
    RgsItem *item;
} Capture;

bool rgs_subject_settle(RgsSubject *subject, const RgsTags *tags, GError **error)
{
    const bool is_named = subject->character != RGS_NO_CHARACTER;
    for (uint32_t i = 0; !is_named && subject->nodes && i < subject->nodes->len; i++) {
        const uint32_t character = rgs_tags_of(tags, rgs_ids_at(subject->nodes, i))->character;
        if (character == RGS_NO_CHARACTER)
            continue;
        if (subject->character != RGS_NO_CHARACTER && subject->character != character)
            return rgs_fail(error, RGS_ERROR_USAGE,
                            "the nodes belong to both '%s' and '%s'; choose one with --character",
                            rgs_tags_character(tags, subject->character)->name,
                            rgs_tags_character(tags, character)->name);
        subject->character = character;
    }
    return true;
}

bool *rgs_subject_marks(RgsSubject subject, const RgsTags *tags)
{
    bool *marks = g_new0(bool, tags->symmetry->slots + 1);
    const GArray *nodes = subject.nodes ? subject.nodes : tags->order;
    for (uint32_t i = 0; i < nodes->len; i++)
        marks[rgs_id_slot(rgs_ids_at(nodes, i))] = true;
    return marks;
}

// Where the character stands is no part of its pose, and a skinned mesh goes where its joints are.
static bool is_placement(const Capture *capture, RgsId node)
{
    const uint32_t character = capture->subject.character;
    const RgsId hips =
        character == RGS_NO_CHARACTER ? RGS_NONE : rgs_tags_character(capture->tags, character)->body.hips;
    return rgs_node_get(capture->document, node)->skin ||
           rgs_tags_have(capture->tags, node, RGS_TAGS(ROOT)) ||
           (hips && node != hips && rgs_node_is_under(capture->document, hips, node));
}

static bool is_wanted(const Capture *capture, RgsChannel channel, bool is_placed, float value)
{
    const RgsClip *clip = rgs_clip_get(capture->document, capture->clip);
    const bool is_animated = clip && rgs_clip_find_track(clip, channel.object, channel.property);
    if (channel.property == RGS_PROPERTY_VISIBILITY)
        return is_animated || value == 0 || rgs_node_get(capture->document, channel.object)->mesh;
    return channel.property > RGS_PROPERTY_SCALE || !is_placed ||
           (is_animated && capture->item->kind == RGS_ITEM_CLIP);
}

// NULL where one value says it all.
static GArray *keys_of(const Capture *capture, RgsChannel channel)
{
    const GArray *curve = rgs_channel_curve(capture->document, capture->clip, channel);
    if (!curve || capture->item->kind != RGS_ITEM_CLIP)
        return NULL;
    g_autoptr(GArray) keys = rgs_curve_trim(curve, capture->range, capture->range.start);
    for (uint32_t i = 0; i < keys->len; i++) {
        const RgsKey *key = rgs_curve_key(keys, i);
        if (key->value != rgs_curve_key(keys, 0)->value || key->in_slope != 0 || key->out_slope != 0)
            return g_steal_pointer(&keys);
    }
    return NULL;
}

static void add_node(const Capture *capture, RgsId id, const char *name)
{
    g_autoptr(GArray) channels = rgs_channels_new();
    rgs_channels_append_keyable(channels, capture->document, id);
    const bool is_placed = !capture->subject.nodes && is_placement(capture, id);
    RgsItemNode *node = NULL;
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const float value =
            rgs_channel_value(capture->document, capture->clip, capture->range.start, channel);
        if (!is_wanted(capture, channel, is_placed, value))
            continue;
        node =
            node ? node : rgs_item_add_node(capture->item, name, rgs_node_get(capture->document, id)->order);
        rgs_item_add_channel(node, rgs_channel_describe(capture->document, channel).name, value,
                             keys_of(capture, channel));
    }
}

static void add_clip_members(const Capture *capture)
{
    const RgsClip *clip = rgs_clip_get(capture->document, capture->clip);
    RgsItem *item = capture->item;
    item->length = capture->range.end - capture->range.start;
    item->frame_rate = clip->frame_rate >= 1 ? clip->frame_rate : 0;
    for (uint32_t i = 0; i < clip->events->len && !item->is_partial; i++) {
        RgsClipEvent event = rgs_clip_event(clip, i);
        event.time -= capture->range.start;
        if (event.time < -RGS_SAME_TIME || event.time > item->length + RGS_SAME_TIME)
            continue;
        event.time = CLAMP(event.time, 0, item->length);
        g_array_append_val(item->events, event);
    }
}

// A handle turns its whole limb, and any other control its own joint.
static void choose_driven(const RgsDocument *document, RgsId control, bool *is_chosen)
{
    const RgsNode *node = rgs_node_get(document, control);
    const uint32_t above = node->control->role == RGS_CONTROL_HANDLE ? node->control->upper : 0;
    for (uint32_t i = 0; i <= above && node->parent; i++) {
        is_chosen[rgs_id_slot(node->parent)] = true;
        node = rgs_node_get(document, node->parent);
    }
}

// Controls mean nothing to another rig, so it gets what they make of the joints.
static void add_driven(const Capture *capture, const RgsRigNames *names, bool *is_chosen)
{
    bool has_controls = false;
    for (uint32_t i = 0; i < names->own_count; i++) {
        const RgsId node = rgs_ids_at(names->nodes, i);
        if (is_chosen[rgs_id_slot(node)] && rgs_node_get(capture->document, node)->control) {
            choose_driven(capture->document, node, is_chosen);
            has_controls = true;
        }
    }
    if (!has_controls)
        return;
    g_autoptr(GArray) clips = g_array_append_vals(rgs_ids_new(), &capture->clip, capture->clip != RGS_NONE);
    g_autoptr(RgsDocument) flat = rgs_controls_flatten(capture->document, clips);
    Capture driven = *capture;
    driven.document = flat;
    driven.item = rgs_item_new(capture->item->kind, names->prefix);
    driven.item->length = capture->item->length;
    for (uint32_t i = 0; i < names->own_count; i++) {
        const RgsId node = rgs_ids_at(names->nodes, i);
        if (is_chosen[rgs_id_slot(node)] && rgs_node_get(flat, node) &&
            rgs_tags_have(capture->tags, node, RGS_TAGS(JOINT)))
            add_node(&driven, node, names->names->pdata[i]);
    }
    if (driven.item->nodes->len > 0)
        capture->item->driven = driven.item;
    else
        rgs_item_free(driven.item);
}

static bool choose_character(RgsSubject *subject, const RgsTags *tags, GError **error)
{
    if (subject->nodes || subject->character != RGS_NO_CHARACTER || tags->characters->len == 0)
        return rgs_subject_settle(subject, tags, error);
    subject->character = 0;
    return tags->characters->len == 1 ||
           rgs_fail(
               error, RGS_ERROR_USAGE,
               "there are %u characters, such as '%s' and '%s'; select a node of one, or give --character",
               tags->characters->len, rgs_tags_character(tags, 0)->name, rgs_tags_character(tags, 1)->name);
}

RgsItem *rgs_capture(const RgsDocument *document, const RgsTags *tags, RgsSubject *subject, RgsItemKind kind,
                     RgsId clip, RgsTimeRange range, GError **error)
{
    if (!choose_character(subject, tags, error))
        return NULL;
    g_autoptr(RgsRigNames) names = rgs_rig_names_new(document, tags, subject->character);
    g_autofree bool *is_chosen = rgs_subject_marks(*subject, tags);
    g_autoptr(RgsItem) item = rgs_item_new(kind, names->prefix);
    item->is_partial = subject->nodes != NULL;
    const Capture capture = {document, tags, *subject, clip, range, item};
    if (kind == RGS_ITEM_CLIP)
        add_clip_members(&capture);
    for (uint32_t i = 0; i < (subject->nodes ? names->nodes->len : names->own_count); i++) {
        if (is_chosen[rgs_id_slot(rgs_ids_at(names->nodes, i))])
            add_node(&capture, rgs_ids_at(names->nodes, i), names->names->pdata[i]);
    }
    if (subject->character != RGS_NO_CHARACTER) {
        g_autoptr(RgsSkeleton) skeleton = rgs_skeleton_new(document, tags, subject->character);
        rgs_item_store_skeleton(item, skeleton);
        add_driven(&capture, names, is_chosen);
    }
    if (item->nodes->len > 0)
        return g_steal_pointer(&item);
    g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                "there is nothing to store: no node has a channel that can be keyed");
    return NULL;
}
