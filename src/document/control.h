// What makes a node a control. It is a child of the joint that it drives and names no node, so it survives
// renaming, copying and renumbering.
#pragma once

#include "document/node.h"

typedef enum RgsControlRole {
    RGS_CONTROL_FK,     // Offsets its joint along the joint's own axes.
    RGS_CONTROL_BODY,   // The same along the axes of `space`: for the hips and the root.
    RGS_CONTROL_HANDLE, // Places the end of a limb.
    RGS_CONTROL_POLE,   // The limb's middle joint points at it.
} RgsControlRole;

// "fk" and so on, ended by NULL.
extern const char *const rgs_control_role_names[];

// A handle's custom channel: 0 is FK, 1 is IK.
#define RGS_IK_CHANNEL "ik"

// Counted, and never changed once a node holds it.
struct RgsControl {
    RgsControlRole role;
    mat4s shape; // From the role's unit shape to the control's space.
    // From its channels to the space of its joint's parent; for a handle or pole, of the hips' parent.
    mat4s space;
    // How many parents above its joint these are.
    uint32_t middle;
    uint32_t upper;
    uint32_t hips;
    vec3s bend; // Of a handle: where a straight limb will bend to, in the space of its upper joint.
    // Other than 0, the same on a handle and on the control of a foot or hand that is not parented to that
    // limb.
    uint32_t link;
};

// For a node that is being edited. It takes a copy.
void rgs_node_set_control(RgsNode *node, const RgsControl *control);

// Whether any child is more than a control.
bool rgs_node_has_plain_children(const RgsDocument *document, const RgsNode *node);

// Takes the controls out of `nodes` (RgsId), and gives that array.
GArray *rgs_nodes_drop_controls(const RgsDocument *document, GArray *nodes);
