// Small pictures of draw lists, made on a thread of their own.
#pragma once

#include "render/draw_list.h"

enum {
    RGS_PORTRAIT_SIDE = 128 // Pixels.
};

typedef struct RgsPortraits RgsPortraits;

// Called from the main loop with rows of RGBA8, or with NULL where nothing can be drawn.
typedef void (*RgsPortraitDone)(void *data, uint32_t ticket, GBytes *pixels);

RgsPortraits *rgs_portraits_new(RgsPortraitDone done, void *data);

// Pictures that are still due are dropped.
void rgs_portraits_free(RgsPortraits *portraits);

// Takes the list over, which must share no mesh or material with another.
void rgs_portraits_ask(RgsPortraits *portraits, uint32_t ticket, RgsDrawList *list);
