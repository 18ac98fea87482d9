#include "commands/draw_rig.h"

#include "commands/draw_scene.h"

static const vec3s BONE_COLOR = {{0.55F, 0.80F, 1.0F}};
static const vec3s JOINT_COLOR = {{0.93F, 0.96F, 1.0F}};

// By node slot.
typedef struct Joint {
    bool is_joint;
    bool is_selected;
    bool is_lead;
    bool is_reaching; // It is a root, far from the body.
    RgsId above;      // The nearest ancestor that is a joint.
    float shortest;   // Of the bones that meet here.
} Joint;

typedef struct Skeleton {
    RgsDrawList *list;
    const RgsPose *pose;
    Joint *joints;
    GArray *shown; // RgsId: the joints in the scene, parents first.
    float size;    // At rest, so that bones do not swell as the pose spreads.
} Skeleton;

// What a shape stands for, and its colour.
typedef struct Look {
    RgsId owner;
    vec3s color;
} Look;

vec3s rgs_selected_color(bool is_lead)
{
    return is_lead ? (vec3s){{0.55F, 1.0F, 0.45F}} : (vec3s){{0.1F, 0.9F, 0.55F}};
}

static Joint *joint_of(const Skeleton *skeleton, RgsId node)
{
    return &skeleton->joints[rgs_id_slot(node)];
}

static Look look_of(const Skeleton *skeleton, RgsId node, vec3s plain)
{
    const Joint *joint = joint_of(skeleton, node);
    return (Look){node, joint->is_selected ? rgs_selected_color(joint->is_lead) : plain};
}

// False if there are no skins.
static bool mark_skin_joints(const Skeleton *skeleton, const RgsDocument *document)
{
    bool found = false;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++)
            found = joint_of(skeleton, rgs_ids_at(skin->joints, i))->is_joint = true;
    }
    return found;
}

static void find_joints(Skeleton *skeleton, const RgsDocument *document)
{
    const bool has_skins = mark_skin_joints(skeleton, document);
    g_autoptr(GArray) nodes = rgs_draw_scene_nodes(document);
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < nodes->len; i++) {
        const RgsId node = rgs_ids_at(nodes, i), parent = rest->parents[rgs_id_slot(node)];
        Joint *joint = joint_of(skeleton, node);
        joint->is_joint |= !has_skins && !rgs_node_get(document, node)->control;
        joint->shortest = FLT_MAX;
        if (parent)
            joint->above = joint_of(skeleton, parent)->is_joint ? parent : joint_of(skeleton, parent)->above;
        if (joint->is_joint && skeleton->pose->shown[rgs_id_slot(node)]) {
            g_array_append_val(skeleton->shown, node);
            rgs_bounds_add_point(&bounds, rgs_pose_position(rest, node));
        }
    }
    skeleton->size = rgs_bounds_diagonal(bounds) > 0 ? rgs_bounds_diagonal(bounds) : 1;
}

// Lit from above and from one side, so that neighbouring faces differ from any view.
static void add_face(RgsDrawList *list, vec3s a, vec3s b, vec3s c, Look look)
{
    const vec3s normal = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)));
    const float light = 0.72F + 0.28F * glms_vec3_dot(normal, (vec3s){{-0.55F, 0.67F, 0.5F}});
    const RgsDrawTriangle triangle = {
        {a, b, c}, glms_vec4(glms_vec3_scale(look.color, light), 1), RGS_DRAW_THROUGH, look.owner};
    g_array_append_val(list->triangles, triangle);
}

static vec3s ball_point(vec3s center, float radius, int ring, int segment)
{
    const float down = (float)ring * GLM_PIf / 4, around = (float)segment * GLM_PIf / 4;
    const vec3s direction = {{sinf(down) * sinf(around), cosf(down), sinf(down) * cosf(around)}};
    return glms_vec3_muladds(direction, radius, center);
}

static void add_ball(RgsDrawList *list, vec3s center, float radius, Look look)
{
    for (int ring = 1; ring < 4; ring++) {
        for (int segment = 0; segment < 8; segment++) {
            const vec3s left = ball_point(center, radius, ring, segment);
            const vec3s right = ball_point(center, radius, ring, segment + 1);
            add_face(list, left, right, ball_point(center, radius, ring - 1, segment + 1), look);
            add_face(list, right, left, ball_point(center, radius, ring + 1, segment), look);
        }
    }
}

