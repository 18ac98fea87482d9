// Writes what only the editor writes, through the editor's own calls, in a process that a test can kill.
//     editor_writes settings|recent|recipe|draft WORD
// It works in the current folder, and WORD changes what is written. As `rigstep` does, it exits with 2 on an
// error.
#include "commands/files.h"
#include "document/error.h"
#include "tools/draft_files.h"
#include "tools/jobs.h"
#include "tools/settings.h"

static const RgsFolders folders = {"config", "state"};

static bool write_settings(const char *word, GError **error)
{
    g_autoptr(GKeyFile) settings = rgs_settings_load(folders);
    g_key_file_set_string(settings, "library", "folder", word);
    return rgs_settings_save(folders, settings, error);
}

static bool write_recent(const char *word, GError **error)
{
    g_autofree char *path = g_strconcat("/models/", word, NULL);
    return rgs_recent_files_add(folders, path, error);
}

static bool write_recipe(const char *word, GError **error)
{
    RgsSession *session = rgs_session_new((RgsReadOptions){0});
    g_autofree char *line = g_strconcat("add --name ", word, NULL);
    const bool is_written = rgs_job_open(session, "crate.glb") && rgs_job_run_line(session, line, error) &&
                            rgs_job_save_recipe(session, "fixes.rigstep");
    if (!is_written && !*error)
        g_set_error_literal(error, RGS_ERROR, RGS_ERROR_FILE, session->notice);
    rgs_session_unref(session);
    return is_written;
}

// Goes on with the draft that was left behind, if there is one.
static bool write_draft(const char *word, GError **error)
{
    g_autoptr(RgsDocument) document = rgs_file_open("crate.glb", (RgsReadOptions){0}, NULL, error);
    RgsDraft *draft = rgs_draft_find("drafts");
    draft = draft ? draft : rgs_draft_new("drafts", error);
    g_autoptr(json_t) record =
        json_pack("{s:i,s:s,s:[]}", "version", RGS_DRAFT_VERSION, "stamp", word, "steps");
    const bool is_written = draft && rgs_draft_write(draft, document, record, error);
    g_clear_pointer(&draft, rgs_draft_free);
    return is_written;
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        bool (*write)(const char *word, GError **error);
    } kinds[] = {{"settings", write_settings},
                 {"recent", write_recent},
                 {"recipe", write_recipe},
                 {"draft", write_draft}};
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; count == 3 && i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i].name, words[1]) && kinds[i].write(words[2], &error))
            return 0;
    }
    g_printerr("%s\n", error ? error->message : "usage: editor_writes KIND WORD");
    return 2;
}
