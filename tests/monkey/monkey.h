// A user who does anything at any moment: each move is chosen at random, whatever is going on.
#pragma once

#include "tools/applying.h"
#include "tools/graph_drag.h"
#include "tools/pointer.h"
#include "tools/scrub.h"
#include "tools/sheet_drag.h"

typedef struct Monkey {
    GRand *random;
    RgsSession *session;
    RgsStage *stage;
    RgsPointer *pointer;
    RgsGraph *graph;
    RgsSheet *sheet;
    // Drags that were begun and not let go. Other moves come in between.
    RgsScrub *scrub;
    RgsGraphDrag *graph_drag;
    RgsSheetDrag *sheet_drag;
    RgsApplying *applying;
} Monkey;

// The size of every panel, in pixels.
enum {
    MONKEY_WIDTH = 600,
    MONKEY_HEIGHT = 300
};

static inline uint32_t monkey_below(Monkey *monkey, uint32_t count)
{
    return (uint32_t)g_rand_int_range(monkey->random, 0, (gint32)count);
}

// True once in `times`.
static inline bool monkey_rarely(Monkey *monkey, uint32_t times)
{
    return monkey_below(monkey, times) == 0;
}

#define monkey_pick(monkey, array) ((array)[monkey_below(monkey, G_N_ELEMENTS(array))])

// Now and then one that was deleted, or RGS_NONE.
RgsId monkey_object(Monkey *monkey, RgsKind kind);

// The name of one of the node's channels.
const char *monkey_channel(Monkey *monkey, RgsId node);

// Runs any command of the table that edits, with arguments that are sound more often than not.
void monkey_run_command(Monkey *monkey);

void monkey_use_viewport(Monkey *monkey);
void monkey_use_channel_box(Monkey *monkey);
void monkey_use_materials(Monkey *monkey);
void monkey_use_graph(Monkey *monkey);
void monkey_use_dope_sheet(Monkey *monkey);
void monkey_use_library(Monkey *monkey);
void monkey_let_go(Monkey *monkey);

// Makes the scratch folder's library the default one. Commands that edit only read it.
void monkey_stock_library(const char *model);

// Prepares what each panel would draw.
void monkey_look(Monkey *monkey);