// Across the bone, from the first of the joint's axes that is not along it: the bone then shows the joint's
// roll.
static vec3s side_of(mat4s joint, vec3s along)
{
    for (int axis = 0; axis < 3; axis++) {
        const vec3s side = glms_vec3_cross(along, glms_vec3_normalize(glms_vec3(joint.col[axis])));
        if (glms_vec3_norm(side) > 0.6F)
            return glms_vec3_normalize(side);
    }
    return glms_vec3_zero();
}

static void add_octahedron(const Skeleton *skeleton, RgsId from, vec3s tail, Look look)
{
    const vec3s head = rgs_pose_position(skeleton->pose, from);
    const float length = glms_vec3_distance(head, tail);
    const vec3s along = glms_vec3_divs(glms_vec3_sub(tail, head), length);
    const vec3s waist = glms_vec3_lerp(head, tail, 0.18F);
    vec3s side = glms_vec3_scale(side_of(rgs_pose_world(skeleton->pose, from), along),
                                 fminf(0.13F * length, 0.014F * skeleton->size));
    for (int i = 0; i < 4; i++) {
        const vec3s next = glms_vec3_cross(along, side);
        add_face(skeleton->list, head, glms_vec3_add(waist, next), glms_vec3_add(waist, side), look);
        add_face(skeleton->list, tail, glms_vec3_add(waist, side), glms_vec3_add(waist, next), look);
        side = next;
    }
}

// A bone belongs to the joint that turns it. The long reach from a root to the hips is no limb: it is a line.
static void add_bone(const Skeleton *skeleton, RgsId node)
{
    Joint *end = joint_of(skeleton, node), *start = joint_of(skeleton, end->above);
    const vec3s head = rgs_pose_position(skeleton->pose, end->above),
                tail = rgs_pose_position(skeleton->pose, node);
    const Look look = look_of(skeleton, end->above, BONE_COLOR);
    const float length = glms_vec3_distance(head, tail);
    if (!(length > 1e-4F * skeleton->size))
        return;
    if (!start->above && skeleton->shown->len > 8 && length > 0.25F * skeleton->size) {
        const RgsDrawLine line = {{head, tail}, glms_vec4(look.color, 0.45F), 1, RGS_DRAW_THROUGH, RGS_NONE};
        g_array_append_val(skeleton->list->lines, line);
        start->is_reaching = true;
        return;
    }
    add_octahedron(skeleton, end->above, tail, look);
    start->shortest = fminf(start->shortest, length);
    end->shortest = fminf(end->shortest, length);
}

// Of lines, like its reach, so that a picture framed on triangles follows the body.
static void add_cross(const Skeleton *skeleton, vec3s center, Look look)
{
    for (int axis = 0; axis < 3; axis++) {
        RgsDrawLine line = {{center, center}, glms_vec4(look.color, 1), 2, RGS_DRAW_THROUGH, look.owner};
        line.ends[0].raw[axis] -= 0.018F * skeleton->size;
        line.ends[1].raw[axis] += 0.018F * skeleton->size;
        g_array_append_val(skeleton->list->lines, line);
    }
}

static void add_joint(const Skeleton *skeleton, RgsId node)
{
    const Joint *joint = joint_of(skeleton, node);
    const vec3s center = rgs_pose_position(skeleton->pose, node);
    const Look look = look_of(skeleton, node, JOINT_COLOR);
    if (joint->is_reaching)
        add_cross(skeleton, center, look);
    else
        add_ball(skeleton->list, center,
                 glm_clamp(0.15F * joint->shortest, 0.002F * skeleton->size, 0.008F * skeleton->size), look);
}

void rgs_draw_bones(RgsDrawList *list, const RgsDocument *document, const RgsPose *pose,
                    const GArray *selected)
{
    g_autofree Joint *joints = g_new0(Joint, pose->slots + 1);
    g_autoptr(GArray) shown = rgs_ids_new();
    Skeleton skeleton = {list, pose, joints, shown, 1};
    find_joints(&skeleton, document);
    for (uint32_t i = 0; selected && i < selected->len; i++) {
        if (!rgs_node_get(document, rgs_ids_at(selected, i)))
            continue;
        Joint *joint = joint_of(&skeleton, rgs_ids_at(selected, i));
        joint->is_selected = true;
        joint->is_lead = i + 1 == selected->len;
    }
    for (uint32_t i = 0; i < shown->len; i++) {
        if (joint_of(&skeleton, rgs_ids_at(shown, i))->above)
            add_bone(&skeleton, rgs_ids_at(shown, i));
    }
    for (uint32_t i = 0; i < shown->len; i++)
        add_joint(&skeleton, rgs_ids_at(shown, i));
}
