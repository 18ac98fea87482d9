// Results as JUnit XML: a suite for each file, and a case for each finding.
#pragma once

#include "commands/check/markup.h"

#include <jansson.h>

void rgs_junit_begin(RgsMarkup *xml);
void rgs_junit_add(RgsMarkup *xml, const json_t *result);
void rgs_junit_end(RgsMarkup *xml);
