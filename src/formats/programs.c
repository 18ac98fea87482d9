#include "formats/programs.h"

#include "formats/disk.h"

static char *folder;

void rgs_programs_locate(const char *running)
{
    g_autofree char *found = running ? g_find_program_in_path(running) : NULL;
    g_autofree char *real = found ? rgs_disk_resolve(found) : NULL;
    g_free(folder);
    folder = real ? g_path_get_dirname(real) : NULL;
}

const char *rgs_programs_folder(void)
{
    return folder;
}

// On Windows, GLib adds the .exe.
char *rgs_programs_find(const char *name)
{
    g_autofree char *beside = folder ? g_build_filename(folder, name, NULL) : NULL;
    char *found = beside ? g_find_program_in_path(beside) : NULL;
    return found ? found : g_find_program_in_path(name);
}
