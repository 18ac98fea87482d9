#include "editor/limb_actions.h"

void rgs_action_add_controls(RgsEditor *editor)
{
    rgs_limbs_add_controls(editor->session);
}

void rgs_action_remove_controls(RgsEditor *editor)
{
    rgs_limbs_remove_controls(editor->session);
}

void rgs_action_switch_to_ik(RgsEditor *editor)
{
    rgs_limbs_switch(editor->session, RGS_NONE, RGS_LIMB_IK);
}

void rgs_action_switch_to_fk(RgsEditor *editor)
{
    rgs_limbs_switch(editor->session, RGS_NONE, RGS_LIMB_FK);
}

void rgs_action_pin_limbs(RgsEditor *editor)
{
    rgs_limbs_pin(editor->session, RGS_NONE);
}

void rgs_action_clip_to_ik(RgsEditor *editor)
{
    rgs_limbs_convert(editor->session, RGS_LIMB_IK);
}

void rgs_action_clip_to_fk(RgsEditor *editor)
{
    rgs_limbs_convert(editor->session, RGS_LIMB_FK);
}
