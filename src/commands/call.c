#include "commands/call.h"

#include "commands/call_select.h"
#include "commands/words.h"
#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "document/shot.h"
#include "document/value.h"
#include "level/look.h"

#include <string.h>

typedef struct Value {
    const RgsArgument *argument;
    char *text;
    RgsId id;
    bool is_matched; // A node that `--select` gave. It has no text, and lasts until the call next runs.
} Value;

static void clear_value(void *value)
{
    g_free(((Value *)value)->text);
}

RgsCall *rgs_call_new(const RgsCommand *command)
{
    RgsCall *call = g_new0(RgsCall, 1);
    call->command = command;
    call->values = g_array_new(FALSE, FALSE, sizeof(Value));
    g_array_set_clear_func(call->values, clear_value);
    return call;
}

void rgs_call_free(RgsCall *call)
{
    if (!call)
        return;
    g_array_unref(call->values);
    g_free(call->output);
    g_free(call->recipe);
    g_free(call);
}

const RgsArgument *rgs_call_argument(const RgsCall *call, const char *name, GError **error)
{
    RgsSuggestion suggestion = {.typed = name};
    for (const RgsArgument *argument = call->command->arguments; argument && argument->name; argument++) {
        if (g_str_equal(argument->name, name))
            return argument;
        if (rgs_select_beside(argument) && g_str_equal(name, "select"))
            return rgs_select_beside(argument);
        if (error)
            rgs_suggestion_offer(&suggestion, argument->name);
    }
    g_autofree char *hint =
        suggestion.best ? g_strdup_printf("; did you mean --%s?", suggestion.best) : g_strdup("");
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "%s has no option --%s%s", call->command->name, name,
                hint);
    return NULL;
}

static const Value *value_at(const RgsCall *call, uint32_t index)
{
    return &g_array_index(call->values, Value, index);
}

static const Value *find_value(const RgsCall *call, const char *name)
{
    for (uint32_t i = 0; i < call->values->len; i++) {
        if (g_str_equal(value_at(call, i)->argument->name, name))
            return value_at(call, i);
    }
    return NULL;
}

