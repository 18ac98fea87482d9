// Controls as wire shapes, coloured by side.
#include "commands/draw_rig.h"

#include "document/labels.h"
#include "rig/drive.h"
#include "rig/tag_names.h"

enum {
    RING_SEGMENTS = 24
};

typedef struct Wire {
    RgsDrawList *list;
    mat4s matrix;
    RgsDrawLine line;
} Wire;

// As in Maya: left is blue, right is red and the middle yellow.
static vec3s side_color(const RgsNode *node)
{
    return rgs_list_has(node->tags, rgs_tag_names[RGS_TAG_LEFT])    ? (vec3s){{0.2F, 0.55F, 1.0F}}
           : rgs_list_has(node->tags, rgs_tag_names[RGS_TAG_RIGHT]) ? (vec3s){{1.0F, 0.25F, 0.25F}}
                                                                    : (vec3s){{1.0F, 0.85F, 0.15F}};
}

static void add_edge(Wire *wire, vec3s from, vec3s to)
{
    wire->line.ends[0] = glms_mat4_mulv3(wire->matrix, from, 1);
    wire->line.ends[1] = glms_mat4_mulv3(wire->matrix, to, 1);
    g_array_append_val(wire->list->lines, wire->line);
}

// Round the axis with that number.
static void add_ring(Wire *wire, int axis, int segments)
{
    vec3s ends[2] = {0};
    for (int i = 0; i <= segments; i++) {
        ends[0] = ends[1];
        ends[1].raw[(axis + 1) % 3] = cosf(2 * GLM_PIf * (float)i / (float)segments);
        ends[1].raw[(axis + 2) % 3] = sinf(2 * GLM_PIf * (float)i / (float)segments);
        if (i > 0)
            add_edge(wire, ends[0], ends[1]);
    }
}

static void add_box(Wire *wire)
{
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4;
        vec3s from = glms_vec3_fill(-1);
        from.raw[(axis + 1) % 3] = edge & 1 ? 1 : -1;
        from.raw[(axis + 2) % 3] = edge & 2 ? 1 : -1;
        vec3s to = from;
        to.raw[axis] = 1;
        add_edge(wire, from, to);
    }
}

static void add_shape(Wire *wire, RgsControlRole role)
{
    if (role == RGS_CONTROL_HANDLE)
        add_box(wire);
    else if (role != RGS_CONTROL_POLE)
        add_ring(wire, 1, RING_SEGMENTS);
    for (int axis = 0; axis < 3 && role == RGS_CONTROL_POLE; axis++)
        add_ring(wire, axis, 4);
    for (int side = -1; side <= 1 && role == RGS_CONTROL_BODY; side += 2)
        add_edge(wire, (vec3s){{0.17F * (float)side, 0, 0.985F}}, (vec3s){{0, 0, 1.25F}});
}

// How much say the control has, from 0 to 1.
static float share_of(const RgsPose *pose, const RgsNode *node, const RgsIkLimb *limb)
{
    if (limb && node->control->role >= RGS_CONTROL_HANDLE)
        return rgs_drive_weight(pose, limb);
    const bool is_shared =
        limb && (node->parent == limb->upper || node->parent == limb->middle || node->parent == limb->held);
    return is_shared ? 1 - rgs_drive_weight(pose, limb) : 1;
}

void rgs_draw_controls(RgsDrawList *list, const RgsDocument *document, const RgsPose *pose,
                       const GArray *nodes, const GArray *selected)
{
    for (uint32_t i = 0; pose->drive && i < nodes->len; i++) {
        const RgsId id = rgs_ids_at(nodes, i);
        const RgsNode *node = rgs_node_get(document, id);
        if (!rgs_drive_of(pose, id)->control || !pose->shown[rgs_id_slot(id)])
            continue;
        const RgsIkLimb *limb = rgs_drive_limb_of(pose, id);
        const float share = share_of(pose, node, limb);
        const int place = selected ? rgs_ids_find(selected, id) : -1;
        if (share == 0 && place < 0)
            continue;
        const vec3s color =
            place < 0 ? side_color(node) : rgs_selected_color((uint32_t)place + 1 == selected->len);
        Wire wire = {list,
                     glms_mat4_mul(rgs_pose_world(pose, id), node->control->shape),
                     {.color = glms_vec4(color, glm_lerp(0.45F, 1, share)),
                      RGS_CONTROL_LINE_WIDTH + (place < 0 ? 0 : 0.8F),
                      RGS_DRAW_THROUGH,
                      id}};
        add_shape(&wire, node->control->role);
        if (!limb || id != limb->pole)
            continue;
        wire = (Wire){
            list, glms_mat4_identity(), {.color = glms_vec4(color, 0.5F), 1, RGS_DRAW_THROUGH, RGS_NONE}};
        add_edge(&wire, rgs_pose_position(pose, id), rgs_pose_position(pose, limb->middle));
    }
}
