// Makes a character's controls from its tags.
#include "rig/controls.h"

#include "document/channel.h"
#include "document/error.h"
#include "document/labels.h"
#include "document/names.h"

#define UNCONTROLLED (RGS_TAGS(HELPER) | RGS_TAGS(TIP) | RGS_TAGS(TWIST))

// A ring's radius, as a share of the body's size. The first that fits counts.
static const struct {
    RgsTagSet tags;
    float radius;
} rings[] = {
    {RGS_TAGS(ROOT), 0.24F},
    {RGS_TAGS(HIPS), 0.13F},
    {RGS_TAGS(FINGER), 0.007F},
    {RGS_TAGS(FACE), 0.012F},
    {RGS_TAGS(SPINE), 0.095F},
    {RGS_TAGS(NECK), 0.05F},
    {RGS_TAGS(HEAD), 0.075F},
    {RGS_TAGS(TOE), 0.025F},
    {RGS_TAGS(HAND), 0.03F},
    {RGS_TAGS(FOOT), 0.04F},
    {RGS_TAGS(ARM), 0.04F},
    {RGS_TAGS(LEG), 0.055F},
    {0, 0.025F},
};

typedef struct Rigging {
    RgsDocument *document;
    const RgsTags *tags;
    const RgsCharacter *character;
    RgsPose *rest;
    GArray *made;
    RgsId (*controls)[3]; // By the joint's slot: its FK control, handle and pole.
} Rigging;

static vec3s place_of(const Rigging *rigging, RgsId node)
{
    return rgs_pose_position(rigging->rest, node);
}

// The character's left, up and front at `place`, in metres, as the parent of `joint` sees them.
static mat4s level_space(const Rigging *rigging, RgsId joint, vec3s place)
{
    const RgsCharacter *character = rigging->character;
    const mat4s world = {.col = {glms_vec4(glms_vec3_cross(character->up, character->facing), 0),
                                 glms_vec4(character->up, 0), glms_vec4(character->facing, 0),
                                 glms_vec4(place, 1)}};
    return glms_mat4_mul(glms_mat4_inv(rgs_pose_frame(rigging->rest, joint)), world);
}

// To the middle of its child joints; with none, onward from its parent.
static vec3s bone_of(const Rigging *rigging, RgsId joint)
{
    const RgsNode *node = rgs_node_get(rigging->document, joint);
    vec3s sum = glms_vec3_zero();
    float count = 0;
    for (uint32_t i = 0; i < node->children->len; i++) {
        const RgsId child = rgs_ids_at(node->children, i);
        if (rgs_id_slot(child) >= rigging->rest->slots ||
            !rgs_tags_have(rigging->tags, child, RGS_TAGS(JOINT)) ||
            rgs_tags_of(rigging->tags, child)->set & (RGS_TAGS(HELPER) | RGS_TAGS(FACE)))
            continue;
        sum = glms_vec3_add(sum, glms_vec3_sub(place_of(rigging, child), place_of(rigging, joint)));
        count++;
    }
    const vec3s onward = glms_vec3_sub(place_of(rigging, joint), place_of(rigging, node->parent));
    const vec3s bone = count > 0 ? glms_vec3_divs(sum, count) : glms_vec3_scale(onward, 0.7F);
    const float least = 1e-3F * rigging->character->body.size;
    return glms_vec3_norm(bone) > least ? bone : glms_vec3_scale(rigging->character->up, least);
}

static float ring_radius(const Rigging *rigging, RgsId joint)
{
    size_t ring = 0;
    while (!rgs_tags_have(rigging->tags, joint, rings[ring].tags))
        ring++;
    return rings[ring].radius * rigging->character->body.size;
}

// Round the bone, a little way along it, so that joints in one place have rings apart.
static mat4s ring_shape(const Rigging *rigging, RgsId joint)
{
    const vec3s bone = bone_of(rigging, joint);
    const vec3s along = glms_vec3_normalize(bone);
    const vec3s across =
        glms_vec3_normalize(glms_vec3_cross(along, glms_mat3_identity().col[fabsf(along.x) > 0.7F]));
    const mat4s ring = {.col = {glms_vec4(across, 0), glms_vec4(along, 0),
                                glms_vec4(glms_vec3_cross(across, along), 0),
                                glms_vec4(glms_vec3_muladds(bone, 0.4F, place_of(rigging, joint)), 1)}};
    return glms_mat4_mul(glms_mat4_inv(rgs_pose_world(rigging->rest, joint)),
                         glms_scale_uni(ring, ring_radius(rigging, joint)));
}

static void store_tags(const Rigging *rigging, RgsNode *node, RgsId like, RgsTagSet kind)
{
    const RgsTagSet set = (rgs_tags_of(rigging->tags, like)->set & ~(UNCONTROLLED | RGS_TAGS(JOINT))) | kind;
    for (RgsTag tag = 0; tag < RGS_TAG_COUNT; tag++) {
        if ((set | RGS_TAGS(CONTROL)) >> tag & 1)
            node->tags = rgs_list_with(node->tags, rgs_tag_names[tag]);
    }
}

