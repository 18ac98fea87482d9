#include "cli/update.h"

#include "cli/clone.h"
#include "cli/installation.h"
#include "cli/terminal.h"
#include "formats/json.h"

#include <stdio.h>
#include <string.h>

const RgsCommand rgs_command_update = {
    .name = "update",
    .title = "Update",
    .summary = "Build and install the newest Rigstep",
    .details =
        "For a Rigstep that ./dev install put in place from a git clone. It fetches, lists what is new, "
        "fast-forwards the clone, builds, and replaces the installed files only if the new programs run. After any "
        "failure the old ones go on working.\n\n"
        "The JSON has `installed` and `newest` (commits), `changes`, each with its `commit` and `subject`, and "
        "`updated`. With --check, `obstacle` says what would stop an update, if anything.",
    .examples = (const char *const[]){"rigstep update --check", "rigstep update", NULL},
    .arguments =
        (const RgsArgument[]){{"check", "Check", RGS_ARGUMENT_FLAG, .help = "Only list what is new."}, {0}},
    .kind = RGS_COMMAND_MANAGES,
};

// At once, since minutes of the build's messages may follow on the other stream.
static void tell(const RgsInvocation *invocation, const char *text)
{
    if (invocation->as_json)
        return;
    rgs_terminal_print(text);
    (void)fflush(stdout);
}

static void list_news(const RgsInvocation *invocation, char *const *news, json_t *json)
{
    json_t *changes = rgs_json_own_array(json, "changes");
    g_autoptr(GString) text =
        g_string_new(*news ? "New since the installed version:\n" : "Rigstep is up to date.\n");
    for (; *news; news++) {
        const size_t length = strcspn(*news, " ");
        const char *subject = *news + length + ((*news)[length] != '\0');
        json_array_append_new(changes, json_pack("{ss%ss}", "commit", *news, length, "subject", subject));
        g_string_append_printf(text, "  %s\n", *news);
    }
    tell(invocation, text->str);
}

static void note_obstacle(const RgsInvocation *invocation, const RgsClone *clone, json_t *json)
{
    g_autoptr(GError) obstacle = NULL;
    if (rgs_clone_can_advance(clone, &obstacle)) {
        tell(invocation, "Run 'rigstep update' to install it.\n");
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(obstacle->message, -1);
    g_autofree char *text = g_strconcat("It cannot be installed yet: ", valid, "\n", NULL);
    json_object_set_new(json, "obstacle", json_string(valid));
    tell(invocation, text);
}

static bool install(const RgsInstallation *installation, const RgsClone *clone, GError **error)
{
    if (!rgs_clone_can_advance(clone, error) || !rgs_clone_advance(clone, error))
        return false;
    if (rgs_installation_replace(installation, error))
        return true;
    g_autoptr(GError) fault = NULL;
    if (!rgs_clone_go_back(clone, &fault))
        rgs_terminal_complain("warning: the clone stays at the new commit; %s", fault->message);
    return false;
}

static bool update(const RgsInvocation *invocation, json_t *json, GError **error)
{
    g_auto(RgsInstallation) installation = {0};
    g_auto(RgsClone) clone = {0};
    if (!rgs_installation_read(&installation, error) || !rgs_clone_fetch(&clone, installation.clone, error))
        return false;
    g_auto(GStrv) news = rgs_clone_news(&clone, installation.commit, error);
    if (!news)
        return false;
    json_object_set_new(json, "installed", json_string(installation.commit));
    json_object_set_new(json, "newest", json_string(clone.newest));
    list_news(invocation, news, json);
    const bool installs = news[0] && !rgs_call_has(invocation->call, "check");
    json_object_set_new(json, "updated", json_boolean(installs));
    if (news[0] && !installs)
        note_obstacle(invocation, &clone, json);
    if (installs && !install(&installation, &clone, error))
        return false;
    tell(invocation, installs ? "Rigstep is updated. Close any open editor, and start it again.\n" : "");
    return true;
}

int rgs_invocation_update(const RgsInvocation *invocation)
{
    g_autoptr(json_t) json = json_object();
    g_autoptr(GError) error = NULL;
    if (!update(invocation, json, &error)) {
        rgs_terminal_complain("%s", error->message);
        return RGS_EXIT_ERROR;
    }
    if (invocation->as_json)
        rgs_terminal_print_json(json);
    return RGS_EXIT_DONE;
}
