// The library's commands that need no model.
#include "commands/library_call.h"

#include "commands/columns.h"
#include "document/error.h"

#include <string.h>

static char *damage_of(const char *root, const RgsEntry *entry)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(root, entry->file, NULL);
    g_autoptr(RgsItem) item = rgs_item_read(path, &error);
    return item ? NULL : g_strdup(error->message);
}

static bool run_list(G_GNUC_UNUSED RgsDocument *document, const RgsCall *call, RgsReport *report,
                     GError **error)
{
    g_autofree char *root = rgs_call_library(call);
    g_autofree char *shown = g_filename_display_name(root);
    if (rgs_call_has(call, "library") && !g_file_test(root, G_FILE_TEST_IS_DIR))
        return rgs_fail(error, RGS_ERROR_FILE, "%s: there is no such folder", shown);
    g_autoptr(RgsListing) listing = rgs_library_list(root, error);
    if (!listing)
        return false;
    const char *folder = rgs_call_text(call, "folder");
    const char *search = rgs_call_text(call, "search");
    g_autoptr(GPtrArray) entries = rgs_listing_filter(listing, folder ? folder : "", search ? search : "");
    g_autoptr(RgsColumns) columns = rgs_columns_new("lll");
    json_t *items = json_array();
    for (uint32_t i = 0; i < entries->len; i++) {
        const RgsEntry *entry = entries->pdata[i];
        g_autofree char *damage = rgs_call_has(call, "check") ? damage_of(root, entry) : NULL;
        rgs_columns_add(columns, "%s", rgs_item_kind_names[entry->kind]);
        rgs_columns_add(columns, "%s", entry->name);
        rgs_columns_add(columns, "%s%s", damage ? "DAMAGED: " : "", damage ? damage : "");
        json_array_append_new(items, json_pack("{s:s,s:s,s:s*}", "name", entry->name, "kind",
                                               rgs_item_kind_names[entry->kind], "damage", damage));
    }
    rgs_report_say(report, "%u item%s in %s", entries->len, entries->len == 1 ? "" : "s", shown);
    rgs_columns_write(columns, report->text);
    json_object_update_new(report->json, json_pack("{s:s,s:o}", "library", shown, "items", items));
    return true;
}

// Takes `name` over, which is NULL after a failure.
static bool tell_place(const RgsCall *call, char *name, RgsReport *report)
{
    if (!name)
        return false;
    rgs_report_say(report, "Moved '%s' to '%s'.", rgs_call_text(call, "item"), name);
    json_object_set_new(report->json, "name", json_string(name));
    g_free(name);
    return true;
}

static bool move(const RgsCall *call, const char *folder, const char *base, RgsReport *report, GError **error)
{
    g_autofree char *root = rgs_call_library(call);
    g_autofree char *name = g_str_equal(folder, ".") || g_str_equal(folder, "/")
                                ? g_strdup(base)
                                : g_build_path("/", folder, base, NULL);
    return tell_place(call, rgs_library_move(root, rgs_call_text(call, "item"), name, error), report);
}

static bool run_rename(G_GNUC_UNUSED RgsDocument *document, const RgsCall *call, RgsReport *report,
                       GError **error)
{
    const char *name = rgs_call_text(call, "name");
    if (strchr(name, '/'))
        return rgs_fail(error, RGS_ERROR_USAGE, "a new name has no /; move the item to change its folder");
    g_autofree char *item = g_build_path("/", rgs_call_text(call, "item"), NULL);
    if (g_str_has_suffix(item, "/"))
        item[strlen(item) - 1] = '\0';
    g_autofree char *folder = g_path_get_dirname(item);
    return move(call, folder, name, report, error);
}

static bool run_move(G_GNUC_UNUSED RgsDocument *document, const RgsCall *call, RgsReport *report,
                     GError **error)
{
    g_autofree char *base = g_path_get_basename(rgs_call_text(call, "item"));
    return move(call, rgs_call_text(call, "folder"), base, report, error);
}