// It is named and tagged after `like`. RGS_NONE where a scale of zero leaves it no space.
static RgsId make(const Rigging *rigging, RgsId joint, RgsId like, const RgsControl *control)
{
    static const char *const suffixes[] = {"fk", "fk", "ik", "pole"};
    if (!isnormal(glms_mat4_det(control->space)) || !isnormal(glms_mat4_det(control->shape)))
        return RGS_NONE;
    const char *stem = rgs_document_get(rigging->document, like)->name;
    g_autofree char *wanted = stem && stem[0]
                                  ? g_strdup_printf("%s_%s", stem, suffixes[control->role])
                                  : g_strdup_printf("joint%u_%s", rgs_id_slot(like), suffixes[control->role]);
    g_autofree char *name = rgs_names_unused(rigging->document, RGS_KIND_NODE, wanted);
    RgsNode *node = rgs_node_create(rigging->document, name, joint);
    const RgsId id = node->object.id;
    rgs_node_set_control(node, control);
    store_tags(rigging, node, like, control->role <= RGS_CONTROL_BODY ? RGS_TAGS(FK) : RGS_TAGS(IK));
    const RgsProperty first_idle =
        control->role == RGS_CONTROL_POLE ? RGS_PROPERTY_ROTATION : RGS_PROPERTY_SCALE;
    for (RgsChannel channel = {id, first_idle, 0}; channel.property <= RGS_PROPERTY_SCALE;
         channel.property++) {
        for (channel.component = 0; channel.component < 3; channel.component++)
            rgs_channel_set_flags(rigging->document, channel, true, true);
    }
    rgs_channel_set_flags(rigging->document, (RgsChannel){id, RGS_PROPERTY_VISIBILITY, 0}, false, true);
    rigging->controls[rgs_id_slot(joint)][MAX((int)control->role - 1, 0)] = id;
    g_array_append_val(rigging->made, id);
    return id;
}

static uint32_t link_of(const Rigging *rigging, RgsId loose_end)
{
    for (uint32_t i = 0; loose_end && i < rigging->character->limbs->len; i++) {
        if (rgs_character_limb(rigging->character, i)->loose_end == loose_end)
            return i + 1;
    }
    return 0;
}

static void add_fk(const Rigging *rigging, RgsId joint)
{
    if (rigging->controls[rgs_id_slot(joint)][0])
        return;
    const RgsBody *body = &rigging->character->body;
    RgsControl control = {RGS_CONTROL_FK, ring_shape(rigging, joint), glms_mat4_identity(),
                          .link = link_of(rigging, joint)};
    if (joint == body->hips || joint == body->root) {
        control.role = RGS_CONTROL_BODY;
        control.shape = glms_scale_uni(glms_mat4_identity(), ring_radius(rigging, joint));
        control.space = level_space(rigging, joint, glms_vec3_zero());
        control.space.col[3] = (vec4s){{0, 0, 0, 1}};
    }
    make(rigging, joint, joint, &control);
}

// 0 if it is not above.
static uint32_t steps_up(const Rigging *rigging, RgsId node, RgsId ancestor)
{
    uint32_t steps = 0;
    for (; node && node != ancestor; node = rgs_pose_parent(rigging->rest, node))
        steps++;
    return node ? steps : 0;
}

// Knees go forward and elbows back, unless the rest pose clearly says otherwise.
static vec3s bend_of(const Rigging *rigging, const RgsLimb *limb)
{
    const RgsCharacter *character = rigging->character;
    const vec3s bone = glms_vec3_sub(place_of(rigging, limb->middle), place_of(rigging, limb->upper));
    const vec3s axis =
        glms_vec3_normalize(glms_vec3_sub(place_of(rigging, limb->end), place_of(rigging, limb->upper)));
    const vec3s offset = glms_vec3_muladds(axis, -glms_vec3_dot(bone, axis), bone);
    const float sine = glms_vec3_norm(offset) / glms_vec3_norm(bone);
    vec3s usual = glms_vec3_scale(fabsf(glms_vec3_dot(axis, character->facing)) > 0.9F ? character->up
                                                                                       : character->facing,
                                  limb->kind == RGS_TAG_LEG ? 1 : -1);
    usual = glms_vec3_normalize(glms_vec3_muladds(axis, -glms_vec3_dot(usual, axis), usual));
    const vec3s own = glms_vec3_normalize(offset);
    return sine > 0.2F || (sine > 0.04F && glms_vec3_dot(own, usual) < -0.7F) ? own : usual;
}

