#include "document/control.h"

const char *const rgs_control_role_names[] = {"fk", "body", "handle", "pole", NULL};

void rgs_node_set_control(RgsNode *node, const RgsControl *control)
{
    g_assert(!node->control);
    node->control = g_atomic_rc_box_dup(sizeof *control, control);
}

bool rgs_node_has_plain_children(const RgsDocument *document, const RgsNode *node)
{
    for (uint32_t i = 0; i < node->children->len; i++) {
        if (!rgs_node_get(document, rgs_ids_at(node->children, i))->control)
            return true;
    }
    return false;
}

GArray *rgs_nodes_drop_controls(const RgsDocument *document, GArray *nodes)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (!rgs_node_get(document, rgs_ids_at(nodes, i))->control)
            g_array_index(nodes, RgsId, kept++) = rgs_ids_at(nodes, i);
    }
    return g_array_set_size(nodes, kept);
}
