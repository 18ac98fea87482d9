#include "tools/row_adding.h"

#include "document/error.h"
#include "tools/expression.h"
#include "tools/gesture.h"
#include "tools/wording.h"

bool rgs_rows_can_add(const RgsSession *session)
{
    return session->selection->len > 0;
}

static bool add_field(RgsCall *call, const char *name, const char *typed, bool is_number, GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(typed ? typed : ""));
    if (!text[0])
        return true;
    RgsExpression expression = {0};
    if (is_number && !rgs_expression_parse(text, &expression, error)) {
        g_prefix_error(error, "--%s: ", name);
        return false;
    }
    g_autofree char *number = rgs_number_text((float)rgs_expression_apply(expression, 0));
    return rgs_call_add(call, name, is_number ? number : text, error);
}

static bool fill(RgsCall *call, const RgsChannelForm *form, GError **error)
{
    const bool is_number = form->type == RGS_VALUE_NUMBER;
    const bool is_choice = form->type == RGS_VALUE_CHOICE;
    if (!add_field(call, "name", form->name, false, error) ||
        !add_field(call, "type", is_number ? NULL : rgs_value_type_names[form->type], false, error) ||
        !add_field(call, "min", is_number ? form->minimum : NULL, true, error) ||
        !add_field(call, "max", is_number ? form->maximum : NULL, true, error) ||
        !add_field(call, "choices", is_choice ? form->choices : NULL, false, error) ||
        !add_field(call, "default", form->fallback, is_number, error))
        return false;
    if (!rgs_call_has(call, "name"))
        return rgs_fail(error, RGS_ERROR_USAGE, "Give the channel a name");
    return !is_choice || rgs_call_has(call, "choices") ||
           rgs_fail(error, RGS_ERROR_USAGE, "List the choices, such as: open, half, shut");
}

static bool run(RgsSession *session, GPtrArray *calls, const char *title, GError **error)
{
    if (rgs_steps_run(session, title, calls))
        return true;
    // The failure belongs in the dialog.
    g_set_error_literal(error, RGS_ERROR, RGS_ERROR_USAGE, session->notice);
    rgs_session_tell(session, RGS_NOTICE_PASSING, NULL);
    return false;
}

bool rgs_rows_add(RgsSession *session, const RgsChannelForm *form, GError **error)
{
    if (!rgs_rows_can_add(session))
        return rgs_fail(error, RGS_ERROR_USAGE, "Select an object to add the channel to");
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "channel add");
    rgs_call_put_nodes(call, session->document, session->selection);
    g_autoptr(GError) fault = NULL;
    if (fill(call, form, &fault) && run(session, calls, call->command->title, &fault))
        return true;
    g_autofree char *message = rgs_wording_for_form(call->command, fault->message);
    return rgs_fail(error, RGS_ERROR_USAGE, "%s", message);
}
