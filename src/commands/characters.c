// Loading, reloading, renaming and removing characters.
#include "commands/files.h"
#include "commands/in_hand.h"
#include "document/error.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "formats/open.h"
#include "rig/actors.h"

// The warnings of a model that is being loaded from, which start with its name.
typedef struct Loading {
    RgsActorSource source;
    RgsDocument *document;
    char *path;
    GPtrArray *warnings;
} Loading;

static bool open_source(Loading *loading, const RgsDocument *scene, const RgsCall *call, const char *path,
                        GError **error)
{
    g_autofree char *folder = rgs_disk_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    loading->path = g_build_filename(folder, name, NULL);
    loading->warnings = g_ptr_array_new_with_free_func(g_free);
    // What a glTF file holds that cannot go along is said when it is copied.
    GPtrArray *warnings = rgs_model_format(path) == RGS_MODEL_GLTF ? NULL : loading->warnings;
    loading->document = rgs_file_open(path, rgs_gltf_options(scene), warnings, error);
    loading->source = (RgsActorSource){loading->document, loading->path, !rgs_call_has(call, "no-clips")};
    return loading->document != NULL;
}

static void clear_loading(Loading *loading)
{
    rgs_document_free(loading->document);
    g_free(loading->path);
    g_clear_pointer(&loading->warnings, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loading, clear_loading)

static bool finish(const Loading *loading, const RgsDocument *document, RgsId holder, const char *verb,
                   RgsReport *report, GError **error)
{
    g_autofree char *file = g_filename_display_basename(loading->path);
    if (!holder) {
        g_prefix_error(error, "%s: ", file);
        return false;
    }
    for (uint32_t i = 0; i < loading->warnings->len; i++)
        rgs_report_warn(report, "%s: %s", file, (const char *)loading->warnings->pdata[i]);
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsActor *actor = rgs_cast_of_node(cast, holder);
    g_autoptr(GArray) nodes = rgs_nodes_under(document, holder);
    g_autoptr(GArray) clips = rgs_cast_clips(cast, document, actor);
    json_object_set_new(report->json, "name", json_string(actor->name));
    rgs_json_set_count(report->json, "nodes", nodes->len - 1);
    json_object_set_new(report->json, "clips", rgs_report_names(document, clips));
    g_array_append_val(report->results, holder);
    rgs_report_say(report, "%s '%s' from %s. Nodes: %u. Clips: %u.", verb, actor->name, file, nodes->len - 1,
                   clips->len);
    return true;
}

static bool run_load(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const char *path = rgs_call_text(call, "file");
    g_autofree char *stem = rgs_disk_stem(path);
    g_autofree char *name = rgs_call_has(call, "name") ? g_strdup(rgs_call_text(call, "name"))
                                                       : rgs_actor_unused_name(document, stem);
    g_auto(Loading) loading = {0};
    if (!rgs_actor_check_name(document, name, error) || !open_source(&loading, document, call, path, error))
        return false;
    const RgsId holder = rgs_actor_load(document, name, loading.source, loading.warnings, error);
    if (holder) {
        RgsNode *node = rgs_node_edit(document, holder);
        node->rest.translation = rgs_call_vector(call, "at");
        node->euler.y = (float)rgs_call_number(call, "turn");
        node->has_euler = node->euler.y != 0;
        node->rest.rotation = rgs_rotation_from_euler(node->euler, node->order);
    }
    return finish(&loading, document, holder, "Loaded", report, error);
}

static const char *path_to_reload(const RgsDocument *document, const RgsActor *actor, const RgsCall *call,
                                  GError **error)
{
    const char *source = actor->holder ? rgs_node_get(document, actor->holder)->loaded.source : NULL;
    g_autofree char *shown = source ? g_filename_display_name(source) : NULL;
    if (!actor->holder)
        g_set_error(
            error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
            "'%s' is the file's own, so it has no source; rename it to give it a namespace, and then name one with --file",
            actor->name);
    else if (rgs_call_has(call, "file"))
        return rgs_call_text(call, "file");
    else if (!source)
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "'%s' has no source; name one with --file",
                    actor->name);
    else if (!rgs_gltf_may_follow(document, source))
        g_set_error(
            error, RGS_ERROR, RGS_ERROR_USAGE,
            "the source of '%s', %s, lies outside the scene's folder; if you mean to take it in, name it with --file or add --allow-outside",
            actor->name, shown);
    else
        return source;
    return NULL;
}

