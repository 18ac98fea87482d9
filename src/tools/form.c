#include "tools/form.h"

#include "document/names.h"
#include "tools/jobs.h"

static void add_option(RgsField *field, char *label, RgsId id, bool is_chosen)
{
    if (is_chosen)
        field->chosen = field->options->len;
    g_ptr_array_add(field->options, label);
    g_array_append_val(field->ids, id);
}

static void start_options(RgsField *field, const char *blank)
{
    field->options = g_ptr_array_new_with_free_func(g_free);
    field->ids = rgs_ids_new();
    field->has_blank = !field->argument->required && !field->argument->fallback;
    if (field->has_blank)
        add_option(field, g_strdup(blank), RGS_NONE, true);
}

static void offer_choices(RgsField *field)
{
    start_options(field, "Automatic");
    for (const char *const *choice = field->argument->choices; *choice; choice++)
        add_option(field, g_strdup(*choice), RGS_NONE, g_strcmp0(*choice, field->argument->fallback) == 0);
}

static void offer_objects(RgsField *field, const RgsSession *session, RgsKind kind)
{
    start_options(field, kind == RGS_KIND_CLIP && field->argument->repeats ? "All clips" : "Automatic");
    for (uint32_t slot = 0; slot < rgs_document_slots(session->document, kind); slot++) {
        const RgsId id = rgs_id_make(kind, slot);
        if (rgs_document_get(session->document, id))
            add_option(field, rgs_names_label(session->document, id), id, id == session->clip);
    }
}

static void fill(RgsField *field, const RgsSession *session)
{
    const RgsArgument *argument = field->argument;
    if (argument->type == RGS_ARGUMENT_CHOICE)
        offer_choices(field);
    else if (argument->type == RGS_ARGUMENT_CLIP)
        offer_objects(field, session, RGS_KIND_CLIP);
    else if (argument->type == RGS_ARGUMENT_NODE)
        offer_objects(field, session, RGS_KIND_NODE);
    else
        rgs_field_set_text(field, argument->fallback ? argument->fallback : "");
}

RgsForm *rgs_form_new(const RgsCommand *command, const RgsSession *session)
{
    uint32_t count = 0;
    while (command->arguments && command->arguments[count].name)
        count++;
    RgsForm *form = g_malloc0(sizeof(RgsForm) + count * sizeof(RgsField));
    form->command = command;
    form->count = count;
    for (uint32_t i = 0; i < count; i++) {
        form->fields[i].argument = &command->arguments[i];
        fill(&form->fields[i], session);
    }
    return form;
}

void rgs_form_free(RgsForm *form)
{
    for (uint32_t i = 0; i < form->count; i++) {
        g_free(form->fields[i].text);
        g_clear_pointer(&form->fields[i].options, g_ptr_array_unref);
        g_clear_pointer(&form->fields[i].ids, g_array_unref);
    }
    g_free(form);
}

void rgs_field_set_text(RgsField *field, const char *text)
{
    g_free(field->text);
    field->text = g_strdup(text);
}

// As it would be typed on the command line, or NULL if it is blank.
static char *value_of(const RgsField *field, const RgsDocument *document)
{
    if (field->options) {
        if ((field->has_blank && field->chosen == 0) || field->chosen >= field->options->len)
            return NULL;
        const RgsId id = rgs_ids_at(field->ids, field->chosen);
        return id ? rgs_names_address(document, id) : g_strdup(field->options->pdata[field->chosen]);
    }
    g_autofree char *text = g_strstrip(g_strdup(field->text));
    if (field->argument->type == RGS_ARGUMENT_NUMBER)
        g_strdelimit(text, ",", '.');
    return text[0] ? g_steal_pointer(&text) : NULL;
}

static bool add_field(RgsCall *call, const RgsField *field, const RgsDocument *document, GError **error)
{
    const RgsArgument *argument = field->argument;
    if (argument->type == RGS_ARGUMENT_FLAG)
        return !field->is_on || rgs_call_add(call, argument->name, NULL, error);
    g_autofree char *value = value_of(field, document);
    const bool is_default = !value || g_strcmp0(value, argument->fallback) == 0;
    return is_default || rgs_call_add(call, argument->name, value, error);
}

bool rgs_form_run(const RgsForm *form, RgsSession *session, GError **error)
{
    g_autoptr(RgsCall) call = rgs_call_new(form->command);
    for (uint32_t i = 0; i < form->count; i++) {
        if (!add_field(call, &form->fields[i], session->document, error))
            return false;
    }
    return rgs_job_run(session, call, error);
}