// In the upper joint's space. The right side takes the left's, so that a lopsided rest pose mirrors all the
// same.
static vec3s local_bend(const Rigging *rigging, const RgsLimb *limb)
{
    const RgsNodeSymmetry *upper = rgs_symmetry_of(rigging->tags->symmetry, limb->upper);
    mat3s from_model = glms_mat3_identity();
    const RgsLimb *model = limb;
    for (uint32_t i = 0; i < rigging->character->limbs->len && limb->side == RGS_SIDE_RIGHT; i++) {
        if (rgs_character_limb(rigging->character, i)->upper != upper->source)
            continue;
        model = rgs_character_limb(rigging->character, i);
        from_model = glms_mat3_inv(upper->after);
    }
    const mat4s to_model = glms_mat4_inv(rgs_pose_world(rigging->rest, model->upper));
    return glms_mat3_mulv(from_model, glms_mat4_mulv3(to_model, bend_of(rigging, model), 0));
}

static void add_handle(const Rigging *rigging, const RgsLimb *limb)
{
    const RgsBody *body = &rigging->character->body;
    const vec3s half = limb->kind == RGS_TAG_LEG ? (vec3s){{0.036F, 0.022F, 0.055F}} : glms_vec3_fill(0.032F);
    const RgsControl control = {
        RGS_CONTROL_HANDLE,
        glms_scale_make(glms_vec3_scale(half, body->size)),
        level_space(rigging, body->hips, place_of(rigging, limb->end)),
        steps_up(rigging, limb->end, limb->middle),
        steps_up(rigging, limb->end, limb->upper),
        steps_up(rigging, limb->end, body->hips),
        glms_vec3_normalize(local_bend(rigging, limb)),
        link_of(rigging, limb->loose_end),
    };
    const RgsId held = limb->loose_end ? limb->loose_end : limb->end;
    const RgsId like = rgs_tags_have(rigging->tags, held, RGS_TAGS(JOINT)) ? held : limb->middle;
    const RgsId handle = control.hips > 0 && glms_vec3_isvalid(control.bend)
                             ? make(rigging, limb->end, like, &control)
                             : RGS_NONE;
    if (!handle)
        return;
    const RgsCustom blend = {rgs_property_custom(RGS_IK_CHANNEL), {RGS_VALUE_NUMBER, 0, 1, 0, NULL}, 0};
    g_array_append_val(rgs_node_edit(rigging->document, handle)->customs, blend);
    const RgsId joints[] = {limb->upper, limb->middle, held};
    for (size_t i = 0; i < G_N_ELEMENTS(joints); i++)
        add_fk(rigging, joints[i]);
}

// Where matching would put them, so that IK with all channels at zero is the rest pose.
static void add_poles(const Rigging *rigging)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(rigging->document);
    const RgsBody *body = &rigging->character->body;
    for (uint32_t i = 0; i < rgs_drive_limb_count(pose); i++) {
        const RgsIkLimb *limb = rgs_drive_limb(pose, i);
        if (rgs_ids_find(rigging->made, limb->handle) < 0)
            continue;
        const RgsControl control = {
            RGS_CONTROL_POLE, glms_scale_uni(glms_mat4_identity(), 0.016F * body->size),
            .space = level_space(rigging, body->hips, rgs_drive_pole_place(pose, limb))};
        make(rigging, limb->middle, limb->middle, &control);
    }
}

static void store_partners(const Rigging *rigging)
{
    for (uint32_t slot = 0; slot < rigging->rest->slots; slot++) {
        for (int kind = 0; kind < 3; kind++) {
            const RgsId partner =
                rigging->controls[slot][kind] ? rigging->tags->nodes[slot].partner : RGS_NONE;
            if (partner && rigging->controls[rgs_id_slot(partner)][kind])
                rgs_partners_store(rigging->document, rigging->controls[slot][kind],
                                   rigging->controls[rgs_id_slot(partner)][kind]);
        }
    }
}

GArray *rgs_controls_add(RgsDocument *document, const RgsTags *tags, uint32_t character, GError **error)
{
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    g_autoptr(GArray) made = rgs_ids_new();
    g_autofree void *controls = g_new0(RgsId, 3 * (size_t)rest->slots);
    const Rigging rigging = {document, tags, rgs_tags_character(tags, character), rest, made, controls};
    const RgsBody *body = &rigging.character->body;
    g_autofree bool *is_above = g_new0(bool, rest->slots);
    for (RgsId node = body->hips; node; node = rgs_pose_parent(rest, node))
        is_above[rgs_id_slot(node)] = true;
    for (uint32_t i = 0; i < rigging.character->joints->len; i++) {
        const RgsId joint = rgs_ids_at(rigging.character->joints, i);
        if (is_above[rgs_id_slot(joint)] ? joint == body->hips || joint == body->root
                                         : !(rgs_tags_of(tags, joint)->set & UNCONTROLLED))
            add_fk(&rigging, joint);
    }
    // The hips need not be a joint of the skin.
    add_fk(&rigging, body->hips);
    for (uint32_t i = 0; i < rigging.character->limbs->len; i++)
        add_handle(&rigging, rgs_character_limb(rigging.character, i));
    add_poles(&rigging);
    store_partners(&rigging);
    if (made->len > 0)
        return g_steal_pointer(&made);
    g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                "no joint of '%s' can have a control: all are helpers or tips, or have a scale of zero",
                rigging.character->name);
    return NULL;
}
