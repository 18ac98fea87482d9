// Finds what each control drives.
#include "rig/drive.h"

static RgsId ancestor(const RgsPose *pose, RgsId node, uint32_t steps)
{
    for (; node && steps > 0; steps--)
        node = rgs_pose_parent(pose, node);
    return node;
}

static const RgsControl *control_of(const RgsDocument *document, RgsId node)
{
    return rgs_node_get(document, node)->control;
}

static void take(const RgsDocument *document, const RgsPose *pose, RgsId node, RgsId hips)
{
    rgs_drive_of(pose, node)->control = g_atomic_rc_box_acquire((void *)control_of(document, node));
    rgs_drive_of(pose, node)->hips = hips;
}

// The first, since a copy of a control drives nothing.
static RgsId child_with_role(const RgsDocument *document, RgsId joint, RgsControlRole role)
{
    const GArray *children = rgs_node_get(document, joint)->children;
    for (uint32_t i = 0; i < children->len; i++) {
        const RgsControl *control = control_of(document, rgs_ids_at(children, i));
        if (control && control->role == role)
            return rgs_ids_at(children, i);
    }
    return RGS_NONE;
}

// A loose foot hangs from one of the limb's ancestors.
static RgsId find_held(const RgsDocument *document, const RgsPose *pose, const RgsIkLimb *limb, uint32_t link)
{
    for (RgsId above = rgs_pose_parent(pose, limb->upper); link && above;
         above = rgs_pose_parent(pose, above)) {
        const GArray *children = rgs_node_get(document, above)->children;
        for (uint32_t i = 0; i < children->len; i++) {
            const RgsId joint = rgs_ids_at(children, i), fk = rgs_drive_of(pose, joint)->fk;
            if (fk && control_of(document, fk)->link == link &&
                !rgs_node_is_under(document, limb->end, joint))
                return joint;
        }
    }
    return limb->end;
}

static void link_limb(const RgsDocument *document, const RgsPose *pose, RgsId handle)
{
    const RgsControl *control = control_of(document, handle);
    const RgsId end = rgs_pose_parent(pose, handle);
    RgsIkLimb limb = {handle, .upper = ancestor(pose, end, control->upper),
                      .middle = ancestor(pose, end, control->middle), .end = end,
                      .hips = ancestor(pose, end, control->hips)};
    if (!limb.hips || control->middle == 0 || control->upper <= control->middle ||
        control->hips < control->upper || child_with_role(document, end, RGS_CONTROL_HANDLE) != handle)
        return;
    limb.pole = child_with_role(document, limb.middle, RGS_CONTROL_POLE);
    limb.held = find_held(document, pose, &limb, control->link);
    const mat3s axes =
        glms_mat3_mul(rgs_drive_axes(pose, rgs_pose_parent(pose, limb.hips)), rgs_axes_of(control->space));
    limb.grip = glms_mat3_mul(glms_mat3_transpose(axes), rgs_drive_axes(pose, limb.held));
    take(document, pose, handle, limb.hips);
    if (limb.pole && !rgs_drive_of(pose, limb.pole)->control)
        take(document, pose, limb.pole, limb.hips);
    g_array_append_val(pose->drive->limbs, limb);
}

static void link_controls(const RgsDocument *document, const RgsPose *pose, bool are_handles)
{
    for (uint32_t i = 0; i < pose->order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(pose->order, i));
        if (!node->control || !node->parent || control_of(document, node->parent))
            continue;
        if (are_handles && node->control->role == RGS_CONTROL_HANDLE) {
            link_limb(document, pose, node->object.id);
        } else if (node->control->role <= RGS_CONTROL_BODY && !rgs_drive_of(pose, node->parent)->fk) {
            rgs_drive_of(pose, node->parent)->fk = node->object.id;
            take(document, pose, node->object.id, RGS_NONE);
        }
    }
}

RgsDrive *rgs_drive_new(const RgsDocument *document, const RgsPose *pose)
{
    RgsPose linked = *pose;
    linked.drive = g_new(RgsDrive, 1);
    *linked.drive =
        (RgsDrive){g_new0(RgsDriveNode, pose->slots), g_array_new(FALSE, FALSE, sizeof(RgsIkLimb)),
                   rgs_property_custom(RGS_IK_CHANNEL)};
    for (uint32_t i = pose->order->len; i-- > 0;) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(pose->order, i));
        RgsDriveNode *entry = rgs_drive_of(&linked, node->object.id);
        entry->driven = node->rest;
        entry->place = i;
        entry->after = MAX(entry->after, i + 1);
        if (node->parent)
            rgs_drive_of(&linked, node->parent)->after =
                MAX(rgs_drive_of(&linked, node->parent)->after, entry->after);
    }
    link_controls(document, &linked, false);
    link_controls(document, &linked, true);
    return linked.drive;
}

void rgs_drive_free(RgsDrive *drive, uint32_t slots)
{
    if (!drive)
        return;
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (drive->nodes[slot].control)
            g_atomic_rc_box_release((void *)drive->nodes[slot].control);
    }
    g_free(drive->nodes);
    g_array_unref(drive->limbs);
    g_free(drive);
}

static bool is_under(const RgsPose *pose, RgsId node, RgsId top)
{
    const uint32_t place = rgs_drive_of(pose, node)->place;
    return place >= rgs_drive_of(pose, top)->place && place < rgs_drive_of(pose, top)->after;
}

const RgsIkLimb *rgs_drive_limb_of(const RgsPose *pose, RgsId node)
{
    for (uint32_t i = 0; node && i < rgs_drive_limb_count(pose); i++) {
        const RgsIkLimb *limb = rgs_drive_limb(pose, i);
        if (is_under(pose, node, limb->upper) || is_under(pose, node, limb->held))
            return limb;
    }
    return NULL;
}
