#include "formats/item_skeleton.h"

#include "document/error.h"
#include "formats/json.h"

#define LARGEST_VALUE 1e9

// The places in a joint's array. It may end after the kind.
enum {
    NUMBERS = 10,
    PARENT = NUMBERS,
    KIND,
    PART,
    LIMB,
    FINGER,
};

static float *number_at(RgsTransform *transform, size_t place)
{
    return place < 3   ? &transform->translation.raw[place]
           : place < 7 ? &transform->rotation.raw[place - 3]
                       : &transform->scale.raw[place - 7];
}

static json_t *joint_json(const RgsItem *item, RgsItemJoint joint)
{
    json_t *json = json_array();
    for (size_t i = 0; i < NUMBERS; i++)
        json_array_append_new(json, rgs_json_float(*number_at(&joint.stance, i)));
    json_array_append_new(json, joint.parent ? json_string(rgs_item_joint(item, joint.parent - 1)->name)
                                             : json_null());
    json_array_append_new(json, json_string(joint.kind));
    if (joint.part[0]) {
        json_array_append_new(json, json_string(joint.part));
        json_array_append_new(json, json_integer(joint.limb));
        json_array_append_new(json, json_integer(joint.finger));
    }
    return json;
}

void rgs_item_put_skeleton(json_t *json, const RgsItem *item)
{
    if (item->is_bound)
        json_object_set_new(json, "bound", json_true());
    for (uint32_t i = 0; i < item->joints->len; i++)
        json_object_set_new(rgs_json_own_object(json, "skeleton"), rgs_item_joint(item, i)->name,
                            joint_json(item, *rgs_item_joint(item, i)));
}

static const char *text_at(const json_t *json, size_t place)
{
    const char *text = json_string_value(json_array_get(json, place));
    return g_intern_string(text ? text : "");
}

static uint32_t count_at(const json_t *json, size_t place)
{
    return (uint32_t)CLAMP(json_number_value(json_array_get(json, place)), 0, UINT32_MAX);
}

static bool read_stance(const json_t *json, RgsTransform *stance)
{
    for (size_t i = 0; i < NUMBERS; i++) {
        const json_t *number = json_array_get(json, i);
        if (!json_is_number(number) || fabs(json_number_value(number)) > LARGEST_VALUE)
            return false;
        *number_at(stance, i) = (float)json_number_value(number);
    }
    return true;
}

// A tool that sorts keys may have put a child before its parent, so each joint's ancestors are added first.
static bool add_joint(RgsItem *item, const json_t *skeleton, const char *name, GHashTable *places,
                      GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (; name && !g_hash_table_contains(places, name);
         name = json_string_value(json_array_get(json_object_get(skeleton, name), PARENT))) {
        if (!json_object_get(skeleton, name) || waiting->len >= json_object_size(skeleton))
            return rgs_fail(error, RGS_ERROR_INVALID,
                            "in \"skeleton\", the parent '%s' is missing or hangs from itself", name);
        g_ptr_array_add(waiting, (char *)name);
    }
    uint32_t parent = name ? GPOINTER_TO_UINT(g_hash_table_lookup(places, name)) : 0;
    for (uint32_t i = waiting->len; i-- > 0; parent = item->joints->len) {
        const json_t *json = json_object_get(skeleton, waiting->pdata[i]);
        RgsItemJoint joint = {.parent = parent,
                              .kind = text_at(json, KIND),
                              .part = text_at(json, PART),
                              .limb = count_at(json, LIMB),
                              .finger = count_at(json, FINGER)};
        if (!read_stance(json, &joint.stance))
            return rgs_fail(error, RGS_ERROR_INVALID,
                            "in \"skeleton\", '%s' must start with %d numbers within 1e9",
                            (const char *)waiting->pdata[i], NUMBERS);
        joint.name = g_strdup(waiting->pdata[i]);
        g_array_append_val(item->joints, joint);
        g_hash_table_insert(places, waiting->pdata[i], GUINT_TO_POINTER(item->joints->len));
    }
    return true;
}

bool rgs_item_read_skeleton(RgsItem *item, const json_t *json, GError **error)
{
    json_t *skeleton = json_object_get(json, "skeleton");
    if (skeleton && (!json_is_object(skeleton) || json_object_size(skeleton) > RGS_MOST_ITEM_NODES))
        return rgs_fail(error, RGS_ERROR_INVALID, "\"skeleton\" must be an object of at most %d joints",
                        RGS_MOST_ITEM_NODES);
    item->is_bound = json_is_true(json_object_get(json, "bound"));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (void *at = json_object_iter(skeleton); at; at = json_object_iter_next(skeleton, at)) {
        if (!add_joint(item, skeleton, json_object_iter_key(at), places, error))
            return false;
    }
    return true;
}