// Reads exactly `count` numbers with commas between them.
static bool parse_numbers(const char *text, int count, double *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = g_ascii_strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= FLT_MAX))
            return false;
        end += strspn(end, " ");
        if (*end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

static int choice_index(const RgsArgument *argument, const char *text)
{
    for (int i = 0; text && argument->choices[i]; i++) {
        if (g_ascii_strcasecmp(argument->choices[i], text) == 0)
            return i;
    }
    return -1;
}

static bool check_number(const RgsArgument *argument, const char *text, GError **error)
{
    double number = 0;
    const bool is_whole = argument->type == RGS_ARGUMENT_INTEGER;
    const bool is_read = parse_numbers(text, 1, &number);
    if (fabs(number) > FLT_MAX)
        return rgs_fail(error, RGS_ERROR_USAGE, "%s is too large for --%s", text, argument->name);
    if (!is_read || (is_whole && number != floor(number))) {
        return rgs_fail(error, RGS_ERROR_USAGE, "--%s takes %s, not '%s'", argument->name,
                        is_whole ? "a whole number" : "a number such as 0.5", text);
    }
    if (argument->minimum != argument->maximum &&
        (number < argument->minimum || number > argument->maximum)) {
        return rgs_fail(error, RGS_ERROR_USAGE, "--%s must be from %g to %g, not %s", argument->name,
                        argument->minimum, argument->maximum, text);
    }
    return true;
}

static bool check_choice(const RgsArgument *argument, const char *text, GError **error)
{
    if (choice_index(argument, text) >= 0)
        return true;
    g_autofree char *choices = g_strjoinv(", ", (char **)argument->choices);
    return rgs_fail(error, RGS_ERROR_USAGE, "--%s takes one of %s; not '%s'", argument->name, choices, text);
}

static bool check_text(const RgsArgument *argument, const char *text, GError **error)
{
    if (argument->type == RGS_ARGUMENT_FLAG)
        return !text || rgs_fail(error, RGS_ERROR_USAGE, "--%s takes no value", argument->name);
    if (!text || !text[0])
        return rgs_fail(error, RGS_ERROR_USAGE, "--%s needs a value", argument->name);
    if (!g_utf8_validate(text, -1, NULL))
        return rgs_fail(error, RGS_ERROR_USAGE, "the value of --%s is not UTF-8 text", argument->name);
    double vector[3];
    switch (argument->type) {
    case RGS_ARGUMENT_NUMBER:
    case RGS_ARGUMENT_INTEGER:
        return check_number(argument, text, error);
    case RGS_ARGUMENT_CHOICE:
        return check_choice(argument, text, error);
    case RGS_ARGUMENT_VECTOR:
        return parse_numbers(text, 3, vector) ||
               rgs_fail(error, RGS_ERROR_USAGE, "--%s takes three numbers such as 1,0.5,-2; not '%s'",
                        argument->name, text);
    default:
        return true;
    }
}

bool rgs_call_add(RgsCall *call, const char *name, const char *text, GError **error)
{
    const RgsArgument *argument = rgs_call_argument(call, name, error);
    if (!argument || !check_text(argument, text, error))
        return false;
    if (!argument->repeats && find_value(call, name))
        return rgs_fail(error, RGS_ERROR_USAGE, "--%s is given twice", name);
    const Value value = {argument, .text = g_strdup(text)};
    g_array_append_val(call->values, value);
    return true;
}

// The checks wait until the call runs, where a value past a limit can be reported.
void rgs_call_put(RgsCall *call, const char *name, const char *text)
{
    const Value value = {rgs_call_argument(call, name, NULL), .text = g_strdup(text)};
    g_assert(value.argument);
    g_array_append_val(call->values, value);
}

void rgs_call_put_number(RgsCall *call, const char *name, float number)
{
    g_autofree char *text = rgs_number_text(number);
    rgs_call_put(call, name, text);
}

void rgs_call_put_object(RgsCall *call, const char *name, const RgsDocument *document, RgsId id)
{
    g_autofree char *address = rgs_names_address(document, id);
    rgs_call_put(call, name, address);
}

int rgs_call_take_option(RgsCall *call, const char *const *words, GError **error)
{
    if (!g_str_has_prefix(words[0], "--"))
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' is not an option of %s", words[0], call->command->name);
    g_auto(GStrv) parts = g_strsplit(words[0], "=", 2);
    const char *name = parts[0] + 2;
    const RgsArgument *argument = rgs_call_argument(call, name, error);
    if (!argument)
        return 0;
    if (parts[1] || argument->type == RGS_ARGUMENT_FLAG)
        return rgs_call_add(call, name, parts[1], error);
    // `--name --json` is a forgotten value. One that really starts so can be written `--name=--json`.
    const char *text = words[1] && !g_str_has_prefix(words[1], "--") ? words[1] : NULL;
    return rgs_call_add(call, name, text, error) ? 2 : 0;
}

char *rgs_call_to_line(const RgsCall *call)
{
    GString *line = g_string_new(call->command->name);
    for (uint32_t i = 0; i < call->values->len; i++) {
        const Value *value = value_at(call, i);
        if (value->is_matched)
            continue;
        g_string_append_printf(line, " --%s", value->argument->name);
        if (!value->text)
            continue;
        g_autofree char *quoted = rgs_word_quote(value->text);
        g_string_append_printf(line, "%c%s", g_str_has_prefix(value->text, "--") ? '=' : ' ', quoted);
    }
    return g_string_free(line, FALSE);
}

static bool add_matches(RgsCall *call, const RgsDocument *document, GError **error)
{
    const Value *query = find_value(call, "select");
    const RgsArgument *node = query ? rgs_call_argument(call, "node", NULL) : NULL;
    if (!node)
        return true;
    if (!node->repeats && find_value(call, "node"))
        return rgs_fail(error, RGS_ERROR_USAGE, "give --node or --select, not both");
    g_autoptr(GArray) nodes = rgs_select_nodes(call, document, node, query->text, error);
    for (uint32_t i = 0; nodes && i < nodes->len; i++) {
        const Value value = {node, NULL, rgs_ids_at(nodes, i), true};
        g_array_append_val(call->values, value);
    }
    return nodes != NULL;
}

// Beside --character, a name may go without that namespace.
static RgsId find_object(const RgsCall *call, const RgsDocument *document, RgsKind kind, const char *text,
                         GError **error)
{
    const Value *character = find_value(call, "character");
    const char *space = character ? character->text : NULL;
    g_autofree char *full =
        space ? g_strconcat(space, g_str_has_suffix(space, ":") ? "" : ":", text, NULL) : NULL;
    const bool is_short =
        full && !rgs_names_first(document, kind, text) && rgs_names_first(document, kind, full);
    return rgs_names_find(document, kind, is_short ? full : text, error);
}

// In `get` and `set`, a material owns the channels in place of nodes.
static bool is_stood_in_for(const RgsCall *call, const RgsArgument *argument)
{
    return g_str_equal(argument->name, "node") && find_value(call, "material") &&
           rgs_call_argument(call, "channel", NULL);
}

static bool check_required(const RgsCall *call, GError **error)
{
    for (const RgsArgument *argument = call->command->arguments; argument && argument->name; argument++) {
        const bool is_queried = rgs_select_beside(argument) && find_value(call, "select");
        if (argument->required && !find_value(call, argument->name) && !is_queried &&
            !is_stood_in_for(call, argument))
            return rgs_fail(error, RGS_ERROR_USAGE, "%s needs --%s%s", call->command->name, argument->name,
                            rgs_select_beside(argument) ? " or --select" : "");
    }
    return true;
}

static bool resolve(RgsCall *call, const RgsDocument *document, GError **error)
{
    for (uint32_t i = call->values->len; i-- > 0;) {
        if (value_at(call, i)->is_matched)
            g_array_remove_index(call->values, i);
    }
    if (!check_required(call, error))
        return false;
    for (uint32_t i = 0; i < call->values->len; i++) {
        Value *value = &g_array_index(call->values, Value, i);
        const RgsArgumentType type = value->argument->type;
        if (!check_text(value->argument, value->text, error))
            return false;
        if (type != RGS_ARGUMENT_CLIP && type != RGS_ARGUMENT_NODE)
            continue;
        value->id = find_object(call, document, type == RGS_ARGUMENT_CLIP ? RGS_KIND_CLIP : RGS_KIND_NODE,
                                value->text, error);
        if (!value->id)
            return false;
    }
    return add_matches(call, document, error);
}

static bool run_edit(const RgsCall *call, RgsDocument *document, RgsReport *report, GError **error)
{
    // What a gesture or a failed call changed has been taken back.
    g_array_unref(rgs_placables_take_changed(document));
    if (!call->command->run(document, call, report, error))
        return false;
    rgs_looks_follow(document);
    return true;
}

bool rgs_call_run(RgsCall *call, RgsDocument *document, RgsReport *report, GError **error)
{
    const RgsCommand *command = call->command;
    if (!resolve(call, document, error))
        return false;
    const bool edits = command->kind == RGS_COMMAND_EDITS || command->kind == RGS_COMMAND_CREATES;
    // It must see what it would see if the calls before it had been steps of their own, as in a recipe.
    // But `key` reads only curves and changes nothing that a bake depends on, so a run of keys is baked once,
    // unless a shot has to follow each.
    if (rgs_document_in_transaction(document) &&
        (!g_str_equal(command->name, "key") || rgs_shots_exist(document)))
        rgs_keying_settle(document);
    if (!edits)
        return command->run(document, call, report, error);
    if (rgs_document_in_transaction(document))
        return run_edit(call, document, report, error);
    rgs_document_begin(document);
    if (!run_edit(call, document, report, error)) {
        rgs_document_rollback(document);
        return false;
    }
    g_autofree char *line = rgs_call_to_line(call);
    rgs_document_commit(document, command->title, line);
    return true;
}

bool rgs_call_has(const RgsCall *call, const char *name)
{
    return find_value(call, name) != NULL;
}

static const RgsArgument *declared(const RgsCall *call, const char *name)
{
    const RgsArgument *argument = rgs_call_argument(call, name, NULL);
    g_assert(argument);
    return argument;
}

const char *rgs_call_text(const RgsCall *call, const char *name)
{
    const Value *value = find_value(call, name);
    return value ? value->text : declared(call, name)->fallback;
}

double rgs_call_number(const RgsCall *call, const char *name)
{
    const char *text = rgs_call_text(call, name);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

int rgs_call_choice(const RgsCall *call, const char *name)
{
    return choice_index(declared(call, name), rgs_call_text(call, name));
}

vec3s rgs_call_vector(const RgsCall *call, const char *name)
{
    const char *text = rgs_call_text(call, name);
    double vector[3] = {0};
    if (text)
        parse_numbers(text, 3, vector);
    return (vec3s){{(float)vector[0], (float)vector[1], (float)vector[2]}};
}

RgsId rgs_call_id(const RgsCall *call, const char *name)
{
    const Value *value = find_value(call, name);
    return value ? value->id : RGS_NONE;
}

GArray *rgs_call_ids(const RgsCall *call, const char *name)
{
    GArray *ids = rgs_ids_new();
    for (uint32_t i = 0; i < call->values->len; i++) {
        const Value *value = value_at(call, i);
        if (g_str_equal(value->argument->name, name) && rgs_ids_find(ids, value->id) < 0)
            g_array_append_val(ids, value->id);
    }
    return ids;
}

GPtrArray *rgs_call_texts(const RgsCall *call, const char *name)
{
    GPtrArray *texts = g_ptr_array_new();
    for (uint32_t i = 0; i < call->values->len; i++) {
        if (g_str_equal(value_at(call, i)->argument->name, name))
            g_ptr_array_add(texts, value_at(call, i)->text);
    }
    return texts;
}

GArray *rgs_call_clips(const RgsCall *call, const RgsDocument *document)
{
    GArray *clips = rgs_call_ids(call, "clip");
    if (clips->len > 0)
        return clips;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_CLIP, slot);
        if (rgs_document_get(document, id))
            g_array_append_val(clips, id);
    }
    return clips;
}
