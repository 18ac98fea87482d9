// Threads that share loops. A loop may be started inside another, so one large file keeps them all busy too.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct RgsCrew RgsCrew;

// `threads` counts the caller's; 0 is one for each core.
RgsCrew *rgs_crew_new(uint32_t threads);
void rgs_crew_free(RgsCrew *crew);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsCrew, rgs_crew_free)

uint32_t rgs_crew_size(const RgsCrew *crew);

typedef void (*RgsCrewTask)(uint32_t index, void *data);

// Calls `task` with each index below `count`, and returns when all are done. With no crew, the caller does
// all.
void rgs_crew_run(RgsCrew *crew, uint32_t count, RgsCrewTask task, void *data);