static bool run_reload(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsActor *actor = rgs_cast_find(cast, rgs_call_text(call, "character"), error);
    const char *path = actor ? path_to_reload(document, actor, call, error) : NULL;
    g_auto(Loading) loading = {0};
    if (!path || !open_source(&loading, document, call, path, error))
        return false;
    const bool is_done = rgs_actor_reload(document, actor->holder, loading.source, loading.warnings, error);
    return finish(&loading, document, is_done ? actor->holder : RGS_NONE, "Reloaded", report, error);
}

static bool run_rename(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsActor *actor = rgs_cast_find(cast, rgs_call_text(call, "character"), error);
    const char *name = rgs_call_text(call, "name");
    if (!actor)
        return false;
    if (!actor->holder || !g_str_equal(actor->name, name)) {
        if (!rgs_actor_check_name(document, name, error))
            return false;
        rgs_actor_rename(document, cast, actor, name);
    }
    json_object_set_new(report->json, "name", json_string(name));
    rgs_report_say(report, "Renamed '%s' to '%s'.", actor->name, name);
    return true;
}

static bool run_remove(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsActor *actor = rgs_cast_find(cast, rgs_call_text(call, "character"), error);
    if (!actor || !rgs_actor_remove(document, cast, actor, error))
        return false;
    json_object_set_new(report->json, "name", json_string(actor->name));
    rgs_report_say(report, "Removed '%s' and its clips.", actor->name);
    return true;
}

#define WHICH RGS_ARGUMENT_CHARACTER("Which one, if there are several.")

const RgsCommand rgs_command_character_load = {
    .name = "character load",
    .title = "Load Character",
    .summary = "Copy a model into the scene, under a namespace",
    .details =
        "Its nodes and clips get the character's name and a colon before theirs, as in hero:Walk, and hang from a new node with that name, which places it. "
        "Meshes, materials, images and keys that the scene holds already are shared.\n\n"
        "The scene is complete without the model, and keeps its path only for reloading. A warning names whatever cannot go along.",
    .examples =
        (const char *const[]){
            "rigstep character load scene.glb --file hero.glb -o scene.glb",
            "rigstep character load scene.glb --file hero.glb --name guard --at 2,0,0 -o scene.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"file", "File", RGS_ARGUMENT_TEXT, "MODEL", "The .glb or .gltf to load.", .required = true},
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The namespace. Without it, the file's name."},
            {"at", "Position", RGS_ARGUMENT_VECTOR, "X,Y,Z", "Where it stands.", .fallback = "0,0,0"},
            {"turn", "Turn", RGS_ARGUMENT_NUMBER, "DEGREES", "How it is turned about +Y.", .fallback = "0"},
            {"no-clips", "No clips", RGS_ARGUMENT_FLAG, .help = "Leave the model's clips out."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_load,
};

const RgsCommand rgs_command_character_reload = {
    .name = "character reload",
    .title = "Reload Character",
    .summary = "Take a character's model from its source again, keeping its animation",
    .details =
        "Meshes, materials, joints and their rest values become the source's. Clips, shots, the character's place, tags, custom channels and added nodes stay. "
        "Clips of the source whose names the scene lacks are added.\n\n"
        "A source outside the scene's folder must be named with --file, or allowed with --allow-outside, so that a shared scene cannot pull in a private model.",
    .examples =
        (const char *const[]){
            "rigstep character reload scene.glb --character hero -o scene.glb",
            "rigstep character reload scene.glb --character hero --file rigs/hero_v2.glb -o scene.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            WHICH,
            {"file", "File", RGS_ARGUMENT_TEXT, "MODEL", .help = "Its source from now on."},
            {"no-clips", "No clips", RGS_ARGUMENT_FLAG, .help = "Add no clips."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_reload,
};

const RgsCommand rgs_command_character_rename = {
    .name = "character rename",
    .title = "Rename Character",
    .summary = "Move a character's nodes and clips to another namespace",
    .details = "A character that is the file's own, and was not loaded, gets its namespace by this.",
    .examples =
        (const char *const[]){
            "rigstep character rename scene.glb --character hero --name knight -o scene.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            WHICH,
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME", "The new name.", .required = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_rename,
};

const RgsCommand rgs_command_character_remove = {
    .name = "character remove",
    .title = "Remove Character",
    .summary = "Take a character and its clips out of the scene",
    .details = "It leaves every shot. What it shared with other characters stays.",
    .examples =
        (const char *const[]){"rigstep character remove scene.glb --character guard -o scene.glb", NULL},
    .arguments = (const RgsArgument[]){WHICH, {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_remove,
};
