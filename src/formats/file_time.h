// The nanoseconds of a file's times, which each system names differently. Strict C hides them, so define
// _DEFAULT_SOURCE before the first #include.
#pragma once

#include <glib/gstdio.h>

// `which` is m for the last write, or c for the last change of any kind.
#if defined __APPLE__
#define rgs_nanoseconds_of(status, which) ((long)(status).st_##which##timespec.tv_nsec)
#elif defined G_OS_UNIX
#define rgs_nanoseconds_of(status, which) ((long)(status).st_##which##tim.tv_nsec)
#else
#define rgs_nanoseconds_of(status, which) 0L
#endif
