// The tools that build and change surfaces, and the storey that they work on.
#pragma once

#include "tools/stage.h"

typedef enum RgsBuildTool {
    RGS_BUILD_ROOM,
    RGS_BUILD_FLOOR,
    RGS_BUILD_WALL,
    RGS_BUILD_CEILING,
    RGS_BUILD_PUSH,
    RGS_BUILD_DOORWAY,
    RGS_BUILD_PAINT,
    RGS_BUILD_ERASE,
    RGS_BUILD_TOOL_COUNT,
} RgsBuildTool;

void rgs_building_take_up(RgsSession *session, RgsStage *stage, RgsBuildTool tool);

// The one that the stage holds, or -1.
int rgs_building_tool(const RgsStage *stage);

// What Paint gives: a material of the document or of the palette, as `surface paint` names it.
const char *rgs_building_paint(const RgsSession *session);

// It takes up Paint too.
void rgs_building_choose_paint(RgsSession *session, RgsStage *stage, const char *material);

// 0 is the ground floor.
int rgs_building_storey(const RgsStage *stage);

// The camera goes along.
void rgs_building_go_to_storey(RgsStage *stage, int storey);

// "Ground floor", "Floor 2" or "Basement 1".
char *rgs_building_storey_name(int storey);
