// Random calls, made from the command table alone, so that a new command is tried with no change here.
#include "monkey/monkey.h"

#include "rig/cast.h"
#include "support/mocap.h"
#include "support/support.h"
#include "tools/jobs.h"

static const char *const NAMES[] = {"a", "blink", "foot_l", "foot_r", "it's \"é\" #1", "@2", "x/y", "--by"};

RgsId monkey_object(Monkey *monkey, RgsKind kind)
{
    const uint32_t slots = rgs_document_slots(monkey->session->document, kind);
    RgsId id = RGS_NONE;
    for (int tries = 0; slots > 0 && tries < 8 && !rgs_document_get(monkey->session->document, id); tries++) {
        id = rgs_id_make(kind, monkey_below(monkey, slots));
    }
    return id;
}

const char *monkey_channel(Monkey *monkey, RgsId node)
{
    const RgsDocument *document = monkey->session->document;
    if (!rgs_document_get(document, node)) {
        return "translate.x";
    }
    g_autoptr(GArray) channels = rgs_channels_of(document, node);
    return rgs_channel_describe(document, rgs_channels_at(channels, monkey_below(monkey, channels->len)))
        .name;
}

// What one of the command's examples gives the option, or NULL.
static char *from_example(Monkey *monkey, const RgsCommand *command, const char *name)
{
    const uint32_t count = g_strv_length((char **)command->examples);
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(command->examples[monkey_below(monkey, count)], NULL, &words, NULL));
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "--") && g_str_equal(*word + 2, name)) {
            return g_strdup(word[1]);
        }
    }
    return NULL;
}

static char *any_number(Monkey *monkey)
{
    return g_strdup_printf("%.3f", monkey_rarely(monkey, 2) ? g_rand_double_range(monkey->random, -0.5, 2)
                                                            : (double)monkey_below(monkey, 45) / 30);
}

static char *any_text(Monkey *monkey, const RgsCall *call, const char *name, RgsId node)
{
    if (g_str_equal(name, "file") && rgs_command_in_group(call->command, "character")) {
        return g_strdup(test_demo_file("extra.glb"));
    }
    if (g_str_equal(name, "file") && g_str_equal(call->command->name, "merge")) {
        return g_strdup(test_walk_bvh("walk.bvh", (TestTake){.has_t_pose = true}));
    }
    if (g_str_equal(name, "save-map")) {
        return g_strdup(test_scratch("saved.map"));
    }
    if (g_str_equal(name, "character")) {
        g_autoptr(RgsCast) cast = rgs_cast_new(monkey->session->document);
        const RgsActor *actor =
            rgs_cast_of_node(cast, rgs_document_get(monkey->session->document, node) ? node : RGS_NONE);
        return actor ? g_strdup(actor->name) : NULL;
    }
    if (g_str_equal(name, "channel")) {
        return g_strdup(monkey_channel(monkey, node));
    }
    if (g_str_equal(name, "name") && !monkey_rarely(monkey, 3)) {
        return g_strdup(monkey_pick(monkey, NAMES));
    }
    return g_str_equal(name, "value") ? any_number(monkey) : from_example(monkey, call->command, name);
}

static void put_object(Monkey *monkey, RgsCall *call, const char *name, RgsId id)
{
    if (rgs_document_get(monkey->session->document, id)) {
        rgs_call_put_object(call, name, monkey->session->document, id);
    }
}

static void put_argument(Monkey *monkey, RgsCall *call, const RgsArgument *argument, RgsId node)
{
    g_autofree char *text = NULL;
    if (argument->type == RGS_ARGUMENT_CLIP) {
        put_object(monkey, call, argument->name, monkey_object(monkey, RGS_KIND_CLIP));
    } else if (argument->type == RGS_ARGUMENT_NODE) {
        const bool is_subject = g_str_equal(argument->name, "node");
        put_object(monkey, call, argument->name, is_subject ? node : monkey_object(monkey, RGS_KIND_NODE));
    } else if (argument->type == RGS_ARGUMENT_CHOICE) {
        text = g_strdup(argument->choices[monkey_below(monkey, g_strv_length((char **)argument->choices))]);
    } else if (argument->type == RGS_ARGUMENT_NUMBER) {
        text = any_number(monkey);
    } else if (argument->type != RGS_ARGUMENT_FLAG) {
        text = any_text(monkey, call, argument->name, node);
    }
    if (text || argument->type == RGS_ARGUMENT_FLAG) {
        (void)rgs_call_add(call, argument->name, text, NULL);
    }
}

static bool is_wanted(Monkey *monkey, const RgsCommand *command, const RgsArgument *argument)
{
    if (argument->required || g_str_equal(argument->name, "node") || g_str_equal(argument->name, "clip")) {
        return !monkey_rarely(monkey, 20);
    }
    g_autofree char *example = from_example(monkey, command, argument->name);
    return example ? !monkey_rarely(monkey, 5) : monkey_rarely(monkey, 5);
}

void monkey_run_command(Monkey *monkey)
{
    const uint32_t count = g_strv_length((char **)rgs_commands);
    const RgsCommand *command = NULL;
    do {
        command = rgs_commands[monkey_below(monkey, count)];
    } while (command->kind != RGS_COMMAND_EDITS);

    const RgsId lead = rgs_selection_lead(monkey->session);
    const RgsId node =
        lead != RGS_NONE && monkey_rarely(monkey, 2) ? lead : monkey_object(monkey, RGS_KIND_NODE);
    g_autoptr(RgsCall) call = rgs_call_new(command);
    for (const RgsArgument *argument = command->arguments; argument->name; argument++) {
        if (is_wanted(monkey, command, argument)) {
            put_argument(monkey, call, argument, node);
        }
    }
    (void)rgs_gesture_cancel(monkey->session);
    const uint64_t revision = rgs_document_revision(monkey->session->document);
    g_autoptr(GError) error = NULL;
    if (!rgs_job_run(monkey->session, call, &error)) {
        g_assert_nonnull(error);
        g_assert_cmpuint(rgs_document_revision(monkey->session->document), ==, revision);
    }
}
