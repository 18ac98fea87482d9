// A Rigstep that was installed from a clone of a tiny repository. In the scratch folder, `origin` is that
// repository; the clone has no build folder.
#pragma once

#include "support/program.h"

#define TEST_CLONE "'my clôné'"
#define TEST_PREFIX "'prefix é $x'"

// What a commit's build does, in the staged prefix.
#define TEST_BUILDS "echo second > share/rigstep/release"
#define TEST_DOES_NOT_BUILD "echo '[1/2] Compiling'; echo 'main.c:1: error: no semicolon'; exit 1"

void test_install(void);

// Adds a commit to `origin`. `build` is a shell script.
void test_publish(const char *subject, const char *build);

// Runs a shell script in the scratch folder. With test_sh it must succeed, and gives its output.
TestOutcome test_try_sh(const char *script);
const char *test_sh(const char *script);

// What the installed commit's build wrote: "first\n" until an update.
const char *test_installed_release(void);
