// Sorts a document's nodes into rigs, and gives each rig one bind pose whatever its skins.
#include "rig/symmetry_private.h"

#include "document/clip.h"
#include "document/control.h"

// A node that is hidden by a scale of zero still needs axes.
static mat4s invertible_rest(const RgsNode *node)
{
    RgsTransform rest = node->rest;
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(rest.scale.raw[axis]) < 1e-7F)
            rest.scale.raw[axis] = 1;
    }
    return rgs_transform_to_matrix(&rest);
}

static void mark_keyed(const RgsSurvey *survey, const RgsClip *clip)
{
    for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
        if (rgs_clip_track(clip, i)->property <= RGS_PROPERTY_SCALE)
            rgs_surveyed(survey, rgs_clip_track(clip, i)->object)->is_keyed = true;
    }
}

static void mark_joints(const RgsSurvey *survey, const RgsSkin *skin)
{
    for (uint32_t i = 0; skin && i < skin->joints->len; i++) {
        RgsSurveyed *joint = rgs_surveyed(survey, rgs_ids_at(skin->joints, i));
        if (!joint->skin || rgs_skin_get(survey->document, joint->skin)->joints->len < skin->joints->len) {
            joint->skin = skin->object.id;
            joint->joint = i;
        }
    }
}

RgsSurvey rgs_survey_make(const RgsDocument *document)
{
    const RgsSurvey survey = {document, rgs_nodes_drop_controls(document, rgs_nodes_in_order(document)),
                              g_new0(RgsSurveyed, rgs_document_slots(document, RGS_KIND_NODE))};
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++)
        mark_keyed(&survey, rgs_clip_at(document, slot));
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++)
        mark_joints(&survey, rgs_skin_at(document, slot));
    for (uint32_t i = 0; i < survey.order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(survey.order, i));
        RgsSurveyed *entry = rgs_surveyed(&survey, node->object.id);
        entry->world = glms_mat4_mul(rgs_survey_world(&survey, node->parent), invertible_rest(node));
        entry->moves = entry->is_keyed || (node->parent && rgs_surveyed(&survey, node->parent)->moves);
    }
    return survey;
}

void rgs_survey_clear(RgsSurvey *survey)
{
    g_array_unref(survey->order);
    g_free(survey->nodes);
}

mat4s rgs_survey_world(const RgsSurvey *survey, RgsId node)
{
    return node ? rgs_surveyed(survey, node)->world : glms_mat4_identity();
}

// `leaders` is a union-find forest over slots.
static RgsId leader_of(RgsId *leaders, RgsId node)
{
    while (leaders[rgs_id_slot(node)] != node) {
        leaders[rgs_id_slot(node)] = leaders[rgs_id_slot(leaders[rgs_id_slot(node)])];
        node = leaders[rgs_id_slot(node)];
    }
    return node;
}