static bool run_delete(G_GNUC_UNUSED RgsDocument *document, const RgsCall *call, RgsReport *report,
                       GError **error)
{
    g_autofree char *root = rgs_call_library(call);
    return tell_place(call, rgs_library_delete(root, rgs_call_text(call, "item"), error), report);
}

static bool run_restore(G_GNUC_UNUSED RgsDocument *document, const RgsCall *call, RgsReport *report,
                        GError **error)
{
    g_autofree char *root = rgs_call_library(call);
    const char *given = rgs_call_text(call, "item");
    const char *name = given + (g_str_has_prefix(given, RGS_TRASH "/") ? sizeof RGS_TRASH : 0);
    g_autofree char *trashed = g_strconcat(RGS_TRASH "/", name, NULL);
    return tell_place(call, rgs_library_move(root, trashed, name, error), report);
}

const RgsCommand rgs_command_library_list = {
    .name = "library list",
    .title = "List Library",
    .summary = "List the poses and clips in the library",
    .details =
        "The JSON has `items`, each with its `name` and `kind`; with --check, a damaged one also has `damage`.",
    .examples = (const char *const[]){"rigstep library list --search 'hand fist'",
                                      "rigstep library list --library poses --check --json", NULL},
    .arguments =
        (const RgsArgument[]){
            {"folder", "Folder", RGS_ARGUMENT_TEXT, "FOLDER",
             .help = "Only what is in or under this; " RGS_TRASH " for the trash."},
            {"search", "Search", RGS_ARGUMENT_TEXT, "WORDS",
             .help = "Only items with all these in their name, folders or kind."},
            {"check", "Check", RGS_ARGUMENT_FLAG, .help = "Read each item, and mark those that are damaged."},
            RGS_ARGUMENT_LIBRARY,
            {0},
        },
    .kind = RGS_COMMAND_MANAGES,
    .run = run_list,
};

const RgsCommand rgs_command_library_rename = {
    .name = "library rename",
    .title = "Rename Item",
    .summary = "Rename an item or a folder of the library",
    .details = "It stays in its folder. A name that is taken is an error.",
    .examples = (const char *const[]){"rigstep library rename --item Hands/Fist --name 'Tight fist'", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ITEM(true),
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME", "The new name.", .required = true},
            RGS_ARGUMENT_LIBRARY,
            {0},
        },
    .kind = RGS_COMMAND_MANAGES,
    .run = run_rename,
};

const RgsCommand rgs_command_library_move = {
    .name = "library move",
    .title = "Move Item",
    .summary = "Move an item or a folder within the library",
    .details = "The folder is made if need be. A name that is taken there is an error.",
    .examples = (const char *const[]){"rigstep library move --item Fist --folder Hands", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ITEM(true),
            {"folder", "Folder", RGS_ARGUMENT_TEXT, "FOLDER", "Where it goes; / for the top.",
             .required = true},
            RGS_ARGUMENT_LIBRARY,
            {0},
        },
    .kind = RGS_COMMAND_MANAGES,
    .run = run_move,
};

const RgsCommand rgs_command_library_delete = {
    .name = "library delete",
    .title = "Delete Item",
    .summary = "Move an item or a folder to the library's trash",
    .details = "The trash is the library's folder " RGS_TRASH ". Nothing there is ever removed for you.",
    .examples = (const char *const[]){"rigstep library delete --item Hands/Fist", NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_ITEM(true), RGS_ARGUMENT_LIBRARY, {0}},
    .kind = RGS_COMMAND_MANAGES,
    .run = run_delete,
};

const RgsCommand rgs_command_library_restore = {
    .name = "library restore",
    .title = "Restore Item",
    .summary = "Take an item out of the library's trash",
    .details = "It goes back to its folder. If its name is taken there, rename or delete that item first.",
    .examples = (const char *const[]){"rigstep library restore --item Hands/Fist", NULL},
    .arguments = (const RgsArgument[]){RGS_ARGUMENT_ITEM(true), RGS_ARGUMENT_LIBRARY, {0}},
    .kind = RGS_COMMAND_MANAGES,
    .run = run_restore,
};
