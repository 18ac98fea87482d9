#include "cli/clone.h"

#include "document/error.h"

#define git(clone, error, ...) run_git(clone, (const char *const[]){"git", __VA_ARGS__, NULL}, error)

// What it printed, without the last line break. On a failure NULL, and the error has git's own words.
static char *run_git(const RgsClone *clone, const char *const *words, GError **error)
{
    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(clone->folder, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                      &complaint, &status, error))
        return NULL;
    if (g_spawn_check_wait_status(status, NULL))
        return g_strdup(g_strchomp(output));
    g_set_error(error, RGS_ERROR, RGS_ERROR_FILE, "git says:\n%s", g_strchomp(complaint));
    return NULL;
}

static bool succeeded(char *output)
{
    const bool is_there = output != NULL;
    g_free(output);
    return is_there;
}

static bool leads_to(const RgsClone *clone, const char *older, const char *newer)
{
    return succeeded(git(clone, NULL, "merge-base", "--is-ancestor", older, newer));
}

bool rgs_clone_fetch(RgsClone *clone, const char *folder, GError **error)
{
    *clone = (RgsClone){.folder = folder};
    clone->head = git(clone, error, "rev-parse", "HEAD");
    if (!clone->head) {
        g_prefix_error(error, "the clone %s cannot be read; ", folder);
        return false;
    }
    if (!succeeded(git(clone, NULL, "rev-parse", "@{upstream}")))
        return rgs_fail(
            error, RGS_ERROR_UNSUITABLE,
            "the clone %s is on no branch that follows a remote one; go back to one with git switch", folder);
    if (!succeeded(git(clone, error, "fetch", "--quiet"))) {
        g_prefix_error(error, "the repository cannot be reached; ");
        return false;
    }
    clone->newest = leads_to(clone, "@{upstream}", clone->head)
                        ? g_strdup(clone->head)
                        : git(clone, error, "rev-parse", "@{upstream}");
    return clone->newest != NULL;
}

GStrv rgs_clone_news(const RgsClone *clone, const char *commit, GError **error)
{
    g_autofree char *known = g_strconcat("^", commit, NULL);
    g_autofree char *log = git(clone, error, "log", "--no-show-signature", "--encoding=UTF-8",
                               "--format=%h %s", clone->newest, known, "--");
    if (!log) {
        g_prefix_error(error, "the clone %s lacks the installed commit, so run ./dev install there; ",
                       clone->folder);
        return NULL;
    }
    g_autofree char *valid = g_utf8_make_valid(log, -1);
    return g_strsplit(valid, "\n", -1);
}

bool rgs_clone_can_advance(const RgsClone *clone, GError **error)
{
    g_autofree char *changes = git(clone, error, "status", "--porcelain", "--untracked-files=no");
    if (!changes)
        return false;
    if (changes[0])
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "the clone %s has local changes; put them aside with git stash, or undo them:\n%s",
                        clone->folder, changes);
    return leads_to(clone, clone->head, clone->newest) ||
           rgs_fail(error, RGS_ERROR_UNSUITABLE,
                    "the clone %s has commits that the repository lacks; join the two with git pull --rebase",
                    clone->folder);
}

bool rgs_clone_advance(const RgsClone *clone, GError **error)
{
    if (succeeded(git(clone, error, "merge", "--ff-only", "--quiet", clone->newest)))
        return true;
    g_prefix_error(error, "the clone %s cannot be brought forward; ", clone->folder);
    return false;
}

bool rgs_clone_go_back(const RgsClone *clone, GError **error)
{
    // A build takes minutes, and a commit that was made meanwhile is the user's.
    g_autofree char *now = git(clone, error, "rev-parse", "HEAD");
    return now && (!g_str_equal(now, clone->newest) ||
                   succeeded(git(clone, error, "reset", "--keep", "--quiet", clone->head)));
}

void rgs_clone_clear(RgsClone *clone)
{
    g_free(clone->head);
    g_free(clone->newest);
}