GPtrArray *rgs_survey_skinned_rigs(const RgsSurvey *survey)
{
    const uint32_t slots = rgs_document_slots(survey->document, RGS_KIND_NODE);
    g_autofree RgsId *leaders = g_new0(RgsId, slots);
    for (uint32_t i = 0; i < survey->order->len; i++) {
        const RgsId node = rgs_ids_at(survey->order, i);
        const RgsId parent = rgs_survey_parent(survey, node);
        const RgsId above = parent ? leaders[rgs_id_slot(parent)] : RGS_NONE;
        leaders[rgs_id_slot(node)] = !above && rgs_surveyed(survey, node)->skin ? node : above;
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(survey->document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(survey->document, slot);
        for (uint32_t i = 1; skin && i < skin->joints->len; i++) {
            const RgsId first = leader_of(leaders, rgs_ids_at(skin->joints, 0));
            leaders[rgs_id_slot(leader_of(leaders, rgs_ids_at(skin->joints, i)))] = first;
        }
    }
    GPtrArray *rigs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree GArray **by_leader = g_new0(GArray *, slots);
    for (uint32_t i = 0; i < survey->order->len; i++) {
        const RgsId node = rgs_ids_at(survey->order, i);
        if (!leaders[rgs_id_slot(node)])
            continue;
        GArray **members = &by_leader[rgs_id_slot(leader_of(leaders, node))];
        if (!*members) {
            *members = rgs_ids_new();
            g_ptr_array_add(rigs, *members);
        }
        g_array_append_val(*members, node);
    }
    return rigs;
}

typedef struct Binding {
    const RgsSurvey *survey;
    GHashTable *placed; // The ids of the nodes that have their `bind`.
    GHashTable *spaces; // RgsSkin to mat4s: from that skin's bind space to the rig's.
    mat4s last_space;
} Binding;

static bool is_placed(const Binding *binding, RgsId node)
{
    return g_hash_table_contains(binding->placed, GUINT_TO_POINTER(node));
}

static bool has_bind(const RgsSkin *skin, uint32_t joint)
{
    return skin && skin->inverse_binds && isnormal(glms_mat4_det(rgs_skin_inverse_bind(skin, joint)));
}

// Skins may each have a bind space of their own. A shared joint relates two exactly. Failing that, the space
// of the skin before serves if it puts the joint where the rest pose does, and else the rest pose decides.
static mat4s relate_skin(const Binding *binding, const RgsSkin *skin, uint32_t joint, mat4s rested)
{
    if (g_hash_table_size(binding->placed) == 0)
        return glms_mat4_identity();
    for (uint32_t i = 0; i < skin->joints->len; i++) {
        const RgsId shared = rgs_ids_at(skin->joints, i);
        if (is_placed(binding, shared) && has_bind(skin, i))
            return glms_mat4_mul(rgs_surveyed(binding->survey, shared)->bind, rgs_skin_inverse_bind(skin, i));
    }
    const mat4s inverse_bind = rgs_skin_inverse_bind(skin, joint);
    const vec3s place = glms_vec3(glms_mat4_mul(binding->last_space, glms_mat4_inv(inverse_bind)).col[3]);
    if (glms_vec3_distance(place, glms_vec3(rested.col[3])) < 1e-3F * glms_vec3_norm(place))
        return binding->last_space;
    return glms_mat4_mul(rested, inverse_bind);
}

static mat4s skin_bind(Binding *binding, const RgsSkin *skin, uint32_t joint, mat4s rested)
{
    mat4s *space = g_hash_table_lookup(binding->spaces, skin);
    if (!space) {
        space = g_new(mat4s, 1);
        *space = relate_skin(binding, skin, joint, rested);
        g_hash_table_insert(binding->spaces, (void *)skin, space);
    }
    binding->last_space = *space;
    return glms_mat4_mul(*space, glms_mat4_inv(rgs_skin_inverse_bind(skin, joint)));
}

// Where the rest pose puts a node, given what has been placed.
static mat4s rested_bind(const Binding *binding, RgsId first, const RgsNode *node)
{
    const RgsSurvey *survey = binding->survey;
    if (node->object.id == first)
        return invertible_rest(node);
    if (is_placed(binding, node->parent))
        return glms_mat4_mul(rgs_surveyed(survey, node->parent)->bind, invertible_rest(node));
    const RgsSurveyed *top = rgs_surveyed(survey, first);
    return glms_mat4_mul(glms_mat4_mul(top->bind, glms_mat4_inv(top->world)),
                         rgs_survey_world(survey, node->object.id));
}

void rgs_survey_bind(const RgsSurvey *survey, const GArray *members, bool use_skins)
{
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) spaces = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Binding binding = {survey, placed, spaces, glms_mat4_identity()};
    for (uint32_t i = 0; i < members->len; i++) {
        const RgsNode *node = rgs_node_get(survey->document, rgs_ids_at(members, i));
        RgsSurveyed *entry = rgs_surveyed(survey, node->object.id);
        const RgsSkin *skin = use_skins ? rgs_skin_get(survey->document, entry->skin) : NULL;
        const mat4s rested = rested_bind(&binding, rgs_ids_at(members, 0), node);
        entry->bind = has_bind(skin, entry->joint) ? skin_bind(&binding, skin, entry->joint, rested) : rested;
        g_hash_table_add(placed, GUINT_TO_POINTER(node->object.id));
    }
}
