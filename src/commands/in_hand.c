#include "commands/in_hand.h"

#include "document/error.h"
#include "document/names.h"
#include "document/shot.h"
#include "rig/actors.h"

static bool take_own_clips(RgsInHand *hand, const RgsDocument *document, GError **error)
{
    g_autoptr(GArray) given = hand->clips;
    hand->clips = given->len > 0 ? rgs_ids_new() : rgs_cast_clips(hand->cast, document, hand->actor);
    for (uint32_t i = 0; i < given->len; i++) {
        const RgsClip *clip = rgs_clip_get(document, rgs_ids_at(given, i));
        const int part = rgs_cast_part(hand->cast, document, hand->actor, clip->object.id);
        const RgsId own = part < 0 ? clip->object.id : rgs_shot_part(clip->shot, (uint32_t)part).clip;
        if (part < 0 && !rgs_cast_is_keyed(hand->cast, hand->actor, clip) &&
            rgs_cast_of_clip(hand->cast, clip) != hand->actor) {
            g_autofree char *label = rgs_names_label(document, own);
            return rgs_fail(error, RGS_ERROR_USAGE, "clip '%s' does not animate '%s'", label,
                            hand->actor->name);
        }
        if (rgs_ids_find(hand->clips, own) < 0)
            g_array_append_val(hand->clips, own);
    }
    return true;
}

static const RgsActor *common_actor(const RgsInHand *hand, const RgsDocument *document)
{
    const RgsActor *found = NULL;
    for (uint32_t i = 0; i < hand->clips->len; i++) {
        for (uint32_t k = 0; k < hand->cast->actors->len; k++) {
            const RgsActor *actor = hand->cast->actors->pdata[k];
            if (actor == found ||
                !rgs_cast_is_keyed(hand->cast, actor, rgs_clip_get(document, rgs_ids_at(hand->clips, i))))
                continue;
            if (found)
                return NULL;
            found = actor;
        }
    }
    return found;
}

bool rgs_in_hand_find(RgsInHand *hand, const RgsDocument *document, const RgsCall *call, GError **error)
{
    const char *name = rgs_call_text(call, "character");
    *hand = (RgsInHand){.clips = rgs_call_ids(call, "clip")};
    hand->cast = name || rgs_cast_has_loaded(document) ? rgs_cast_new(document) : NULL;
    if (name) {
        hand->actor = rgs_cast_find(hand->cast, name, error);
        return hand->actor && take_own_clips(hand, document, error);
    }
    for (uint32_t slot = 0; !rgs_call_has(call, "clip") && slot < rgs_document_slots(document, RGS_KIND_CLIP);
         slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (clip && !clip->shot)
            g_array_append_val(hand->clips, clip->object.id);
    }
    hand->actor = hand->cast ? common_actor(hand, document) : NULL;
    return true;
}

void rgs_in_hand_clear(RgsInHand *hand)
{
    g_clear_pointer(&hand->cast, rgs_cast_free);
    g_clear_pointer(&hand->clips, g_array_unref);
    g_clear_pointer(&hand->alone, rgs_document_free);
}

RgsId rgs_in_hand_hips(const RgsInHand *hand, const RgsDocument *document, const RgsCall *call)
{
    return rgs_call_has(call, "hips") || !hand->actor ? rgs_call_id(call, "hips")
                                                      : rgs_cast_hips(hand->cast, document, hand->actor);
}

const RgsDocument *rgs_in_hand_isolate(RgsInHand *hand, const RgsDocument *document, const RgsCall *call,
                                       RgsId *hips, GError **error)
{
    if (!rgs_call_has(call, "character")) {
        *hips = rgs_in_hand_hips(hand, document, call);
        return document;
    }
    *hips = rgs_call_id(call, "hips");
    hand->alone = rgs_actor_extract(document, hand->actor, hand->clips, hips, NULL, error);
    for (uint32_t i = 0; i < hand->clips->len; i++)
        g_array_index(hand->clips, RgsId, i) = rgs_id_make(RGS_KIND_CLIP, i);
    return hand->alone;
}
