// Preloaded into a program, it stands between that and the C library, and spoils one step of writing.
// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for RTLD_NEXT.
#define _GNU_SOURCE

#include "faults.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Each stand-in has a name of its own in C, since the headers rename and inline some of the real ones.
#define REPLACES(name) __asm__(#name)
#define REAL(name) ((__typeof__(&faulty_##name))dlsym(RTLD_NEXT, #name))

int faulty_open(const char *path, int flags, ...) REPLACES(open);
int faulty_open64(const char *path, int flags, ...) REPLACES(open64);
ssize_t faulty_write(int descriptor, const void *data, size_t size) REPLACES(write);
size_t faulty_fwrite(const void *data, size_t size, size_t count, FILE *file) REPLACES(fwrite);
int faulty_fflush(FILE *file) REPLACES(fflush);
int faulty_fsync(int descriptor) REPLACES(fsync);
int faulty_mkdir(const char *path, mode_t mode) REPLACES(mkdir);
int faulty_rename(const char *from, const char *to) REPLACES(rename);
int faulty_unlink(const char *path) REPLACES(unlink);
int faulty_remove(const char *path) REPLACES(remove);

static long steps;

static long step_of(const char *fault)
{
    const char *digits = getenv(fault);
    return digits ? strtol(digits, NULL, 10) : LONG_MAX;
}

// The program runs in that folder, so a relative path lies there too.
static bool is_watched(const char *path)
{
    const char *folder = getenv(TEST_FAULT_FOLDER);
    return folder && (path[0] != '/' || strncmp(path, folder, strlen(folder)) == 0);
}

static bool is_watched_descriptor(int descriptor)
{
    char link[64], path[PATH_MAX] = "";
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && path[0] == '/' && is_watched(path);
}

// Counts a step. False, with errno set, if there is no room for it.
static bool take_step(void)
{
    if (++steps == step_of(TEST_FAULT_KILL))
        (void)raise(SIGKILL);
    if (steps < step_of(TEST_FAULT_FULL))
        return true;
    errno = ENOSPC;
    return false;
}

static bool is_last_step(void)
{
    return steps + 1 == step_of(TEST_FAULT_KILL) || steps + 1 == step_of(TEST_FAULT_FULL);
}

static int open_with(__typeof__(&faulty_open) real, const char *path, int flags, va_list rest)
{
    const mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    const bool writes = (flags & O_ACCMODE) != O_RDONLY && is_watched(path);
    return !writes || take_step() ? real(path, flags, mode) : -1;
}

int faulty_open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const int descriptor = open_with(REAL(open), path, flags, rest);
    va_end(rest);
    return descriptor;
}

int faulty_open64(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const int descriptor = open_with(REAL(open64), path, flags, rest);
    va_end(rest);
    return descriptor;
}

ssize_t faulty_write(int descriptor, const void *data, size_t size)
{
    if (!is_watched_descriptor(descriptor))
        return REAL(write)(descriptor, data, size);
    if (is_last_step())
        (void)REAL(write)(descriptor, data, size / 2);
    return take_step() ? REAL(write)(descriptor, data, size) : -1;
}

// Only a file's first piece is a step: a report has hundreds, and all have the same outcome.
size_t faulty_fwrite(const void *data, size_t size, size_t count, FILE *file)
{
    if (!is_watched_descriptor(fileno(file)) || ftell(file) > 0)
        return REAL(fwrite)(data, size, count, file);
    if (is_last_step())
        (void)REAL(write)(fileno(file), data, size * count / 2);
    return take_step() ? REAL(fwrite)(data, size, count, file) : 0;
}

int faulty_fflush(FILE *file)
{
    return !file || !is_watched_descriptor(fileno(file)) || take_step() ? REAL(fflush)(file) : EOF;
}

int faulty_fsync(int descriptor)
{
    // No test cuts the power, so none need wait for the disk.
    return !is_watched_descriptor(descriptor) || take_step() ? 0 : -1;
}

int faulty_mkdir(const char *path, mode_t mode)
{
    return !is_watched(path) || access(path, F_OK) == 0 || take_step() ? REAL(mkdir)(path, mode) : -1;
}

int faulty_rename(const char *from, const char *to)
{
    return !is_watched(to) || take_step() ? REAL(rename)(from, to) : -1;
}

// Removing needs no room.
int faulty_unlink(const char *path)
{
    if (is_watched(path))
        take_step();
    return REAL(unlink)(path);
}

int faulty_remove(const char *path)
{
    if (is_watched(path))
        take_step();
    return REAL(remove)(path);
}
